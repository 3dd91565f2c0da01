//! The lanes' operations in WebAssembly, for one side.

use std::arch::wasm32::*;
pub use std::arch::wasm32::{
    i8x16_add_sat as saturating_add_signed, i8x16_narrow_i16x8 as any_of_pairs, u8x16_add as add,
    u8x16_eq as equals, u8x16_max as max, u8x16_min as min, u8x16_sub as sub,
    u8x16_sub_sat as saturating_sub, u8x16_swizzle as at, v128 as Vector, v128_and as bitand,
    v128_or as bitor, v128_xor as bitxor,
};

#[inline(always)]
pub fn interleaved(a: Vector, b: Vector) -> Vector {
    u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(a, b)
}

#[inline(always)]
pub fn sums_of_pairs(a: Vector, b: Vector) -> Vector {
    u8x16_narrow_i16x8(u16x8_extadd_pairwise_u8x16(a), u16x8_extadd_pairwise_u8x16(b))
}

#[inline(always)]
pub fn shr(a: Vector, bits: u8) -> Vector {
    u8x16_shr(a, bits.into())
}

#[inline(always)]
pub fn bits(a: Vector) -> u32 {
    u8x16_bitmask(a).into()
}
