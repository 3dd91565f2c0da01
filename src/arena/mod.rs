//! Matches between engines: scheduling, refereeing, the record on disk, and statistics.

mod adjudication;
mod archive;
mod ending;
mod openings;
mod pgn;
mod referee;
pub mod report;
mod runner;
mod schedule;
mod settings;
mod standings;
pub mod stats;
mod time_control;
mod worker;

pub use adjudication::{DrawRule, ResignRule};
pub use openings::{Book, Openings};
pub use pgn::Detail;
pub use runner::{Event, Match, MatchError};
pub use schedule::{Shard, Tournament};
pub use settings::{Player, Settings};
pub use standings::Standings;
pub use time_control::{TimeControl, parse_seconds};
