//! One test for each way in which a conforming device could be accused, each with its guilty twin.

use super::*;
use FloatType::*;

const TINY: f64 = power_of_two(-140);
const INF: f64 = f64::INFINITY;
const NAN: f64 = f64::NAN;

struct Case(Judge);

fn case(name: &str, float: FloatType) -> Case {
    let function = Function::find(name).unwrap();
    let limits = function.limits;
    let limit =
        [(F32, limits.f32_full), (F64, limits.f64), (F16, limits.f16_full)].into_iter().find(|(of, _)| *of == float);
    let (may_flush, may_round_to_zero, finite_only) = (false, false, false);
    let rules = Rules {
        limit: limit.unwrap().1,
        may_flush,
        may_round_to_zero,
        finite_only,
        special_values: true,
        signed_zeros: true,
    };
    Case(Judge::new(function, float, rules))
}

impl Case {
    fn with(mut self, change: impl FnOnce(&mut Rules)) -> Self {
        change(&mut self.0.rules);
        self
    }

    fn judge(&self, input: &[f64], output: &[f64]) -> Judgement {
        let arguments = std::array::from_fn(|at| input.get(at).copied().unwrap_or(0.0));
        let results = std::array::from_fn(|at| output.get(at).copied().unwrap_or(0.0));
        self.0.judge(arguments, self.0.reference.approximate(arguments), results)
    }

    #[track_caller]
    fn tells_apart(&self, input: &[f64], legal: &[f64], illegal: &[f64]) {
        assert!(!self.judge(input, legal).is_wrong(), "{legal:?} is legal: {:?}", self.judge(input, legal));
        assert!(self.judge(input, illegal).is_wrong(), "{illegal:?} is not: {:?}", self.judge(input, illegal));
    }
}

#[test]
fn correctly_rounded_means_the_nearest_number_with_ties_to_even() {
    case("add", F32).tells_apart(&[1.0, power_of_two(-24)], &[1.0], &[F32.step(1.0, 1)]);
}

#[test]
fn fma_is_not_rounded_twice() {
    let x = 1.0 + power_of_two(-12);
    let tie = x * x;
    case("fma", F32).tells_apart(&[x, x, power_of_two(-100)], &[F32.step(F32.round(tie), 1)], &[F32.round(tie)]);
}

#[test]
fn flushing_covers_results_and_arguments_only_where_it_is_allowed() {
    case("sin", F32).tells_apart(&[TINY], &[TINY], &[0.0]);
    let flushing = |name| case(name, F32).with(|rules| rules.may_flush = true);
    flushing("sin").tells_apart(&[TINY], &[-0.0], &[1e-30]);
    flushing("log").tells_apart(&[TINY], &[-INF], &[0.0]);
    flushing("sqrt").tells_apart(&[-TINY], &[-0.0], &[1.0]);
    flushing("minmag").tells_apart(&[TINY, 2.0 * TINY], &[2.0 * TINY], &[1e-30]);
    flushing("remainder").tells_apart(&[-2.0, TINY], &[0.0], &[1.0]);
    flushing("divide").tells_apart(&[TINY, TINY], &[NAN], &[2.0]);
    flushing("nextafter").tells_apart(&[0.0, 1.0], &[F32.min_normal()], &[2.0 * F32.min_normal()]);
}

#[test]
fn without_a_limit_there_is_a_number_and_no_verdict() {
    let Judgement::Measured(error) = case("lgamma", F32).judge(&[3.0], &[0.5]) else { panic!() };
    assert!(error.ulp > 1e6 && !error.violates && error.share.is_none());
}

#[test]
fn a_wrong_sign_of_gamma_does_not_hide_the_error_of_its_value() {
    let judged = [1.0, 0.0].map(|sign| case("lgamma_r", F32).judge(&[3.0], &[0.5, sign]));
    let [Judgement::Measured(right), Judgement::Measured(wrong)] = judged else { panic!("{judged:?}") };
    assert_eq!((right.wrong_sign, wrong.wrong_sign, wrong.ulp), (false, true, right.ulp));
}

#[test]
fn mad_may_be_fused_or_not() {
    let input = [1.0 + power_of_two(-12), 1.0 + power_of_two(-12), -1.0 - power_of_two(-11)];
    case("mad", F32).tells_apart(&input, &[0.0], &[power_of_two(-23)]);
    case("mad", F32).tells_apart(&input, &[power_of_two(-24)], &[power_of_two(-25)]);
}

#[test]
fn float_division_has_leeway_and_double_has_none() {
    case("divide", F32).tells_apart(&[3.0, 1.0], &[F32.step(3.0, 2)], &[F32.step(3.0, 3)]);
    case("divide", F64).tells_apart(&[3.0, 1.0], &[3.0], &[F64.step(3.0, 1)]);
}

#[test]
fn infinity_counts_as_the_number_after_the_largest() {
    for float in FloatType::ALL {
        let near = [float.step(float.largest(), -1), 1.0];
        case("hypot", float).tells_apart(&near, &[INF], &[-INF]);
        assert!(case("hypot", float).judge(&[float.step(float.largest(), -9), 1.0], &[INF]).is_wrong());
    }
    case("exp", F32).tells_apart(&[100.0], &[INF], &[F32.largest()]);
}

#[test]
fn the_gap_below_a_power_of_two_is_the_smaller_one() {
    let exact = |value, residual| Exact { value, residual };
    assert_eq!(ulp_error(F32, exact(1.0, 0.0), F32.step(1.0, 1)), 2.0);
    assert_eq!(ulp_error(F64, exact(1.0, 0.25), F64.step(1.0, 1)), 0.75);
    assert_eq!(ulp_error(F32, exact(TINY, 0.0), F32.step(TINY, -1)), 1.0);
    // exp(1e-30) is just above 1, though its double is 1.
    case("exp", F32).tells_apart(&[1e-30], &[F32.step(1.0, 2)], &[F32.step(1.0, 4)]);
}

#[test]
fn special_values_are_judged_apart() {
    let special = Judgement::Special;
    assert_eq!(case("log", F32).judge(&[-0.56], &[-NAN]), special(Special::Right));
    assert_eq!(case("log", F32).judge(&[-0.56], &[2.5e15]), special(Special::WrongValue));
    assert_eq!(case("ceil", F32).judge(&[-0.5], &[0.0]), special(Special::WrongZeroSign));
    assert_eq!(case("fmax", F32).judge(&[0.0, -0.0], &[-0.0]), special(Special::Right));
    assert_eq!(case("fmax", F32).judge(&[NAN, 1.0], &[NAN]), special(Special::WrongValue));
    // A zero from underflow is an ordinary result, with the ordinary leeway.
    case("exp", F64).tells_apart(&[-1e4], &[F64.step(0.0, 2)], &[F64.step(0.0, 4)]);
}

#[test]
fn relaxed_limits_hold_only_in_their_domain() {
    let limit = Limit::Absolute { error: power_of_two(-11), from: -3.0, to: 3.0, otherwise_ulp: None };
    let sin = case("sin", F32).with(|rules| (rules.limit, rules.finite_only) = (Some(limit), true));
    sin.tells_apart(&[1e-7], &[0.0], &[1e-3]);
    assert!(!sin.judge(&[100.0], &[7.0]).is_wrong());
    assert_eq!(sin.judge(&[INF], &[7.0]), Judgement::Skipped);
    let exp2 = case("exp2", F32).with(|rules| rules.limit = Some(Limit::Growing { ulp: 3.0 }));
    let exact = F32.round(libm::exp2(10.5));
    exp2.tells_apart(&[10.5], &[F32.step(exact, 23)], &[F32.step(exact, 25)]);
}

#[test]
fn relaxed_log_has_the_room_that_the_conformance_suite_gives() {
    let limit = Limit::Absolute { error: power_of_two(-21), from: 0.5, to: 2.0, otherwise_ulp: Some(3.0) };
    // What an H100 gives, 3.27 ULP from the exact result.
    let [input, result] = [0x3ec6_b324, 0xbf72_4fc1].map(|bits| f64::from(f32::from_bits(bits)));
    let relaxed = case("log", F32).with(|rules| rules.limit = Some(limit));
    relaxed.tells_apart(&[input], &[result], &[F32.step(result, 1)]);
    assert!(case("log", F32).judge(&[input], &[result]).is_wrong());
}

#[test]
fn rounding_toward_zero_is_legal_where_it_is_the_default() {
    let input = [1.0, -power_of_two(-100)];
    case("add", F32).tells_apart(&input, &[1.0], &[F32.step(1.0, -1)]);
    case("add", F32).with(|rules| rules.may_round_to_zero = true).tells_apart(
        &input,
        &[F32.step(1.0, -1)],
        &[F32.step(1.0, -2)],
    );
}

#[test]
fn domains_and_integers_promise_only_so_much() {
    assert_eq!(case("half_sin", F32).judge(&[65537.0], &[7.0]), Judgement::Skipped);
    case("remquo", F32).tells_apart(&[-1000.25, 1.0], &[-0.25, -104.0], &[-0.25, 104.0]);
    case("ilogb", F32).tells_apart(&[0.0], &[-f64::from(i32::MAX)], &[0.0]);
    case("ilogb", F32).tells_apart(&[NAN], &[i32::MAX.into()], &[0.0]);
    case("frexp", F32).tells_apart(&[3.0], &[0.75, 2.0], &[0.75, 1.0]);
}

#[test]
fn edge_cases_are_opencl_s_and_not_c_s() {
    case("powr", F32).tells_apart(&[0.0, 0.0], &[NAN], &[1.0]);
    case("pown", F32).tells_apart(&[NAN, 0.0], &[1.0], &[NAN]);
    case("rootn", F32).tells_apart(&[-0.0, -3.0], &[-INF], &[INF]);
    case("fract", F32).tells_apart(&[-1e-30], &[F32.step(1.0, -1), -1.0], &[1.0, -1.0]);
    case("lgamma_r", F32).tells_apart(&[-2.0], &[INF, 0.0], &[INF, 1.0]);
    case("tanpi", F32).tells_apart(&[1.5], &[-INF], &[INF]);
    case("tanpi", F32).tells_apart(&[1.0], &[-0.0], &[0.0]);
}
