//! Runs the probe that is being measured.

use crate::measure::cost;
use clscope_shared::report::{Report, Verdict};
use clscope_tests::BUILT;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

pub const LONG_RUNS: usize = 3;
pub const SWEEP: &str = "--level exhaustive --types f32 --modes default";

pub fn probe() -> PathBuf {
    std::env::var_os("PROBE").map_or_else(|| BUILT.probe.clone(), |path| std::path::absolute(path).unwrap())
}

/// Gives the seconds that `probe collect` took with these options, and its report.
pub fn collect(mut probe: Command, options: &str) -> (f64, Report) {
    let file = tempfile::NamedTempFile::with_suffix(".json").unwrap().into_temp_path();
    let seconds = cost(probe.args(["collect", "-o"]).arg(&file).args(options.split_whitespace()), 0).seconds;
    (seconds, serde_json::from_slice(&fs::read(&file).unwrap()).expect("the report is valid"))
}

/// Shows whether a run was quick because it left work undone.
pub fn rows_measured(report: &Report) -> String {
    let rows = || report.devices().flat_map(|at| &at.device.precision);
    let measured = rows().filter(|row| row.scalar.verdict != Verdict::NotMeasured).count();
    assert!(measured > 0, "nothing was measured");
    let swept = rows().filter(|row| row.sweep.is_some()).count();
    format!("{measured} of {} rows, {swept} swept", rows().count())
}
