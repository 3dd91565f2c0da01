//! The loss of some samples, and its gradient.

use bytemuck::Zeroable;

use super::samples::Sample;
use super::targets::sigmoid;
use super::tensor::{HIDDEN_BIAS_ROW, LANES, Lanes, Tensor, output_row};
use crate::board::Placement;
use crate::cpu::{Backend, Cpu, with_cpu};

/// This many samples pass through one slab before the next is loaded.
const GROUP: usize = 512;

/// The sum of the squared errors of the expected result. Its gradient is added to `gradient`.
///
/// Every other sample is mirrored; shuffling makes that a random half.
pub fn total_loss(weights: &Tensor, samples: &[Sample], mut gradient: Option<&mut Tensor>) -> f64 {
    let (mut pass, mut total) = (Pass::default(), 0.0);
    with_cpu!(Backend::best(), cpu => cpu.run(
        #[inline(always)]
        || for group in samples.chunks(GROUP) {
            pass.forward(weights, group);
            total += pass.score();
            if let Some(gradient) = &mut gradient {
                pass.backward(weights, gradient);
            }
        }
    ));
    total
}

/// One sample on its way through the net.
struct Case<'a> {
    sample: &'a Sample,
    placements: [[Placement; 32]; 2],
    count: usize,
    bucket: usize,
    /// Its sigmoid is the expected result.
    output: f32,
    /// The loss's slope at the output.
    slope: f32,
}

#[derive(Default)]
struct Pass<'a> {
    cases: Vec<Case<'a>>,
    /// For each slab and each case, the clamped neurons of the mover's view and the other's.
    hidden: Vec<[Lanes; 2]>,
}

impl<'a> Pass<'a> {
    #[inline(always)]
    fn forward(&mut self, weights: &Tensor, samples: &'a [Sample]) {
        // Loops of equal length, side by side, are predicted.
        let mut order: Vec<_> = (0..samples.len())
            .map(|n| {
                (samples[n].piece_count() as usize) << 24 | samples[n].threats().len() << 16 | n
            })
            .collect();
        order.sort_unstable();
        self.cases.clear();
        for n in order.into_iter().map(|key| key & 0xffff) {
            let (sample, mut placements) = (&samples[n], Default::default());
            let count = sample.placements(n % 2 == 1, &mut placements);
            let bucket = weights.shape.bucket(sample.material);
            let output = weights.output_biases()[bucket];
            self.cases.push(Case { sample, placements, count, bucket, output, slope: 0.0 });
        }

        self.hidden.clear();
        let mut outputs = vec![Lanes::zeroed(); samples.len()];
        for slab in weights.slabs() {
            for (case, output) in self.cases.iter().zip(&mut outputs) {
                let hidden = case.activate(slab);
                for (neurons, weight) in hidden.iter().zip(&slab[output_row(case.bucket)..][..2]) {
                    for lane in 0..LANES {
                        output.0[lane] += neurons.0[lane] * neurons.0[lane] * weight.0[lane];
                    }
                }
                self.hidden.push(hidden);
            }
        }
        for (case, output) in self.cases.iter_mut().zip(&outputs) {
            case.output += output.0.iter().sum::<f32>();
        }
    }

    /// Sets each case's slope, and returns their loss.
    #[inline(always)]
    fn score(&mut self) -> f64 {
        let mut total = 0.0;
        for case in &mut self.cases {
            let expected = sigmoid(case.output);
            let error = expected - case.sample.target();
            case.slope = 2.0 * error * expected * (1.0 - expected);
            total += f64::from(error * error);
        }
        total
    }

    #[inline(always)]
    fn backward(&self, weights: &Tensor, gradient: &mut Tensor) {
        for case in &self.cases {
            gradient.output_biases_mut()[case.bucket] += case.slope;
        }
        let slabs = weights.slabs().zip(gradient.slabs_mut());
        for ((slab, gradient), hidden) in slabs.zip(self.hidden.chunks_exact(self.cases.len())) {
            for (case, hidden) in self.cases.iter().zip(hidden) {
                case.blame(slab, hidden, gradient);
            }
        }
    }
}

impl Case<'_> {
    #[inline(always)]
    fn activate(&self, slab: &[Lanes]) -> [Lanes; 2] {
        let (mut ours, mut theirs) = (slab[HIDDEN_BIAS_ROW], slab[HIDDEN_BIAS_ROW]);
        for n in 0..self.count.min(32) {
            ours.add(&slab[self.placements[0][n].index()]);
            theirs.add(&slab[self.placements[1][n].index()]);
        }
        for threat in self.sample.threats() {
            ours.add(&slab[Placement::COUNT + threat.index()]);
        }
        for lane in 0..LANES {
            ours.0[lane] = ours.0[lane].clamp(0.0, 1.0);
            theirs.0[lane] = theirs.0[lane].clamp(0.0, 1.0);
        }
        [ours, theirs]
    }

    /// Adds this case's share to one slab of the gradient.
    #[inline(always)]
    fn blame(&self, slab: &[Lanes], hidden: &[Lanes; 2], gradient: &mut [Lanes]) {
        let mut at_hidden = [Lanes::zeroed(); 2];
        for view in 0..2 {
            let row = output_row(self.bucket) + view;
            let (weight, mut at_output) = (slab[row], Lanes::zeroed());
            for lane in 0..LANES {
                let neuron = hidden[view].0[lane];
                at_output.0[lane] = self.slope * neuron * neuron;
                let unsaturated = if neuron < 1.0 { neuron } else { 0.0 };
                at_hidden[view].0[lane] = 2.0 * self.slope * unsaturated * weight.0[lane];
            }
            gradient[row].add(&at_output);
            gradient[HIDDEN_BIAS_ROW].add(&at_hidden[view]);
        }
        for n in 0..self.count.min(32) {
            gradient[self.placements[0][n].index()].add(&at_hidden[0]);
            gradient[self.placements[1][n].index()].add(&at_hidden[1]);
        }
        for threat in self.sample.threats() {
            gradient[Placement::COUNT + threat.index()].add(&at_hidden[0]);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rand::RngExt;

    use super::*;
    use crate::board::testing::{any_position, seeded};
    use crate::cpu::Baseline;
    use crate::eval::{Evaluator, Net, SCORE_SCALE, Shape};

    proptest! {
        #![proptest_config(seeded(20))]

        #[test]
        fn the_trainer_and_the_engine_compute_the_same_net(position in any_position()) {
            for width in [64, 256, 384, 512] {
                let net = Net::random(Shape::new(width, 4).unwrap(), 3);
                let (samples, mut pass) = ([Sample::new(&position, 0.5)], Pass::default());
                pass.forward(&Tensor::from_net(&net), &samples);
                let mut evaluator = Evaluator::new(net.into(), 1);
                evaluator.reset(&position);
                let score = evaluator.evaluate(Baseline, &position) as f32;
                prop_assert!((pass.cases[0].output * SCORE_SCALE as f32 - score).abs() < 1.1);
            }
        }

        #[test]
        fn the_gradient_matches_finite_differences(
            positions in prop::collection::vec(any_position(), 1..4),
        ) {
            let mut rng = crate::train::generate::seeded([1; 3]);
            let weights = Tensor::random(Shape::new(64, 4).unwrap(), &mut rng);
            let samples: Vec<_> = positions.iter().map(|position| Sample::new(position, 0.7)).collect();
            let mut gradient = Tensor::zeroed(weights.shape);
            total_loss(&weights, &samples, Some(&mut gradient));

            let direction: Vec<f32> = weights.values().iter().map(|_| rng.random_range(-1.0..1.0)).collect();
            let loss_at = |step: f32| {
                let mut moved = weights.clone();
                moved.values_mut().iter_mut().zip(&direction).for_each(|(w, d)| *w += step * d);
                total_loss(&moved, &samples, None) as f32
            };
            let measured = (loss_at(1e-3) - loss_at(-1e-3)) / 2e-3;
            let predicted: f32 = gradient.values().iter().zip(&direction).map(|(g, d)| g * d).sum();
            prop_assert!((measured - predicted).abs() < 1e-3 + 0.02 * predicted.abs());
        }
    }
}
