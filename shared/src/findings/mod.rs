//! The diagnosis: one module for each rule, computed whenever a report is read.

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

use crate::report::{DeviceKind, Gpu, Located, Report};
use crate::words::{count, series, shortened};
use serde::Serialize;

macro_rules! rules {
    ($($module:ident),* $(,)?) => {
        const RULES: &[fn(&Report) -> Vec<Finding>] = &[$($module::find),*];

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

const MOST_EVIDENCE: usize = 12;
const LONGEST_EVIDENCE: usize = 900;
const LONGEST_TITLE: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// What a difference does to a program, most serious first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
pub enum Impact {
    #[strum(to_string = "Odd one out")]
    OddOneOut,
    #[strum(to_string = "May not build or run")]
    WillNotRun,
    #[strum(to_string = "Gives other numbers")]
    OtherNumbers,
    #[strum(to_string = "Runs at another speed")]
    OtherSpeed,
    #[strum(to_string = "Likely cause")]
    LikelyCause,
    #[strum(to_string = "Merely differs")]
    Other,
}

/// Something wrong with a report, or a difference between reports.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    /// Stable across releases.
    pub id: &'static str,
    pub severity: Severity,
    pub title: String,
    /// Only differences have an impact and a meaning.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub impact: Option<Impact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meaning: Option<String>,
    pub evidence: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remedy: Option<String>,
    /// The names of the reports that it is about.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reports: Vec<String>,
    /// The first row that shows it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row: Option<RowRef>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RowRef {
    /// An index into the comparison's tables.
    pub table: usize,
    pub key: String,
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
    ) -> Option<Finding> {
        let hits: Vec<_> =
            report.devices().map(|at| (at.title(), evidence(at))).filter(|(_, lines)| !lines.is_empty()).collect();
        let names = series(hits.iter().map(|(name, _)| name), 2);
        let is_one = hits.iter().all(|(name, _)| *name == names);
        let lines = hits.iter().flat_map(|(name, lines)| {
            lines.iter().map(move |line| if is_one { line.clone() } else { format!("{name}: {line}") })
        });
        (!hits.is_empty()).then(|| self.with(severity, title(names.clone())).evidence(lines))
    }
}

impl Finding {
    fn new(id: &'static str, severity: Severity, title: &str) -> Self {
        let (impact, meaning, evidence, remedy, reports, row) = Default::default();
        Self { id, severity, title: shortened(title, LONGEST_TITLE), impact, meaning, evidence, remedy, reports, row }
    }

    pub(crate) fn difference(id: &'static str, impact: Impact, title: String, meaning: &str) -> Self {
        let severity = if impact <= Impact::OtherNumbers { Severity::Warning } else { Severity::Note };
        Self { impact: Some(impact), meaning: Some(meaning.into()), ..Self::new(id, severity, &title) }
    }

    /// Adds lines, without repeats and up to a limit.
    pub(crate) fn evidence(mut self, lines: impl IntoIterator<Item = String>) -> Self {
        let mut left_out = 0;
        for line in lines.into_iter().map(|line| shortened(&line, LONGEST_EVIDENCE)) {
            match self.evidence.len() {
                _ if self.evidence.contains(&line) => {}
                ..MOST_EVIDENCE => self.evidence.push(line),
                _ => left_out += 1,
            }
        }
        self.evidence.extend((left_out > 0).then(|| format!("and {}", count(left_out, "more line"))));
        self
    }

    fn remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: Some(remedy.into()), ..self }
    }
}

/// Worst first.
pub fn of(report: &Report) -> Vec<Finding> {
    let mut findings: Vec<_> = RULES.iter().flat_map(|rule| rule(report)).collect();
    findings.sort_by_key(|finding| finding.severity);
    findings
}

fn has_usable_device(report: &Report) -> bool {
    report.devices().any(|at| at.is_visible())
}

fn has_usable_gpu(report: &Report) -> bool {
    report.devices().any(|at| at.is_visible() && at.device.kind() == Some(DeviceKind::Gpu))
}

/// The PCI GPUs that no driver offers, even alone. They are counted by vendor too, since not every
/// driver gives an address, and a virtual machine's may be another.
fn unserved_gpus(report: &Report) -> Vec<&Gpu> {
    let gpus = || report.system.iter().flat_map(|system| &system.gpus).filter(|gpu| gpu.vendor().is_some());
    let is_served = |gpu: &Gpu| {
        let of_vendor = |at: &Located| {
            at.device.kind() == Some(DeviceKind::Gpu)
                && at.device.answers.number("CL_DEVICE_VENDOR_ID") == Some(gpu.vendor_id.into())
        };
        let in_platform =
            |platform| report.devices().filter(|at| at.index.platform == platform).filter(of_vendor).count();
        let most_in_one_platform = (0..report.platforms.len()).map(in_platform).max().unwrap_or(0);
        most_in_one_platform >= gpus().filter(|other| other.vendor_id == gpu.vendor_id).count()
            || report.devices().any(|at| at.device.pci_address().as_ref() == Some(&gpu.address))
    };
    gpus().filter(|gpu| !is_served(gpu)).collect()
}

/// How much it matters that one driver gives nothing: not at all if every GPU is there anyway.
fn cost_of_lost_driver(report: &Report) -> Severity {
    match (has_usable_device(report), has_usable_gpu(report) && unserved_gpus(report).is_empty()) {
        (false, _) => Severity::Error,
        (true, false) => Severity::Warning,
        (true, true) => Severity::Note,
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
