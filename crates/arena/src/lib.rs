//! Matches between engines: scheduling, refereeing, the record on disk, and statistics.

#![allow(missing_docs, reason = "most items serve only the other crates of chuhe")]

mod adjudication;
mod archive;
mod ending;
mod identity;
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
mod variations;
mod worker;

pub use adjudication::{DrawRule, ResignRule};
pub use ending::Ending;
pub use openings::{Book, Opening, Openings};
pub use pgn::{Detail, ENGINE_TAGS, MATCH_TAG, NUMBER_TAG};
pub use runner::{Event, Match, MatchError};
pub use schedule::{Shard, Tournament};
pub use settings::{Destination, Player, Settings};
pub use standings::Standings;
pub use time_control::{TimeControl, parse_seconds};
