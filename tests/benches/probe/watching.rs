//! What `probe run` adds to a program, and how long a replay takes.

use crate::measure::{cost, median};
use clscope_tests::programs::{CASES, ffmpeg, springs};
use clscope_tests::{Collected, Machine};

const RUNS: usize = 7;

/// In turns, so that a change in the machine's load meets both.
fn medians(plain: impl Fn() -> f64, watched: impl Fn() -> f64) -> (f64, f64) {
    let (plain, watched): (Vec<_>, Vec<_>) = (0..RUNS).map(|_| (plain(), watched())).unzip();
    (median(plain), median(watched))
}

pub fn measure() {
    let machine = Machine::with_pocl();
    let plain = |line: &str| {
        let mut words = line.split_whitespace();
        let mut command = machine.command(words.next().unwrap());
        command.args(words);
        command
    };
    let calls = format!("{} time-calls", *CASES);
    let printed = |stdout: &[u8]| String::from_utf8_lossy(stdout).trim().parse::<f64>().unwrap();
    let (without, with) = medians(
        || printed(&plain(&calls).output().unwrap().stdout),
        || printed(machine.watch("", &calls).outcome.stdout.as_bytes()),
    );
    println!("  clSetKernelArg: {without:.0} ns, watched {with:.0} ns (target: 300 more at most)");

    let unsharp = ffmpeg("size=320x240:duration=4", "yuv420p", "unsharp_opencl");
    let seconds = |watched: Collected| watched.report.run.unwrap().seconds;
    let (without, with) = medians(|| cost(&mut plain(&unsharp), 0).seconds, || seconds(machine.watch("", &unsharp)));
    println!("  ffmpeg: {without:.2} s, watched {with:.2} s, {:+.1}% (target: 5)", 100.0 * (with / without - 1.0));

    let [few, many] =
        [1, 1_000_000].map(|launches| machine.watch("--digests", &format!("{} many {launches}", *CASES)).json.len());
    println!("  a million launches add {} bytes to the report (target: 200,000)", many - few);
}

pub fn replay() {
    let Some(program) = springs() else { return println!("  skipped, since pyopencl is not installed") };
    let machine = Machine::with_pocl().env("POCL_KERNEL_CACHE", "0");
    let (capture, _) = machine.capture("", &program);
    let seconds = median((0..3).map(|_| {
        let started = std::time::Instant::now();
        machine.replay(&capture, "");
        started.elapsed().as_secs_f64()
    }));
    println!("  the springs on PoCL, cold cache, median of 3: {seconds:.1} s (target: 30)");
}
