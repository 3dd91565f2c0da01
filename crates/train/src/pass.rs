//! A batch's way through the net and back. Each slab of neurons is a job of its own, so threads
//! share no gradient and the result does not depend on their number.

use bytemuck::Zeroable;
use chuhe_core::cpu::{Backend, Cpu, with_cpu};
use chuhe_engine::eval::Shape;
use rayon::prelude::*;

use super::samples::{Inputs, Sample};
use super::targets::sigmoid;
use super::tensor::{LANES, Lanes, Tensor};

/// One sample on its way through the net.
struct Case {
    inputs: Inputs,
    bucket: u8,
    target: f32,
    /// Its sigmoid is the expected result.
    output: f32,
    /// The loss's slope at the output.
    slope: f32,
}

/// What one slab makes of each case.
#[derive(Clone, Default)]
struct Activity {
    /// The clamped neurons of the mover's view and the other's.
    hidden: Vec<[Lanes; 2]>,
    outputs: Vec<f32>,
}

/// Room for a batch, kept from one to the next.
#[derive(Default)]
pub struct Pass {
    cases: Vec<Case>,
    slabs: Vec<Activity>,
}

impl Pass {
    /// The sum of the squared errors of the expected result.
    ///
    /// Every other sample is mirrored; shuffling makes that a random half.
    pub fn forward(&mut self, weights: &Tensor, samples: &[Sample]) -> f64 {
        let (shape, is_mirrored) = (weights.shape, |n: usize| n % 2 == 1);
        let key = |n: usize| u64::from(samples[n].locality(is_mirrored(n))) << 32 | n as u64;
        let mut order: Vec<_> = (0..samples.len()).map(key).collect();
        order.par_sort_unstable();
        let case = |&key: &u64| {
            let (n, sample) = (key as u32 as usize, &samples[key as u32 as usize]);
            let inputs = with_cpu!(Backend::best(), cpu => cpu.run(
                #[inline(always)]
                || sample.inputs(cpu, is_mirrored(n))
            ));
            let bucket = shape.bucket(sample.material);
            Case { inputs, bucket: bucket as u8, target: sample.target(), output: 0.0, slope: 0.0 }
        };
        order.par_iter().map(case).collect_into_vec(&mut self.cases);

        self.slabs.resize(shape.width() / LANES, Activity::default());
        weights.par_slabs().zip(&mut self.slabs).for_each(|(slab, activity)| {
            with_cpu!(Backend::best(), cpu => cpu.run(
                #[inline(always)]
                || activity.fill(slab, &self.cases)
            ));
        });
        self.cases.par_iter_mut().with_min_len(512).enumerate().for_each(|(n, case)| {
            let shares = self.slabs.iter().map(|activity| activity.outputs[n]);
            case.output = weights.output_biases()[usize::from(case.bucket)] + shares.sum::<f32>();
            let expected = sigmoid(case.output);
            case.slope = 2.0 * (expected - case.target) * expected * (1.0 - expected);
        });
        self.cases.iter().map(|case| f64::from(sigmoid(case.output) - case.target).powi(2)).sum()
    }

    /// How the expected results of the last [`forward`](Self::forward) change with each neuron's sum in
    /// the mover's view, and with its output weight for each view. They run case by case.
    pub fn influences(&self, weights: &Tensor) -> [Vec<f32>; 3] {
        let [mut by_sum, mut by_ours, mut by_theirs] = [const { Vec::new() }; 3];
        for (n, case) in self.cases.iter().enumerate() {
            let slope = sigmoid(case.output) * sigmoid(-case.output);
            for (slab, activity) in weights.slabs().zip(&self.slabs) {
                let [ours, theirs] = &activity.hidden[n];
                by_sum.extend(at_sums(slope, ours, &slab[Shape::output_row(case.bucket.into())]).0);
                by_ours.extend(at_outputs(slope, ours).0);
                by_theirs.extend(at_outputs(slope, theirs).0);
            }
        }
        [by_sum, by_ours, by_theirs]
    }

    /// Adds the gradient of the last [`forward`](Self::forward) for the slab with this `index`.
    #[inline(always)]
    pub fn backward(&self, shape: Shape, index: usize, slab: &[Lanes], gradient: &mut [Lanes]) {
        for (case, hidden) in self.cases.iter().zip(&self.slabs[index].hidden) {
            case.propagate(slab, hidden, gradient);
            if index == 0 {
                gradient[shape.rows()].0[usize::from(case.bucket)] += case.slope;
            }
        }
    }
}

impl Activity {
    #[inline(always)]
    fn fill(&mut self, slab: &[Lanes], cases: &[Case]) {
        self.hidden.resize(cases.len(), Zeroable::zeroed());
        self.outputs.resize(cases.len(), 0.0);
        for ((case, hidden), output) in cases.iter().zip(&mut self.hidden).zip(&mut self.outputs) {
            let [ours, theirs] = case.activate(slab);
            let weights = &slab[Shape::output_row(case.bucket.into())..][..2];
            let mut weighted = Lanes::zeroed();
            for lane in 0..LANES {
                weighted.0[lane] = ours.0[lane] * ours.0[lane] * weights[0].0[lane]
                    + theirs.0[lane] * theirs.0[lane] * weights[1].0[lane];
            }
            (*hidden, *output) = ([ours, theirs], weighted.total());
        }
    }
}

impl Case {
    #[inline(always)]
    fn activate(&self, slab: &[Lanes]) -> [Lanes; 2] {
        let (mut ours, mut theirs) = (slab[Shape::BIAS_ROW], slab[Shape::BIAS_ROW]);
        for rows in self.inputs.pieces() {
            ours.add(&slab[usize::from(rows[0])]);
            theirs.add(&slab[usize::from(rows[1])]);
        }
        for &row in self.inputs.features() {
            ours.add(&slab[usize::from(row)]);
        }
        for lane in 0..LANES {
            ours.0[lane] = ours.0[lane].clamp(0.0, 1.0);
            theirs.0[lane] = theirs.0[lane].clamp(0.0, 1.0);
        }
        [ours, theirs]
    }

    /// Adds this case's share to one slab of the gradient.
    #[inline(always)]
    fn propagate(&self, slab: &[Lanes], hidden: &[Lanes; 2], gradient: &mut [Lanes]) {
        let mut at_hidden = [Lanes::zeroed(); 2];
        for view in 0..2 {
            let row = Shape::output_row(self.bucket.into()) + view;
            at_hidden[view] = at_sums(self.slope, &hidden[view], &slab[row]);
            gradient[row].add(&at_outputs(self.slope, &hidden[view]));
            gradient[Shape::BIAS_ROW].add(&at_hidden[view]);
        }
        for rows in self.inputs.pieces() {
            gradient[usize::from(rows[0])].add(&at_hidden[0]);
            gradient[usize::from(rows[1])].add(&at_hidden[1]);
        }
        for &row in self.inputs.features() {
            gradient[usize::from(row)].add(&at_hidden[0]);
        }
    }
}

/// The slopes at a view's output weights, given the `slope` at the output.
#[inline(always)]
fn at_outputs(slope: f32, neurons: &Lanes) -> Lanes {
    let mut slopes = Lanes::zeroed();
    for lane in 0..LANES {
        slopes.0[lane] = slope * neurons.0[lane] * neurons.0[lane];
    }
    slopes
}

/// The same at its neurons' sums, which have these output `weights`.
#[inline(always)]
fn at_sums(slope: f32, neurons: &Lanes, weights: &Lanes) -> Lanes {
    let mut slopes = Lanes::zeroed();
    for lane in 0..LANES {
        let unsaturated = if neurons.0[lane] < 1.0 { neurons.0[lane] } else { 0.0 };
        slopes.0[lane] = 2.0 * slope * unsaturated * weights.0[lane];
    }
    slopes
}

#[cfg(test)]
mod tests {
    use chuhe_core::board::testing::{any_position, seeded};
    use chuhe_core::cpu::Baseline;
    use chuhe_engine::eval::{Evaluator, Net, SCORE_SCALE};
    use proptest::prelude::*;
    use rand::RngExt;

    use super::*;

    proptest! {
        #![proptest_config(seeded(20))]

        #[test]
        fn the_trainer_and_the_engine_compute_the_same_net(position in any_position()) {
            for width in [64, 256, 384, 512] {
                let net = Net::random(Shape::new(width, 4).unwrap(), 3);
                let (samples, mut pass) = ([Sample::new(&position, 0.5)], Pass::default());
                pass.forward(&Tensor::from_net(&net), &samples);
                let score = Evaluator::new(net.into(), 1).evaluate(Baseline, &position).points as f32;
                prop_assert!((pass.cases[0].output * SCORE_SCALE as f32 - score).abs() < 1.1);
            }
        }

        #[test]
        fn the_gradient_matches_finite_differences(
            positions in prop::collection::vec(any_position(), 1..4),
        ) {
            let mut rng = crate::seeded([1; 3]);
            let weights = Tensor::random(Shape::new(64, 4).unwrap(), &mut rng);
            let samples: Vec<_> = positions.iter().map(|position| Sample::new(position, 0.7)).collect();
            let mut gradient = Tensor::zeroed(weights.shape);
            let mut pass = Pass::default();
            pass.forward(&weights, &samples);
            for (index, (slab, gradient)) in weights.slabs().zip(gradient.slabs_mut()).enumerate() {
                pass.backward(weights.shape, index, slab, gradient);
            }

            let direction: Vec<f32> = weights.values().iter().map(|_| rng.random_range(-1.0..1.0)).collect();
            let loss_at = |step: f32| {
                let mut moved = weights.clone();
                moved.values_mut().iter_mut().zip(&direction).for_each(|(w, d)| *w += step * d);
                Pass::default().forward(&moved, &samples) as f32
            };
            let measured = (loss_at(1e-3) - loss_at(-1e-3)) / 2e-3;
            let predicted: f32 = gradient.values().iter().zip(&direction).map(|(g, d)| g * d).sum();
            prop_assert!((measured - predicted).abs() < 1e-3 + 0.02 * predicted.abs());
        }
    }
}
