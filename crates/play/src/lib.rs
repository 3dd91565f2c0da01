//! Playing a game: one state machine, and the front ends that draw it.
//!
//! A front end owns a [`Session`] and repeats:
//!
//! 1. Pass it what happened: [`Session::apply`] for an [`Intent`], [`Session::deliver`] for an
//!    [`Answer`], [`Session::tick`] when [`Session::deadline`] comes.
//! 2. If [`Session::ticket`] is not that of the search in progress, stop that search, and start
//!    [`Session::request`], if there is one, on another thread.
//! 3. Draw. [`Words`] turns states, endings and refusals into sentences.

#![allow(missing_docs, reason = "most items serve only the other crates of chuhe")]

mod clocks;
mod intent;
mod request;
mod session;
mod settings;
mod status;
mod words;

pub use chuhe_core::words::{Language, Words, explain_ruling, piece_character};
pub use intent::{Forfeit, Intent, Refusal};
pub use request::{Answer, Purpose, Request, Ticket};
pub use session::{Session, StoredError};
pub use settings::{Handicap, Seat, Settings, Start, TimeControl};
pub use status::{Ending, Mode, Status};
pub use words::explain_outcome;
