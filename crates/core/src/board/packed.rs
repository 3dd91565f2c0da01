//! Sets of points that stay in vector registers.

use std::ops::{BitAnd, BitOr};

use super::Bitboard;

#[cfg(target_arch = "x86_64")]
type Bits = std::arch::x86_64::__m128i;
#[cfg(not(target_arch = "x86_64"))]
type Bits = u128;

/// For combining many sets at once. On x86-64 a [`Bitboard`] takes two of the few general
/// registers, and two instructions for each operation.
#[derive(Clone, Copy)]
pub struct Packed(Bits);

impl Packed {
    #[inline(always)]
    pub fn of(points: Bitboard) -> Self {
        Self(bytemuck::cast(points.bits()))
    }

    #[inline(always)]
    pub fn points(self) -> Bitboard {
        Bitboard::from_bits(bytemuck::cast(self.0))
    }
}

macro_rules! bit_operator {
    ($operator:ident, $method:ident, $intrinsic:ident) => {
        impl $operator for Packed {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                #[cfg(target_arch = "x86_64")]
                // SAFETY: every x86-64 processor has SSE2.
                return Self(unsafe { std::arch::x86_64::$intrinsic(self.0, other.0) });
                #[cfg(not(target_arch = "x86_64"))]
                Self(self.0.$method(other.0))
            }
        }
    };
}

bit_operator!(BitAnd, bitand, _mm_and_si128);
bit_operator!(BitOr, bitor, _mm_or_si128);
