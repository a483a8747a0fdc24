//! One presentation-neutral account of some reports. The terminal, Markdown and the viewer only draw it.

mod baseline;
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
mod sets;
mod subject;
mod table;
mod timings;

#[doc(inline)]
pub use crate::named::Named;
#[doc(hidden)]
pub use crate::spellings::Section;
#[doc(hidden)]
pub use cell::{Cell, State};
#[doc(hidden)]
pub use explain::kinds::{Difference, KINDS as DIFFERENCES};
#[doc(hidden)]
pub use row::{Mark, Row, Status, Topic};
#[doc(hidden)]
pub use subject::{Place, Subject};
pub use table::Tally;
#[doc(hidden)]
pub use table::{Column, Table, TableKind};

use crate::findings::{self, Finding};
use crate::health::Health;
use crate::named::distinct_names;
use crate::usage::Usage;
use baseline::Baseline;
use launches::Launches;
use replayed::{Picture, Replayed};
use std::collections::{HashMap, HashSet};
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

/// What a reader has chosen about the columns.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Layout {
    /// Exactly these stand side by side, in this order. Without any, devices are paired by likeness.
    pub devices: Vec<Place>,
    pub baseline: Option<Place>,
    /// The columns follow the reports' order, though some are odd.
    pub keeps_order: bool,
}

impl Comparison {
    /// Pairs the reports' devices by likeness.
    pub fn of(reports: &[Named]) -> Self {
        Self::laid_out(reports, &Layout::default())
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

    pub(crate) fn has_other_speeds(&self) -> bool {
        self.tables.iter().any(|table| {
            let mut speeds = table.rows.iter().filter(|row| row.section == Section::Speed);
            speeds.any(|row| row.marks(table.baseline).iter().any(Option::is_some))
        })
    }

    /// The end of the one scale on which this row's timings are drawn in every table.
    #[doc(hidden)]
    pub fn highest_timing(&self, key: &str) -> f64 {
        let cells = self.tables.iter().filter_map(|table| table.row(key)).flat_map(|row| &row.cells);
        let ends = cells
            .flat_map(|cell| cell.timing.map(|timing| timing.highest).into_iter().chain(cell.medians.last().copied()));
        ends.fold(0.0, f64::max)
    }

    #[doc(hidden)]
    pub fn laid_out(reports: &[Named], layout: &Layout) -> Self {
        let automatic = layout.devices.is_empty();
        let chosen = layout.devices.iter().filter_map(|place| place.resolve(reports));
        let lineups = if automatic { pairing::lineups(reports) } else { vec![chosen.collect()] };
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
        let (mut differences, mut odd) = (Vec::new(), HashSet::new());
        if automatic {
            (differences, odd) = explain::odd_ones_out(&tables, &names);
            tables.iter_mut().for_each(|table| table.collapse(layout.keeps_order));
        }
        let baseline = Baseline::new(&machines, layout.baseline, odd);
        tables.iter_mut().for_each(|table| table.baseline = baseline.column_in(table));
        let unpaired = if automatic { &lineups[..] } else { &[] };
        let compares_devices = |table: &&Table| table.kind == TableKind::Devices && table.columns.len() > 1;
        let has_several = tables.iter().filter(compares_devices).count() > 1;
        let usage = Usage::of(machines.iter().map(|machine| machine.report));
        for (index, table) in tables.iter().enumerate() {
            differences.extend(match table.kind {
                TableKind::Setup => explain::machines(index, table, reports, unpaired, &names, baseline.has_direction),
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
                if let Some((device, keys)) = finding.shown_by.take() {
                    let device = Place::of_device(machine.place.report, device);
                    let mut rows = keys.iter().filter_map(|key| row_of(tables, device, key)).peekable();
                    finding.row = rows.peek().cloned();
                    finding.see_also.extend(rows.filter(|_| keys.len() > 1));
                }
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
