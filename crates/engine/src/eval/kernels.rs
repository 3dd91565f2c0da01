//! The vector arithmetic of the net. Every backend wraps alike, so all give the same result.

use bytemuck::{Pod, Zeroable, cast};
use chuhe_core::cpu::{Cpu, Vectors};
use chuhe_core::lanes::{Half, Lanes};
use chuhe_core::memory::Zeroed;

use super::ACTIVATION_ONE;

/// One cache line of neurons or weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [i16; Block::LANES]);

// SAFETY: it is plain integers, aligned to 64.
unsafe impl Zeroed for Block {}

/// A block's worth of small weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Bytes(pub [i8; Block::LANES]);

impl Bytes {
    /// Adds a row to `sums`, which stop at their limits.
    #[inline(always)]
    pub fn add_row<C: Cpu, const N: usize>(cpu: C, sums: &mut [Self; N], row: &[Self; N]) {
        #[cfg(target_arch = "x86_64")]
        if C::VECTORS == Vectors::Avx512 && N.is_multiple_of(2) {
            for (sum, weights) in sums.as_chunks_mut::<2>().0.iter_mut().zip(row.as_chunks::<2>().0)
            {
                // SAFETY: the token proves that the processor has AVX-512BW.
                *sum = cast(unsafe {
                    std::arch::x86_64::_mm512_adds_epi8(cast(*sum), cast(*weights))
                });
            }
            return;
        }
        for n in 0..N {
            let sum = Lanes::new(cpu, cast::<_, [Half; 2]>(sums[n]));
            sums[n] = cast(sum.saturating_add_signed(cast::<_, [Half; 2]>(row[n])).halves());
        }
    }

    #[inline(always)]
    pub fn widened<C: Cpu>(&self, _: C) -> Block {
        match C::VECTORS {
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx2 => {
                use std::arch::x86_64::{__m128i, _mm256_cvtepi8_epi16 as widen};

                let [low, high]: [__m128i; 2] = cast(*self);
                // SAFETY: the token proves that the processor has AVX2.
                cast(unsafe { [widen(low), widen(high)] })
            }
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx512 => {
                // SAFETY: the token proves that the processor has AVX-512BW.
                cast(unsafe { std::arch::x86_64::_mm512_cvtepi8_epi16(cast(*self)) })
            }
            #[cfg(target_feature = "simd128")]
            Vectors::Simd128 => {
                use std::arch::wasm32::{
                    i16x8_extend_high_i8x16 as high, i16x8_extend_low_i8x16 as low, v128,
                };

                let [first, second]: [v128; 2] = cast(*self);
                cast([low(first), high(first), low(second), high(second)])
            }
            _ => {
                let mut block = Block::zeroed();
                for lane in 0..Block::LANES {
                    block.0[lane] = self.0[lane].into();
                }
                block
            }
        }
    }
}

impl Block {
    pub const LANES: usize = 32;

    #[inline(always)]
    pub fn plus(self, cpu: impl Cpu, other: &Self) -> Self {
        self.combine::<false, _>(cpu, other)
    }

    #[inline(always)]
    pub fn minus(self, cpu: impl Cpu, other: &Self) -> Self {
        self.combine::<true, _>(cpu, other)
    }

    /// Spelled out since the compiler may leave a run of blocks in memory, or split their lanes.
    #[inline(always)]
    fn combine<const SUBTRACTS: bool, C: Cpu>(mut self, _: C, other: &Self) -> Self {
        #[cfg(target_arch = "x86_64")]
        if matches!(C::VECTORS, Vectors::Avx2) {
            use std::arch::x86_64::{__m256i, _mm256_add_epi16 as add, _mm256_sub_epi16 as sub};

            let ([a, b], [c, d]): ([__m256i; 2], [__m256i; 2]) = (cast(self), cast(*other));
            // SAFETY: the token proves that the processor has AVX2.
            return cast(unsafe {
                if SUBTRACTS { [sub(a, c), sub(b, d)] } else { [add(a, c), add(b, d)] }
            });
        }
        #[cfg(target_arch = "x86_64")]
        if matches!(C::VECTORS, Vectors::Avx512) {
            use std::arch::x86_64::{_mm512_add_epi16 as add, _mm512_sub_epi16 as sub};

            let (own, other) = (cast(self), cast(*other));
            // SAFETY: the token proves that the processor has AVX-512BW.
            return cast(unsafe { if SUBTRACTS { sub(own, other) } else { add(own, other) } });
        }
        #[cfg(target_feature = "simd128")]
        if matches!(C::VECTORS, Vectors::Simd128) {
            use std::arch::wasm32::{i16x8_add as add, i16x8_sub as sub, v128};

            let (own, other): ([v128; 4], [v128; 4]) = (cast(self), cast(*other));
            let lanes =
                |n: usize| if SUBTRACTS { sub(own[n], other[n]) } else { add(own[n], other[n]) };
            return cast([lanes(0), lanes(1), lanes(2), lanes(3)]);
        }
        for lane in 0..Self::LANES {
            let (own, other) = (self.0[lane], other.0[lane]);
            self.0[lane] =
                if SUBTRACTS { own.wrapping_sub(other) } else { own.wrapping_add(other) };
        }
        self
    }
}

/// The sum over all lanes of both views of `weight * clamp(neuron)²`.
#[inline(always)]
pub fn activate<C: Cpu>(_: C, neurons: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
    match C::VECTORS {
        Vectors::Scalar => activate_scalar(neurons, weights),
        #[cfg(target_arch = "x86_64")]
        // SAFETY: the token proves that the processor has AVX2.
        Vectors::Avx2 => unsafe { activate_avx2(neurons, weights) },
        #[cfg(target_arch = "x86_64")]
        // SAFETY: the token proves that the processor has AVX-512BW.
        Vectors::Avx512 => unsafe { activate_avx512(neurons, weights) },
        #[cfg(target_arch = "aarch64")]
        // SAFETY: the token proves that the processor has NEON.
        Vectors::Neon => unsafe { activate_neon(neurons, weights) },
        #[cfg(target_feature = "simd128")]
        Vectors::Simd128 => activate_simd128(neurons, weights),
    }
}

#[inline(always)]
fn activate_scalar(neurons: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
    let mut sum = 0i32;
    for view in 0..2 {
        let lanes = bytemuck::cast_slice::<Block, i16>;
        for (&neuron, &weight) in lanes(neurons[view]).iter().zip(lanes(weights[view])) {
            let clamped = neuron.clamp(0, ACTIVATION_ONE);
            sum = sum.wrapping_add(i32::from(clamped.wrapping_mul(weight)) * i32::from(clamped));
        }
    }
    sum
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn activate_avx2(neurons: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
    use std::arch::x86_64::*;

    let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(ACTIVATION_ONE));
    let mut sum = zero;
    for view in 0..2 {
        let vectors = bytemuck::cast_slice::<Block, __m256i>;
        for (&neurons, &weights) in vectors(neurons[view]).iter().zip(vectors(weights[view])) {
            let clamped = _mm256_min_epi16(_mm256_max_epi16(neurons, zero), one);
            let weighted = _mm256_mullo_epi16(clamped, weights);
            sum = _mm256_add_epi32(sum, _mm256_madd_epi16(weighted, clamped));
        }
    }
    cast::<_, [i32; 8]>(sum).into_iter().fold(0, i32::wrapping_add)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512bw")]
#[inline]
fn activate_avx512(neurons: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
    use std::arch::x86_64::*;

    let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi16(ACTIVATION_ONE));
    let mut sum = zero;
    for view in 0..2 {
        let vectors = bytemuck::cast_slice::<Block, __m512i>;
        for (&neurons, &weights) in vectors(neurons[view]).iter().zip(vectors(weights[view])) {
            let clamped = _mm512_min_epi16(_mm512_max_epi16(neurons, zero), one);
            let weighted = _mm512_mullo_epi16(clamped, weights);
            sum = _mm512_add_epi32(sum, _mm512_madd_epi16(weighted, clamped));
        }
    }
    _mm512_reduce_add_epi32(sum)
}

#[cfg(target_arch = "aarch64")]
#[target_feature(enable = "neon")]
#[inline]
fn activate_neon(neurons: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
    use std::arch::aarch64::*;

    let (zero, one) = (vdupq_n_s16(0), vdupq_n_s16(ACTIVATION_ONE));
    let (mut low, mut high) = (vdupq_n_s32(0), vdupq_n_s32(0));
    for view in 0..2 {
        let vectors = bytemuck::cast_slice::<Block, int16x8_t>;
        for (&neurons, &weights) in vectors(neurons[view]).iter().zip(vectors(weights[view])) {
            let clamped = vminq_s16(vmaxq_s16(neurons, zero), one);
            let weighted = vmulq_s16(clamped, weights);
            low = vmlal_s16(low, vget_low_s16(weighted), vget_low_s16(clamped));
            high = vmlal_high_s16(high, weighted, clamped);
        }
    }
    vaddvq_s32(vaddq_s32(low, high))
}

#[cfg(target_feature = "simd128")]
#[inline(never)]
fn activate_simd128(neurons: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
    use std::arch::wasm32::*;

    let (zero, one) = (i16x8_splat(0), i16x8_splat(ACTIVATION_ONE));
    let mut sum = zero;
    for view in 0..2 {
        let blocks = bytemuck::cast_slice::<Block, [v128; 4]>;
        for (neurons, weights) in blocks(neurons[view]).iter().zip(blocks(weights[view])) {
            for lane in 0..4 {
                let clamped = i16x8_min(i16x8_max(neurons[lane], zero), one);
                sum = i32x4_add(sum, i32x4_dot_i16x8(i16x8_mul(clamped, weights[lane]), clamped));
            }
        }
    }
    cast::<_, [i32; 4]>(sum).into_iter().fold(0, i32::wrapping_add)
}
