//! Recorded games: the tree, the file formats, and opening books.

mod draft;
mod encoding;
mod error;
mod format;
mod limits;
mod pgn;
mod reader;
mod tags;
mod text;
mod tree;

use once_cell::sync::Lazy;

use crate::board::Position;
pub use error::ReadError;
pub use format::{Format, Losses};
pub use reader::Reader;
pub use tree::{NodeId, Record};

/// Kept because each game starts from a copy, and parsing it costs as much as many moves.
static USUAL_START: Lazy<Position> = Lazy::new(Position::default);
