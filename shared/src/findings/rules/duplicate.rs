//! One driver registered several times.

use super::{Finding, Kind, Severity};
use crate::report::{Platform, Report};
use std::collections::BTreeMap;

const TWICE: Kind = Kind {
    id: "driver-registered-twice",
    when: "Several registrations lead to one library, or a dump lists one platform several times. A note if the loader lists it once.",
};
pub const KINDS: &[Kind] = &[TWICE];

const REMEDY: &str = "Keep one registration, and remove the others.";

pub fn find(report: &Report) -> Vec<Finding> {
    if report.is_imported() {
        let mut alike: BTreeMap<_, usize> = BTreeMap::new();
        let identity = |platform: &'_ Platform| {
            // Intel's CPU and GPU drivers have shared a name and a version, so the devices must match too.
            let devices: Vec<_> = platform.devices.iter().map(|device| device.name().to_string()).collect();
            let version =
                platform.answers.text("CL_PLATFORM_VERSION").filter(|_| platform.devices_failure.is_none())?;
            Some((platform.name().to_string(), version.to_string(), devices))
        };
        report.platforms.iter().filter_map(identity).for_each(|identity| *alike.entry(identity).or_default() += 1);
        let finding = |((name, version, _), times)| {
            TWICE
                .with(
                    Severity::Warning,
                    format!("{name} is listed {times} times, so its driver is probably registered as often"),
                )
                .evidence([version])
                .remedy(REMEDY)
        };
        return alike.into_iter().filter(|(_, times)| *times > 1).map(finding).collect();
    }
    let mut by_path: BTreeMap<_, Vec<_>> = BTreeMap::new();
    report
        .drivers
        .iter()
        .filter(|driver| driver.path.is_some())
        .for_each(|driver| by_path.entry(&driver.path).or_default().push(driver));
    let finding = |(path, drivers): (&Option<String>, Vec<&crate::report::Driver>)| {
        let listed = report
            .platforms
            .iter()
            .filter(|platform| report.driver_of(platform).is_some_and(|driver| driver.path == *path));
        let (severity, effect) = if listed.count() > 1 {
            (Severity::Warning, "so programs see its devices more than once")
        } else {
            (Severity::Note, "which this loader ignores")
        };
        let title = format!("{} is registered {} times, {effect}", drivers[0].name(), drivers.len());
        TWICE.with(severity, title).evidence(drivers.iter().map(|driver| driver.origin())).remedy(REMEDY)
    };
    by_path.into_iter().filter(|(_, drivers)| drivers.len() > 1).map(finding).collect()
}

#[cfg(test)]
mod tests {
    use super::super::{fires, quiet};
    use super::*;
    use crate::fixtures::*;
    use crate::report::*;

    #[test]
    fn one_library_twice_counts_and_two_libraries_do_not() {
        let mut report = machine(vec![healthy().platforms.remove(0); 2]);
        (report.drivers[0].path, report.drivers[1].path) = (Some("/a.so".into()), Some("/b.so".into()));
        quiet(&report);
        report.drivers[1].path = Some("/a.so".into());
        assert_eq!(fires(&report, "driver-registered-twice").severity, Severity::Warning);
        (report.source.kind, report.drivers) = (SourceKind::ClinfoText, vec![]);
        assert!(fires(&report, "driver-registered-twice").title.starts_with("Acme is listed 2 times"));
        report.platforms[1].devices = vec![device("Another", &[])];
        assert!(find(&report).is_empty());
    }
}
