//! The vector arithmetic of the net. Every backend wraps alike, so all give the same result.

use bytemuck::{Pod, Zeroable};

use super::ACTIVATION_ONE;
use crate::cpu::Cpu;

/// One cache line of neurons or weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [i16; Block::LANES]);

impl Block {
    pub const LANES: usize = 32;

    #[inline(always)]
    pub fn plus(self, other: &Self) -> Self {
        self.combine(other, i16::wrapping_add)
    }

    #[inline(always)]
    pub fn minus(self, other: &Self) -> Self {
        self.combine(other, i16::wrapping_sub)
    }

    #[inline(always)]
    fn combine(mut self, other: &Self, operation: impl Fn(i16, i16) -> i16) -> Self {
        for lane in 0..Self::LANES {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }
}

/// The sum over all lanes of `weight * clamp(neuron)²`.
#[inline(always)]
pub fn activate<C: Cpu>(_: C, neurons: &[Block], weights: &[Block]) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if C::AVX2 {
        // SAFETY: the token proves that the processor has AVX2.
        return unsafe { activate_avx2(neurons, weights) };
    }
    let mut sum = 0i32;
    for (neurons, weights) in neurons.iter().zip(weights) {
        for (&neuron, &weight) in neurons.0.iter().zip(&weights.0) {
            let clamped = neuron.clamp(0, ACTIVATION_ONE);
            sum = sum.wrapping_add(i32::from(clamped.wrapping_mul(weight)) * i32::from(clamped));
        }
    }
    sum
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn activate_avx2(neurons: &[Block], weights: &[Block]) -> i32 {
    use std::arch::x86_64::*;

    let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(ACTIVATION_ONE));
    let mut sum = zero;
    for (&neurons, &weights) in neurons.iter().zip(weights) {
        let [neurons, weights]: [[__m256i; 2]; 2] = bytemuck::cast([neurons, weights]);
        for half in 0..2 {
            let clamped = _mm256_min_epi16(_mm256_max_epi16(neurons[half], zero), one);
            let weighted = _mm256_mullo_epi16(clamped, weights[half]);
            sum = _mm256_add_epi32(sum, _mm256_madd_epi16(weighted, clamped));
        }
    }
    bytemuck::cast::<_, [i32; 8]>(sum).into_iter().fold(0, i32::wrapping_add)
}
