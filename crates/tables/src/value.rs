//! What a table holds for a position.

use crate::MOVE_LIMIT;

/// Each position has a value of each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    /// Plies to mate, if there were no move limit. A win by the repetition rules is a draw here.
    Mate,
    /// Plies to the next capture or mate on the way to a win that the move limit allows. Any other
    /// win counts from [`Value::SLOW`].
    Capture,
}

impl Metric {
    pub const ALL: [Self; 2] = [Self::Mate, Self::Capture];
}

/// A draw, or a win or a loss for the side to move with its distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Value(pub u16);

impl Value {
    pub const DRAW: Self = Self(0);
    /// For a side with no move.
    pub const MATED: Self = Self::loss(0);
    /// From here on, distances only say which moves make progress: the win needs the repetition
    /// rules, or more moves than the limit gives after a capture.
    pub const SLOW: u16 = 1 << 12;

    pub const fn loss(distance: u16) -> Self {
        Self(2 * distance + 1)
    }

    pub const fn win(distance: u16) -> Self {
        Self(2 * distance + 2)
    }

    pub fn is_win(self) -> bool {
        self != Self::DRAW && !self.is_loss()
    }

    pub fn is_loss(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn distance(self) -> Option<u16> {
        Some(self.0.checked_sub(1)? / 2)
    }

    /// The value of a move that leads here.
    pub fn before(self, metric: Metric, captures: bool) -> Self {
        let distance = match self.distance() {
            None => return Self::DRAW,
            Some(distance) if !captures || metric == Metric::Mate => distance + 1,
            Some(..=MOVE_LIMIT) => 1,
            Some(_) => Self::SLOW + 1,
        };
        if self.is_loss() { Self::win(distance) } else { Self::loss(distance) }
    }

    /// Quick wins rank highest, and quick losses lowest.
    pub fn rank(self) -> i32 {
        let closeness = i32::from(u16::MAX - self.0);
        if self.is_loss() { -closeness } else { closeness * i32::from(self.is_win()) }
    }

    pub fn or_better(self, other: Self) -> Self {
        if other.rank() > self.rank() { other } else { self }
    }
}
