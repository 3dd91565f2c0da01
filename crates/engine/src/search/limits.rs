//! What a search is asked for.

use std::time::Duration;

use chuhe_core::board::Move;

/// The clock of the side to move.
///
/// ```
/// use std::time::Duration;
///
/// use chuhe::{Clock, Engine, Game, Limits};
///
/// let mut limits = Limits::default();
/// limits.clock = Some(Clock::new(Duration::from_secs(1), Duration::from_millis(10)));
/// assert!(Engine::new().search(&Game::default(), &limits).best_move().is_some());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// Time left.
    pub remaining: Duration,
    /// Time added after each move.
    pub increment: Duration,
    /// Moves until more time is given, if it ever is.
    pub moves_to_go: Option<u32>,
}

impl Clock {
    /// A clock for the rest of the game.
    pub fn new(remaining: Duration, increment: Duration) -> Self {
        Self { remaining, increment, moves_to_go: None }
    }
}

/// When a search ends, and what it covers. The first limit reached ends it; the default has none.
///
/// The first iteration always finishes, so that there is a move to play.
///
/// ```
/// use chuhe::{Engine, Game, Limits};
///
/// let mut limits = Limits::for_nodes(10_000);
/// limits.lines = 3;
/// let lines = Engine::new().search(&Game::default(), &limits).lines;
/// assert_eq!(lines.len(), 3);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Plies of the last iteration.
    pub depth: Option<u32>,
    /// Moves made, by all threads together.
    pub nodes: Option<u64>,
    /// Time for this move. A proven mate or an only move ends the search sooner.
    pub move_time: Option<Duration>,
    /// A clock to budget from.
    pub clock: Option<Clock>,
    /// Ends the search on finding a mate in this many moves or fewer.
    pub mate: Option<u32>,
    /// How many best lines to find; 0 means one.
    pub lines: usize,
    /// The moves to choose among, if not all. Illegal ones are ignored.
    pub moves: Option<Vec<Move>>,
    /// For a level, which should not play endings perfectly.
    #[doc(hidden)]
    pub ignores_tables: bool,
}

impl Limits {
    /// A search to this depth.
    pub fn to_depth(plies: u32) -> Self {
        Self { depth: Some(plies), ..Self::default() }
    }

    /// A search of this many nodes.
    pub fn for_nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// A search of this long.
    pub fn for_time(time: Duration) -> Self {
        Self { move_time: Some(time), ..Self::default() }
    }

    /// The same search, for this many best lines.
    #[must_use]
    pub fn with_lines(self, lines: usize) -> Self {
        Self { lines, ..self }
    }
}
