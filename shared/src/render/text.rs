//! For a terminal. The colours are ANSI codes, which the caller strips where they are not wanted.

use super::{Listing, Scope, conclusion, health_lines, printable};
use crate::compare::{Cell, Comparison, Mark, Row, Section, State, Table};
use crate::findings::{Finding, Heading, Severity};
use crate::health;
use crate::words::series;
use anstyle::{AnsiColor, Style};

pub(super) const BOLD: Style = Style::new().bold();
pub(super) const DIM: Style = Style::new().dimmed();
const LABEL_WIDTH: usize = 42;
/// Wider cells, or more columns, go one below the other.
const CELL_WIDTH: usize = 36;
const MOST_COLUMNS: usize = 3;

pub(super) fn styled(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", printable(text))
}

pub(super) const ACCURACY: &str = "Accuracy, which does not decide whether programs run";

pub(super) fn verdict(state: health::State, title: &str) -> String {
    let colour = match state {
        health::State::Works => AnsiColor::Green,
        health::State::Impaired | health::State::Unknown => AnsiColor::Yellow,
        health::State::Broken => AnsiColor::Red,
    };
    styled(colour.on_default().bold(), title)
}

pub(super) fn headline(finding: &Finding) -> String {
    let colour = match finding.severity {
        Severity::Error => AnsiColor::Red,
        Severity::Warning => AnsiColor::Yellow,
        Severity::Note => AnsiColor::Blue,
    };
    format!("{} {}", styled(colour.on_default().bold(), &format!("{}:", finding.severity)), printable(&finding.title))
}

pub(super) fn details(finding: &Finding, most_evidence: usize) -> Vec<String> {
    let meaning = finding.meaning.iter().map(|meaning| format!("    {}", printable(meaning)));
    let evidence = finding.evidence.iter().take(most_evidence).map(|line| format!("    - {}", styled(DIM, line)));
    meaning
        .chain(evidence)
        .chain(finding.remedy.iter().map(|remedy| format!("    What to do: {}", printable(remedy))))
        .collect()
}

pub(super) fn ranked(differences: &[Finding]) -> Vec<String> {
    let (mut lines, mut last_remedy) = (Vec::new(), None);
    for group in differences.chunk_by(|one, other| one.impact == other.impact) {
        lines.extend([
            String::new(),
            styled(BOLD, &group[0].impact.map(|impact| impact.to_string()).unwrap_or_default()),
        ]);
        for difference in group {
            lines.push(format!("  {}", printable(&difference.title)));
            let is_repeated = difference.remedy.as_ref().is_some_and(|remedy| last_remedy == Some(remedy));
            last_remedy = difference.remedy.as_ref();
            // The tables have the rest.
            lines.extend(details(difference, if is_repeated { 1 } else { 3 }));
            if let Some(last) = lines.last_mut().filter(|_| is_repeated) {
                *last = "    What to do: the same as above.".into();
            }
        }
    }
    lines
}

pub fn text(comparison: &Comparison, scope: Scope) -> String {
    let is_diff = comparison.names.len() > 1;
    let mut lines = Vec::new();
    for (state, names, title) in health_lines(comparison) {
        let whose = if is_diff { styled(BOLD, &format!("{names}: ")) } else { String::new() };
        lines.push(whose + &verdict(state, &title));
    }
    if !is_diff {
        lines.push(styled(DIM, &series(&comparison.names, 6)));
    }
    lines.extend(ranked(&comparison.differences));
    for group in comparison.findings.chunk_by(|one, other| one.heading() == other.heading()) {
        let heading = match group[0].heading() {
            Heading::Problems => "Problems",
            Heading::Accuracy => ACCURACY,
            Heading::Notes => "Notes",
        };
        lines.extend([String::new(), styled(BOLD, heading)]);
        for finding in group {
            let whose =
                if is_diff { styled(DIM, &format!(" [{}]", series(&finding.reports, 2))) } else { String::new() };
            lines.push(format!("  {}{whose}", headline(finding)));
            lines.extend(details(finding, usize::MAX));
        }
    }
    let mut listings = Listing::within(comparison, scope, None);
    listings.sort_by_key(|listing| listing.index);
    for own in listings.chunk_by(|one, other| one.index == other.index) {
        draw_table(&mut lines, own[0].table, &own.iter().flat_map(|listing| listing.shown.clone()).collect::<Vec<_>>());
    }
    if comparison.has_sides() {
        lines.extend([String::new(), styled(BOLD, &conclusion(comparison))]);
    }
    lines.join("\n") + "\n"
}

fn draw_table(lines: &mut Vec<String>, table: &Table, rows: &[&Row]) {
    if rows.is_empty() {
        return;
    }
    lines.extend([String::new(), styled(BOLD.underline(), &table.title)]);
    let names: Vec<_> = table.columns.iter().map(|column| crate::words::shortened(&column.name, CELL_WIDTH)).collect();
    if names.len() > 1 {
        lines.push(styled(DIM, &format!("Marked against {}", names[table.baseline])));
    }
    if (2..=MOST_COLUMNS).contains(&names.len()) {
        let heads = names.iter().map(|name| styled(BOLD, &format!("{name:CELL_WIDTH$}")));
        lines.push(format!("{:LABEL_WIDTH$}    {}", "", heads.collect::<Vec<_>>().join("  ")));
    }
    for group in rows.chunk_by(|one, other| (one.section, &one.group) == (other.section, &other.group)) {
        let heading = match (group[0].section, group[0].group.as_str()) {
            (section, "") => section.to_string(),
            (Section::Behaviour | Section::Precision, name) => format!("{}: {name}", group[0].section),
            (_, name) => name.into(),
        };
        lines.push(format!(" {}", styled(BOLD, &heading)));
        group.iter().for_each(|row| draw_row(lines, row, &names, table.baseline));
    }
}

fn cell_style(cell: &Cell) -> Style {
    match cell.state {
        State::Wrong | State::Failed => AnsiColor::Red.on_default(),
        State::Absent | State::Unsupported => DIM,
        State::Value | State::Lacking => Style::new(),
    }
}

/// Each cell's text after its mark.
pub(super) fn marked_texts(row: &Row, baseline: usize) -> Vec<String> {
    let shows_details = row.looks_alike();
    let text = |(cell, mark): (&Cell, Option<Mark>)| {
        let mark = mark.map(|mark| format!("{mark} ")).unwrap_or_default();
        let detail = cell.detail.as_ref().filter(|_| shows_details).map(|detail| format!(" [{detail}]"));
        format!("{mark}{}{}", cell.text, detail.unwrap_or_default())
    };
    row.cells.iter().zip(row.marks(baseline)).map(text).collect()
}

fn draw_row(lines: &mut Vec<String>, row: &Row, names: &[String], baseline: usize) {
    let label = format!("  {:LABEL_WIDTH$}", printable(&row.label));
    let texts = marked_texts(row, baseline);
    let cells = row.cells.iter().zip(&texts);
    if let [cell] = &row.cells[..] {
        let mut details = cell.detail.iter().flat_map(|detail| detail.lines());
        let is_brief = cell.detail.as_ref().is_some_and(|detail| !detail.contains('\n'));
        let beside = is_brief
            .then(|| details.next())
            .flatten()
            .map(|detail| format!("  {}", styled(DIM, &format!("[{detail}]"))));
        lines.push(format!("{label}  {}{}", styled(cell_style(cell), &cell.text), beside.unwrap_or_default()));
        lines.extend(details.map(|line| format!("      {}", styled(DIM, line))));
    } else if names.len() <= MOST_COLUMNS && texts.iter().all(|text| text.chars().count() <= CELL_WIDTH) {
        let cells = cells.map(|(cell, text)| styled(cell_style(cell), &format!("{text:CELL_WIDTH$}")));
        lines.push(format!("{label}  {}", cells.collect::<Vec<_>>().join("  ")));
    } else {
        lines.push(label.trim_end().into());
        for (name, (cell, text)) in names.iter().zip(cells) {
            lines.push(format!("      {} {}", styled(DIM, &format!("{name}:")), styled(cell_style(cell), text)));
        }
    }
}
