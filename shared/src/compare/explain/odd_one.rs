//! Which of many reports to look at first.

use super::kinds::ODD_ONE_OUT;
use super::label;
use crate::compare::Table;
use crate::compare::table::Oddity;
use crate::findings::{Finding, Impact, RowRef};
use crate::words::series;
use std::collections::{HashMap, HashSet};

const MOST_TOLD: usize = 3;

/// Reports that depart from the others in the very same way.
struct Group<'a> {
    reports: Vec<usize>,
    /// Each with the index of its table, the most consequential first.
    oddities: &'a [(usize, Oddity<'a>)],
}

fn weight(oddities: &[(usize, Oddity)]) -> f64 {
    oddities.iter().map(|(_, oddity)| oddity.weight).sum()
}

impl Group<'_> {
    fn weight(&self) -> f64 {
        weight(self.oddities) * self.reports.len() as f64
    }

    fn matters(&self) -> bool {
        self.oddities[0].1.row.impact != Impact::Other
    }

    fn told(&self, names: &[String]) -> Finding {
        let reports: Vec<_> = self.reports.iter().map(|report| names[*report].clone()).collect();
        let verb = if reports.len() == 1 { "stands" } else { "stand" };
        let title = format!("{} {verb} out from the other {}", series(&reports, 2), names.len() - reports.len());
        let labels = series(self.oddities.iter().map(|(_, oddity)| label(oddity.row)), 3);
        let finding = ODD_ONE_OUT.with(title, &format!("Most of the others agree on {labels}, so look there first."));
        let lines = self
            .oddities
            .iter()
            .map(|(_, Oddity { row, column, .. })| format!("{}: {}", label(row), row.cells[*column].text));
        let reference = |(table, oddity): &(usize, Oddity)| RowRef { table: *table, key: oddity.row.key.clone() };
        let rows: Vec<_> = self.oddities.iter().map(reference).collect();
        Finding { reports, row: rows.first().cloned(), rows, ..finding.evidence(lines) }
    }
}

/// The reports that depart much further than the usual one from what most agree on: the findings, and their numbers.
pub fn odd_ones_out(tables: &[Table], names: &[String]) -> (Vec<Finding>, HashSet<usize>) {
    let mut of_report: Vec<Vec<_>> = names.iter().map(|_| Vec::new()).collect();
    for (index, table) in tables.iter().enumerate() {
        for oddity in table.oddities() {
            of_report[table.columns[oddity.column].places[0].report].push((index, oddity));
        }
    }
    of_report.iter_mut().for_each(|own| own.sort_by_key(|(_, oddity)| oddity.row.impact));
    let mut weights: Vec<_> = of_report.iter().map(|own| weight(own)).collect();
    weights.sort_by(|one, other| other.total_cmp(one));
    let usual = weights.get(names.len() / 2).copied().unwrap_or(0.0);

    let (mut groups, mut places) = (Vec::<Group>::new(), HashMap::new());
    for (report, oddities) in of_report.iter().enumerate().filter(|(_, own)| weight(own) > 2.0 * usual) {
        let way: Vec<_> = oddities.iter().map(|(table, oddity)| (*table, &oddity.row.key, oddity.value)).collect();
        let place = *places.entry(way).or_insert(groups.len());
        if place == groups.len() {
            groups.push(Group { reports: Vec::new(), oddities });
        }
        groups[place].reports.push(report);
    }
    // More than a quarter are a second kind of machine.
    groups.retain(|group| group.reports.len() <= (names.len() / 4).max(1));
    let odd = groups.iter().flat_map(|group| group.reports.iter().copied()).collect();
    if groups.iter().any(Group::matters) {
        groups.retain(Group::matters);
    }
    groups.sort_by(|one, other| other.weight().total_cmp(&one.weight()));
    (groups.iter().take(MOST_TOLD).map(|group| group.told(names)).collect(), odd)
}
