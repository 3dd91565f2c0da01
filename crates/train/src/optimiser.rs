//! AdamW, with shared steps for weights that should be alike.

use std::ops::Range;

use bytemuck::Zeroable;
use chuhe_core::board::{Color, Kind, Piece, Placement, tables};
use chuhe_core::cpu::{Backend, Cpu, with_cpu};
use chuhe_engine::eval::Shape;
use rayon::prelude::*;

use super::pass::Pass;
use super::samples::Sample;
use super::tensor::{LANES, Lanes, Tensor, floats_mut, weight_limit};

/// Samples in a step. Each step visits every weight, which small batches would not repay.
pub const BATCH: usize = 8192;
const MOMENTUM_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.999;
const WEIGHT_DECAY: f32 = 0.05;
/// A gradient below this gets a shorter step, or a row that few samples use would fit their noise.
const DAMPING: f32 = 0.01;
/// Multiples of the learning rate: for the step of a whole piece or of all the outputs, and for a
/// placement's step in one stance.
const FAMILY_RATE: f32 = 0.5;
const STANCE_RATE: f32 = 0.5;
/// The shared steps: a row for each piece, two for the output, and one for each placement.
pub const SHARED_ROWS: usize = Piece::COUNT + 2 + Placement::COUNT;

/// Adam's running means of the gradient and its square, slab by slab.
#[derive(Clone, PartialEq)]
pub struct Moments {
    pub mean: Vec<f32>,
    pub square: Vec<f32>,
}

impl Moments {
    fn new(len: usize) -> Self {
        Self { mean: vec![0.0; len], square: vec![0.0; len] }
    }

    fn par_slabs(&mut self, slabs: usize) -> impl IndexedParallelIterator<Item = SlabMoments<'_>> {
        let len = self.mean.len() / slabs;
        self.mean.par_chunks_exact_mut(len).zip(self.square.par_chunks_exact_mut(len))
    }
}

type SlabMoments<'a> = (&'a mut [f32], &'a mut [f32]);

/// Weights in training.
///
/// Besides its own step, a row takes those that it shares with its families: all the points of one
/// piece, one placement in all the stances, or all the output buckets. So the weights are factorised,
/// and rare rows learn from common ones, while the net holds only their sums.
#[derive(Clone, PartialEq)]
pub struct Optimiser {
    pub weights: Tensor,
    pub own: Moments,
    pub shared: Moments,
    pub steps: u32,
}

impl Optimiser {
    pub fn new(weights: Tensor) -> Self {
        let shared = Moments::new(SHARED_ROWS * weights.shape.width());
        Self { own: Moments::new(weights.values().len()), shared, weights, steps: 0 }
    }

    /// Takes one step down the batch's gradient, and returns its loss.
    pub fn step(&mut self, pass: &mut Pass, batch: &[Sample], rate: f32) -> f64 {
        let loss = pass.forward(&self.weights, batch);
        let (shape, pass) = (self.weights.shape, &*pass);
        self.steps = self.steps.saturating_add(1);
        // The mean of the squares starts at zero, which would make the first steps too long.
        let rate = rate * (1.0 - VARIANCE_DECAY.powf(self.steps as f32)).sqrt();
        let slabs = shape.width() / LANES;
        let moments = self.own.par_slabs(slabs).zip(self.shared.par_slabs(slabs));
        self.weights.par_slabs_mut().zip(moments).enumerate().for_each_init(
            || vec![Lanes::zeroed(); shape.rows() + 1],
            |gradient, (index, (slab, (own, shared)))| {
                with_cpu!(Backend::best(), cpu => cpu.run(
                    #[inline(always)]
                    || {
                        pass.backward(shape, index, slab, gradient);
                        find_direction(shape, gradient, own, shared);
                        descend(slab, gradient, rate);
                    }
                ));
            },
        );
        loss
    }
}

/// Turns one slab's gradient into the direction of its step.
#[inline(always)]
fn find_direction(shape: Shape, gradient: &mut [Lanes], own: SlabMoments, shared: SlabMoments) {
    let outputs = Shape::OUTPUT_ROW..shape.rows();
    let mut sums = vec![Lanes::zeroed(); SHARED_ROWS];
    let [by_piece, by_view, by_placement] = families(&mut sums);
    gather(&gradient[..Shape::THREAT_ROW], by_placement);
    gather(&gradient[outputs.clone()], by_view);
    for (points, sum) in points_of_pieces().zip(by_piece.chunks_mut(1)) {
        gather(&by_placement[points], sum);
    }

    normalise(floats_mut(&mut sums), shared);
    normalise(floats_mut(gradient), own);
    let [by_piece, by_view, by_placement] = families(&mut sums);
    scale(&mut gradient[..Shape::THREAT_ROW], STANCE_RATE);
    scale(by_piece, FAMILY_RATE);
    scale(by_view, FAMILY_RATE);
    for (points, step) in points_of_pieces().zip(by_piece.chunks(1)) {
        spread(step, &mut by_placement[points]);
    }
    spread(by_placement, &mut gradient[..Shape::THREAT_ROW]);
    spread(by_view, &mut gradient[outputs]);
}

#[inline(always)]
fn families(shared: &mut [Lanes]) -> [&mut [Lanes]; 3] {
    let (by_piece, rest) = shared.split_at_mut(Piece::COUNT);
    let (by_view, by_placement) = rest.split_at_mut(2);
    [by_piece, by_view, by_placement]
}

/// Adds each of the `members`, which are as long as `sum`, to it.
#[inline(always)]
fn gather(members: &[Lanes], sum: &mut [Lanes]) {
    for member in members.chunks_exact(sum.len()) {
        for (sum, part) in sum.iter_mut().zip(member) {
            sum.add(part);
        }
    }
}

/// Adds `step` to each of the `members`, which are as long as it.
#[inline(always)]
fn spread(step: &[Lanes], members: &mut [Lanes]) {
    for member in members.chunks_exact_mut(step.len()) {
        for (own, shared) in member.iter_mut().zip(step) {
            own.add(shared);
        }
    }
}

#[inline(always)]
fn scale(rows: &mut [Lanes], factor: f32) {
    for value in floats_mut(rows) {
        *value *= factor;
    }
}

#[inline(always)]
fn normalise(gradient: &mut [f32], (means, squares): SlabMoments) {
    for ((gradient, mean), square) in gradient.iter_mut().zip(means).zip(squares) {
        // The offset keeps an unused weight's moments from decaying into slow subnormals.
        let seen = *gradient + 1e-15;
        *mean += (1.0 - MOMENTUM_DECAY) * (seen - *mean);
        *square += (1.0 - VARIANCE_DECAY) * (seen * seen - *square);
        *gradient = *mean / (square.sqrt() + DAMPING);
    }
}

/// Leaves `direction` zero, ready for the next slab's gradient.
#[inline(always)]
fn descend(slab: &mut [Lanes], direction: &mut [Lanes], rate: f32) {
    for (row, (weights, direction)) in slab.iter_mut().zip(direction).enumerate() {
        let limit = weight_limit(row);
        for (weight, direction) in weights.0.iter_mut().zip(&mut direction.0) {
            let moved = *weight - rate * (std::mem::take(direction) + WEIGHT_DECAY * *weight);
            *weight = moved.max(-limit).min(limit);
        }
    }
}

/// The placements of each piece.
fn points_of_pieces() -> impl Iterator<Item = Range<usize>> {
    let pieces =
        Color::ALL.into_iter().flat_map(|color| Kind::ALL.map(|kind| Piece::new(color, kind)));
    pieces.map(|piece| {
        let points = tables::reachable(piece);
        let first = Placement::new(piece, points.first().expect("a piece has points")).index();
        first..first + points.len() as usize
    })
}

#[cfg(test)]
mod tests {
    use chuhe_core::board::Position;

    use super::*;
    use crate::seeded;

    fn trained_on(position: &Position, threads: usize) -> Optimiser {
        let mut optimiser =
            Optimiser::new(Tensor::random(Shape::new(96, 2).unwrap(), &mut seeded([4; 3])));
        let (batch, mut pass) = (vec![Sample::new(position, 0.9); 1500], Pass::default());
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        for _ in 0..10 {
            pool.install(|| optimiser.step(&mut pass, &batch, 0.003));
        }
        optimiser
    }

    #[test]
    fn the_number_of_threads_changes_nothing() {
        assert!(trained_on(&Position::default(), 1) == trained_on(&Position::default(), 3));
    }

    #[test]
    fn a_stance_that_never_came_up_learns_from_the_others_but_less() {
        let before = Tensor::random(Shape::new(96, 2).unwrap(), &mut seeded([4; 3]));
        let after = trained_on(&Position::default(), 1).weights;
        let moved = |stance, point: &str| {
            let placement = Placement::new(Piece::RedHorse, point.parse().unwrap());
            let row = Shape::stance_row(stance) + placement.index();
            let [old, new] = [&before, &after].map(|all| all.slabs().next().unwrap()[row].0);
            old.iter().zip(new).map(|(old, new)| (old - new).abs()).sum::<f32>()
        };
        let (seen, other_stance, other_point) = (moved(1, "b0"), moved(5, "b0"), moved(1, "e5"));
        assert!(seen > other_stance && other_stance > other_point && other_point > seen / 10.0);
    }
}
