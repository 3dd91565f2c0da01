//! Repetitions in the tree.
//!
//! The tree presumes that a cycle which came once would come again, and rules on it at once. That
//! can be wrong: the arbiter waits for the third occurrence, and a side that mixes two kinds of
//! cycle is guilty of neither. So the root searches a move again strictly before it reports a win
//! or loss by rule.

use chuhe_core::board::Key;
use chuhe_core::cpu::Cpu;

use super::searcher::Searcher;
use super::{Bound, Entry, Score};

impl<C: Cpu> Searcher<'_, C> {
    /// The score of a position that has stood before, unless play goes on.
    pub fn repetition_score(&self, ply: usize) -> Option<Score> {
        let mut distances = self.history.recurrences();
        let latest = distances.next()?;
        let winner = match distances.next() {
            Some(_) if self.is_strict => self.history.repetition()?.winner,
            Some(both) => self.history.judge_cycle(both).winner,
            None if latest > ply => return None,
            None => match self.history.judge_cycle(latest).winner {
                Some(_) if self.is_strict => return None,
                winner => winner,
            },
        };
        Some(match winner {
            None => Score::DRAW,
            Some(winner) if winner == self.position().turn() => Score::rule_win_at(ply),
            Some(_) => -Score::rule_win_at(ply),
        })
    }

    /// A position's second occurrence must not take the score of its first.
    #[cold]
    pub fn strict_key(&self, key: Key) -> Key {
        if self.history.recurrences().next().is_some() { key ^ Key::scramble(2) } else { key }
    }
}

impl Entry {
    /// Without any claim of a win by rule, which may be presumed or rest on another line's moves.
    #[cold]
    pub fn without_ruling(self) -> Self {
        let bound = match self.score.plies_to_ruling() {
            None => self.bound,
            Some(_) if self.score.is_win() && self.bound.is_upper() => Bound::Upper,
            Some(_) if self.score.is_loss() && self.bound.is_lower() => Bound::Lower,
            Some(_) => Bound::None,
        };
        Self { bound, ..self }
    }
}
