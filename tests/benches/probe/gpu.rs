//! The probe on a GPU: its times, and how near the standard level comes to the exhaustive one.

use crate::collecting::{LONG_RUNS, SWEEP, collect, probe, rows_measured};
use crate::measure::median;
use clscope_shared::report::{Coverage, Device, DeviceKind, Report};
use clscope_shared::speed::SPEEDS;
use clscope_tests::row;
use std::process::Command;

/// Those for which the conformance suite was timed.
const EIGHT_FUNCTIONS: &str = "exp,log,sin,tan,asin,cbrt,erfc,tgamma";
/// Below this a function is all but correctly rounded, and there is nothing to find.
const NOTABLE_ULP: f64 = 0.6;

/// In this machine's own environment, which is what finds its GPU.
pub fn measure() {
    let report = collect(Command::new(probe()), "--level info").1;
    let Some((number, gpu)) = report.devices().enumerate().find(|(_, at)| at.device.kind() == Some(DeviceKind::Gpu))
    else {
        return println!("  skipped, since this machine has no GPU");
    };
    println!("  {}, cold cache, medians of {LONG_RUNS}; the targets are for an H100", gpu.title());
    let device = |report: &Report| report.device(gpu.index).expect("the GPU is still there").device.clone();
    let time = |what: &str, options: &str, target: f64| {
        let runs = [(); LONG_RUNS].map(|()| {
            let mut command = Command::new(probe());
            command.env("CUDA_CACHE_DISABLE", "1");
            collect(command, &format!("--device {number} {options}"))
        });
        let seconds = median(runs.iter().map(|(seconds, _)| *seconds));
        println!("  {what}: {seconds:.2} s (target: {target}) for {}", rows_measured(&runs[0].1));
        runs.map(|(_, report)| device(&report))
    };
    time("eight functions, exhaustive", &format!("{SWEEP} --functions {EIGHT_FUNCTIONS}"), 2.6);
    let exhaustive = time("every f32 function, exhaustive where it has one argument", SWEEP, 8.0);
    let standard = time("standard report", "", 5.0);
    print_speeds(&standard);
    print_shares(&standard[0], &exhaustive[0]);
}

fn print_speeds(runs: &[Device]) {
    for speed in &SPEEDS {
        let timings = runs.iter().filter_map(|device| device.speed.get(&speed.id)?.ok());
        let figures: Vec<_> = timings.map(|timing| timing.median).collect();
        if !figures.is_empty() {
            println!("    {}: {}", speed.label, speed.figure(median(figures)));
        }
    }
}

fn print_shares(standard: &Device, exhaustive: &Device) {
    let mut shares = Vec::new();
    for swept in exhaustive.precision.iter().filter(|row| row.coverage == Coverage::Exhaustive && row.limit.is_some()) {
        let Some(largest) = swept.scalar.max_ulp.filter(|largest| largest.0 > NOTABLE_ULP) else { continue };
        let found = row(standard, &swept.function, swept.float).scalar.max_ulp.expect("it was measured");
        shares.push((if found == largest { 100.0 } else { 100.0 * found.0 / largest.0 }, &swept.function));
    }
    let (least, function) = shares.iter().min_by(|one, other| one.0.total_cmp(&other.0)).expect("some were swept");
    println!("  of the largest error of {} functions, the standard level finds", shares.len());
    println!("    at least {least:.1}%, for {function} (target: 80)");
    println!("    {:.1}% in the median (target: 92)", median(shares.iter().map(|(share, _)| *share)));
}
