//! Devices that are listed but run nothing.

use super::{Finding, Kind, Severity};
use crate::report::{CheckId, Located, Report};

const UNUSABLE: Kind = Kind { id: "device-unusable", when: "A context, a queue or a trivial kernel fails." };
pub const KINDS: &[Kind] = &[UNUSABLE];

pub fn find(report: &Report) -> Option<Finding> {
    let evidence = |at: Located| {
        // Some devices run only binaries or built-in kernels, and say so.
        let has_compiler = at.device.answers.is_true("CL_DEVICE_COMPILER_AVAILABLE") != Some(false);
        let Some(failure) =
            at.device.broken_by().filter(|_| has_compiler || at.device.passed(&CheckId::Queue) != Some(true))
        else {
            return Vec::new();
        };
        let optimiser = (at.device.passed(&CheckId::KernelUnoptimised) == Some(true))
            .then(|| "It works with -cl-opt-disable, so the optimiser is at fault".into());
        [failure.to_string()].into_iter().chain(failure.log_evidence()).chain(optimiser).collect()
    };
    let title = |names| format!("Not even a trivial kernel runs on {names}");
    let remedy =
        "Choose another device, or update this driver: it may be older than the hardware, or only partly installed.";
    UNUSABLE.on_devices(report, Severity::Error, evidence, title, remedy)
}

#[cfg(test)]
mod tests {
    use super::super::{fires, quiet};
    use crate::fixtures::*;
    use crate::report::*;

    #[test]
    fn a_failed_build_counts_unless_there_is_no_compiler() {
        let mut report = with_changed_device(|device| {
            device.checks.insert(CheckId::Queue, Attempt::Ok(None));
            device.checks.insert(CheckId::Kernel, Attempt::Failed(build_failure("error: no libclc")));
        });
        assert_eq!(fires(&report, "device-unusable").evidence[1], "Build log: error: no libclc");
        report.platforms[0].devices[0].answers.record("CL_DEVICE_COMPILER_AVAILABLE", Ok(Value::Bool(false)));
        quiet(&report);
    }
}
