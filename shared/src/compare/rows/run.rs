//! The rows about a watched program.

use crate::compare::{Cell, Row, Section, State, Subject};
use crate::names::error_name;
use crate::property::display::{bytes, list};
use crate::report::{BuildOrigin, Run, RunBuild, RunKernel, SourceUse, file_name};
use crate::spellings::RunKey;
use crate::usage::format_name;
use crate::words::{count, decimal, series, sizes};
use std::collections::{BTreeMap, HashSet};

fn row(machines: &[Subject], key: RunKey, label: &str, cell: impl Fn(&Run) -> Option<Cell>) -> Row {
    let cells = machines.iter().map(|machine| match &machine.report.run {
        Some(run) => cell(run).unwrap_or_else(|| Cell::new(State::Lacking, "none")),
        None => Cell::bare(State::Absent, "no program was watched"),
    });
    Row::new(Section::Program, key.to_string(), label, cells.collect())
}

fn set<T: ToString>(items: impl IntoIterator<Item = T>) -> Option<Cell> {
    let mut members: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    members.sort();
    (!members.is_empty()).then(|| Cell::set(members))
}

pub fn run(machines: &[Subject]) -> Vec<Row> {
    let runs: Vec<_> = machines.iter().filter_map(|machine| machine.report.run.as_ref()).collect();
    if runs.is_empty() {
        return Vec::new();
    }
    let mut rows = overall(machines);
    for number in 1..=runs.iter().map(|run| run.builds.len()).max().unwrap_or(0) {
        rows.extend(build(machines, number));
    }
    let mut seen = HashSet::new();
    for kernel in runs.iter().flat_map(|run| &run.kernels).filter(|kernel| seen.insert(&kernel.name)) {
        let cell = |run: &Run| run.kernels.iter().find(|own| own.name == kernel.name).map(launches);
        rows.push(row(machines, RunKey::Kernel(kernel.name.clone()), &kernel.name, cell).group("Kernels"));
    }
    let failures = runs.iter().flat_map(|run| &run.failures).map(|failure| ((&failure.call, failure.code), failure));
    for (kind, failure) in failures.collect::<BTreeMap<_, _>>() {
        let cell = |run: &Run| {
            let own = run.failures.iter().filter(|own| (&own.call, own.code) == kind);
            let times = own.clone().map(|own| own.count as usize).reduce(usize::saturating_add)?;
            let kernels = series(own.filter_map(|own| own.kernel.as_ref()), 3);
            let text = if kernels.is_empty() {
                count(times, "time")
            } else {
                format!("{}, for {kernels}", count(times, "time"))
            };
            Some(Cell::bare(State::Value, text).aspect("value", true))
        };
        let label = format!("{}: {}", failure.call, error_name(failure.code));
        rows.push(
            row(machines, failure.key(), &label, cell)
                .group("Failing calls")
                .meaning("Healthy programs make some too."),
        );
    }
    rows.retain(|row| row.cells.iter().any(|cell| !matches!(cell.state, State::Lacking | State::Absent)));
    rows
}

fn overall(machines: &[Subject]) -> Vec<Row> {
    let ending =
        |run: &Run| Some(Cell::new(if run.has_failed() { State::Wrong } else { State::Value }, run.ending_text()));
    let drivers = |run: &Run| {
        set(run.drivers.iter().map(|driver| match &driver.error {
            Some(_) => format!("{} (does not load)", file_name(&driver.library)),
            None => format!("{} ({})", file_name(&driver.library), list(&driver.platforms)),
        }))
    };
    let memory = |run: &Run| {
        let objects = count(run.allocations as usize, "object");
        (run.allocations > 0).then(|| {
            Cell::value(format!(
                "{} at most, largest buffer {}, {objects}",
                bytes(run.peak_bytes),
                bytes(run.largest_buffer)
            ))
        })
    };
    let images = |run: &Run| {
        set(run
            .images
            .iter()
            .map(|image| format!("{} {} up to {}", image.kind, format_name(&image.format), sizes(&image.extent))))
    };
    let digests = |run: &Run| {
        Some(Cell::value(if run.digests {
            "recorded"
        } else {
            "not recorded; add --digests to find the first kernel that differs"
        }))
    };
    let left_out =
        |run: &Run| run.is_incomplete.then(|| Cell::value("it did more distinct things than a report holds"));
    vec![
        row(machines, RunKey::Program, "Program", |run| Some(Cell::value(&run.program))),
        row(machines, RunKey::Ending, "Ending", ending),
        row(machines, RunKey::Time, "Time", |run| Some(Cell::value(format!("{} s", decimal(run.seconds, 3)))))
            .volatile(),
        row(machines, RunKey::Loaders, "Loader", |run| set(&run.loaders)),
        row(machines, RunKey::Drivers, "Drivers and platforms", drivers),
        row(machines, RunKey::Offered, "Devices offered", |run| set(&run.offered)),
        row(machines, RunKey::Chosen, "Devices used", |run| set(&run.chosen)),
        row(machines, RunKey::Memory, "Memory", memory),
        row(machines, RunKey::FormatsAsked, "Image formats asked for", |run| set(&run.formats_asked)),
        row(machines, RunKey::Images, "Images", images),
        row(machines, RunKey::Messages, "The driver said", |run| set(&run.messages)).volatile(),
        row(machines, RunKey::Digests, "Results", digests).volatile(),
        row(machines, RunKey::LeftOut, "Left out", left_out).volatile(),
    ]
}

fn build(machines: &[Subject], number: usize) -> [Row; 4] {
    let row = |key, label, cell: fn(&RunBuild) -> Option<Cell>| {
        row(machines, key, label, |run| cell(run.builds.get(number - 1)?)).group(format!("Build {number}"))
    };
    let outcome = |build: &RunBuild| {
        let cell = match build.code {
            0 => Cell::bare(
                State::Value,
                format!("builds in {} s", decimal(build.seconds / build.count.max(1) as f64, 2)),
            ),
            code => Cell::bare(State::Wrong, format!("{} gave {}", build.call, error_name(code))),
        };
        Some(cell.aspect("value", build.code).detail(Some(build.log.clone()).filter(|log| !log.is_empty())))
    };
    let origin = |build: &RunBuild| {
        let kernels =
            if build.kernels.is_empty() { String::new() } else { format!(", with {}", series(&build.kernels, 4)) };
        let cell = Cell::bare(State::Value, format!("{} {}{kernels}", build.origin, build.digest));
        // Binaries differ between drivers as a matter of course.
        Some(cell.aspect("value", (build.origin as u8, (build.origin != BuildOrigin::Binary).then_some(&build.digest))))
    };
    [
        row(RunKey::Build(number), "Outcome", outcome),
        row(RunKey::Source(number), "Built from", origin),
        row(RunKey::Options(number), "Options", |build| {
            Some(build.options.trim()).filter(|options| !options.is_empty()).map(Cell::value)
        }),
        row(RunKey::Uses(number), "Uses", |build| set(used(build.uses.as_ref()?))),
    ]
}

fn used(uses: &SourceUse) -> impl Iterator<Item = &str> {
    let SourceUse { needs: _, extensions, types, built_ins, pragmas, linear_sampler, is_partial } = uses;
    let flags = [linear_sampler.then_some("CLK_FILTER_LINEAR"), is_partial.then_some("includes that were not read")];
    [types, extensions, pragmas, built_ins].into_iter().flatten().map(String::as_str).chain(flags.into_iter().flatten())
}

fn launches(kernel: &RunKernel) -> Cell {
    let shapes: Vec<_> = kernel.shapes.iter().map(ToString::to_string).collect();
    let times = count(kernel.launches as usize, "launch");
    let mut cell = Cell::bare(State::Value, format!("{times}, size {}", series(&shapes, 2)))
        .aspect("value", (kernel.launches, &shapes));
    let mut lines: Vec<_> = kernel
        .shapes
        .iter()
        .filter(|_| shapes.len() > 1)
        .map(|shape| format!("{shape}: {}", count(shape.count as usize, "time")))
        .collect();
    for sample in kernel.samples.iter().filter(|sample| sample.inputs.is_some() && !kernel.is_unordered) {
        let outputs: Vec<_> = sample.outputs.iter().map(|output| output.digest.as_str()).collect();
        cell = cell.aspect(sample.ordinal, &outputs);
        lines.push(format!("Results of launch {}: {}", sample.ordinal, outputs.join(" ")));
    }
    cell.detail(Some(lines.join("\n")).filter(|lines| !lines.is_empty()))
}
