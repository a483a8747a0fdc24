//! A loader with nothing behind it.

use super::{Finding, Kind, Severity};
use crate::report::Report;

const NO_DRIVER: Kind = Kind { id: "no-driver", when: "The loader finds no platform." };
pub const KINDS: &[Kind] = &[NO_DRIVER];

pub fn find(report: &Report) -> Vec<Finding> {
    let has_no_loader = report.loader.as_ref().is_some_and(|loader| loader.failure.is_some());
    let died =
        report.application.as_ref().and_then(|view| view.failure.as_ref()).is_some_and(|failure| failure.is_fatal());
    if !report.platforms.is_empty() || has_no_loader || died || !report.lists_everything() {
        return Vec::new();
    }
    let folder = report
        .loader
        .as_ref()
        .and_then(|loader| loader.vendors_folder.as_ref())
        .map(|folder| format!("The loader looks in {folder}"));
    let sandboxes = report
        .system
        .iter()
        .flat_map(|system| &system.sandboxes)
        .map(|sandbox| format!("This is inside {sandbox}, which may not see the host's drivers"));
    let evidence = ["Programs get CL_PLATFORM_NOT_FOUND_KHR (-1001)".into()].into_iter().chain(folder).chain(sandboxes);
    let title = match (report.drivers.is_empty(), report.is_imported()) {
        (false, _) => "None of the registered OpenCL drivers works",
        (true, false) => "No OpenCL driver is registered",
        (true, true) => "No OpenCL driver is registered with the loader, or none loads",
    };
    let remedy = "Install your GPU vendor's OpenCL driver, or PoCL (pocl-opencl-icd) to run on the CPU.";
    vec![NO_DRIVER.with(Severity::Error, title).evidence(evidence).remedy(remedy)]
}

#[cfg(test)]
mod tests {
    use super::super::fires;
    use super::*;
    use crate::fixtures::*;
    use crate::report::*;

    #[test]
    fn no_platform_counts_only_in_a_whole_report() {
        let mut report = machine(vec![]);
        assert_eq!(fires(&report, "no-driver").title, "No OpenCL driver is registered");
        report.source.completion = Completion::Truncated;
        assert_eq!(find(&report), []);
    }
}
