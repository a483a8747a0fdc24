//! What Linux shows in `/sys`, `/dev` and `/proc`.

use crate::channel::announced;
use crate::setup::environment::Environment;
use crate::setup::files::{access, matching};
use clscope_shared::names::AMD;
use clscope_shared::report::{Gpu, PathAccess, Sandbox};
use nix::unistd::{Gid, Group, getegid, getgroups};
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

pub fn gpus(root: &Path) -> Vec<Gpu> {
    const DISPLAY_CONTROLLER: u32 = 0x03;
    const ACCELERATOR: u32 = 0x12;
    let gpu = |folder: &Path| {
        let hex =
            |file| u32::from_str_radix(fs::read_to_string(folder.join(file)).ok()?.trim().strip_prefix("0x")?, 16).ok();
        let last_part = |path: &Path| Some(path.file_name()?.to_string_lossy().into_owned());
        let (class, vendor_id) = (hex("class")? >> 16, hex("vendor")? as u16);
        // AMD's Instinct cards are accelerators. Intel's are neural processors, which have no OpenCL.
        if class != DISPLAY_CONTROLLER && (class, vendor_id) != (ACCELERATOR, AMD) {
            return None;
        }
        Some(Gpu {
            address: last_part(folder)?,
            vendor_id,
            device_id: hex("device")? as u16,
            kernel_driver: fs::read_link(folder.join("driver")).ok().and_then(|driver| last_part(&driver)),
            ..Gpu::default()
        })
    };
    matching(root, "sys/bus/pci/devices/*").iter().filter_map(|folder| gpu(folder)).collect()
}

pub fn sandboxes(root: &Path, environment: &Environment) -> Vec<Sandbox> {
    let exists = |path| root.join(path).exists();
    let is_set = |name| environment.get(name).is_some();
    let release = fs::read_to_string(root.join("proc/sys/kernel/osrelease")).unwrap_or_default();
    let container_files = [".dockerenv", "run/.containerenv", ".singularity.d"];
    let markers = [
        (Sandbox::Container, container_files.into_iter().any(exists) || is_set("KUBERNETES_SERVICE_HOST")),
        (Sandbox::Flatpak, exists(".flatpak-info")),
        (Sandbox::Snap, is_set("SNAP_NAME")),
        (Sandbox::Wsl, release.to_lowercase().contains("microsoft")),
        (Sandbox::Conda, is_set("CONDA_PREFIX")),
        (Sandbox::Slurm, is_set("SLURM_JOB_ID")),
    ];
    markers.into_iter().filter_map(|(sandbox, present)| present.then_some(sandbox)).collect()
}

fn group_name(id: Gid) -> String {
    Group::from_gid(id).ok().flatten().map_or(id.to_string(), |group| group.name)
}

pub fn groups() -> Vec<String> {
    let names: Vec<_> = getgroups().unwrap_or_default().into_iter().chain([getegid()]).map(group_name).collect();
    ["render", "video", "vglusers"].into_iter().map(String::from).filter(|group| names.contains(group)).collect()
}

/// Opens each GPU node, since modes and groups miss access lists and control groups.
pub fn device_nodes(root: &Path) -> Vec<PathAccess> {
    let patterns = ["dri/renderD*", "kfd", "nvidiactl", "nvidia[0-9]*", "nvidia-uvm", "dxg", "mali[0-9]", "kgsl-3d0"];
    let open = |path: std::path::PathBuf| {
        let opened =
            announced(&format!("open({})", path.display()), || fs::File::options().read(true).write(true).open(&path));
        access(&path, path.metadata().ok().map(|node| group_name(Gid::from_raw(node.gid()))), opened.err())
    };
    patterns.iter().flat_map(|pattern| matching(&root.join("dev"), pattern)).map(open).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::setup::files::tree;

    #[test]
    fn gpus_are_told_from_other_pci_devices() {
        let root = tree(&[
            ("sys/bus/pci/devices/0000:01:00.0/class", "0x030200\n"),
            ("sys/bus/pci/devices/0000:01:00.0/vendor", "0x10de\n"),
            ("sys/bus/pci/devices/0000:01:00.0/device", "0x2330\n"),
            ("sys/bus/pci/devices/0000:01:00.1/class", "0x040300\n"),
            ("sys/bus/pci/devices/0000:00:0b.0/class", "0x120000\n"),
            ("sys/bus/pci/devices/0000:00:0b.0/vendor", "0x8086\n"),
            ("sys/bus/pci/devices/0000:00:0b.0/device", "0x7d1d\n"),
        ]);
        std::os::unix::fs::symlink("../drivers/nvidia", root.path().join("sys/bus/pci/devices/0000:01:00.0/driver"))
            .unwrap();
        let kernel_driver = Some("nvidia".into());
        assert_eq!(
            gpus(root.path()),
            [Gpu {
                address: "0000:01:00.0".into(),
                vendor_id: 0x10de,
                device_id: 0x2330,
                kernel_driver,
                ..Gpu::default()
            }]
        );
    }

    #[test]
    fn sandboxes_are_known_by_their_markers() {
        let root = tree(&[(".flatpak-info", ""), ("proc/sys/kernel/osrelease", "5.15.1-microsoft-standard-WSL2")]);
        let found = sandboxes(root.path(), &Environment::of(&[("CONDA_PREFIX", "/opt/env"), ("SNAP_NAME", "")]));
        assert_eq!(found, [Sandbox::Flatpak, Sandbox::Wsl, Sandbox::Conda]);
    }

    #[test]
    fn nodes_are_really_opened() {
        // A folder cannot be opened for writing even by root.
        let root = tree(&[("dev/dri/renderD128", ""), ("dev/dri/card0", ""), ("dev/kfd/x", "")]);
        let errors: Vec<_> = device_nodes(root.path()).into_iter().map(|node| node.error).collect();
        assert_eq!(errors, [None, Some("is a directory".into())]);
    }
}
