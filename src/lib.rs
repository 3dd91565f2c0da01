//! A xiangqi (Chinese chess) engine: positions, legal moves, rulings and search.
//!
//! A [`Position`] knows its legal moves, a [`Game`] adds the history that rulings need, and an
//! [`Engine`] searches it. [`Notation`] spells moves, and a [`Record`] is a game as files hold it.
//! A [`Level`] holds the engine back, a [`Problem`] is a mate to solve, and a [`Review`] judges a
//! game's moves. [`Tables`] know endings exactly. The feature `serde` stores positions as FEN and moves as ICCS.
//!
//! ```
//! use chuhe::{Engine, Game, Limits};
//!
//! let mut game = Game::default();
//! game.play("h2e2".parse()?)?;
//! let analysis = Engine::new().search(&game, &Limits::to_depth(6));
//! game.play(analysis.best_move().unwrap())?;
//! assert_eq!(game.outcome(), None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cli;
#[cfg(feature = "library")]
mod keeper;
mod pages;
#[cfg(feature = "web")]
mod server;
mod tables;
mod terminal;

pub use chuhe_core::{
    AllocationError, Chase, Color, CycleMove, FenError, Game, Grounds, IllegalMove, Key, Kind,
    Label, Move, MoveList, Notation, NotationError, Obstacle, Offence, Outcome, ParseMoveError,
    ParseNotationError, ParseRuleSetError, ParseSquareError, Piece, Position, Reason, RuleSet,
    Rules, Ruling, Setup, SetupError, Square,
};
pub use chuhe_engine::{
    Analysis, Clock, Control, Effort, Engine, Fault, Level, Limits, Line, Mark, Material, Net,
    NetError, ParseLevelError, ParseMaterialError, Probe, Problem, Review, Score, Solution,
    TableError, TableResult, Tables, Verdict,
};
#[cfg(feature = "book")]
pub use chuhe_record::{Book, BookEntry, BookError};
pub use chuhe_record::{Format, NodeId, ReadError, Reader, Record};

/// Where the platform keeps a user's data for chuhe.
fn data_folder() -> std::path::PathBuf {
    dirs::data_local_dir().unwrap_or_default().join("chuhe")
}

/// What the program, its benchmarks and its fuzz targets need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use chuhe_engine::search::bench::POSITIONS as BENCH_POSITIONS;
    pub use chuhe_protocol::parse_command;

    pub use crate::cli::{for_reader, run};

    /// Whether the bytes are a net.
    pub fn decode_net(bytes: &[u8]) -> bool {
        chuhe_engine::eval::Net::decode(bytes).is_ok()
    }

    /// How many sound self-play games the bytes hold.
    pub fn decode_games(bytes: &[u8]) -> usize {
        let mut games = 0;
        chuhe_train::data::decode_games(bytes, |_| games += 1).map_or(0, |_| games)
    }
}
