//! Replies that cannot be what was asked for.

use super::{Finding, Kind, Severity};
use crate::report::{Failure, Platform, Report};
use crate::words::series;

const BAD: Kind =
    Kind { id: "bad-reply", when: "A query succeeded with a reply of no size, the wrong size or an absurd one." };
pub const KINDS: &[Kind] = &[BAD];

pub fn find(report: &Report) -> Vec<Finding> {
    let judge = |platform: &Platform| {
        let of_devices =
            platform.devices.iter().flat_map(|device| &device.answers.errors).map(|error| ("clGetDeviceInfo", error));
        let errors = platform.answers.errors.iter().map(|error| ("clGetPlatformInfo", error)).chain(of_devices);
        let bad: Vec<_> = errors
            .filter(|(_, (_, failure))| matches!(failure, Failure::BadReply { .. }))
            .map(|(call, (name, failure))| (format!("{call}({name})"), failure))
            .collect();
        let driver = report.driver_of(platform).map_or(platform.name(), |driver| driver.name());
        let finding = BAD.with(
            Severity::Warning,
            format!("The driver {driver} gives unusable replies to {}", series(bad.iter().map(|(call, _)| call), 2)),
        );
        let remedy = "Programs that make these queries may read garbage or crash. Update the driver.";
        (!bad.is_empty())
            .then(|| finding.evidence(bad.iter().map(|(call, failure)| format!("{call}: {failure}"))).remedy(remedy))
    };
    report.platforms.iter().filter_map(judge).collect()
}

#[cfg(test)]
mod tests {
    use super::super::{fires, quiet};
    use crate::fixtures::*;
    use crate::report::*;

    #[test]
    fn an_impossible_reply_counts_and_an_error_code_does_not() {
        let with = |failure| with_changed_device(|device| device.answers.record("CL_DEVICE_VENDOR", Err(failure)));
        let title = fires(&with(Failure::bad_reply("0 bytes")), "bad-reply").title;
        assert_eq!(title, "The driver libAcme.so gives unusable replies to clGetDeviceInfo(CL_DEVICE_VENDOR)");
        quiet(&with(Failure::code("clGetDeviceInfo", -30)));
    }
}
