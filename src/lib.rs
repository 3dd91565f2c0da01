//! A xiangqi (Chinese chess) engine: positions, legal moves, rulings and search.

mod board;
mod cli;
mod cpu;
mod eval;
mod memory;
mod rules;
mod search;
mod train;

pub use board::{
    Color, FenError, IllegalMove, Kind, Move, MoveList, Obstacle, ParseMoveError, ParseSquareError,
    Piece, Position, Setup, SetupError, Square,
};
pub use memory::AllocationError;
pub use rules::{Game, Outcome, ParseRuleSetError, Reason, RuleSet, Rules};
pub use search::{Analysis, Clock, Control, Engine, Limits, Line, Score};

/// What the program, its benchmarks and its fuzz targets need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::cli::run;
}
