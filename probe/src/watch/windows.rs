//! The program's process on Windows. It keeps the probe's streams and console, so Ctrl-C reaches both.

#[path = "../../watcher/hooks/windows/preload.rs"]
mod preload;

use super::format::WATCHER_FILE;
use super::process::{CannotStart, Interruption};
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::os::windows::io::{AsRawHandle, HandleOrInvalid, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{self, Command, ExitStatus};
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::time::Duration;
use tempfile::TempDir;
use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};
use windows_sys::Win32::System::Diagnostics::ToolHelp::*;
use windows_sys::Win32::System::Threading::*;

pub const TEMPORARY: &str = "TMP";

static RECEIVED: AtomicU32 = AtomicU32::new(u32::MAX);

/// Where the private folder may go, best first.
pub fn folders() -> impl Iterator<Item = PathBuf> {
    [std::env::temp_dir()].into_iter().chain(std::env::home_dir())
}

pub fn private_folder(parent: &Path) -> Result<TempDir> {
    Ok(tempfile::Builder::new().prefix("clscope-").tempdir_in(parent)?)
}

/// All 32 bits, which tell an exception from an exit.
pub fn exit_code(status: ExitStatus) -> i32 {
    status.code().unwrap_or(0)
}

pub struct Child(process::Child);

extern "system" fn outlast(event: u32) -> i32 {
    RECEIVED.store(event, SeqCst);
    1
}

/// A suspended process has only one.
fn first_thread(process: u32) -> Option<OwnedHandle> {
    let mut entry = THREADENTRY32 { dwSize: size_of::<THREADENTRY32>() as u32, ..Default::default() };
    // SAFETY: each handle is this function's own or marks a failure, and the entry gives its size.
    unsafe {
        let threads = HandleOrInvalid::from_raw_handle(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0));
        let threads = OwnedHandle::try_from(threads).ok()?;
        let mut has_entry = Thread32First(threads.as_raw_handle(), &mut entry) != 0;
        while has_entry && entry.th32OwnerProcessID != process {
            has_entry = Thread32Next(threads.as_raw_handle(), &mut entry) != 0;
        }
        let open = || OpenThread(THREAD_SET_CONTEXT | THREAD_SUSPEND_RESUME, 0, entry.th32ThreadID);
        HandleOrNull::from_raw_handle(has_entry.then(open)?).try_into().ok()
    }
}

impl Child {
    pub fn start(command: &[OsString], folder: &Path) -> Result<Self> {
        let started = Command::new(&command[0]).args(&command[1..]).creation_flags(CREATE_SUSPENDED).spawn();
        let mut process = started.map_err(|error| CannotStart(command[0].clone(), error))?;
        let thread = first_thread(process.id()).context("cannot reach the program's first thread");
        let thread = thread.inspect_err(|_| _ = process.kill())?;
        // SAFETY: the process is new and suspended, and the handler only stores a number.
        unsafe {
            preload::preload(
                process.as_raw_handle() as usize,
                thread.as_raw_handle() as usize,
                &folder.join(WATCHER_FILE),
            );
            SetConsoleCtrlHandler(Some(outlast), 1);
            ResumeThread(thread.as_raw_handle());
        }
        Ok(Self(process))
    }

    pub fn wait(&mut self, at_most: Duration) -> Option<ExitStatus> {
        // SAFETY: the handle is live.
        unsafe { WaitForSingleObject(self.0.as_raw_handle(), at_most.as_millis() as u32) };
        self.0.try_wait().ok().flatten()
    }

    /// The last one that asked it to end.
    pub fn interruption(&self) -> Option<Interruption> {
        let (name, is_for_all) = match RECEIVED.load(SeqCst) {
            u32::MAX => return None,
            CTRL_C_EVENT => ("Ctrl-C", false),
            CTRL_BREAK_EVENT => ("Ctrl-Break", true),
            _ => ("the closing of its window", true),
        };
        Some(Interruption { name: name.into(), is_for_all })
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        // SAFETY: it removes the handler that was added.
        unsafe { SetConsoleCtrlHandler(Some(outlast), 0) };
    }
}
