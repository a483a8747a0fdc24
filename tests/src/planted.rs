//! A function that is wrong at one input, which the tests sweep within a range and the benchmark in full.

use crate::{Machine, Mock, row};
use clscope_shared::math::FloatType;
use clscope_shared::report::{PrecisionRow, SweepReference, Verdict};

/// What marks the probe's precision kernels of each type and width.
pub const F32_SCALAR: &str = "#define REAL float\n";
pub const F32_VECTOR: &str = "#define REAL float4\n";
pub const F64_SCALAR: &str = "#define REAL double\n";

/// As in `one_input.cl`.
const WRONG_INPUT: u32 = 0x3fab_cdef;

pub fn one_wrong_input() -> Mock {
    Mock::new("mock").prelude(F32_SCALAR, include_str!("../e2e/faults/one_input.cl"))
}

/// Measures `exp` alone, with these further options.
pub fn measure_exp(mock: Mock, options: &str) -> PrecisionRow {
    let collected =
        Machine::empty().mock(mock).collect(&format!("--functions exp --types f32 --modes default {options}"));
    row(collected.device("mock"), "exp", FloatType::F32).clone()
}

#[track_caller]
pub fn assert_caught(row: &PrecisionRow, inputs: u64, reference: SweepReference) {
    let sweep = row.sweep.as_ref().unwrap_or_else(|| panic!("not swept: {row:#?}"));
    assert_eq!((row.scalar.verdict, sweep.inputs, sweep.reference), (Verdict::Fail, inputs, reference), "{row:#?}");
    let violation = row.scalar.violation.as_ref().unwrap();
    assert_eq!((violation.input[0].0 as f32).to_bits(), WRONG_INPUT);
    assert!((7.0..=13.0).contains(&row.scalar.max_ulp.unwrap().0), "{row:#?}");
}
