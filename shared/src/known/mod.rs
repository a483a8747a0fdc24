//! What is known about OpenCL beyond one report: what its errors and build logs mean, and why runtimes offer no device.

pub mod build_logs;
pub mod entry_points;
pub mod errors;
pub mod omissions;
pub mod runtimes;
pub mod windows;

/// Whose fault a failure is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Blame {
    /// The program or its kernel asks for what is wrong, or for more than the device has.
    Program,
    Driver,
    /// The failure alone does not say.
    Either,
}
