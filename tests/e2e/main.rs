//! The real `probe` binary, on real runtimes and on the mock driver.

#![cfg(target_os = "linux")]

mod canary;
mod clinfo;
mod commands;
mod common;
mod documents;
mod founding_cases;
mod health;
mod other_loaders;
mod output;
mod own_limits;
mod precision;
mod privacy;
mod properties;
mod real_programs;
mod released;
mod replaying;
mod replies;
mod reproducers;
mod setup;
mod signals;
mod stand_ins;
mod survival;
mod watching;
mod windows;
mod workload;
