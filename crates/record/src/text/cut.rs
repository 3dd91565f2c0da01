//! Noticing a game that was cut short.
//!
//! A program ends its moves with the result. A person may leave that out, and so may a writer that
//! always does, but neither stops in the middle of a line.

use std::collections::VecDeque;

use super::game::GameText;
use crate::error::Defect;
use crate::{NodeId, ReadError, Record};

type Outcome = Result<Record, ReadError>;

/// What comes after a game's last move.
#[derive(Clone, Copy, PartialEq)]
pub enum Sequel {
    AnotherGame,
    Prose,
    EndOfInput,
    EndInMidLine,
}

/// Finished games, each held back until its neighbour has shown how this file ends them.
#[derive(Default)]
pub struct Finished {
    games: VecDeque<Outcome>,
    marks_ends: Option<bool>,
    /// The last line of the game that is held back.
    doubtful: Option<usize>,
}

impl Finished {
    pub fn push(&mut self, game: GameText, sequel: Sequel, line: usize) {
        let (is_marked, is_by_program) = (game.has_end_mark, game.is_by_program);
        let lacks_result = game.promises_result && !is_marked;
        let is_unfinished = lacks_result || is_by_program || game.numbering.pending.is_some();
        if let Some(line) = self.doubtful.take().filter(|_| is_marked) {
            self.games.back_mut().into_iter().for_each(|held| condemn(held, line));
        }
        let mut outcome = game.finish();
        match (sequel, self.marks_ends) {
            (Sequel::EndInMidLine, _) if is_unfinished && !is_marked => condemn(&mut outcome, line),
            _ if !lacks_result => {}
            (_, Some(false)) => {}
            (Sequel::AnotherGame, _) if !is_by_program => {}
            (Sequel::AnotherGame, None) => self.doubtful = Some(line),
            (Sequel::AnotherGame | Sequel::EndOfInput, Some(true)) => condemn(&mut outcome, line),
            (Sequel::EndOfInput, None) if is_by_program => condemn(&mut outcome, line),
            _ => outcome
                .iter_mut()
                .filter(|it| !ends_in_mate(it))
                .for_each(|it| it.warn(&Defect::Cut.to_string())),
        }
        if is_marked || lacks_result && self.marks_ends.is_none() {
            self.marks_ends = Some(is_marked);
        }
        self.games.push_back(outcome);
    }

    /// Ends the input with an error.
    pub fn fail(&mut self, defect: Defect) {
        self.games.push_back(Err(ReadError::new(defect)));
    }

    pub fn is_ready(&self) -> bool {
        self.games.len() > usize::from(self.doubtful.is_some())
    }

    pub fn pop(&mut self) -> Option<Outcome> {
        self.games.pop_front()
    }
}

fn condemn(outcome: &mut Outcome, line: usize) {
    if outcome.as_ref().is_ok_and(|record| !ends_in_mate(record)) {
        *outcome = Err(ReadError::new(Defect::Cut).at_line(line));
    }
}

fn ends_in_mate(record: &Record) -> bool {
    let last = record.line_after(NodeId::ROOT).last();
    last.is_some_and(|last| record.position(last).legal_moves().is_empty())
}
