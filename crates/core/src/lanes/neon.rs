//! The lanes' operations on AArch64, for one side.

use std::arch::aarch64::*;
pub use std::arch::aarch64::{
    uint8x16_t as Vector, vaddq_u8 as add, vandq_u8 as bitand, vceqq_u8 as equals,
    veorq_u8 as bitxor, vmaxq_u8 as max, vminq_u8 as min, vorrq_u8 as bitor,
    vpaddq_u8 as sums_of_pairs, vpmaxq_u8 as any_of_pairs, vqsubq_u8 as saturating_sub,
    vqtbl1q_u8 as at, vsubq_u8 as sub, vzip1q_u8 as interleaved,
};

#[target_feature(enable = "neon")]
#[inline]
pub fn saturating_add_signed(a: Vector, b: Vector) -> Vector {
    vreinterpretq_u8_s8(vqaddq_s8(vreinterpretq_s8_u8(a), vreinterpretq_s8_u8(b)))
}

#[target_feature(enable = "neon")]
#[inline]
pub fn shr(a: Vector, bits: u8) -> Vector {
    vshlq_u8(a, vdupq_n_s8(-(bits as i8)))
}

#[target_feature(enable = "neon")]
#[inline]
pub fn bits(a: Vector) -> u32 {
    let bits = bitand(a, bytemuck::cast(super::half!(n => 1 << (n % 8))));
    u32::from(vaddv_u8(vget_low_u8(bits))) | u32::from(vaddv_u8(vget_high_u8(bits))) << 8
}
