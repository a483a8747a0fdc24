//! Finds loaders and drivers that are installed, whether or not anything uses them.

use crate::setup::environment::Environment;
use crate::setup::files::{display, matching};
use clscope_shared::report::{Driver, DriverState, UnregisteredDriver, file_name};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// Each with the PCI vendor whose GPUs it is for.
const DRIVERS: [(&str, Option<u16>); 9] = [
    ("libnvidia-opencl.so.1", Some(0x10de)),
    ("libamdocl64.so", Some(0x1002)),
    ("libigdrcl.so", Some(0x8086)),
    ("libintelocl.so", None),
    ("libpocl.so.2", None),
    ("libRusticlOpenCL.so.1", None),
    ("libMesaOpenCL.so.1", None),
    ("liboclgrind-rt-icd.so", None),
    ("libmali.so.1", None),
];
/// Where drivers are installed outside the library search path.
const DRIVER_FOLDERS: [&str; 8] = [
    "opt/rocm*/lib",
    "opt/rocm*/opencl/lib",
    "opt/intel/oneapi/compiler/latest/lib",
    "usr/lib/x86_64-linux-gnu/intel-opencl",
    "usr/lib64/intel-opencl",
    "usr/lib/intel-opencl",
    "usr/lib/oclgrind",
    "usr/local/nvidia/lib64",
];

/// Every distinct file of this name and of this process's word size that the dynamic linker could pick.
pub fn find(name: &str) -> Vec<String> {
    find_with(name, &[])
}

fn find_with(name: &str, more_folders: &[PathBuf]) -> Vec<String> {
    // The cache holds full paths as C strings.
    static CACHE: LazyLock<Vec<u8>> = LazyLock::new(|| std::fs::read("/etc/ld.so.cache").unwrap_or_default());
    let cached =
        CACHE.split(|byte| *byte == 0).filter(|entry| entry.starts_with(b"/") && entry.ends_with(name.as_bytes()));
    let folders = Environment::current()
        .list("LD_LIBRARY_PATH")
        .into_iter()
        .map(PathBuf::from)
        .chain(more_folders.iter().cloned());
    let candidates = folders
        .map(|folder| folder.join(name))
        .chain(cached.map(|entry| String::from_utf8_lossy(entry).as_ref().into()));
    let mut found = Vec::new();
    for path in
        candidates.filter_map(|path| path.canonicalize().ok()).filter(|path| is_64_bit(path)).map(|path| display(&path))
    {
        if !found.contains(&path) {
            found.push(path);
        }
    }
    found
}

fn is_found(library: &str) -> bool {
    !library.contains('/') && !find(library.trim()).is_empty()
}

fn is_64_bit(library: &Path) -> bool {
    let mut start = [0; 5];
    std::fs::File::open(library).and_then(|mut file| std::io::Read::read_exact(&mut file, &mut start)).is_ok()
        && start == *b"\x7fELF\x02"
}

/// Known driver libraries that no registration leads to.
pub fn unregistered_drivers(registered: &[Driver]) -> Vec<UnregisteredDriver> {
    let folders: Vec<_> = DRIVER_FOLDERS.iter().flat_map(|pattern| matching(Path::new("/"), pattern)).collect();
    let stem = |library: &str| file_name(library.trim()).split(".so").next().map(String::from);
    // A name that the system finds has failed for another reason.
    let is_lost = |driver: &Driver| {
        matches!(driver.state, DriverState::NotLoadable { .. }) && driver.path.is_none() && !is_found(&driver.library)
    };
    let unnamed = DRIVERS
        .iter()
        .filter(|(name, _)| registered.iter().all(|driver| is_lost(driver) || stem(&driver.library) != stem(name)));
    let found = unnamed.filter_map(|(name, vendor)| Some((find_with(name, &folders).into_iter().next()?, *vendor)));
    let unused = found.filter(|(path, _)| registered.iter().all(|driver| driver.path.as_ref() != Some(path)));
    unused.map(|(path, gpu_vendor_id)| UnregisteredDriver { path, gpu_vendor_id }).collect()
}
