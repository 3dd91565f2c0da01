//! Words for states, endings and refusals.

use chuhe_core::notation::Notation;
use chuhe_core::rules::{Game, Reason};
use chuhe_core::words::{Language, Words, explain_ruling, translate};

use crate::{Ending, Forfeit, Handicap, Refusal, Seat, Status, StoredError};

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

    fn chinese(&self) -> String {
        match self {
            Self::ToMove { side, in_check: false } => format!("{}走棋", side.chinese()),
            Self::ToMove { side, in_check: true } => format!("将军！{}应将", side.chinese()),
            Self::Thinking(side) => format!("{}思考中", side.chinese()),
            Self::Paused => "已暂停".to_owned(),
            Self::Browsing => "正在回看，对局暂停".to_owned(),
            Self::Over(ending) => ending.chinese(),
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

    fn chinese(&self) -> String {
        let reason = match self {
            Self::Rules(outcome) => &outcome.reason.chinese(),
            Self::Time(_) => "超时",
            Self::Resignation(_) => "认输",
            Self::Agreement => "双方议和",
        };
        match self.winner() {
            Some(winner) => format!("{}胜：{}{reason}", winner.chinese(), (!winner).chinese()),
            None => format!("和棋：{reason}"),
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

    fn chinese(&self) -> String {
        match self {
            Self::Forfeits(forfeit) => forfeit.chinese(),
            _ => Language::Chinese.translate(&self.english()),
        }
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

    fn chinese(&self) -> String {
        let offence = match self.game.history.repetition().map(|end| end.reason) {
            Some(Reason::PerpetualCheck) => "长将",
            Some(Reason::PerpetualChase) => "长捉",
            _ => "长打",
        };
        match self.reply {
            None => format!("这步棋构成{offence}，将被判负"),
            Some(_) => format!("若对方不变，这步棋构成{offence}，将被判负"),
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

    fn chinese(&self) -> String {
        match self {
            Self::Person => "棋手".to_owned(),
            Self::Engine(level) => format!("楚河 {level} 级"),
        }
    }
}

impl Words for Handicap {
    fn english(&self) -> String {
        self.name().replace('-', " ")
    }

    fn chinese(&self) -> String {
        match self {
            Self::Horse => "让单马",
            Self::TwoHorses => "让双马",
            Self::Chariot => "让单车",
            Self::NinePieces => "让九子",
        }
        .to_owned()
    }
}

translate!(StoredError);
