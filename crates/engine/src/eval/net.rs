//! A net's weights.

use std::sync::Arc;

use bytemuck::cast_slice;
use chuhe_core::memory::ZeroedSlice;
use once_cell::sync::Lazy;

use super::Shape;
use super::kernels::{Block, Bytes};

/// The integer that stands for 1 in the hidden layer.
pub const ACTIVATION_ONE: i16 = 255;
/// The integer that stands for 1 in the output weights.
pub const OUTPUT_ONE: i16 = 64;
/// The largest output weight whose product with an activation fits 16 bits.
pub const OUTPUT_LIMIT: i16 = 127;
/// The score at which the expected result is `sigmoid(1)`.
pub const SCORE_SCALE: i32 = 300;

/// A trained evaluation, for [`Engine::set_net`](crate::Engine::set_net).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Net {
    shape: Shape,
    /// The rows of placements and threats, and then the details. A position has dozens of those, so
    /// they are bytes. It reads rows from all over, which huge pages make quicker.
    inputs: ZeroedSlice<Block>,
    /// The hidden biases and the output weights.
    head: Vec<Block>,
    /// In units of `ACTIVATION_ONE * OUTPUT_ONE`.
    output_biases: Vec<i32>,
}

impl Net {
    /// The net inside the program.
    pub fn embedded() -> Arc<Self> {
        static NET: Lazy<Arc<Net>> = Lazy::new(|| {
            Arc::new(Net::decode(chuhe_net::BYTES).expect("the built-in net is sound"))
        });
        NET.clone()
    }

    /// `weights` holds the shape's rows, and `output_biases` a value for each bucket. A detail's
    /// weights must fit a byte.
    #[doc(hidden)]
    pub fn new(shape: Shape, weights: &[i16], output_biases: Vec<i32>) -> Self {
        assert_eq!(weights.len(), shape.rows() * shape.width());
        assert_eq!(output_biases.len(), shape.buckets());
        let (inputs, rest) = weights.split_at(Shape::DETAIL_ROW * shape.width());
        let (details, head) = rest.split_at((Shape::BIAS_ROW - Shape::DETAIL_ROW) * shape.width());
        let details: Vec<_> = details.iter().map(|&weight| weight as i8).collect();
        Self {
            shape,
            inputs: ZeroedSlice::starting_with(&[cast_slice(inputs), cast_slice(&details)]),
            head: bytemuck::pod_collect_to_vec(head),
            output_biases,
        }
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    #[doc(hidden)]
    pub fn weights(&self) -> Vec<i16> {
        let mut weights = cast_slice(self.rows(0, Shape::DETAIL_ROW, self.shape.blocks())).to_vec();
        weights.extend(
            self.details(self.shape.blocks()).iter().flat_map(|bytes| bytes.0.map(i16::from)),
        );
        weights.extend(cast_slice::<_, i16>(&self.head));
        weights
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn output_biases(&self) -> &[i32] {
        &self.output_biases
    }

    /// The rows of placements or threats from `first` on. `blocks` is the shape's, passed in because
    /// the caller may know it as a constant.
    #[inline(always)]
    pub(super) fn rows(&self, first: usize, count: usize, blocks: usize) -> &[Block] {
        &self.inputs[first * blocks..][..count * blocks]
    }

    #[inline(always)]
    pub(super) fn details(&self, blocks: usize) -> &[Bytes] {
        let details = &self.inputs[Shape::DETAIL_ROW * blocks..];
        &cast_slice(details)[..(Shape::BIAS_ROW - Shape::DETAIL_ROW) * blocks]
    }

    pub(super) fn hidden_biases(&self) -> &[Block] {
        &self.head[..self.shape.blocks()]
    }

    /// For the view of the side to move, and for the other's.
    #[inline(always)]
    pub(super) fn output_weights(&self, bucket: usize, blocks: usize) -> (&[Block], &[Block]) {
        let first = Shape::output_row(bucket) - Shape::BIAS_ROW;
        self.head[first * blocks..][..2 * blocks].split_at(blocks)
    }
}

#[cfg(any(test, feature = "testing"))]
impl Net {
    #[doc(hidden)]
    pub fn random(shape: Shape, seed: u64) -> Self {
        use rand::rngs::StdRng;
        use rand::{RngExt, SeedableRng};
        let mut rng = StdRng::seed_from_u64(seed);
        let count = shape.rows() * shape.width();
        let details = Shape::DETAIL_ROW..Shape::BIAS_ROW;
        // The details' sums must fit a byte.
        let limit = |n: usize| if details.contains(&(n / shape.width())) { 4 } else { 60 };
        let weights: Vec<i16> =
            (0..count).map(|n| rng.random_range(-limit(n)..=limit(n))).collect();
        Self::new(shape, &weights, (0..shape.buckets()).map(|b| 1000 * b as i32).collect())
    }
}
