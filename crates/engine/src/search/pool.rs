//! Moves waiting their turn. Each is one number, its score above its own bits, so the best is a
//! plain maximum that vector instructions find.

use chuhe_core::board::{MAX_MOVES, Move};
use chuhe_core::cpu::Cpu;

const EMPTY: i32 = i32::MIN;
const MOVE_BITS: u32 = 15;
const LANES: usize = 8;

#[repr(C, align(64))]
pub struct Pool {
    ranks: [i32; MAX_MOVES],
    len: usize,
    /// The rank of the last move taken.
    ceiling: i32,
}

impl Pool {
    #[inline(always)]
    pub fn new() -> Self {
        Self { ranks: [EMPTY; MAX_MOVES], len: 0, ceiling: i32::MAX }
    }

    /// All moves must be in before the first is taken.
    #[inline(always)]
    pub fn push(&mut self, mv: Move, score: i32) {
        self.ranks[self.len % MAX_MOVES] = score << MOVE_BITS | i32::from(mv.to_bits());
        self.len += 1;
    }

    /// Quickest with fewer than `USUAL` moves, a multiple of eight.
    #[inline(always)]
    pub fn take_best<const USUAL: usize>(&mut self, cpu: impl Cpu) -> Option<Move> {
        let best = self.best_rank::<USUAL, _>(cpu);
        let mv = Move::from_bits(best as u16 & ((1 << MOVE_BITS) - 1))?;
        self.ceiling = best;
        Some(mv)
    }

    /// The score of the last move taken.
    #[inline(always)]
    pub fn last_score(&self) -> i32 {
        self.ceiling >> MOVE_BITS
    }

    /// The highest rank below the ceiling, which may be an empty place's.
    #[inline(always)]
    fn best_rank<const USUAL: usize, C: Cpu>(&self, _: C) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if C::VECTORS != chuhe_core::cpu::Vectors::Scalar && self.len < USUAL {
            // SAFETY: either token with vectors proves that the processor has AVX2.
            return unsafe { highest_below_avx2(&self.ranks[..USUAL], self.ceiling) };
        }
        let mut lanes = [EMPTY; LANES];
        for group in &self.ranks.as_chunks::<LANES>().0[..self.len.div_ceil(LANES)] {
            for lane in 0..LANES {
                let open = if group[lane] < self.ceiling { group[lane] } else { EMPTY };
                lanes[lane] = lanes[lane].max(open);
            }
        }
        lanes.into_iter().fold(EMPTY, i32::max)
    }
}

/// Some rank must be below the ceiling: wrapping puts those above all the others.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn highest_below_avx2(ranks: &[i32], ceiling: i32) -> i32 {
    use std::arch::x86_64::*;

    let mut highest = _mm256_setzero_si256();
    for &group in bytemuck::cast_slice::<i32, __m256i>(ranks) {
        highest = _mm256_max_epu32(highest, _mm256_sub_epi32(group, _mm256_set1_epi32(ceiling)));
    }
    highest = _mm256_max_epu32(highest, _mm256_permute2x128_si256::<1>(highest, highest));
    highest = _mm256_max_epu32(highest, _mm256_shuffle_epi32::<0b01_00_11_10>(highest));
    highest = _mm256_max_epu32(highest, _mm256_shuffle_epi32::<0b10_11_00_01>(highest));
    ceiling.wrapping_add(_mm256_cvtsi256_si32(highest))
}

#[cfg(test)]
mod tests {
    use chuhe_core::board::Square;
    use chuhe_core::board::testing::seeded;
    use chuhe_core::cpu::{Backend, with_cpu};
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn moves_come_once_and_best_first_on_every_backend(
            scores in prop::collection::vec(-60_000..60_000, 0..40),
        ) {
            let moves = Square::all().map(|to| Move::new(Square::I9, to));
            let mut scored: Vec<_> = scores.into_iter().zip(moves).collect();
            let filled = |scored: &[(i32, Move)]| {
                let mut pool = Pool::new();
                scored.iter().for_each(|&(score, mv)| pool.push(mv, score));
                pool
            };
            let pools: Vec<_> = Backend::supported().map(|it| (it, filled(&scored))).collect();
            scored.sort();
            for (backend, mut pool) in pools {
                let mut take = || with_cpu!(backend, cpu => pool.take_best::<16>(cpu));
                for &(_, mv) in scored.iter().rev() {
                    prop_assert_eq!(take(), Some(mv));
                }
                prop_assert_eq!([take(), take()], [None, None]);
            }
        }
    }
}
