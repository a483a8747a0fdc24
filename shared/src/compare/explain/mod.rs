//! Says what the differing rows of a table mean for a program.

mod advice;
pub mod kinds;
mod numbers;
mod odd_one;
mod platforms;
mod program;
mod replay;
mod rest;
mod running;
mod setup;
mod touched;

pub use odd_one::odd_ones_out;
pub use program::Programs;
pub(super) use replay::replays;
pub use setup::machines;

use super::{Named, Row, Section, State, Subject, Table, Topic};
use crate::findings::{Finding, RowRef};
use crate::report::{Device, Mode};
use crate::usage::Usage;
use crate::words::{count, series, shortened};
use kinds::{ADDITIONS_DIFFER, Difference, UNTOUCHED};
use std::collections::HashMap;

/// A set in more characters is told by what sets it apart.
const LONGEST_SPELT_SET: usize = 60;

const LONGEST_DEVICE_NAME: usize = 32;

/// Hands out a table's differing rows, each to the first explanation that wants it.
struct Explainer<'a> {
    index: usize,
    table: &'a Table,
    /// What each column shows.
    subjects: Vec<Subject<'a>>,
    unexplained: Vec<&'a Row>,
    found: Vec<Finding>,
}

impl<'a> Explainer<'a> {
    fn new(index: usize, table: &'a Table, reports: &'a [Named]) -> Self {
        let subjects = table.columns.iter().filter_map(|column| column.places[0].resolve(reports)).collect();
        let unexplained = table.rows.iter().filter(|row| row.differs()).collect();
        Self { index, table, subjects, unexplained, found: Vec::new() }
    }

    fn take(&mut self, wanted: impl Fn(&Row) -> bool) -> Vec<&'a Row> {
        self.unexplained.extract_if(.., |row| wanted(row)).collect()
    }

    /// With the device, where its report has others that the sentence would be untrue of.
    fn name(&self, column: usize) -> String {
        let (name, subject) = (&self.table.columns[column].name, &self.subjects[column]);
        let is_unnamed = |device: &Device| subject.report.devices().nth(1).is_some() && !name.contains(device.name());
        match subject.device_name(LONGEST_DEVICE_NAME) {
            Some(device) if subject.device.is_some_and(is_unnamed) => format!("{name} ({device})"),
            _ => name.clone(),
        }
    }

    fn names(&self, columns: impl IntoIterator<Item = usize>) -> String {
        series(columns.into_iter().map(|column| self.name(column)), 2)
    }

    /// "8 GiB on a; 2 GiB on b and c".
    fn values(&self, row: &Row) -> String {
        let is_long = row.cells.iter().any(|cell| cell.text.len() > LONGEST_SPELT_SET);
        let (mut sides, mut places) = (Vec::<(&str, Vec<usize>)>::new(), HashMap::new());
        for (column, cell) in row.cells.iter().enumerate().filter(|(_, cell)| cell.state != State::Absent) {
            let place = *places.entry(cell.fingerprint()).or_insert(sides.len());
            let text = cell.distinction.as_deref().filter(|_| is_long).unwrap_or(&cell.text);
            sides.extend((place == sides.len()).then_some((text, Vec::new())));
            sides[place].1.push(column);
        }
        let more = sides.split_off(sides.len().min(4)).len();
        let sides =
            sides.into_iter().map(|(text, columns)| format!("{} on {}", shortened(text, 120), self.names(columns)));
        sides.chain((more > 0).then(|| count(more, "other value"))).collect::<Vec<_>>().join("; ")
    }

    /// "Global memory: 8 GiB on a; 2 GiB on b and c".
    fn line(&self, row: &Row) -> String {
        format!("{}: {}", label(row), self.values(row))
    }

    /// Adds a difference that rests on `rows`, unless there are none.
    fn say(&mut self, finding: Finding, rows: &[&Row]) {
        if let Some(first) = rows.first() {
            let lines: Vec<_> = rows.iter().map(|row| self.line(row)).filter(|line| *line != finding.title).collect();
            self.add(finding.evidence(lines), &first.key);
        }
    }

    fn reference(&self, key: &str) -> RowRef {
        RowRef { table: self.index, key: key.into() }
    }

    /// For a title that counts rows, or names only some.
    fn summing_up(&self, finding: Finding, rows: &[&Row]) -> Finding {
        Finding { rows: rows.iter().map(|row| self.reference(&row.key)).collect(), ..finding }
    }

    fn add(&mut self, finding: Finding, key: &str) {
        self.found.push(Finding { row: Some(self.reference(key)), ..finding });
    }

    /// Takes the wanted rows, and sums them up as "heading: label, label and 3 more".
    fn list(&mut self, kind: Difference, heading: &str, meaning: &str, wanted: impl Fn(&Row) -> bool) {
        let rows = self.take(wanted);
        let title = match rows[..] {
            [row] => self.line(row),
            _ => format!("{heading}: {}", series(rows.iter().map(|row| label(row)), 3)),
        };
        self.say(self.summing_up(kind.with(title, meaning), &rows), &rows);
    }

    fn additions(&mut self) {
        let meaning = "A later release of clscope wrote this, and can say what it means.";
        self.list(ADDITIONS_DIFFER, "Fields that this release does not know differ", meaning, |row| {
            row.section == Section::Additions
        });
    }

    /// The names and places of the columns where `has` is false, if it is true in some other.
    fn lacking_where(&self, has: impl Fn(&Subject<'a>) -> Option<bool>) -> Option<(String, Vec<usize>)> {
        let states: Vec<_> = self.subjects.iter().map(has).collect();
        let columns: Vec<_> = (0..states.len()).filter(|column| states[*column] == Some(false)).collect();
        (!columns.is_empty() && states.contains(&Some(true))).then(|| (self.names(columns.iter().copied()), columns))
    }

    fn lacking(&self, has: impl Fn(&'a Device) -> Option<bool>) -> Option<(String, Vec<usize>)> {
        self.lacking_where(|subject| has(subject.device?))
    }

    /// Adds the table's devices to each title that names none of its columns.
    fn say_which_devices(&mut self) {
        let devices = series(self.subjects.iter().filter_map(|subject| subject.device_name(LONGEST_DEVICE_NAME)), 2);
        let names: Vec<_> = (0..self.table.columns.len()).map(|column| self.name(column)).collect();
        for finding in &mut self.found {
            if !devices.is_empty() && !names.iter().any(|name| finding.title.contains(name)) {
                finding.title += &format!(" [{devices}]");
            }
        }
    }

    fn devices(&self, columns: &[usize]) -> Vec<&'a Device> {
        columns.iter().filter_map(|column| self.subjects[*column].device).collect()
    }
}

/// `is_one_of_several` makes each title say which devices it is about.
pub fn devices(
    index: usize,
    table: &Table,
    reports: &[Named],
    usage: Option<&Usage>,
    is_one_of_several: bool,
) -> Vec<Finding> {
    let mut explainer = Explainer::new(index, table, reports);
    let untouched = explainer.take(|row| usage.is_some_and(|usage| !touched::is_touched(usage, row)));
    explainer.additions();
    explainer.what_may_not_run();
    explainer.what_gives_other_numbers();
    explainer.what_else_differs();
    let title = format!("{} in what the program was not seen to need", count(untouched.len(), "difference"));
    let finding = UNTOUCHED.with(title, "They may matter with other input, or to other kernels.");
    explainer.say(explainer.summing_up(finding, &untouched), &untouched);
    if is_one_of_several {
        explainer.say_which_devices();
    }
    explainer.found
}

/// Outside its table, a row has no heading to give its mode.
fn label(row: &Row) -> String {
    match &row.topic {
        Topic::Behaviour(mode, _) if *mode != Mode::Default => format!("{} under {mode}", row.label),
        Topic::Precision(float, Mode::Default) => format!("{} in {float}", row.label),
        Topic::Precision(float, mode) => format!("{} in {float} under {mode}", row.label),
        _ if row.section == Section::ImageFormats => format!("Image formats for {}", row.label),
        _ => row.label.clone(),
    }
}
