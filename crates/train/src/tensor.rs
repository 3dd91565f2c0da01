//! The net in floating point, laid out for training.

use std::slice::{ChunksExact, ChunksExactMut};

use bytemuck::{Pod, Zeroable};
use chuhe_core::board::Placement;
use chuhe_engine::eval::{ACTIVATION_ONE, Net, OUTPUT_LIMIT, OUTPUT_ONE, Shape};
use rand::RngExt;
use rand::rngs::StdRng;
use rayon::prelude::*;

pub const LANES: usize = 32;

/// A run of numbers that the compiler keeps in vector registers.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Lanes(pub [f32; LANES]);

impl Lanes {
    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        for lane in 0..LANES {
            self.0[lane] += other.0[lane];
        }
    }

    /// The sum of all lanes, by halves, as vector instructions find it.
    #[inline(always)]
    pub fn total(mut self) -> f32 {
        for half in [16, 8, 4, 2, 1] {
            for lane in 0..half {
                self.0[lane] += self.0[lane + half];
            }
        }
        self.0[0]
    }
}

/// A number for every parameter: weights, or their gradients.
///
/// It is cut into slabs of [`LANES`] neurons, each small enough to stay in the cache. A slab has the
/// rows of a [`Net`] and one more, which in the first slab holds the output biases.
#[derive(Clone, PartialEq)]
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
            let mut scatter = |rows: &mut [Lanes], range: f32| {
                for lanes in rows {
                    lanes.0.fill_with(|| rng.random_range(-range..range));
                }
            };
            // The stances start alike, and rare features start with no effect.
            scatter(&mut slab[..Placement::COUNT], 0.02);
            scatter(&mut slab[Shape::OUTPUT_ROW..shape.rows()], output_range);
            for set in 1..Shape::STANCES {
                slab.copy_within(..Placement::COUNT, set * Placement::COUNT);
            }
            // A positive bias keeps every neuron active at first.
            slab[Shape::BIAS_ROW].0.fill(0.3);
        }
        tensor
    }

    pub fn par_slabs(&self) -> impl IndexedParallelIterator<Item = &[Lanes]> {
        self.lanes.par_chunks_exact(self.shape.rows() + 1)
    }

    pub fn par_slabs_mut(&mut self) -> impl IndexedParallelIterator<Item = &mut [Lanes]> {
        self.lanes.par_chunks_exact_mut(self.shape.rows() + 1)
    }

    /// Moves each number this `share` of the way to the other tensor's.
    pub fn approach(&mut self, other: &Self, share: f32) {
        self.par_slabs_mut().zip(other.par_slabs()).for_each(|(own, other)| {
            for (own, other) in floats_mut(own).iter_mut().zip(floats(other)) {
                *own += share * (other - *own);
            }
        });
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

    /// The weights must be within [`weight_limit`].
    pub fn quantise(&self) -> Net {
        self.quantise_with(|_, _| ())
    }

    /// `adjust` may change each row, in the net's units, before it is rounded.
    pub fn quantise_with(&self, adjust: impl Fn(usize, &mut [f32]) + Sync) -> Net {
        let shape = self.shape;
        let mut weights = vec![0; shape.rows() * shape.width()];
        weights.par_chunks_exact_mut(shape.width()).enumerate().for_each(|(row, weights)| {
            let unit = unit(row);
            let mut values: Vec<_> =
                self.slabs().map(|slab| slab[row].0.map(|value| value * unit)).collect();
            adjust(row, values.as_flattened_mut());
            for (weight, &value) in weights.iter_mut().zip(values.as_flattened()) {
                *weight = (value + 0.5f32.copysign(value)) as i16;
            }
        });
        let biases = self.output_biases().iter().map(|bias| (bias * BIAS_UNIT).round() as i32);
        Net::new(shape, &weights, biases.collect())
    }

    pub fn from_net(net: &Net) -> Self {
        let (shape, mut tensor) = (net.shape(), Self::zeroed(net.shape()));
        for (row, weights) in net.weights().chunks_exact(shape.width()).enumerate() {
            for (weights, slab) in weights.as_chunks::<LANES>().0.iter().zip(tensor.slabs_mut()) {
                slab[row].0 = weights.map(|weight| f32::from(weight) / unit(row));
            }
        }
        for (value, &bias) in tensor.output_biases_mut().iter_mut().zip(net.output_biases()) {
            *value = bias as f32 / BIAS_UNIT;
        }
        tensor
    }

    /// A tensor of a shape that is no narrower, which scores as this one does.
    ///
    /// Each new neuron is an old one's twin, and takes a random part of its say in the output, so that
    /// training draws them apart. A random neuron with no say would never get a gradient worth a step.
    pub fn grown(&self, shape: Shape, rng: &mut StdRng) -> Self {
        let (was, mut grown) = (self.shape, self.repeated(shape));
        let largest_share = 2.0 / shape.width().div_ceil(was.width()) as f32;
        let outputs = grown.slabs_mut().map(|slab| &mut slab[Shape::OUTPUT_ROW..shape.rows()]);
        let mut outputs: Vec<_> = outputs.collect();
        let (old, new) = outputs.split_at_mut(was.width() / LANES);
        for (index, twin) in new.iter_mut().enumerate() {
            share_outputs(old[index % old.len()], twin, largest_share, rng);
        }
        grown
    }

    /// Its neurons over and over, and for each bucket an old one of like material.
    fn repeated(&self, shape: Shape) -> Self {
        let (was, mut grown) = (self.shape, Self::zeroed(shape));
        let old_bucket = |bucket| match shape.buckets() == was.buckets() {
            true => bucket,
            false => was.bucket(shape.least_material(bucket)),
        };
        for (slab, old_slab) in grown.slabs_mut().zip(self.slabs().cycle()) {
            let mut copy = |to: usize, from: usize, rows: usize| {
                slab[to..][..rows].copy_from_slice(&old_slab[from..][..rows]);
            };
            copy(0, 0, Shape::OUTPUT_ROW);
            for bucket in 0..shape.buckets() {
                copy(Shape::output_row(bucket), Shape::output_row(old_bucket(bucket)), 2);
            }
        }
        for (bucket, bias) in grown.output_biases_mut().iter_mut().enumerate() {
            *bias = self.output_biases()[old_bucket(bucket)];
        }
        grown
    }
}

/// Cuts each of the twins' outputs down to a share, and takes that from the old neurons'.
fn share_outputs(old: &mut [Lanes], twins: &mut [Lanes], largest_share: f32, rng: &mut StdRng) {
    // One for each neuron and view. Shares that differ by bucket would fit the training games only.
    let shares = [(); 2 * LANES].map(|()| rng.random_range(0.0..largest_share));
    let unit = unit(Shape::OUTPUT_ROW);
    let pairs = floats_mut(old).iter_mut().zip(floats_mut(twins));
    for ((old, twin), share) in pairs.zip(shares.iter().cycle()) {
        // Whole units keep the rounded net's scores too.
        *twin = (*twin * share * unit).trunc() / unit;
        *old -= *twin;
    }
}

#[inline(always)]
fn floats(rows: &[Lanes]) -> &[f32] {
    bytemuck::cast_slice(rows)
}

#[inline(always)]
pub fn floats_mut(rows: &mut [Lanes]) -> &mut [f32] {
    bytemuck::cast_slice_mut(rows)
}

/// No weight of this row may pass this. A detail's fits a byte. Any other fits the output weights'
/// range, and 64 of them cannot overflow a sum.
#[inline(always)]
pub fn weight_limit(row: usize) -> f32 {
    match row {
        Shape::DETAIL_ROW..Shape::BIAS_ROW => f32::from(i8::MAX) / f32::from(ACTIVATION_ONE),
        _ => f32::from(OUTPUT_LIMIT) / f32::from(OUTPUT_ONE),
    }
}

/// The integer that stands for 1 in an output bias.
const BIAS_UNIT: f32 = ACTIVATION_ONE as f32 * OUTPUT_ONE as f32;

/// The integer that stands for 1 in this row of a net.
pub fn unit(row: usize) -> f32 {
    if row < Shape::OUTPUT_ROW { ACTIVATION_ONE.into() } else { OUTPUT_ONE.into() }
}

#[cfg(test)]
mod tests {
    use chuhe_core::board::Position;
    use chuhe_core::board::testing::{any_position, seeded};
    use chuhe_core::cpu::Baseline;
    use chuhe_engine::eval::Evaluator;
    use proptest::prelude::*;

    use super::*;
    use crate::optimiser::Optimiser;
    use crate::pass::Pass;
    use crate::samples::Sample;

    fn net() -> Net {
        Net::random(Shape::new(64, 4).unwrap(), 3)
    }

    #[test]
    fn quantising_undoes_loading() {
        assert_eq!(Tensor::from_net(&net()).quantise(), net());
    }

    #[test]
    fn new_neurons_have_a_say_and_part_from_their_twins() {
        let shape = Shape::new(128, 4).unwrap();
        let grown = Tensor::from_net(&net()).grown(shape, &mut crate::seeded([2; 3]));
        let say = |slab: &[Lanes]| -> f32 {
            floats(&slab[Shape::OUTPUT_ROW..shape.rows()]).iter().map(|weight| weight.abs()).sum()
        };
        let says: Vec<_> = grown.slabs().map(say).collect();
        assert!(says[2] > says[0] / 2.0 && says[3] > says[1] / 2.0, "{says:?}");

        let (mut optimiser, mut pass) = (Optimiser::new(grown), Pass::default());
        let twins_differ = |weights: &Tensor| {
            let inputs: Vec<_> = weights.slabs().map(|slab| &slab[..Shape::OUTPUT_ROW]).collect();
            inputs[..2] != inputs[2..]
        };
        assert!(!twins_differ(&optimiser.weights));
        optimiser.step(&mut pass, &[Sample::new(&Position::default(), 0.9)], 0.003);
        assert!(twins_differ(&optimiser.weights));
    }

    proptest! {
        #![proptest_config(seeded(20))]

        #[test]
        fn a_grown_net_scores_as_before(position in any_position(), slabs in 2..10u16) {
            let shape = Shape::new(slabs * LANES as u16, 8).unwrap();
            let grown = Tensor::from_net(&net()).grown(shape, &mut crate::seeded([2; 3]));
            let [before, after] = [net(), grown.quantise()].map(|net| {
                Evaluator::new(net.into(), 1).evaluate(Baseline, &position).points
            });
            prop_assert_eq!(before, after);
        }
    }
}
