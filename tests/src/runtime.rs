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

fn variable(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// The folder that `scripts/setup.sh` installs into.
pub fn cache() -> PathBuf {
    let general = variable("XDG_CACHE_HOME").or(variable("HOME").map(|home| home.join(".cache"))).unwrap_or_default();
    variable("CLSCOPE_CACHE").unwrap_or(general.join("clscope"))
}

/// A path in that folder. `None` means that the test is to be skipped, which CI does not allow.
pub fn installed(name: &str) -> Option<PathBuf> {
    let prefix = cache().join(name);
    if prefix.exists() {
        return Some(prefix);
    }
    assert!(variable("CI").is_none(), "nothing in {}", prefix.display());
    // Not `eprintln!`, whose output the test runner hides.
    let notice = format!("skipped: nothing in {}\n", prefix.display());
    std::io::Write::write_all(&mut std::io::stderr(), notice.as_bytes()).expect("stderr is open");
    None
}

pub fn conda(name: &str) -> Option<Conda> {
    let prefix = installed(name)?;
    let mut files = prefix.join("etc/OpenCL/vendors").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let icd =
        files.find(|file| file.extension().is_some_and(|extension| extension == "icd")).expect("it has an .icd file");
    Some(Conda { prefix, library: std::fs::read_to_string(icd).unwrap().trim().into() })
}

/// The option that makes the probe go through another loader than the system's.
pub fn loader(name: &str) -> Option<String> {
    Some(format!("--loader {}/lib/libOpenCL.so.1", installed(&format!("loaders/{name}"))?.display()))
}
