//! Each math built-in in MPFR, written from the specification and apart from the probe's own reference.

use clscope_probe::precision::Exact;
use clscope_probe::precision::residuals::{self, Entry};
use clscope_probe::precision::{Arguments, inputs};
use clscope_shared::math::{FUNCTIONS, FloatType, Function};
use rayon::prelude::*;
use rug::float::{Round, Special};
use rug::ops::{AssignRound, Pow, PowAssignRound};
use rug::{Float, Integer};
use std::cmp::Ordering;

const PRECISION: u32 = 96;
/// Enough for any sum of a double and a product of two.
const EXACT: u32 = 4400;

fn number(value: f64) -> Float {
    Float::with_val(PRECISION, value)
}

/// Rounds to odd, so that a result that is not exact never looks like a double.
fn inexact(mut value: Float, compute: impl FnOnce(&mut Float, Round) -> Ordering) -> Float {
    let direction = compute(&mut value, Round::Zero);
    if direction != Ordering::Equal && value.is_normal() {
        value.set_prec(PRECISION + 1);
        if value.is_sign_negative() { value.next_down() } else { value.next_up() }
    }
    value
}

fn largest_exponent(value: &Float) -> f64 {
    value.get_exp().map_or(0.0, |exponent| f64::from(exponent - 1))
}

/// The gap at `x` on the side of `toward`, in the given type.
fn neighbour(x: f64, toward: f64, float: FloatType) -> Float {
    let overflow = Float::with_val(PRECISION, Float::i_exp(1, float.max_exponent() + 1));
    let x = if x.is_infinite() { overflow.clone().copysign(&number(x)) } else { number(x) };
    let mut inside = x.clone();
    if toward > x {
        inside.next_up()
    } else {
        inside.next_down()
    }
    let exponent = (largest_exponent(&inside) as i32).max(float.min_exponent());
    let gap = Float::with_val(PRECISION, Float::i_exp(1, exponent - float.fraction_bits()));
    let next = if toward > x { x + gap } else { x - gap };
    if next.cmp_abs(&overflow) == Some(Ordering::Equal) { number(f64::INFINITY).copysign(&next) } else { next }
}

/// The exact results of a function, by its base name.
pub fn exact(name: &str, [a, b, c]: Arguments, float: FloatType) -> Vec<Float> {
    let (x, y, wide) = (number(a), number(b), Float::with_val(EXACT, a));
    let nan = Float::with_val(PRECISION, Special::Nan);
    macro_rules! by {
        ($method:ident $(, $argument:expr)?) => {
            inexact(x.clone(), |value, round| value.$method($($argument,)? round))
        };
    }
    let is_pole = a <= 0.0 && x.is_integer();
    let first = match name {
        "add" => wide + y,
        "subtract" => wide - y,
        "multiply" => wide * y,
        "fma" | "mad" => wide * y + c,
        "divide" => inexact(x.clone(), |value, round| value.assign_round(&x / &y, round)),
        "recip" => by!(recip_round),
        "acos" => by!(acos_round),
        "acosh" => by!(acosh_round),
        "acospi" => by!(acos_pi_round),
        "asin" => by!(asin_round),
        "asinh" => by!(asinh_round),
        "asinpi" => by!(asin_pi_round),
        "atan" => by!(atan_round),
        "atan2" => by!(atan2_round, &y),
        "atan2pi" => by!(atan2_pi_round, &y),
        "atanh" => by!(atanh_round),
        "atanpi" => by!(atan_pi_round),
        "cbrt" => by!(cbrt_round),
        "ceil" => x.ceil(),
        "copysign" => x.copysign(&y),
        "cos" => by!(cos_round),
        "cosh" => by!(cosh_round),
        "cospi" => by!(cos_pi_round),
        "erf" => by!(erf_round),
        "erfc" => by!(erfc_round),
        "exp" => by!(exp_round),
        "exp10" => by!(exp10_round),
        "exp2" => by!(exp2_round),
        "expm1" => by!(exp_m1_round),
        "fabs" => x.abs(),
        "fdim" => wide.positive_diff(&y),
        "floor" => x.floor(),
        "fmax" => x.max(&y),
        "fmin" => x.min(&y),
        "fmod" => x % y,
        "hypot" => by!(hypot_round, &y),
        "ldexp" => x << (b as i32).clamp(-100_000, 100_000),
        "lgamma" => inexact(x.clone(), |value, round| value.ln_abs_gamma_round(round).1),
        "log" => by!(ln_round),
        "log10" => by!(log10_round),
        "log1p" => by!(ln_1p_round),
        "log2" => by!(log2_round),
        "logb" if a == 0.0 => number(f64::NEG_INFINITY),
        "logb" if !a.is_finite() => x.abs(),
        "logb" => number(largest_exponent(&x)),
        // Of the two legal values for zero and for NaN, the probe's reference takes this one.
        "ilogb" if a == 0.0 || a.is_nan() => number(i32::MIN.into()),
        "ilogb" if a.is_infinite() => number(i32::MAX.into()),
        "ilogb" => number(largest_exponent(&x)),
        "maxmag" | "minmag" => match (x.cmp_abs(&y), name == "maxmag") {
            (Some(Ordering::Greater), true) | (Some(Ordering::Less), false) => x,
            (Some(Ordering::Greater | Ordering::Less), _) => y,
            (_, true) => x.max(&y),
            (_, false) => x.min(&y),
        },
        "nan" => nan,
        "nextafter" if a.is_nan() || b.is_nan() => nan,
        "nextafter" if a == b => y,
        "nextafter" => neighbour(a, b, float),
        "pow" | "pown" => by!(pow_assign_round, &y),
        // The specification defines it as exp2(y log2 x), whose indeterminate forms are the NaNs.
        "powr" if (x.clone().log2() * &y).is_nan() => nan,
        "powr" => inexact(x.abs(), |value, round| value.pow_assign_round(&y, round)),
        "remainder" => x.remainder(&y),
        "rint" => x.round_even(),
        "rootn" if b.abs() > 1000.0 && x.is_normal() && (a > 0.0 || b % 2.0 != 0.0) => {
            Float::with_val(2 * PRECISION, a.abs()).pow(Float::with_val(2 * PRECISION, b).recip()).copysign(&x)
        }
        "rootn" => by!(root_i_round, b as i32),
        "round" => x.round(),
        // MPFR alone makes this +inf.
        "rsqrt" if a == 0.0 => x.recip(),
        "rsqrt" => by!(recip_sqrt_round),
        "sin" => by!(sin_round),
        "sinh" => by!(sinh_round),
        "sinpi" => by!(sin_pi_round),
        "sqrt" => by!(sqrt_round),
        "tan" => by!(tan_round),
        "tanh" => by!(tanh_round),
        "tanpi" => by!(tan_pi_round),
        "tgamma" => by!(gamma_round),
        "trunc" => x.trunc(),
        "sincos" => return vec![by!(sin_round), by!(cos_round)],
        "fract" if a == 0.0 || a.is_infinite() => return vec![number(0.0).copysign(&x), x],
        "fract" if a.is_nan() => return vec![nan, x],
        "fract" => return vec![(wide - x.clone().floor()).min(&neighbour(1.0, 0.0, float)), x.floor()],
        "modf" if a.is_infinite() => return vec![number(0.0).copysign(&x), x],
        "modf" => return vec![x.clone().fract(), x.trunc()],
        "frexp" => {
            let exponent = x.get_exp().unwrap_or(0);
            return vec![x >> exponent, number(exponent.into())];
        }
        "lgamma_r" => {
            let sign = if is_pole || a.is_infinite() { 0.0 } else { f64::from(x.ln_abs_gamma().1 as i8) };
            return vec![exact("lgamma", [a, b, c], float).remove(0), number(sign)];
        }
        "remquo" => {
            let remainder = x.remainder(&y);
            let quotient = ((wide - &remainder) / y).to_integer().unwrap_or_default() % Integer::from(128);
            return vec![remainder, number(quotient.to_f64())];
        }
        other => panic!("{other} has no oracle"),
    };
    vec![first]
}

/// The nearest double and what is left, in the form that the probe's table keeps.
pub fn split(exact: &Float) -> Exact {
    let value = exact.to_f64();
    let residual = if !exact.is_finite() {
        f64::INFINITY
    } else if value.is_infinite() {
        ((exact.clone().abs() - (number(1.0) << 1024u32)) >> 971u32).to_f64()
    } else {
        let gap_exponent = if value == 0.0 { -1074 } else { (largest_exponent(&number(value)) as i32).max(-1022) - 52 };
        // Away from zero, so that the side survives however small the distance.
        let residual = (exact.clone() - value) >> gap_exponent;
        residual.to_f64_round(if residual.is_sign_negative() { Round::Down } else { Round::Up })
    };
    Exact { value, residual }
}

/// The uncompressed table of residuals.
pub fn residual_table() -> Vec<u8> {
    let column = |function: &Function| {
        let entry = |input: &Arguments| residuals::encode(split(&exact(function.name, *input, FloatType::F64)[0]));
        (function.name, inputs::standard(function, FloatType::F64).par_iter().map(entry).collect::<Vec<Entry>>())
    };
    let own = FUNCTIONS.iter().filter(|function| {
        function.exists_in(FloatType::F64) && residuals::columns(function)[0] == Some(function.name)
    });
    residuals::serialise(&own.map(column).collect::<Vec<_>>())
}
