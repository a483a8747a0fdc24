//! Healthy runtimes pass, and faults that the mock plants in kernels are caught.

use crate::common::{ONLY_SIN, POCL_STANDARD};
use clscope_shared::math::FloatType::{F32, F64};
use clscope_shared::report::*;
use clscope_tests::planted::*;
use clscope_tests::runtime::{OCLGRIND, POCL_PLATFORM};
use clscope_tests::script::{Action, Site};
use clscope_tests::{Collected, Machine, Mock, row};
use std::collections::BTreeSet;

/// Holds the input of `one_input.cl`.
const SWEEP: &str = "--level exhaustive --range 1..2";
const SWEPT: u64 = (1 << 23) + 1;

#[test]
fn a_standard_report_is_small_and_has_every_function() {
    assert!(POCL_STANDARD.json.len() <= 500_000, "{} bytes", POCL_STANDARD.json.len());
    let device = POCL_STANDARD.device(POCL_PLATFORM);
    for mode in [Mode::Default, Mode::FastRelaxedMath] {
        let rows = device.precision.iter().filter(|row| row.float == F32 && row.mode == mode);
        assert_eq!(rows.map(|row| &row.function).collect::<BTreeSet<_>>().len(), 99);
    }
    for row in &device.precision {
        assert_eq!(row.vector.is_some(), row.mode == Mode::Default, "{row:#?}");
        assert!(row.forms().all(|(_, form)| form.verdict != Verdict::NotMeasured && form.digest.is_some()), "{row:#?}");
    }
    for float in [F32, F64] {
        let [add, sin] = ["add", "sin"].map(|function| &row(device, function, float).scalar);
        assert_eq!((add.verdict, add.max_ulp.unwrap().0), (Verdict::Pass, 0.5));
        assert!(sin.verdict == Verdict::Pass && (0.4..4.0).contains(&sin.max_ulp.unwrap().0), "{sin:#?}");
    }
    assert_eq!(row(device, "native_sin", F32).scalar.verdict, Verdict::NoLimit);
}

/// Not in `sin`, whose vector form really is faulty in PoCL 3.1.
fn plant_in_atan(when: &str, fault: &str) -> (PrecisionRow, Collected) {
    let collected = Machine::empty()
        .mock(Mock::new("mock").prelude(when, fault))
        .collect("--functions atan --types f32 --modes default");
    (row(collected.device("mock"), "atan", F32).clone(), collected)
}

#[test]
fn an_error_in_one_binade_is_caught_by_the_sample() {
    let (row, collected) = plant_in_atan(F32_SCALAR, include_str!("faults/one_binade.cl"));
    assert_eq!((row.scalar.verdict, row.coverage), (Verdict::Fail, Coverage::Sampled));
    assert!((39.0..42.0).contains(&row.scalar.max_ulp.unwrap().0), "{row:#?}");
    assert!((1.0 / 512.0..1.0 / 256.0).contains(&row.scalar.violation.unwrap().input[0].0));
    assert_eq!(row.profile.iter().flatten().filter(|error| error.0 > 4.0).count(), 1, "{:?}", row.profile);
    assert_eq!(row.vector.unwrap().verdict, Verdict::Pass);
    collected.findings().expect("precision-failure", &["atan"]);
}

#[test]
fn the_search_finds_pocl_s_tgamma_beyond_its_limit() {
    let tgamma = &row(POCL_STANDARD.device(POCL_PLATFORM), "tgamma", F32).scalar;
    let violation = tgamma.violation.as_ref().unwrap();
    assert!(violation.ulp.unwrap().0 > 1000.0 && (-42.0..-30.0).contains(&violation.input[0].0), "{violation:?}");
}

#[test]
fn the_search_climbs_to_a_narrow_fault_and_does_so_alike_each_time() {
    let measure = || measure_exp(Mock::new("mock").prelude(F32_SCALAR, include_str!("faults/narrow_peak.cl")), "");
    let row = measure();
    let found = row.scalar.violation.as_ref().unwrap().input[0].0 as f32;
    assert!(found.to_bits().abs_diff(0x40ab_cdef) < 128, "{row:#?}");
    assert_eq!(row, measure());
}

#[test]
fn the_search_follows_both_arguments_of_a_double_function() {
    let mock = Mock::new("mock").prelude(F64_SCALAR, include_str!("faults/two_arguments.cl"));
    let collected = Machine::empty().mock(mock).collect("--functions hypot --types f64");
    let violation = row(collected.device("mock"), "hypot", F64).scalar.violation.clone().unwrap();
    assert!((violation.input[0].0.abs() - 3.0).abs() + (violation.input[1].0.abs() - 5.0).abs() < 0.1, "{violation:?}");
}

#[test]
fn what_only_the_search_found_is_no_difference() {
    let is_tgamma = |row: &&mut PrecisionRow| row.function == "tgamma" && row.float == F32 && row.mode == Mode::Default;
    let mut unsearched = POCL_STANDARD.report.clone();
    let tgamma = &mut unsearched.platforms[0].devices[0].precision.iter_mut().find(is_tgamma).unwrap().scalar;
    (tgamma.verdict, tgamma.max_ulp, tgamma.violation) = (Verdict::Pass, Some(Ulp(13.5)), None);
    let machine = Machine::empty().file("old.json", unsearched.to_json()).file("new.json", &POCL_STANDARD.json);
    let [old, new] = ["old.json", "new.json"].map(|name| machine.path(name).display().to_string());
    machine.run(&["diff", &old, &new]).expect(0);
}

#[test]
fn the_exhaustive_level_tries_every_vector_width() {
    let measure = |mock, options| {
        Machine::empty().mock(mock).collect(&format!("--functions atan --types f32 --modes default {options}"))
    };
    let faulty = || Mock::new("mock").prelude("#define REAL float8\n", include_str!("faults/wide_vectors.cl"));
    let (healthy, standard, swept) =
        (measure(Mock::new("mock"), SWEEP), measure(faulty(), ""), measure(faulty(), SWEEP));
    let [usual, four, all] = [&healthy, &standard, &swept].map(|collected| row(collected.device("mock"), "atan", F32));
    assert_eq!(usual.other_widths.keys().copied().collect::<Vec<_>>(), [2, 3, 8, 16]);
    assert_eq!([usual, four, all].map(PrecisionRow::fails), [false, false, true]);
    assert_eq!(four.vector.as_ref().unwrap().digest, all.vector.as_ref().unwrap().digest);
    swept.findings().expect("precision-failure", &["atan", "In a float8"]);
    Machine::diff(&healthy, &swept, 1).expect("accuracy-differs", &["atan"]);
}

#[test]
fn an_embedded_device_s_sampler_is_tried_only_where_it_is_defined() {
    let mock = Mock::new("mock").text("CL_DEVICE_PROFILE", "EMBEDDED_PROFILE");
    let collected = Machine::empty().mock(mock).collect(ONLY_SIN);
    let was_tried = |id| collected.device("mock").interpolation[&id].ok().is_some();
    let ids = [InterpolationId::SamplerFloat, InterpolationId::SamplerHalf, InterpolationId::SamplerUnorm8];
    assert_eq!(ids.map(was_tried), [false, false, true]);
}

#[test]
fn a_fault_of_the_vector_form_alone_is_caught() {
    let (row, collected) = plant_in_atan(F32_VECTOR, include_str!("faults/mixed_lanes.cl"));
    let vector = row.vector.unwrap();
    assert_eq!((row.scalar.verdict, vector.verdict), (Verdict::Pass, Verdict::Fail));
    let violation = vector.violation.unwrap();
    assert!(
        violation.input[0].0.abs() < 1.0 && violation.lanes.iter().any(|lane| lane[0].0.abs() >= 8388608.0),
        "{violation:?}"
    );
    collected.findings().expect("precision-failure", &["atan", "In a float4", "when another lane is"]);
}

#[test]
fn a_wrong_sign_of_zero_is_not_a_wrong_number() {
    let (row, collected) = plant_in_atan(F32_SCALAR, include_str!("faults/negative_zero.cl"));
    let special = row.scalar.special.unwrap();
    assert_eq!((row.scalar.verdict, special.wrong_values), (Verdict::Pass, 0));
    assert_eq!(special.examples[0].input[0].0.to_bits(), (-0f64).to_bits());
    let findings = collected.findings();
    findings.expect("special-values", &["atan"]);
    findings.expect_none("precision-failure");
}

#[test]
fn one_wrong_input_escapes_the_sample_and_not_the_screened_sweep() {
    assert_eq!(measure_exp(one_wrong_input(), "").scalar.verdict, Verdict::Pass);
    let row = measure_exp(one_wrong_input(), SWEEP);
    assert_eq!(row.coverage, Coverage::Range);
    assert_caught(&row, SWEPT, SweepReference::DeviceFp64);
}

#[test]
fn without_fp64_the_host_finds_the_one_wrong_input() {
    let mock = one_wrong_input().text("CL_DEVICE_EXTENSIONS", "").number("CL_DEVICE_DOUBLE_FP_CONFIG", 0);
    assert_caught(&measure_exp(mock, SWEEP), SWEPT, SweepReference::Host);
}

#[test]
fn a_wrong_fp64_function_makes_the_sweep_fall_back_to_the_host() {
    let row = measure_exp(one_wrong_input().prelude(F64_SCALAR, include_str!("faults/wrong_fp64.cl")), SWEEP);
    assert_caught(&row, SWEPT, SweepReference::Host);
    let reason = row.sweep.unwrap().fallback_reason.unwrap();
    assert!(reason.contains("fp64 exp is wrong"), "{reason}");
}

#[test]
fn screening_and_the_host_agree_on_a_healthy_function() {
    let screened = measure_exp(Mock::new("mock"), SWEEP);
    let scanned = measure_exp(Mock::new("mock").prelude(F64_SCALAR, include_str!("faults/no_double.cl")), SWEEP);
    let references = [&screened, &scanned].map(|row| row.sweep.as_ref().unwrap().reference);
    assert_eq!(references, [SweepReference::DeviceFp64, SweepReference::Host]);
    assert_eq!((screened.scalar.verdict, screened.scalar.max_ulp), (Verdict::Pass, scanned.scalar.max_ulp));
}

/// Gives the failure of `cos`, whose neighbours in the batch must pass.
fn failure_of_cos(mock: Mock) -> (Failure, Collected) {
    let collected =
        Machine::empty().mock(mock).collect("--functions atan,cos,exp --types f32 --modes default --timeout 6");
    let device = collected.device("mock");
    for neighbour in ["atan", "exp"] {
        let row = row(device, neighbour, F32);
        assert!(row.vector.is_some() && row.forms().all(|(_, form)| form.verdict == Verdict::Pass), "{row:#?}");
    }
    let cos = row(device, "cos", F32).scalar.clone();
    assert_eq!((cos.verdict, cos.max_ulp), (Verdict::NotMeasured, None));
    (cos.failure.unwrap(), collected)
}

#[test]
fn a_function_that_does_not_build_costs_its_row_only() {
    let (failure, _) =
        failure_of_cos(Mock::new("mock").prelude(F32_SCALAR, include_str!("faults/missing_function.cl")));
    assert!(failure.is_build_error() && failure.log().unwrap().contains("no_such_function"), "{failure:?}");
}

#[test]
fn a_function_that_crashes_the_compiler_costs_its_row_only() {
    let (failure, collected) = failure_of_cos(Mock::new("mock").fault(Site::Build("= cos(".into()), Action::Crash));
    assert_eq!(failure, Failure::Crashed { call: "clBuildProgram".into(), how: "SIGSEGV".into() });
    collected.findings().expect("driver-crashed", &["libmock.so", "clBuildProgram", "cos"]);
}

#[test]
fn a_function_that_crashes_costs_its_row_only() {
    let (failure, collected) =
        failure_of_cos(Mock::new("mock").prelude(F32_SCALAR, include_str!("faults/crashing_function.cl")));
    assert!(matches!(&failure, Failure::Crashed { how, .. } if how == "SIGSEGV"), "{failure:?}");
    collected.findings().expect("driver-crashed", &["libmock.so", "cos"]);
}

#[test]
fn a_function_that_hangs_costs_its_row_only() {
    let (failure, collected) =
        failure_of_cos(Mock::new("mock").prelude(F32_SCALAR, include_str!("faults/endless_function.cl")));
    assert_eq!(failure, Failure::TimedOut { call: "clWaitForEvents".into(), seconds: 6.0 });
    collected.findings().expect("driver-hung", &["libmock.so", "cos"]);
}

#[test]
fn a_slow_device_ends_within_its_budget() {
    let collected = Machine::empty().driver("oclgrind", OCLGRIND).collect("--budget 4");
    let device = collected.device("Oclgrind");
    assert_eq!(device.passed(&CheckId::Kernel), Some(true));
    let unmeasured: Vec<_> = device.precision.iter().filter(|row| row.scalar.verdict == Verdict::NotMeasured).collect();
    assert!(unmeasured.len() > 99, "only {} rows were left", unmeasured.len());
    for row in unmeasured {
        let is_over_budget =
            matches!(&row.scalar.failure, Some(Failure::Skipped { reason }) if reason.contains("budget of 4 s"));
        assert!(is_over_budget && row.scalar.max_ulp.is_none(), "{row:#?}");
    }
    collected.findings().expect_none("driver-hung");
}
