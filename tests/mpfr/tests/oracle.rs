//! The host reference against MPFR on every standard input, and every "fail" in the example reports.

use clscope_mpfr::{exact, residual_table, split};
use clscope_probe::precision::Exact;
use clscope_probe::precision::reference::{DOUBT, Reference};
use clscope_probe::precision::{Arguments, float::Format, inputs, residuals};
use clscope_shared::math::{FUNCTIONS, FloatType, Function, Operand};
use clscope_shared::report::{Limit, Report};
use rayon::prelude::*;
use rug::Float;

fn agrees(function: &Function, float: FloatType, input: Arguments, slot: usize, own: Exact, oracle: &Float) -> bool {
    let Exact { value, residual } = split(oracle);
    let sign_is_free = matches!(function.name, "fmax" | "fmin" | "maxmag" | "minmag" | "nextafter");
    match function.shape.results()[slot] {
        Operand::Int if function.name == "remquo" => own.value % 128.0 == value,
        Operand::Int => own.value == value || (function.name == "lgamma_r" && input[0].is_nan()),
        _ if value.is_nan() => own.value.is_nan(),
        _ if oracle.is_zero() && !sign_is_free => own.value.to_bits() == value.to_bits(),
        _ if value.is_infinite() => own.value == value,
        _ if float == FloatType::F64 => own.value == value && (own.residual - residual).abs() <= residuals::UNCERTAINTY,
        _ => (own.value - value).abs() <= 1e-7 * float.gap(value),
    }
}

fn check(float: FloatType) {
    let mut faults = Vec::new();
    let mut done = std::collections::HashSet::new();
    // `half_sin` and `native_sin` have the inputs and the reference of `sin`.
    for function in FUNCTIONS.iter().filter(|function| function.exists_in(float) && done.insert(function.base_name())) {
        let inputs = inputs::standard(function, float);
        let cases = inputs.par_iter().zip(Reference::standard(function, float, &inputs));
        let wrong = cases.filter_map(|(input, own)| {
            let oracle = exact(function.base_name(), *input, float);
            let is_right = oracle
                .iter()
                .enumerate()
                .all(|(slot, oracle)| agrees(function, float, *input, slot, own[slot], oracle));
            (!is_right).then(|| {
                format!("{}{input:?} is {:?}, not {own:?}", function.name, oracle.iter().map(split).collect::<Vec<_>>())
            })
        });
        faults.extend(wrong.collect::<Vec<_>>().into_iter().take(4));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_f16_reference_agrees() {
    check(FloatType::F16);
}

#[test]
fn the_f32_reference_agrees() {
    check(FloatType::F32);
}

#[test]
fn the_f64_reference_agrees() {
    check(FloatType::F64);
}

/// The search goes where the table of residuals does not.
#[test]
fn the_unrefined_f64_reference_is_within_its_doubt() {
    let (float, mut faults) = (FloatType::F64, Vec::new());
    let rounds = std::env::var("ROUNDS").map_or(2, |rounds| rounds.parse().unwrap());
    let has_limit = |function: &&Function| function.exists_in(float) && !function.name.starts_with("lgamma");
    for function in FUNCTIONS.iter().filter(has_limit).filter(|function| residuals::columns(function)[0].is_some()) {
        let (reference, mut random) = (Reference::new(function, float), fastrand::Rng::with_seed(1));
        let mut moved = inputs::standard(function, float).repeat(rounds);
        for input in &mut moved {
            for (value, kind) in input.iter_mut().zip(function.shape.arguments()) {
                if *kind == Operand::Float && value.is_finite() {
                    *value = float.step(*value, random.i64(..) >> random.u32(10..40));
                }
            }
        }
        let wrong = moved.par_iter().filter_map(|input| {
            let (own, oracle) = (reference.approximate(*input), exact(function.name, *input, float));
            let is_close = |(own, oracle): (&Exact, &Float)| {
                let Exact { value, residual } = split(oracle);
                own.value == value
                    || (own.value.is_nan() && value.is_nan())
                    || ((own.value - value) / float.gap(value) - residual).abs() <= DOUBT
            };
            let is_right = own.iter().zip(&oracle).take(if function.name == "sincos" { 2 } else { 1 }).all(is_close);
            (!is_right).then(|| format!("{}{input:?} is {:?}, not {own:?}", function.name, split(&oracle[0])))
        });
        faults.extend(wrong.collect::<Vec<_>>().into_iter().take(4));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_committed_residuals_are_current() {
    assert!(residual_table() == residuals::embedded(), "run `make residuals`");
}

/// A lower bound of the error, by the larger gap and with an infinity as the number after the largest.
fn error_at_least(float: FloatType, oracle: &Float, result: f64) -> f64 {
    let beyond = Float::with_val(64, Float::i_exp(1, float.max_exponent() + 1));
    let result =
        if result.is_infinite() { beyond.copysign(&Float::with_val(64, result)) } else { Float::with_val(64, result) };
    let exponent = oracle.get_exp().map_or(i32::MIN, |exponent| exponent - 1).max(float.min_exponent());
    let error = (Float::with_val(128, &result - oracle).abs() >> (exponent - float.fraction_bits())).to_f64();
    if error.is_nan() { f64::INFINITY } else { error }
}

/// `REPORTS` may name another folder than the examples.
#[test]
fn every_failure_in_the_example_reports_is_confirmed() {
    let folder = std::env::var("REPORTS").unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples").into());
    let files = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|end| end == "json"));
    let reports: Vec<Report> = files
        .map(|file| (*clscope_shared::import::read("", &std::fs::read(file).unwrap()).unwrap()[0].report).clone())
        .collect();
    let mut confirmed = 0;
    for row in reports.iter().flat_map(Report::devices).flat_map(|at| &at.device.precision) {
        for sample in row.forms().filter_map(|(_, form)| form.violation.as_ref()) {
            let function = Function::find(&row.function).unwrap();
            let input: Arguments = std::array::from_fn(|at| sample.input.get(at).map_or(0.0, |value| value.0));
            let oracle = exact(function.base_name(), input, row.float);
            let errors =
                function.shape.results().iter().zip(&oracle).zip(&sample.result).map(|((kind, oracle), result)| {
                    match kind {
                        Operand::Int => {
                            if result.0 % 128.0 == oracle.to_f64() % 128.0 {
                                0.0
                            } else {
                                f64::INFINITY
                            }
                        }
                        Operand::Float => error_at_least(row.float, oracle, result.0),
                    }
                });
            let allowed = match row.limit.unwrap() {
                Limit::Unknown => panic!("the examples have only known limits"),
                Limit::Ulp { ulp } | Limit::Within { ulp, .. } => ulp,
                Limit::CorrectlyRounded | Limit::FusedOrNot => 0.5f64.next_down(),
                Limit::Growing { ulp } => ulp + libm::floor((2.0 * input[0]).abs()),
                Limit::Absolute { error, from, to, .. } if (from..=to).contains(&input[0]) => {
                    error / row.float.gap(oracle[0].to_f64())
                }
                Limit::Absolute { otherwise_ulp, .. } => otherwise_ulp.unwrap(),
            };
            assert!(errors.fold(0.0, f64::max) > allowed, "{} in {} {}: {sample:?}", row.function, row.float, row.mode);
            confirmed += 1;
        }
    }
    println!("{confirmed} failures confirmed");
    assert!(confirmed > 0, "the examples hold drivers with real faults");
}
