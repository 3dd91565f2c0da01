//! What the tables say of a position.

use std::fmt;

use crate::MOVE_LIMIT;
use crate::value::{Metric, Value};

/// The result of best play for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TableResult {
    /// By mate, or by the repetition rules.
    Loss,
    /// Neither side can force a win.
    Draw,
    /// By mate, or by the repetition rules.
    Win,
}

impl std::ops::Neg for TableResult {
    type Output = Self;

    fn neg(self) -> Self {
        [Self::Win, Self::Draw, Self::Loss][self as usize]
    }
}

impl fmt::Display for TableResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["loss", "draw", "win"][*self as usize])
    }
}

/// What the tables say of a position, or of a move for the side that makes it.
///
/// Where a method takes them, `counted` plies of a `move_limit` have passed; 0 is no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probe(pub(crate) [Value; 2]);

impl Probe {
    /// If there were no move limit.
    pub fn result(self) -> TableResult {
        match self.0[Metric::Capture as usize] {
            Value::DRAW => TableResult::Draw,
            value if value.is_win() => TableResult::Win,
            _ => TableResult::Loss,
        }
    }

    /// Plies to mate, if there were no move limit. A win that needs the repetition rules has none.
    pub fn plies(self) -> Option<u16> {
        self.0[Metric::Mate as usize].distance()
    }

    /// The plies that the winner needs for the next capture or the mate, on a way that never goes
    /// past the usual move limit after that. None if there is no such way to a mate.
    pub fn plies_to_capture(self) -> Option<u16> {
        self.0[Metric::Capture as usize].distance().filter(|&plies| plies < Value::SLOW)
    }

    /// Whether a mate can be forced before the move limit draws.
    pub fn mates_within(self, counted: u16, move_limit: u16) -> bool {
        let fits = |plies: u16| move_limit == 0 || plies <= move_limit.saturating_sub(counted);
        self.plies().is_some_and(fits)
            || move_limit >= MOVE_LIMIT && self.plies_to_capture().is_some_and(fits)
    }

    /// Whether there would be a mate but for the move limit.
    pub fn is_spoiled(self, counted: u16, move_limit: u16) -> bool {
        self.plies().is_some() && !self.mates_within(counted, move_limit)
    }

    /// Higher for the move that a table prefers: the quickest mate that the limit allows, and else
    /// the quickest progress.
    #[doc(hidden)]
    pub fn rank(self, counted: u16, move_limit: u16) -> impl Ord + use<> {
        let [mate, capture] = self.0;
        let sure = if self.mates_within(counted, move_limit) { mate } else { Value::DRAW };
        (self.result(), sure.rank(), capture.rank(), mate.rank())
    }
}
