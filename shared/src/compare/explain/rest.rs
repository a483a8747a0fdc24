//! Differences between devices in speed, their likely causes, and what is left.

use super::Explainer;
use super::kinds::*;
use crate::compare::{Row, Subject};
use crate::findings::Impact;
use crate::report::{DeviceKind, Platform, Timing, significant};
use crate::speed::Speed;

impl Explainer<'_> {
    pub(super) fn what_else_differs(&mut self) {
        self.speed();
        let (heading, meaning) = match self.is_one_hardware() {
            true => ("The drivers describe the same hardware differently", "Programs may choose other work sizes."),
            false => ("The hardware differs", "Expect another speed, and other best work sizes."),
        };
        self.list(HARDWARE_DIFFERS, heading, meaning, |row| row.impact == Impact::OtherSpeed);
        self.versions();
        let meaning = "These seldom change what a program does.";
        self.list(PROPERTIES_DIFFER, "Other properties differ", meaning, |_| true);
    }

    /// Whether all columns are one model of processor, or one card, under several drivers.
    fn is_one_hardware(&self) -> bool {
        let hardware = |subject: &Subject| {
            let (host, device) = (subject.report.host.as_ref()?, subject.device?);
            let address = if device.kind()? == DeviceKind::Cpu { None } else { Some(device.pci_address()?) };
            Some((host.cpu.clone()?, host.logical_cores, address))
        };
        let driver = |subject: &Subject| {
            Some((subject.platform?.name().to_string(), subject.device?.driver_version().map(String::from)))
        };
        let is_card = |subject: &Subject| subject.device.is_some_and(|device| device.kind() != Some(DeviceKind::Cpu));
        // Two machines may well have other cards at one address.
        let is_same = |one: &Subject, other: &Subject| {
            hardware(one).is_some()
                && hardware(one) == hardware(other)
                && (!is_card(one) || one.place.report == other.place.report)
        };
        self.subjects.windows(2).all(|pair| is_same(&pair[0], &pair[1]))
            && self.subjects.windows(2).any(|pair| driver(&pair[0]) != driver(&pair[1]))
    }

    fn speed_line(&self, row: &Row) -> Option<String> {
        let cells = row.cells.iter().enumerate();
        let timed = cells.filter_map(|(at, cell)| Some((cell.timing?, format!("{} ({})", self.name(at), cell.text))));
        let by_median = |one: &(Timing, _), other: &(Timing, _)| one.0.median.total_cmp(&other.0.median);
        let ((low, on_low), (high, on_high)) = (timed.clone().min_by(by_median)?, timed.max_by(by_median)?);
        let ratio = significant(high.median / low.median, 2);
        row.speed()?
            .order(&high, &low)
            .is_gt()
            .then(|| format!("{} is {ratio} times as high on {on_high} as on {on_low}", row.label))
    }

    fn speed(&mut self) {
        let lines: Vec<_> = self.table.rows.iter().filter_map(|row| Some((row, self.speed_line(row)?))).collect();
        let is_of_device = |row: &Row| row.speed().is_some_and(Speed::is_of_device);
        let Some((row, title)) = lines.iter().find(|(row, _)| is_of_device(row)) else { return };
        let meaning = "Peak rates; a real kernel may differ by less or by more.";
        let evidence = lines.iter().map(|(_, line)| line.clone()).filter(|line| line != title);
        self.add(SPEED_DIFFERS.with(title.clone(), meaning).evidence(evidence), &row.key);
    }

    fn versions(&mut self) {
        let platform = |subject: &Subject| subject.platform.map(Platform::name).map(String::from);
        let is_one_platform = self.subjects.windows(2).all(|pair| platform(&pair[0]) == platform(&pair[1]));
        let mut rows = self.take(|row| row.impact == Impact::LikelyCause || row.key == "CL_PLATFORM_NAME");
        rows.sort_by_key(|row| row.key != if is_one_platform { "CL_DRIVER_VERSION" } else { "CL_PLATFORM_NAME" });
        let Some(first) = rows.first() else { return };
        let (kind, subject, meaning) = if is_one_platform {
            (
                DRIVER_VERSION_DIFFERS,
                "The driver's version differs",
                "A likely cause of the other differences, not a proven one. After an update, clear any cache of compiled kernels.",
            )
        } else {
            (
                PLATFORM_DIFFERS,
                "The drivers are different ones",
                "Each has its own compiler and math library: a likely cause of the other differences, not a proven one.",
            )
        };
        let title = format!("{subject}: {}", self.values(first));
        self.say(kind.with(title, meaning), &rows);
    }
}
