//! Large zeroed tables whose allocation may fail without ending the program.

#[cfg_attr(target_family = "wasm", path = "heap.rs")]
mod pages;

use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::atomic::AtomicU64;

use bytemuck::Pod;
use pages::Pages;
#[cfg(not(target_family = "wasm"))]
pub use pages::fits_in_memory;

/// The system refused to provide this much memory.
#[derive(Debug, thiserror::Error)]
#[error("cannot allocate {mebibytes} MiB")]
#[non_exhaustive]
pub struct AllocationError {
    /// The size asked for.
    pub mebibytes: usize,
}

/// # Safety
/// All-zero bytes must be a value of the type, which needs no drop and an alignment of at most 64.
pub unsafe trait Zeroed {}

// SAFETY: atomic integers are plain integers.
unsafe impl Zeroed for AtomicU64 {}
// SAFETY: an array is its elements.
unsafe impl<T: Zeroed, const N: usize> Zeroed for [T; N] {}

/// A slice whose pages the system zeroes on first touch, so a large one costs no start-up time.
pub struct ZeroedSlice<T> {
    pages: Pages,
    element: PhantomData<T>,
}

impl<T: Zeroed> ZeroedSlice<T> {
    /// At least one mebibyte.
    pub fn with_mebibytes(mebibytes: usize) -> Result<Self, AllocationError> {
        let pages = mebibytes.max(1).checked_mul(1 << 20).and_then(Pages::zeroed);
        let pages = pages.ok_or(AllocationError { mebibytes })?;
        Ok(Self { pages, element: PhantomData })
    }

    /// The element that the high bits of `hash` select.
    #[inline(always)]
    pub fn for_hash(&self, hash: u64) -> &T {
        let len = self.len() as u64;
        // The same number, where a 128-bit product would be a call.
        if cfg!(target_pointer_width = "32") {
            return &self
                [(((hash >> 32) * len + (((hash & 0xffff_ffff) * len) >> 32)) >> 32) as usize];
        }
        &self[((u128::from(hash) * u128::from(len)) >> 64) as usize]
    }
}

impl<T: Zeroed + Pod> ZeroedSlice<T> {
    /// The bytes of `parts`, and then zeros up to the end of a huge page.
    ///
    /// # Panics
    /// If there is no memory, as a `Vec` does.
    pub fn starting_with(parts: &[&[u8]]) -> Self {
        const HUGE_PAGE: usize = 2 << 20;
        let bytes = parts.iter().map(|part| part.len()).sum::<usize>().next_multiple_of(HUGE_PAGE);
        let mut slice = Self::with_mebibytes(bytes >> 20).expect("there is memory");
        let mut rest = slice.pages.bytes_mut();
        for part in parts {
            rest.split_off_mut(..part.len()).expect("all parts fit").copy_from_slice(part);
        }
        slice
    }
}

impl<T: Zeroed + Pod> Clone for ZeroedSlice<T> {
    fn clone(&self) -> Self {
        Self::starting_with(&[bytemuck::cast_slice(self)])
    }
}

impl<T: Zeroed + PartialEq> PartialEq for ZeroedSlice<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Zeroed + Eq> Eq for ZeroedSlice<T> {}

impl<T: Zeroed + fmt::Debug> fmt::Debug for ZeroedSlice<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl<T: Zeroed> Deref for ZeroedSlice<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        let (start, bytes) = self.pages.span();
        // SAFETY: the pages are writable, aligned and ours alone, and their bytes are zeros or were
        // written through `T`.
        unsafe { std::slice::from_raw_parts(start.cast(), bytes / size_of::<T>()) }
    }
}

/// Asks the processor to start loading `value`'s cache line.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch only hints.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch only hints.
    unsafe {
        let address = std::ptr::from_ref(value);
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, preserves_flags, readonly));
    }
    // WebAssembly has no such hint, but nothing waits for a load whose value is unused.
    #[cfg(all(target_family = "wasm", not(target_feature = "atomics")))]
    if size_of::<T>() > 0 {
        // SAFETY: the byte is part of `value`, may have any content, and no other thread exists.
        unsafe { std::ptr::from_ref(value).cast::<std::mem::MaybeUninit<u8>>().read_volatile() };
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = value;
}

#[cfg(test)]
mod tests {
    use super::*;

    // SAFETY: a byte is a plain integer.
    unsafe impl Zeroed for u8 {}

    #[test]
    fn a_slice_starts_with_its_parts_and_equals_its_clone() {
        let slice = ZeroedSlice::<u8>::starting_with(&[&[1, 2], &[], &[3]]);
        assert_eq!(slice[..5], [1, 2, 3, 0, 0]);
        assert!(slice.clone() == slice && slice != ZeroedSlice::starting_with(&[&[1, 2]]));
    }
}
