//! Says what the differences between machines mean for a program.

use super::Explainer;
use super::kinds::*;
use super::platforms::Platforms;
use crate::compare::Section;
use crate::compare::{Named, Row, State, Subject, Table, Topic};
use crate::findings::{Finding, Impact, has_usable_device};
use crate::words::count;

pub fn machines(
    index: usize,
    table: &Table,
    reports: &[Named],
    lineups: &[Vec<Subject>],
    names: &[String],
    has_direction: bool,
) -> Vec<Finding> {
    let mut explainer = Explainer::new(index, table, reports);
    let platforms = Platforms::new(table, reports, lineups);
    let of_program = explainer.take(|row| row.section == Section::Program);
    explainer.additions();
    explainer.no_device();
    explainer.empty_first_platform();
    let meaning = "Programs there do not get its devices. The findings say why.";
    explainer.list(DRIVER_BROKEN, "Drivers work on one side only", meaning, |row| {
        row.has(State::Wrong) || row.has(State::Failed)
    });
    for row in explainer.take(Row::is_platform) {
        let Topic::Platform(name) = &row.topic else { continue };
        let finding = if row.has(State::Lacking) {
            platforms.came_or_went(name, row, has_direction)
        } else {
            platforms.devices_came_or_went(name, &explainer.values(row), names)
        };
        explainer.add(finding, &row.key);
    }
    for row in explainer.take(|row| row.topic == Topic::DefaultPlatform) {
        explainer.say(default_platform(row, &explainer), &[row]);
    }
    let cause = "A likely cause of other differences, not a proven one.";
    explainer.list(ENVIRONMENT_DIFFERS, "The environment differs", cause, |row| row.topic == Topic::Variable);
    explainer.list(SYSTEM_DIFFERS, "The system differs", cause, |row| row.impact == Impact::LikelyCause);
    let meaning = "These seldom change what a program does.";
    explainer.list(SETUP_DIFFERS, "The set-up differs", meaning, |_| true);
    let title = format!("The runs differ in {}", count(of_program.len(), "row"));
    let finding = RUNS_DIFFER.with(title, "The Program table has them side by side.");
    explainer.say(explainer.summing_up(finding, &of_program), &of_program);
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
        let rows: Vec<_> = self.unexplained.iter().copied().filter(|row| row.is_platform()).collect();
        let (title, meaning) = (
            format!("Programs get no OpenCL device on {names}"),
            "No OpenCL program can run there. The findings say why.",
        );
        self.say(NO_DEVICE.with(title, meaning), &rows);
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
        self.say(FIRST_PLATFORM_EMPTY.with(title, meaning), &rows);
    }
}

fn default_platform(row: &Row, explainer: &Explainer) -> Finding {
    // Between unrelated machines it differs as a matter of course.
    let was_displaced = explainer.table.rows.iter().any(|row| row.is_platform() && !row.has(State::Lacking));
    let kind =
        if was_displaced { DEFAULT_PLATFORM_DIFFERS } else { DEFAULT_PLATFORM_DIFFERS.lowered_to(Impact::Other) };
    let title = format!("The default platform is {}", explainer.values(row));
    let meaning = "A program that takes the first or the default platform gets another driver.";
    kind.with(title, meaning)
}
