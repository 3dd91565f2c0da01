//! The lanes' operations for one side, on an x86-64 processor without AVX2.

use std::arch::asm;
use std::arch::x86_64::*;
pub use std::arch::x86_64::{
    __m128i as Vector, _mm_add_epi8 as add, _mm_adds_epi8 as saturating_add_signed,
    _mm_and_si128 as bitand, _mm_cmpeq_epi8 as equals, _mm_max_epu8 as max, _mm_min_epu8 as min,
    _mm_or_si128 as bitor, _mm_packs_epi16 as any_of_pairs, _mm_sub_epi8 as sub,
    _mm_subs_epu8 as saturating_sub, _mm_unpacklo_epi8 as interleaved, _mm_xor_si128 as bitxor,
};

use bytemuck::cast;

/// Only processors from before 2011 lack the shuffle. Its intrinsic would cost a call each time.
#[inline(always)]
pub fn at(mut table: Vector, indices: Vector) -> Vector {
    if !is_x86_feature_detected!("ssse3") {
        return at_slowly(table, indices);
    }
    // SAFETY: the processor has just been found to have SSSE3, and only these registers are touched.
    unsafe {
        asm!("pshufb {}, {}", inout(xmm_reg) table, in(xmm_reg) indices, options(pure, nomem, nostack, preserves_flags));
    }
    table
}

#[cold]
fn at_slowly(table: Vector, indices: Vector) -> Vector {
    cast(super::portable::at(cast(table), cast(indices)))
}

#[target_feature(enable = "sse2")]
#[inline]
pub fn sums_of_pairs(a: Vector, b: Vector) -> Vector {
    let sums = |words| _mm_srli_epi16::<8>(add(words, _mm_slli_epi16::<8>(words)));
    _mm_packus_epi16(sums(a), sums(b))
}

#[target_feature(enable = "sse2")]
#[inline]
pub fn shr(a: Vector, bits: u8) -> Vector {
    bitand(_mm_srl_epi16(a, _mm_cvtsi32_si128(bits.into())), _mm_set1_epi8((u8::MAX >> bits) as i8))
}

#[target_feature(enable = "sse2")]
#[inline]
pub fn bits(a: Vector) -> u32 {
    _mm_movemask_epi8(a) as u32
}
