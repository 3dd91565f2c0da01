//! A client for other UCI and UCCI engines. Nothing that an engine does can block or crash it.

mod detect;
mod dialect;
mod engine;
mod link;
mod log;
mod options;
mod process;
mod reply;

pub use detect::{Profile, Spec};
pub use dialect::{Clock, Limits, Protocol, Ranks, Time};
pub use engine::{Answer, Engine, StartError};
pub use link::Fault;
pub use log::Log;
pub use process::{Program, kill_engines_on_interrupt, split_words};
pub use reply::{Choice, Info, Score, Variation};
