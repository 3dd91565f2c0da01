//! Xiangqi's board, rules and notations, for chuhe.
//!
//! The items at the top are those that `chuhe` exports. The modules serve its other crates, and may
//! change in any release.

#![allow(missing_docs, reason = "most items serve only the other crates of chuhe")]

pub mod board;
pub mod cpu;
pub mod lanes;
pub mod memory;
pub mod notation;
pub mod picture;
pub mod rules;
pub mod words;

pub use board::{
    Color, FenError, IllegalMove, Key, Kind, Move, MoveList, Obstacle, ParseMoveError,
    ParseSquareError, Piece, Position, Setup, SetupError, Square,
};
pub use memory::AllocationError;
pub use notation::{Notation, NotationError, ParseNotationError};
pub use rules::{
    Chase, CycleMove, Game, Grounds, Label, Offence, Outcome, ParseRuleSetError, Reason, RuleSet,
    Rules, Ruling,
};
