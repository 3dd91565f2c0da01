//! Words for states, endings and refusals.

use chuhe_core::notation::Notation;
use chuhe_core::rules::{Game, Reason};
use chuhe_core::words::{Language, Words, explain_ruling};

use crate::{Ending, Forfeit, Refusal, Seat, Status};

/// How the position ends the game, if it does, and under that any ruling on a repetition.
pub fn explain_outcome(game: &Game, language: Language) -> Option<String> {
    let verdict = Ending::Rules(game.outcome()?).words(language);
    let ruling = explain_ruling(game, language, language.pick(Notation::Wxf, Notation::Chinese));
    Some([vec![verdict], ruling].concat().join("\n"))
}

impl Words for Status {
    fn english(&self) -> String {
        match self {
            Self::ToMove { side, in_check: false } => format!("{side} to move"),
            Self::ToMove { side, in_check: true } => format!("{side} to move, in check"),
            Self::Thinking(side) => format!("{side} is thinking"),
            Self::Paused => "Paused".to_owned(),
            Self::Browsing => "Looking back: the game waits".to_owned(),
            Self::Over(ending) => ending.english(),
        }
    }
}

impl Words for Ending {
    fn english(&self) -> String {
        let Some(winner) = self.winner() else { return format!("Draw by {}", self.reason()) };
        let loser = !winner;
        match self {
            Self::Rules(outcome) => match outcome.reason {
                Reason::Checkmate => format!("{winner} wins by checkmate"),
                Reason::Stalemate => format!("{winner} wins: {loser} has no legal move"),
                reason => format!("{winner} wins: {loser} loses by {reason}"),
            },
            Self::Time(_) => format!("{winner} wins on time"),
            _ => format!("{winner} wins by resignation"),
        }
    }
}

impl Words for Refusal {
    fn english(&self) -> String {
        match self {
            Self::Illegal(illegal) => return illegal.english(),
            Self::Forfeits(forfeit) => return forfeit.english(),
            Self::EnginesTurn => "it is the engine's turn",
            Self::GameOver => "the game is over",
            Self::Paused => "the game is paused",
            Self::NothingToUndo => "there is no move to undo",
            Self::NothingToRedo => "there is no move to redo",
            Self::NoDrawOffer => "no draw has been offered",
            Self::NotPlaying => "only a player in a game in progress can do that",
            Self::NoSuchNode => "that move is no longer in the game",
        }
        .to_owned()
    }
}

impl Words for Forfeit {
    fn english(&self) -> String {
        let reason = self.game.history.repetition().map_or(Reason::Repetition, |end| end.reason);
        match self.reply {
            None => format!("this move would lose by {reason}"),
            Some(_) => format!("this move would lose by {reason} if the opponent repeats too"),
        }
    }
}

impl Words for Seat {
    fn english(&self) -> String {
        match self {
            Self::Person => "person".to_owned(),
            Self::Engine(level) => format!("chuhe, level {level}"),
        }
    }
}
