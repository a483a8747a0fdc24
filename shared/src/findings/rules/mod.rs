//! One module for each rule. Its `KINDS` name what its `find` can give.

mod allocation;
mod bad_reply;
mod choice;
mod claims;
mod conflict;
mod duplicate;
mod empty_platform;
mod failed_build;
mod failed_call;
mod gpu_without_device;
mod ignored_variable;
mod implausible;
mod incident;
mod library;
mod minimum;
mod no_driver;
mod no_fp64;
mod no_loader;
mod old_headers;
mod old_loader;
mod opencl_on_12;
mod own_loader;
mod partial;
mod permission;
mod precision;
mod program;
mod registration;
mod rocm;
mod same_hardware;
mod sampler;
mod skipped_device;
mod stopped_dump;
mod surroundings;
mod unmeasured;
mod unregistered;
mod unusable;
mod user_kernel;
mod work_group;

pub(crate) use program::{find as of_program, is_a_guess};

use super::reach::*;
use super::{About, Finding, Severity};
use crate::report::{Located, Report};
use crate::words::{brief_title, series};
pub(crate) use precision::Excess;

macro_rules! rules {
    ($($module:ident: $about:ident),* $(,)?) => {
        /// Each with what its findings are about, unless one says otherwise.
        const RULES: &[(fn(&Report) -> Vec<Finding>, About)] = &[$((|report| $module::find(report).into_iter().collect(), About::$about)),*];

        /// Every finding that a single report can give.
        pub fn kinds() -> Vec<&'static Kind> {
            [$($module::KINDS),*].into_iter().flatten().collect()
        }
    };
}

// Causes come before their effects, which is the order within each severity.
rules![
    program: Program,
    stopped_dump: Undecided,
    partial: Other,
    no_loader: Machine,
    registration: Machine,
    library: Machine,
    incident: Machine,
    own_loader: Machine,
    conflict: Machine,
    permission: Machine,
    rocm: Machine,
    ignored_variable: Other,
    no_driver: Machine,
    unregistered: Machine,
    empty_platform: Machine,
    gpu_without_device: Machine,
    opencl_on_12: Machine,
    duplicate: Other,
    old_loader: Other,
    old_headers: Other,
    unusable: Machine,
    user_kernel: Program,
    failed_build: Undecided,
    failed_call: Undecided,
    skipped_device: Program,
    claims: Machine,
    no_fp64: Other,
    bad_reply: Other,
    implausible: Other,
    minimum: Other,
    allocation: Other,
    work_group: Other,
    precision: Accuracy,
    unmeasured: Other,
    sampler: Accuracy,
    same_hardware: Other,
    choice: Other,
    surroundings: Other,
];

/// A watched program's failure, then what stops programs, then accuracy, then notes; within each, worst first.
pub fn of(report: &Report) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (rule, about) in RULES {
        findings.extend(
            rule(report).into_iter().map(|finding| Finding { about: finding.about.or(Some(*about)), ..finding }),
        );
    }
    findings.sort_by_key(Finding::rank);
    findings
}

/// A finding's id, and when it is given.
pub struct Kind {
    pub id: &'static str,
    pub when: &'static str,
}

impl Kind {
    fn with(&self, severity: Severity, title: impl AsRef<str>) -> Finding {
        Finding::new(self.id, severity, title.as_ref())
    }

    /// One finding for all the devices that `evidence` has something on. `title` gets their names.
    fn on_devices<'a>(
        &self,
        report: &'a Report,
        severity: Severity,
        evidence: impl Fn(Located<'a>) -> Vec<String>,
        title: impl FnOnce(String) -> String,
        remedy: &str,
    ) -> Option<Finding> {
        let hits: Vec<_> =
            report.devices().map(|at| (at, evidence(at))).filter(|(_, lines)| !lines.is_empty()).collect();
        let names = series(hits.iter().map(|(at, _)| brief_title(*at)), 2);
        let is_one = hits.windows(2).all(|pair| pair[0].0.title() == pair[1].0.title());
        let lines = hits.iter().flat_map(|(at, lines)| {
            lines.iter().map(move |line| if is_one { line.clone() } else { format!("{}: {line}", at.title()) })
        });
        (!hits.is_empty()).then(|| self.with(severity, title(names.clone())).evidence(lines).remedy(remedy))
    }
}

/// The one finding of this id, which the test expects.
#[cfg(test)]
#[track_caller]
fn fires(report: &Report, id: &str) -> Finding {
    let mut found: Vec<_> = of(report).into_iter().filter(|finding| finding.id == id).collect();
    assert_eq!(found.len(), 1, "{id} in {:#?}", of(report));
    assert!(found[0].remedy.is_some() && !found[0].evidence.is_empty(), "{found:#?}");
    assert_fit_for_windows(report, id);
    found.remove(0)
}

/// Every case of every rule is also tried as a report from Windows, unless only Linux can give it.
#[cfg(test)]
#[track_caller]
fn assert_fit_for_windows(report: &Report, id: &str) {
    let only_linux = ["icd-", "unregistered-driver", "rocm-"].iter().any(|start| id.starts_with(start));
    if only_linux || report.is_imported() || report.system.iter().any(|system| !system.environment.is_empty()) {
        return;
    }
    for finding in of(&crate::fixtures::on_windows(report.clone())).iter().filter(|finding| finding.id == id) {
        let remedy = finding.remedy.as_deref().unwrap_or_default();
        let of_linux = [".icd", "/etc/", "/dev/", "-icd", "LD_", "XDG_", "kernel module", "Debian", "ROCm"];
        assert!(of_linux.iter().all(|words| !remedy.contains(words)), "{id} on Windows says: {remedy}");
    }
}

/// Expects no finding at all.
#[cfg(test)]
#[track_caller]
fn quiet(report: &Report) {
    assert_eq!(of(report), []);
}
