//! Drivers that work alone but not in one process, which is how programs load them.

use super::ignored_variable::is_lost_for_a_slash;
use super::own_loader::is_passed_over;
use super::{Finding, Kind, Severity};
use crate::report::{Driver, DriverState, Incident, Report, file_name};
use crate::spellings::Activity;
use crate::words::series;

const CONFLICT: Kind = Kind {
    id: "drivers-conflict",
    when: "A platform or device vanishes, or the process dies, only when all drivers are loaded together.",
};
pub const KINDS: &[Kind] = &[CONFLICT];

/// The first crash or hang in company at something that several drivers were seen to do alone.
pub fn clash(report: &Report) -> Option<&Incident> {
    let working = report
        .drivers
        .iter()
        .filter(|driver| driver.state == DriverState::Loaded && !driver.trace.libraries.is_empty());
    // Calls with a NULL platform are never made alone.
    let mut incidents = report.application.iter().flat_map(|view| &view.trace.incidents);
    incidents
        .find(|incident| !matches!(incident.activity(), Activity::WithoutPlatform(_)))
        .filter(|_| working.count() > 1)
}

/// "libx.so.2" for "/lib/libx.so.2.15.0": the dynamic linker loads one library of each such name.
fn linker_name(path: &str) -> &str {
    let name = file_name(path);
    let version_start = name.find(".so.").map_or(name.len(), |at| at + 4);
    name[version_start..].find('.').map_or(name, |dot| &name[..version_start + dot])
}

/// Where another driver brings a different copy of a library that this one loads.
fn rival_libraries(report: &Report, driver: &Driver) -> Vec<String> {
    let mut lines = Vec::new();
    // The driver's own library is the likeliest culprit.
    let own_libraries = driver.path.iter().chain(&driver.trace.libraries);
    for (own, rival) in own_libraries.flat_map(|own| report.drivers.iter().map(move |rival| (own, rival))) {
        let theirs = rival
            .trace
            .libraries
            .iter()
            .find(|theirs| !driver.trace.libraries.contains(theirs) && linker_name(theirs) == linker_name(own));
        lines.extend(theirs.map(|theirs| {
            format!(
                "{} uses {own}, but {} brings {theirs} under the same name, {}",
                driver.name(),
                rival.name(),
                linker_name(own)
            )
        }));
    }
    lines
}

pub fn find(report: &Report) -> Vec<Finding> {
    let Some(view) = &report.application else { return Vec::new() };
    // A driver that dies alone explains whatever happens in company.
    if !view.trace.incidents.is_empty() && report.drivers.iter().any(|driver| !driver.trace.incidents.is_empty()) {
        return Vec::new();
    }
    let victims: Vec<_> = report
        .platforms
        .iter()
        .filter(|platform| platform.hidden || platform.devices.iter().any(|device| device.hidden))
        .filter(|platform| !is_lost_for_a_slash(report, platform) && !is_passed_over(report, platform))
        .collect();
    // Only on Windows is a driver alone tried without the loader.
    let is_alone = report.is_windows() && report.drivers.iter().filter(|driver| driver.path.is_some()).count() == 1;
    let title = match clash(report) {
        Some(incident) => {
            format!("The drivers work alone, but together they {}", incident.failure)
        }
        _ if victims.is_empty() => return Vec::new(),
        _ if is_alone => format!("{} works when it is called directly, but not through the loader", victims[0].name()),
        _ => format!(
            "{} works alone, but not beside the other drivers",
            series(victims.iter().map(|platform| platform.name()), 2)
        ),
    };
    let mut evidence: Vec<_> =
        view.load_errors.values().cloned().chain(view.failure.iter().map(ToString::to_string)).collect();
    for platform in &victims {
        let missed =
            platform.devices.iter().filter(|device| platform.hidden || device.hidden).map(|device| device.name());
        let what = Some(series(missed, 3)).filter(|names| !names.is_empty()).unwrap_or_else(|| platform.name().into());
        let driver = report.driver_of(platform);
        evidence.push(format!(
            "Programs do not get {what}{}",
            driver.map(|driver| format!(", from {}", driver.origin())).unwrap_or_default()
        ));
        evidence.extend(driver.iter().flat_map(|driver| rival_libraries(report, driver)).take(4));
    }
    evidence.extend(
        view.trace.incidents.iter().map(|incident| format!("During {}: {}", incident.during, incident.failure)),
    );
    evidence.extend(view.trace.output.lines().next_back().map(|line| format!("Last printed: {line}")));
    let remedy = if !report.is_windows() {
        "Give each program only the driver that it needs: set OCL_ICD_VENDORS to a folder that holds just that driver's .icd file, with a slash at its end."
    } else if victims.iter().filter_map(|platform| report.driver_of(platform)).any(|driver| !driver.library.is_ascii())
    {
        "The loader reads paths in the system's code page. Install the driver in a folder whose path has only ASCII characters."
    } else if is_alone {
        "Reinstall the graphics driver, which also updates OpenCL.dll."
    } else {
        r"Update the drivers, or uninstall one that you do not need. One under HKLM\SOFTWARE\Khronos\OpenCL\Vendors is switched off by setting its value to 1."
    };
    vec![CONFLICT.with(Severity::Error, title).evidence(evidence).remedy(remedy)]
}

#[cfg(test)]
mod tests {
    use super::super::{fires, quiet};
    use super::*;
    use crate::fixtures::*;
    use crate::report::*;

    #[test]
    fn only_what_fails_in_company_and_not_alone_is_a_conflict() {
        let mut report =
            machine(vec![platform("Old", vec![device("a", &[])]), platform("New", vec![device("b", &[gpu_type()])])]);
        report.drivers[0].trace.libraries = vec!["/usr/lib/libp.so.2.10.0".into()];
        report.drivers[1].trace.libraries = vec!["/env/lib/libp.so.2.15.0".into()];
        quiet(&report);
        let mut losing = report.clone();
        losing.platforms[1].devices[0].hidden = true;
        assert!(
            fires(&losing, "drivers-conflict").evidence[1]
                .ends_with("brings /usr/lib/libp.so.2.10.0 under the same name, libp.so.2")
        );
        let mut on_null = report.clone();
        let failure = Failure::Crashed { call: "clGetDeviceIDs".into(), how: "SIGSEGV".into() };
        on_null
            .application
            .as_mut()
            .unwrap()
            .trace
            .incidents
            .push(Incident { during: "clGetDeviceIDs(NULL, CL_DEVICE_TYPE_ALL)".into(), failure });
        assert_eq!(find(&on_null), []);
        fires(&on_null, "driver-crashed");
        let abort = Incident {
            during: "start-up".into(),
            failure: Failure::Crashed { call: "clGetPlatformIDs".into(), how: "SIGABRT".into() },
        };
        report.application.as_mut().unwrap().trace.incidents.push(abort.clone());
        fires(&report, "drivers-conflict");
        report.drivers[0].trace.incidents.push(abort);
        assert_eq!(find(&report), []);
    }
}
