//! The placements' share of the hidden layer, along the line being searched.
//!
//! A move is only noted; the sums are brought up to date when a score is asked for, which many
//! nodes never do.

use bytemuck::Zeroable;
use chuhe_core::board::{Bitboard, Color, Kind, Move, Placement, Position, Square};
use chuhe_core::cpu::Cpu;

use super::kernels::Block;
use super::{Net, Shape};

/// A position on the line and the move made there, in one side's view.
#[derive(Clone, Copy, Default)]
struct Step {
    /// Whether the position's sums are up to date.
    is_summed: bool,
    stance: u8,
    from: Placement,
    to: Placement,
    captured: Option<Placement>,
}

/// The last position that was summed afresh with one set of weights. When a view changes to that
/// set again, few pieces will have moved.
#[derive(Clone)]
struct Base {
    position: Option<Position>,
    sums: Vec<Block>,
}

pub struct Sums {
    /// For each position on the line, Red's view and then Black's.
    sums: Vec<Block>,
    steps: Vec<[Step; 2]>,
    played: usize,
    /// By view and stance.
    bases: [Vec<Base>; 2],
}

impl Sums {
    pub fn new(net: &Net, max_moves: usize) -> Self {
        let blocks = net.shape().blocks();
        let biases = net.rows(Shape::BIAS_ROW, 1, blocks);
        let bases = vec![Base { position: None, sums: biases.to_vec() }; Shape::STANCES];
        Self {
            sums: vec![Block::zeroed(); (max_moves + 1) * 2 * blocks],
            steps: vec![Default::default(); max_moves + 1],
            played: 0,
            bases: [bases.clone(), bases],
        }
    }

    #[inline(always)]
    pub fn reset(&mut self) {
        (self.played, self.steps[0]) = (0, Default::default());
    }

    #[inline(always)]
    pub fn push(&mut self, position: &Position, mv: Move) {
        let piece = position.mover(mv);
        let (from, to) = (Placement::views(piece, mv.from()), Placement::views(piece, mv.to()));
        let captured = position.piece_at(mv.to()).map(|victim| Placement::views(victim, mv.to()));
        for view in 0..2 {
            let step = &mut self.steps[self.played][view];
            step.stance = Shape::stance(position, Color::ALL[view]);
            (step.from, step.to) = (from[view], to[view]);
            step.captured = captured.map(|views| views[view]);
            self.steps[self.played + 1][view].is_summed = false;
        }
        self.played += 1;
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.played -= 1;
    }

    /// One side's sums at the end of the line, as of the last [`update`](Self::update).
    #[inline(always)]
    pub fn view(&self, viewer: Color, blocks: usize) -> &[Block] {
        &self.sums[(2 * self.played + viewer.index()) * blocks..][..blocks]
    }

    /// Sums `position`, which ends the line.
    #[inline(always)]
    pub fn update(&mut self, cpu: impl Cpu, net: &Net, position: &Position, blocks: usize) {
        for viewer in Color::ALL {
            let (view, stance) = (viewer.index(), Shape::stance(position, viewer));
            let set = net.rows(Shape::stance_row(stance), Placement::COUNT, blocks);
            let mut ply = self.played;
            while !self.steps[ply][view].is_summed {
                if ply > 0 && self.steps[ply - 1][view].stance == stance {
                    ply -= 1;
                    continue;
                }
                ply = self.played;
                let base = &mut self.bases[view][usize::from(stance)];
                base.move_to(cpu, position, view, set, blocks);
                self.sums[(2 * ply + view) * blocks..][..blocks].copy_from_slice(&base.sums);
                self.steps[ply][view].is_summed = true;
            }
            for ply in ply..self.played {
                let sums = &mut self.sums[(2 * ply + view) * blocks..][..3 * blocks];
                let (before, after) = sums.split_at_mut(2 * blocks);
                self.steps[ply][view].apply(cpu, set, &before[..blocks], after);
                self.steps[ply + 1][view].is_summed = true;
            }
        }
    }
}

impl Step {
    #[inline(always)]
    fn apply(self, cpu: impl Cpu, set: &[Block], before: &[Block], after: &mut [Block]) {
        let blocks = before.len();
        let (from, to) = (row(set, self.from, blocks), row(set, self.to, blocks));
        if let Some(captured) = self.captured {
            let captured = row(set, captured, blocks);
            for n in 0..blocks {
                after[n] =
                    before[n].plus(cpu, &to[n]).minus(cpu, &from[n]).minus(cpu, &captured[n]);
            }
        } else {
            for n in 0..blocks {
                after[n] = before[n].plus(cpu, &to[n]).minus(cpu, &from[n]);
            }
        }
    }
}

impl Base {
    #[inline(always)]
    fn move_to(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        view: usize,
        set: &[Block],
        blocks: usize,
    ) {
        let sums = &mut self.sums[..blocks];
        let weights = |position: &Position, point: Square| {
            let piece = position.piece_at(point).expect("the point is occupied");
            row(set, Placement::views(piece, point)[view], blocks)
        };
        let mut changed = Bitboard::FULL;
        if let Some(old) = &self.position {
            changed = old.of_color(Color::Red) ^ position.of_color(Color::Red);
            for kind in Kind::ALL {
                changed |= old.of_kind(kind) ^ position.of_kind(kind);
            }
            for point in changed & old.occupied() {
                let gone = weights(old, point);
                for n in 0..blocks {
                    sums[n] = sums[n].minus(cpu, &gone[n]);
                }
            }
        }
        for point in changed & position.occupied() {
            let come = weights(position, point);
            for n in 0..blocks {
                sums[n] = sums[n].plus(cpu, &come[n]);
            }
        }
        self.position = Some(position.clone());
    }
}

#[inline(always)]
fn row(set: &[Block], placement: Placement, blocks: usize) -> &[Block] {
    &set[placement.index() * blocks..][..blocks]
}
