//! One presentation-neutral account of some reports. The terminal, Markdown and the viewer only draw it.

mod causes;
mod cell;
mod explain;
#[doc(hidden)]
pub mod launches;
mod pairing;
#[doc(hidden)]
pub mod replayed;
mod row;
mod rows;
mod subject;
mod table;

#[doc(inline)]
pub use crate::named::Named;
#[doc(hidden)]
pub use crate::spellings::Section;
#[doc(hidden)]
pub use cell::{Cell, State};
#[doc(hidden)]
pub use explain::kinds::{Difference, KINDS as DIFFERENCES};
#[doc(hidden)]
pub use row::{Row, Status, Topic};
#[doc(hidden)]
pub use subject::{Place, Subject};
pub use table::Tally;
#[doc(hidden)]
pub use table::{Column, Table, TableKind};

use crate::findings::{self, Finding};
use crate::health::Health;
use crate::named::distinct_names;
use crate::usage::Usage;
use launches::Launches;
use replayed::{Picture, Replayed};
use std::collections::HashMap;
use table::row_of;

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The reports' names, made distinct.
    pub names: Vec<String>,
    /// Whether OpenCL works, for each report that is shown, with that report's name.
    pub health: Vec<(String, Health)>,
    /// What differs between the reports, most consequential first.
    pub differences: Vec<Finding>,
    /// What is wrong with each report, worst first.
    pub findings: Vec<Finding>,
    /// The set-up, then one table for each set of devices that belong side by side.
    #[doc(hidden)]
    pub tables: Vec<Table>,
    /// For reports from `probe run`.
    #[doc(hidden)]
    pub launches: Option<Launches>,
    /// For reports from `probe replay`: the kernels that depart from the captured results, largest difference first.
    #[doc(hidden)]
    pub pictures: Vec<Picture>,
    pub tally: Tally,
    /// Whether anything differs that counts: speed, labels and what one side lacks do not.
    pub differs: bool,
}

impl Comparison {
    /// Pairs the reports' devices by likeness.
    pub fn of(reports: &[Named]) -> Self {
        Self::build(reports, pairing::lineups(reports), true)
    }

    /// Puts exactly these devices side by side, in this order.
    #[doc(hidden)]
    pub fn of_devices(reports: &[Named], devices: &[Place]) -> Self {
        Self::build(reports, vec![devices.iter().filter_map(|place| place.resolve(reports)).collect()], false)
    }

    /// The tables of devices, and of platforms that have none.
    #[doc(hidden)]
    pub fn device_tables(&self) -> impl Iterator<Item = &Table> {
        self.tables.iter().filter(|table| table.kind == TableKind::Devices)
    }

    /// Whether there are several reports, or a replay on several devices.
    pub fn has_sides(&self) -> bool {
        self.names.len() > 1 || self.tables.iter().any(|table| table.kind == TableKind::Replay && table.subjects() > 1)
    }

    fn build(reports: &[Named], lineups: Vec<Vec<Subject>>, automatic: bool) -> Self {
        let names = distinct_names(reports);
        let is_shown =
            |report: &usize| automatic || lineups.iter().flatten().any(|subject| subject.place.report == *report);
        let machine = |report| Place { report, platform: None, device: None }.resolve(reports);
        let machines: Vec<_> = (0..reports.len()).filter(is_shown).filter_map(machine).collect();
        let mut tables = vec![Table::new(TableKind::Setup, &machines, &names, rows::of_machines(&machines))];
        let replayed = Replayed::of(&machines, (!automatic).then(|| &lineups[0][..]), &names);
        if !replayed.sides.is_empty() {
            let subjects: Vec<_> = replayed.sides.iter().map(|side| side.subject).collect();
            tables.push(Table::new(TableKind::Replay, &subjects, &names, rows::of_replays(&replayed)));
        }
        for lineup in lineups.iter().filter(|lineup| !lineup.is_empty()) {
            tables.push(Table::new(TableKind::Devices, lineup, &names, rows::of_devices(lineup)));
        }
        let mut differences = Vec::new();
        if automatic {
            differences.extend(explain::odd_one_out(&tables, &names));
            tables.iter_mut().for_each(Table::collapse);
        }
        let unpaired = if automatic { &lineups[..] } else { &[] };
        let compares_devices = |table: &&Table| table.kind == TableKind::Devices && table.columns.len() > 1;
        let has_several = tables.iter().filter(compares_devices).count() > 1;
        let usage = Usage::of(machines.iter().map(|machine| machine.report));
        for (index, table) in tables.iter().enumerate() {
            differences.extend(match table.kind {
                TableKind::Setup => explain::machines(index, table, reports, unpaired, &names),
                TableKind::Replay => Vec::new(),
                TableKind::Devices => explain::devices(index, table, reports, usage.as_ref(), has_several),
            });
        }
        let programs = explain::Programs::new(&machines, &names, &tables);
        let launches = programs.launches();
        let differences =
            [explain::replays(&replayed, &tables), programs.rank(differences, launches.as_ref())].concat();
        let pictures = replayed.pictures();
        let tally = tables.iter().filter(|table| table.subjects() > 1).map(Table::tally).sum::<Tally>();
        let mut health = Vec::new();
        let findings = merged_findings(&machines, &names, &tables, &mut health);
        Self { differs: tally.different > 0, names, health, differences, findings, tables, launches, pictures, tally }
    }
}

/// A finding that several reports share is given once.
fn merged_findings(
    machines: &[Subject],
    names: &[String],
    tables: &[Table],
    health: &mut Vec<(String, Health)>,
) -> Vec<Finding> {
    let (mut merged, mut places) = (Vec::<Finding>::new(), HashMap::new());
    for machine in machines {
        let (name, findings) = (&names[machine.place.report], findings::of(machine.report));
        health.push((name.clone(), Health::from_findings(machine.report, &findings)));
        for mut finding in findings {
            let place =
                *places.entry((finding.id, finding.title.clone(), finding.evidence.clone())).or_insert(merged.len());
            if place == merged.len() {
                let shown_by = finding.shown_by.take();
                finding.row = shown_by
                    .and_then(|(device, key)| row_of(tables, Place::of_device(machine.place.report, device), &key));
                finding.row = finding.row.or_else(|| table::run_row(tables, finding.shown_in_run.as_ref()?));
                merged.push(finding);
            }
            merged[place].reports.push(name.clone());
        }
    }
    merged.sort_by_key(Finding::rank);
    merged
}

#[cfg(test)]
mod tests;
