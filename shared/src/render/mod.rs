//! Draws a comparison for a terminal, a ticket or a script.

mod inert;
mod listing;
mod markdown;
mod needs;
mod summary;
mod text;

pub use listing::Scope;
pub use markdown::markdown;
pub use needs::{needs_markdown, needs_text};
pub use summary::summary;
pub use text::text;
#[doc(hidden)]
pub use {
    crate::facts::{device_lines, machine_facts, run_line},
    listing::{Hidden, Listing, SearchIndex},
    markdown::{Comment, excerpt, markdown_of_each, ticket},
    needs::needs_verdict,
};

use crate::compare::{Column, Comparison, Row, TableKind, Tally};
use crate::findings::Finding;
use crate::health::{self, Health};
use crate::words::series;
use serde::Serialize;
use std::borrow::Cow;
use std::collections::HashMap;

/// Spells out what a terminal would act on or hide: escapes, line breaks and changes of writing direction.
#[doc(hidden)]
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_active = |c: char| {
        c.is_control() || matches!(c, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(is_active) {
        return text.into();
    }
    text.chars()
        .map(|c| if is_active(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect::<String>()
        .into()
}

/// What a comparison of several reports comes to.
#[doc(hidden)]
pub fn conclusion(comparison: &Comparison) -> String {
    match (comparison.differs, comparison.tally.same) {
        (true, _) => comparison.tally.to_string(),
        (false, 0) => format!("The reports have nothing in common to compare. {}", comparison.tally),
        (false, _) if comparison.has_other_speeds() => format!("No differences but in speed. {}", comparison.tally),
        (false, _) => format!("No differences. {}", comparison.tally),
    }
}

/// The reports' health, worst first, each with the names of the reports that share it. Among many, those that work are one line.
#[doc(hidden)]
pub fn health_lines(comparison: &Comparison) -> Vec<(health::State, String, String)> {
    const MOST: usize = 4;
    let mut groups: Vec<(&Health, Vec<&str>)> = Vec::new();
    let mut places = HashMap::new();
    for (name, health) in &comparison.health {
        let place = *places.entry(&health.title).or_insert(groups.len());
        if place == groups.len() {
            groups.push((health, Vec::new()));
        }
        groups[place].1.push(name);
    }
    groups.sort_by_key(|(health, _)| health.state);
    let rest = groups.split_off(if groups.len() > MOST { MOST - 1 } else { groups.len() });
    let mut lines: Vec<_> =
        groups.iter().map(|(health, names)| (health.state, series(names, 2), health.title.clone())).collect();
    if let Some((worst, _)) = rest.first() {
        let states = series(rest.iter().map(|(health, _)| health.state.to_string()), 4);
        let title = if worst.state == health::State::Works {
            "OpenCL works.".into()
        } else {
            format!("Their states are {states}.")
        };
        lines.push((worst.state, series(rest.iter().flat_map(|(_, names)| names), 2), title));
    }
    lines
}

pub fn json(comparison: &Comparison, scope: Scope) -> String {
    #[derive(Serialize)]
    struct Document<'a> {
        reports: &'a [String],
        #[serde(skip_serializing_if = "Option::is_none")]
        health: Option<&'a Health>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        healths: Vec<&'a Health>,
        #[serde(skip_serializing_if = "Option::is_none")]
        differs: Option<bool>,
        #[serde(skip_serializing_if = "Option::is_none")]
        rows: Option<Tally>,
        findings: Vec<&'a Finding>,
        tables: Vec<ShownTable<'a>>,
    }
    #[derive(Serialize)]
    struct ShownTable<'a> {
        kind: TableKind,
        title: &'a str,
        columns: &'a [Column],
        baseline: usize,
        rows: Vec<&'a Row>,
    }
    let is_diff = comparison.names.len() > 1;
    let tables = comparison.tables.iter().map(|table| ShownTable {
        kind: table.kind,
        title: &table.title,
        columns: &table.columns,
        baseline: table.baseline,
        // Scripts count these, so they get none of the rows that people are shown besides.
        rows: table.rows.iter().filter(|row| scope == Scope::Everything || row.differs()).collect(),
    });
    let healths = || comparison.health.iter().map(|(_, health)| health);
    let document = Document {
        reports: &comparison.names,
        health: if is_diff { None } else { healths().next() },
        healths: if is_diff { healths().collect() } else { Vec::new() },
        differs: comparison.has_sides().then_some(comparison.differs),
        rows: comparison.has_sides().then_some(comparison.tally),
        findings: comparison.differences.iter().chain(&comparison.findings).collect(),
        tables: tables.collect(),
    };
    serde_json::to_string_pretty(&document).expect("a comparison has only string keys") + "\n"
}
