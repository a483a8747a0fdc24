//! Reads OpenCL C, as far as that can be done without a device's compiler.

mod condition;
mod includes;
#[cfg(can_watch)]
mod inlining;
mod log;
mod options;
mod outline;
mod reader;
mod tokens;

pub use includes::{MISSING_INCLUDE, rewritten, without_includes};
#[cfg(can_watch)]
pub use inlining::with_includes;
pub use log::without_source;
pub use options::Options;
pub use outline::{Layout, Outline, Reach};
pub use reader::uses;
pub use tokens::is_name;
