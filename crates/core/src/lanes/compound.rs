//! Operations on lanes that take several steps on most processors.

use bytemuck::cast;

#[cfg(target_arch = "x86_64")]
use super::avx2;
use super::macros::on_wide;
use super::{Fill, Half, Lanes, half, unrolled};
use crate::board::Square;
use crate::cpu::Cpu;

/// Folds eight sets of lanes, so that each leaves one lane for each side.
macro_rules! fold {
    ($sets:expr, $pairs:ident) => {{
        let [a, b, c, d, e, f, g, h] = $sets;
        let all = a.$pairs(b).$pairs(c.$pairs(d)).$pairs(e.$pairs(f).$pairs(g.$pairs(h)));
        all.$pairs(0)
    }};
}

impl<C: Cpu> Lanes<C> {
    /// Each lane's entry in its side's half of a table, as with [`at`](Self::at).
    #[inline(always)]
    pub fn look_up(self, table: impl Fill) -> Self {
        Self::new(self.cpu, table).at(self)
    }

    /// Each lane's entry in a table of the points. An index that is no point gives anything.
    #[inline(always)]
    pub fn look_up_long(self, table: &[u8; Square::COUNT]) -> Self {
        on_wide!(Avx512 => self.with(avx2::look_up_long(self.bytes, table)));
        // Each part's lookup undoes the last one's, until the index drops below zero.
        let (mut found, mut last) = (Self::new(self.cpu, 0), Self::new(self.cpu, 0));
        for n in 0..table.len().div_ceil(16) {
            let first = (16 * n).min(table.len() - 16);
            let part = table[first..].first_chunk().expect("a half fits");
            let part = Self::joined(self.cpu, part, part);
            // The last part overlaps the one before.
            let overhang =
                half!(n => (n + Square::COUNT.next_multiple_of(16) - Square::COUNT) % 16);
            let part = if first == 16 * n { part } else { part.at(overhang) };
            (found, last) = (found ^ (part ^ last).at((self - 16 * n as u8) & 0x8f), part);
        }
        found
    }

    /// `yes` where this is true, and `no` where it is false.
    #[inline(always)]
    pub fn choose(self, yes: impl Fill, no: impl Fill) -> Self {
        self & yes | !self & no
    }

    #[inline(always)]
    pub fn at_least(self, other: impl Fill) -> Self {
        self.max(other).equals(self)
    }

    #[inline(always)]
    pub fn count_ones(self) -> Self {
        on_wide!(Avx512 => self.with(std::arch::x86_64::_mm256_popcnt_epi8(self.bytes)));
        const COUNTS: Half = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        (self & 15).look_up(COUNTS) + (self >> 4).look_up(COUNTS)
    }

    /// For each side's first eight lanes, 256 times this plus `low`.
    #[inline(always)]
    pub fn words(self, low: Self) -> [[u16; 8]; 2] {
        let (first, second) =
            if cfg!(target_endian = "little") { (low, self) } else { (self, low) };
        cast(first.interleaved(second).bytes)
    }

    /// For each lane, `factor`, which is under 128, times this, plus `other`, plus its side's `first`.
    #[inline(always)]
    pub fn widened(self, factor: u8, other: Self, firsts: [u16; 2]) -> [u16; 32] {
        on_wide!(Avx2 | Avx512 => avx2::widened(self.bytes, factor, other.bytes, firsts));
        let (own, other) = (self.halves(), other.halves());
        cast(unrolled!(n in [0, 1] => widened(own[n], factor, other[n], firsts[n])))
    }

    /// For each side, lane `n` has the sum of the lanes of `all[n]`, which must fit a byte.
    #[inline(always)]
    pub fn sums(all: [Self; 8]) -> Self {
        fold!(all, sums_of_pairs)
    }

    /// For each side, lane `n` says whether `sets[n]` is empty. The last eight are true.
    #[inline(always)]
    pub fn are_empty(sets: [Self; 8]) -> Self {
        fold!(sets, any_of_pairs).equals(0)
    }
}

#[inline(never)]
fn widened(own: Half, factor: u8, other: Half, first: u16) -> [u16; 16] {
    std::array::from_fn(|n| u16::from(factor) * u16::from(own[n]) + u16::from(other[n]) + first)
}
