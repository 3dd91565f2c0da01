//! Refining a net on shallow games, which are cheap but biased.
//!
//! Long steps fit all the rows to the games, luck and bias included. Short ones move mostly the common
//! rows, where the bias is. The net takes a share of the difference.

use super::tensor::{Tensor, weight_limit};

/// The short steps' rate, as a share of the long ones'.
pub(crate) const BIAS_RATE: f32 = 0.04;
/// They see at most this many samples, once. With more they would learn the rare rows too.
pub(crate) const BIAS_SAMPLES: usize = 30_000_000;
/// What a trained net's knowledge is worth in shallow samples.
const PRIOR_SAMPLES: f32 = 3.5e7;

/// The share of what so many samples teach that the net takes. The rest is their luck.
pub fn trusted_share(samples: usize) -> f32 {
    samples as f32 / (samples as f32 + PRIOR_SAMPLES)
}

/// The `start`, and this `share` of what the `long` steps learnt from it and the `short` ones did not.
pub(crate) fn unbiased(mut start: Tensor, long: &Tensor, short: &Tensor, share: f32) -> Tensor {
    for ((slab, long), short) in start.slabs_mut().zip(long.slabs()).zip(short.slabs()) {
        for (row, ((weights, long), short)) in slab.iter_mut().zip(long).zip(short).enumerate() {
            let limit = weight_limit(row);
            for ((weight, long), short) in weights.0.iter_mut().zip(long.0).zip(short.0) {
                *weight = (*weight + share * (long - short)).clamp(-limit, limit);
            }
        }
    }
    start
}

#[cfg(test)]
mod tests {
    use chuhe_engine::eval::Shape;

    use super::*;

    fn filled(value: f32) -> Tensor {
        let mut tensor = Tensor::zeroed(Shape::new(64, 1).unwrap());
        tensor.values_mut().fill(value);
        tensor
    }

    #[test]
    fn only_a_share_of_what_short_steps_miss_is_taken() {
        let taken = |long, short| unbiased(filled(0.125), &filled(long), &filled(short), 0.5);
        assert!(taken(0.25, 0.25) == filled(0.125));
        assert!(taken(0.5, 0.25) == filled(0.25));
    }

    #[test]
    fn no_weight_passes_its_limit() {
        let weights = unbiased(filled(0.4), &filled(0.45), &filled(-0.45), 1.0);
        let slab = weights.slabs().last().unwrap();
        assert_eq!(slab[Shape::DETAIL_ROW].0[0], weight_limit(Shape::DETAIL_ROW));
        assert!(slab[0].0[0] > 1.2);
    }
}
