//! Everything about clscope reports that needs no files, clock, OpenCL or DOM.
//!
//! [`import::read`] turns a file's bytes into reports, [`compare::Comparison`] diagnoses and compares
//! them, and [`render`] draws that.

#![forbid(unsafe_code)]

pub mod compare;
pub mod findings;
pub mod import;
pub mod math;
pub mod measured;
pub mod needs;
pub mod page;
pub mod physical;
pub mod property;
pub mod render;
pub mod report;
pub mod reproducer;
pub mod scrub;
pub mod speed;
pub mod words;

#[cfg(test)]
mod fixtures;
