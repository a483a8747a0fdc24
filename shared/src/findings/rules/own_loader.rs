//! Windows: an `OpenCL.dll` that is not the system's, or that is too old to find today's drivers.

use super::{About, Finding, Kind, Severity, has_usable_device};
use crate::report::{Platform, Registration, Report};
use crate::words::series;

const BESIDE: Kind = Kind {
    id: "loader-beside-program",
    when: "On Windows, the program or the probe gets another `OpenCL.dll` than the system's, as it does from its own folder.",
};
const PASSED_OVER: Kind = Kind {
    id: "loader-misses-driver",
    when: "On Windows, a driver works, and `OpenCL.dll` is too old to read the place where it is registered.",
};
pub const KINDS: &[Kind] = &[PASSED_OVER, BESIDE];

fn is_the_system_s(loader: &str) -> bool {
    loader.to_lowercase().ends_with(r"\system32\opencl.dll")
}

pub fn is_passed_over(report: &Report, platform: &Platform) -> bool {
    let (Some(loader), Some(driver)) = (&report.loader, report.driver_of(platform)) else { return false };
    platform.hidden && loader.passes_over.contains(&driver.registration)
}

pub fn find(report: &Report) -> Option<Finding> {
    let loader = report.loader.as_ref().filter(|_| report.is_windows())?;
    let path = loader.path.as_deref()?;
    let shadowed = loader.shadows.iter().find(|other| is_the_system_s(other));
    let user = report.run.as_ref().filter(|run| run.loaders.iter().any(|own| own.eq_ignore_ascii_case(path)));
    let user = user.map_or("The probe", |run| &run.program);
    let evidence = [format!("The loader is {path}")].into_iter().chain(shadowed.map(|own| format!("It hides {own}")));
    let rename = format!("Rename {path}, so that the system's is used.");
    let missed: Vec<_> = report.platforms.iter().filter(|platform| is_passed_over(report, platform)).collect();
    if missed.is_empty() {
        let finding =
            BESIDE.with(Severity::Note, format!("{user} has an OpenCL.dll of its own, in place of the system's"));
        return shadowed.map(|_| {
            finding
                .evidence(evidence)
                .remedy(format!("That is harmless while it is recent. If in doubt: {rename}"))
                .about(About::Other)
        });
    }
    let drivers = || missed.iter().filter_map(|platform| report.driver_of(platform));
    let severity = if !has_usable_device(report) {
        Severity::Error
    } else if drivers().all(|driver| driver.registration == Registration::AppPackage) {
        Severity::Note
    } else {
        Severity::Warning
    };
    let names = series(missed.iter().map(|platform| platform.name()), 2);
    let (title, remedy) = match shadowed {
        Some(_) => (format!("{user} has an OpenCL.dll of its own, which is too old to find {names}"), rename),
        None => (
            format!("OpenCL.dll is too old to find {names}"),
            "Reinstall the graphics driver, which brings a newer one.".into(),
        ),
    };
    Some(
        PASSED_OVER
            .with(severity, title)
            .evidence(evidence.chain(drivers().map(|driver| driver.origin())))
            .remedy(remedy),
    )
}

#[cfg(test)]
mod tests {
    use super::super::{Severity, fires, of, quiet};
    use crate::fixtures::*;
    use crate::report::*;

    fn with_loaders(own: &str, other: &str) -> Report {
        on_windows(changed(|report| {
            let loader = report.loader.as_mut().unwrap();
            (loader.path, loader.shadows) = (Some(own.into()), vec![other.into()]);
        }))
    }

    #[test]
    fn only_a_loader_that_hides_the_system_s_counts() {
        let (system, own) = (r"C:\WINDOWS\SYSTEM32\OpenCL.dll", r"C:\miner\OpenCL.dll");
        assert_eq!(fires(&with_loaders(own, system), "loader-beside-program").severity, Severity::Note);
        quiet(&with_loaders(system, own));
    }

    #[test]
    fn a_driver_that_an_old_loader_passes_over_is_no_conflict() {
        let mut report = with_loaders(r"C:\miner\OpenCL.dll", r"C:\Windows\System32\OpenCL.dll");
        report.loader.as_mut().unwrap().passes_over.push(Registration::AdapterKey);
        report.drivers[0].registration = Registration::AdapterKey;
        (report.platforms[0].driver, report.platforms[0].hidden) = (Some(0), true);
        let finding = fires(&report, "loader-misses-driver");
        assert_eq!((finding.severity, of(&report).len()), (Severity::Error, 1));
        assert!(finding.remedy.unwrap().starts_with(r"Rename C:\miner\OpenCL.dll"));
    }
}
