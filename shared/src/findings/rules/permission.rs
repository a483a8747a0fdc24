//! What this process may not open.

use super::{About, Finding, Kind, Severity, has_usable_gpu};
use crate::report::Report;
use crate::words::series;

const DENIED: Kind = Kind { id: "permission-denied", when: "A GPU's device node cannot be opened." };
const CACHE: Kind = Kind {
    id: "cache-not-writable",
    when: "A folder where drivers keep compiled kernels or temporary files cannot be written.",
};
pub const KINDS: &[Kind] = &[DENIED, CACHE];

pub fn find(report: &Report) -> Vec<Finding> {
    let Some(system) = &report.system else { return Vec::new() };
    let mut findings = Vec::new();
    let denied: Vec<_> = system.device_nodes.iter().filter(|node| node.denied).collect();
    if !denied.is_empty() {
        // Schedulers and containers withhold the GPUs that belong to others.
        let severity = if has_usable_gpu(report) { Severity::Note } else { Severity::Error };
        let lines = denied
            .iter()
            .map(|node| format!("{} belongs to the group {}", node.path, node.group.as_deref().unwrap_or("?")));
        let missing = denied
            .iter()
            .filter_map(|node| node.group.as_ref())
            .filter(|group| *group != "root" && !system.groups.contains(group));
        let remedy = match series(missing, 3) {
            groups if groups.is_empty() => "Give this service, job or container access to the device.".into(),
            groups => format!("Add the user to {groups}, then log in again or restart the service."),
        };
        let title = format!("Permission to open {} is denied", series(denied.iter().map(|node| &node.path), 2));
        findings.push(DENIED.with(severity, title).evidence(lines).remedy(remedy));
    }
    let unwritable: Vec<_> = system
        .cache_folders
        .iter()
        .filter_map(|folder| Some(format!("{}: {}", folder.path, folder.error.as_ref()?)))
        .collect();
    if !unwritable.is_empty() {
        let finding = CACHE
            .with(Severity::Warning, "A folder that drivers write to is not writable, so builds may fail or be slow");
        findings.push(
            finding
                .evidence(unwritable)
                .remedy(if report.is_windows() {
                    "Point TEMP and TMP at a writable folder, and repair the permissions of the others."
                } else {
                    "Point XDG_CACHE_HOME and TMPDIR at writable folders."
                })
                .about(About::Other),
        );
    }
    findings
}

#[cfg(test)]
mod tests {
    use super::super::{fires, quiet};
    use crate::fixtures::*;
    use crate::report::*;

    #[test]
    fn only_paths_that_were_refused_count() {
        let access = |error: Option<&str>| PathAccess {
            path: "/dev/kfd".into(),
            group: Some("render".into()),
            error: error.map(String::from),
            denied: error.is_some(),
        };
        let with_node = |error| changed(|report| report.system.as_mut().unwrap().device_nodes.push(access(error)));
        assert!(
            fires(&with_node(Some("denied")), "permission-denied")
                .remedy
                .unwrap()
                .starts_with("Add the user to render")
        );
        quiet(&with_node(None));
        let with_folder = |error| changed(|report| report.system.as_mut().unwrap().cache_folders.push(access(error)));
        fires(&with_folder(Some("read-only")), "cache-not-writable");
        quiet(&with_folder(None));
    }
}
