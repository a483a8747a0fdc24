//! The rows for the user's own kernels and for speed.

use super::rows::{attempted, cells, devices, keys};
use super::{Cell, Row, Section, State, Subject};
use crate::findings::Impact;
use crate::property::display::bytes;
use crate::report::{Device, KernelUse, Timing};
use crate::speed::{SPEEDS, Speed};
use crate::words::count;

pub const PROGRAM_PREFIX: &str = "program/";

pub fn programs(subjects: &[Subject]) -> Vec<Row> {
    let mut rows = Vec::new();
    for file in keys(devices(subjects).flat_map(|device| device.programs.keys()), [].into_iter()) {
        let row = |key: String, label: &str, cell: &dyn Fn(&Device) -> Option<Cell>| {
            Row::new(Section::Kernels, key, label, cells(subjects, cell)).group(file)
        };
        let build = |device: &Device| {
            let built = |build: &crate::report::UserBuild| {
                Cell::value(format!("builds, {}", count(build.kernels.len(), "kernel"))).detail(build.log.clone())
            };
            Some(attempted(&device.programs.get(file)?.build, built))
        };
        rows.push(row(format!("{PROGRAM_PREFIX}{file}"), "Build", &build).impact(Impact::WillNotRun));
        let source = |device: &Device| {
            device
                .programs
                .get(file)
                .map(|program| Cell::value(format!("{} {}", program.source_digest, program.options).trim()))
        };
        rows.push(row(format!("source/{file}"), "Source hash and options", &source));
        let built = devices(subjects).filter_map(|device| device.programs.get(file)?.build.ok());
        for kernel in keys(built.flat_map(|build| build.kernels.keys()), [].into_iter()) {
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
        usage.local_memory_bytes.map(|size| format!("{} local", bytes(size))),
        usage.private_memory_bytes.map(|size| format!("{} private", bytes(size))),
    ];
    crate::property::display::list(&parts.into_iter().flatten().collect::<Vec<_>>())
}

/// Timings never repeat, so these rows are shown and never count as a difference.
pub fn speeds(subjects: &[Subject]) -> Vec<Row> {
    let row = |id: &str| {
        let speed = Speed::find(id);
        let cell = |timing: &Timing| {
            let text = speed.map_or(format!("{:.3e}", timing.median), |speed| speed.with_spread(timing));
            let mut cell = Cell::bare(State::Value, text);
            cell.timing = Some(*timing);
            cell
        };
        let cells = cells(subjects, |device| Some(attempted(device.speed.get(id)?, cell)));
        let row = Row::new(Section::Speed, format!("speed/{id}"), speed.map_or(id, |speed| speed.label), cells);
        row.meaning(speed.map_or("", |speed| speed.meaning)).impact(Impact::OtherSpeed).volatile()
    };
    keys(devices(subjects).flat_map(|device| device.speed.keys()), SPEEDS.iter().map(|speed| speed.id))
        .into_iter()
        .map(row)
        .collect()
}
