//! What the page can ask.

use std::time::Duration;

use chuhe_core::rules::Rules;
use chuhe_engine::search::level::Level;
use chuhe_play::{Handicap, Seat, Settings, Start, TimeControl};
use serde::Deserialize;

use super::explorer::Query;
use super::files::Export;

/// Nodes go by `Session::number_of`. A `fen` beside moves is the board that the player saw.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Command {
    /// Opens a connection, or changes its language and how many lines it analyses.
    Prefer {
        chinese: bool,
        wxf: bool,
        lines: usize,
    },
    /// A game of the library, or the most recent. With `here` it shows the position that was shown.
    Open {
        id: Option<i64>,
        pause: bool,
        here: bool,
    },
    /// A game that the browser has stored.
    Restore {
        stored: String,
        pause: bool,
    },
    New(NewGame),
    Move {
        fen: String,
        r#move: String,
        #[serde(default)]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        insist: bool,
    },
    /// Follows moves on the analysis board, from a node.
    Line {
        node: usize,
        moves: Vec<String>,
    },
    Undo,
    Redo,
    Hint,
    Pause,
    Resume,
    Resign,
    OfferDraw,
    AcceptDraw,
    DeclineDraw,
    Restart,
    Play,
    Analyse,
    Review,
    /// Sets the game as a problem, with the others of its file.
    Solve,
    /// Sets the review's marked moves as problems.
    Retry,
    Attempt {
        r#move: String,
    },
    Reveal,
    NextProblem {
        forward: bool,
    },
    ResumeSolving {
        progress: super::drill::Progress,
    },
    StopSolving,
    /// For the position shown.
    BuildTable,
    First,
    Back,
    Forward,
    Last,
    Go {
        node: usize,
    },
    Promote {
        node: usize,
    },
    Delete {
        node: usize,
    },
    /// The `path` from the root has each node's place among its siblings, which a restart keeps.
    Comment {
        path: Vec<usize>,
        text: String,
    },
    Paste {
        text: String,
    },
    Tags {
        tags: Vec<(String, String)>,
    },
    UndoEdit,
    RedoEdit,
    List {
        query: Query,
        most: usize,
    },
    /// Filters the explorer, or turns it off.
    Explore {
        query: Option<Query>,
    },
    SetRemoved {
        id: i64,
        removed: bool,
    },
    /// The game, or else a position that is being set up.
    Export {
        format: Export,
        fen: Option<String>,
    },
    CheckSetup {
        fen: String,
    },
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewGame {
    levels: [Option<u8>; 2],
    random_sides: bool,
    /// Whether it goes on from the position shown, as a game of its own.
    #[serde(default)]
    pub continues: bool,
    pub fen: Option<String>,
    handicap: Option<String>,
    rules: String,
    /// The base and the increment, in milliseconds.
    clock: Option<[u64; 2]>,
}

impl NewGame {
    pub fn settings(&self) -> Result<Settings, String> {
        let mut settings = Settings {
            seats: seats(self.levels)?,
            random_sides: self.random_sides,
            rules: Rules::default().with_set(self.rules.parse().map_err(|_| "no such rules")?),
            ..Settings::default()
        };
        if let Some(name) = &self.handicap {
            settings.start = Start::Handicap(Handicap::named(name).ok_or("no such handicap")?);
        } else if let Some(fen) = &self.fen {
            settings.start =
                Start::Position(fen.parse().map_err(|error| format!("bad FEN: {error}"))?);
        }
        if let Some(clock) = self.clock {
            let [base, increment] =
                clock.map(|ms| Duration::from_millis(ms).min(TimeControl::LONGEST));
            if base.is_zero() {
                return Err("the clocks need some time".into());
            }
            settings.time_control = Some(TimeControl { base, increment });
        }
        Ok(settings)
    }
}

fn seats(levels: [Option<u8>; 2]) -> Result<[Seat; 2], String> {
    let [red, black] = levels.map(|level| match level {
        None => Ok(Seat::Person),
        Some(level) => Level::new(level).map(Seat::Engine).ok_or("no such level"),
    });
    Ok([red?, black?])
}
