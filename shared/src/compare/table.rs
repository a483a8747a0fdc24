//! Rows under columns, of which identical ones can become one.

use super::cell::hash;
use super::{Place, Row, Section, Status, Subject};
use crate::facts::device_lines;
use crate::findings::{Impact, RowRef};
use crate::spellings::RunKey;
use crate::words::{count, series};
use serde::Serialize;
use std::collections::HashMap;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Table {
    pub kind: TableKind,
    pub title: String,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum TableKind {
    /// Its columns are machines.
    Setup,
    /// Its columns are devices, or platforms that have none.
    Devices,
    /// Its columns are the devices that replayed a capture.
    Replay,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Column {
    /// Its report's name, and its device's too where the report has several columns.
    pub name: String,
    /// The device, or the operating system.
    pub detail: String,
    /// A device's main facts, a few to a line.
    pub facts: Vec<String>,
    /// More than one where identical columns were collapsed. The first is the one shown.
    pub places: Vec<Place>,
}

/// How many rows had each outcome.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Tally {
    pub same: usize,
    pub different: usize,
    pub not_compared: usize,
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |sum, tally| Self {
            same: sum.same + tally.same,
            different: sum.different + tally.different,
            not_compared: sum.not_compared + tally.not_compared,
        })
    }
}

impl std::fmt::Display for Tally {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { same, different, not_compared } = self;
        let compared = count(same + different, "row");
        write!(f, "{compared} compared: {different} different, {same} the same. {not_compared} could not be compared.")
    }
}

impl Table {
    pub(super) fn new(kind: TableKind, subjects: &[Subject], names: &[String], mut rows: Vec<Row>) -> Self {
        let mut columns_of: HashMap<usize, usize> = HashMap::new();
        subjects.iter().for_each(|subject| *columns_of.entry(subject.place.report).or_default() += 1);
        let column = |subject: &Subject| {
            let (name, detail) = (&names[subject.place.report], subject.title());
            let name = match columns_of[&subject.place.report] {
                1 => name.clone(),
                _ if columns_of.len() == 1 => detail.clone(),
                _ => format!("{name}: {detail}"),
            };
            Column {
                name,
                detail,
                facts: subject.device.map(device_lines).unwrap_or_default(),
                places: vec![subject.place],
            }
        };
        rows.retain(Row::is_informative);
        let title = match kind {
            TableKind::Setup => "Set-up".into(),
            TableKind::Replay => "Replay".into(),
            TableKind::Devices => series(subjects.iter().map(Subject::title), 2),
        };
        Self { kind, title, columns: subjects.iter().map(column).collect(), rows }
    }

    /// How many machines or devices it covers.
    pub fn subjects(&self) -> usize {
        self.columns.iter().map(|column| column.places.len()).sum()
    }

    pub fn tally(&self) -> Tally {
        let with = |status| self.rows.iter().filter(|row| row.status == status).count();
        Tally { same: with(Status::Same), different: with(Status::Different), not_compared: with(Status::NotCompared) }
    }

    pub fn column_of(&self, place: Place) -> Option<usize> {
        self.columns.iter().position(|column| column.places.contains(&place))
    }

    pub fn row(&self, key: &str) -> Option<&Row> {
        self.rows.iter().find(|row| row.key == key)
    }

    /// The rows of each section that has some.
    pub fn sections(&self) -> impl Iterator<Item = (Section, &[Row])> {
        self.rows.chunk_by(|one, other| one.section == other.section).map(|rows| (rows[0].section, rows))
    }

    /// For each column, how far it departs from what most columns agree on.
    pub(super) fn oddness(&self) -> Vec<f64> {
        let mut oddness = vec![0.0; self.columns.len()];
        for row in self.rows.iter().filter(|row| row.differs()) {
            let mut sharing: HashMap<u64, usize> = HashMap::new();
            let compared = || row.cells.iter().enumerate().filter(|(_, cell)| !cell.aspects.is_empty());
            compared().for_each(|(_, cell)| *sharing.entry(cell.fingerprint()).or_default() += 1);
            let majority = sharing.values().copied().max().unwrap_or(0);
            let weight = match row.impact {
                Impact::WillNotRun | Impact::LikelyCause => 10.0,
                Impact::OtherNumbers => 3.0,
                _ => 1.0,
            };
            for (column, cell) in compared().filter(|_| 2 * majority > row.cells.len()) {
                let sharing = sharing[&cell.fingerprint()];
                oddness[column] += if sharing < majority { weight / sharing as f64 } else { 0.0 };
            }
        }
        oddness
    }

    /// With more than two columns, identical ones become one, and the odd ones come first.
    pub(super) fn collapse(&mut self) {
        if self.columns.len() <= 2 {
            return;
        }
        let (oddness, mut first_with) = (self.oddness(), HashMap::new());
        let mut kept = Vec::new();
        for column in 0..self.columns.len() {
            let fingerprint = hash(self.rows.iter().map(|row| row.cells[column].fingerprint()).collect::<Vec<_>>());
            match *first_with.entry(fingerprint).or_insert(column) {
                first if first == column => kept.push(column),
                first => {
                    let place = self.columns[column].places[0];
                    self.columns[first].places.push(place);
                }
            }
        }
        // Among a few distinct columns, the order given is the more useful one.
        if kept.len() < self.columns.len() || kept.len() > 4 {
            kept.sort_by(|one, other| oddness[*other].total_cmp(&oddness[*one]));
        }
        self.keep_columns(&kept);
        for column in self.columns.iter_mut().filter(|column| column.places.len() > 1) {
            column.name = format!("{} (+{} alike)", column.name, column.places.len() - 1);
        }
    }

    /// Puts the columns back into the order in which their reports were given.
    pub fn order_by_report(&mut self) {
        let mut order: Vec<_> = (0..self.columns.len()).collect();
        order.sort_by_key(|column| self.columns[*column].places[0]);
        self.keep_columns(&order);
    }

    fn keep_columns(&mut self, kept: &[usize]) {
        for row in &mut self.rows {
            let mut cells: Vec<_> = std::mem::take(&mut row.cells).into_iter().map(Some).collect();
            row.cells = kept.iter().filter_map(|column| cells[*column].take()).collect();
        }
        self.columns = kept.iter().map(|column| self.columns[*column].clone()).collect();
    }
}

pub(super) fn row_of(tables: &[Table], device: Place, key: &str) -> Option<RowRef> {
    let shows_it = |table: &Table| table.kind != TableKind::Replay && table.column_of(device).is_some();
    let index = tables.iter().position(shows_it)?;
    // A list of extensions has a section in place of a row.
    let listing =
        || tables[index].rows.iter().find(|row| key == "CL_DEVICE_EXTENSIONS" && row.section == Section::Extensions);
    Some(RowRef { table: index, key: tables[index].row(key).or_else(listing)?.key.clone() })
}

pub(super) fn run_row(tables: &[Table], key: &RunKey) -> Option<RowRef> {
    let key = key.to_string();
    Some(RowRef { table: tables.iter().position(|table| table.row(&key).is_some())?, key })
}
