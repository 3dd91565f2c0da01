//! A game in progress: one state machine for every front end, and what keeps the engine at work.
//!
//! A front end owns a [`Session`] and a [`Driver`], and repeats:
//!
//! 1. [`Driver::step`], and draw. [`Words`] turns states, endings and refusals into sentences.
//! 2. Wait for the player or the engine, for no longer than [`Driver::patience`].
//! 3. [`Session::apply`] any [`Intent`] of the player.

#![allow(missing_docs, reason = "most items serve only the other crates of chuhe")]

mod clocks;
mod driver;
mod intent;
mod request;
mod session;
mod settings;
mod status;
mod words;

pub use chuhe_core::words::{Language, Words, explain_ruling, piece_character};
pub use driver::{Change, Driver, Job};
pub use intent::{Forfeit, Intent, Refusal};
pub use request::Purpose;
use request::{Answer, Request, Ticket};
pub use session::{Session, StoredError};
pub use settings::{Handicap, Seat, Settings, Start, TimeControl};
pub use status::{Ending, Mode, Status};
pub use words::explain_outcome;
