//! Differences between devices that may keep a program from building or running.

use super::Explainer;
use super::kinds::*;
use crate::compare::{Row, Section, State, Subject, Topic};
use crate::findings::Impact::{self, WillNotRun};
use crate::known::build_logs::diagnose;
use crate::math::FloatType;
use crate::property::{self, KERNEL_WORK_GROUP_MULTIPLE, Role};
use crate::report::{CheckId, Device};
use crate::words::series;

impl<'a> Explainer<'a> {
    pub(super) fn what_may_not_run(&mut self) {
        self.broken();
        for row in self.take(|row| matches!(row.topic, Topic::Build(_))) {
            self.program(row);
        }
        self.float_type(FloatType::F64, FP64_DIFFERS, "Double");
        self.float_type(FloatType::F16, FP16_DIFFERS, "Half");
        self.languages();
        self.extensions();
        let meaning = "A program that needs more than the lower value fails there, often with CL_INVALID_BUFFER_SIZE or CL_INVALID_WORK_GROUP_SIZE.";
        self.list(LIMITS_DIFFER, "Limits differ", meaning, |row| {
            property::find(&row.key).is_some_and(|property| property.role == Role::Limit && row.impact == WillNotRun)
                || matches!(row.topic, Topic::Check(CheckId::WorkGroup | CheckId::BarrierWorkGroup))
        });
        let meaning = "A program that uses a feature or an image format fails where it is missing.";
        self.list(CAPABILITIES_DIFFER, "Capabilities differ", meaning, |row| row.impact == WillNotRun);
    }

    fn broken(&mut self) {
        let runs = |device: &Device| Some(device.broken_by().is_none() && !device.is_unavailable());
        let Some((names, _)) = self.lacking(runs) else { return };
        let rows = self.take(|row| match &row.topic {
            Topic::Context | Topic::Check(CheckId::Queue | CheckId::Kernel | CheckId::KernelUnoptimised) => true,
            // The kernel query is where clinfo's own build shows.
            _ => [KERNEL_WORK_GROUP_MULTIPLE, "CL_DEVICE_AVAILABLE"].contains(&row.key.as_str()),
        });
        let meaning = "The device is listed, but not even a trivial kernel runs on it, so no program can use it.";
        self.say(DEVICE_BROKEN.with(format!("No kernel runs on {names}"), meaning), &rows);
    }

    fn float_type(&mut self, float: FloatType, kind: Difference, precision: &str) {
        let Some((names, columns)) = self.lacking(|device| device.computes_in(float)) else { return };
        let check = CheckId::of_type(float);
        // Its checks, extensions and features all have "fp64" or "fp16" in their names.
        let word = check.to_string();
        let mut rows = self.take(|row| {
            (row.key.contains(&word) && row.section != Section::Kernels) || row.key == float.config_property()
        });
        rows.sort_by_key(|row| row.section != Section::Checks);
        let faults: Vec<_> = self.devices(&columns).into_iter().filter_map(|device| device.fault(&check)).collect();
        // Some drivers build what they do not advertise.
        let fails = if faults.is_empty() {
            "is not advertised"
        } else if faults.len() < columns.len() {
            "is not available"
        } else if faults.iter().all(|fault| fault.is_build_error()) {
            "will not build"
        } else {
            "does not work"
        };
        let title = format!("{precision} precision ({check}) {fails} on {names}");
        let meaning = format!("A kernel that uses {} needs another device there, or a float fallback.", float.c_name());
        self.say(kind.with(title, &meaning), &rows);
        if let Some(last) = self.found.last_mut().filter(|last| last.id == kind.id) {
            last.evidence.extend(faults.iter().find_map(|fault| fault.log_evidence()));
        }
    }

    fn languages(&mut self) {
        let mut sides: Vec<(String, Vec<String>)> = Vec::new();
        let checks = || CheckId::KNOWN.iter().filter_map(|check| Some((check, check.language()?)));
        for (check, version) in checks() {
            let builds = |device: &Device| device.passed(check).or_else(|| device.has_language(version));
            let Some((names, _)) = self.lacking(builds) else { continue };
            match sides.iter_mut().find(|(known, _)| *known == names) {
                Some((_, versions)) => versions.push(version.to_string()),
                None => sides.push((names, vec![version.to_string()])),
            }
        }
        let sides = sides.iter().map(|(names, versions)| format!("{} on {names}", series(versions, 5)));
        let missing = sides.collect::<Vec<_>>().join("; ");
        // These also differ in the vendors' own words, which is no matter.
        let statements = ["CL_DEVICE_OPENCL_C_VERSION", "CL_DEVICE_VERSION"];
        let rows = self.take(|row| match &row.topic {
            Topic::Check(id) => id.language().is_some(),
            _ if statements.contains(&row.key.as_str()) => !missing.is_empty(),
            _ => row.key == "CL_DEVICE_OPENCL_C_ALL_VERSIONS",
        });
        let was_tried = |subject: &Subject| {
            subject.device.is_some_and(|device| checks().any(|(check, _)| device.passed(check).is_some()))
        };
        let meaning = "A build with a -cl-std that the device lacks fails.";
        let finding = if !missing.is_empty() {
            LANGUAGE_DIFFERS.with(format!("Kernel languages are missing: OpenCL C {missing}"), meaning)
        } else if self.subjects.iter().all(was_tried) && rows.iter().all(|row| row.section != Section::Checks) {
            let title = "The devices advertise other kernel languages, and build the same ones".into();
            LANGUAGE_DIFFERS.lowered_to(Impact::Other).with(title, "Only a program that reads the list notices.")
        } else {
            let title = format!("Kernel languages differ: {}", series(rows.iter().map(|row| &row.label), 3));
            LANGUAGE_DIFFERS.with(title, meaning)
        };
        self.say(finding, &rows);
    }

    fn extensions(&mut self) {
        let rows = self.take(|row| row.section == Section::Extensions && row.impact == WillNotRun);
        let Some(first) = rows.first() else { return };
        let missing = |column: usize| {
            rows.iter().filter(move |row| row.cells[column].state == State::Lacking).map(|row| &row.label)
        };
        let lacking: Vec<_> =
            (0..self.table.columns.len()).filter(|column| missing(*column).next().is_some()).collect();

        let counts =
            series(lacking.iter().map(|column| format!("{} on {}", missing(*column).count(), self.name(*column))), 2);
        let title = format!("Extensions and language features are missing: {counts}");
        let evidence =
            lacking.iter().map(|column| format!("{} lacks {}", self.name(*column), series(missing(*column), 12)));
        let meaning = "A program that needs one of them fails to build, or refuses the device.";
        self.add(self.summing_up(EXTENSIONS_DIFFER.with(title, meaning).evidence(evidence), &rows), &first.key);
    }

    fn program(&mut self, row: &'a Row) {
        let Topic::Build(file) = &row.topic else { return };
        let Some((names, columns)) = self.lacking(|device| device.programs.get(file)?.build.worked()) else {
            return self.unexplained.push(row);
        };
        let devices = self.devices(&columns);
        let faults = || devices.iter().filter_map(|device| Some((device, device.programs[file].build.fault()?)));
        let missing = series(faults().filter_map(|(device, fault)| diagnose(fault.log()?, Some(device))?.lacks), 2);
        let because = if missing.is_empty() { missing } else { format!(", which lacks {missing}") };
        let working = self.names((0..row.cells.len()).filter(|column| row.cells[*column].has_value()));
        let title = format!("{file} builds on {working}, not on {names}{because}");
        let is_its_source = |other: &&Row| matches!(&other.topic, Topic::Source(own) if own == file);
        let meaning = match self.table.rows.iter().find(is_its_source).is_some_and(Row::differs) {
            false => "The file, its options and the includes that the probe found are the same on both sides.",
            true => "The file, its includes or its options are not the same on both sides.",
        };
        let evidence = faults().filter_map(|(_, fault)| fault.log_evidence()).chain([self.values(row)]);
        self.add(KERNEL_BUILD_DIFFERS.with(title, meaning).evidence(evidence), &row.key);
    }
}
