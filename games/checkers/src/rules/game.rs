//! A position with its past.

use serde::{Deserialize, Serialize};

use super::{Illegal, Move, Position};

/// A game in which every move was legal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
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

/// In the protocol's words.
#[derive(Serialize, Deserialize)]
struct Stored {
    start: String,
    moves: String,
}

impl From<Game> for Stored {
    fn from(Game { position, history }: Game) -> Self {
        let moves: Vec<_> = history.iter().map(|(_, mv)| mv.to_string()).collect();
        Self {
            start: history.first().map_or(position, |first| first.0).to_string(),
            moves: moves.join(" "),
        }
    }
}

impl TryFrom<Stored> for Game {
    type Error = Box<dyn std::error::Error>;

    fn try_from(Stored { start, moves }: Stored) -> Result<Self, Self::Error> {
        let mut game = Self::new(start.parse()?);
        for text in moves.split_whitespace() {
            game.play(text.parse()?)?;
        }
        Ok(game)
    }
}
