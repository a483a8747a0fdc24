//! The four operators and the 95 math built-ins, with the limits of the specification's section
//! "Relative Error as ULPs".

use super::{Function, Limits, Relaxed, Relaxed::*, Shape, Shape::*};
use crate::report::Limit;
use std::f64::consts::PI;

const ROUNDED: Option<Limit> = Some(Limit::CorrectlyRounded);
const EXACT: Option<Limit> = ulp(0.0);

const fn ulp(ulp: f64) -> Option<Limit> {
    Some(Limit::Ulp { ulp })
}

const fn row(name: &'static str, shape: Shape, limits: [Option<Limit>; 5], relaxed: Relaxed) -> Function {
    let [f32_full, f32_embedded, f64, f16_full, f16_embedded] = limits;
    Function { name, shape, limits: Limits { f32_full, f32_embedded, f64, f16_full, f16_embedded }, relaxed }
}

/// Limits: f32 full profile, f32 embedded, f64, f16 full, f16 embedded.
/// Under relaxed math, a `half_*` function may be the relaxed ordinary one, so it is held to no more.
#[rustfmt::skip]
pub static FUNCTIONS: [Function; 99] = [
    row("add", Binary, [ROUNDED; 5], Unchanged),
    row("subtract", Binary, [ROUNDED; 5], Unchanged),
    row("multiply", Binary, [ROUNDED; 5], Unchanged),
    row("divide", Binary, [ulp(2.5), ulp(3.0), ROUNDED, ulp(1.0), ulp(1.0)], Quotient),
    row("acos", Unary, [ulp(4.0), ulp(4.0), ulp(4.0), ulp(2.0), ulp(3.0)], Ulp(4096.0)),
    row("acosh", Unary, [ulp(4.0), ulp(4.0), ulp(4.0), ulp(2.0), ulp(3.0)], Derived),
    row("acospi", Unary, [ulp(5.0), ulp(5.0), ulp(5.0), ulp(2.0), ulp(3.0)], Derived),
    row("asin", Unary, [ulp(4.0), ulp(4.0), ulp(4.0), ulp(2.0), ulp(3.0)], Ulp(4096.0)),
    row("asinh", Unary, [ulp(4.0), ulp(4.0), ulp(4.0), ulp(2.0), ulp(3.0)], Derived),
    row("asinpi", Unary, [ulp(5.0), ulp(5.0), ulp(5.0), ulp(2.0), ulp(3.0)], Derived),
    row("atan", Unary, [ulp(5.0), ulp(5.0), ulp(5.0), ulp(2.0), ulp(3.0)], Ulp(4096.0)),
    row("atan2", Binary, [ulp(6.0), ulp(6.0), ulp(6.0), ulp(2.0), ulp(3.0)], Derived),
    row("atan2pi", Binary, [ulp(6.0), ulp(6.0), ulp(6.0), ulp(2.0), ulp(3.0)], Derived),
    row("atanh", Unary, [ulp(5.0), ulp(5.0), ulp(5.0), ulp(2.0), ulp(3.0)], Derived),
    row("atanpi", Unary, [ulp(5.0), ulp(5.0), ulp(5.0), ulp(2.0), ulp(3.0)], Derived),
    row("cbrt", Unary, [ulp(2.0), ulp(4.0), ulp(2.0), ulp(2.0), ulp(2.0)], Derived),
    row("ceil", Unary, [ROUNDED; 5], Unchanged),
    row("copysign", Binary, [EXACT; 5], Unchanged),
    row("cos", Unary, [ulp(4.0), ulp(4.0), ulp(4.0), ulp(2.0), ulp(2.0)], Periodic(PI)),
    row("cosh", Unary, [ulp(4.0), ulp(4.0), ulp(4.0), ulp(2.0), ulp(3.0)], Derived),
    row("cospi", Unary, [ulp(4.0), ulp(4.0), ulp(4.0), ulp(2.0), ulp(2.0)], Periodic(1.0)),
    row("erf", Unary, [ulp(16.0), ulp(16.0), ulp(16.0), ulp(4.0), ulp(4.0)], Unchanged),
    row("erfc", Unary, [ulp(16.0), ulp(16.0), ulp(16.0), ulp(4.0), ulp(4.0)], Unchanged),
    row("exp", Unary, [ulp(3.0), ulp(4.0), ulp(3.0), ulp(2.0), ulp(3.0)], Growing),
    row("exp10", Unary, [ulp(3.0), ulp(4.0), ulp(3.0), ulp(2.0), ulp(3.0)], Derived),
    row("exp2", Unary, [ulp(3.0), ulp(4.0), ulp(3.0), ulp(2.0), ulp(3.0)], Growing),
    row("expm1", Unary, [ulp(3.0), ulp(4.0), ulp(3.0), ulp(2.0), ulp(3.0)], Derived),
    row("fabs", Unary, [EXACT; 5], Unchanged),
    row("fdim", Binary, [ROUNDED; 5], Unchanged),
    row("floor", Unary, [ROUNDED; 5], Unchanged),
    row("fma", Ternary, [ROUNDED; 5], Unchanged),
    row("fmax", Binary, [EXACT; 5], Unchanged),
    row("fmin", Binary, [EXACT; 5], Unchanged),
    row("fmod", Binary, [EXACT; 5], Unchanged),
    row("fract", TwoResults, [ROUNDED; 5], Unchanged),
    row("frexp", ResultAndInt, [EXACT; 5], Unchanged),
    row("hypot", Binary, [ulp(4.0), ulp(4.0), ulp(4.0), ulp(2.0), ulp(3.0)], Unchanged),
    row("ilogb", ToInt, [EXACT; 5], Unchanged),
    row("ldexp", WithInt, [ROUNDED; 5], Unchanged),
    row("lgamma", Unary, [None; 5], Unchanged),
    row("lgamma_r", ResultAndInt, [None; 5], Unchanged),
    row("log", Unary, [ulp(3.0), ulp(4.0), ulp(3.0), ulp(2.0), ulp(3.0)], Logarithm),
    row("log10", Unary, [ulp(3.0), ulp(4.0), ulp(3.0), ulp(2.0), ulp(3.0)], Logarithm),
    row("log1p", Unary, [ulp(2.0), ulp(4.0), ulp(2.0), ulp(2.0), ulp(3.0)], Derived),
    row("log2", Unary, [ulp(3.0), ulp(4.0), ulp(3.0), ulp(2.0), ulp(3.0)], Logarithm),
    row("logb", Unary, [EXACT; 5], Unchanged),
    row("mad", Ternary, [Some(Limit::FusedOrNot), None, None, None, None], Derived),
    row("maxmag", Binary, [EXACT; 5], Unchanged),
    row("minmag", Binary, [EXACT; 5], Unchanged),
    row("modf", TwoResults, [EXACT; 5], Unchanged),
    row("nan", Unary, [EXACT; 5], Unchanged),
    row("nextafter", Binary, [EXACT; 5], Unchanged),
    row("pow", Binary, [ulp(16.0), ulp(16.0), ulp(16.0), ulp(4.0), ulp(5.0)], Derived),
    row("pown", WithInt, [ulp(16.0), ulp(16.0), ulp(16.0), ulp(4.0), ulp(5.0)], Derived),
    row("powr", Binary, [ulp(16.0), ulp(16.0), ulp(16.0), ulp(4.0), ulp(5.0)], Derived),
    row("remainder", Binary, [EXACT; 5], Unchanged),
    row("remquo", BinaryAndInt, [EXACT; 5], Unchanged),
    row("rint", Unary, [ROUNDED; 5], Unchanged),
    row("rootn", WithInt, [ulp(16.0), ulp(16.0), ulp(16.0), ulp(4.0), ulp(5.0)], Derived),
    row("round", Unary, [ROUNDED; 5], Unchanged),
    row("rsqrt", Unary, [ulp(2.0), ulp(4.0), ulp(2.0), ulp(1.0), ulp(1.0)], Unchanged),
    row("sin", Unary, [ulp(4.0), ulp(4.0), ulp(4.0), ulp(2.0), ulp(2.0)], Periodic(PI)),
    row("sincos", TwoResults, [ulp(4.0), ulp(4.0), ulp(4.0), ulp(2.0), ulp(2.0)], Periodic(PI)),
    row("sinh", Unary, [ulp(4.0), ulp(4.0), ulp(4.0), ulp(2.0), ulp(3.0)], Derived),
    row("sinpi", Unary, [ulp(4.0), ulp(4.0), ulp(4.0), ulp(2.0), ulp(2.0)], Periodic(1.0)),
    row("sqrt", Unary, [ulp(3.0), ulp(4.0), ROUNDED, ulp(1.5), ulp(1.5)], Unchanged),
    row("tan", Unary, [ulp(5.0), ulp(5.0), ulp(5.0), ulp(2.5), ulp(3.0)], Derived),
    row("tanh", Unary, [ulp(5.0), ulp(5.0), ulp(5.0), ulp(2.0), ulp(3.0)], Derived),
    row("tanpi", Unary, [ulp(6.0), ulp(6.0), ulp(6.0), ulp(2.0), ulp(3.0)], Derived),
    row("tgamma", Unary, [ulp(16.0), ulp(16.0), ulp(16.0), ulp(4.0), ulp(4.0)], Unchanged),
    row("trunc", Unary, [ROUNDED; 5], Unchanged),
    row("half_cos", Unary, [ulp(8192.0); 5], Derived),
    row("half_divide", Binary, [ulp(8192.0); 5], Derived),
    row("half_exp", Unary, [ulp(8192.0); 5], Derived),
    row("half_exp10", Unary, [ulp(8192.0); 5], Derived),
    row("half_exp2", Unary, [ulp(8192.0); 5], Derived),
    row("half_log", Unary, [ulp(8192.0); 5], Derived),
    row("half_log10", Unary, [ulp(8192.0); 5], Derived),
    row("half_log2", Unary, [ulp(8192.0); 5], Derived),
    row("half_powr", Binary, [ulp(8192.0); 5], Derived),
    row("half_recip", Unary, [ulp(8192.0); 5], Derived),
    row("half_rsqrt", Unary, [ulp(8192.0); 5], Unchanged),
    row("half_sin", Unary, [ulp(8192.0); 5], Derived),
    row("half_sqrt", Unary, [ulp(8192.0); 5], Unchanged),
    row("half_tan", Unary, [ulp(8192.0); 5], Derived),
    row("native_cos", Unary, [None; 5], Unchanged),
    row("native_divide", Binary, [None; 5], Unchanged),
    row("native_exp", Unary, [None; 5], Unchanged),
    row("native_exp10", Unary, [None; 5], Unchanged),
    row("native_exp2", Unary, [None; 5], Unchanged),
    row("native_log", Unary, [None; 5], Unchanged),
    row("native_log10", Unary, [None; 5], Unchanged),
    row("native_log2", Unary, [None; 5], Unchanged),
    row("native_powr", Binary, [None; 5], Unchanged),
    row("native_recip", Unary, [None; 5], Unchanged),
    row("native_rsqrt", Unary, [None; 5], Unchanged),
    row("native_sin", Unary, [None; 5], Unchanged),
    row("native_sqrt", Unary, [None; 5], Unchanged),
    row("native_tan", Unary, [None; 5], Unchanged),
];
