//! The lanes' operations on x86-64, where one vector holds both sides.

use std::arch::x86_64::*;
pub use std::arch::x86_64::{
    __m256i as Vector, _mm256_add_epi8 as add, _mm256_adds_epi8 as saturating_add_signed,
    _mm256_and_si256 as bitand, _mm256_cmpeq_epi8 as equals, _mm256_max_epu8 as max,
    _mm256_min_epu8 as min, _mm256_or_si256 as bitor, _mm256_packs_epi16 as any_of_pairs,
    _mm256_shuffle_epi8 as at, _mm256_sub_epi8 as sub, _mm256_subs_epu8 as saturating_sub,
    _mm256_unpacklo_epi8 as interleaved, _mm256_xor_si256 as bitxor,
};

use bytemuck::cast;

use super::Half;
use crate::board::Square;

#[target_feature(enable = "avx2")]
#[inline]
pub fn joined(low: &Half, high: &Half) -> Vector {
    _mm256_set_m128i(cast(*high), cast(*low))
}

#[target_feature(enable = "avx2")]
#[inline]
pub fn swapped(a: Vector) -> Vector {
    _mm256_permute4x64_epi64::<0b01_00_11_10>(a)
}

#[target_feature(enable = "avx2")]
#[inline]
pub fn sums_of_pairs(a: Vector, b: Vector) -> Vector {
    let ones = _mm256_set1_epi8(1);
    _mm256_packus_epi16(_mm256_maddubs_epi16(a, ones), _mm256_maddubs_epi16(b, ones))
}

#[target_feature(enable = "avx2")]
#[inline]
pub fn shr(a: Vector, bits: u8) -> Vector {
    let words = _mm256_srl_epi16(a, _mm_cvtsi32_si128(bits.into()));
    bitand(words, _mm256_set1_epi8((u8::MAX >> bits) as i8))
}

#[target_feature(enable = "avx2")]
#[inline]
pub fn bits(a: Vector) -> u32 {
    _mm256_movemask_epi8(a) as u32
}

#[target_feature(enable = "avx2")]
#[inline]
pub fn widened(a: Vector, factor: u8, b: Vector, firsts: [u16; 2]) -> [u16; 32] {
    let weights = _mm256_set1_epi16(256 + i16::from(factor));
    let low = _mm256_maddubs_epi16(_mm256_unpacklo_epi8(a, b), weights);
    let high = _mm256_maddubs_epi16(_mm256_unpackhi_epi8(a, b), weights);
    cast([
        _mm256_add_epi16(
            _mm256_permute2x128_si256::<0x20>(low, high),
            _mm256_set1_epi16(firsts[0] as i16),
        ),
        _mm256_add_epi16(
            _mm256_permute2x128_si256::<0x31>(low, high),
            _mm256_set1_epi16(firsts[1] as i16),
        ),
    ])
}

#[target_feature(enable = "avx512bw,avx512vl,avx512vbmi")]
#[inline]
pub fn look_up_long(indices: Vector, table: &[u8; Square::COUNT]) -> Vector {
    let (bytes, rest) = (table.as_ptr().cast::<i8>(), (1 << (Square::COUNT - 64)) - 1);
    // SAFETY: the loads cover the table, and no more.
    let (low, high) =
        unsafe { (_mm512_loadu_epi8(bytes), _mm512_maskz_loadu_epi8(rest, bytes.add(64))) };
    let indices = _mm512_castsi256_si512(indices);
    _mm512_castsi512_si256(_mm512_permutex2var_epi8(low, indices, high))
}
