//! What the page is told. An update is one object with the keys of some [`Part`]s and [`News`].

use std::collections::BTreeMap;

use serde::Serialize;

use super::drill::DrillView;
use crate::pages::{Names, Review, Side, Step};

/// A part of the page's state, which is sent when it changes.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Game(Box<Game>),
    /// Each node before its children, and those in order. A flat list has no depth to overflow.
    Tree(Vec<TreeNode>),
    Clocks(Option<Clocks>),
    Analysis(Option<Analysis>),
    Book(Option<Vec<BookMove>>),
    Endgame(Option<Endgame>),
    Explorer(Option<Explorer>),
    Review(Option<Reviewing>),
    Drill(Option<DrillView>),
    /// The named levels.
    Presets(#[cfg_attr(test, ts(type = "Record<string, number>"))] BTreeMap<&'static str, u8>),
    /// The game, for as long as the library does not have all of it.
    Stored(Option<String>),
    /// Counts commands, so that the page knows when it has seen the answer to its last one.
    Handled(u64),
}

/// What the page is told once.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum News {
    Notice(String),
    Warning {
        fen: String,
        r#move: String,
        text: String,
        ruling: Vec<String>,
    },
    /// The tab shows another game.
    Replaced(bool),
    /// A file of so many games has been opened.
    Collection(usize),
    Games {
        total: usize,
        games: Vec<ListedGame>,
        problem: Option<String>,
    },
    Download {
        name: String,
        bytes: Vec<u8>,
        losses: Vec<String>,
    },
    /// What is wrong with a set-up, and on which point.
    Setup {
        fen: String,
        problem: Option<String>,
        point: Option<String>,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Game {
    /// In the library.
    pub id: Option<i64>,
    /// Why its last change is not there.
    pub unsaved: Option<String>,
    #[cfg_attr(test, ts(type = "Record<string, string | undefined>"))]
    pub tags: BTreeMap<String, String>,
    pub title: String,
    /// At the node shown.
    pub comment: String,
    pub can_return: bool,
    /// Whether it has moves from a position of its own, as a problem has.
    pub is_problem: bool,
    /// Whether there is an edit to undo, and one to redo.
    pub edits: [bool; 2],
    pub fen: String,
    pub node: usize,
    pub turn: Side,
    pub bottom: Side,
    pub last: Option<String>,
    pub check: Option<String>,
    pub legal: Vec<String>,
    pub hint: Option<String>,
    pub playing: bool,
    pub phase: Phase,
    pub status: String,
    pub result: Option<&'static str>,
    pub ruling: Vec<String>,
    pub players: Players,
    pub searching: bool,
    pub can_undo: bool,
    pub can_redo: bool,
    pub draw_offer: Option<Side>,
    pub draw_declined: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    ToMove,
    Thinking,
    Paused,
    Browsing,
    Over,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Players {
    pub red: Player,
    pub black: Player,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Player {
    pub name: String,
    pub engine: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TreeNode {
    pub id: usize,
    pub parent: Option<usize>,
    pub step: Option<Names>,
    pub commented: bool,
    pub glyphs: Vec<u8>,
}

/// In milliseconds.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Clocks {
    pub red: u64,
    pub black: u64,
    pub running: Option<Side>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Analysis {
    pub depth: Option<u32>,
    pub speed: u64,
    pub finished: bool,
    pub lines: Vec<Line>,
}

/// Its scores are Red's.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Line {
    pub score: i32,
    pub mate: Option<i32>,
    pub decisive: bool,
    pub expected: f64,
    pub steps: Vec<Step>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BookMove {
    pub step: Step,
    /// The mover's wins, draws and losses.
    pub results: [u32; 3],
}

/// What the endgame tables say of the position shown.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "is", rename_all = "snake_case")]
pub enum Endgame {
    /// The best move first.
    Known { moves: Vec<TableMove> },
    /// A table that is quick to build.
    Missing { ending: String, building: bool },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TableMove {
    pub step: Step,
    /// `win`, `draw` or `loss` for the mover, with the move limit heeded.
    pub result: String,
    pub text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reviewing {
    /// How many moves have their verdict, while more are being judged.
    pub judged: Option<usize>,
    pub nodes: Vec<usize>,
    pub result: Option<Review>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Explorer {
    pub opening: Option<&'static str>,
    pub total: usize,
    pub moves: Vec<ExploredMove>,
    pub games: Vec<ListedGame>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExploredMove {
    pub step: Step,
    /// Red's wins, the draws, Black's wins, and the games without a result.
    pub results: [usize; 4],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListedGame {
    pub id: i64,
    pub title: String,
    pub moves: usize,
    /// In milliseconds since 1970.
    pub touched: Option<i64>,
}
