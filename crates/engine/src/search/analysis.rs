//! What a search has found.

use std::time::Duration;

use chuhe_core::board::Move;

use super::Score;

/// The state of a search after an iteration, or at its end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The best lines, best first. Empty only if there is no move to choose.
    pub lines: Vec<Line>,
    /// Moves made, by all threads together.
    pub nodes: u64,
    /// Time since the search began.
    pub time: Duration,
    /// Positions found in the endgame tables.
    pub table_hits: u64,
    /// The longest line looked at, in plies.
    #[doc(hidden)]
    pub selective_depth: usize,
}

impl Analysis {
    /// The move to play.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first().map(|line| line.moves[0])
    }

    #[doc(hidden)]
    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64().max(1e-6)) as u64
    }
}

/// A move and the play that the search expects after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// At least one move.
    pub moves: Vec<Move>,
    /// For the side that plays the first move.
    pub score: Score,
    /// The iteration that found it.
    pub depth: u32,
}
