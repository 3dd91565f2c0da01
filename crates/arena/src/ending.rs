//! Why a game of a match ended.

use std::fmt;

use chuhe_core::board::Color;
use chuhe_core::rules::{Outcome, Reason};
use chuhe_protocol::client::Fault;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Rules(Outcome),
    /// With the winner, if any.
    Adjudication(Option<Color>),
    Resignation(Color),
    Forfeit(Color, Offence),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Offence {
    Time,
    /// With the move and what is wrong with it.
    IllegalMove(String),
    Fault(Fault),
}

impl Ending {
    pub fn winner(&self) -> Option<Color> {
        match *self {
            Self::Rules(Outcome { winner, .. }) | Self::Adjudication(winner) => winner,
            Self::Resignation(loser) | Self::Forfeit(loser, _) => Some(!loser),
        }
    }

    pub fn result(&self) -> &'static str {
        self.winner().map_or("1/2-1/2", |winner| ["1-0", "0-1"][winner.index()])
    }

    /// The value of PGN's `Termination` tag.
    pub fn termination(&self) -> &'static str {
        match self {
            Self::Rules(_) | Self::Resignation(_) => "normal",
            Self::Adjudication(_) => "adjudication",
            Self::Forfeit(_, Offence::Time) => "time forfeit",
            Self::Forfeit(_, Offence::IllegalMove(_)) => "illegal move",
            Self::Forfeit(_, Offence::Fault(Fault::Exited)) => "abandoned",
            Self::Forfeit(_, Offence::Fault(Fault::Silent)) => "stalled connection",
            Self::Forfeit(_, Offence::Fault(_)) => "rules infraction",
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rules(outcome) => match (outcome.winner, outcome.reason) {
                (Some(winner), Reason::Checkmate) => write!(f, "{winner} mates"),
                (Some(winner), Reason::Stalemate) => write!(f, "{winner} wins by stalemate"),
                (Some(winner), reason) => write!(f, "{} loses by {reason}", !winner),
                (None, reason) => write!(f, "Draw by {reason}"),
            },
            Self::Adjudication(Some(winner)) => write!(f, "{winner} wins by adjudication"),
            Self::Adjudication(None) => f.write_str("Draw by adjudication"),
            Self::Resignation(loser) => write!(f, "{loser} resigns"),
            Self::Forfeit(loser, offence) => write!(f, "{loser}{offence}"),
        }
    }
}

impl fmt::Display for Offence {
    /// What follows the offender's colour.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Time => f.write_str(" loses on time"),
            Self::IllegalMove(what) => write!(f, " makes an illegal move: {what}"),
            Self::Fault(Fault::Exited) => f.write_str(" disconnects"),
            Self::Fault(Fault::Silent) => f.write_str("'s connection stalls"),
            Self::Fault(Fault::Flood) => f.write_str(" floods its output"),
            Self::Fault(Fault::InvalidUtf8) => f.write_str(" prints invalid UTF-8"),
        }
    }
}
