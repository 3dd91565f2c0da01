//! Moves as a page shows them. It holds no rules, so it is told their names and boards.

use chuhe_core::{Color, Move, Notation, Position};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Red,
    Black,
}

impl From<Color> for Side {
    fn from(color: Color) -> Self {
        if color == Color::Red { Self::Red } else { Self::Black }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Names {
    chinese: String,
    wxf: String,
    number: u16,
    side: Side,
}

impl Names {
    pub fn new(before: &Position, mv: Move) -> Self {
        Self {
            chinese: Notation::Chinese.write(before, mv),
            wxf: Notation::Wxf.write(before, mv),
            number: before.move_number(),
            side: before.turn().into(),
        }
    }
}

/// A move and the board after it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Step {
    #[serde(flatten)]
    names: Names,
    r#move: String,
    fen: String,
    check: Option<String>,
}

impl Step {
    pub fn new(before: &Position, mv: Move) -> Self {
        let (names, after) = (Names::new(before, mv), before.after(mv));
        Self { names, r#move: mv.to_string(), fen: after.to_string(), check: checked_point(&after) }
    }

    /// For legal moves that are played one after another.
    pub fn line(start: &Position, moves: &[Move]) -> Vec<Self> {
        let mut position = start.clone();
        let play = |&mv: &Move| {
            let step = Self::new(&position, mv);
            position.play_unchecked(mv);
            step
        };
        moves.iter().map(play).collect()
    }
}

/// Where the general in check stands.
pub fn checked_point(position: &Position) -> Option<String> {
    position.in_check().then(|| position.general(position.turn()).to_string())
}
