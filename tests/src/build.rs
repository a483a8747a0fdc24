//! Builds the probe and the mock driver once per process, since Cargo cannot make them dependencies of a test.

use serde::Deserialize;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

pub struct Built {
    pub probe: PathBuf,
    pub mock_driver: PathBuf,
}

#[derive(Deserialize)]
struct Artifact {
    filenames: Vec<PathBuf>,
}

pub static BUILT: LazyLock<Built> = LazyLock::new(|| {
    let profile = if cfg!(debug_assertions) { "dev" } else { "release" };
    build(Command::new(env!("CARGO")), &["--profile", profile], ["probe", "libclscope_mock_driver.so"])
});

pub static BUILT_FOR_WINDOWS: LazyLock<Built> = LazyLock::new(|| {
    let mut cargo = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/with-targets.sh"));
    cargo.arg("cargo").env("CLSCOPE_CACHE", crate::runtime::cache());
    build(cargo, &["--profile", "wine", "--target", "x86_64-pc-windows-gnu"], ["probe.exe", "clscope_mock_driver.dll"])
});

fn build(mut cargo: Command, options: &[&str], [probe, mock_driver]: [&str; 2]) -> Built {
    let output = cargo
        .args(["build", "--quiet", "--message-format=json-render-diagnostics"])
        .args(["-p", "clscope-probe", "-p", "clscope-mock-driver"])
        .args(options)
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
        .stderr(Stdio::inherit())
        .output()
        .expect("cargo runs");
    assert!(output.status.success(), "the probe and the mock driver do not build");
    let messages = output.stdout.split(|byte| *byte == b'\n');
    let artifacts = messages.filter_map(|message| serde_json::from_slice::<Artifact>(message).ok());
    let files: Vec<_> = artifacts.flat_map(|artifact| artifact.filenames).collect();
    let file = |name| files.iter().find(|file| file.ends_with(name)).expect("cargo names what it built").clone();
    Built { probe: file(probe), mock_driver: file(mock_driver) }
}

impl Built {
    /// Kept between runs, because compiling kernels is most of the tests' time.
    pub fn kernel_cache(&self) -> PathBuf {
        self.probe.with_file_name("kernel-cache")
    }
}
