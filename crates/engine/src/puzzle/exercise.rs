//! A player's tries at a puzzle, or at a move that a review has marked.

use chuhe_core::board::{IllegalMove, Move, Position};
use chuhe_record::Record;

use super::GOAL_TAG;
use super::find::fresh;
use crate::search::{Engine, Limits, Line};
use crate::{Net, Verdict};

/// Nodes for judging a move that is not the one on file.
const NODES: u64 = 150_000;
const HASH_MEBIBYTES: usize = 4;

#[derive(Clone, Debug)]
pub struct Exercise {
    pub start: Position,
    /// The answer, which follows the player where another way is as good.
    pub line: Vec<Move>,
    /// How many of its plies have been played.
    pub done: usize,
    /// Whether the record says that the answer wins.
    pub is_win: bool,
    /// The mistake, if that is what is tried again.
    pub verdict: Option<Verdict>,
}

impl Exercise {
    /// The main line is the answer, up to the last move of the side that begins.
    pub fn of_problem(record: &Record) -> Option<Self> {
        let mut line: Vec<_> = record.main_line().collect();
        line.truncate(line.len().checked_sub(1)? | 1);
        Some(Self {
            start: record.start().clone(),
            line,
            done: 0,
            is_win: record.tag(GOAL_TAG) == Some("win"),
            verdict: None,
        })
    }

    pub fn of_mistake(verdict: &Verdict) -> Self {
        let line = vec![verdict.best_line[0]];
        Self {
            start: verdict.before.clone(),
            line,
            done: 0,
            is_win: false,
            verdict: Some(verdict.clone()),
        }
    }

    pub fn position(&self) -> Position {
        self.after(self.done)
    }

    pub fn is_solved(&self) -> bool {
        self.done == self.line.len()
    }

    /// The length of the answer in moves, if it ends in mate.
    pub fn mate_in(&self) -> Option<usize> {
        (self.after(self.line.len()).count_moves() == 0).then(|| self.line.len().div_ceil(2))
    }

    /// Plays a right move and the reply to it. A wrong one changes nothing, and gives false.
    pub fn attempt(&mut self, mv: Move) -> Result<bool, IllegalMove> {
        self.position().check_move(mv)?;
        if self.line.get(self.done) != Some(&mv) {
            let Some(line) = self.as_good(mv) else { return Ok(false) };
            self.line.splice(self.done.., line);
        }
        self.done = (self.done + 2).min(self.line.len());
        Ok(true)
    }

    /// The rest of the answer after another move: one that mates as fast, or one that a review would not mark.
    fn as_good(&self, mv: Move) -> Option<Vec<Move>> {
        let limits = Limits { moves: Some(vec![mv]), depth: Some(30), ..Limits::for_nodes(NODES) };
        let found =
            Engine::with(Net::embedded(), HASH_MEBIBYTES).search(&fresh(&self.position()), &limits);
        let Line { moves, score, .. } = found.lines.into_iter().next()?;
        if let Some(old) = &self.verdict {
            let new = Verdict {
                played: mv,
                played_line: moves,
                score: score.min(old.best_score),
                ..old.clone()
            };
            return (mv != old.played && new.mark().is_none()).then(|| vec![mv]);
        }
        let is_in_time = self.mate_in().is_none() || moves.len() <= self.line.len() - self.done;
        (score.mate_in().is_some_and(|moves| moves > 0) && is_in_time).then_some(moves)
    }

    fn after(&self, plies: usize) -> Position {
        self.start.after_all(&self.line[..plies])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_mate_that_is_as_fast_solves_a_problem() {
        let record =
            Record::from_bytes(b"[FEN \"4k4/9/9/9/9/9/9/R8/1R7/3K5 w\"]\na2a8 e9f9 b1b9 *")
                .unwrap();
        let mut exercise = Exercise::of_problem(&record).unwrap();
        let mut attempt = |text: &str| exercise.attempt(text.parse().unwrap());
        assert!(attempt("a2b3").is_err());
        assert_eq!((attempt("a2a3"), attempt("b1b8")), (Ok(false), Ok(true)));
        assert_eq!((exercise.done, exercise.mate_in()), (2, Some(2)));
        assert_eq!(exercise.attempt(exercise.line[2]), Ok(true));
        assert!(exercise.is_solved());
    }
}
