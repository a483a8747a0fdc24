//! A capture: a zip file with a JSON manifest, and with each source and each content once.

mod choice;
mod manifest;
mod read;
#[cfg(any(can_watch, test))]
mod write;

pub use choice::Choice;
pub use manifest::*;
pub use read::Capture;
#[cfg(can_watch)]
pub use write::write;

#[cfg(test)]
mod tests;
