//! One presentation-neutral account of some reports. The terminal, Markdown and the viewer only draw it.

mod cell;
mod explain;
mod pairing;
mod row;
mod rows;
mod table;

#[doc(hidden)]
pub use cell::{Cell, State};
#[doc(hidden)]
pub use row::{Row, Section, Status, Topic};
pub use table::Tally;
#[doc(hidden)]
pub use table::{Column, Table};

use crate::findings::{self, Finding};
use crate::report::{Device, DeviceIndex, Platform, Report, file_name};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::sync::Arc;

/// A report with what it is called.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Named {
    pub name: String,
    pub report: Arc<Report>,
}

impl Named {
    /// By its label, or else by its file.
    pub fn new(file: &str, report: Report) -> Self {
        Self { name: report.label.clone().unwrap_or_else(|| file.into()), report: report.into() }
    }
}

/// What a column shows: a machine, a platform without devices, or a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[doc(hidden)]
pub struct Place {
    pub report: usize,
    pub platform: Option<usize>,
    pub device: Option<usize>,
}

impl Place {
    pub fn of_device(report: usize, index: DeviceIndex) -> Self {
        Self { report, platform: Some(index.platform), device: Some(index.device) }
    }

    pub fn resolve(self, reports: &[Named]) -> Option<Subject<'_>> {
        let report = &*reports.get(self.report)?.report;
        let platform = self.platform.map_or(Some(None), |index| report.platforms.get(index).map(Some))?;
        let device = self.device.map_or(Some(None), |index| platform?.devices.get(index).map(Some))?;
        Some(Subject { place: self, report, platform, device })
    }
}

#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Subject<'a> {
    pub place: Place,
    pub report: &'a Report,
    pub platform: Option<&'a Platform>,
    pub device: Option<&'a Device>,
}

impl Subject<'_> {
    pub fn title(&self) -> String {
        match (self.platform, self.device) {
            (Some(platform), Some(device)) => format!("{} ({})", device.name(), platform.name()),
            (Some(platform), None) if platform.is_empty() => format!("{} (no devices)", platform.name()),
            (Some(platform), None) => format!("{} (devices not listed)", platform.name()),
            _ => match &self.report.host {
                Some(host) => host.os.clone().unwrap_or_else(|| host.architecture.clone()),
                None => format!("from {}", self.report.source.kind),
            },
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The reports' names, made distinct.
    pub names: Vec<String>,
    /// What differs between the reports, most consequential first.
    pub differences: Vec<Finding>,
    /// What is wrong with each report, worst first.
    pub findings: Vec<Finding>,
    /// The set-up, then one table for each set of devices that belong side by side.
    #[doc(hidden)]
    pub tables: Vec<Table>,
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

    fn build(reports: &[Named], lineups: Vec<Vec<Subject>>, automatic: bool) -> Self {
        let names = distinct_names(reports);
        let is_shown =
            |report: &usize| automatic || lineups.iter().flatten().any(|subject| subject.place.report == *report);
        let machine = |report| Place { report, platform: None, device: None }.resolve(reports);
        let machines: Vec<_> = (0..reports.len()).filter(is_shown).filter_map(machine).collect();
        let mut tables = vec![Table::new("Set-up".into(), &machines, &names, rows::of_machines(&machines))];
        tables.extend(lineups.iter().filter(|lineup| !lineup.is_empty()).map(|lineup| {
            Table::new(
                crate::words::series(lineup.iter().map(Subject::title), 2),
                lineup,
                &names,
                rows::of_devices(lineup),
            )
        }));
        let mut differences = Vec::new();
        if automatic {
            differences.extend(explain::odd_one_out(&tables, &names));
            tables.iter_mut().for_each(Table::collapse);
        }
        let unpaired = if automatic { &lineups[..] } else { &[] };
        differences.extend(explain::machines(&tables[0], reports, &machines, unpaired, &names));
        let has_several = tables[1..].iter().filter(|table| table.columns.len() > 1).count() > 1;
        for (index, table) in tables.iter().enumerate().skip(1) {
            differences.extend(explain::devices(index, table, reports, has_several));
        }
        differences.sort_by_key(|difference| difference.impact);
        let tally = tables.iter().filter(|table| table.subjects() > 1).map(Table::tally).sum::<Tally>();
        let findings = merged_findings(&machines, &names);
        Self { differs: tally.different > 0, names, differences, findings, tables, tally }
    }
}

/// File names without their folders, as long as that tells them apart.
fn distinct_names(reports: &[Named]) -> Vec<String> {
    fn short(named: &Named) -> &str {
        if named.report.label.is_some() { &named.name } else { file_name(&named.name) }
    }
    let mut sharing: HashMap<&str, usize> = HashMap::new();
    reports.iter().for_each(|named| *sharing.entry(short(named)).or_default() += 1);
    let mut used: HashMap<&str, usize> = HashMap::new();
    let names = reports.iter().map(|named| {
        let name = if sharing[short(named)] == 1 { short(named) } else { &named.name };
        let uses = used.entry(name).and_modify(|uses| *uses += 1).or_insert(1);
        if *uses == 1 { name.into() } else { format!("{name} ({uses})") }
    });
    names.collect()
}

/// A finding that several reports share is given once.
fn merged_findings(machines: &[Subject], names: &[String]) -> Vec<Finding> {
    let (mut merged, mut places) = (Vec::<Finding>::new(), HashMap::new());
    for machine in machines {
        for finding in findings::of(machine.report) {
            let place =
                *places.entry((finding.id, finding.title.clone(), finding.evidence.clone())).or_insert(merged.len());
            if place == merged.len() {
                merged.push(finding);
            }
            merged[place].reports.push(names[machine.place.report].clone());
        }
    }
    merged.sort_by_key(|finding| finding.severity);
    merged
}

#[cfg(test)]
mod tests;
