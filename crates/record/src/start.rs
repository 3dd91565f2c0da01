//! What a file leaves its moves to show: who starts, and how the ranks are numbered.

use chuhe_core::board::{FenError, Position, Setup};
use chuhe_core::notation::WrittenMove;

use super::NodeId;
use super::draft::Draft;
use super::error::Defect;

impl Draft {
    /// The starting position. Ranks count from 1 if no move names a rank 0, and one names a rank 10
    /// or more of them are legal that way.
    pub(super) fn settle_start(&mut self, setup: Option<&Setup>) -> Result<Position, Defect> {
        if !self.may_count_from_one() {
            return self.choose_start(setup);
        }
        let as_written: Vec<_> = self.entries.iter().map(|entry| entry.written).collect();
        let names_ten = as_written.iter().flatten().any(|written| written.names_rank_ten());
        let (start, playable) = self.try_start(setup);
        if !names_ten && playable == self.plies() {
            return start;
        }
        let moves = self.entries.iter_mut().filter_map(|entry| entry.written.as_mut());
        moves.for_each(WrittenMove::count_ranks_from_one);
        let (other_start, playable_from_one) = self.try_start(setup);
        if names_ten || playable_from_one > playable {
            return other_start;
        }
        self.entries.iter_mut().zip(as_written).for_each(|(entry, old)| entry.written = old);
        start
    }

    /// Only text, which has line numbers, spells ranks out.
    fn may_count_from_one(&self) -> bool {
        let spelled = || {
            let moves = self.entries.iter().filter(|entry| entry.line > 0);
            moves.filter(|entry| matches!(entry.written, Some(WrittenMove::Coordinates(_))))
        };
        let mut pairs = spelled()
            .flat_map(|entry| self.spellings[entry.spelling.clone()].as_bytes().windows(2));
        spelled().next().is_some() && !pairs.any(|pair| pair[0] != b'1' && pair[1] == b'0')
    }

    fn plies(&self) -> usize {
        self.record.stored_line_after(NodeId::ROOT).count()
    }

    fn playable_from(&self, start: &Position) -> usize {
        self.reach(start, self.record.continuation(NodeId::ROOT), &mut self.lookahead_budget())
    }

    fn try_start(&self, setup: Option<&Setup>) -> (Result<Position, Defect>, usize) {
        let start = self.choose_start(setup);
        let playable = start.as_ref().map_or(0, |start| self.playable_from(start));
        (start, playable)
    }

    /// Files often name the wrong side to move, or none, so the moves decide.
    fn choose_start(&self, setup: Option<&Setup>) -> Result<Position, Defect> {
        let Some(mut setup) = setup.cloned() else { return Ok(self.record.start.clone()) };
        let stated = Position::try_from(&setup).map_err(FenError::from);
        setup.turn = !setup.turn;
        let plies = self.plies();
        // One move by the wrong side is more likely a slip than a FEN that says who starts.
        let other = Position::try_from(&setup).ok().filter(|_| plies > 1 || !self.side_is_stated);
        let (stated, other) = match (stated, other) {
            (Ok(stated), Some(other)) => (stated, other),
            (Ok(only), None) | (Err(_), Some(only)) => return self.only_start(only),
            (Err(error), None) => return Err(error.into()),
        };
        let first = self.record.continuation(NodeId::ROOT);
        let numerals = first.and_then(|first| self.customary_side(first));
        let other_fits_better = match self.playable_from(&stated) {
            0 => self.playable_from(&other) > usize::from(self.side_is_stated),
            all if all == plies => {
                !self.side_is_stated
                    && numerals == Some(other.turn())
                    && self.playable_from(&other) == plies
            }
            _ => self.playable_from(&other) == plies,
        };
        Ok(if other_fits_better { other } else { stated })
    }

    /// A side in check must start, so a first move by the other is the board's fault.
    fn only_start(&self, start: Position) -> Result<Position, Defect> {
        let (waiter, first) = (!start.turn(), self.record.continuation(NodeId::ROOT));
        let is_waiters = |written: WrittenMove| {
            written.customary_side() == Some(waiter)
                || written.candidates(&start).any(|mv| start.of_color(waiter).contains(mv.from()))
        };
        let first = first.and_then(|first| self.entries[first.index()].written);
        if start.in_check() && first.is_some_and(is_waiters) && self.playable_from(&start) == 0 {
            return Err(Defect::StartsAgainstCheck(waiter));
        }
        Ok(start)
    }
}
