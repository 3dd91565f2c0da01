//! The user's games in one SQLite file, and searching them.
//!
//! `docs/library.md` has the file's layout.

#![allow(missing_docs, reason = "most items serve only the other crates of chuhe")]
#![forbid(unsafe_code)]

mod catalogue;
mod file;
mod games;
mod openings;
mod positions;
mod prepared;
mod rooms;
mod search;

pub use catalogue::Period;
pub use file::{Library, LibraryError};
pub use games::{Edition, GameId, Kept, Summary};
pub use openings::opening_name;
pub use positions::position_key;
pub use prepared::Prepared;
pub use rooms::RoomFile;
pub use search::{Exploration, Filter, Results};
