//! The 90 points of the board.

use std::fmt;
use std::str::FromStr;

use super::Color;

/// A point in ICCS coordinates: files a to i, ranks 0 to 9, both from Red's side.
///
/// ```
/// use chuhe::Square;
///
/// let square: Square = "e2".parse()?;
/// assert_eq!((square.file(), square.rank()), (4, 2));
/// assert_eq!(Square::new(9, 0), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
#[repr(u8)]
#[rustfmt::skip]
pub enum Square {
    A0, B0, C0, D0, E0, F0, G0, H0, I0,
    A1, B1, C1, D1, E1, F1, G1, H1, I1,
    A2, B2, C2, D2, E2, F2, G2, H2, I2,
    A3, B3, C3, D3, E3, F3, G3, H3, I3,
    A4, B4, C4, D4, E4, F4, G4, H4, I4,
    A5, B5, C5, D5, E5, F5, G5, H5, I5,
    A6, B6, C6, D6, E6, F6, G6, H6, I6,
    A7, B7, C7, D7, E7, F7, G7, H7, I7,
    A8, B8, C8, D8, E8, F8, G8, H8, I8,
    A9, B9, C9, D9, E9, F9, G9, H9, I9,
}

impl Square {
    #[doc(hidden)]
    pub const COUNT: usize = 90;

    /// The point on `file` (0 to 8) and `rank` (0 to 9), if there is one.
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        if file < 9 && rank < 10 { Self::from_index(rank * 9 + file) } else { None }
    }

    /// Every point, from a0 along the ranks to i9.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..Self::COUNT as u8).filter_map(Self::from_index)
    }

    /// 0 for file a, up to 8 for file i.
    #[inline(always)]
    pub const fn file(self) -> u8 {
        self as u8 % 9
    }

    /// 0 for Red's back rank, up to 9 for Black's.
    #[inline(always)]
    pub const fn rank(self) -> u8 {
        self as u8 / 9
    }

    #[inline(always)]
    #[doc(hidden)]
    pub const fn index(self) -> usize {
        // SAFETY: the variants are 0..90. The compiler forgets that of a square within a move.
        unsafe { std::hint::assert_unchecked((self as usize) < Self::COUNT) };
        self as usize
    }

    #[inline(always)]
    pub(crate) const fn from_index(index: u8) -> Option<Self> {
        if index < Self::COUNT as u8 {
            // SAFETY: just checked.
            Some(unsafe { Self::from_index_unchecked(index) })
        } else {
            None
        }
    }

    /// # Safety
    /// `index` must be below 90.
    #[inline(always)]
    pub(super) const unsafe fn from_index_unchecked(index: u8) -> Self {
        debug_assert!(index < Self::COUNT as u8);
        // SAFETY: the variants are 0..90, and the caller keeps to that.
        unsafe { std::mem::transmute(index) }
    }

    /// The same point seen in a mirror along the centre file.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn mirrored(self) -> Self {
        Self::new(8 - self.file(), self.rank()).expect("a mirrored file is on the board")
    }

    /// The same point on the other side of the river.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn flipped(self) -> Self {
        Self::new(self.file(), 9 - self.rank()).expect("a flipped rank is on the board")
    }

    /// Whose half of the board this is.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn half(self) -> Color {
        if (self as u8) < 45 { Color::Red } else { Color::Black }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file()), self.rank())
    }
}

/// Text that is not a point such as `e2`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a point from a0 to i9")]
#[non_exhaustive]
pub struct ParseSquareError;

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let &[file, rank] = text.as_bytes() else { return Err(ParseSquareError) };
        Self::new(file.to_ascii_lowercase().wrapping_sub(b'a'), rank.wrapping_sub(b'0'))
            .ok_or(ParseSquareError)
    }
}
