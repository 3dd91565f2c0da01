//! Choosing a move: iterative-deepening alpha-beta on one or more threads.
//!
//! [`Engine`] owns the threads and the table. Each thread runs a `Searcher`, whose work is split
//! by job: `deepening` at the root, `node` and `move_loop` in the tree, `pruning` for what may be
//! skipped, and `quiescence` at the leaves.

mod analysis;
pub mod bench;
mod chances;
mod control;
mod correction;
mod deepening;
mod endgame;
mod engine;
mod exchange;
mod helpers;
pub mod level;
mod limits;
mod mate_line;
mod mates;
mod move_loop;
mod node;
mod ordering;
pub mod params;
mod picker;
mod pool;
mod pruning;
mod quick;
mod quiescence;
mod reduction;
mod repetition;
mod score;
mod searcher;
pub mod solve;
mod table;
#[cfg(test)]
mod tests;
mod time;

pub use analysis::{Analysis, Line};
pub use chances::WinCurve;
pub use control::Control;
pub use engine::Engine;
pub(crate) use exchange::{gains, worth};
pub use limits::{Clock, Limits};
pub use quick::QuickSearch;
pub use score::Score;
pub use table::{Bound, Entry, Table};

/// The longest line that the search follows.
pub const MAX_PLY: usize = 128;
/// The deepest iteration.
pub const MAX_DEPTH: u32 = 120;
