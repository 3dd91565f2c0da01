//! The net in floating point, laid out for training.

use std::slice::{ChunksExact, ChunksExactMut};

use bytemuck::{Pod, Zeroable};
use rand::RngExt;
use rand::rngs::StdRng;

use crate::eval::{ACTIVATION_ONE, Net, OUTPUT_LIMIT, OUTPUT_ONE, Shape};

pub const LANES: usize = 32;
pub const HIDDEN_BIAS_ROW: usize = Shape::INPUTS;
pub const FIRST_OUTPUT_ROW: usize = HIDDEN_BIAS_ROW + 1;

/// No weight may pass this. It fits the output weights' range, and keeps any 64 hidden weights
/// from overflowing an accumulator.
pub const WEIGHT_LIMIT: f32 = OUTPUT_LIMIT as f32 / OUTPUT_ONE as f32;

/// A run of numbers that the compiler keeps in vector registers.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Lanes(pub [f32; LANES]);

impl Lanes {
    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        for lane in 0..LANES {
            self.0[lane] += other.0[lane];
        }
    }
}

/// A number for every parameter: weights, or their gradients.
///
/// It is cut into slabs of [`LANES`] neurons, each small enough to stay in the cache. A slab has the
/// rows of a [`Net`] and one more, which in the first slab holds the output biases.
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
        for slab in tensor.slabs_mut() {
            for (row, lanes) in slab[..shape.rows()].iter_mut().enumerate() {
                let range = if row < HIDDEN_BIAS_ROW { 0.02 } else { output_range };
                // A positive bias keeps every neuron active at first.
                lanes.0.fill_with(|| match row {
                    HIDDEN_BIAS_ROW => 0.3,
                    _ => rng.random_range(-range..range),
                });
            }
        }
        tensor
    }

    #[inline(always)]
    pub fn slabs(&self) -> ChunksExact<'_, Lanes> {
        self.lanes.chunks_exact(self.shape.rows() + 1)
    }

    #[inline(always)]
    pub fn slabs_mut(&mut self) -> ChunksExactMut<'_, Lanes> {
        self.lanes.chunks_exact_mut(self.shape.rows() + 1)
    }

    pub fn values(&self) -> &[f32] {
        bytemuck::cast_slice(&self.lanes)
    }

    pub fn values_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.lanes)
    }

    #[inline(always)]
    pub fn output_biases(&self) -> &[f32] {
        &self.lanes[self.shape.rows()].0[..self.shape.buckets()]
    }

    #[inline(always)]
    pub fn output_biases_mut(&mut self) -> &mut [f32] {
        &mut self.lanes[self.shape.rows()].0[..self.shape.buckets()]
    }

    /// The weights must be within [`WEIGHT_LIMIT`].
    pub fn quantise(&self) -> Net {
        let weights: Vec<_> = net_order(self.shape)
            .map(|(at, unit)| (self.values()[at] * unit).round() as i16)
            .collect();
        let biases = self.output_biases().iter().map(|bias| (bias * BIAS_UNIT).round() as i32);
        Net::new(self.shape, &weights, biases.collect())
    }

    pub fn from_net(net: &Net) -> Self {
        let mut tensor = Self::zeroed(net.shape());
        for ((at, unit), &weight) in net_order(net.shape()).zip(net.weights()) {
            tensor.values_mut()[at] = f32::from(weight) / unit;
        }
        for (value, &bias) in tensor.output_biases_mut().iter_mut().zip(net.output_biases()) {
            *value = bias as f32 / BIAS_UNIT;
        }
        tensor
    }

    /// Takes over the neurons of a net that is no wider, so as to score as it does. Any further
    /// neurons keep their inputs, and start with no say in the output.
    pub fn inherit(&mut self, net: &Net) {
        let (old, shape) = (Self::from_net(net), self.shape);
        let old_bucket = |bucket| old.shape.bucket(shape.least_material(bucket));
        self.slabs_mut().for_each(|slab| slab[FIRST_OUTPUT_ROW..].fill(Lanes::zeroed()));
        for (slab, old_slab) in self.slabs_mut().zip(old.slabs()) {
            slab[..FIRST_OUTPUT_ROW].copy_from_slice(&old_slab[..FIRST_OUTPUT_ROW]);
            for bucket in 0..shape.buckets() {
                slab[output_row(bucket)..][..2]
                    .copy_from_slice(&old_slab[output_row(old_bucket(bucket))..][..2]);
            }
        }
        for (bucket, bias) in self.output_biases_mut().iter_mut().enumerate() {
            *bias = old.output_biases()[old_bucket(bucket)];
        }
    }
}

/// The first of a bucket's two rows.
#[inline(always)]
pub fn output_row(bucket: usize) -> usize {
    FIRST_OUTPUT_ROW + 2 * bucket
}

/// The integer that stands for 1 in an output bias.
const BIAS_UNIT: f32 = ACTIVATION_ONE as f32 * OUTPUT_ONE as f32;

/// For each of a net's weights, its place among a tensor's values, and the integer that stands for 1.
fn net_order(shape: Shape) -> impl Iterator<Item = (usize, f32)> {
    (0..shape.rows()).flat_map(move |row| {
        let unit = if row < FIRST_OUTPUT_ROW { ACTIVATION_ONE } else { OUTPUT_ONE };
        (0..shape.width()).map(move |neuron| {
            let lanes = neuron / LANES * (shape.rows() + 1) + row;
            (lanes * LANES + neuron % LANES, unit.into())
        })
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::testing::{any_position, seeded};
    use crate::cpu::Baseline;
    use crate::eval::Evaluator;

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
    }
}
