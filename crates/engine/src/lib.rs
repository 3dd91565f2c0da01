//! The net, the search, and what is built on them, for chuhe.
//!
//! The items at the top are those that `chuhe` exports. The modules serve its other crates, and may
//! change in any release.

#![allow(missing_docs, reason = "most items serve only the other crates of chuhe")]

pub mod eval;
pub mod puzzle;
pub mod review;
pub mod search;

pub use chuhe_tables::{Material, ParseMaterialError, Probe, TableError, TableResult, Tables};
pub use eval::{Net, NetError};
pub use review::{Effort, Fault, Mark, Review, Verdict};
pub use search::level::{Level, ParseLevelError};
pub use search::solve::{Problem, Solution};
pub use search::{Analysis, Clock, Control, Engine, Limits, Line, Score};
