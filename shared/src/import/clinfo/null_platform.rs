//! The section on calls that leave the platform to the loader, and the notes on the loader.

use super::dump::Dump;
use super::{misprints, values};
use crate::property::{display::list, names::error_name};
use crate::report::Version;

const NAME_CALL: &str = "clGetPlatformInfo(NULL, CL_PLATFORM_NAME)";

/// As printed, and as the probe names them.
const CALLS: [(&str, &str); 4] = [
    ("clGetPlatformInfo(NULL, CL_PLATFORM_NAME, ...)", NAME_CALL),
    ("clGetDeviceIDs(NULL, CL_DEVICE_TYPE_ALL, ...)", "clGetDeviceIDs(NULL, CL_DEVICE_TYPE_ALL)"),
    ("clCreateContext(NULL, ...) [default]", "clCreateContext(NULL, default platform's device)"),
    ("clCreateContext(NULL, ...) [other]", "clCreateContext(NULL, other platform's device)"),
];

const ERRORS: [(&str, i32); 3] =
    [("No platform", -32), ("No devices found in platform", -1), ("No devices available in platform", -2)];

const NOTES: [&str; 5] =
    ["NOTE:", "but some installed platforms", "but it seems to support", "Programs using", "or behave unexpected"];

/// A call that succeeded, whose devices follow on the next lines.
pub struct Listing {
    call: String,
    count: u64,
    names: Vec<String>,
}

impl Listing {
    /// Whether more are to come.
    pub fn add(&mut self, name: &str, dump: &mut Dump) -> bool {
        self.names.push(name.into());
        let is_whole = self.names.len() as u64 >= self.count;
        if is_whole {
            dump.report.application.get_or_insert_default().null_platform.insert(self.call.clone(), list(&self.names));
        }
        !is_whole
    }
}

/// The call and its outcome.
pub fn split(line: &str) -> Option<(&str, &str)> {
    let known = CALLS.iter().find_map(|(printed, call)| Some((*call, line.strip_prefix(printed)?)));
    let by_type = || Some(line.split_at(line.find(')')? + 1));
    let (call, outcome) =
        if line.starts_with("clCreateContextFromType(NULL, CL_DEVICE_TYPE_") { by_type() } else { known }?;
    Some((call, outcome.trim()))
}

pub fn record(dump: &mut Dump, call: &str, outcome: &str, may_be_cut: bool) -> Option<Listing> {
    if let Some(count) = outcome.strip_prefix("Success (") {
        return Some(Listing { call: call.into(), count: count.strip_suffix(')')?.parse().ok()?, names: Vec::new() });
    }
    let spelt = ERRORS.iter().find(|(words, _)| *words == outcome).map(|(_, code)| *code);
    let view = dump.report.application.get_or_insert_default();
    let outcome = match spelt.or(values::error(outcome).map(|(_, code)| code)) {
        Some(code) => error_name(code),
        None if outcome == misprints::AMBIGUOUS_ERROR => return None,
        None if call == NAME_CALL && !may_be_cut => view.default_platform.insert(outcome.into()).clone(),
        // "Success [NV]" does not name the devices, as the probe does.
        None => return None,
    };
    view.null_platform.insert(call.into(), outcome);
    None
}

/// Whether the line is part of a note.
pub fn note(dump: &mut Dump, line: &str) -> bool {
    if line.contains("your OpenCL library only supports") {
        dump.guessed_loader_version = Version::find(line).map(|version| version.to_string());
    }
    NOTES.iter().any(|start| line.starts_with(start))
}
