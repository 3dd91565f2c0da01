//! A position with its past.

use super::{Illegal, Move, Position};

/// A game in which every move was legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    position: Position,
    history: Vec<(Position, Move)>,
}

impl Game {
    pub fn new(position: Position) -> Self {
        Self { position, history: Vec::new() }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Each move with the position that it was played from, oldest first.
    pub fn history(&self) -> &[(Position, Move)] {
        &self.history
    }

    /// Plays `mv`, or changes nothing and says why not.
    pub fn play(&mut self, mv: Move) -> Result<(), Illegal> {
        self.position.route(mv)?;
        self.history.push((self.position, mv));
        self.position = self.position.after(mv);
        Ok(())
    }

    /// Goes back to the time when only `moves` moves had been played.
    pub fn rewind(&mut self, moves: usize) {
        if let Some(&(position, _)) = self.history.get(moves) {
            self.position = position;
            self.history.truncate(moves);
        }
    }
}
