//! One module for each rule. Its `KINDS` name what its `find` can give.

mod allocation;
mod bad_reply;
mod choice;
mod claims;
mod conflict;
mod duplicate;
mod empty_platform;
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
mod partial;
mod permission;
mod precision;
mod registration;
mod same_hardware;
mod sampler;
mod surroundings;
mod unmeasured;
mod unregistered;
mod unusable;
mod user_kernel;
mod work_group;

pub(crate) use user_kernel::missing_feature;

use super::reach::*;
use super::{Finding, Severity};
use crate::report::{Located, Report};
use crate::words::series;

macro_rules! rules {
    ($($module:ident),* $(,)?) => {
        const RULES: &[fn(&Report) -> Vec<Finding>] = &[$(|report| $module::find(report).into_iter().collect()),*];

        /// Every finding that a single report can give.
        pub fn kinds() -> Vec<&'static Kind> {
            [$($module::KINDS),*].into_iter().flatten().collect()
        }
    };
}

// Causes come before their effects, which is the order within each severity.
rules![
    partial,
    no_loader,
    registration,
    library,
    incident,
    conflict,
    permission,
    ignored_variable,
    unregistered,
    no_driver,
    gpu_without_device,
    empty_platform,
    duplicate,
    old_loader,
    old_headers,
    unusable,
    user_kernel,
    claims,
    no_fp64,
    bad_reply,
    implausible,
    minimum,
    allocation,
    work_group,
    precision,
    unmeasured,
    sampler,
    same_hardware,
    choice,
    surroundings,
];

/// Worst first.
pub fn of(report: &Report) -> Vec<Finding> {
    let mut findings: Vec<_> = RULES.iter().flat_map(|rule| rule(report)).collect();
    findings.sort_by_key(|finding| finding.severity);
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
            report.devices().map(|at| (at.title(), evidence(at))).filter(|(_, lines)| !lines.is_empty()).collect();
        let names = series(hits.iter().map(|(name, _)| name), 2);
        let is_one = hits.iter().all(|(name, _)| *name == names);
        let lines = hits.iter().flat_map(|(name, lines)| {
            lines.iter().map(move |line| if is_one { line.clone() } else { format!("{name}: {line}") })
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
    found.remove(0)
}

/// Expects no finding at all.
#[cfg(test)]
#[track_caller]
fn quiet(report: &Report) {
    assert_eq!(of(report), []);
}
