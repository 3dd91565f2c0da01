//! AdamW, with shared steps for weights that should be alike.

use std::ops::Range;

use bytemuck::Zeroable;

use super::tensor::{FIRST_OUTPUT_ROW, LANES, Lanes, Tensor, WEIGHT_LIMIT};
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
        let shared_rows: usize = families(weights.shape).map(|(_, rows)| rows).sum();
        let shared = Moments::new(shared_rows * weights.shape.width());
        Self { own: Moments::new(weights.values().len()), shared, weights }
    }

    /// Takes one step down `gradient`, and leaves it zero.
    #[inline(always)]
    pub fn step(&mut self, gradient: &mut Tensor, rate: f32) {
        let families: Vec<_> = families(gradient.shape).collect();
        let mut shared = Vec::with_capacity(self.shared.mean.len() / LANES);
        for slab in gradient.slabs() {
            for (members, rows) in families.iter().cloned() {
                let first = shared.len();
                shared.resize(first + rows, Lanes::zeroed());
                for member in slab[members].chunks_exact(rows) {
                    shared[first..].iter_mut().zip(member).for_each(|(sum, part)| sum.add(part));
                }
            }
        }
        self.shared.normalise(bytemuck::cast_slice_mut(&mut shared));
        shared.iter_mut().flat_map(|lanes| &mut lanes.0).for_each(|step| *step *= SHARED_RATE);
        self.own.normalise(gradient.values_mut());

        let mut rest = &shared[..];
        for slab in gradient.slabs_mut() {
            for (members, rows) in families.iter().cloned() {
                for member in slab[members].chunks_exact_mut(rows) {
                    member.iter_mut().zip(rest).for_each(|(own, shared)| own.add(shared));
                }
                rest = &rest[rows..];
            }
        }
        for (weight, direction) in self.weights.values_mut().iter_mut().zip(gradient.values_mut()) {
            let moved = *weight - rate * (std::mem::take(direction) + WEIGHT_DECAY * *weight);
            *weight = moved.clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT);
        }
    }
}

/// Each family's rows, and how many of them make one member.
fn families(shape: Shape) -> impl Iterator<Item = (Range<usize>, usize)> {
    let pieces =
        Color::ALL.into_iter().flat_map(|color| Kind::ALL.map(|kind| Piece::new(color, kind)));
    let inputs = pieces.map(|piece| {
        let points = tables::reachable(piece);
        let first = Placement::new(piece, points.first().expect("a piece has points")).index();
        (first..first + points.len() as usize, 1)
    });
    inputs.chain([(FIRST_OUTPUT_ROW..shape.rows(), 2)])
}
