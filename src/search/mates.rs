//! Holding on to a mate once it is found.
//!
//! In an ending the table joins short searches into a mate far beyond their depth, which a deeper
//! search may miss. So such a mate counts at any depth, and only a shorter one replaces it.

use super::searcher::Searcher;
use super::{Entry, Line, MAX_PLY, Score};
use crate::board::Move;
use crate::cpu::Cpu;

impl<C: Cpu> Searcher<'_, C> {
    /// The score of a mate that the entry gives within the move limit.
    #[inline(always)]
    pub fn known_mate(&self, entry: Option<Entry>, ply: usize) -> Option<Score> {
        let entry = entry.filter(|entry| entry.score.is_win() && entry.bound.is_lower())?;
        // A legal move makes it unlikely that the entry is another position's.
        self.timely_mate(entry, ply).filter(|_| self.legal_table_move(Some(entry)).is_some())
    }

    /// The score of a mate that the entry says the side to move cannot escape.
    #[inline(always)]
    pub fn known_defeat(&self, entry: Option<Entry>, ply: usize) -> Option<Score> {
        let entry = entry.filter(|entry| entry.score.is_loss() && entry.bound.is_upper())?;
        self.timely_mate(entry, ply)
    }

    /// An entry for a defeat has no move to tell it from another position's. So the principal
    /// line, whose score is reported, also wants the mate that follows one of the defences.
    #[cold]
    pub fn confirms_defeat(&mut self) -> bool {
        self.defence().is_some()
    }

    #[inline(always)]
    fn timely_mate(&self, entry: Entry, ply: usize) -> Option<Score> {
        let plies = entry.score.plies_to_mate()? - ply as i32;
        let limit = i32::from(self.history.rules.move_limit);
        let in_time = limit == 0 || i32::from(self.history.now().counted_plies()) + plies <= limit;
        in_time.then_some(entry.score)
    }

    /// A line from the root, led on to its mate as far as the table knows the way.
    pub fn played_out(&mut self, mut line: Line) -> Line {
        let Some(plies) = line.score.plies_to_mate() else { return line };
        line.moves.iter().for_each(|&mv| self.history.push(mv));
        for ply in line.moves.len()..MAX_PLY.min(plies as usize) {
            let attacks = line.score.is_win() == ply.is_multiple_of(2);
            let next = if attacks { self.attack().map(|(mv, _)| mv) } else { self.defence() };
            let Some(mv) = next else { break };
            self.history.push(mv);
            line.moves.push(mv);
        }
        line.moves.iter().for_each(|_| self.history.pop());
        line
    }

    fn attack(&self) -> Option<(Move, Score)> {
        let entry = self.table.probe(self.key(), 0);
        entry?.best.zip(self.known_mate(entry, 0))
    }

    /// The move that puts a known mate off longest.
    fn defence(&mut self) -> Option<Move> {
        let moves = self.position().legal_moves();
        let punished = moves.iter().filter_map(|&mv| {
            self.history.push(mv);
            let attack = self.attack();
            self.history.pop();
            Some((attack?.1, mv))
        });
        punished.min().map(|(_, mv)| mv)
    }
}
