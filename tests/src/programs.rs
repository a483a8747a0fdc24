//! The programs that are watched in tests and benchmarks, each as a command line.

use crate::build::BUILT;
use crate::runtime;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

pub fn source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("e2e/programs").join(name)
}

fn compiled(name: &str, libraries: &[&str]) -> String {
    let program = BUILT.probe.with_file_name(name);
    let mut compiler = Command::new("cc");
    compiler.arg(source(&format!("{name}.c"))).arg("-o").arg(&program).args(libraries).arg("-l:libOpenCL.so.1");
    assert!(compiler.status().expect("cc runs").success(), "{name}.c does not compile");
    program.display().to_string()
}

/// Takes the name of a way to go wrong.
pub static CASES: LazyLock<String> = LazyLock::new(|| compiled("cases", &["-pthread"]));
/// CLBlast's SGEMM, or with any argument its DAXPY.
pub static BLAS: LazyLock<String> = LazyLock::new(|| compiled("blas", &["-lclblast"]));

/// Takes pairs of a source and its options.
pub static REPRODUCE: LazyLock<String> = LazyLock::new(|| compiled("reproduce", &[]));

static LAUNCHES: LazyLock<String> = LazyLock::new(|| compiled("launches", &[]));

/// `steps` are names of kernels in `launches.cl`, or `binary`, `svm` or `print`.
pub fn launches(steps: &str) -> String {
    launches_of(&source("launches.cl"), steps)
}

pub fn launches_of(file: &Path, steps: &str) -> String {
    format!("{} {} {} {steps}", *LAUNCHES, file.display(), source("").display())
}

/// Opens the loader at run time.
pub const HASHCAT: &str =
    "hashcat --force -O -m 0 -a 3 --potfile-disable --quiet 187ef4436122d1cc2f40dc2b92f0eba0 ?l?l";

/// `video` is as in `size=128x96:duration=1`.
pub fn ffmpeg(video: &str, format: &str, filter: &str) -> String {
    format!(
        "ffmpeg -v error -init_hw_device opencl=o -filter_hw_device o -f lavfi -i testsrc2=rate=5:{video} \
         -vf format={format},hwupload,{filter},hwdownload,format={format} -f md5 -"
    )
}

/// pyopencl brings its own loader.
pub fn springs() -> Option<String> {
    let packages = runtime::installed("pyopencl")?;
    Some(format!(
        "env PYTHONPATH={} PYOPENCL_NO_CACHE=1 python3 {}",
        packages.display(),
        source("springs.py").display()
    ))
}
