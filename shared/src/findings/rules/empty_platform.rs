//! Platforms that offer nothing.

use super::{Finding, Kind, Severity, has_usable_device};
use crate::report::{Platform, Report};
use crate::words::series;

const EMPTY: Kind = Kind {
    id: "platform-without-devices",
    when: "A platform has no devices. A warning if it is the first, which many programs take, and an error if no platform has any.",
};
const FAILED: Kind =
    Kind { id: "device-list-failed", when: "A platform answers the request for its devices with an error." };
pub const KINDS: &[Kind] = &[EMPTY, FAILED];

pub fn find(report: &Report) -> Vec<Finding> {
    let origin =
        |platform: &Platform| report.driver_of(platform).map(|driver| format!(" comes from {}", driver.origin()));
    let describe =
        |platform: &Platform| format!("{}{}", platform.name(), origin(platform).unwrap_or(" lists none".into()));
    let mut findings = Vec::new();
    let empty: Vec<_> = report.platforms.iter().filter(|platform| platform.is_empty() && !platform.hidden).collect();
    if !empty.is_empty() {
        let (severity, effect) = match () {
            _ if !has_usable_device(report) && report.lists_everything() => (
                Severity::Error,
                if empty.len() == report.platforms.len() {
                    "so programs find none at all"
                } else {
                    "and no other platform has any"
                },
            ),
            _ if !report.lists_everything() => {
                (Severity::Note, "which matters if it is the first or the only platform")
            }
            _ if report.platforms[0].is_empty() => {
                (Severity::Warning, "and programs that take the first platform get nothing")
            }
            _ => (Severity::Note, "which is harmless"),
        };
        let rusticl = empty.iter().any(|platform| platform.name() == "rusticl").then(|| match report.variable("RUSTICL_ENABLE") {
            Some(value) => format!(" RUSTICL_ENABLE={value} enabled no device: it takes Mesa driver names, such as radeonsi, iris or llvmpipe."),
            None => " rusticl offers only the drivers named in RUSTICL_ENABLE, such as radeonsi, iris or llvmpipe.".into(),
        });
        let remedy = format!(
            "Programs should skip a platform that answers CL_DEVICE_NOT_FOUND. To be rid of one, remove its package.{}",
            rusticl.unwrap_or_default()
        );
        let title = format!("No devices on {}, {effect}", series(empty.iter().map(|platform| platform.name()), 3));
        findings
            .push(EMPTY.with(severity, title).evidence(empty.iter().map(|platform| describe(platform))).remedy(remedy));
    }
    for platform in &report.platforms {
        if let Some(failure) =
            platform.devices_failure.as_ref().filter(|failure| failure.was_tried() && !failure.is_fatal())
        {
            let finding =
                FAILED.with(Severity::Warning, format!("{} cannot list its devices: {failure}", platform.name()));
            findings.push(
                finding
                    .evidence([describe(platform)])
                    .remedy("Check its kernel module and device permissions, or reinstall it."),
            );
        }
    }
    findings
}

#[cfg(test)]
mod tests {
    use super::super::{fires, quiet};
    use super::*;
    use crate::fixtures::*;
    use crate::report::*;

    #[test]
    fn an_empty_platform_matters_by_its_place() {
        let (full, empty) = (healthy().platforms.remove(0), platform("rusticl", vec![]));
        let last = fires(&machine(vec![full.clone(), empty.clone()]), "platform-without-devices");
        assert!(last.severity == Severity::Note && last.remedy.unwrap().contains("RUSTICL_ENABLE"));
        assert_eq!(
            fires(&machine(vec![empty.clone(), full.clone()]), "platform-without-devices").severity,
            Severity::Warning
        );
        let mut alone = machine(vec![empty.clone()]);
        assert_eq!(find(&alone)[0].title, "No devices on rusticl, so programs find none at all");
        alone.source.completion = Completion::Truncated;
        assert_eq!(find(&alone)[0].severity, Severity::Note);
        let failing =
            |failure| machine(vec![full.clone(), Platform { devices_failure: Some(failure), ..empty.clone() }]);
        fires(&failing(Failure::code("clGetDeviceIDs", -6)), "device-list-failed");
        quiet(&failing(Failure::skipped("cut off")));
    }
}
