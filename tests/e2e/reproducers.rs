//! The kernels that the viewer offers for copying give the results that the probe found on that driver.

use crate::common::{POCL_STANDARD, intel};
use clscope_shared::math::{FloatType, Function, Operand};
use clscope_shared::report::{PrecisionRow, Report, Sample};
use clscope_shared::reproducer::{self, WORK_ITEMS};
use clscope_tests::programs::REPRODUCE;
use clscope_tests::{Machine, Running};

/// What the program prints for each result.
const RESULT_BYTES: usize = WORK_ITEMS * 128;

fn lane(bytes: &[u8], kind: Operand, float: FloatType, lane: usize) -> f64 {
    match (kind, float) {
        (Operand::Int, _) => i32::from_ne_bytes(bytes.as_chunks().0[lane]).into(),
        (_, FloatType::F64) => f64::from_ne_bytes(bytes.as_chunks().0[lane]),
        (_, FloatType::F32) => f32::from_ne_bytes(bytes.as_chunks().0[lane]).into(),
        (_, FloatType::F16) => half::f16::from_ne_bytes(bytes.as_chunks().0[lane]).into(),
    }
}

fn is_repeated(row: &PrecisionRow, sample: &Sample, printed: &str) -> bool {
    let bytes: Vec<u8> = printed.split_whitespace().map(|byte| byte.parse().unwrap()).collect();
    let own = sample.lanes.iter().position(|lane| format!("{lane:?}") == format!("{:?}", sample.input)).unwrap_or(0);
    let kinds = Function::find(&row.function).unwrap().shape.results();
    let last = (WORK_ITEMS - 1) * sample.lanes.len().max(1);
    [own, last + own].into_iter().any(|at| {
        kinds.iter().zip(&sample.result).enumerate().all(|(slot, (kind, reported))| {
            let got = lane(&bytes[slot * RESULT_BYTES..], *kind, row.float, at);
            got.to_bits() == reported.0.to_bits() || (got.is_nan() && reported.0.is_nan())
        })
    })
}

/// `launcher` is what to start the program with. Gives how many kernels ran.
fn repeat(machine: &Machine, launcher: &str, report: &Report) -> usize {
    let mut words = launcher.split_whitespace().chain([REPRODUCE.as_str()]);
    let mut command = machine.command(words.next().unwrap());
    command.args(words);
    let mut offered = Vec::new();
    for row in &report.platforms[0].devices[0].precision {
        for (_, _, sample) in reproducer::cases(row) {
            let source = reproducer::kernel(row, sample).unwrap();
            command.arg(&source).arg(&row.options);
            offered.push((row, sample, source));
        }
    }
    let printed = Running::start(command).finish().expect(0).stdout;
    assert_eq!(printed.lines().count(), offered.len());
    let astray = offered.iter().zip(printed.lines()).filter(|((row, sample, _), line)| !is_repeated(row, sample, line));
    let astray: Vec<_> = astray.map(|((.., source), _)| source.as_str()).collect();
    assert!(astray.is_empty(), "{} give other results:\n{}", astray.len(), astray.join("\n"));
    offered.len()
}

#[test]
fn every_kernel_repeats_its_result_on_rusticl() {
    let machine = Machine::with_rusticl();
    assert!(repeat(&machine, "", &machine.collect("--budget 900 --timeout 300").report) > 100);
}

#[test]
fn every_kernel_repeats_its_result_on_pocl() {
    assert!(repeat(&Machine::with_pocl(), "", &POCL_STANDARD.report) > 200);
}

/// This runtime has half precision, and gives a lone work-item more exact `native_*` functions than the rest.
#[test]
fn every_kernel_repeats_its_result_on_intel() {
    let Some((machine, launcher)) = intel() else { return };
    let report = machine.collect("--budget 900 --timeout 300").report;
    let halves = report.platforms[0].devices[0].precision.iter().filter(|row| row.float == FloatType::F16);
    assert!(halves.flat_map(reproducer::cases).count() >= 5);
    assert!(repeat(&machine, &launcher, &report) > 200);
}
