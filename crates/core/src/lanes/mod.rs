//! Sixteen bytes for each side, which are worked on all at once.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod compound;
mod macros;
/// What every processor of the target can do with one side's lanes.
#[cfg_attr(target_arch = "x86_64", path = "sse2.rs")]
#[cfg_attr(target_arch = "aarch64", path = "neon.rs")]
#[cfg_attr(target_feature = "simd128", path = "simd128.rs")]
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
mod narrow;
mod portable;
#[cfg(test)]
mod tests;

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shr, Sub};

use bytemuck::cast;
use macros::on_wide;
pub use macros::{half, unrolled};
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")))]
use portable as narrow;

use crate::board::Bitboard;
use crate::cpu::Cpu;

/// One side's lanes.
pub type Half = [u8; 16];
#[cfg(target_arch = "x86_64")]
type Bytes = avx2::Vector;
#[cfg(not(target_arch = "x86_64"))]
type Bytes = [narrow::Vector; 2];

/// Red's lanes and then Black's. They hold a number or a truth for each piece, or else the bits of
/// one set of points for each side. Truth is all ones, and arithmetic wraps.
#[derive(Clone, Copy)]
pub struct Lanes<C> {
    bytes: Bytes,
    cpu: C,
}

/// What can fill lanes. A byte fills all, a half fills both sides', and a pair has one for each side.
pub trait Fill: Copy {
    fn lanes<C: Cpu>(self, cpu: C) -> Lanes<C>;
}

macro_rules! fill {
    ($type:ty, |$value:ident, $cpu:ident| $lanes:expr) => {
        impl Fill for $type {
            #[inline(always)]
            fn lanes<C: Cpu>(self, $cpu: C) -> Lanes<C> {
                let $value = self;
                $lanes
            }
        }
    };
}

fill!(u8, |byte, cpu| Lanes { bytes: cast([byte; 32]), cpu });
fill!(Half, |half, cpu| Lanes { bytes: cast([half; 2]), cpu });
fill!([Half; 2], |halves, cpu| Lanes { bytes: cast(halves), cpu });
fill!([u8; 2], |bytes, cpu| [[bytes[0]; 16], [bytes[1]; 16]].lanes(cpu));
fill!([Bitboard; 2], |sets, cpu| {
    Lanes::joined(cpu, &sets[0].bits().to_le_bytes(), &sets[1].bits().to_le_bytes())
});

impl<D: Cpu> Fill for Lanes<D> {
    #[inline(always)]
    fn lanes<C: Cpu>(self, cpu: C) -> Lanes<C> {
        Lanes { bytes: self.bytes, cpu }
    }
}

/// The body of a method that applies the backend's function of the same name.
macro_rules! apply {
    ($lanes:ident.$function:ident($($other:ident)? $(; $constant:expr)?)) => {{
        $(let $other = $other.lanes($lanes.cpu);)?
        on_wide!(Avx2 | Avx512 => {
            $lanes.with(avx2::$function($lanes.bytes $(, $other.bytes)? $(, $constant)?))
        });
        #[allow(unused_unsafe, reason = "some targets need none")]
        // SAFETY: every processor of the target has these vectors.
        let sides = unrolled!(n in [0, 1] => unsafe {
            narrow::$function($lanes.sides()[n] $(, $other.sides()[n])? $(, $constant)?)
        });
        $lanes.with(cast(sides))
    }};
}

macro_rules! operators {
    ($($operator:ident::$method:ident),+) => {$(
        impl<C: Cpu, F: Fill> $operator<F> for Lanes<C> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: F) -> Self {
                apply!(self.$method(other))
            }
        }
    )+};
}

operators!(Add::add, Sub::sub, BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

macro_rules! methods {
    ($($(#[$doc:meta])* $visibility:vis $method:ident;)+) => {
        impl<C: Cpu> Lanes<C> {$(
            $(#[$doc])*
            #[inline(always)]
            $visibility fn $method(self, other: impl Fill) -> Self {
                apply!(self.$method(other))
            }
        )+}
    };
}

methods! {
    pub min;
    pub max;
    pub saturating_sub;
    /// Both are taken as signed.
    pub saturating_add_signed;
    pub equals;
    /// For each index in `other`, that lane of the same side. An index is under 16, or else it has
    /// its high bit set and gives zero.
    pub at;
    /// Each side's first eight lanes, in turn with `other`'s.
    interleaved;
    /// For each side, the sums of pairs of its lanes and then of `other`'s. None may pass a byte.
    pub sums_of_pairs;
    /// Likewise, something that is zero just where both of a pair are.
    any_of_pairs;
}

impl<C: Cpu> Not for Lanes<C> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ u8::MAX
    }
}

impl<C: Cpu> Shr<u8> for Lanes<C> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: u8) -> Self {
        apply!(self.shr(; bits))
    }
}

impl<C: Cpu> Lanes<C> {
    #[inline(always)]
    pub fn new(cpu: C, fill: impl Fill) -> Self {
        fill.lanes(cpu)
    }

    /// Spelled out, or the compiler works on such halves in its general registers.
    #[inline(always)]
    pub fn joined(cpu: C, red: &Half, black: &Half) -> Self {
        on_wide!(Avx2 | Avx512 => Self { bytes: avx2::joined(red, black), cpu });
        Self { bytes: cast([cast::<_, narrow::Vector>(*red), cast(*black)]), cpu }
    }

    #[inline(always)]
    fn with(self, bytes: Bytes) -> Self {
        Self { bytes, ..self }
    }

    #[inline(always)]
    pub fn cpu(self) -> C {
        self.cpu
    }

    #[inline(always)]
    fn sides(self) -> [narrow::Vector; 2] {
        cast(self.bytes)
    }

    #[inline(always)]
    pub fn halves(self) -> [Half; 2] {
        cast(self.bytes)
    }

    /// With the sides exchanged.
    #[inline(always)]
    pub fn swapped(self) -> Self {
        on_wide!(Avx2 | Avx512 => self.with(avx2::swapped(self.bytes)));
        let [red, black] = self.sides();
        self.with(cast([black, red]))
    }

    /// A bit for each true lane, Red's lowest.
    #[inline(always)]
    pub fn bits(self) -> u32 {
        on_wide!(Avx2 | Avx512 => avx2::bits(self.bytes));
        #[allow(unused_unsafe, reason = "some targets need none")]
        // SAFETY: every processor of the target has these vectors.
        let [red, black] = unrolled!(n in [0, 1] => unsafe { narrow::bits(self.sides()[n]) });
        red | black << 16
    }
}
