//! Variables that are set for another loader than the one in use.

use super::{About, Finding, Kind, Severity, has_usable_device};
use crate::report::{Loader, LoaderKind, Platform, Registration, Report};

const IGNORED: Kind = Kind {
    id: "ignored-variable",
    when: "A variable for finding drivers or layers is set, and this loader does not read it or cannot use its value.",
};
pub const KINDS: &[Kind] = &[IGNORED];

/// Older builds of Khronos's loader, as in CUDA 12, put nothing between the folder and a file's name.
pub fn is_lost_for_a_slash(report: &Report, platform: &Platform) -> bool {
    let is_from_folder = |platform: &Platform| {
        report.driver_of(platform).is_some_and(|driver| driver.registration == Registration::IcdFile)
    };
    report.loader.as_ref().is_some_and(|loader| loader.kind == Some(LoaderKind::Khronos))
        && report.variable("OCL_ICD_VENDORS").is_some_and(|folder| !folder.is_empty() && !folder.ends_with('/'))
        && report.application.as_ref().is_some_and(|view| view.trace.incidents.is_empty())
        && is_from_folder(platform)
        && report.platforms.iter().all(|other| other.hidden || !is_from_folder(other))
}

fn missing_slash(report: &Report) -> Option<Finding> {
    let lost = report.platforms.iter().find(|platform| is_lost_for_a_slash(report, platform))?;
    let folder = report.variable("OCL_ICD_VENDORS")?;
    let severity = if has_usable_device(report) { Severity::Warning } else { Severity::Error };
    let finding = IGNORED.with(severity, "OCL_ICD_VENDORS lacks the final slash that this loader needs");
    let evidence = format!("{} works, but programs get no driver from {folder}", lost.name());
    Some(finding.about(About::Machine).evidence([evidence]).remedy(format!("Set OCL_ICD_VENDORS={folder}/")))
}

pub fn find(report: &Report) -> Vec<Finding> {
    let Some((loader, kind)) = report.loader.as_ref().and_then(|loader| Some((loader, loader.kind?))) else {
        return Vec::new();
    };
    let is_elevated = report.is_windows() && report.system.as_ref().is_some_and(|system| system.privileged);
    let judge = |name: &str| {
        let value = report.variable(name).filter(|value| !value.is_empty())?;
        let names_a_file = value.ends_with(".icd") || crate::report::file_name(value).contains(".so");
        let why = match loader.reads_variables.iter().any(|read| read == name) {
            false => "does not read it",
            true if is_elevated => "ignores it in a process that runs as administrator",
            true if name == "OCL_ICD_VENDORS" && kind == LoaderKind::Khronos && names_a_file => {
                "takes only a folder there, and so reads no .icd file at all"
            }
            true => return None,
        };
        let evidence = [
            format!("{name}={value}"),
            format!("The loader is {} ({kind})", loader.path.as_deref().unwrap_or("unknown")),
        ];
        let finding = IGNORED.with(Severity::Warning, format!("{name} is set, but this loader {why}"));
        Some(finding.evidence(evidence).remedy(if report.is_windows() {
            r"Register the driver as a DWORD of 0 under HKLM\SOFTWARE\Khronos\OpenCL\Vendors, or name it in OCL_ICD_FILENAMES and do not run as administrator."
        } else {
            "OCL_ICD_VENDORS with a folder of .icd files, and a slash at its end, works with both common loaders."
        }))
    };
    Loader::VARIABLES.iter().copied().filter_map(judge).chain(missing_slash(report)).collect()
}

#[cfg(test)]
mod tests {
    use super::super::{fires, quiet};
    use crate::fixtures::*;
    use crate::report::*;

    #[test]
    fn each_loader_has_its_own_variables_and_values() {
        let with = |kind, name: &str, value: &str| {
            changed(|report| {
                report.loader.as_mut().unwrap().kind = Some(kind);
                report.system.as_mut().unwrap().environment.insert(name.into(), value.into());
            })
        };
        fires(&with(LoaderKind::OclIcd, "OCL_ICD_FILENAMES", "libx.so"), "ignored-variable");
        fires(&with(LoaderKind::Khronos, "OCL_ICD_VENDORS", "x.icd"), "ignored-variable");
        quiet(&with(LoaderKind::OclIcd, "OCL_ICD_VENDORS", "x.icd"));
        quiet(&with(LoaderKind::Khronos, "OCL_ICD_VENDORS", "/vendors"));
    }
}
