//! A net's weights.

use std::sync::Arc;

use once_cell::sync::Lazy;

use super::Shape;
use super::kernels::Block;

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
    rows: Vec<Block>,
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

    /// `weights` holds the shape's rows, and `output_biases` a value for each bucket.
    #[doc(hidden)]
    pub fn new(shape: Shape, weights: &[i16], output_biases: Vec<i32>) -> Self {
        assert_eq!(weights.len(), shape.rows() * shape.width());
        assert_eq!(output_biases.len(), shape.buckets());
        Self { shape, rows: bytemuck::pod_collect_to_vec(weights), output_biases }
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    #[doc(hidden)]
    pub fn weights(&self) -> &[i16] {
        bytemuck::cast_slice(&self.rows)
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn output_biases(&self) -> &[i32] {
        &self.output_biases
    }

    /// The rows from `first` on. `blocks` is the shape's, passed in because the caller may know it
    /// as a constant.
    #[inline(always)]
    pub(super) fn rows(&self, first: usize, count: usize, blocks: usize) -> &[Block] {
        &self.rows[first * blocks..][..count * blocks]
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
        let weights: Vec<i16> = (0..count).map(|_| rng.random_range(-60..=60)).collect();
        Self::new(shape, &weights, (0..shape.buckets()).map(|b| 1000 * b as i32).collect())
    }
}
