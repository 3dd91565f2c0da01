//! Recorded games for chuhe: the tree, the file formats, and opening books.

#![allow(missing_docs, reason = "most items serve only the other crates of chuhe")]

mod binary;
#[cfg(feature = "book")]
pub mod book;
mod cbf;
mod cbr;
mod dhtmlxq;
mod draft;
mod encoding;
pub mod epd;
mod error;
mod format;
mod json;
mod limits;
mod pgn;
mod reader;
mod resolve;
mod slots;
mod source;
mod start;
mod tags;
mod text;
mod tree;
mod xqf;

#[cfg(feature = "book")]
pub use book::{Book, BookError, Entry as BookEntry};
use chuhe_core::board::Position;
#[doc(hidden)]
pub use encoding::encoding_named;
pub use error::ReadError;
pub use format::Format;
use format::Losses;
use once_cell::sync::Lazy;
pub use reader::Reader;
#[doc(hidden)]
pub use source::{Source, is_fen_list, is_pgn};
#[doc(hidden)]
pub use tags::result as result_named;
pub use tree::{NodeId, Record};

/// Kept because each game starts from a copy, and parsing it costs as much as many moves.
static USUAL_START: Lazy<Position> = Lazy::new(Position::default);
