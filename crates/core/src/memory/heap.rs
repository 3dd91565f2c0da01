//! Zeroed memory where there are no pages to map.

use std::sync::atomic::AtomicU64;

#[derive(Default)]
#[repr(C, align(64))]
struct CacheLine([AtomicU64; 8]);

pub struct Pages(Vec<CacheLine>);

impl Pages {
    pub fn zeroed(bytes: usize) -> Option<Self> {
        let (mut lines, count) = (Vec::new(), bytes / size_of::<CacheLine>());
        lines.try_reserve_exact(count).ok()?;
        lines.resize_with(count, CacheLine::default);
        Some(Self(lines))
    }

    #[inline(always)]
    pub fn span(&self) -> (*const u8, usize) {
        (self.0.as_ptr().cast(), size_of_val(&self.0[..]))
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        let bytes = self.span().1;
        // SAFETY: the lines are integers with no padding, and borrowed by none else.
        unsafe { std::slice::from_raw_parts_mut(self.0.as_mut_ptr().cast(), bytes) }
    }
}
