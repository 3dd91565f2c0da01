//! A net's shape and weights.

use std::sync::Arc;

use once_cell::sync::Lazy;

use super::Threat;
use super::kernels::Block;
use crate::board::{Kind, Placement, Position};

/// The integer that stands for 1 in the hidden layer.
pub const ACTIVATION_ONE: i16 = 255;
/// The integer that stands for 1 in the output weights.
pub const OUTPUT_ONE: i16 = 64;
/// The largest output weight whose product with an activation fits 16 bits.
pub const OUTPUT_LIMIT: i16 = 127;
/// The score at which the expected result is `sigmoid(1)`.
pub const SCORE_SCALE: i32 = 300;
/// How many values [`Shape::material`] has.
const MATERIAL_LEVELS: usize = 17;

/// The sizes of a net.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    width: u16,
    buckets: u16,
}

impl Shape {
    /// The placements, then the threats.
    pub const INPUTS: usize = Placement::COUNT + Threat::COUNT;
    pub const LIMITS: &str = "the width must be a multiple of 32 up to 2048, with 1 to 16 buckets";

    pub fn new(width: u16, buckets: u16) -> Option<Self> {
        let fits = (1..=2048).contains(&width) && usize::from(width).is_multiple_of(Block::LANES);
        (fits && (1..=16).contains(&buckets)).then_some(Self { width, buckets })
    }

    /// Hidden neurons for each side's view.
    #[inline(always)]
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// Output layers, of which the material on the board picks one.
    #[inline(always)]
    pub fn buckets(self) -> usize {
        self.buckets.into()
    }

    /// The output layer for this much [`Shape::material`].
    #[inline(always)]
    pub fn bucket(self, material: u8) -> usize {
        usize::from(material) * self.buckets() / MATERIAL_LEVELS
    }

    /// The least material that picks this output layer.
    pub fn least_material(self, bucket: usize) -> u8 {
        (bucket * MATERIAL_LEVELS).div_ceil(self.buckets()) as u8
    }

    /// 0 to 16: two for each chariot, one for each horse and cannon.
    #[inline(always)]
    pub fn material(position: &Position) -> u8 {
        (position.majors().len() + position.of_kind(Kind::Chariot).len()) as u8
    }

    /// A row of weights for each input, one of biases, and two of output weights a bucket.
    pub fn rows(self) -> usize {
        Self::INPUTS + 1 + 2 * self.buckets()
    }

    #[inline(always)]
    pub(super) fn blocks(self) -> usize {
        self.width() / Block::LANES
    }
}

/// A trained evaluation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Net {
    shape: Shape,
    /// [`Shape::rows`] rows. A bucket's first row weighs the view of the side to move.
    rows: Vec<Block>,
    /// In units of `ACTIVATION_ONE * OUTPUT_ONE`.
    output_biases: Vec<i32>,
}

impl Net {
    /// The net inside the program.
    pub fn embedded() -> Arc<Self> {
        static NET: Lazy<Arc<Net>> = Lazy::new(|| {
            let bytes = include_bytes!("../../nets/chuhe.net");
            Arc::new(Net::decode(bytes).expect("the built-in net is sound"))
        });
        NET.clone()
    }

    /// `weights` holds the shape's rows, and `output_biases` a value for each bucket.
    pub fn new(shape: Shape, weights: &[i16], output_biases: Vec<i32>) -> Self {
        assert_eq!(weights.len(), shape.rows() * shape.width());
        assert_eq!(output_biases.len(), shape.buckets());
        Self { shape, rows: bytemuck::pod_collect_to_vec(weights), output_biases }
    }

    #[inline(always)]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn weights(&self) -> &[i16] {
        bytemuck::cast_slice(&self.rows)
    }

    #[inline(always)]
    pub fn output_biases(&self) -> &[i32] {
        &self.output_biases
    }

    /// `blocks` is the shape's, passed in because the caller may know it as a constant.
    #[inline(always)]
    pub(super) fn input(&self, placement: Placement, blocks: usize) -> &[Block] {
        &self.rows[placement.index() * blocks..][..blocks]
    }

    #[inline(always)]
    pub(super) fn threat(&self, threat: Threat, blocks: usize) -> &[Block] {
        &self.rows[(Placement::COUNT + threat.index()) * blocks..][..blocks]
    }

    pub(super) fn hidden_biases(&self) -> &[Block] {
        &self.rows[Shape::INPUTS * self.shape.blocks()..][..self.shape.blocks()]
    }

    /// Two rows: for the side to move's view, then the other's.
    #[inline(always)]
    pub(super) fn output_weights(&self, bucket: usize, blocks: usize) -> &[Block] {
        &self.rows[(Shape::INPUTS + 1 + 2 * bucket) * blocks..][..2 * blocks]
    }
}

#[cfg(test)]
impl Net {
    pub fn random(shape: Shape, seed: u64) -> Self {
        use rand::{RngExt, SeedableRng, rngs::StdRng};
        let mut rng = StdRng::seed_from_u64(seed);
        let count = shape.rows() * shape.width();
        let weights: Vec<i16> = (0..count).map(|_| rng.random_range(-60..=60)).collect();
        Self::new(shape, &weights, (0..shape.buckets()).map(|b| 1000 * b as i32).collect())
    }
}
