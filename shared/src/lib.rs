//! Everything about clscope reports that needs no files, clock, OpenCL or DOM.

#![forbid(unsafe_code)]

pub mod math;
pub mod measured;
pub mod property;
pub mod report;
pub mod scrub;

#[cfg(test)]
mod fixtures;
