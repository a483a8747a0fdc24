//! How a process ended, in words.

use std::process::ExitStatus;

pub fn describe(status: ExitStatus) -> String {
    killer(status).unwrap_or_else(|| format!("exit status {}", status.code().unwrap_or(-1)))
}

/// The signal, unless it exited by itself.
#[cfg(unix)]
pub fn killer(status: ExitStatus) -> Option<String> {
    let number = std::os::unix::process::ExitStatusExt::signal(&status)?;
    Some(nix::sys::signal::Signal::try_from(number).map_or(format!("signal {number}"), |signal| signal.to_string()))
}

/// The exception, unless it exited by itself. Windows gives either as the exit code.
#[cfg(windows)]
pub fn killer(status: ExitStatus) -> Option<String> {
    let code = status.code()? as u32;
    let name = match code {
        0xc000_0005 => "an access violation",
        0xc000_001d => "an illegal instruction",
        0xc000_007b => "a DLL for another architecture",
        0xc000_0094 => "a division by zero",
        0xc000_00fd => "a stack overflow",
        0xc000_0135 => "a missing DLL",
        0xc000_0139 => "a function that a DLL lacks",
        0xc000_013a => "Ctrl-C",
        0xc000_0374 => "a corrupted heap",
        0xc000_0409 => "an abort",
        0xe06d_7363 => "an uncaught C++ exception",
        0x8000_0001..=0x8000_0004 | 0xc000_0000..=0xc000_ffff => "an exception",
        _ => return None,
    };
    Some(format!("{name}, {code:#x}"))
}
