//! The limits of Linux's control groups.

use std::fs;
use std::path::Path;

/// The tightest memory limit of this process's control group and of those above it.
pub fn control_group_limit(root: &Path) -> Option<u64> {
    /// Version 1 writes "no limit" as a number near 2^63.
    const UNLIMITED: u64 = 1 << 60;
    let memberships = fs::read_to_string(root.join("proc/self/cgroup")).ok()?;
    let files = memberships.lines().filter_map(|line| match line.splitn(3, ':').collect::<Vec<_>>()[..] {
        [_, "", group] => Some(("sys/fs/cgroup", group, "memory.max")),
        [_, "memory", group] => Some(("sys/fs/cgroup/memory", group, "memory.limit_in_bytes")),
        _ => None,
    });
    let limits = files.flat_map(|(mount, group, file)| {
        let levels = Path::new(group.trim_start_matches('/')).ancestors();
        levels.filter_map(move |level| {
            fs::read_to_string(root.join(mount).join(level).join(file)).ok()?.trim().parse().ok()
        })
    });
    limits.filter(|limit| *limit < UNLIMITED).min()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::setup::files::tree;

    #[test]
    fn a_parent_group_s_memory_limit_counts() {
        let files = [("proc/self/cgroup", "0::/job/step\n"), ("sys/fs/cgroup/job/step/memory.max", "max\n")];
        assert_eq!(control_group_limit(tree(&files).path()), None);
        assert_eq!(
            control_group_limit(tree(&[files[0], files[1], ("sys/fs/cgroup/job/memory.max", "4096\n")]).path()),
            Some(4096)
        );
    }
}
