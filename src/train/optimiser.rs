//! AdamW, with shared steps for weights that should be alike.

use std::ops::Range;

use super::model::{Tensor, WEIGHT_LIMIT};
use crate::board::{Color, Kind, Piece, Placement, tables};
use crate::eval::Shape;

const MOMENTUM_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.999;
const WEIGHT_DECAY: f32 = 0.05;
/// A shared step moves many rows at once, so it is taken more gently.
const SHARED_RATE: f32 = 0.5;

/// Adam's running means of the gradient and its square.
#[derive(Clone)]
pub struct Moments {
    pub mean: Vec<f32>,
    pub square: Vec<f32>,
}

impl Moments {
    fn new(len: usize) -> Self {
        Self { mean: vec![0.0; len], square: vec![0.0; len] }
    }

    /// Turns a gradient into the direction of its step.
    #[inline(always)]
    fn normalise(&mut self, gradient: &mut [f32]) {
        for ((gradient, mean), square) in
            gradient.iter_mut().zip(&mut self.mean).zip(&mut self.square)
        {
            // The offset keeps an unused weight's moments from decaying into slow subnormals.
            let seen = *gradient + 1e-15;
            *mean += (1.0 - MOMENTUM_DECAY) * (seen - *mean);
            *square += (1.0 - VARIANCE_DECAY) * (seen * seen - *square);
            *gradient = *mean / (square.sqrt() + 1e-6);
        }
    }
}

/// Weights in training.
///
/// Besides its own step, a row takes one that it shares with its family: all the points of one
/// piece, or all the output buckets. Rare points and buckets so learn from common ones.
#[derive(Clone)]
pub struct Optimiser {
    pub weights: Tensor,
    pub own: Moments,
    pub shared: Moments,
}

impl Optimiser {
    pub fn new(weights: Tensor) -> Self {
        let shared = families(weights.shape).map(|(_, len)| len).sum();
        Self { own: Moments::new(weights.values().len()), shared: Moments::new(shared), weights }
    }

    /// Takes one step down `gradient`, and leaves it zero.
    #[inline(always)]
    pub fn step(&mut self, gradient: &mut Tensor, rate: f32) {
        let (shape, gradient) = (gradient.shape, gradient.values_mut());
        let mut shared = Vec::with_capacity(self.shared.mean.len());
        for (members, len) in families(shape) {
            let first = shared.len();
            shared.resize(first + len, 0.0);
            for member in gradient[members].chunks_exact(len) {
                shared[first..].iter_mut().zip(member).for_each(|(sum, part)| *sum += part);
            }
        }
        self.shared.normalise(&mut shared);
        self.own.normalise(gradient);

        let mut rest = &shared[..];
        for (members, len) in families(shape) {
            for member in gradient[members].chunks_exact_mut(len) {
                member.iter_mut().zip(rest).for_each(|(own, shared)| *own += SHARED_RATE * shared);
            }
            rest = &rest[len..];
        }
        for (weight, direction) in self.weights.values_mut().iter_mut().zip(gradient) {
            let moved = *weight - rate * (std::mem::take(direction) + WEIGHT_DECAY * *weight);
            *weight = moved.clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT);
        }
    }
}

/// Each family's range of values, and the length of one member.
fn families(shape: Shape) -> impl Iterator<Item = (Range<usize>, usize)> {
    let width = shape.width();
    let pieces =
        Color::ALL.into_iter().flat_map(|color| Kind::ALL.map(|kind| Piece::new(color, kind)));
    let inputs = pieces.map(move |piece| {
        let points = tables::reachable(piece);
        let first = Placement::new(piece, points.first().expect("a piece has points")).index();
        (first * width..(first + points.len() as usize) * width, width)
    });
    inputs.chain([((Placement::COUNT + 1) * width..shape.rows() * width, 2 * width)])
}
