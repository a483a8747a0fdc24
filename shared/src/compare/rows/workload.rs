//! The rows for the user's own kernels and for speed.

use super::{attempted, cells, keys};
use crate::compare::timings::set_paces;
use crate::compare::{Cell, Row, Section, State, Subject, Topic};
use crate::findings::Impact;
use crate::property::display::bytes;
use crate::report::{Device, KernelUse, SpeedId, Timing, UserBuild};
use crate::speed::Speed;
use crate::words::count;

pub fn programs(subjects: &[Subject]) -> Vec<Row> {
    let mut rows = Vec::new();
    for file in keys(subjects, |device| Some(&device.programs)) {
        let row = |key: String, label: &str, cell: &dyn Fn(&Device) -> Option<Cell>| {
            Row::new(Section::Kernels, key, label, cells(subjects, cell)).group(file)
        };
        let build = |device: &Device| {
            let built = |build: &UserBuild| {
                Cell::value(format!("builds, {}", count(build.kernels.len(), "kernel"))).detail(build.log.clone())
            };
            Some(attempted(&device.programs.get(file)?.build, built))
        };
        rows.push(
            row(format!("program/{file}"), "Build", &build)
                .topic(Topic::Build(file.clone()))
                .impact(Impact::WillNotRun),
        );
        let source = |device: &Device| {
            device
                .programs
                .get(file)
                .map(|program| Cell::value(format!("{} {}", program.source_digest, program.options).trim()))
        };
        rows.push(row(format!("source/{file}"), "Source hash and options", &source).topic(Topic::Source(file.clone())));
        for kernel in keys(subjects, |device| Some(&device.programs.get(file)?.build.ok()?.kernels)) {
            let usage = |device: &Device| {
                Some(Cell::value(describe(device.programs.get(file)?.build.ok()?.kernels.get(kernel)?)))
            };
            rows.push(row(format!("kernel/{file}/{kernel}"), kernel, &usage).impact(Impact::WillNotRun));
        }
    }
    rows
}

fn describe(usage: &KernelUse) -> String {
    let parts = [
        usage.work_group_limit.map(|limit| format!("work-groups up to {limit}")),
        usage.required_work_group.map(|size| format!("requires {size}")),
        usage.local_memory_bytes.map(|size| format!("{} local", bytes(size))),
        usage.private_memory_bytes.map(|size| format!("{} private", bytes(size))),
    ];
    crate::property::display::list(&parts.into_iter().flatten().collect::<Vec<_>>())
}

/// Timings never repeat, so these rows are shown and never count as a difference.
pub fn speeds(subjects: &[Subject]) -> Vec<Row> {
    let row = |id: &SpeedId| {
        let speed = Speed::find(id);
        let cell = |timing: &Timing| {
            let text = speed.map_or(format!("{:.3e}", timing.median), |speed| speed.with_spread(timing));
            let mut cell = Cell::bare(State::Value, text);
            cell.timing = Some(*timing);
            cell
        };
        let mut cells = cells(subjects, |device| Some(attempted(device.speed.get(id)?, cell)));
        if let Some(speed) = speed {
            set_paces(speed, subjects, &mut cells);
        }
        let row = Row::new(
            Section::Speed,
            format!("speed/{id}"),
            speed.map_or(id.to_string(), |speed| speed.label.into()),
            cells,
        )
        .topic(Topic::Speed(id.clone()));
        row.meaning(speed.map_or("", |speed| speed.meaning)).impact(Impact::OtherSpeed).volatile()
    };
    keys(subjects, |device| Some(&device.speed)).into_iter().map(row).collect()
}
