//! The inside of the `probe` command. It is a library only so that the project's tests can reach it:
//! programs should use the command, or `clscope-shared`.

#![doc(hidden)]

mod capture;
mod channel;
mod cl;
pub mod cli;
mod collect;
pub mod commands;
mod inventory;
mod measure;
mod output;
pub mod precision;
mod replay;
mod resources;
mod serve;
mod setup;
mod source;
mod stop;
#[cfg(can_watch)]
mod watch;
mod worker;
