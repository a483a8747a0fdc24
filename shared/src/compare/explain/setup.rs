//! Says what the differences between machines mean for a program.

use super::Explainer;
use crate::compare::{Named, Row, State, Subject, Table, Topic};
use crate::findings::{Finding, Impact, has_usable_device};
use crate::report::Platform;
use crate::words::{count, series};
use std::collections::HashSet;

pub fn machines(
    table: &Table,
    reports: &[Named],
    machines: &[Subject],
    lineups: &[Vec<Subject>],
    names: &[String],
) -> Vec<Finding> {
    let mut explainer = Explainer::new(0, table, reports);
    explainer.no_device();
    explainer.empty_first_platform();
    let meaning = "Programs there do not get its devices. The findings say why.";
    explainer.list("driver-broken", Impact::WillNotRun, "Drivers work on one side only", meaning, |row| {
        row.has(State::Wrong) || row.has(State::Failed)
    });
    for row in explainer.take(|row| row.topic == Topic::Platform) {
        let finding = if row.has(State::Lacking) {
            platform_came_or_went(row, table, machines, lineups)
        } else {
            devices_came_or_went(row, &explainer, machines, lineups, names)
        };
        explainer.add(finding, &row.key);
    }
    for row in explainer.take(|row| row.topic == Topic::DefaultPlatform) {
        explainer.say(default_platform(row, &explainer), &[row]);
    }
    let cause = "A likely cause of other differences, not a proven one.";
    explainer.list("environment-differs", Impact::LikelyCause, "The environment differs", cause, |row| {
        row.topic == Topic::Variable
    });
    explainer.list("system-differs", Impact::LikelyCause, "The system differs", cause, |row| {
        row.impact == Impact::LikelyCause
    });
    let meaning = "These seldom change what a program does.";
    explainer.list("setup-differs", Impact::Other, "The set-up differs", meaning, |_| true);
    explainer.found
}

/// These two hold whichever report comes first.
impl Explainer<'_> {
    fn no_device(&mut self) {
        let has_device = |Subject { report, .. }: &Subject| {
            let has_one = has_usable_device(report);
            (has_one || report.lists_everything()).then_some(has_one)
        };
        let Some((names, _)) = self.lacking_where(has_device) else { return };
        let rows: Vec<_> = self.unexplained.iter().copied().filter(|row| row.topic == Topic::Platform).collect();
        let (title, meaning) = (
            format!("Programs get no OpenCL device on {names}"),
            "No OpenCL program can run there. The findings say why.",
        );
        self.say(Finding::difference("no-device", Impact::WillNotRun, title, meaning), &rows);
    }

    fn empty_first_platform(&mut self) {
        let first_has_devices = |Subject { report, .. }: &Subject| {
            let is_known = report.lists_everything() && has_usable_device(report);
            report.platforms.first().filter(|_| is_known).map(|first| !first.is_empty())
        };
        let Some((names, _)) = self.lacking_where(first_has_devices) else { return };
        let rows = self.take(|row| row.topic == Topic::PlatformOrder);
        let title = format!("The first platform has no devices on {names}");
        let meaning = "A program that takes the first platform, as many do, finds no device there.";
        self.say(Finding::difference("first-platform-empty", Impact::WillNotRun, title, meaning), &rows);
    }
}

fn default_platform(row: &Row, explainer: &Explainer) -> Finding {
    // Between unrelated machines it differs as a matter of course.
    let was_displaced = explainer.table.rows.iter().any(|row| row.topic == Topic::Platform && !row.has(State::Lacking));
    let impact = if was_displaced { Impact::WillNotRun } else { Impact::Other };
    let title = format!("The default platform is {}", explainer.values(row));
    let meaning = "A program that takes the first or the default platform gets another driver.";
    Finding::difference("default-platform-differs", impact, title, meaning)
}

fn platform_named<'a>(machine: &Subject<'a>, label: &str) -> Option<&'a Platform> {
    let platforms = machine.report.platforms.iter();
    platforms
        .clone()
        .find(|platform| platform.name() == label)
        .or_else(|| platforms.rev().find(|platform| label.starts_with(platform.name())))
}

/// Read from the first report to the later ones.
fn platform_came_or_went(row: &Row, table: &Table, machines: &[Subject], lineups: &[Vec<Subject>]) -> Finding {
    let columns = |lacking| {
        table
            .columns
            .iter()
            .zip(&row.cells)
            .filter(move |(_, cell)| (cell.state == State::Lacking) == lacking && cell.has_value())
    };
    let names = |lacking| series(columns(lacking).map(|(column, _)| &column.name), 2);
    let first_report = machines[0].place.report;
    let appeared = columns(true).any(|(column, _)| column.places.iter().any(|place| place.report == first_report));
    let holder =
        columns(false).next().and_then(|(column, _)| machines.iter().find(|machine| machine.place == column.places[0]));
    let platform = holder.and_then(|machine| platform_named(machine, &row.label));
    let devices: Vec<_> = platform.iter().flat_map(|platform| &platform.devices).collect();
    let is_own = |subject: &Subject| subject.platform.map(Platform::name) == platform.map(Platform::name);
    // That its holders pair up among themselves is no help to a machine that lacks it.
    let own_lineups = lineups.iter().filter(|lineup| lineup.iter().any(is_own));
    let paired: HashSet<_> = own_lineups.flatten().map(|subject| subject.place.report).collect();
    let has_counterpart =
        columns(true).flat_map(|(column, _)| &column.places).all(|place| paired.contains(&place.report));

    let (id, title) = if appeared {
        ("platform-appeared", format!("The platform {} appeared on {}", row.label, names(false)))
    } else {
        ("platform-vanished", format!("The platform {} is absent on {}", row.label, names(true)))
    };
    let device_names = series(devices.iter().map(|device| device.name()), 2);
    let with_devices =
        if appeared { format!("{title}, with {device_names}") } else { format!("{title}, and with it {device_names}") };
    let (impact, title, meaning) = match (devices.is_empty(), appeared) {
        (true, _) => (
            Impact::LikelyCause,
            if appeared {
                format!("{title}, and it is empty")
            } else {
                format!("{title}, and empty on {}", names(false))
            },
            "It has no devices, so it is harmless unless a program takes platforms by position or expects devices on each.",
        ),
        _ if has_counterpart => (Impact::Other, with_devices, "The other side has a device that stands in for it."),
        (false, true) => (
            Impact::LikelyCause,
            with_devices,
            "A program that takes platforms or devices by position may now get another one.",
        ),
        (false, false) => (Impact::WillNotRun, with_devices, "A program that needs its devices cannot run there."),
    };
    let origin = holder.zip(platform).and_then(|(machine, platform)| machine.report.driver_of(platform));
    Finding::difference(id, impact, title, meaning)
        .evidence(origin.map(|driver| format!("It comes from {}", driver.origin())))
}

fn devices_came_or_went(
    row: &Row,
    explainer: &Explainer,
    machines: &[Subject],
    lineups: &[Vec<Subject>],
    names: &[String],
) -> Finding {
    let unmatched = lineups.iter().filter(|lineup| lineup.len() < machines.len());
    let own = unmatched.filter(|lineup| {
        lineup[0].device.is_some() && lineup[0].platform.is_some_and(|platform| platform.name() == row.label)
    });
    let evidence = own.map(|lineup| {
        let holders = lineup.iter().map(|subject| &names[subject.place.report]);
        format!("{} is in {} only: {}", lineup[0].title(), count(lineup.len(), "report"), series(holders, 3))
    });
    let title = format!("The platform {} has {}", row.label, explainer.values(row));
    let meaning = "A program that needs the missing device cannot run, and one that counts devices gets another.";
    Finding::difference("devices-differ", Impact::WillNotRun, title, meaning).evidence(evidence)
}
