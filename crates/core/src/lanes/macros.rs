//! Shorthand for code that works on lanes.

/// An array with an item for each index, made without a loop or a closure. Either may keep vectors
/// out of registers.
#[doc(hidden)]
#[macro_export]
macro_rules! unrolled {
    ($index:ident in [$($value:expr),+] => $item:expr) => {
        [$({
            let $index: usize = $value;
            $item
        }),+]
    };
}
pub use unrolled;

/// Makes a half in a constant: `half!(index => value)`.
#[doc(hidden)]
#[macro_export]
macro_rules! half {
    ($index:ident => $value:expr) => {
        const {
            let (mut half, mut $index) = ([0u8; 16], 0);
            while $index < 16 {
                half[$index] = $value as u8;
                $index += 1;
            }
            half
        }
    };
}
pub use half;

/// Returns what an x86-64 processor makes with whole lanes, if `C` has one of these vectors.
macro_rules! on_wide {
    ($($vectors:ident)|+ => $value:expr) => {
        #[cfg(target_arch = "x86_64")]
        if matches!(C::VECTORS, $(crate::cpu::Vectors::$vectors)|+) {
            // SAFETY: the token proves that the processor has these vectors.
            return unsafe { $value };
        }
    };
}

pub(super) use on_wide;
