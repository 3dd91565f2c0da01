//! How a game ends.

use std::fmt;

use crate::board::Color;

/// The end of a game by the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Color>,
    /// The rule that ended it.
    pub reason: Reason,
}

impl Outcome {
    pub(crate) const fn draw(reason: Reason) -> Self {
        Self { winner: None, reason }
    }

    pub(crate) fn loss(loser: Color, reason: Reason) -> Self {
        Self { winner: Some(!loser), reason }
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    pub fn result(self) -> &'static str {
        match self.winner {
            Some(Color::Red) => "1-0",
            Some(Color::Black) => "0-1",
            None => "1/2-1/2",
        }
    }
}

/// The rule that ends a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The loser is in check and has no legal move.
    Checkmate,
    /// The loser is not in check, but has no legal move.
    Stalemate,
    /// The loser checked with every move of a repetition.
    PerpetualCheck,
    /// The loser chased with every move of a repetition.
    PerpetualChase,
    /// Under the Chinese rules, the loser checked, threatened mate or chased with every move.
    PerpetualAttack,
    /// A position occurred three times, and neither side is more at fault.
    Repetition,
    /// Too many plies passed without a capture.
    MoveLimit,
    /// Neither side has the pieces to win.
    DeadMaterial,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Checkmate => "checkmate",
            Self::Stalemate => "no legal move",
            Self::PerpetualCheck => "perpetual check",
            Self::PerpetualChase => "perpetual chase",
            Self::PerpetualAttack => "perpetual attack",
            Self::Repetition => "repetition",
            Self::MoveLimit => "move limit",
            Self::DeadMaterial => "dead material",
        })
    }
}
