//! Where a game stands.

use chuhe_core::board::Color;
use chuhe_core::rules::{Outcome, Reason};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Seats and clocks apply, and each move extends or replaces the main line.
    Play,
    /// A person moves both sides, the clocks stand, and a new move adds a variation.
    Analysis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// A person is to move this side.
    ToMove {
        side: Color,
        in_check: bool,
    },
    /// The engine is to move this side.
    Thinking(Color),
    Paused,
    /// An earlier position of a game is shown, and the clocks and the engine wait. A move or
    /// `Intent::Resume` plays on from here.
    Browsing,
    Over(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Rules(Outcome),
    /// This side's flag fell.
    Time(Color),
    /// This side resigned.
    Resignation(Color),
    Agreement,
}

impl Ending {
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Rules(outcome) => outcome.winner,
            Self::Time(loser) | Self::Resignation(loser) => Some(!loser),
            Self::Agreement => None,
        }
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    pub fn result(self) -> &'static str {
        self.winner().map_or("1/2-1/2", |winner| ["1-0", "0-1"][winner.index()])
    }

    /// The reason in a word or two of English, for programs and files.
    pub fn reason(self) -> String {
        match self {
            Self::Rules(outcome) => Reason::to_string(&outcome.reason),
            Self::Time(_) => "time forfeit".to_owned(),
            Self::Resignation(_) => "resignation".to_owned(),
            Self::Agreement => "agreement".to_owned(),
        }
    }
}
