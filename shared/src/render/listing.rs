//! Which rows are shown. The terminal, Markdown and the viewer all draw these.

use crate::compare::{Comparison, Row, Section, Status, Table, Topic};
use crate::findings::RowRef;
use crate::words::{count, series, shortened};
use std::collections::{BTreeSet, HashSet};

/// Which rows to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    Everything,
    Differences,
}

/// One section of one table.
#[derive(Clone)]
pub struct Listing<'a> {
    /// Of the table.
    pub index: usize,
    pub table: &'a Table,
    pub section: Section,
    pub shown: Vec<&'a Row>,
    /// Those that are left out for being no differences.
    pub hidden: Vec<&'a Row>,
}

/// In the order of the sections. `is_wanted` takes a table's index, and a row with its place in that table.
fn listings<'a>(comparison: &'a Comparison, is_wanted: impl Fn(usize, usize, &Row) -> bool) -> Vec<Listing<'a>> {
    let mut listings = Vec::new();
    for (index, table) in comparison.tables.iter().enumerate() {
        let wanted = table.rows.iter().enumerate().filter(|(at, row)| is_wanted(index, *at, row));
        let rows: Vec<_> = wanted.map(|(_, row)| row).collect();
        for shown in rows.chunk_by(|one, other| one.section == other.section) {
            listings.push(Listing { index, table, section: shown[0].section, shown: shown.into(), hidden: Vec::new() });
        }
    }
    listings.sort_by_key(|listing| listing.section);
    listings
}

impl<'a> Listing<'a> {
    /// `kept` is shown whatever the scope.
    pub fn within(comparison: &'a Comparison, scope: Scope, kept: Option<&RowRef>) -> Vec<Self> {
        let mut all = listings(comparison, |_, _, _| true);
        for listing in all.iter_mut().filter(|_| scope == Scope::Differences) {
            let is_kept = |row: &Row| kept.is_some_and(|kept| kept.table == listing.index && kept.key == row.key);
            (listing.shown, listing.hidden) = listing.shown.iter().partition(|row| row.stands_out() || is_kept(row));
        }
        all
    }

    pub fn of_rows(comparison: &'a Comparison, rows: &[RowRef]) -> Vec<Self> {
        let wanted: HashSet<_> = rows.iter().map(|row| (row.table, row.key.as_str())).collect();
        listings(comparison, |table, _, row| wanted.contains(&(table, &row.key)))
    }

    pub fn narrowed_to(&self, topic: &Topic) -> Self {
        let about = |rows: &[&'a Row]| rows.iter().copied().filter(|row| row.topic == *topic).collect();
        Self { shown: about(&self.shown), hidden: about(&self.hidden), ..*self }
    }
}

/// The text in which each row is searched, by table and row.
pub struct SearchIndex(Vec<Vec<String>>);

/// So that "workgroup" finds "Work-group" and `CL_DEVICE_MAX_WORK_GROUP_SIZE`.
fn folded(text: &str) -> String {
    let mut text = text.to_lowercase();
    text.retain(|c| c != '-' && c != '_');
    text
}

fn searchable_text(row: &Row) -> String {
    let mut texts: BTreeSet<_> = row.cells.iter().map(|cell| cell.text.as_str()).collect();
    let other_names;
    match &row.topic {
        // Its details are samples in hexadecimal, which would match nearly anything.
        Topic::Precision(float, _) => {
            other_names = format!("{} {}", float.c_name(), float.to_string().replace('f', "fp"));
            texts.insert(&other_names);
        }
        _ => texts.extend(row.cells.iter().filter_map(|cell| cell.detail.as_deref())),
    }
    folded(&[&*row.key, &row.label, &row.group].into_iter().chain(texts).collect::<Vec<_>>().join("\n"))
}

impl SearchIndex {
    pub fn of(comparison: &Comparison) -> Self {
        Self(comparison.tables.iter().map(|table| table.rows.iter().map(searchable_text).collect()).collect())
    }

    /// The rows, equal ones too, that have every word of the query in their label, name or values.
    pub fn find<'a>(&self, comparison: &'a Comparison, query: &str) -> Vec<Listing<'a>> {
        let query = folded(query);
        let words: Vec<_> = query.split_whitespace().collect();
        listings(comparison, |table, row, _| words.iter().all(|word| self.0[table][row].contains(word)))
    }
}

/// What some listings leave out, so that an empty page never reads as "all is equal".
#[derive(Default)]
pub struct Hidden {
    equal: usize,
    not_compared: usize,
    unpaired: usize,
    /// Such as "no f64 on rusticl".
    gaps: BTreeSet<String>,
}

impl Hidden {
    pub fn in_listings(listings: &[Listing]) -> Self {
        let mut hidden = Self::default();
        for Listing { table, hidden: rows, .. } in listings {
            let mut gaps = BTreeSet::new();
            for row in rows {
                match row.status {
                    _ if table.subjects() == 1 => hidden.unpaired += 1,
                    Status::Same => hidden.equal += 1,
                    Status::Volatile => hidden.not_compared += 1,
                    _ => {
                        hidden.not_compared += 1;
                        let cells = row.cells.iter().enumerate().filter(|(_, cell)| !cell.has_value());
                        gaps.extend(cells.map(|(column, cell)| (column, cell.text.as_str())));
                    }
                }
            }
            let told =
                |(column, text): (usize, &str)| format!("{} on {}", shortened(text, 60), table.columns[column].name);
            hidden.gaps.extend(gaps.into_iter().map(told));
        }
        hidden
    }

    /// What to say where no row is shown.
    pub fn verdict(&self) -> Option<&'static str> {
        Some(match (self.equal, self.not_compared + self.unpaired) {
            (0, 0) => return None,
            (0, _) => "Nothing here could be compared.",
            (_, 0) => "No differences here.",
            _ => "No differences in what could be compared.",
        })
    }

    pub fn account(&self) -> Option<String> {
        let gaps = if self.gaps.is_empty() { String::new() } else { format!(" ({})", series(&self.gaps, 2)) };
        let parts = [
            (self.equal, "with equal values".into()),
            (self.not_compared, format!("that could not be compared{gaps}")),
            (self.unpaired, "of devices without a counterpart".into()),
        ];
        let parts = parts.iter().filter(|(rows, _)| *rows > 0);
        let parts: Vec<_> = parts.map(|(rows, which)| format!("{} {which}", count(*rows, "row"))).collect();
        (!parts.is_empty()).then(|| format!("Hidden: {}.", parts.join("; ")))
    }
}
