//! Runs a program under the watcher, and sums up the journal that it leaves.

mod builds;
mod capturing;
mod folder;
// The watcher uses the other half.
#[allow(dead_code, unused_macros)]
#[path = "../../watcher/format/mod.rs"]
mod format;
mod journal;
mod kernels;
#[cfg(unix)]
mod linux;
mod naming;
mod process;
mod summary;
mod surroundings;
#[cfg(windows)]
mod windows;

pub use folder::{Folder, Wishes};
pub use process::CannotStart;
pub use surroundings::Surroundings;

use crate::capture::Manifest;
use anyhow::Result;
use clscope_shared::report::{Ending, Run, file_name};
use journal::Journal;
#[cfg(unix)]
use linux as os;
use os::Child;
use std::ffi::OsString;
use std::time::{Duration, Instant};
use summary::Summariser;
#[cfg(windows)]
use windows as os;

const LOOK_EVERY: Duration = Duration::from_millis(100);
const SAVE_EVERY: Duration = Duration::from_secs(1);
/// The share of the time that saving may take from the program is one in this many.
const SAVING_SHARE: u32 = 100;

pub struct Watched {
    pub run: Run,
    /// As a shell gives it.
    pub status: i32,
    /// The program's loader, and the variables that bear on OpenCL as it had them. Absent if it was never seen.
    pub surroundings: Option<Surroundings>,
    /// Whoever sent the signal wants the probe to end soon too.
    pub was_told_to_end: bool,
    /// If one was wished for, with the folder that has its contents.
    pub capture: Option<(Manifest, Folder)>,
}

/// `save` gets the run so far, first before the program starts. It must not fail the program later, so only that call may fail.
pub fn watch(command: &[OsString], wishes: &Wishes, save: impl Fn(Run) -> Result<()>) -> Result<Watched> {
    let folder = Folder::new(wishes)?;
    let program = file_name(&command[0].to_string_lossy()).to_string();
    let mut summariser = Summariser::new(Run { program, digests: wishes.digests, ..Run::default() }, &folder);
    save(summariser.run(&Journal::read(&folder)?))?;
    let (started, mut child) = (Instant::now(), Child::start(command, folder.path())?);
    let (mut next_save, mut moment, mut moment_began) = (started + SAVE_EVERY, Vec::new(), started);
    let mut before_signal = None;
    let status = loop {
        if let Some(status) = child.wait(LOOK_EVERY) {
            break status;
        }
        let now = Journal::moment(&folder).unwrap_or_default();
        if now != moment {
            (moment, moment_began) = (now, Instant::now());
        }
        if child.interruption().is_none() && Instant::now() >= next_save {
            let saving = Instant::now();
            if let Ok(journal) = Journal::read(&folder) {
                let (seconds, stalled_seconds) =
                    (started.elapsed().as_secs_f64(), moment_began.elapsed().as_secs_f64());
                let run = Run { seconds, stalled_seconds, ..summariser.run(&journal) };
                before_signal = Some((run.in_progress.clone(), run.in_flight.clone(), stalled_seconds));
                let _ = save(run);
            }
            next_save = Instant::now() + SAVE_EVERY.max(saving.elapsed() * SAVING_SHARE);
        }
    };
    let (seconds, stalled_seconds, signal) =
        (started.elapsed().as_secs_f64(), moment_began.elapsed().as_secs_f64(), child.interruption());
    drop(child);
    let journal = Journal::read(&folder)?;
    let ending = match crate::worker::killer(status) {
        Some(signal) => Ending::Killed { signal },
        None => Ending::Exited { status: os::exit_code(status) },
    };
    let stopped_by = signal.as_ref().map(|signal| signal.name.clone());
    let mut run = Run { ending: Some(ending), stopped_by, seconds, ..summariser.run(&journal) };
    match before_signal {
        _ if !run.in_progress.is_empty() => run.stalled_seconds = stalled_seconds,
        // A program that handles the signal leaves its calls before it ends.
        Some(before) if signal.is_some() && !before.0.is_empty() => {
            (run.in_progress, run.in_flight, run.stalled_seconds) = before
        }
        _ => {}
    }
    let manifest = wishes.capture_limit.map(|_| capturing::manifest(&run.program, &journal, &folder));
    Ok(Watched {
        run,
        status: os::exit_code(status),
        surroundings: surroundings::surroundings(&journal, &folder),
        was_told_to_end: signal.is_some_and(|signal| signal.is_for_all),
        capture: manifest.map(|manifest| (manifest, folder)),
    })
}
