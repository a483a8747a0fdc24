//! The experiments on a device other than the math built-ins.

mod behaviour;
mod checks;
mod interpolation;
mod speed;
mod stopwatch;
mod user_program;

pub use behaviour::MeasureBehaviour;
pub use checks::{KernelMultiple, RunCheck};
pub use interpolation::MeasureInterpolation;
pub use speed::MeasureSpeed;
pub use user_program::{BuildUserProgram, SourceFile};

use crate::cl::{self, Compute, Kernel};

/// The largest power of two up to `wanted` that a kernel may be launched with.
pub fn group_size(compute: &Compute, kernel: &Kernel, wanted: usize) -> cl::Result<usize> {
    Ok(1 << wanted.min(compute.work_group_limit(kernel)?).ilog2())
}
