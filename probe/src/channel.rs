//! What supervisor and worker say to each other, and the worker's ends of the pipes, which drivers cannot reach.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{OnceLock, mpsc};

/// What a supervisor sends, one to a line.
#[derive(Serialize, Deserialize)]
pub enum Order {
    Serve {
        request: String,
        arguments: Box<RawValue>,
    },
    /// Exit as a program would, which runs the drivers' clean-up.
    Exit,
}

/// What a worker sends, one to a line.
#[derive(Serialize, Deserialize)]
pub enum Notice {
    Calling(String),
    Returned,
    /// So many more inputs of a sweep are done.
    Progress(u64),
    Reply(Box<RawValue>),
    /// The worker's own code failed, which says nothing about the driver.
    Trouble(String),
}

static TO_SUPERVISOR: OnceLock<File> = OnceLock::new();

/// Takes over stdin and stdout. From then on, whatever is printed goes to stderr.
pub fn open() -> io::Result<mpsc::Receiver<Order>> {
    let (input, mut output) = os::take_standard_streams()?;
    // Ends any line that a preloaded library began.
    output.write_all(b"\n")?;
    TO_SUPERVISOR.get_or_init(|| output);
    let (sender, requests) = mpsc::channel();
    // The pipe closes however the supervisor ends, and this thread sees it even while a driver hangs.
    let reader = std::thread::Builder::new().spawn(move || {
        for line in BufReader::new(input).lines().map_while(Result::ok) {
            let Ok(true) = serde_json::from_str(&line).map(|request| sender.send(request).is_ok()) else { break };
        }
        os::die()
    });
    reader.inspect_err(|error| send(&Notice::Trouble(format!("a worker cannot start a thread: {error}"))))?;
    Ok(requests)
}

pub fn send(notice: &Notice) {
    let mut line = serde_json::to_vec(notice).expect("notices have only string keys");
    line.push(b'\n');
    if TO_SUPERVISOR.get().is_some_and(|mut pipe| pipe.write_all(&line).is_err()) {
        os::die();
    }
}

/// Names a driver call before making it, so that the supervisor can time it and knows where a crash was.
/// Calls within an announced one go under its name.
pub fn announced<T>(call: &str, make: impl FnOnce() -> T) -> T {
    static IS_IN_CALL: AtomicBool = AtomicBool::new(false);
    if IS_IN_CALL.swap(true, Ordering::Relaxed) {
        return make();
    }
    send(&Notice::Calling(call.into()));
    let outcome = make();
    IS_IN_CALL.store(false, Ordering::Relaxed);
    float_environment::restore();
    send(&Notice::Returned);
    outcome
}

pub fn report_progress(inputs: u64) {
    send(&Notice::Progress(inputs));
}

#[cfg(unix)]
mod os {
    use nix::sys::resource::{Resource, setrlimit};
    use nix::unistd::{dup2_stdin, dup2_stdout};
    use std::fs::File;
    use std::io;
    use std::os::fd::AsFd;

    pub fn take_standard_streams() -> io::Result<(File, File)> {
        let streams = (io::stdin().as_fd().try_clone_to_owned()?, io::stdout().as_fd().try_clone_to_owned()?);
        dup2_stdin(File::open("/dev/null")?)?;
        dup2_stdout(io::stderr())?;
        // Crashes are expected here, and must not leave core files in the user's folder.
        setrlimit(Resource::RLIMIT_CORE, 0, 0)?;
        Ok((streams.0.into(), streams.1.into()))
    }

    /// Ends this process and whatever the driver started, without running the driver's clean-up.
    pub fn die() -> ! {
        // Fails harmlessly unless this process leads a group, as the supervisor makes it.
        let _ = nix::sys::signal::killpg(nix::unistd::getpid(), nix::sys::signal::SIGKILL);
        // SAFETY: `_exit` has no preconditions.
        unsafe { libc::_exit(1) }
    }
}

#[cfg(windows)]
mod os {
    use std::fs::File;
    use std::io;
    use std::os::windows::io::{AsHandle, AsRawHandle, IntoRawHandle};
    use windows_sys::Win32::System::Console::{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle};
    use windows_sys::Win32::System::Diagnostics::Debug::{SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode};
    use windows_sys::Win32::System::Threading::{GetCurrentProcess, TerminateProcess};

    pub fn take_standard_streams() -> io::Result<(File, File)> {
        let streams = (io::stdin().as_handle().try_clone_to_owned()?, io::stdout().as_handle().try_clone_to_owned()?);
        // A DLL's C runtime inspects stdin as it starts, and on a pipe that waits behind the read for the next request.
        let nothing = File::open("NUL")?.into_raw_handle();
        // SAFETY: these take plain numbers and live handles. The C runtime and Windows each keep their own streams.
        unsafe {
            libc::dup2(libc::open_osfhandle(nothing as isize, libc::O_RDONLY), 0);
            SetStdHandle(STD_INPUT_HANDLE, nothing);
            libc::dup2(2, 1);
            SetStdHandle(STD_OUTPUT_HANDLE, io::stderr().as_raw_handle());
            SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
        }
        Ok((streams.0.into(), streams.1.into()))
    }

    pub fn die() -> ! {
        // SAFETY: the pseudo-handle of the current process is always valid.
        unsafe { TerminateProcess(GetCurrentProcess(), 1) };
        std::process::abort()
    }
}

/// A CPU driver may run kernels on the calling thread and leave it flushing subnormals,
/// which would corrupt the host reference.
mod float_environment {
    #[cfg(target_arch = "x86_64")]
    pub fn restore() {
        let default_mxcsr = 0x1f80u32;
        // SAFETY: this is the state that Rust assumes throughout.
        unsafe { std::arch::asm!("ldmxcsr [{}]", in(reg) &default_mxcsr, options(nostack, readonly)) }
    }

    #[cfg(target_arch = "aarch64")]
    pub fn restore() {
        // SAFETY: this is the state that Rust assumes throughout.
        unsafe { std::arch::asm!("msr fpcr, xzr", options(nostack, nomem)) }
    }

    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    pub fn restore() {}
}
