//! What starting and ending a program has in common on all systems.

use std::ffi::OsString;
use std::{fmt, io};

/// A signal or a key that asked the program to end.
pub struct Interruption {
    pub name: String,
    /// Whoever sent it wants the probe to end soon too.
    pub is_for_all: bool,
}

#[derive(Debug)]
pub struct CannotStart(pub OsString, pub io::Error);

impl CannotStart {
    /// As `env` and shells give it.
    pub fn status(&self) -> u8 {
        if self.1.kind() == io::ErrorKind::NotFound { 127 } else { 126 }
    }
}

impl fmt::Display for CannotStart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot run {}: {}", self.0.display(), self.1)
    }
}

impl std::error::Error for CannotStart {}
