//! Sets of holes.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub};

use super::Hole;

/// A set of holes, iterated in ascending order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Holes(u128);

impl Holes {
    pub const NONE: Self = Self(0);

    pub const fn of(hole: Hole) -> Self {
        Self(1 << hole.index())
    }

    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn contains(self, hole: Hole) -> bool {
        self.0 >> hole.index() & 1 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Removes and returns the lowest hole.
    pub fn pop(&mut self) -> Option<Hole> {
        let hole = Hole::new(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(hole)
    }

    pub fn iter(mut self) -> impl Iterator<Item = Hole> {
        std::iter::from_fn(move || self.pop())
    }
}

impl BitAnd for Holes {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Holes {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl BitXor for Holes {
    type Output = Self;
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl Sub for Holes {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOrAssign for Holes {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitXorAssign for Holes {
    fn bitxor_assign(&mut self, other: Self) {
        *self = *self ^ other;
    }
}
