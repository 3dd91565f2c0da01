//! The placements' share of the hidden layer, along the line being searched.
//!
//! A move is only noted; the sums are brought up to date when a score is asked for, which many
//! nodes never do.

use bytemuck::Zeroable;
use chuhe_core::board::roster::Roster;
use chuhe_core::board::{Bitboard, Color, Kind, Move, Piece, Placement, Position, Square};
use chuhe_core::cpu::Cpu;

use super::kernels::Block;
use super::{Net, Shape};

/// A position on the line.
#[derive(Clone, Copy)]
struct Step {
    /// By view, the set of weights that its sums were made with, once they are up to date.
    stances: [u8; 2],
    /// The move that led here.
    mv: Move,
    piece: Piece,
    captured: Option<Piece>,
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
    steps: Vec<Step>,
    /// They are up to date where the sums are.
    rosters: Vec<Roster>,
    played: usize,
    /// By view and stance.
    bases: [Vec<Base>; 2],
}

impl Sums {
    pub fn new(net: &Net, max_moves: usize) -> Self {
        let blocks = net.shape().blocks();
        let biases = net.hidden_biases();
        let bases = vec![Base { position: None, sums: biases.to_vec() }; Shape::STANCES];
        Self {
            sums: vec![Block::zeroed(); (max_moves + 1) * 2 * blocks],
            steps: vec![Step::ROOT; max_moves + 1],
            rosters: vec![Roster::EMPTY; max_moves + 1],
            played: 0,
            bases: [bases.clone(), bases],
        }
    }

    #[inline(always)]
    pub fn reset(&mut self) {
        (self.played, self.steps[0]) = (0, Step::ROOT);
    }

    #[inline(always)]
    pub fn push(&mut self, position: &Position, mv: Move) {
        let (piece, captured) = (position.mover(mv), position.piece_at(mv.to()));
        self.played += 1;
        self.steps[self.played] = Step { stances: Step::UNSUMMED, mv, piece, captured };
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

    /// Sums `position`, which ends the line, and returns its roster.
    #[inline(always)]
    pub fn update(
        &mut self,
        cpu: impl Cpu,
        net: &Net,
        position: &Position,
        blocks: usize,
    ) -> Roster {
        let set = |stance| net.rows(Shape::stance_row(stance), Placement::COUNT, blocks);
        let steps = &mut self.steps[..=self.played];
        let mut ply = self.played;
        while ply > 0 && steps[ply].stances == Step::UNSUMMED {
            ply -= 1;
        }
        // The last stances are carried on even if they have changed, for the sake of other lines.
        let summed = steps[ply].stances;
        if summed == Step::UNSUMMED {
            (ply, self.rosters[self.played]) = (self.played, Roster::of(position));
        }
        let mut roster = self.rosters[ply];
        while ply < self.played {
            let sums = &mut self.sums[2 * ply * blocks..][..4 * blocks];
            let (before, after) = sums.split_at_mut(2 * blocks);
            ply += 1;
            steps[ply].apply(cpu, [set(summed[0]), set(summed[1])], before, after);
            roster = roster.after(cpu, steps[ply].mv);
            (steps[ply].stances, self.rosters[ply]) = (summed, roster);
        }
        for viewer in Color::ALL {
            let (view, stance) = (viewer.index(), Shape::stance(position, viewer));
            if stance != summed[view] {
                let base = &mut self.bases[view][usize::from(stance)];
                base.move_to(cpu, position, view, set(stance), blocks);
                self.sums[(2 * self.played + view) * blocks..][..blocks]
                    .copy_from_slice(&base.sums);
                steps[self.played].stances[view] = stance;
            }
        }
        roster
    }
}

impl Step {
    const UNSUMMED: [u8; 2] = [u8::MAX; 2];
    /// Its move is never looked at.
    const ROOT: Self = Self {
        stances: Self::UNSUMMED,
        mv: Move::new(Square::A0, Square::A0),
        piece: Piece::RedChariot,
        captured: None,
    };

    /// `before` and `after` hold both views.
    #[inline(always)]
    fn apply(self, cpu: impl Cpu, sets: [&[Block]; 2], before: &[Block], after: &mut [Block]) {
        let blocks = before.len() / 2;
        let rows = |piece, point| {
            let [red, black] = Placement::views(piece, point);
            (row(sets[0], red, blocks), row(sets[1], black, blocks))
        };
        let (from, to) = (rows(self.piece, self.mv.from()), rows(self.piece, self.mv.to()));
        let (before, after) = (before.split_at(blocks), after.split_at_mut(blocks));
        if let Some(captured) = self.captured {
            let captured = rows(captured, self.mv.to());
            change(cpu, before.0, to.0, [from.0, captured.0], after.0);
            change(cpu, before.1, to.1, [from.1, captured.1], after.1);
        } else {
            change(cpu, before.0, to.0, [from.0], after.0);
            change(cpu, before.1, to.1, [from.1], after.1);
        }
    }
}

#[inline(always)]
fn change<const N: usize>(
    cpu: impl Cpu,
    before: &[Block],
    come: &[Block],
    gone: [&[Block]; N],
    after: &mut [Block],
) {
    for n in 0..before.len() {
        let mut sum = before[n].plus(cpu, &come[n]);
        for row in gone {
            sum = sum.minus(cpu, &row[n]);
        }
        after[n] = sum;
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
