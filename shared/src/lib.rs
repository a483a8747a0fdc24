//! Reads, diagnoses and compares the reports of clscope, the OpenCL probe. It uses no files, clock or OpenCL.
//!
//! ```
//! use clscope_shared::{compare::Comparison, findings, import, render};
//!
//! let ticket = "It fails here:\nPlatform #0: Clover\nPlatform #1: Acme\n `-- Device #0: Acme GPU\n";
//! let reports = import::read("ticket", ticket.as_bytes())?;
//! let report = &reports[0].report;
//! assert_eq!(report.devices().map(|at| at.device.name()).collect::<Vec<_>>(), ["Acme GPU"]);
//! assert_eq!(findings::of(report)[0].id, "platform-without-devices");
//! let markdown = render::markdown(&Comparison::of(&reports), render::Scope::Everything);
//! assert!(markdown.contains("No devices on Clover"));
//! # Ok::<(), import::Error>(())
//! ```
//!
//! # What later releases keep
//!
//! All that this documentation shows. Structs gain fields and enums gain variants, so read the types and do not
//! build them, and give every `match` a `_` arm. Hidden items serve the probe and the viewer of the same version.

#![forbid(unsafe_code)]

pub mod compare;
pub mod findings;
pub mod health;
pub mod import;
pub mod needs;
pub mod render;
pub mod report;

mod facts;
#[doc(hidden)]
pub mod known;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod math;
#[doc(hidden)]
pub mod measured;
#[doc(hidden)]
pub mod named;
#[doc(hidden)]
pub mod names;
#[doc(hidden)]
pub mod page;
mod paste;
#[doc(hidden)]
pub mod property;
#[doc(hidden)]
pub mod reproducer;
#[doc(hidden)]
pub mod scrub;
#[doc(hidden)]
pub mod speed;
#[doc(hidden)]
pub mod spellings;
mod usage;
#[doc(hidden)]
pub mod words;

#[cfg(test)]
mod fixtures;
