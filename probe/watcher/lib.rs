//! The library that `probe run` preloads into a program. `build.rs` compiles it, and the probe carries it.
//!
//! It leaves the choice of drivers to the program's own loader. When that opens a driver, the watcher puts its own
//! entries into the driver's dispatch table, which every loader calls through, however it was linked or opened.
//! It forwards each call, holds no verdicts, starts no threads and prints nothing.

#![cfg(all(any(all(target_os = "linux", target_env = "gnu"), windows), target_arch = "x86_64"))]

// The probe uses the other half.
#[allow(dead_code)]
#[macro_use]
mod format;
mod dispatch;
mod driver;
mod hash;
mod hooks;
mod journal;
mod observe;
mod os;
mod raw;
