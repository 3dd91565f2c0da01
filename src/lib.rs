//! A xiangqi (Chinese chess) engine: positions, legal moves, rulings and search.
//!
//! A [`Position`] knows its legal moves, a [`Game`] adds the history that rulings need, and an
//! [`Engine`] searches it. [`Notation`] spells moves, and a [`Record`] is a game as files hold it.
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

mod arena;
mod board;
mod cli;
mod cpu;
mod eval;
mod files;
mod interrupt;
mod memory;
mod notation;
#[cfg_attr(not(feature = "web"), allow(dead_code))] // Only the browser board analyses.
mod play;
mod protocol;
mod record;
mod review;
mod rules;
mod search;
mod train;

pub use board::{
    Color, FenError, IllegalMove, Kind, Move, MoveList, Obstacle, ParseMoveError, ParseSquareError,
    Piece, Position, Setup, SetupError, Square,
};
pub use memory::AllocationError;
pub use notation::{Notation, NotationError, ParseNotationError};
pub use record::{Format, NodeId, ReadError, Reader, Record};
pub use rules::{
    Chase, CycleMove, Game, Grounds, Label, Offence, Outcome, ParseRuleSetError, Reason, RuleSet,
    Rules, Ruling,
};
pub use search::{Analysis, Clock, Control, Engine, Limits, Line, Score};

/// What the program, its benchmarks and its fuzz targets need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::cli::run;
    pub use crate::protocol::parse_command;
    pub use crate::search::bench::POSITIONS as BENCH_POSITIONS;

    /// Whether the bytes are a net.
    pub fn decode_net(bytes: &[u8]) -> bool {
        crate::eval::Net::decode(bytes).is_ok()
    }

    /// How many sound self-play games the bytes hold.
    pub fn decode_games(bytes: &[u8]) -> usize {
        let mut games = 0;
        crate::train::data::decode_games(bytes, |_| games += 1).map_or(0, |_| games)
    }
}
