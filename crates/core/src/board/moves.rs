//! Moves and lists of them.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::str::FromStr;

use super::Square;

/// A piece's start and end points, written `h2e2`. Only a position can say whether it is legal.
///
/// ```
/// use chuhe::{Move, Square};
///
/// let mv: Move = "H2-E2".parse()?;
/// assert_eq!(mv, Move::new(Square::H2, Square::E2));
/// assert_eq!(mv.to_string(), "h2e2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(align(2))]
pub struct Move {
    from: Square,
    to: Square,
}

impl Move {
    /// The move between these points.
    #[inline(always)]
    pub const fn new(from: Square, to: Square) -> Self {
        Self { from, to }
    }

    /// Where the piece starts.
    #[inline(always)]
    pub const fn from(self) -> Square {
        self.from
    }

    /// Where it lands.
    #[inline(always)]
    pub const fn to(self) -> Square {
        self.to
    }

    /// The start point's index in the low byte and the end point's in the high one; never 0 for
    /// a move that goes somewhere.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn to_bits(self) -> u16 {
        u16::from_le_bytes([self.from as u8, self.to as u8])
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn from_bits(bits: u16) -> Option<Self> {
        let [from, to] = bits.to_le_bytes();
        (bits != 0).then_some(Self::new(Square::from_index(from)?, Square::from_index(to)?))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from, self.to)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that is not a move such as `h2e2` or `H2-E2`.
#[derive(Clone, Debug, Default, PartialEq, Eq, thiserror::Error)]
#[error("expected a move such as h2e2")]
#[non_exhaustive]
pub struct ParseMoveError;

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (from, rest) = text.split_at_checked(2).ok_or(ParseMoveError)?;
        match (from.parse(), rest.strip_prefix('-').unwrap_or(rest).parse()) {
            (Ok(from), Ok(to)) => Ok(Self::new(from, to)),
            _ => Err(ParseMoveError),
        }
    }
}

/// More than a full army could have if no piece stood in another's way, which is 119.
pub const MAX_MOVES: usize = 128;

/// The moves of one position, without a heap allocation. It dereferences to a slice.
#[derive(Clone)]
pub struct MoveList {
    moves: [Move; MAX_MOVES],
    len: usize,
}

impl MoveList {
    #[inline(always)]
    pub(crate) const fn new() -> Self {
        Self { moves: [Move::new(Square::A0, Square::A0); MAX_MOVES], len: 0 }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, mv: Move) {
        self.moves[self.len] = mv;
        self.len += 1;
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        &self.moves[..self.len]
    }
}

impl DerefMut for MoveList {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.moves[..self.len]
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = &'a Move;
    type IntoIter = std::slice::Iter<'a, Move>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Debug for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
