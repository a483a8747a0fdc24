//! Runs the real `probe` binary on a made-up machine: a temporary folder with chosen drivers registered.

#![cfg(target_os = "linux")]

mod build;
mod machine;
mod mock;
mod outcome;
pub mod planted;
pub mod programs;
pub mod runtime;
#[path = "../mock-driver/src/script.rs"]
pub mod script;
pub mod wine;

pub use build::BUILT;
pub use machine::{Machine, Running, wait_until};
pub use mock::{Mock, query};
pub use outcome::{Collected, Finding, Findings, Outcome, row};
