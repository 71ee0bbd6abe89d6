//! How much memory the machine has to spare, and how much this process has taken.

use std::fs::read_to_string;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// Three quarters of the memory that was free at first call: in the machine, in this process's
/// cgroup, and under its `ulimit`.
pub fn default_memory() -> u64 {
    static DEFAULT: OnceLock<u64> = OnceLock::new();
    const WHERE_UNKNOWN: u64 = 2 << 30;
    *DEFAULT.get_or_init(|| {
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        // On macOS what is "available" leaves out most of what could be freed.
        let unused = system.total_memory().saturating_sub(system.used_memory());
        let machine = Some(unused.max(system.available_memory())).filter(|&bytes| bytes > 0);
        let memberships = read_to_string("/proc/self/cgroup").unwrap_or_default();
        let cgroup = free_in_cgroups(Path::new("/sys/fs/cgroup"), &memberships);
        machine.into_iter().chain(cgroup).chain(mappable()).min().unwrap_or(WHERE_UNKNOWN) / 4 * 3
    })
}

/// What `ulimit -v` and `ulimit -d` left of the address space at first call, if either is set.
pub(crate) fn mappable() -> Option<u64> {
    static LEFT: OnceLock<Option<u64>> = OnceLock::new();
    *LEFT.get_or_init(|| {
        #[cfg(target_os = "linux")]
        {
            use rustix::process::{Resource, getrlimit};
            let taken = memory_stats::memory_stats()?;
            [(Resource::As, taken.virtual_mem), (Resource::Data, taken.physical_mem)]
                .into_iter()
                .filter_map(|(it, taken)| Some(getrlimit(it).current?.saturating_sub(taken as u64)))
                .min()
        }
        #[cfg(not(target_os = "linux"))]
        None
    })
}

/// The memory that this process holds.
#[cfg(not(target_os = "macos"))]
pub(crate) fn resident_bytes() -> u64 {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64)
}

/// The memory that this process holds. The resident size would leave out its compressed pages.
#[cfg(target_os = "macos")]
#[allow(unsafe_code)]
pub(crate) fn resident_bytes() -> u64 {
    // SAFETY: it is all integers, and the call writes that version of it or nothing.
    unsafe {
        let mut usage: libc::rusage_info_v0 = std::mem::zeroed();
        libc::proc_pid_rusage(libc::getpid(), libc::RUSAGE_INFO_V0, (&raw mut usage).cast());
        usage.ri_phys_footprint
    }
}

/// The calling thread's folder in `/proc`.
pub(crate) fn this_thread() -> Option<PathBuf> {
    std::fs::canonicalize("/proc/thread-self").ok()
}

/// The pages that the process or thread with this folder in `/proc` has been given, freed or not.
pub(crate) fn touched_bytes(folder: &Path) -> Option<u64> {
    const MINOR_FAULTS: usize = 7;
    #[cfg(unix)]
    let page = rustix::param::page_size() as u64;
    #[cfg(not(unix))]
    let page = 4096;
    let stat = read_to_string(folder.join("stat")).ok()?;
    let after_name = stat.rsplit_once(')')?.1;
    let faults: u64 = after_name.split_whitespace().nth(MINOR_FAULTS)?.parse().ok()?;
    (faults > 0).then_some(faults * page)
}

/// The least that is free in this process's cgroups and those above them, as containers, Slurm and
/// systemd set them. Cached files count as free.
fn free_in_cgroups(root: &Path, memberships: &str) -> Option<u64> {
    let free = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (root, [limit, used, cached]) = match controllers {
            "" => (root.into(), ["memory.max", "memory.current", "file "]),
            "memory" => (
                root.join("memory"),
                ["memory.limit_in_bytes", "memory.usage_in_bytes", "total_cache "],
            ),
            _ => return None,
        };
        let free_in = |folder: &Path| {
            let number = |file| read_to_string(folder.join(file)).ok()?.trim().parse::<u64>().ok();
            let stat = read_to_string(folder.join("memory.stat")).unwrap_or_default();
            let cached = stat.lines().find_map(|line| line.strip_prefix(cached)?.parse().ok());
            let held = number(used).unwrap_or(0).saturating_sub(cached.unwrap_or(0));
            Some(number(limit)?.saturating_sub(held))
        };
        root.join(group)
            .ancestors()
            .take_while(|it| it.starts_with(&root))
            .filter_map(free_in)
            .min()
    };
    memberships.lines().filter_map(free).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_cgroup_above_already_holds_is_not_free() {
        let root = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(root.path().join("job/step")).unwrap();
        for (file, text) in [
            ("job/memory.max", "1000\n"),
            ("job/memory.current", "900\n"),
            ("job/memory.stat", "anon 600\nfile 300\n"),
            ("job/step/memory.max", "max\n"),
        ] {
            std::fs::write(root.path().join(file), text).unwrap();
        }
        assert_eq!(free_in_cgroups(root.path(), "0::/job/step\n"), Some(400));
    }
}
