//! What each function should give: pxfm's and libm's double precision, with OpenCL's own edge cases.

use super::float::{Format, is_whole};
use super::{Arguments, Exact, Results};
use clscope_shared::math::{FloatType, Function};
use pxfm::*;

/// How far an approximate result may be from the exact one, in f64 ULP. A test holds every function to it.
pub const DOUBT: f64 = 1.01;

type Evaluate = fn(Arguments, FloatType) -> Results;

#[derive(Clone, Copy)]
pub struct Reference {
    evaluate: Evaluate,
    float: FloatType,
}

macro_rules! of {
    (|$x:ident| $value:expr) => {
        |[$x, ..], _| [$value, 0.0]
    };
    (|$x:ident, $y:ident| $value:expr) => {
        |[$x, $y, _], _| [$value, 0.0]
    };
    ($function:path) => {
        of!(|x| $function(x))
    };
}

impl Reference {
    pub fn new(function: &Function, float: FloatType) -> Self {
        let evaluate: Evaluate = match function.base_name() {
            "add" => |[x, y, _], float| [sum(x, y, float), 0.0],
            "subtract" => |[x, y, _], float| [sum(x, -y, float), 0.0],
            "multiply" => of!(|x, y| x * y),
            "divide" => of!(|x, y| x / y),
            "recip" => of!(|x| 1.0 / x),
            "acos" => of!(f_acos),
            "acosh" => of!(f_acosh),
            "acospi" => of!(f_acospi),
            "asin" => of!(f_asin),
            "asinh" => of!(f_asinh),
            "asinpi" => of!(f_asinpi),
            "atan" => of!(f_atan),
            "atan2" => of!(|y, x| f_atan2(y, x)),
            "atan2pi" => of!(|y, x| f_atan2pi(y, x)),
            "atanh" => of!(f_atanh),
            "atanpi" => of!(f_atanpi),
            "cbrt" => of!(f_cbrt),
            "ceil" => of!(libm::ceil),
            "copysign" => of!(|x, y| x.copysign(y)),
            "cos" => of!(f_cos),
            "cosh" => of!(f_cosh),
            // Adding zero makes the zeros positive, as prescribed.
            "cospi" => of!(|x| f_cospi(x) + 0.0),
            "erf" => of!(f_erf),
            "erfc" => of!(f_erfc),
            "exp" => of!(f_exp),
            "exp10" => of!(f_exp10),
            "exp2" => of!(f_exp2),
            "expm1" => of!(f_expm1),
            "fabs" => of!(f64::abs),
            "fdim" => |[x, y, _], float| [if x <= y { 0.0 } else { sum(x, -y, float) }, 0.0],
            "floor" => of!(libm::floor),
            "fma" | "mad" => |[x, y, z], float| [fused(x, y, z, float), 0.0],
            "fmax" => of!(|x, y| x.max(y)),
            "fmin" => of!(|x, y| x.min(y)),
            "fmod" => of!(|x, y| libm::fmod(x, y)),
            "fract" => |[x, ..], float| fract(x, float),
            "frexp" => |[x, ..], _| with_integer(libm::frexp(x)),
            "hypot" => of!(|x, y| f_hypot(x, y)),
            "ilogb" => of!(|x| libm::ilogb(x).into()),
            "ldexp" => of!(|x, n| libm::scalbn(x, n as i32)),
            "lgamma" => of!(|x| lgamma(x)[0]),
            "lgamma_r" => |[x, ..], _| lgamma(x),
            "log" => of!(f_log),
            "log10" => of!(f_log10),
            "log1p" => of!(f_log1p),
            "log2" => of!(f_log2),
            "logb" => of!(logb),
            "maxmag" => of!(|x, y| if x.abs() > y.abs() {
                x
            } else if y.abs() > x.abs() {
                y
            } else {
                x.max(y)
            }),
            "minmag" => of!(|x, y| if x.abs() < y.abs() {
                x
            } else if y.abs() < x.abs() {
                y
            } else {
                x.min(y)
            }),
            "modf" => |[x, ..], _| libm::modf(x).into(),
            "nan" => |_, _| [f64::NAN, 0.0],
            "nextafter" => |[x, y, _], float| [nextafter(x, y, float), 0.0],
            "pow" | "pown" => of!(|x, y| f_pow(x, y)),
            "powr" => of!(|x, y| powr(x, y)),
            "remainder" => of!(|x, y| libm::remainder(x, y)),
            "remquo" => |[x, y, _], _| with_integer(libm::remquo(x, y)),
            "rint" => of!(libm::rint),
            "rootn" => of!(|x, n| rootn(x, n)),
            "round" => of!(libm::round),
            "rsqrt" => of!(f_rsqrt),
            "sin" => of!(f_sin),
            "sincos" => |[x, ..], _| f_sincos(x).into(),
            "sinh" => of!(f_sinh),
            "sinpi" => of!(|x| if is_whole(x) { 0f64.copysign(x) } else { f_sinpi(x) }),
            "sqrt" => of!(f64::sqrt),
            "tan" => of!(f_tan),
            "tanh" => of!(f_tanh),
            "tanpi" => of!(tanpi),
            "tgamma" => of!(f_tgamma),
            "trunc" => of!(libm::trunc),
            other => unreachable!("{other} has no reference"),
        };
        Self { evaluate, float }
    }

    /// Within `DOUBT`.
    pub fn approximate(&self, arguments: Arguments) -> [Exact; 2] {
        (self.evaluate)(arguments, self.float).map(|value| Exact { value, residual: 0.0 })
    }

    /// For the standard inputs, in their order.
    pub fn standard(function: &Function, float: FloatType, inputs: &[Arguments]) -> Vec<[Exact; 2]> {
        let reference = Self::new(function, float);
        let mut exact: Vec<_> = inputs.iter().map(|input| reference.approximate(*input)).collect();
        if float == FloatType::F64 {
            super::residuals::refine(function, &mut exact);
        }
        exact
    }
}

fn is_odd(whole: f64) -> bool {
    libm::fmod(whole, 2.0) != 0.0
}

fn with_integer((value, integer): (f64, i32)) -> Results {
    [value, integer.into()]
}

/// For half and float, the sum is rounded to odd, so that rounding it again in any direction is right.
fn sum(x: f64, y: f64, float: FloatType) -> f64 {
    let sum = x + y;
    let error = (x - (sum - (sum - x))) + (y - (sum - x));
    match float {
        FloatType::F64 => sum,
        _ if !sum.is_finite() || error == 0.0 || sum.to_bits() & 1 == 1 => sum,
        _ if error > 0.0 => sum.next_up(),
        _ => sum.next_down(),
    }
}

fn fused(x: f64, y: f64, z: f64, float: FloatType) -> f64 {
    // The product of two floats is exact in a double.
    if float == FloatType::F64 { libm::fma(x, y, z) } else { sum(x * y, z, float) }
}

fn fract(x: f64, float: FloatType) -> Results {
    match x {
        _ if x.is_nan() => [x, x],
        _ if x == 0.0 || x.is_infinite() => [0f64.copysign(x), x],
        _ => [sum(x, -libm::floor(x), float).min(float.step(1.0, -1)), libm::floor(x)],
    }
}

fn lgamma(x: f64) -> Results {
    match x {
        _ if x.is_infinite() || (x <= 0.0 && is_whole(x)) => [f64::INFINITY, 0.0],
        // pxfm overflows on its way here, where Stirling's first term is all that counts.
        1e290.. => [x * (f_log(x) - 1.0), 1.0],
        _ => [f_lgamma(x), if x < 0.0 && is_odd(libm::floor(x)) { -1.0 } else { 1.0 }],
    }
}

fn logb(x: f64) -> f64 {
    match x {
        0.0 => f64::NEG_INFINITY,
        _ if !x.is_finite() => x.abs(),
        _ => libm::ilogb(x).into(),
    }
}

fn nextafter(x: f64, y: f64, float: FloatType) -> f64 {
    match x.partial_cmp(&y) {
        None => f64::NAN,
        Some(std::cmp::Ordering::Equal) => y,
        Some(order) => float.step(x, -(order as i64)),
    }
}

fn powr(x: f64, y: f64) -> f64 {
    let indeterminate = (y == 0.0 && (x == 0.0 || x.is_infinite())) || (x == 1.0 && y.is_infinite());
    if x < 0.0 || x.is_nan() || y.is_nan() || indeterminate { f64::NAN } else { f_pow(x.abs(), y) }
}

fn rootn(x: f64, n: f64) -> f64 {
    let odd = is_odd(n);
    if n == 0.0 || (x < 0.0 && !odd) {
        return f64::NAN;
    }
    let mut root = f_pow(x.abs(), 1.0 / n);
    if root.is_normal() {
        // Makes up for the rounding of 1/n.
        root += root * (f_log(x.abs()) * libm::fma(-1.0 / n, n, 1.0) / n);
    }
    if odd { root.copysign(x) } else { root }
}

fn tanpi(x: f64) -> f64 {
    let even = !is_odd(libm::floor(x));
    match (x - libm::trunc(x)).abs() {
        0.0 => 0f64.copysign(if even { x } else { -x }),
        0.5 => f64::INFINITY.copysign(if even { 1.0 } else { -1.0 }),
        _ => f_tanpi(x),
    }
}
