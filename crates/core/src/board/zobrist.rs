//! Position keys. They are fixed, so that searches repeat exactly.

use std::ops::{BitXor, BitXorAssign};

use super::{Piece, Square};

/// A hash of the placement and the side to move. It is the same on every platform.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key(pub u64);

impl Key {
    #[doc(hidden)]
    pub const BLACK_TO_MOVE: Self = Self::scramble(u64::MAX);

    /// A well-mixed key for each number: SplitMix64's output function.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn scramble(number: u64) -> Self {
        let mut bits = number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ (bits >> 31))
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn of(piece: Piece, square: Square) -> Self {
        static KEYS: [[Key; Square::COUNT]; Piece::COUNT] = {
            let mut keys = [[Key(0); Square::COUNT]; Piece::COUNT];
            let mut n = 0;
            while n < Square::COUNT * Piece::COUNT {
                keys[n / Square::COUNT][n % Square::COUNT] = Key::scramble((1 << 32) + n as u64);
                n += 1;
            }
            keys
        };
        KEYS[piece.index()][square.index()]
    }
}

impl BitXor for Key {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl BitXorAssign for Key {
    #[inline(always)]
    fn bitxor_assign(&mut self, other: Self) {
        self.0 ^= other.0;
    }
}
