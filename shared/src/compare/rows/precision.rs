//! The accuracy of each function, which differs where the result bits do.

use super::mode_heading;
use crate::compare::{Cell, Row, Section, State, Subject, Topic};
use crate::findings::Impact;
use crate::math::FUNCTIONS;
use crate::report::{Accuracy, Coverage, PrecisionRow, Verdict};
use crate::words;
use std::collections::BTreeMap;

pub fn precision(subjects: &[Subject]) -> Vec<Row> {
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
        let cells = subjects.iter().zip(measured).map(|(subject, row)| match row {
            Some(row) => precision_cell(row),
            None if subject.device.is_some_and(|device| device.advertises(float) == Some(false)) => {
                Cell::bare(State::Unsupported, format!("no {float}"))
            }
            None => Cell::absent(subject),
        });
        let key = PrecisionRow::key_of(float, mode, function);
        let row =
            Row::new(Section::Precision, key, function, cells.collect()).topic(Topic::Precision(float, mode.clone()));
        row.group(format!("{float} with {}", mode_heading(mode))).impact(Impact::OtherNumbers)
    });
    rows.collect()
}

fn precision_cell(row: &PrecisionRow) -> Cell {
    let Some(max_ulp) = row.scalar.max_ulp else {
        return row.scalar.failure.as_ref().map_or(Cell::bare(State::Absent, "not measured"), Cell::failure);
    };
    let bound = if matches!(row.coverage, Coverage::Sampled | Coverage::Unknown) { "≥ " } else { "" };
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
    let worst = row.scalar.violation.as_ref().or(row.scalar.worst.as_ref());
    let mut cell = Cell::bare(if row.fails() { State::Wrong } else { State::Value }, text)
        .detail(worst.map(|worst| words::call(&row.function, worst)));
    for (form, digest) in row.each_form().filter_map(|(form, accuracy)| Some((form, accuracy.digest.as_ref()?))) {
        cell = cell.aspect((form, &row.input_set), digest);
    }
    for (width, digest) in &row.other_widths {
        cell = cell.aspect((width, &row.input_set), digest);
    }
    match &row.sweep {
        Some(sweep) => cell.aspect(format!("{:?}", sweep.range), max_ulp.0.to_bits()),
        None => cell,
    }
}
