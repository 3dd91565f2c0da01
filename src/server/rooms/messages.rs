//! What a room's page and the host's list of rooms say, and are told.

use chuhe_play::Language;
use chuhe_terminal::Level;
use serde::{Deserialize, Serialize};

use super::{checkers, doudizhu, xiangqi};

/// In English and in Chinese, since the people of one room may read either.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Text(pub String, pub String);

impl<T: AsRef<str>> From<T> for Text {
    fn from(english: T) -> Self {
        Self(
            Language::English.translate(english.as_ref()),
            Language::Chinese.translate(english.as_ref()),
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Xiangqi,
    Checkers,
    Doudizhu,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum RoomRequest {
    Sit {
        seat: usize,
        name: String,
    },
    /// Only before the first move.
    Stand,
    /// A vote for the next game or deal.
    Again,
    /// The host's: gives a seat to the computer, or frees it.
    Assign {
        seat: usize,
        #[cfg_attr(test, ts(type = "string | null"))]
        computer: Option<Level>,
    },
    Move {
        r#move: String,
    },
    Hint,
    Undo,
    OfferDraw,
    Answer {
        accept: bool,
    },
    Resign,
    Bid {
        bid: u8,
    },
    Pass,
    Play {
        cards: Vec<String>,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum RoomNews {
    /// The link, its QR code in rows, and whether other devices can follow it.
    Invitation {
        link: String,
        code: Vec<String>,
        is_shared: bool,
    },
    Room(Box<RoomView>),
    Notice(Text),
    /// Why this connection ends. With `retry`, another may succeed later.
    Refused {
        why: Text,
        retry: bool,
    },
    /// Shows that the connection still works.
    Beat(bool),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoomView {
    pub seats: Vec<SeatView>,
    pub watchers: usize,
    pub is_host: bool,
    pub may_sit: bool,
    pub may_stand: bool,
    /// Whether clocks run and computers move.
    pub is_running: bool,
    pub is_over: bool,
    /// The seat whose turn it is.
    pub turn: Option<usize>,
    /// Why a restart would lose something.
    pub unsaved: Option<Text>,
    pub game: GameView,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SeatView {
    /// None unless a person has it.
    pub name: Option<String>,
    #[cfg_attr(test, ts(type = "string | null"))]
    pub computer: Option<Level>,
    pub is_yours: bool,
    pub is_present: bool,
    pub wants_again: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "is", rename_all = "snake_case")]
pub enum GameView {
    Xiangqi(xiangqi::XiangqiView),
    Checkers(checkers::CheckersView),
    Doudizhu(doudizhu::DoudizhuView),
}

/// Who has a seat. The page gives a person's token, and the room keeps its digest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "is", rename_all = "snake_case")]
pub enum Occupant {
    Free,
    Person {
        name: String,
        token: String,
    },
    Computer {
        #[cfg_attr(test, ts(type = "string"))]
        level: Level,
    },
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum LobbyRequest {
    List,
    /// `seconds` is each side's time in xiangqi, and that of a turn in Dou Dizhu; 0 is no limit.
    Open {
        game: Kind,
        seats: Vec<Occupant>,
        seconds: u32,
        increment: u32,
    },
    Close {
        id: String,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lobby {
    /// The latest first.
    pub rooms: Vec<Listing>,
    pub opened: Option<String>,
    pub problem: Option<Text>,
    pub is_shared: bool,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Listing {
    pub id: String,
    pub game: Kind,
    pub seats: Vec<SeatView>,
    pub is_over: bool,
    /// In seconds since 1970.
    pub touched: u64,
}
