//! The program's process on Linux. It keeps the probe's streams and terminal, and gets the signals that are sent to the probe.

use super::format::{FOLDER_VARIABLE, WATCHER_FILE};
use super::process::{CannotStart, Interruption};
use anyhow::{Result, ensure};
use nix::sys::signal::{SaFlags, SigAction, SigHandler, SigSet, Signal, sigaction};
use nix::sys::statvfs::{FsFlags, statvfs};
use std::ffi::OsString;
use std::fs::Permissions;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use tempfile::TempDir;

const ENDING: [Signal; 4] = [Signal::SIGINT, Signal::SIGQUIT, Signal::SIGTERM, Signal::SIGHUP];
const OTHERS: [Signal; 2] = [Signal::SIGUSR1, Signal::SIGUSR2];

static CHILD: AtomicI32 = AtomicI32::new(0);
static RECEIVED: AtomicI32 = AtomicI32::new(0);

pub const TEMPORARY: &str = "TMPDIR";

/// Where the private folder may go, best first.
pub fn folders() -> impl Iterator<Item = PathBuf> {
    let named =
        ["XDG_RUNTIME_DIR", "XDG_CACHE_HOME", "HOME"].into_iter().filter_map(std::env::var_os).map(PathBuf::from);
    [std::env::temp_dir()].into_iter().chain(named).chain(["/var/tmp", "/dev/shm", "."].map(PathBuf::from))
}

pub fn private_folder(parent: &Path) -> Result<TempDir> {
    let parent = parent.canonicalize()?;
    ensure!(!statvfs(&parent)?.flags().contains(FsFlags::ST_NOEXEC), "it is mounted noexec");
    ensure!(!parent.to_string_lossy().contains([' ', ':']), "LD_PRELOAD cannot name it");
    Ok(tempfile::Builder::new().prefix("clscope-").permissions(Permissions::from_mode(0o700)).tempdir_in(parent)?)
}

/// As a shell gives it.
pub fn exit_code(status: ExitStatus) -> i32 {
    status.code().or(status.signal().map(|signal| 128 + signal)).unwrap_or(0)
}

pub struct Child {
    ended: Receiver<io::Result<ExitStatus>>,
    earlier_actions: Vec<(Signal, SigAction)>,
}

extern "C" fn pass_on(number: i32, info: *mut libc::siginfo_t, _: *mut libc::c_void) {
    if ENDING.iter().any(|signal| *signal as i32 == number) {
        RECEIVED.store(number, SeqCst);
    }
    // SAFETY: the kernel passes valid information, and kill may be called in a handler.
    unsafe {
        // What a terminal sends has reached the program already.
        if (*info).si_code != libc::SI_KERNEL && CHILD.load(SeqCst) > 0 {
            libc::kill(CHILD.load(SeqCst), number);
        }
    }
}

/// `own` first, then what the variable already lists.
fn listed(name: &str, own: impl Into<OsString>) -> OsString {
    let given = std::env::var_os(name).filter(|given| !given.is_empty());
    [own.into()].into_iter().chain(given).collect::<Vec<_>>().join(":".as_ref())
}

impl Child {
    pub fn start(command: &[OsString], folder: &Path) -> Result<Self> {
        let (sender, ended) = mpsc::channel();
        let mut child = Self { ended, earlier_actions: Vec::new() };
        let action = SigAction::new(SigHandler::SigAction(pass_on), SaFlags::SA_RESTART, SigSet::empty());
        for signal in ENDING.into_iter().chain(OTHERS) {
            // SAFETY: the handler only stores a number and sends a signal.
            unsafe {
                let earlier = sigaction(signal, &action)?;
                // As under nohup: the program must inherit that.
                if matches!(earlier.handler(), SigHandler::SigIgn) {
                    sigaction(signal, &earlier)?;
                }
                child.earlier_actions.push((signal, earlier));
            }
        }
        let mut program = Command::new(&command[0]);
        program
            .args(&command[1..])
            .env("LD_PRELOAD", listed("LD_PRELOAD", folder.join(WATCHER_FILE)))
            .env(FOLDER_VARIABLE, folder);
        // AddressSanitizer would refuse to start behind a preloaded library.
        program.env("ASAN_OPTIONS", listed("ASAN_OPTIONS", "verify_asan_link_order=0"));
        let mut process = program.spawn().map_err(|error| CannotStart(command[0].clone(), error))?;
        CHILD.store(process.id() as i32, SeqCst);
        std::thread::Builder::new().spawn(move || {
            let status = process.wait();
            CHILD.store(0, SeqCst);
            sender.send(status)
        })?;
        Ok(child)
    }

    pub fn wait(&mut self, at_most: Duration) -> Option<ExitStatus> {
        // Waiting fails only where SIGCHLD is ignored, which discards the status.
        self.ended.recv_timeout(at_most).ok().map(Result::unwrap_or_default)
    }

    /// The last one that asked it to end.
    pub fn interruption(&self) -> Option<Interruption> {
        let signal = Signal::try_from(RECEIVED.load(SeqCst)).ok()?;
        Some(Interruption { name: signal.to_string(), is_for_all: signal != Signal::SIGINT })
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        for (signal, earlier) in &self.earlier_actions {
            // SAFETY: it is what was there before.
            let _ = unsafe { sigaction(*signal, earlier) };
        }
    }
}
