//! The lanes' operations for one side, in plain arithmetic. None is inlined, since hundreds of such
//! loops in one function take the compiler many minutes.

#![allow(dead_code, reason = "most serve only targets that have no vectors")]

pub use super::Half as Vector;

macro_rules! lane_by_lane {
    ($($name:ident($a:ident, $b:ident: $type:ty, $n:ident) = $lane:expr;)+) => {$(
        #[inline(never)]
        pub fn $name($a: Vector, $b: $type) -> Vector {
            std::array::from_fn(|$n| $lane)
        }
    )+};
}

lane_by_lane! {
    add(a, b: Vector, n) = a[n].wrapping_add(b[n]);
    sub(a, b: Vector, n) = a[n].wrapping_sub(b[n]);
    bitand(a, b: Vector, n) = a[n] & b[n];
    bitor(a, b: Vector, n) = a[n] | b[n];
    bitxor(a, b: Vector, n) = a[n] ^ b[n];
    shr(a, bits: u8, n) = a[n] >> bits;
    min(a, b: Vector, n) = a[n].min(b[n]);
    max(a, b: Vector, n) = a[n].max(b[n]);
    saturating_sub(a, b: Vector, n) = a[n].saturating_sub(b[n]);
    saturating_add_signed(a, b: Vector, n) = (a[n] as i8).saturating_add(b[n] as i8) as u8;
    equals(a, b: Vector, n) = u8::MAX * u8::from(a[n] == b[n]);
    at(a, b: Vector, n) = a.get(usize::from(b[n])).copied().unwrap_or(0);
    interleaved(a, b: Vector, n) = [a, b][n % 2][n / 2];
    sums_of_pairs(a, b: Vector, n) = [a, b][n / 8].as_chunks::<2>().0[n % 8].iter().sum();
    any_of_pairs(a, b: Vector, n) = ([a, b][n / 8].as_chunks().0[n % 8] != [0; 2]).into();
}

pub fn bits(a: Vector) -> u32 {
    a.iter().rev().fold(0, |bits, lane| bits << 1 | u32::from(lane >> 7))
}
