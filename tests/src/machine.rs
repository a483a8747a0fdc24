//! A temporary folder with its own drivers, home and environment, in which the probe runs.

use crate::build::BUILT;
use crate::runtime::{POCL, RUSTICL};
use crate::script::{HANG_MARKER_EXTENSION, SCRIPT_EXTENSION};
use crate::{Collected, Findings, Mock, Outcome};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::{NamedTempFile, TempDir, TempPath};

/// Only there to turn a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(300);

pub struct Machine {
    root: TempDir,
    environment: BTreeMap<String, OsString>,
}

impl Machine {
    /// With the system's loader, and no driver registered.
    pub fn empty() -> Self {
        let root = tempfile::Builder::new().prefix("clscope-test").tempdir().unwrap();
        let [vendors, home, _] = ["vendors", "account", "current"].map(|name| {
            fs::create_dir(root.path().join(name)).unwrap();
            root.path().join(name)
        });
        fs::create_dir_all(BUILT.kernel_cache()).unwrap();
        Self { root, environment: BTreeMap::new() }
            .env("PATH", std::env::var_os("PATH").unwrap_or_default())
            .env("HOME", home)
            .env("OCL_ICD_VENDORS", vendors)
            .env("XDG_CACHE_HOME", BUILT.kernel_cache())
    }

    pub fn with_pocl() -> Self {
        Self::empty().driver("pocl", POCL)
    }

    pub fn with_rusticl() -> Self {
        Self::empty().driver("rusticl", RUSTICL).env("RUSTICL_ENABLE", "llvmpipe")
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.environment.insert(name.into(), value.as_ref().into());
        self
    }

    /// `account` is the home folder, `current` the working one, and `vendors` holds the `.icd` files.
    pub fn path(&self, relative: &str) -> PathBuf {
        self.root.path().join(relative)
    }

    pub fn file(self, relative: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, content)).unwrap();
        self
    }

    /// Registers a library in `<name>.icd`.
    pub fn driver(self, name: &str, library: impl AsRef<Path>) -> Self {
        self.file(&format!("vendors/{name}.icd"), format!("{}\n", library.as_ref().display()))
    }

    /// Installs a copy of the mock driver in the home folder and registers it, or gives it a new script.
    pub fn mock(self, mock: Mock) -> Self {
        let library = self.mock_library(&mock.name);
        fs::copy(&BUILT.mock_driver, &library).unwrap();
        fs::write(library.with_extension(SCRIPT_EXTENSION), serde_json::to_vec(&mock.script).unwrap()).unwrap();
        self.driver(&mock.name, library)
    }

    pub fn mock_library(&self, name: &str) -> PathBuf {
        self.path(&format!("account/lib{name}.so"))
    }

    pub fn await_hang_of(&self, name: &str) {
        wait_until("the mock hangs", || self.mock_library(name).with_extension(HANG_MARKER_EXTENSION).exists());
    }

    /// Any program, as this machine would run it.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(&self.environment).current_dir(self.path("current")).stdin(Stdio::null());
        command
    }

    pub fn start(&self, arguments: &[&str]) -> Running {
        let mut command = self.command(&BUILT.probe);
        command.args(arguments);
        Running::start(command)
    }

    pub fn run(&self, arguments: &[&str]) -> Outcome {
        self.start(arguments).finish()
    }

    /// Runs `probe collect` with options that are split at spaces, and expects exit code 0.
    pub fn collect(&self, options: &str) -> Collected {
        self.report("collect", options)
    }

    /// The same for `probe replay`.
    pub fn replay(&self, capture: &Path, options: &str) -> Collected {
        self.report("replay", &format!("{} {options}", capture.display()))
    }

    /// Watches a command, and gives its capture. The options are those of `probe run`.
    pub fn capture(&self, options: &str, command: &str) -> (TempPath, Collected) {
        let file = NamedTempFile::with_suffix(".zip").unwrap().into_temp_path();
        let run = self.watch(&format!("--capture {} {options}", file.display()), command);
        (file, run)
    }

    /// Runs a command line that is split at spaces, which must succeed, and gives its output.
    pub fn output_of(&self, line: &str) -> String {
        let mut words = line.split_whitespace();
        let mut command = self.command(words.next().unwrap());
        command.args(words);
        Running::start(command).finish().expect(0).stdout
    }

    fn report(&self, command: &str, options: &str) -> Collected {
        let file = NamedTempFile::with_suffix(".json").unwrap().into_temp_path();
        let arguments = [command, "-o", file.to_str().unwrap()].into_iter().chain(options.split_whitespace());
        let outcome = self.run(&arguments.collect::<Vec<_>>()).expect(0);
        Collected::read(file, outcome)
    }

    /// Runs `probe run` at the level `info`. The options and the command are split at spaces.
    pub fn watch(&self, options: &str, command: &str) -> Collected {
        let file = NamedTempFile::with_suffix(".json").unwrap().into_temp_path();
        let rest = format!("--level info {options} -- {command}");
        let arguments = ["run", "-o", file.to_str().unwrap()].into_iter().chain(rest.split_whitespace());
        let outcome = self.run(&arguments.collect::<Vec<_>>());
        Collected::read(file, outcome)
    }

    /// The findings of `probe diff`, which must exit with `code`.
    pub fn diff(left: &Collected, right: &Collected, code: i32) -> Findings {
        Findings::parse(
            &Self::empty().run(&["diff", left.path(), right.path(), "--format", "json"]).expect(code).stdout,
        )
    }

    /// The live processes that were started with this machine's home folder, however indirectly.
    pub fn processes(&self) -> Vec<PathBuf> {
        let marker = format!("HOME={}", self.path("account").display());
        let is_ours = |process: &PathBuf| {
            let environment = fs::read(process.join("environ")).unwrap_or_default();
            environment.split(|byte| *byte == 0).any(|variable| variable == marker.as_bytes())
        };
        fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path()).filter(is_ours).collect()
    }
}

pub struct Running {
    child: Child,
    stdout: File,
    stderr: File,
}

impl Running {
    pub fn start(mut command: Command) -> Self {
        let [stdout, stderr] = [(); 2].map(|()| tempfile::tempfile().unwrap());
        command.stdout(stdout.try_clone().unwrap()).stderr(stderr.try_clone().unwrap());
        Self { child: command.spawn().unwrap(), stdout, stderr }
    }

    pub fn signal(&self, signal: Signal) {
        kill(Pid::from_raw(self.child.id() as i32), signal).unwrap();
    }

    pub fn finish(mut self) -> Outcome {
        wait_until("the probe ends", || self.child.try_wait().unwrap().is_some());
        let [stdout, stderr] = [&self.stdout, &self.stderr].map(|mut file| {
            let mut text = String::new();
            file.rewind().and_then(|()| file.read_to_string(&mut text)).expect("the probe prints UTF-8");
            text
        });
        Outcome { code: self.child.wait().unwrap().code(), stdout, stderr }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}
