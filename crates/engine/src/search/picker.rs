//! Hands out a position's moves, likeliest first, generating them only when needed.

use chuhe_core::board::{Bitboard, Move, MoveSink, Piece, Position, Safety, Square};
use chuhe_core::cpu::Cpu;

use super::ordering::{Context, Histories, QuietScores};
use super::pool::Pool;
use super::{exchange, params};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    GenerateCaptures,
    GoodCaptures,
    Killer,
    GenerateQuiets,
    Quiets,
    BadCaptures,
}

/// Most positions have fewer captures than this, and fewer quiet moves.
const USUAL_CAPTURES: usize = 8;
const USUAL_QUIETS: usize = 48;

struct CaptureSink<'a>(&'a mut Pool, &'a Position, &'a Histories);

impl MoveSink for CaptureSink<'_> {
    #[inline(always)]
    fn add(&mut self, _: Piece, mv: Move) {
        let Self(pool, position, histories) = self;
        let victim = exchange::worth(position, mv.to()) * params::capture_victim_weight();
        pool.push(mv, victim + histories.capture(position, mv));
    }
}

struct QuietSink<'a>(&'a mut Pool, QuietScores<'a>, &'a Position);

impl MoveSink for QuietSink<'_> {
    #[inline(always)]
    fn add(&mut self, piece: Piece, mv: Move) {
        self.0.push(mv, self.1.rank(piece, mv));
    }

    #[inline(always)]
    fn add_piece(&mut self, piece: Piece, from: Square, targets: Bitboard) {
        let checks = self.2.checking_points(piece.kind());
        for to in targets {
            let mv = Move::new(from, to);
            let bonus = params::check_bonus() * i32::from(checks.contains(to));
            self.0.push(mv, self.1.rank(piece, mv) + bonus);
        }
    }
}

pub struct Picker {
    stage: Stage,
    table_move: Option<Move>,
    killer: Option<Move>,
    context: Context,
    wants_quiets: bool,
    wants_bad_captures: bool,
    safety: Safety,
    pool: Pool,
    /// Captures that lose material, put off until the end. Any beyond these count as good.
    bad_captures: [Option<Move>; 16],
    bad_put_off: usize,
    bad_given: usize,
}

impl Picker {
    /// `table_move` must be legal.
    #[inline(always)]
    pub fn new(table_move: Option<Move>, killer: Option<Move>, context: Context) -> Self {
        Self {
            stage: Stage::TableMove,
            table_move,
            killer,
            context,
            wants_quiets: true,
            wants_bad_captures: true,
            safety: Safety::UNTHREATENED,
            pool: Pool::new(),
            bad_captures: [None; 16],
            bad_put_off: 0,
            bad_given: 0,
        }
    }

    #[inline(always)]
    pub fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    #[inline(always)]
    pub fn skip_bad_captures(&mut self) {
        self.wants_bad_captures = false;
    }

    /// Whether the last move handed out is a capture that loses no material.
    #[inline(always)]
    pub fn gave_good_capture(&self) -> bool {
        self.stage == Stage::GoodCaptures
    }

    #[inline(always)]
    pub fn next(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        histories: &Histories,
    ) -> Option<Move> {
        if self.stage == Stage::TableMove {
            self.stage = Stage::GenerateCaptures;
            if self.table_move.is_some() {
                return self.table_move;
            }
        }
        if self.stage == Stage::GenerateCaptures {
            cpu.run(
                #[inline(always)]
                || self.generate_captures(position, histories),
            );
        }
        if self.stage == Stage::GoodCaptures {
            let capture = cpu.run(
                #[inline(always)]
                || self.next_good_capture(cpu, position),
            );
            if capture.is_some() {
                return capture;
            }
            self.stage = Stage::Killer;
        }
        if self.wants_quiets
            && let Some(mv) = self.next_quiet(cpu, position, histories)
        {
            return Some(mv);
        }
        self.stage = Stage::BadCaptures;
        self.bad_given += 1;
        self.bad_captures.get(self.bad_given - 1).filter(|_| self.wants_bad_captures).copied()?
    }

    #[inline(always)]
    fn generate_captures(&mut self, position: &Position, histories: &Histories) {
        self.safety = position.safety();
        let mut sink = CaptureSink(&mut self.pool, position, histories);
        position.generate(&self.safety, position.occupied(), &mut sink);
        self.stage = Stage::GoodCaptures;
    }

    #[inline(always)]
    fn generate_quiets(&mut self, position: &Position, histories: &Histories) {
        self.pool = Pool::new();
        let scores = histories.quiets(position.turn(), self.context);
        let mut sink = QuietSink(&mut self.pool, scores, position);
        position.generate(&self.safety, !position.occupied(), &mut sink);
        self.stage = Stage::Quiets;
    }

    #[inline(always)]
    fn next_good_capture(&mut self, cpu: impl Cpu, position: &Position) -> Option<Move> {
        loop {
            let mv = self.pool.take_best::<USUAL_CAPTURES>(cpu)?;
            if Some(mv) == self.table_move {
                continue;
            }
            // A large victim or a good record excuses some loss.
            let tolerated_loss =
                params::even_exchange() + self.pool.last_score() / params::capture_rank_per_point();
            if self.bad_put_off == self.bad_captures.len()
                || exchange::gains(position, mv, -tolerated_loss)
            {
                return Some(mv);
            }
            self.bad_captures[self.bad_put_off] = Some(mv);
            self.bad_put_off += 1;
        }
    }

    #[inline(always)]
    fn next_quiet(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        histories: &Histories,
    ) -> Option<Move> {
        if self.stage == Stage::Killer {
            self.stage = Stage::GenerateQuiets;
            if let Some(mv) = self.killer
                && self.killer != self.table_move
                && !position.is_capture(mv)
                && position.is_legal(mv)
            {
                return self.killer;
            }
        }
        if self.stage == Stage::GenerateQuiets {
            cpu.run(
                #[inline(always)]
                || self.generate_quiets(position, histories),
            );
        }
        while self.stage == Stage::Quiets {
            let mv = Some(self.pool.take_best::<USUAL_QUIETS>(cpu)?);
            if mv != self.table_move && mv != self.killer {
                return mv;
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use chuhe_core::board::testing::{any_position, seeded};
    use chuhe_core::cpu::Baseline;
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_capture_that_loses_little_comes_first_unless_its_record_is_bad() {
        // The cannon can give itself for a horse.
        let position = "3k5/9/nr7/9/9/P8/9/C8/9/4K4 w".parse().unwrap();
        let capture = "a2a7".parse().unwrap();
        let comes_first = |record| {
            let mut histories: Box<Histories> = bytemuck::zeroed_box();
            histories.reward(&position, capture, Context::NONE, record);
            Picker::new(None, None, Context::NONE).next(Baseline, &position, &histories)
                == Some(capture)
        };
        assert!(comes_first(0) && !comes_first(-8000));
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn each_legal_move_comes_once(position in any_position(), hint in 0..60usize) {
            let histories = bytemuck::zeroed_box();
            let mut legal = position.legal_moves();
            let table_move = legal.get(hint).copied();
            let mut picker = Picker::new(table_move, legal.get(hint / 2).copied(), Context::NONE);
            let mut picked: Vec<_> = std::iter::from_fn(|| picker.next(Baseline, &position, &histories)).collect();
            prop_assert!(table_move.is_none() || picked.first() == table_move.as_ref());
            picked.sort();
            legal.sort();
            prop_assert_eq!(&picked[..], &*legal);
        }
    }
}
