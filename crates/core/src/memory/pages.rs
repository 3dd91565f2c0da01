//! Zeroed memory from the system, if it can really be had.

use memmap2::MmapMut;

pub struct Pages(MmapMut);

impl Pages {
    pub fn zeroed(bytes: usize) -> Option<Self> {
        let pages = fits_in_memory(bytes).then(|| MmapMut::map_anon(bytes).ok())??;
        // Huge pages spare most TLB misses, but the table works without them.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Some(Self(pages))
    }

    #[inline(always)]
    pub fn span(&self) -> (*const u8, usize) {
        (self.0.as_ptr(), self.0.len())
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

/// Some systems grant any mapping, and end the program when it is touched.
#[cfg(unix)]
pub fn fits_in_memory(bytes: usize) -> bool {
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
pub fn fits_in_memory(_: usize) -> bool {
    true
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
