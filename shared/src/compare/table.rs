//! Rows under columns, of which identical ones can become one.

use super::cell::hash;
use super::{Place, Row, Section, State, Status, Subject, timings};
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
    /// The column that the others are marked against.
    pub baseline: usize,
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

pub(super) struct Oddity<'a> {
    pub row: &'a Row,
    pub column: usize,
    /// A hash of what the column has there.
    pub value: u64,
    pub weight: f64,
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
        Self { kind, title, columns: subjects.iter().map(column).collect(), baseline: 0, rows }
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

    /// Each cell that departs from what most columns agree on.
    pub(super) fn oddities(&self) -> Vec<Oddity<'_>> {
        let mut oddities = Vec::new();
        for row in self.rows.iter().filter(|row| row.differs() || row.section == Section::Speed) {
            let compared = row.cells.iter().enumerate();
            let compared = compared.filter(|(_, cell)| !cell.aspects.is_empty() || cell.timing.is_some());
            let values: Vec<_> = compared.map(|(column, cell)| (column, hash((&cell.aspects, cell.pace)))).collect();
            let mut sharing: HashMap<u64, usize> = HashMap::new();
            values.iter().for_each(|(_, value)| *sharing.entry(*value).or_default() += 1);
            let majority = sharing.values().copied().max().unwrap_or(0);
            if 2 * majority <= row.cells.len() {
                continue;
            }
            let weight = match row.impact {
                Impact::WillNotRun | Impact::LikelyCause => 10.0,
                Impact::OtherNumbers => 3.0,
                _ => 1.0,
            };
            for (column, value) in values.into_iter().filter(|(_, value)| sharing[value] < majority) {
                oddities.push(Oddity { row, column, value, weight: weight / sharing[&value] as f64 });
            }
        }
        oddities
    }

    /// With more than two columns, identical ones become one. Unless `keeps_order`, the odd ones then come first.
    pub(super) fn collapse(&mut self, keeps_order: bool) {
        if self.columns.len() <= 2 {
            return;
        }
        let mut oddness = vec![0.0; self.columns.len()];
        self.oddities().iter().for_each(|oddity| oddness[oddity.column] += oddity.weight);
        let (mut groups, mut places) = (Vec::<Vec<usize>>::new(), HashMap::new());
        for column in 0..self.columns.len() {
            let cells = self.rows.iter().map(|row| &row.cells[column]);
            let held: Vec<_> = cells.map(|cell| (cell.fingerprint(), cell.pace, cell.state == State::Failed)).collect();
            let place = *places.entry(hash(held)).or_insert(groups.len());
            groups.resize(groups.len().max(place + 1), Vec::new());
            groups[place].push(column);
        }
        // Among a few distinct columns, the order given is the more useful one.
        if !keeps_order && (groups.len() < self.columns.len() || groups.len() > 4) {
            groups.sort_by(|one, other| oddness[other[0]].total_cmp(&oddness[one[0]]));
        }
        groups.iter().filter(|group| group.len() > 1).for_each(|group| self.merge(group));
        self.keep_columns(&groups.iter().map(|group| group[0]).collect::<Vec<_>>());
    }

    /// Makes the first of these columns stand for all.
    fn merge(&mut self, columns: &[usize]) {
        for row in self.rows.iter_mut().filter(|row| row.status == Status::Volatile) {
            row.cells[columns[0]] = timings::merged(row, columns);
        }
        let places = columns.iter().map(|column| self.columns[*column].places[0]).collect();
        let first = &mut self.columns[columns[0]];
        first.places = places;
        first.name += &format!(" (+{} alike)", columns.len() - 1);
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
