//! Hands out a position's moves, likeliest first, generating them only when needed.

use super::ordering::{Context, Histories};
use super::{exchange, params};
use crate::board::{MAX_MOVES, Move, MoveList, Position, Safety};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    GenerateCaptures,
    GoodCaptures,
    GenerateQuiets,
    Quiets,
    BadCaptures,
}

/// Marks a move that was handed out or put off.
const TAKEN: i32 = i32::MIN;
/// The best priority is sought this many at a time, which compiles to one vector operation.
const LANES: usize = 8;

pub struct Picker {
    stage: Stage,
    table_move: Option<Move>,
    killer: Option<Move>,
    context: Context,
    wants_quiets: bool,
    wants_bad_captures: bool,
    safety: Option<Safety>,
    moves: MoveList,
    /// Each move's score times `MAX_MOVES` plus its index, so the maximum names the move.
    priorities: [i32; MAX_MOVES],
    /// A bit for each capture that loses material. No position has 64 captures.
    bad_captures: u64,
}

impl Picker {
    /// Every legal move. `table_move` must be legal.
    #[inline(always)]
    pub fn all(table_move: Option<Move>, killer: Option<Move>, context: Context) -> Self {
        Self {
            stage: Stage::TableMove,
            table_move,
            killer,
            context,
            wants_quiets: true,
            wants_bad_captures: true,
            safety: None,
            moves: MoveList::new(),
            priorities: [TAKEN; MAX_MOVES],
            bad_captures: 0,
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
        loop {
            match self.stage {
                Stage::TableMove | Stage::GenerateCaptures | Stage::GenerateQuiets => {
                    self.generate(position, histories);
                }
                Stage::GoodCaptures => match self.take_best() {
                    Some(i)
                        if exchange::gains(position, self.moves[i], -params::even_exchange()) =>
                    {
                        return Some(self.moves[i]);
                    }
                    Some(i) => self.bad_captures |= 1 << i,
                    None if self.wants_quiets => self.stage = Stage::GenerateQuiets,
                    None => self.stage = Stage::BadCaptures,
                },
                Stage::Quiets => match self.wants_quiets.then(|| self.take_best()).flatten() {
                    Some(i) => return Some(self.moves[i]),
                    None => self.stage = Stage::BadCaptures,
                },
                Stage::BadCaptures if self.bad_captures == 0 || !self.wants_bad_captures => {
                    return None;
                }
                Stage::BadCaptures => {
                    let i = self.bad_captures.trailing_zeros() as usize;
                    self.bad_captures &= self.bad_captures - 1;
                    return Some(self.moves[i]);
                }
            }
        }
    }

    /// Adds the captures, or after them the quiet moves. One copy of the generator serves both.
    #[inline(always)]
    fn generate(&mut self, position: &Position, histories: &Histories) {
        let (quiets, first) = (self.stage == Stage::GenerateQuiets, self.moves.len());
        let safety = match self.safety {
            Some(safety) => safety,
            None => *self.safety.insert(position.safety()),
        };
        let wanted = if quiets { !position.occupied() } else { position.occupied() };
        position.generate(&safety, wanted, &mut self.moves);
        for (index, &mv) in self.moves.iter().enumerate().skip(first) {
            let score = if !quiets {
                exchange::worth(position, mv.to()) * params::capture_victim_weight()
                    + histories.capture(position, mv)
            } else if Some(mv) == self.killer {
                params::killer_priority()
            } else {
                histories.quiet(position.mover(mv), mv, self.context)
            };
            if Some(mv) != self.table_move {
                self.priorities[index] = score * MAX_MOVES as i32 + index as i32;
            }
        }
        self.stage = if quiets { Stage::Quiets } else { Stage::GoodCaptures };
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<usize> {
        let mut lanes = [TAKEN; LANES];
        for group in &self.priorities.as_chunks::<LANES>().0[..self.moves.len().div_ceil(LANES)] {
            for lane in 0..LANES {
                lanes[lane] = lanes[lane].max(group[lane]);
            }
        }
        let best = lanes.into_iter().fold(TAKEN, i32::max);
        if best == TAKEN {
            return None;
        }
        let index = best as usize % MAX_MOVES;
        self.priorities[index] = TAKEN;
        Some(index)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::testing::{any_position, seeded};

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn each_legal_move_comes_once(position in any_position(), hint in 0..60usize) {
            let histories = bytemuck::zeroed_box();
            let mut legal = position.legal_moves();
            let table_move = legal.get(hint).copied();
            let mut picker = Picker::all(table_move, legal.get(hint / 2).copied(), [None; 2]);
            let mut picked: Vec<_> = std::iter::from_fn(|| picker.next(&position, &histories)).collect();
            prop_assert!(table_move.is_none() || picked.first() == table_move.as_ref());
            picked.sort();
            legal.sort();
            prop_assert_eq!(&picked[..], &*legal);
        }
    }
}
