//! A report in the making, whichever form it is read from.

use super::misprints;
use crate::import::{Error, Found};
use crate::property::KERNEL_WORK_GROUP_MULTIPLE;
use crate::report::*;
use crate::words::shortened;

const MOST_KEPT_LINES: usize = 100;
const LONGEST_KEPT_LINE: usize = 300;

pub struct Dump {
    pub report: Report,
    pub lines: ImportedLines,
    /// Platforms and devices so far.
    pub items: usize,
    pub guessed_loader_version: Option<String>,
}

impl Dump {
    pub fn new(kind: SourceKind) -> Self {
        let report = Report::new(Source { kind, ..Source::default() });
        Self { report, lines: ImportedLines::default(), items: 0, guessed_loader_version: None }
    }

    pub fn not_understood(&mut self, line: Option<&str>) {
        self.lines.not_understood += 1;
        let kept = line.filter(|_| self.lines.kept.len() < MOST_KEPT_LINES);
        self.lines.kept.extend(kept.map(|line| shortened(line, LONGEST_KEPT_LINE)));
    }

    pub fn record_loader(&mut self, query: &str, value: &str) {
        let loader = self.report.loader.get_or_insert_default();
        let field = match query {
            "CL_ICDL_NAME" => &mut loader.name,
            "CL_ICDL_VENDOR" => &mut loader.vendor,
            "CL_ICDL_VERSION" => &mut loader.version,
            "CL_ICDL_OCL_VERSION" => &mut loader.opencl_version,
            _ => return,
        };
        field.get_or_insert(value.into());
    }

    pub fn finish(mut self, is_whole: bool, found: &mut Found) -> Result<(), Error> {
        let report = &mut self.report;
        if self.guessed_loader_version.is_some() && misprints::can_guess_loader_version(report) {
            report.loader.get_or_insert_default().exported_version = self.guessed_loader_version;
        }
        // Otherwise the first platform that the dump happens to show would pass for the default.
        report.application.take_if(|view| !is_whole && view.default_platform.is_none());
        report.platforms.iter_mut().flat_map(|platform| &mut platform.devices).for_each(note_failed_kernel);
        report.source.completion = if is_whole { Completion::Complete } else { Completion::Truncated };
        report.source.lines = Some(self.lines);
        found.add_import(self.report)
    }
}

/// Keeps a platform whose devices were cut away from passing for one that has none.
pub fn mark_devices_missing(platform: &mut Platform) {
    platform.devices_failure.get_or_insert(Failure::skipped("the dump does not show all its devices"));
}

/// clinfo builds a trivial kernel to ask for its work-group size, which is the one thing that it tries out.
fn note_failed_kernel(device: &mut Device) {
    let Some(failure @ Failure::Error { call, .. }) = device.answers.errors.get(KERNEL_WORK_GROUP_MULTIPLE) else {
        return;
    };
    let has_compiler = device.has_compiler() == Some(true);
    if call == "clCreateContext" {
        device.context = Some(Attempt::Failed(failure.clone()));
    } else if has_compiler && !call.starts_with("clGet") {
        device.checks.insert(CheckId::Kernel, Attempt::Failed(failure.clone()));
    }
}
