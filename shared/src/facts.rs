//! The main facts about a machine or a device, in a few short lines.

use crate::property::display::bytes;
use crate::report::{Device, FloatType, PrecisionRow, Report, Run, Verdict};
use crate::speed::SPEEDS;
use crate::words::{count, decimal, series};

pub(crate) fn joined(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// The host and the loader, each with a line about it.
pub fn machine_facts(report: &Report) -> Vec<(&'static str, String)> {
    let host = report.host.iter().map(|host| {
        let cores = host.logical_cores.map(|cores| count(cores as usize, "core"));
        ("Host", joined([host.os.clone(), host.cpu.clone(), cores, host.memory_bytes.map(bytes)]))
    });
    let loader = report.loader.iter().filter(|loader| loader.failure.is_none()).map(|loader| {
        ("Loader", joined([loader.kind.map(|kind| kind.to_string()), loader.version.clone(), loader.path.clone()]))
    });
    host.chain(loader).filter(|(_, facts)| !facts.is_empty()).collect()
}

/// What a watched program did.
pub fn run_line(run: &Run) -> String {
    let ended = format!("{} {} after {} s", run.program, run.ending_text(), decimal(run.seconds, 3));
    if run.launches == 0 {
        return format!("{ended}, and launched no kernel");
    }
    let launches = count(run.launches as usize, "launch");
    format!(
        "{ended}, with {launches} of {} on {}",
        count(run.kernels.len(), "kernel"),
        series(run.chosen.iter().map(ToString::to_string), 2)
    )
}

/// The facts that matter most about a device, a few to a line.
pub fn device_lines(device: &Device) -> Vec<String> {
    let number = |name| device.answers.number(name);
    let identity = joined([
        device.kind().map(|kind| kind.to_string()),
        device.answers.opencl_version().map(|version| format!("OpenCL {version}")),
        device.driver_version().map(|version| format!("driver {version}")),
        number("CL_DEVICE_MAX_COMPUTE_UNITS").map(|units| count(units as usize, "compute unit")),
        number("CL_DEVICE_GLOBAL_MEM_SIZE").map(bytes),
    ]);
    let feature = |name: &str, has: Option<bool>| has.map(|has| format!("{}{name}", if has { "" } else { "no " }));
    let arithmetic = |name: &str, float| match (device.computes_in(float), device.advertises(float)) {
        (Some(true), Some(false)) => Some(format!("{name} (not advertised)")),
        (computes, _) => feature(name, computes),
    };
    let features = joined([
        arithmetic("fp64", FloatType::F64),
        arithmetic("fp16", FloatType::F16),
        feature("images", device.answers.is_true("CL_DEVICE_IMAGE_SUPPORT")),
        number("CL_DEVICE_MAX_WORK_GROUP_SIZE").map(|size| format!("work-groups up to {size}")),
        number("CL_DEVICE_MAX_MEM_ALLOC_SIZE").map(|size| format!("buffers up to {}", bytes(size))),
    ]);
    let verdict = |row: &PrecisionRow| if row.fails() { Verdict::Fail } else { row.scalar.verdict };
    let outcomes = [
        (Verdict::Pass, "within limits"),
        (Verdict::Fail, "beyond"),
        (Verdict::NoLimit, "without a limit"),
        (Verdict::NotMeasured, "not measured"),
    ];
    let precision = joined(outcomes.map(|(wanted, words)| {
        let rows = device.precision.iter().filter(|row| verdict(row) == wanted).count();
        (rows > 0).then(|| format!("{rows} {words}"))
    }));
    let precision = if precision.is_empty() { precision } else { format!("precision rows: {precision}") };
    let speed = joined(SPEEDS[..3].iter().map(|speed| {
        Some(format!(
            "{} {}",
            speed.id.to_string().replace('-', " "),
            speed.figure(device.speed.get(&speed.id)?.ok()?.median)
        ))
    }));
    [identity, features, precision, speed].into_iter().filter(|line| !line.is_empty()).collect()
}
