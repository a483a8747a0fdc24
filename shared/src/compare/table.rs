//! Tables of rows and cells, and what it means for a row to differ.

use super::{Place, Subject};
use crate::findings::Impact;
use crate::report::{Failure, Timing};
use crate::words::{count, series};
use serde::Serialize;
use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

/// Sets with more members than this are summed up, not spelt out.
const SHORT_SET: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Table {
    pub title: String,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, strum::Display, strum::EnumIter)]
#[serde(rename_all = "kebab-case")]
pub enum Section {
    #[strum(to_string = "Set-up")]
    Setup,
    Properties,
    Extensions,
    #[strum(to_string = "Image formats")]
    ImageFormats,
    Checks,
    #[strum(to_string = "Your kernels")]
    Kernels,
    Behaviour,
    Precision,
    Speed,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    /// Unique in its table: a `CL_*` name, an extension, or an id with a prefix.
    pub key: String,
    pub section: Section,
    /// A heading within the section; may be empty.
    pub group: String,
    pub label: String,
    #[serde(skip_serializing_if = "str::is_empty")]
    pub meaning: Cow<'static, str>,
    /// What a difference here does to a program.
    pub impact: Impact,
    pub status: Status,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Same,
    Different,
    /// Some column has no value, and the others do not differ.
    NotCompared,
    /// Changes by itself, so it is shown and never compared.
    Volatile,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Cell {
    pub state: State,
    pub text: String,
    /// The exact value, the whole list, or a log.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// For a speed, which can be drawn as a bar.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timing: Option<Timing>,
    /// Named hashes of the value. Two cells differ if an aspect that both have does.
    #[serde(skip)]
    aspects: Vec<(u64, u64)>,
    #[serde(skip)]
    members: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    Value,
    /// A value that says that something is not there, such as an extension.
    Lacking,
    /// A value that breaks a limit or a promise.
    Wrong,
    /// It was asked for, and the driver gave none.
    Failed,
    /// The device has no such thing to ask for.
    Unsupported,
    /// Not asked, or not in this source.
    Absent,
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Cell {
    /// A cell that is compared with nothing until it is given aspects.
    pub(super) fn bare(state: State, text: impl Into<String>) -> Self {
        Self { state, text: text.into(), detail: None, timing: None, aspects: Vec::new(), members: None }
    }

    pub(super) fn new(state: State, text: impl Into<String>) -> Self {
        let text = text.into();
        Self::bare(state, &text).aspect("value", (state as u8, text))
    }

    pub(super) fn value(text: impl Into<String>) -> Self {
        Self::new(State::Value, text)
    }

    pub(super) fn set(members: Vec<String>) -> Self {
        let (all, is_short) = (crate::property::display::list(&members), members.len() <= SHORT_SET);
        let cell = if is_short {
            Self::bare(State::Value, all)
        } else {
            Self::bare(State::Value, count(members.len(), "item")).detail(Some(all))
        };
        let cell = cell.aspect("value", &members);
        Self { members: (!is_short).then_some(members), ..cell }
    }

    /// Why there is none is an observation too, but the wording of the error is not.
    pub(super) fn failure(failure: &Failure) -> Self {
        let state = match failure {
            Failure::Skipped { .. } => return Self::bare(State::Absent, failure.to_string()),
            Failure::Unsupported { .. } => return Self::bare(State::Unsupported, failure.to_string()),
            _ => State::Failed,
        };
        Self::bare(state, failure.to_string()).detail(failure.log().map(String::from)).aspect("value", state as u8)
    }

    pub(super) fn absent(subject: &Subject) -> Self {
        Self::bare(State::Absent, if subject.report.is_imported() { "not in this source" } else { "not measured" })
    }

    pub(super) fn aspect(mut self, name: impl Hash, value: impl Hash) -> Self {
        self.aspects.push((hash(name), hash(value)));
        self
    }

    pub(super) fn detail(self, detail: Option<String>) -> Self {
        Self { detail, ..self }
    }

    pub fn has_value(&self) -> bool {
        matches!(self.state, State::Value | State::Lacking | State::Wrong)
    }

    pub fn differs_from(&self, other: &Self) -> bool {
        self.aspects
            .iter()
            .any(|(name, value)| other.aspects.iter().any(|theirs| theirs.0 == *name && theirs.1 != *value))
    }

    /// Not differing is less than this: it also holds where there is nothing to compare.
    pub fn agrees_with(&self, other: &Self) -> bool {
        !self.differs_from(other) && self.aspects.iter().any(|aspect| other.aspects.contains(aspect))
    }

    /// Equal for cells that hold the same in every aspect.
    pub fn fingerprint(&self) -> u64 {
        hash(&self.aspects)
    }
}

impl Row {
    pub(super) fn new(
        section: Section,
        key: impl Into<String>,
        label: impl Into<String>,
        mut cells: Vec<Cell>,
    ) -> Self {
        // For each aspect: its first value, and how many cells have it.
        let mut seen: Vec<(u64, u64, usize)> = Vec::new();
        let mut differs = false;
        for (name, value) in cells.iter().flat_map(|cell| &cell.aspects) {
            match seen.iter_mut().find(|(known, ..)| known == name) {
                Some((_, first, holders)) => (differs, *holders) = (differs || first != value, *holders + 1),
                None => seen.push((*name, *value, 1)),
            }
        }
        let is_whole = cells.iter().all(Cell::has_value) && seen.iter().any(|(.., holders)| *holders == cells.len());
        let status = if differs {
            Status::Different
        } else if is_whole {
            Status::Same
        } else {
            Status::NotCompared
        };
        if differs {
            name_uncommon_members(&mut cells);
        }
        cells.iter_mut().for_each(|cell| cell.members = None);
        let (group, meaning) = Default::default();
        Self { key: key.into(), section, group, label: label.into(), meaning, impact: Impact::Other, status, cells }
    }

    pub(super) fn group(self, group: impl ToString) -> Self {
        Self { group: group.to_string(), ..self }
    }

    pub(super) fn meaning(self, meaning: impl Into<Cow<'static, str>>) -> Self {
        Self { meaning: meaning.into(), ..self }
    }

    pub(super) fn impact(self, impact: Impact) -> Self {
        Self { impact, ..self }
    }

    pub(super) fn volatile(mut self) -> Self {
        self.cells.iter_mut().for_each(|cell| cell.aspects.clear());
        Self { status: Status::Volatile, ..self }
    }

    /// Whether any column has something to show.
    pub(super) fn is_informative(&self) -> bool {
        self.cells.iter().any(|cell| !matches!(cell.state, State::Absent | State::Unsupported))
    }

    pub fn differs(&self) -> bool {
        self.status == Status::Different
    }

    /// The cell to mark the others against: the baseline's, unless that would leave a differing row unmarked.
    pub fn reference(&self, baseline: usize) -> &Cell {
        let shows_difference = |cell: &&Cell| self.cells.iter().any(|other| other.differs_from(cell));
        let candidates = [&self.cells[baseline]].into_iter().chain(&self.cells);
        candidates.take_while(|_| self.differs()).find(shows_difference).unwrap_or(&self.cells[baseline])
    }
}

/// Long sets that differ would otherwise read "60 items" and "61 items".
fn name_uncommon_members(cells: &mut [Cell]) {
    let sets: Vec<_> = cells.iter().filter_map(|cell| cell.members.as_ref()).collect();
    let mut holders: HashMap<&String, usize> = HashMap::new();
    sets.iter().flat_map(|set| set.iter()).for_each(|member| *holders.entry(member).or_default() += 1);
    let compared = cells.iter().filter(|cell| cell.has_value()).count();
    let common: BTreeSet<String> =
        holders.into_iter().filter(|(_, holders)| *holders == compared).map(|(member, _)| member.clone()).collect();
    for cell in cells {
        let own = series(cell.members.iter().flatten().filter(|member| !common.contains(*member)), 4);
        if !own.is_empty() {
            cell.text = format!("{}, with {own}", cell.text);
        }
    }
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
    pub(super) fn new(title: String, subjects: &[Subject], names: &[String], mut rows: Vec<Row>) -> Self {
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
                facts: subject.device.map(crate::render::device_lines).unwrap_or_default(),
                places: vec![subject.place],
            }
        };
        rows.retain(Row::is_informative);
        Self { title, columns: subjects.iter().map(column).collect(), rows }
    }

    /// How many machines or devices it covers.
    pub fn subjects(&self) -> usize {
        self.columns.iter().map(|column| column.places.len()).sum()
    }

    pub fn tally(&self) -> Tally {
        let with = |status| self.rows.iter().filter(|row| row.status == status).count();
        Tally { same: with(Status::Same), different: with(Status::Different), not_compared: with(Status::NotCompared) }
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
