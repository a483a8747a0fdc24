//! The real runtimes, each named as an `.icd` file names it.

use std::path::PathBuf;

pub const POCL: &str = "libpocl.so.2";
pub const POCL_PLATFORM: &str = "Portable Computing Language";
/// Has a device only under `RUSTICL_ENABLE`.
pub const RUSTICL: &str = "libRusticlOpenCL.so.1";
pub const CLOVER: &str = "libMesaOpenCL.so.1";
pub const OCLGRIND: &str = "/usr/lib/oclgrind/liboclgrind-rt-icd.so";

/// A runtime from conda-forge.
pub struct Conda {
    pub prefix: PathBuf,
    pub library: String,
}

/// `None` means that the test is to be skipped, which CI does not allow.
pub fn conda(name: &str) -> Option<Conda> {
    let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let general = variable("XDG_CACHE_HOME").or(variable("HOME").map(|home| home.join(".cache"))).unwrap_or_default();
    let prefix = variable("CLSCOPE_CACHE").unwrap_or(general.join("clscope")).join(name);
    let mut files =
        prefix.join("etc/OpenCL/vendors").read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let icd = files.find(|file| file.extension().is_some_and(|extension| extension == "icd"));
    let Some(library) = icd.and_then(|file| std::fs::read_to_string(file).ok()) else {
        assert!(variable("CI").is_none(), "no runtime in {}", prefix.display());
        // Not `eprintln!`, whose output the test runner hides.
        let notice = format!("skipped: no runtime in {}\n", prefix.display());
        std::io::Write::write_all(&mut std::io::stderr(), notice.as_bytes()).expect("stderr is open");
        return None;
    };
    Some(Conda { prefix, library: library.trim().into() })
}
