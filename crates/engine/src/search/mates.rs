//! Holding on to a mate once it is found.
//!
//! In an ending the table joins short searches into a mate far beyond their depth, which a deeper
//! search may miss. So such a mate counts at any depth, and only a shorter one replaces it.

use chuhe_core::board::Move;
use chuhe_core::cpu::Cpu;

use super::searcher::Searcher;
use super::{Entry, Score};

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
        self.position().legal_moves().iter().any(|&mv| self.known_attack_after(mv).is_some())
    }

    #[inline(always)]
    fn timely_mate(&self, entry: Entry, ply: usize) -> Option<Score> {
        let plies = entry.score.plies_to_mate()? - ply as i32;
        let limit = i32::from(self.history.rules.move_limit);
        let in_time = limit == 0 || i32::from(self.history.now().counted_plies()) + plies <= limit;
        in_time.then_some(entry.score)
    }

    /// The table's mating move, and the plies to its mate.
    pub fn known_attack(&self) -> Option<(Move, usize)> {
        if let Some((score, mut line)) = self.table_mate().filter(|(score, _)| score.is_win()) {
            return line.next().zip(score.plies_to_mate().map(|plies| plies as usize));
        }
        let entry = self.table.probe(self.key(), 0);
        entry?.best.zip(self.known_mate(entry, 0)?.plies_to_mate().map(|plies| plies as usize))
    }

    pub fn known_attack_after(&mut self, defence: Move) -> Option<(Move, usize)> {
        self.history.push(defence);
        let attack = self.known_attack();
        self.history.pop();
        attack
    }
}
