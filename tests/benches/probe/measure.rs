//! Times a process and finds its peak memory.

use clscope_tests::Machine;
use nix::libc;
use std::fs;
use std::io::{Read, Seek};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

pub struct Cost {
    pub seconds: f64,
    /// The peak resident size of the largest single process.
    pub megabytes: f64,
}

/// Runs a command, which must exit with `code`.
#[expect(clippy::zombie_processes, reason = "wait4 reaps it, and gives the memory that `wait` does not")]
pub fn cost(command: &mut Command, code: i32) -> Cost {
    let mut stderr = tempfile::tempfile().unwrap();
    command.stdout(Stdio::null()).stderr(stderr.try_clone().unwrap());
    let started = Instant::now();
    let child = command.spawn().unwrap_or_else(|error| panic!("cannot run {:?}: {error}", command.get_program()));
    let (id, mut status) = (child.id() as libc::pid_t, 0);
    // SAFETY: `rusage` holds only integers, and both pointers are to live locals.
    let usage = unsafe {
        let mut usage = std::mem::zeroed();
        assert_eq!(libc::wait4(id, &mut status, 0, &mut usage), id);
        usage
    };
    let seconds = started.elapsed().as_secs_f64();
    let mut messages = Vec::new();
    stderr.rewind().and_then(|()| stderr.read_to_end(&mut messages)).unwrap();
    assert_eq!(ExitStatus::from_raw(status).code(), Some(code), "{command:?}\n{}", String::from_utf8_lossy(&messages));
    Cost { seconds, megabytes: megabytes(usage.ru_maxrss as f64) }
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Calls `run` and meanwhile adds up the resident megabytes of the machine's processes, less `allowance` for each
/// that has `library` loaded. Gives the largest sum.
pub fn peak_above(machine: &Machine, library: &str, allowance: f64, run: impl FnOnce() + Send) -> f64 {
    let above = |process: &Path| {
        let status = fs::read_to_string(process.join("status")).ok()?;
        let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.strip_suffix("kB"))?;
        let has_library = fs::read_to_string(process.join("maps")).ok()?.contains(library);
        Some((megabytes(resident.trim().parse().ok()?) - if has_library { allowance } else { 0.0 }).max(0.0))
    };
    std::thread::scope(|threads| {
        let (running, mut peak) = (threads.spawn(run), 0.0_f64);
        while !running.is_finished() {
            peak = peak.max(machine.processes().iter().filter_map(|process| above(process)).sum());
            std::thread::sleep(Duration::from_millis(10));
        }
        peak
    })
}

fn megabytes(kibibytes: f64) -> f64 {
    kibibytes * 1024.0 / 1e6
}
