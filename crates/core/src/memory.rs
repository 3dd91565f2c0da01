//! Large zeroed tables whose allocation may fail without ending the program.

use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::atomic::AtomicU64;

use memmap2::MmapMut;

/// The system refused to provide this much memory.
#[derive(Debug, thiserror::Error)]
#[error("cannot allocate {mebibytes} MiB")]
#[non_exhaustive]
pub struct AllocationError {
    /// The size asked for.
    pub mebibytes: usize,
}

/// # Safety
/// All-zero bytes must be a value of the type, which needs no drop and at most page alignment.
pub unsafe trait Zeroed {}

// SAFETY: atomic integers are plain integers.
unsafe impl Zeroed for AtomicU64 {}
// SAFETY: an array is its elements.
unsafe impl<T: Zeroed, const N: usize> Zeroed for [T; N] {}

/// A slice whose pages the system zeroes on first touch, so a large one costs no start-up time.
pub struct ZeroedSlice<T> {
    pages: MmapMut,
    element: PhantomData<T>,
}

impl<T: Zeroed> ZeroedSlice<T> {
    /// At least one mebibyte.
    pub fn with_mebibytes(mebibytes: usize) -> Result<Self, AllocationError> {
        let bytes = mebibytes.max(1).checked_mul(1 << 20).filter(|&bytes| fits_in_memory(bytes));
        let pages = bytes.and_then(|bytes| MmapMut::map_anon(bytes).ok());
        let pages = pages.ok_or(AllocationError { mebibytes })?;
        // Huge pages spare most TLB misses, but the table works without them.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Ok(Self { pages, element: PhantomData })
    }

    /// The element that the high bits of `hash` select.
    #[inline(always)]
    pub fn for_hash(&self, hash: u64) -> &T {
        &self[((u128::from(hash) * self.len() as u128) >> 64) as usize]
    }
}

impl<T: Zeroed> Deref for ZeroedSlice<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        let len = self.pages.len() / size_of::<T>();
        // SAFETY: the mapping is writable, page-aligned and ours alone, and its bytes are zeros
        // or were written through `T`.
        unsafe { std::slice::from_raw_parts(self.pages.as_ptr().cast(), len) }
    }
}

/// Some systems grant any mapping, and end the program when it is touched.
#[cfg(unix)]
fn fits_in_memory(bytes: usize) -> bool {
    // SAFETY: `sysconf` only reads a setting.
    let [pages, size] =
        [libc::_SC_PHYS_PAGES, libc::_SC_PAGESIZE].map(|name| unsafe { libc::sysconf(name) });
    let machine = u64::try_from(pages.saturating_mul(size)).ok().filter(|_| pages > 0);
    let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let container = container_limit(&groups, "/sys/fs/cgroup".as_ref());
    [machine, container].into_iter().flatten().all(|limit| bytes as f64 <= 0.9 * limit as f64)
}

/// The least memory limit of a process's control groups and of those above them.
#[cfg(unix)]
fn container_limit(groups: &str, mount: &std::path::Path) -> Option<u64> {
    let places =
        groups.lines().filter_map(|line| match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => Some((mount.to_owned(), group, "memory.max")),
            [_, "memory", group] => Some((mount.join("memory"), group, "memory.limit_in_bytes")),
            _ => None,
        });
    let files = places.flat_map(|(root, group, name)| {
        let group = std::path::Path::new(group.trim_start_matches('/'));
        group.ancestors().map(move |group| root.join(group).join(name))
    });
    files.filter_map(|file| std::fs::read_to_string(file).ok()?.trim().parse().ok()).min()
}

/// Windows refuses what it cannot back.
#[cfg(not(unix))]
fn fits_in_memory(_: usize) -> bool {
    true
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
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = value;
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_limit_of_either_kind_of_control_group_counts() {
        let mount = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("jobs/engine/memory.max", "max\n"),
            ("jobs/memory.max", "500\n"),
            ("memory.max", "900\n"),
            ("memory/memory.limit_in_bytes", "700\n"),
        ] {
            let file = mount.path().join(file);
            std::fs::create_dir_all(file.parent().unwrap()).unwrap();
            std::fs::write(file, limit).unwrap();
        }
        let limits = ["0::/jobs/engine", "0::/", "3:cpu:/jobs\n4:memory:/docker/1f", ""]
            .map(|groups| container_limit(groups, mount.path()));
        assert_eq!(limits, [Some(500), Some(900), Some(700), None]);
    }
}
