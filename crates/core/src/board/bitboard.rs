//! Sets of points.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::{Color, Square};

/// A set of points, one bit each. Bits 90 and up are always clear, which iteration relies on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(u128);

impl Bitboard {
    pub const EMPTY: Self = Self(0);
    pub const FULL: Self = Self((1 << 90) - 1);
    const FILE_A: u128 = Self::FULL.0 / 0x1ff;

    #[inline(always)]
    pub const fn from_bits(bits: u128) -> Self {
        Self(bits & Self::FULL.0)
    }

    #[inline(always)]
    pub const fn bits(self) -> u128 {
        self.0
    }

    /// The set of one point. A look-up is quicker than a 128-bit shift.
    #[inline(always)]
    pub fn of(square: Square) -> Self {
        static POINTS: [Bitboard; Square::COUNT] = {
            let mut points = [Bitboard::EMPTY; Square::COUNT];
            let mut index = 0;
            while index < Square::COUNT {
                points[index] = Bitboard(1 << index);
                index += 1;
            }
            points
        };
        POINTS[square.index()]
    }

    pub const fn file(file: u8) -> Self {
        Self::from_bits(Self::FILE_A << file)
    }

    pub const fn rank(rank: u8) -> Self {
        Self::from_bits(0x1ff << (9 * rank))
    }

    /// One side's half of the board.
    #[inline(always)]
    pub const fn half(color: Color) -> Self {
        let red = (1 << 45) - 1;
        match color {
            Color::Red => Self(red),
            Color::Black => Self(red << 45),
        }
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub fn contains(self, square: Square) -> bool {
        (self & Self::of(square)).any()
    }

    #[inline(always)]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    pub const fn first(self) -> Option<Square> {
        if self.0 == 0 {
            return None;
        }
        // SAFETY: a bit is set, and only bits below 90 ever are.
        Some(unsafe { Square::from_index_unchecked(self.0.trailing_zeros() as u8) })
    }

    /// Every point moved one rank toward `color`'s opponent.
    #[inline(always)]
    pub const fn forward(self, color: Color) -> Self {
        match color {
            Color::Red => Self::from_bits(self.0 << 9),
            Color::Black => Self(self.0 >> 9),
        }
    }

    /// With files a and i changing places, and so on.
    #[inline(always)]
    pub const fn mirrored(self) -> Self {
        #[inline(always)]
        const fn swap(bits: u128, low_files: u128, distance: u32) -> u128 {
            let differences = (bits ^ bits >> distance) & (Bitboard::FILE_A * low_files);
            bits ^ differences ^ differences << distance
        }
        Self(swap(swap(swap(self.0, 0b1111, 5), 0b110_0011, 2), 0b1010_0101, 1))
    }

    /// Every point moved one file toward file a.
    #[inline(always)]
    pub const fn left(self) -> Self {
        Self((self.0 & !Self::FILE_A) >> 1)
    }

    /// Every point moved one file toward file i.
    #[inline(always)]
    pub const fn right(self) -> Self {
        Self((self.0 & !(Self::FILE_A << 8)) << 1)
    }
}

macro_rules! bit_operator {
    ($operator:ident, $method:ident, $assigning:ident, $assign:ident) => {
        impl $operator for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $assigning for Bitboard {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        }
    };
}

bit_operator!(BitAnd, bitand, BitAndAssign, bitand_assign);
bit_operator!(BitOr, bitor, BitOrAssign, bitor_assign);
bit_operator!(BitXor, bitxor, BitXorAssign, bitxor_assign);

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::FULL
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

/// The points of a set in ascending order.
#[derive(Clone, Debug)]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0.wrapping_sub(1);
        Some(square)
    }
}
