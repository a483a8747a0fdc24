//! What is measured, and against which target.

use crate::collecting::{LONG_RUNS, SWEEP, collect, probe, rows_measured};
use crate::measure::{cost, median, peak_above};
use clscope_shared::math::FloatType;
use clscope_shared::report::{Report, SpeedId, SweepReference, Value};
use clscope_tests::runtime::{CLOVER, POCL, RUSTICL};
use clscope_tests::{Machine, row};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Part {
    pub name: &'static str,
    pub run: fn(),
}

pub const ALL: [Part; 9] = [
    Part { name: "info", run: info },
    Part { name: "standard", run: standard },
    Part { name: "memory", run: memory },
    Part { name: "diff", run: diff },
    Part { name: "sweep", run: sweep },
    Part { name: "clpeak", run: clpeak },
    Part { name: "watch", run: crate::watching::measure },
    Part { name: "replay", run: crate::watching::replay },
    Part { name: "gpu", run: crate::gpu::measure },
];

const SHORT_RUNS: usize = 15;
/// 2^28 inputs, from 2^-15 to 2^17.
const WIDE_RANGE: &str = "0x38000000..0x47ffffff";

fn info() {
    let machine = Machine::with_pocl().driver("rusticl", RUSTICL).driver("mesa", CLOVER);
    let platforms = collect(machine.command(probe()), "--level info").1.platforms.len();
    assert_eq!(platforms, 3, "Debian's PoCL, rusticl and Clover must be installed");
    clinfo_seconds(&machine);
    // In turns, so that a change in the machine's load meets both.
    let (ours, theirs): (Vec<_>, Vec<_>) = (0..SHORT_RUNS)
        .map(|_| (collect(machine.command(probe()), "--level info").0, clinfo_seconds(&machine)))
        .unzip();
    let (ours, theirs) = (median(ours), median(theirs));
    println!("  --level info, three platforms: {ours:.3} s; clinfo {theirs:.3} s (medians of {SHORT_RUNS})");
    println!("  {:.2} x clinfo (target: 2)", ours / theirs);
}

fn standard() {
    let warm = Machine::with_pocl();
    clinfo_seconds(&warm);
    let cold = Machine::with_pocl().env("POCL_KERNEL_CACHE", "0");
    let runs = [(); LONG_RUNS]
        .map(|()| (median((0..SHORT_RUNS).map(|_| clinfo_seconds(&warm))), collect(cold.command(probe()), "")));
    let theirs = median(runs.iter().map(|(theirs, _)| *theirs));
    let ours = median(runs.iter().map(|(_, (ours, _))| *ours));
    println!("  PoCL, cold cache: {ours:.1} s for {}; warm clinfo {theirs:.3} s", rows_measured(&runs[0].1.1));
    println!("  {:.0} x clinfo, from medians of {LONG_RUNS} (target: 110)", ours / theirs);
}

/// Caches are warm, since the compiler's working memory is the driver's. Device buffers count as the probe's.
fn memory() {
    let machine = Machine::with_pocl();
    clinfo_seconds(&machine);
    let driver = cost(&mut machine.command("clinfo"), 0).megabytes;
    println!("  all processes together, less clinfo's peak on PoCL ({driver:.0} MB) for each that has PoCL loaded");
    let sweep = format!("{SWEEP} --functions log --range {WIDE_RANGE}");
    for (what, options) in [("standard report", ""), ("sweep of log", &sweep)] {
        let run = || drop(collect(machine.command(probe()), options));
        run();
        println!("  {what}: {:.0} MB (target: 500)", peak_above(&machine, POCL, driver, run));
    }
}

fn diff() {
    let folder = tempfile::tempdir().unwrap();
    let example: Report = serde_json::from_str(include_str!("../../../examples/pocl-3.1.json")).unwrap();
    let files: Vec<_> = (0..300).map(|number| write_distinct_copy(&example, number, folder.path())).collect();
    let [few, many] = [30, 300].map(|count| {
        let costs = [(); LONG_RUNS].map(|()| cost(Command::new(probe()).arg("diff").args(&files[..count]), 1));
        let seconds = median(costs.iter().map(|cost| cost.seconds));
        let megabytes = median(costs.iter().map(|cost| cost.megabytes));
        println!("  {count} distinct reports: {seconds:.2} s, {megabytes:.0} MB (target: under 1000 MB)");
        seconds
    });
    println!("  {:.1} x the time for 10 x the reports (target: linear)", many / few);
}

/// Identical reports would be collapsed into one column, which is far less work.
fn write_distinct_copy(example: &Report, number: usize, folder: &Path) -> PathBuf {
    let mut report = example.clone();
    report.label = Some(format!("machine {number}"));
    let device = &mut report.platforms[0].devices[0];
    device.answers.properties.insert("CL_DRIVER_VERSION".into(), Value::Text(format!("3.1.{number}")));
    let changed_row = number % device.precision.len();
    device.precision[changed_row].scalar.digest = Some(format!("{number:016x}"));
    let file = folder.join(format!("{number}.json"));
    fs::write(&file, serde_json::to_vec(&report).unwrap()).unwrap();
    file
}

fn sweep() {
    let paths = [
        ("host path, rusticl", Machine::with_rusticl(), SweepReference::Host),
        ("screened path, PoCL", Machine::with_pocl(), SweepReference::DeviceFp64),
    ];
    for function in ["log", "sin"] {
        for (path, machine, reference) in &paths {
            let options = |range| format!("{SWEEP} --functions {function} --range {range}");
            // Fills the compiler's cache.
            collect(machine.command(probe()), &options("1..2"));
            let (seconds, report) = collect(machine.command(probe()), &options(WIDE_RANGE));
            let device = report.devices().next().expect("the driver has a device").device;
            let sweep = row(device, function, FloatType::F32).sweep.as_ref().expect("it was swept");
            assert_eq!(sweep.reference, *reference, "{sweep:?}");
            let millions = sweep.inputs as f64 / 1e6;
            println!(
                "  {function}, {path}: {:.1} million inputs/s ({millions:.0} million in {seconds:.1} s)",
                millions / seconds
            );
        }
    }
}

/// The probe's timings of PoCL beside clpeak's best vector width, in turns.
fn clpeak() {
    let machine = Machine::with_pocl();
    let compared = [
        (SpeedId::Fp32, "--compute-sp"),
        (SpeedId::Fp64, "--compute-dp"),
        (SpeedId::MemoryBandwidth, "--global-bandwidth"),
    ];
    let runs = [(); LONG_RUNS].map(|()| {
        let (_, report) = collect(machine.command(probe()), "--types f16");
        compared.each_ref().map(|(id, option)| {
            let ours = report.platforms[0].devices[0].speed[id].ok().expect("it was timed").median / 1e9;
            (ours, best_of_clpeak(&machine, option))
        })
    });
    for (at, (id, _)) in compared.iter().enumerate() {
        let (ours, theirs) = (median(runs.map(|run| run[at].0)), median(runs.map(|run| run[at].1)));
        println!("  {id}: {ours:.1}, clpeak {theirs:.1} (10^9 a second, medians of {LONG_RUNS})");
    }
}

fn best_of_clpeak(machine: &Machine, option: &str) -> f64 {
    let output = machine.command("clpeak").arg(option).output().expect("clpeak is installed");
    let text = String::from_utf8_lossy(&output.stdout);
    let widths = text.lines().map(str::trim).filter(|line| line.starts_with("float") || line.starts_with("double"));
    widths
        .filter_map(|line| line.split_once(':')?.1.trim().parse().ok())
        .reduce(f64::max)
        .expect("clpeak gives figures")
}

fn clinfo_seconds(machine: &Machine) -> f64 {
    cost(&mut machine.command("clinfo"), 0).seconds
}
