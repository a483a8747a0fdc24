//! The rows of the tables, section by section.

mod additions;
mod measured;
mod precision;
mod properties;
mod replay;
mod run;
mod setup;
mod workload;

pub(super) use replay::of_replays;

use super::{Cell, Row, Subject};
use crate::report::{Attempt, Device, Mode};
use std::collections::{BTreeMap, BTreeSet};

pub fn of_machines(machines: &[Subject]) -> Vec<Row> {
    [run::run, setup::setup, additions::additions].iter().flat_map(|section| section(machines)).collect()
}

pub fn of_devices(subjects: &[Subject]) -> Vec<Row> {
    let sections = [
        properties::properties,
        properties::extensions,
        measured::image_formats,
        measured::checks,
        workload::programs,
        measured::behaviours,
        measured::interpolations,
        precision::precision,
        workload::speeds,
        additions::additions,
    ];
    sections.iter().flat_map(|section| section(subjects)).collect()
}

/// The keys that any column's device has in one of its maps.
fn keys<'a, K: Ord, V: 'a>(
    subjects: &[Subject<'a>],
    map: impl Fn(&'a Device) -> Option<&'a BTreeMap<K, V>>,
) -> BTreeSet<&'a K> {
    subjects.iter().filter_map(|subject| map(subject.device?)).flat_map(BTreeMap::keys).collect()
}

/// One cell for each column; `None` is an absent one.
fn cells<'a>(subjects: &[Subject<'a>], cell: impl Fn(&'a Device) -> Option<Cell>) -> Vec<Cell> {
    subjects.iter().map(|subject| subject.device.and_then(&cell).unwrap_or_else(|| Cell::absent(subject))).collect()
}

fn attempted<T>(attempt: &Attempt<T>, cell: impl FnOnce(&T) -> Cell) -> Cell {
    match attempt {
        Attempt::Ok(value) => cell(value),
        Attempt::Failed(failure) => Cell::failure(failure),
    }
}

fn mode_heading(mode: &Mode) -> String {
    match mode {
        Mode::Default => "default options".into(),
        Mode::Unknown(name) => name.clone(),
        _ => mode.build_option().into(),
    }
}

/// The second of two equal names becomes "name (2)".
pub fn numbered<'a, T>(entries: impl Iterator<Item = (&'a str, T)>) -> BTreeMap<String, T> {
    let mut uses: BTreeMap<&str, usize> = BTreeMap::new();
    let key = |(name, value)| match *uses.entry(name).and_modify(|uses| *uses += 1).or_insert(1) {
        1 => (String::from(name), value),
        uses => (format!("{name} ({uses})"), value),
    };
    entries.map(key).collect()
}
