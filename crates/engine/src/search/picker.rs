//! Hands out a position's moves, likeliest first, generating them only when needed.

use chuhe_core::board::{Bitboard, MAX_MOVES, Move, MoveSink, Piece, Position, Safety, Square};

use super::ordering::{Context, Histories, QuietScores};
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

/// Moves waiting their turn. Each is one number, its score above its own bits, so the best is a
/// plain maximum that vector instructions find.
struct Pool {
    ranked: [i32; MAX_MOVES],
    len: usize,
}

impl Pool {
    const EMPTY: i32 = i32::MIN;
    const LANES: usize = 8;
    const MOVE_BITS: u32 = 15;

    #[inline(always)]
    fn push(&mut self, mv: Move, score: i32) {
        self.ranked[self.len % MAX_MOVES] = score << Self::MOVE_BITS | i32::from(mv.to_bits());
        self.len += 1;
    }

    /// The best move ranked below `ceiling`, which drops to that move's rank.
    #[inline(always)]
    fn best_below(&self, ceiling: &mut i32) -> Option<Move> {
        let mut lanes = [Self::EMPTY; Self::LANES];
        let groups = self.ranked.as_chunks::<{ Self::LANES }>().0;
        for group in &groups[..self.len.div_ceil(Self::LANES)] {
            for lane in 0..Self::LANES {
                let open = if group[lane] < *ceiling { group[lane] } else { Self::EMPTY };
                lanes[lane] = lanes[lane].max(open);
            }
        }
        *ceiling = lanes.into_iter().fold(Self::EMPTY, i32::max);
        Move::from_bits(*ceiling as u16 & ((1 << Self::MOVE_BITS) - 1))
    }

    #[inline(always)]
    fn clear(&mut self) {
        self.ranked[..MAX_CAPTURES].fill(Self::EMPTY);
        self.len = 0;
    }
}

/// More captures than a full army could have at once, which is 67.
const MAX_CAPTURES: usize = 72;

struct CaptureSink<'a>(&'a mut Pool, &'a Position, &'a Histories);

impl MoveSink for CaptureSink<'_> {
    #[inline(always)]
    fn add(&mut self, _: Piece, mv: Move) {
        let Self(pool, position, histories) = self;
        pool.push(mv, capture_rank(position, histories, mv));
    }
}

#[inline(always)]
fn capture_rank(position: &Position, histories: &Histories, mv: Move) -> i32 {
    exchange::worth(position, mv.to()) * params::capture_victim_weight()
        + histories.capture(position, mv)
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
    /// The rank of the pool's last move handed out.
    ceiling: i32,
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
            pool: Pool { ranked: [Pool::EMPTY; MAX_MOVES], len: 0 },
            ceiling: i32::MAX,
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
    pub fn next(&mut self, position: &Position, histories: &Histories) -> Option<Move> {
        if self.stage == Stage::TableMove {
            self.stage = Stage::GenerateCaptures;
            if self.table_move.is_some() {
                return self.table_move;
            }
        }
        if self.stage == Stage::GenerateCaptures {
            self.safety = position.safety();
            let mut sink = CaptureSink(&mut self.pool, position, histories);
            position.generate(&self.safety, position.occupied(), &mut sink);
            self.stage = Stage::GoodCaptures;
        }
        if self.stage == Stage::GoodCaptures {
            if let Some(mv) = self.next_good_capture(position, histories) {
                return Some(mv);
            }
            self.stage = Stage::Killer;
        }
        if self.wants_quiets
            && let Some(mv) = self.next_quiet(position, histories)
        {
            return Some(mv);
        }
        self.stage = Stage::BadCaptures;
        self.bad_given += 1;
        self.bad_captures.get(self.bad_given - 1).filter(|_| self.wants_bad_captures).copied()?
    }

    #[inline(always)]
    fn next_good_capture(&mut self, position: &Position, histories: &Histories) -> Option<Move> {
        loop {
            let mv = self.pool.best_below(&mut self.ceiling)?;
            if Some(mv) == self.table_move {
                continue;
            }
            // A large victim or a good record excuses some loss.
            let tolerated_loss = params::even_exchange()
                + capture_rank(position, histories, mv) / params::capture_rank_per_point();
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
    fn next_quiet(&mut self, position: &Position, histories: &Histories) -> Option<Move> {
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
            self.pool.clear();
            let mut sink = QuietSink(
                &mut self.pool,
                histories.quiets(position.turn(), self.context),
                position,
            );
            position.generate(&self.safety, !position.occupied(), &mut sink);
            (self.stage, self.ceiling) = (Stage::Quiets, i32::MAX);
        }
        while self.stage == Stage::Quiets {
            let mv = Some(self.pool.best_below(&mut self.ceiling)?);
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
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_capture_that_loses_little_comes_first_unless_its_record_is_bad() {
        // The cannon can give itself for a horse.
        let position = "3k5/9/nr7/9/9/P8/9/C8/9/4K4 w".parse().unwrap();
        let capture = "a2a7".parse().unwrap();
        let comes_first = |record| {
            let mut histories: Box<Histories> = bytemuck::zeroed_box();
            histories.reward(&position, capture, [None; 4], record);
            Picker::new(None, None, [None; 4]).next(&position, &histories) == Some(capture)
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
            let mut picker = Picker::new(table_move, legal.get(hint / 2).copied(), [None; 4]);
            let mut picked: Vec<_> = std::iter::from_fn(|| picker.next(&position, &histories)).collect();
            prop_assert!(table_move.is_none() || picked.first() == table_move.as_ref());
            picked.sort();
            legal.sort();
            prop_assert_eq!(&picked[..], &*legal);
        }
    }
}
