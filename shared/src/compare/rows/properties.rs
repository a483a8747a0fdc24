//! What platforms and devices say about themselves.

use crate::compare::{Cell, Row, Section, State, Subject};
use crate::findings::Impact;
use crate::import::{bits_left_out, bits_not_always_printed};
use crate::property::{self, Group, KERNEL_WORK_GROUP_MULTIPLE, Kind, Property, Role, display};
use crate::report::{Answers, Device, Report, SourceKind, Value};
use std::collections::{BTreeMap, BTreeSet};

/// Lists whose members get a row each in the extensions section.
const SPLIT_LISTS: [&str; 3] =
    ["CL_DEVICE_EXTENSIONS", "CL_DEVICE_EXTENSIONS_WITH_VERSION", "CL_DEVICE_OPENCL_C_FEATURES"];

/// Programs round or shorten these, so they are compared only between logs.
const INEXACT_IN_LOGS: [&str; 4] =
    ["CL_DEVICE_GLOBAL_MEM_SIZE", "CL_DEVICE_MAX_MEM_ALLOC_SIZE", "CL_DRIVER_VERSION", "CL_DEVICE_BOARD_NAME_AMD"];

pub fn properties(subjects: &[Subject]) -> Vec<Row> {
    let answers =
        subjects.iter().flat_map(|subject| [subject.platform.map(|p| &p.answers), subject.device.map(|d| &d.answers)]);
    let present = answers.flatten().flat_map(|answers| answers.properties.keys().chain(answers.errors.keys()));
    let mut names: Vec<_> =
        present.collect::<BTreeSet<_>>().into_iter().map(|name| (name, property::lookup(name))).collect();
    names.sort_by_key(|(_, known)| (known.is_none(), known.map(|(place, property)| (property.group, place))));
    names
        .into_iter()
        .map(|(name, known)| property_row(subjects, name, known.map(|(_, property)| property)))
        .filter(|row| {
            // A list that could not be had has no members to show, so it stays here.
            !SPLIT_LISTS.contains(&row.key.as_str()) || row.has(State::Failed)
        })
        .collect()
}

fn property_row(subjects: &[Subject], name: &str, property: Option<&Property>) -> Row {
    let of_platform = property.map_or(name.starts_with("CL_PLATFORM_"), |property| property.group == Group::Platform);
    let unprinted = subjects.iter().fold(0, |bits, subject| bits | bits_left_out(subject.report.source.kind, name));
    let cell = |subject: &Subject| {
        let answers = if of_platform { &subject.platform?.answers } else { &subject.device?.answers };
        if let Some(cell) = property.and_then(|property| never_probed_cell(answers, property, subject.report)) {
            return Some(cell);
        }
        if let Some(value) = answers.properties.get(name) {
            if subject.report.source.kind == SourceKind::Log && INEXACT_IN_LOGS.contains(&name) {
                let text = display::readable(value, property);
                return Some(Cell::bare(State::Value, &text).aspect("as a log gives it", text));
            }
            return partly_printed_cell(value, name, subject.report, unprinted)
                .or_else(|| Some(value_cell(value, property)));
        }
        let gate = property
            .map(|property| property.gate)
            .filter(|_| !subject.report.is_imported() && name != KERNEL_WORK_GROUP_MULTIPLE);
        let unsupported = gate.filter(|gate| !gate.is_open(answers));
        let unsupported = unsupported.map(|gate| Cell::new(State::Unsupported, format!("needs {gate}")));
        answers.errors.get(name).map(Cell::failure).or(unsupported)
    };
    let cells = subjects.iter().map(|subject| cell(subject).unwrap_or_else(|| Cell::absent(subject))).collect();
    let Some(property) = property else { return Row::new(Section::Properties, name, name, cells).group("Other") };
    let row = Row::new(Section::Properties, name, property.label, cells).group(property.group);
    let row = row.meaning(format!("{} From {}.", property.meaning, property.gate));
    match property.role {
        Role::Volatile => row.volatile(),
        Role::Limit if is_all_but_the_same_memory(subjects, name) => row,
        Role::Limit | Role::Capability => row.impact(Impact::WillNotRun),
        Role::Numerics => row.impact(Impact::OtherNumbers),
        Role::Speed => row.impact(Impact::OtherSpeed),
        Role::Descriptive if name == "CL_DRIVER_VERSION" || name == "CL_PLATFORM_VERSION" => {
            row.impact(Impact::LikelyCause)
        }
        Role::Descriptive => row,
    }
}

/// Like machines differ by the few pages that the system keeps for itself, and no program fails for those.
fn is_all_but_the_same_memory(subjects: &[Subject], name: &str) -> bool {
    if !["CL_DEVICE_GLOBAL_MEM_SIZE", "CL_DEVICE_MAX_MEM_ALLOC_SIZE"].contains(&name) {
        return false;
    }
    let sizes = || subjects.iter().filter_map(|subject| subject.device?.answers.number(name));
    sizes().min().zip(sizes().max()).is_some_and(|(least, most)| least < most && most - least < most / 1000)
}

/// clinfo also asks what a device does not offer. Such an answer is compared only with its like.
fn never_probed_cell(answers: &Answers, property: &Property, report: &Report) -> Option<Cell> {
    if !report.is_imported() || !property.gate.is_surely_closed(answers) {
        return None;
    }
    Some(match answers.properties.get(property.name) {
        Some(value) => {
            let text = display::readable(value, Some(property));
            Cell::bare(State::Value, &text).aspect("not offered", text)
        }
        None => Cell::bare(State::Unsupported, answers.errors.get(property.name)?.to_string()),
    })
}

/// A bit that clinfo may leave out is compared only between sources that give it.
/// `unprinted` are those that some column's source leaves out.
fn partly_printed_cell(value: &Value, name: &str, report: &Report, unprinted: u64) -> Option<Cell> {
    let (Value::Flags { raw, names }, optional @ 1..) = (value, bits_not_always_printed(name)) else { return None };
    let given = optional & !bits_left_out(report.source.kind, name);
    let Kind::Flags(flags) = property::find(name)?.kind else { return None };
    let cell = Cell::bare(State::Value, display::list(names)).detail(display::exact(value, None));
    let cell = cell.members(flags.decode(raw & !unprinted));
    let bits = (0..64).filter(|bit| given >> bit & 1 == 1);
    Some(bits.fold(cell.aspect("value", ("flags", raw & !optional)), |cell, bit| cell.aspect(bit, raw >> bit & 1)))
}

fn value_cell(value: &Value, property: Option<&Property>) -> Cell {
    let exact = display::exact(value, property);
    match (value, display::members(value)) {
        (_, Some(members)) if exact.is_some() => Cell::set(members).detail(exact),
        (_, Some(members)) => Cell::set(members),
        // Sizes that round to the same text still differ.
        (Value::Number(number), _) => {
            Cell::bare(State::Value, display::readable(value, property)).aspect("value", number).detail(exact)
        }
        // Pasting collapses spaces.
        (Value::Text(text), _) => Cell::bare(State::Value, display::readable(value, property))
            .aspect("value", text.split_whitespace().collect::<Vec<_>>()),
        _ => Cell::value(display::readable(value, property)),
    }
}

/// A list's members, each with its version if the device gives one.
type Members<'a> = BTreeMap<&'a str, Option<&'a str>>;

fn members<'a>(device: &'a Device, list: &str, versioned_list: &str) -> Option<Members<'a>> {
    let names = device.answers.names(list).or_else(|| device.answers.names(versioned_list))?;
    let mut members: Members = names.into_iter().map(|name| (name, None)).collect();
    if let Some(Value::Versioned(entries)) = device.answers.properties.get(versioned_list) {
        for entry in entries {
            members.entry(&entry.name).and_modify(|version| *version = Some(&entry.version));
        }
    }
    Some(members)
}

pub fn extensions(subjects: &[Subject]) -> Vec<Row> {
    let [plain, versioned, features] = SPLIT_LISTS;
    let mut rows = Vec::new();
    for (list, versions, group) in [(plain, versioned, "Extensions"), (features, features, "OpenCL C features")] {
        let columns: Vec<_> = subjects.iter().map(|subject| members(subject.device?, list, versions)).collect();
        for name in columns.iter().flatten().flat_map(BTreeMap::keys).collect::<BTreeSet<_>>() {
            let cells = subjects.iter().zip(&columns).map(|(subject, members)| {
                match members.as_ref().map(|members| members.get(name)) {
                    None => Cell::absent(subject),
                    Some(None) => Cell::bare(State::Lacking, "no").aspect("listed", false),
                    Some(Some(None)) => Cell::bare(State::Value, "yes").aspect("listed", true),
                    Some(Some(Some(version))) => Cell::value(format!("yes, {version}")).aspect("listed", true),
                }
            });
            let row = Row::new(Section::Extensions, *name, *name, cells.collect()).group(group);
            rows.push(if row.has(State::Lacking) { row.impact(Impact::WillNotRun) } else { row });
        }
    }
    rows
}
