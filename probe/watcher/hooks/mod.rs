//! How the watcher gets between a loader and its drivers.

#[cfg(unix)]
mod linux;
#[cfg(windows)]
mod windows;
