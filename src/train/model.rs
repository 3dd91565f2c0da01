//! The net in floating point: its forward pass, its gradient, and quantising it.

use bytemuck::{Pod, Zeroable};
use rand::RngExt;
use rand::rngs::StdRng;

use super::samples::Sample;
use super::targets::sigmoid;
use crate::board::Placement;
use crate::eval::{ACTIVATION_ONE, Net, OUTPUT_LIMIT, OUTPUT_ONE, Shape};

const LANES: usize = 32;
const HIDDEN_BIAS_ROW: usize = Placement::COUNT;
const FIRST_OUTPUT_ROW: usize = HIDDEN_BIAS_ROW + 1;

/// No weight may pass this. It fits the output weights' range, and keeps any 33 hidden weights
/// from overflowing an accumulator.
pub const WEIGHT_LIMIT: f32 = OUTPUT_LIMIT as f32 / OUTPUT_ONE as f32;

/// A run of numbers that the compiler keeps in vector registers.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Lanes([f32; LANES]);

impl Lanes {
    #[inline(always)]
    fn add(&mut self, other: &Self) {
        for lane in 0..LANES {
            self.0[lane] += other.0[lane];
        }
    }
}

/// A number for every parameter: weights, or their gradients or moments. The rows are those of a
/// [`Net`], and one more holds the output biases.
#[derive(Clone)]
pub struct Tensor {
    pub shape: Shape,
    lanes: Vec<Lanes>,
}

impl Tensor {
    pub fn zeroed(shape: Shape) -> Self {
        Self { shape, lanes: vec![Lanes::zeroed(); (shape.rows() + 1) * shape.width() / LANES] }
    }

    pub fn random(shape: Shape, rng: &mut StdRng) -> Self {
        let mut tensor = Self::zeroed(shape);
        let output_range = (shape.width() as f32).sqrt().recip();
        for (row, values) in tensor.rows_mut().enumerate().take(shape.rows()) {
            let range = if row < HIDDEN_BIAS_ROW { 0.02 } else { output_range };
            // A positive bias keeps every neuron active at first.
            values.fill_with(|| match row {
                HIDDEN_BIAS_ROW => 0.3,
                _ => rng.random_range(-range..range),
            });
        }
        tensor
    }

    pub fn values(&self) -> &[f32] {
        bytemuck::cast_slice(&self.lanes)
    }

    pub fn values_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.lanes)
    }

    fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let width = self.shape.width();
        self.values_mut().chunks_exact_mut(width)
    }

    /// The integer that stands for 1 in a row.
    fn unit(&self, row: usize) -> f32 {
        let (hidden, output) = (f32::from(ACTIVATION_ONE), f32::from(OUTPUT_ONE));
        match row {
            ..FIRST_OUTPUT_ROW => hidden,
            _ if row < self.shape.rows() => output,
            _ => hidden * output,
        }
    }

    /// The weights must be within [`WEIGHT_LIMIT`].
    pub fn quantise(&self) -> Net {
        let (shape, values) = (self.shape, self.values());
        let scaled = |n: usize| (values[n] * self.unit(n / shape.width())).round();
        let count = shape.rows() * shape.width();
        let weights: Vec<_> = (0..count).map(|n| scaled(n) as i16).collect();
        Net::new(shape, &weights, (0..shape.buckets()).map(|b| scaled(count + b) as i32).collect())
    }

    fn from_net(net: &Net) -> Self {
        let mut tensor = Self::zeroed(net.shape());
        let weights = net.weights().iter().map(|&weight| f32::from(weight));
        let biases = net.output_biases().iter().map(|&bias| bias as f32);
        for (n, value) in weights.chain(biases).enumerate() {
            tensor.values_mut()[n] = value / tensor.unit(n / net.shape().width());
        }
        tensor
    }

    /// Takes over the neurons of a net that is no wider, so as to score as it does. Any further
    /// neurons keep their inputs, and start with no say in the output.
    pub fn inherit(&mut self, net: &Net) {
        let (old, shape) = (Self::from_net(net), self.shape);
        let old_rows: Vec<_> = old.values().chunks_exact(old.shape.width()).collect();
        let old_bucket = |bucket| old.shape.bucket(shape.least_material(bucket));
        for (row, values) in self.rows_mut().enumerate() {
            let (kept, new) = values.split_at_mut(old.shape.width());
            if row < FIRST_OUTPUT_ROW {
                kept.copy_from_slice(old_rows[row]);
            } else if row < shape.rows() {
                let (bucket, view) = ((row - FIRST_OUTPUT_ROW) / 2, (row - FIRST_OUTPUT_ROW) % 2);
                kept.copy_from_slice(old_rows[FIRST_OUTPUT_ROW + 2 * old_bucket(bucket) + view]);
                new.fill(0.0);
            } else {
                for (bucket, bias) in kept[..shape.buckets()].iter_mut().enumerate() {
                    *bias = old_rows[old.shape.rows()][old_bucket(bucket)];
                }
            }
        }
    }
}

/// One sample's way through the net.
pub struct Pass {
    inputs: [[Placement; 32]; 2],
    count: usize,
    /// The clamped hidden neurons of both views.
    hidden: Vec<Lanes>,
    bucket: usize,
}

impl Pass {
    pub fn new(shape: Shape) -> Self {
        let hidden = vec![Lanes::zeroed(); 2 * shape.width() / LANES];
        Self { inputs: Default::default(), count: 0, hidden, bucket: 0 }
    }

    /// The net's output, whose sigmoid is the expected result.
    #[inline(always)]
    pub fn forward(&mut self, weights: &Tensor, sample: &Sample, mirrored: bool) -> f32 {
        let (shape, runs) = (weights.shape, weights.shape.width() / LANES);
        self.count = sample.inputs(mirrored, &mut self.inputs);
        self.bucket = shape.bucket(sample.material);
        let mut output = Lanes::zeroed();
        for view in 0..2 {
            for run in 0..runs {
                let mut sum = weights.lanes[HIDDEN_BIAS_ROW * runs + run];
                for input in &self.inputs[view][..self.count] {
                    sum.add(&weights.lanes[input.index() * runs + run]);
                }
                let weight = &weights.lanes[self.output_row(view) * runs + run];
                for lane in 0..LANES {
                    sum.0[lane] = sum.0[lane].clamp(0.0, 1.0);
                    output.0[lane] += sum.0[lane] * sum.0[lane] * weight.0[lane];
                }
                self.hidden[view * runs + run] = sum;
            }
        }
        output.0.iter().sum::<f32>() + weights.values()[shape.rows() * shape.width() + self.bucket]
    }

    /// Adds the last forward pass's share to `gradient`, given the loss's slope at the output.
    #[inline(always)]
    pub fn backward(&self, weights: &Tensor, slope: f32, gradient: &mut Tensor) {
        let (shape, runs) = (weights.shape, weights.shape.width() / LANES);
        gradient.values_mut()[shape.rows() * shape.width() + self.bucket] += slope;
        for view in 0..2 {
            for run in 0..runs {
                let at = self.output_row(view) * runs + run;
                let (hidden, weight) = (self.hidden[view * runs + run], weights.lanes[at]);
                let (mut at_output, mut at_hidden) = (Lanes::zeroed(), Lanes::zeroed());
                for lane in 0..LANES {
                    let neuron = hidden.0[lane];
                    at_output.0[lane] = slope * neuron * neuron;
                    let unsaturated = if neuron < 1.0 { neuron } else { 0.0 };
                    at_hidden.0[lane] = 2.0 * slope * unsaturated * weight.0[lane];
                }
                gradient.lanes[at].add(&at_output);
                gradient.lanes[HIDDEN_BIAS_ROW * runs + run].add(&at_hidden);
                for input in &self.inputs[view][..self.count] {
                    gradient.lanes[input.index() * runs + run].add(&at_hidden);
                }
            }
        }
    }

    #[inline(always)]
    fn output_row(&self, view: usize) -> usize {
        FIRST_OUTPUT_ROW + 2 * self.bucket + view
    }
}

/// The squared error of the expected result, and its slope at the output.
#[inline(always)]
pub fn loss(output: f32, sample: &Sample) -> (f32, f32) {
    let expected = sigmoid(output);
    let error = expected - sample.target();
    (error * error, 2.0 * error * expected * (1.0 - expected))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::testing::{any_position, seeded};
    use crate::cpu::Baseline;
    use crate::eval::{Evaluator, SCORE_SCALE};

    fn net() -> Net {
        Net::random(Shape::new(64, 4).unwrap(), 3)
    }

    #[test]
    fn quantising_undoes_loading() {
        assert_eq!(Tensor::from_net(&net()).quantise(), net());
    }

    proptest! {
        #![proptest_config(seeded(20))]

        #[test]
        fn the_trainer_and_the_engine_compute_the_same_net(position in any_position()) {
            let (weights, sample) = (Tensor::from_net(&net()), Sample::new(&position, 0.5));
            let output = Pass::new(weights.shape).forward(&weights, &sample, false);
            let mut evaluator = Evaluator::new(net().into(), 1);
            evaluator.reset(&position);
            let score = evaluator.evaluate(Baseline, &position) as f32;
            prop_assert!((output * SCORE_SCALE as f32 - score).abs() < 1.1);
        }

        #[test]
        fn a_grown_net_scores_as_before(position in any_position()) {
            let mut rng = crate::train::generate::seeded([2; 3]);
            let mut grown = Tensor::random(Shape::new(96, 8).unwrap(), &mut rng);
            grown.inherit(&net());
            let [before, after] = [net(), grown.quantise()].map(|net| {
                let mut evaluator = Evaluator::new(net.into(), 1);
                evaluator.reset(&position);
                evaluator.evaluate(Baseline, &position)
            });
            prop_assert_eq!(before, after);
        }

        #[test]
        fn the_gradient_matches_finite_differences(position in any_position()) {
            let mut rng = crate::train::generate::seeded([1; 3]);
            let weights = Tensor::random(net().shape(), &mut rng);
            let (sample, mut pass) = (Sample::new(&position, 0.7), Pass::new(weights.shape));
            let mut gradient = Tensor::zeroed(weights.shape);
            let (_, slope) = loss(pass.forward(&weights, &sample, true), &sample);
            pass.backward(&weights, slope, &mut gradient);

            let direction: Vec<f32> = weights.values().iter().map(|_| rng.random_range(-1.0..1.0)).collect();
            let mut loss_at = |step: f32| {
                let mut moved = weights.clone();
                moved.values_mut().iter_mut().zip(&direction).for_each(|(w, d)| *w += step * d);
                loss(pass.forward(&moved, &sample, true), &sample).0
            };
            let measured = (loss_at(1e-3) - loss_at(-1e-3)) / 2e-3;
            let predicted: f32 = gradient.values().iter().zip(&direction).map(|(g, d)| g * d).sum();
            prop_assert!((measured - predicted).abs() < 1e-3 + 0.02 * predicted.abs());
        }
    }
}
