//! The rows of a table of devices.

use super::workload_rows::{programs, speeds};
use super::{Cell, Row, Section, State, Subject};
use crate::findings::Impact;
use crate::import::{bits_left_out, bits_not_always_printed};
use crate::math::{FUNCTIONS, FloatType};
use crate::measured::{BEHAVIOURS, CHECKS, Described, INTERPOLATIONS, find_check};
use crate::property::{self, Group, KERNEL_WORK_GROUP_MULTIPLE, Property, Role, display};
use crate::report::*;
use crate::words;
use std::collections::{BTreeMap, BTreeSet};

/// Lists whose members get a row each in the extensions section.
const SPLIT_LISTS: [&str; 3] =
    ["CL_DEVICE_EXTENSIONS", "CL_DEVICE_EXTENSIONS_WITH_VERSION", "CL_DEVICE_OPENCL_C_FEATURES"];

pub fn rows(subjects: &[Subject]) -> Vec<Row> {
    let sections =
        [properties, extensions, image_formats, checks, programs, behaviours, interpolations, precision, speeds];
    sections.iter().flat_map(|section| section(subjects)).collect()
}

/// The keys that any column has, those that `known` lists first and in its order.
pub(super) fn keys<'a>(
    present: impl Iterator<Item = &'a String>,
    known: impl Iterator<Item = &'a str>,
) -> Vec<&'a str> {
    let mut present: BTreeSet<&str> = present.map(String::as_str).collect();
    let known: Vec<_> = known.filter(|key| present.remove(key)).collect();
    known.into_iter().chain(present).collect()
}

pub(super) fn devices<'a>(subjects: &[Subject<'a>]) -> impl Iterator<Item = &'a Device> {
    subjects.iter().filter_map(|subject| subject.device)
}

/// One cell for each column; `None` is an absent one.
pub(super) fn cells<'a>(subjects: &[Subject<'a>], cell: impl Fn(&'a Device) -> Option<Cell>) -> Vec<Cell> {
    subjects.iter().map(|subject| subject.device.and_then(&cell).unwrap_or_else(|| Cell::absent(subject))).collect()
}

pub(super) fn attempted<T>(attempt: &Attempt<T>, cell: impl FnOnce(&T) -> Cell) -> Cell {
    match attempt {
        Attempt::Ok(value) => cell(value),
        Attempt::Failed(failure) => Cell::failure(failure),
    }
}

fn properties(subjects: &[Subject]) -> Vec<Row> {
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
            !SPLIT_LISTS.contains(&row.key.as_str()) || row.cells.iter().any(|cell| cell.state == State::Failed)
        })
        .collect()
}

fn property_row(subjects: &[Subject], name: &str, property: Option<&Property>) -> Row {
    let of_platform = property.map_or(name.starts_with("CL_PLATFORM_"), |property| property.group == Group::Platform);
    let cell = |subject: &Subject| {
        let answers = if of_platform { &subject.platform?.answers } else { &subject.device?.answers };
        if let Some(cell) = property.and_then(|property| never_probed_cell(answers, property, subject.report)) {
            return Some(cell);
        }
        if let Some(value) = answers.properties.get(name) {
            return partly_printed_cell(value, name, subject.report).or_else(|| Some(value_cell(value, property)));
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
        Role::Limit | Role::Capability => row.impact(Impact::WillNotRun),
        Role::Numerics => row.impact(Impact::OtherNumbers),
        Role::Speed => row.impact(Impact::OtherSpeed),
        Role::Descriptive if name == "CL_DRIVER_VERSION" || name == "CL_PLATFORM_VERSION" => {
            row.impact(Impact::LikelyCause)
        }
        Role::Descriptive => row,
    }
}

/// clinfo also asks what a device does not offer. Such an answer is compared only with its like.
fn never_probed_cell(answers: &Answers, property: &Property, report: &Report) -> Option<Cell> {
    let is_known = answers.opencl_version().is_some()
        && answers.has_extension("").is_some()
        && (!property.gate.gpu_only || answers.number("CL_DEVICE_TYPE").is_some());
    if !report.is_imported() || !is_known || property.gate.is_open(answers) {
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
fn partly_printed_cell(value: &Value, name: &str, report: &Report) -> Option<Cell> {
    let (Value::Flags { raw, names }, optional @ 1..) = (value, bits_not_always_printed(name)) else { return None };
    let given = optional & !bits_left_out(report.source.kind, name);
    let cell = Cell::bare(State::Value, display::list(names)).detail(display::exact(value, None));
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

fn extensions(subjects: &[Subject]) -> Vec<Row> {
    let [plain, versioned, features] = SPLIT_LISTS;
    let mut rows = Vec::new();
    for (list, versions, group) in [(plain, versioned, "Extensions"), (features, features, "OpenCL C features")] {
        let members = |device: &Device| {
            let names = device.answers.names(list).or_else(|| device.answers.names(versions))?;
            let mut members: BTreeMap<String, Option<String>> =
                names.into_iter().map(|name| (name.into(), None)).collect();
            if let Some(Value::Versioned(entries)) = device.answers.properties.get(versions) {
                entries
                    .iter()
                    .filter_map(|entry| members.get_mut(&entry.name).map(|own| *own = Some(entry.version.clone())))
                    .count();
            }
            Some(members)
        };
        let columns: Vec<_> = subjects.iter().map(|subject| subject.device.and_then(members)).collect();
        for name in columns.iter().flatten().flat_map(BTreeMap::keys).collect::<BTreeSet<_>>() {
            let cell = |(subject, members): (&Subject, &Option<BTreeMap<_, Option<String>>>)| match members
                .as_ref()
                .map(|all| all.get(name))
            {
                None => Cell::absent(subject),
                Some(None) => Cell::bare(State::Lacking, "no").aspect("listed", false),
                Some(Some(None)) => Cell::bare(State::Value, "yes").aspect("listed", true),
                Some(Some(Some(version))) => Cell::value(format!("yes, {version}")).aspect("listed", true),
            };
            let row = Row::new(Section::Extensions, name, name, subjects.iter().zip(&columns).map(cell).collect())
                .group(group);
            let is_missing = row.cells.iter().any(|cell| cell.state == State::Lacking);
            rows.push(if is_missing { row.impact(Impact::WillNotRun) } else { row });
        }
    }
    rows
}

fn image_formats(subjects: &[Subject]) -> Vec<Row> {
    let row = |kind: &str| {
        let cell =
            |device: &Device| Some(attempted(device.image_formats.get(kind)?, |formats| Cell::set(formats.clone())));
        Row::new(Section::ImageFormats, format!("formats/{kind}"), kind, cells(subjects, cell))
            .impact(Impact::WillNotRun)
    };
    keys(devices(subjects).flat_map(|device| device.image_formats.keys()), [].into_iter())
        .into_iter()
        .map(row)
        .collect()
}

fn checks(subjects: &[Subject]) -> Vec<Row> {
    let works = |number: &Option<u64>| Cell::value(number.map_or("works".into(), |number| format!("works, {number}")));
    let context = cells(subjects, |device| Some(attempted(device.context.as_ref()?, |()| works(&None))));
    let mut rows =
        vec![Row::new(Section::Checks, "check/context", "Context", context).meaning("A plain context can be made.")];
    let sharing = cells(subjects, |device| Some(attempted(device.opengl_sharing.as_ref()?, |()| works(&None))));
    rows.push(
        Row::new(Section::Checks, "check/opengl", "Sharing with OpenGL", sharing)
            .meaning("A context can be made that shares with a windowless EGL context."),
    );
    for id in keys(devices(subjects).flat_map(|device| device.checks.keys()), CHECKS.iter().map(|check| check.id)) {
        let check = find_check(id);
        let cell = |device: &Device| {
            let mut cell = attempted(device.checks.get(id)?, works);
            match (cell.state, check.and_then(|check| (check.advertised)(device))) {
                (State::Value, Some(false)) => cell.text += ", though not advertised",
                (State::Failed, Some(true)) => cell.text = format!("advertised, but {}", cell.text),
                // Failing at what was never promised is an ordinary "no".
                (State::Failed, _) => (cell.state, cell.text) = (State::Lacking, format!("no: {}", cell.text)),
                _ => {}
            }
            Some(cell)
        };
        let row = Row::new(
            Section::Checks,
            format!("check/{id}"),
            check.map_or(id, |check| check.label),
            cells(subjects, cell),
        );
        rows.push(row.meaning(check.map_or("", |check| check.meaning)));
    }
    rows.into_iter().map(|row| row.impact(Impact::WillNotRun)).collect()
}

fn described(table: &'static [Described], id: &str, key: String, cells: Vec<Cell>) -> Row {
    let known = table.iter().find(|row| row.id == id);
    let row = Row::new(Section::Behaviour, key, known.map_or(id, |known| known.label), cells);
    row.meaning(known.map_or("", |known| known.meaning)).impact(Impact::OtherNumbers)
}

fn mode_heading(mode: &Mode) -> String {
    match mode {
        Mode::Default => "default options".into(),
        Mode::Unknown(name) => name.clone(),
        _ => mode.build_option().into(),
    }
}

fn behaviours(subjects: &[Subject]) -> Vec<Row> {
    let mut rows = Vec::new();
    for mode in devices(subjects).flat_map(|device| device.behaviour.keys()).collect::<BTreeSet<_>>() {
        let found = devices(subjects).filter_map(|device| device.behaviour.get(mode)?.ok()).flat_map(BTreeMap::keys);
        let mut ids = keys(found, BEHAVIOURS.iter().map(|behaviour| behaviour.id));
        // Where the kernel failed everywhere, one row says so.
        ids.extend(ids.is_empty().then_some("experiments"));
        for id in ids {
            let cell = |device: &Device| match device.behaviour.get(mode)? {
                Attempt::Ok(found) => found.get(id).map(Cell::value),
                Attempt::Failed(failure) => Some(Cell::failure(failure)),
            };
            let row = described(BEHAVIOURS, id, format!("behaviour/{mode}/{id}"), cells(subjects, cell));
            rows.push(row.group(format!("With {}", mode_heading(mode))));
        }
    }
    rows
}

fn interpolations(subjects: &[Subject]) -> Vec<Row> {
    let present = devices(subjects).flat_map(|device| device.interpolation.keys());
    let row = |id: &str| {
        let cell =
            |device: &Device| Some(attempted(device.interpolation.get(id)?, |found| Cell::value(found.to_string())));
        described(INTERPOLATIONS, id, format!("interpolation/{id}"), cells(subjects, cell)).group("Interpolation")
    };
    keys(present, INTERPOLATIONS.iter().map(|way| way.id)).into_iter().map(row).collect()
}

pub fn precision_key(float: FloatType, mode: &Mode, function: &str) -> String {
    format!("precision/{float}/{mode}/{function}")
}

/// The type, mode and function of a [`precision_key`].
pub fn split_precision_key(key: &str) -> Option<[&str; 3]> {
    let mut parts = key.strip_prefix("precision/")?.splitn(3, '/');
    Some([parts.next()?, parts.next()?, parts.next()?])
}

fn precision(subjects: &[Subject]) -> Vec<Row> {
    let place = |function: &str| FUNCTIONS.iter().position(|known| known.name == function).unwrap_or(FUNCTIONS.len());
    let mut by_key: BTreeMap<_, Vec<Option<&PrecisionRow>>> = BTreeMap::new();
    for (column, subject) in subjects.iter().enumerate() {
        for row in subject.device.iter().flat_map(|device| &device.precision) {
            by_key.entry((row.float, &row.mode, row.function.as_str())).or_insert_with(|| vec![None; subjects.len()])
                [column] = Some(row);
        }
    }
    let mut entries: Vec<_> = by_key.into_iter().collect();
    entries.sort_by_cached_key(|((float, mode, function), _)| (*float, *mode, place(function)));
    let rows = entries.into_iter().map(|((float, mode, function), measured)| {
        let cell = |(subject, row): (&Subject, Option<&PrecisionRow>)| match (
            row,
            subject.device.and_then(|device| device.advertises(float)),
        ) {
            (Some(row), _) => precision_cell(row),
            (None, Some(false)) => Cell::bare(State::Unsupported, format!("no {float}")),
            (None, _) => Cell::absent(subject),
        };
        let row = Row::new(
            Section::Precision,
            precision_key(float, mode, function),
            function,
            subjects.iter().zip(measured).map(cell).collect(),
        );
        row.group(format!("{float} with {}", mode_heading(mode))).impact(Impact::OtherNumbers)
    });
    rows.collect()
}

fn precision_cell(row: &PrecisionRow) -> Cell {
    let Some(max_ulp) = row.scalar.max_ulp else {
        return row.scalar.failure.as_ref().map_or(Cell::bare(State::Absent, "not measured"), Cell::failure);
    };
    let bound = if row.coverage == Coverage::Sampled { "≥ " } else { "" };
    let limit = row.limit.map_or("no limit".into(), |limit| format!("limit: {limit}"));
    let mut text =
        format!("{bound}{max_ulp} ULP{} ({limit})", if row.scalar.verdict == Verdict::Fail { ", fails" } else { "" });
    match &row.vector {
        Some(Accuracy { verdict: Verdict::Fail, max_ulp: Some(ulp), .. }) => {
            text += &format!("; vector form ≥ {ulp} ULP, fails")
        }
        Some(Accuracy { failure: Some(failure), .. }) if failure.was_tried() => {
            text += &format!("; vector form: {failure}")
        }
        _ => {}
    }
    if row.forms().any(|(_, form)| form.wrong_special_values().is_some()) {
        text += "; special values wrong";
    }
    if let Some(failure) = &row.scalar.failure {
        text += &format!("; sweep {failure}");
    }
    let fails = row.forms().any(|(_, form)| form.verdict == Verdict::Fail);
    let worst = row.scalar.violation.as_ref().or(row.scalar.worst.as_ref());
    let mut cell = Cell::bare(if fails { State::Wrong } else { State::Value }, text)
        .detail(worst.map(|worst| words::call(&row.function, worst)));
    for (form, digest) in row.forms().filter_map(|(form, accuracy)| Some((form, accuracy.digest.as_ref()?))) {
        cell = cell.aspect((form, &row.input_set), digest);
    }
    match &row.sweep {
        Some(sweep) => cell.aspect(format!("{:?}", sweep.range), max_ulp.0.to_bits()),
        None => cell,
    }
}
