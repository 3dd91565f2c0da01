//! Rounding a trained net so that its scores change least.
//!
//! Refining moves most weights by a fraction of their unit, which plain rounding would undo. But many
//! neurons act alike, so what one weight of a row loses to rounding, the others can make up. This is
//! Babai's nearest plane.

use chuhe_engine::eval::{Net, Shape};
use rayon::prelude::*;

use super::optimiser::BATCH;
use super::pass::Pass;
use super::samples::Sample;
use super::tensor::{Tensor, unit, weight_limit};

/// Any neuron is taken to matter at least this share as much as the average one. Else one that is
/// seldom active would be moved far for the others' sake.
const LEAST_INFLUENCE: f64 = 0.02;

/// The first of the `samples`, which must be shuffled, show which neurons act alike.
pub fn rounded(weights: &Tensor, samples: &[Sample]) -> Net {
    let mut pass = Pass::default();
    pass.forward(weights, &samples[..samples.len().min(BATCH)]);
    let [inputs, outputs @ ..] =
        pass.influences(weights).map(|cases| Carries::new(&cases, weights.shape.width()));
    weights.quantise_with(|row, values| {
        let carries = row.checked_sub(Shape::OUTPUT_ROW).map_or(&inputs, |n| &outputs[n % 2]);
        carries.round(values, (weight_limit(row) * unit(row)).round());
    })
}

/// For each neuron, how much of its error each earlier one makes up.
struct Carries(Vec<Vec<f32>>);

impl Carries {
    /// `influences` holds `width` numbers for each case.
    fn new(influences: &[f32], width: usize) -> Self {
        let mut matrix: Vec<_> =
            (0..width).into_par_iter().map(|n| products(influences, width, n)).collect();
        let mean = (0..width).map(|n| matrix[n][n]).sum::<f64>() / width as f64;
        (0..width).for_each(|n| matrix[n][n] += LEAST_INFLUENCE * mean + f64::EPSILON);
        factorise(&mut matrix);
        let carries = |n: usize| (0..n).map(|k| (matrix[n][k] / matrix[k][k]) as f32).collect();
        Self((0..width).map(carries).collect())
    }

    /// Makes a row's values whole numbers within the `limit`.
    fn round(&self, values: &mut [f32], limit: f32) {
        let exact = values.to_vec();
        for (n, carries) in self.0.iter().enumerate().rev() {
            values[n] = values[n].round().clamp(-limit, limit);
            let error = values[n] - exact[n];
            values.iter_mut().zip(carries).for_each(|(value, carry)| *value -= error * carry);
        }
    }
}

/// The sums over all cases of this neuron's influence times that of each one up to it.
fn products(influences: &[f32], width: usize, neuron: usize) -> Vec<f64> {
    let mut sums = vec![0.0; neuron + 1];
    for case in influences.chunks_exact(width).filter(|case| case[neuron] != 0.0) {
        let own = f64::from(case[neuron]);
        sums.iter_mut().zip(case).for_each(|(sum, &other)| *sum += own * f64::from(other));
    }
    sums
}

/// Turns the lower triangle of a positive definite matrix into its Cholesky factor.
fn factorise(matrix: &mut [Vec<f64>]) {
    for n in 0..matrix.len() {
        for k in 0..=n {
            let known: f64 = matrix[n][..k].iter().zip(&matrix[k]).map(|(a, b)| a * b).sum();
            let rest = matrix[n][k] - known;
            matrix[n][k] = if k == n { rest.sqrt() } else { rest / matrix[k][k] };
        }
    }
}

#[cfg(test)]
mod tests {
    use chuhe_core::board::Position;

    use super::*;
    use crate::optimiser::Optimiser;

    fn net() -> Net {
        Net::random(Shape::new(64, 2).unwrap(), 3)
    }

    fn samples() -> Vec<Sample> {
        let start = Position::default();
        start.legal_moves().iter().map(|&mv| Sample::new(&start.after(mv), 0.5)).collect()
    }

    #[test]
    fn whole_weights_stay_as_they_are() {
        assert_eq!(rounded(&Tensor::from_net(&net()), &samples()), net());
    }

    #[test]
    fn a_step_too_short_for_plain_rounding_is_kept() {
        let (mut optimiser, samples) = (Optimiser::new(Tensor::from_net(&net())), samples());
        let before = optimiser.step(&mut Pass::default(), &samples, 0.002);
        let gain = |weights: &Tensor| before - Pass::default().forward(weights, &samples);
        let [plain, careful] =
            [optimiser.weights.quantise(), rounded(&optimiser.weights, &samples)]
                .map(|net| gain(&Tensor::from_net(&net)) / gain(&optimiser.weights));
        assert!(plain < 0.1 && (0.8..1.2).contains(&careful), "{plain} {careful}");
    }

    #[test]
    fn no_weight_passes_its_limit_to_make_up_for_another() {
        for (first, expected) in [(100.0, 101.0), (127.0, 127.0)] {
            let mut values = [first, 0.4];
            Carries::new(&[1.0, 2.0], 2).round(&mut values, 127.0);
            assert_eq!(values, [expected, 0.0]);
        }
    }
}
