//! Where what a device says and what it does part ways.

use super::{Finding, Kind, Severity};
use crate::measured::{CHECKS, Check};
use crate::report::{Device, Located, Report};
use crate::words::series;

const BROKEN: Kind =
    Kind { id: "advertised-but-broken", when: "A check fails although the device's properties promise the feature." };
const UNADVERTISED: Kind = Kind { id: "works-but-not-advertised", when: "A check passes although they deny it." };
pub const KINDS: &[Kind] = &[BROKEN, UNADVERTISED];

fn contradicted(device: &Device, passed: bool) -> impl Iterator<Item = &'static Check> {
    CHECKS.iter().filter(move |check| {
        device.broken_by().is_none()
            && device.passed(check.id) == Some(passed)
            && (check.advertised)(device) == Some(!passed)
    })
}

pub fn find(report: &Report) -> Vec<Finding> {
    let labels =
        |passed| series(report.devices().flat_map(|at| contradicted(at.device, passed)).map(|check| check.label), 3);
    let failures = |at: Located| {
        let mut lines = Vec::new();
        for (check, failure) in
            contradicted(at.device, false).filter_map(|check| Some((check, at.device.checks[check.id].fault()?)))
        {
            lines.push(format!("{}: {failure}", check.label));
            lines.extend(failure.log_headline().map(|line| format!("Build log: {line}")));
            lines.extend(
                (check.id == "fp64").then(|| super::no_fp64::claims_and_alternatives(report, at)).into_iter().flatten(),
            );
        }
        lines
    };
    let broken = BROKEN.on_devices(report, Severity::Error, failures, |names| {
        format!("Advertised but broken on {names}: {}", labels(false))
    });
    let successes = |at: Located| {
        contradicted(at.device, true).map(|check| format!("{}: {}", check.label, check.meaning)).collect()
    };
    let unadvertised = UNADVERTISED.on_devices(report, Severity::Note, successes, |names| {
        format!("Not advertised on {names}, yet a small test works: {}", labels(true))
    });
    let lacks_fp64 = report.devices().flat_map(|at| contradicted(at.device, false)).any(|check| check.id == "fp64");
    let fallback = if lacks_fp64 { " to float or to another device" } else { "" };
    let broken = broken.map(|finding| {
        finding.remedy(format!(
            "Do not trust the property on this driver: build a test kernel first and fall back{fallback}. Tell the vendor."
        ))
    });
    broken
        .into_iter()
        .chain(
            unadvertised
                .map(|finding| finding.remedy("Do not rely on it: it may be incomplete, or go away in an update.")),
        )
        .collect()
}

#[cfg(test)]
mod tests {
    use super::super::{fires, quiet};

    use crate::fixtures::*;
    use crate::report::*;

    #[test]
    fn fires_on_the_fault_and_not_on_a_near_miss() {
        let with = |id: &str, outcome| with_changed_device(|device| drop(device.checks.insert(id.into(), outcome)));
        let broken = fires(&with("fp64", Attempt::Failed(build_failure("error: double"))), "advertised-but-broken");
        assert!(
            broken.evidence.iter().any(|line| line.contains("CL_FP_DENORM"))
                && broken.evidence[0].contains("CL_BUILD_PROGRAM_FAILURE")
        );
        fires(&with("fp16", Attempt::Ok(None)), "works-but-not-advertised");
        quiet(&with("fp16", Attempt::Failed(build_failure("error: half"))));
        quiet(&with("fp64", Attempt::Failed(Failure::skipped("interrupted"))));
    }
}
