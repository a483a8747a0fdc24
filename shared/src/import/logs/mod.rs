//! Reads what tickets hold besides clinfo's output: errors, build logs, the linker's lines, and other programs' lists.

mod build_log;
mod calls;
mod darktable;
mod hardware;
mod hashcat;
mod linker;
mod listing;
mod xmrig;

use super::Origin;
use crate::known::errors::{BUILD_PROGRAM_FAILURE, DEVICE_NOT_FOUND, OF_BUILDS};
use crate::known::{Blame, build_logs};
use crate::paste::Line;
use crate::report::*;
use listing::Listing;

/// A log repeats itself, and what matters comes first.
const MOST_CLUES: usize = 40;
/// A longer line is data, not a message.
const LONGEST_LINE: usize = 2000;

/// What the readers have found so far.
#[derive(Default)]
struct Notes {
    clues: Vec<Clue>,
    listing: Listing,
    /// Devices on which a program could make no context or no queue, by name.
    refusals: Vec<(String, FailedCall)>,
}

impl Notes {
    fn add(&mut self, clue: Clue) {
        if self.clues.len() < MOST_CLUES && !self.clues.contains(&clue) {
            self.clues.push(clue);
        }
    }

    fn add_call(&mut self, call: &str, code: i32) {
        self.add(Clue::CallFailed(FailedCall { call: Some(call.into()), code, ..FailedCall::default() }));
    }
}

#[derive(Default)]
pub struct Logs {
    notes: Notes,
    build_log: build_log::Reader,
    darktable: darktable::Reader,
    hardware: hardware::Reader,
    hashcat: hashcat::Reader,
    linker: linker::Reader,
    xmrig: xmrig::Reader,
}

impl Logs {
    /// Takes the lines of other programs' lists, some of which look like clinfo's. Says whether this was one.
    pub fn claim(&mut self, line: &Line) -> bool {
        let (text, notes) = (line.text, &mut self.notes);
        if text.len() > LONGEST_LINE {
            return false;
        }
        self.hashcat.read(text, notes)
            || self.xmrig.read(text, notes)
            || self.darktable.read(text, notes)
            || self.hardware.read(line, notes)
    }

    pub fn is_in_xmrig_list(&self) -> bool {
        self.xmrig.is_printing
    }

    /// Looks for messages in a line that no list or dump has a use for.
    pub fn read(&mut self, line: &Line) {
        let text = &line.text[..line.text.floor_char_boundary(LONGEST_LINE)];
        let lower = text.to_ascii_lowercase();
        if let Some(clue) = self.linker.read(text, &lower) {
            return self.notes.add(clue);
        }
        if let Some(clue) = calls::read(text, &lower) {
            if matches!(&clue, Clue::CallFailed(failed) if OF_BUILDS.contains(&failed.code)) {
                self.build_log.expect();
            }
            self.notes.add(clue);
        }
        self.build_log.read(text, &lower);
    }

    /// Adds what was found to the one dump among `reports`. Without one, or with several that it may be about, it is a report of its own.
    pub(super) fn finish(self, reports: &mut [(Report, Origin)]) -> Option<Report> {
        let Self { mut notes, build_log, darktable, hashcat, .. } = self;
        darktable.finish(&mut notes);
        let is_clinfo_s_own = |line: &str| {
            reports
                .iter()
                .flat_map(|(report, _)| report.devices())
                .filter_map(|at| at.device.broken_by()?.log())
                .any(|log| log.contains(line))
        };
        let log: Vec<_> = build_log.finish().into_iter().filter(|line| !is_clinfo_s_own(line)).collect();
        if !log.is_empty() {
            notes.clues.push(Clue::BuildLog { log: log.join("\n") });
        }
        // The same error without its call adds nothing, as in a title above the log.
        let placed: Vec<_> = notes
            .clues
            .iter()
            .filter_map(failed_call)
            .filter(|failed| failed.call.is_some())
            .map(|failed| failed.code)
            .collect();
        notes.clues.retain(|clue| {
            failed_call(clue).is_none_or(|failed| failed.call.is_some() || !placed.contains(&failed.code))
        });

        if let [(dump, Origin::Imported)] = reports {
            dump.clues.extend(notes.clues);
            hold_against_devices(dump, notes.refusals);
            dump.version = dump.lowest_version();
            return None;
        }
        let says_one_is_empty =
            notes.clues.iter().filter_map(failed_call).any(|failed| failed.code == DEVICE_NOT_FOUND);
        let mut report =
            Report::new(Source { kind: SourceKind::Log, completion: Completion::Excerpt, ..Source::default() });
        report.platforms = notes.listing.finish(says_one_is_empty && hashcat.has_listed());
        report.clues = notes.clues;
        hold_against_devices(&mut report, notes.refusals);
        report.version = report.lowest_version();
        let is_context = |clue: &Clue| matches!(clue, Clue::PciGpu { .. } | Clue::RocmGpu { .. });
        let has_news = if reports.is_empty() {
            !report.platforms.is_empty() || !report.clues.is_empty()
        } else {
            !report.clues.iter().all(is_context)
        };
        if has_news { Some(report) } else { None }
    }
}

fn failed_call(clue: &Clue) -> Option<&FailedCall> {
    if let Clue::CallFailed(failed) = clue { Some(failed) } else { None }
}

/// A failure that no program could avoid counts as a failed check of its device.
fn hold_against_devices(report: &mut Report, refusals: Vec<(String, FailedCall)>) {
    for (name, refusal) in refusals {
        let mut named = report
            .platforms
            .iter_mut()
            .flat_map(|platform| &mut platform.devices)
            .filter(|device| device.name() == name);
        match (named.next(), named.next(), &refusal.call) {
            (Some(device), None, Some(call)) if call == "clCreateContext" => {
                device.context = Some(Attempt::Failed(Failure::code(call, refusal.code)))
            }
            (Some(device), None, Some(call)) => {
                _ = device.checks.insert(CheckId::Queue, Attempt::Failed(Failure::code(call, refusal.code)))
            }
            _ => report.clues.push(Clue::CallFailed(refusal)),
        }
    }
    let is_driver_s = |clue: &Clue| matches!(clue, Clue::BuildLog { log } if build_logs::diagnose(log, None).is_some_and(|cause| cause.blame == Blame::Driver));
    let mut devices = report.platforms.iter_mut().flat_map(|platform| &mut platform.devices);
    let (Some(device), None, Some(at)) = (devices.next(), devices.next(), report.clues.iter().position(is_driver_s))
    else {
        return;
    };
    // Where clinfo built its own kernel, the driver is not simply broken.
    if device.answers.properties.contains_key(crate::property::KERNEL_WORK_GROUP_MULTIPLE) {
        return;
    }
    if let Clue::BuildLog { log } = report.clues.remove(at) {
        let (call, code) = ("clBuildProgram".into(), BUILD_PROGRAM_FAILURE);
        let failure = Failure::Error { call, code, name: crate::names::error_name(code), log: Some(log) };
        device.checks.insert(CheckId::Kernel, Attempt::Failed(failure));
    }
}

/// The text between two marks.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

/// The digits that a text starts with.
fn leading_number(text: &str) -> Option<u64> {
    text.trim_start().split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

fn has_any(text: &str, parts: &[&str]) -> bool {
    parts.iter().any(|part| text.contains(part))
}
