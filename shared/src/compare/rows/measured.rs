//! What was found by trying: image formats, checks, behaviours and interpolation.

use super::{attempted, cells, keys, mode_heading};
use crate::compare::{Cell, Row, Section, State, Subject, Topic};
use crate::findings::Impact;
use crate::measured::{BEHAVIOURS, Described, INTERPOLATIONS, find_check};
use crate::report::{Attempt, BehaviourId, CheckId, Device, InterpolationId};

pub fn image_formats(subjects: &[Subject]) -> Vec<Row> {
    let row = |kind: &String| {
        let cell =
            |device: &Device| Some(attempted(device.image_formats.get(kind)?, |formats| Cell::set(formats.clone())));
        Row::new(Section::ImageFormats, format!("formats/{kind}"), kind, cells(subjects, cell))
            .impact(Impact::WillNotRun)
    };
    keys(subjects, |device| Some(&device.image_formats)).into_iter().map(row).collect()
}

fn works(number: &Option<u64>) -> Cell {
    Cell::value(number.map_or("works".into(), |number| format!("works, {number}")))
}

pub fn checks(subjects: &[Subject]) -> Vec<Row> {
    let context = cells(subjects, |device| Some(attempted(device.context.as_ref()?, |()| works(&None))));
    let sharing = cells(subjects, |device| Some(attempted(device.opengl_sharing.as_ref()?, |()| works(&None))));
    let contexts = [
        Row::new(Section::Checks, "check/context", "Context", context)
            .topic(Topic::Context)
            .meaning("A plain context can be made."),
        Row::new(Section::Checks, "check/opengl", "Sharing with OpenGL", sharing)
            .meaning("A context can be made that shares with a windowless EGL context."),
    ];
    let checks = keys(subjects, |device| Some(&device.checks)).into_iter().map(|id| check(subjects, id));
    contexts.into_iter().chain(checks).map(|row| row.impact(Impact::WillNotRun)).collect()
}

fn check(subjects: &[Subject], id: &CheckId) -> Row {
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
    let label = check.map_or(id.to_string(), |check| check.label.into());
    let row = Row::new(Section::Checks, format!("check/{id}"), label, cells(subjects, cell));
    row.topic(Topic::Check(id.clone())).meaning(check.map_or("", |check| check.meaning))
}

fn described<Id: PartialEq + ToString>(table: &[Described<Id>], id: &Id, key: String, cells: Vec<Cell>) -> Row {
    let known = table.iter().find(|row| row.id == *id);
    let row = Row::new(Section::Behaviour, key, known.map_or(id.to_string(), |known| known.label.into()), cells);
    row.meaning(known.map_or("", |known| known.meaning)).impact(Impact::OtherNumbers)
}

pub fn behaviours(subjects: &[Subject]) -> Vec<Row> {
    // Where the kernel failed everywhere, this one row says so.
    let all_of_them = BehaviourId::Unknown("experiments".into());
    let mut rows = Vec::new();
    for mode in keys(subjects, |device| Some(&device.behaviour)) {
        let mut ids = keys(subjects, |device| device.behaviour.get(mode)?.ok());
        ids.extend(ids.is_empty().then_some(&all_of_them));
        for id in ids {
            let cell = |device: &Device| match device.behaviour.get(mode)? {
                Attempt::Ok(found) => found.get(id).map(Cell::value),
                Attempt::Failed(failure) => Some(Cell::failure(failure)),
            };
            let row = described(BEHAVIOURS, id, format!("behaviour/{mode}/{id}"), cells(subjects, cell));
            rows.push(
                row.topic(Topic::Behaviour(mode.clone(), id.clone())).group(format!("With {}", mode_heading(mode))),
            );
        }
    }
    rows
}

pub fn interpolations(subjects: &[Subject]) -> Vec<Row> {
    let row = |id: &InterpolationId| {
        let cell =
            |device: &Device| Some(attempted(device.interpolation.get(id)?, |found| Cell::value(found.to_string())));
        let row = described(INTERPOLATIONS, id, format!("interpolation/{id}"), cells(subjects, cell));
        row.topic(Topic::Interpolation(id.clone())).group("Interpolation")
    };
    keys(subjects, |device| Some(&device.interpolation)).into_iter().map(row).collect()
}
