//! Platforms and devices that one side has and another lacks.

use super::kinds::*;
use crate::compare::rows::numbered;
use crate::compare::{Column, Named, Row, State, Subject, Table};
use crate::findings::{Finding, Impact};
use crate::report::{Platform, Report};
use crate::words::{count, series};
use std::collections::{BTreeMap, HashMap, HashSet};

pub struct Platforms<'a> {
    table: &'a Table,
    /// For each column: its report, and its platforms by the names that their rows have.
    columns: Vec<(&'a Report, BTreeMap<String, &'a Platform>)>,
    /// By the name of a platform that takes part in them.
    lineups: HashMap<&'a str, Vec<&'a [Subject<'a>]>>,
}

impl<'a> Platforms<'a> {
    pub fn new(table: &'a Table, reports: &'a [Named], all_lineups: &'a [Vec<Subject<'a>>]) -> Self {
        let of_column = |column: &Column| {
            let report = &*reports[column.places[0].report].report;
            (report, numbered(report.platforms.iter().map(|platform| (platform.name(), platform))))
        };
        let mut lineups: HashMap<_, Vec<_>> = HashMap::new();
        for lineup in all_lineups {
            for name in lineup.iter().filter_map(|subject| subject.platform).map(Platform::name).collect::<HashSet<_>>()
            {
                lineups.entry(name).or_default().push(lineup.as_slice());
            }
        }
        Self { table, columns: table.columns.iter().map(of_column).collect(), lineups }
    }

    fn lineups_of(&self, platform: &str) -> &[&'a [Subject<'a>]] {
        self.lineups.get(platform).map_or(&[], Vec::as_slice)
    }

    /// With a direction, it is read from the baseline to the others.
    pub fn came_or_went(&self, name: &str, row: &Row, has_direction: bool) -> Finding {
        let known = self.table.columns.iter().zip(&row.cells).filter(|(_, cell)| cell.has_value());
        let (lacking, holding): (Vec<_>, Vec<_>) = known.partition(|(_, cell)| cell.state == State::Lacking);
        let [lacking_names, holding_names] =
            [&lacking, &holding].map(|columns| series(columns.iter().map(|(column, _)| &column.name), 2));
        let lacking_reports = || lacking.iter().flat_map(|(column, _)| &column.places).map(|place| place.report);
        let appeared = has_direction && row.cells[self.table.baseline].state == State::Lacking;

        let holder = self.columns.iter().find_map(|(report, platforms)| Some((report, *platforms.get(name)?)));
        let devices = series(holder.iter().flat_map(|(_, platform)| &platform.devices).map(|device| device.name()), 2);
        let lineups = holder.map_or(&[][..], |(_, platform)| self.lineups_of(platform.name()));
        // That its holders pair up among themselves is no help to a machine that lacks it.
        let is_paired = |report| lineups.iter().copied().flatten().any(|subject| subject.place.report == report);

        let (kind, title) = if appeared {
            (PLATFORM_APPEARED, format!("The platform {name} appeared on {holding_names}"))
        } else {
            (PLATFORM_VANISHED, format!("The platform {name} is absent on {lacking_names}"))
        };
        let finding = if devices.is_empty() {
            let emptiness = if appeared { "it is empty".into() } else { format!("empty on {holding_names}") };
            let meaning = "It has no devices, so it is harmless unless a program takes platforms by position or expects devices on each.";
            kind.lowered_to(Impact::LikelyCause).with(format!("{title}, and {emptiness}"), meaning)
        } else {
            let title = format!("{title}, {} {devices}", if appeared { "with" } else { "and with it" });
            if lacking_reports().all(is_paired) {
                kind.lowered_to(Impact::Other).with(title, "The other side has a device that stands in for it.")
            } else if appeared {
                kind.with(title, "A program that takes platforms or devices by position may now get another one.")
            } else {
                kind.with(title, "A program that needs its devices cannot run there.")
            }
        };
        let driver = holder.and_then(|(report, platform)| report.driver_of(platform));
        finding.evidence(driver.map(|driver| format!("It comes from {}", driver.origin())))
    }

    pub fn devices_came_or_went(&self, name: &str, counts: &str, report_names: &[String]) -> Finding {
        let is_unmatched = |lineup: &&&[Subject]| {
            let is_own = lineup[0].platform.is_some_and(|platform| platform.name() == name);
            is_own && lineup[0].device.is_some() && lineup.len() < self.table.subjects()
        };
        let evidence = self.lineups_of(name).iter().filter(is_unmatched).map(|lineup| {
            let holders = lineup.iter().map(|subject| &report_names[subject.place.report]);
            format!("{} is in {} only: {}", lineup[0].title(), count(lineup.len(), "report"), series(holders, 3))
        });
        let meaning = "A program that needs the missing device cannot run, and one that counts devices gets another.";
        DEVICES_DIFFER.with(format!("The platform {name} has {counts}"), meaning).evidence(evidence)
    }
}
