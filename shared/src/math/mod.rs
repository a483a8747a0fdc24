//! The math built-ins, their floating-point types, and what the specification allows them.

mod functions;
mod rules;

pub use functions::FUNCTIONS;
pub use rules::{Rules, build_options};

use crate::report::Limit;
use serde::{Deserialize, Serialize};

/// The revision of the OpenCL C specification that the limits come from.
pub const SPECIFICATION: &str = "3.1.1";

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum FloatType {
    F32,
    F64,
    F16,
}

impl FloatType {
    pub const ALL: [Self; 3] = [Self::F32, Self::F64, Self::F16];

    pub const fn c_name(self) -> &'static str {
        match self {
            Self::F16 => "half",
            Self::F32 => "float",
            Self::F64 => "double",
        }
    }

    /// The unsigned OpenCL C integer of the same size.
    pub const fn c_bits_name(self) -> &'static str {
        match self {
            Self::F16 => "ushort",
            Self::F32 => "uint",
            Self::F64 => "ulong",
        }
    }

    /// The line that lets a kernel use this type.
    pub const fn pragma(self) -> &'static str {
        match self {
            Self::F16 => "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n",
            Self::F32 => "",
            Self::F64 => "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n",
        }
    }

    pub const fn config_property(self) -> &'static str {
        match self {
            Self::F16 => "CL_DEVICE_HALF_FP_CONFIG",
            Self::F32 => "CL_DEVICE_SINGLE_FP_CONFIG",
            Self::F64 => "CL_DEVICE_DOUBLE_FP_CONFIG",
        }
    }

    /// Bits after the binary point.
    pub const fn fraction_bits(self) -> i32 {
        match self {
            Self::F16 => 10,
            Self::F32 => 23,
            Self::F64 => 52,
        }
    }

    /// The exponent of the largest finite number.
    pub const fn max_exponent(self) -> i32 {
        match self {
            Self::F16 => 15,
            Self::F32 => 127,
            Self::F64 => 1023,
        }
    }

    /// The exponent of the smallest normal number.
    pub const fn min_exponent(self) -> i32 {
        1 - self.max_exponent()
    }

    /// Entry `i` of a row's `profile` covers `2^edge[i] <= |first argument| < 2^edge[i + 1]`.
    /// Zero counts to the first band. The bands are part of the report format.
    #[rustfmt::skip]
    pub const fn profile_edges(self) -> &'static [i32] {
        match self {
            Self::F16 => &[-24, -14, -12, -10, -8, -6, -4, -3, -2, -1, 0, 1, 2, 3, 4, 6, 8, 10, 12, 14, 16],
            Self::F32 => &[-149, -126, -96, -64, -32, -24, -16, -12, -8, -6, -4, -3, -2, -1, 0,
                           1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 24, 32, 64, 96, 128],
            Self::F64 => &[-1074, -1022, -512, -128, -64, -32, -16, -12, -8, -6, -4, -3, -2, -1, 0,
                           1, 2, 3, 4, 5, 6, 8, 10, 16, 24, 32, 64, 128, 512, 1024],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand {
    Float,
    Int,
}

/// A function's arguments and results.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Unary,
    Binary,
    Ternary,
    WithInt,
    ToInt,
    TwoResults,
    ResultAndInt,
    BinaryAndInt,
}

impl Shape {
    pub const fn arguments(self) -> &'static [Operand] {
        use Operand::*;
        match self {
            Self::Unary | Self::ToInt | Self::TwoResults | Self::ResultAndInt => &[Float],
            Self::Binary | Self::BinaryAndInt => &[Float, Float],
            Self::Ternary => &[Float, Float, Float],
            Self::WithInt => &[Float, Int],
        }
    }

    pub const fn results(self) -> &'static [Operand] {
        use Operand::*;
        match self {
            Self::Unary | Self::Binary | Self::Ternary | Self::WithInt => &[Float],
            Self::ToInt => &[Int],
            Self::TwoResults => &[Float, Float],
            Self::ResultAndInt | Self::BinaryAndInt => &[Float, Int],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    Ordinary,
    /// `half_*`: f32 in and out, with about half of its bits right.
    Half,
    /// `native_*`: f32 only, and no promises.
    Native,
}

/// The limit in each of the specification's tables; `None` where it sets none.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub f32_full: Option<Limit>,
    pub f32_embedded: Option<Limit>,
    pub f64: Option<Limit>,
    pub f16_full: Option<Limit>,
    pub f16_embedded: Option<Limit>,
}

/// The f32 limit under `-cl-unsafe-math-optimizations`, in terms of the ordinary one.
#[derive(Clone, Copy, Debug)]
pub enum Relaxed {
    Unchanged,
    Ulp(f64),
    /// May be derived from other functions by a formula that has no limit.
    Derived,
    Growing,
    /// An absolute error of 2^-11 up to this magnitude.
    Periodic(f64),
    /// An absolute error of 2^-21 on [0.5, 2].
    Logarithm,
    Quotient,
}

#[derive(Debug)]
pub struct Function {
    pub name: &'static str,
    pub shape: Shape,
    pub limits: Limits,
    pub relaxed: Relaxed,
}

impl Function {
    pub fn find(name: &str) -> Option<&'static Self> {
        FUNCTIONS.iter().find(|function| function.name == name)
    }

    pub fn family(&self) -> Family {
        match self.name.split_once('_') {
            Some(("half", _)) => Family::Half,
            Some(("native", _)) => Family::Native,
            _ => Family::Ordinary,
        }
    }

    /// The mathematical function that it computes: `sin` for `native_sin`.
    pub fn base_name(&self) -> &'static str {
        self.name.trim_start_matches("half_").trim_start_matches("native_")
    }

    pub fn exists_in(&self, float: FloatType) -> bool {
        float == FloatType::F32 || self.family() == Family::Ordinary
    }

    /// An OpenCL C statement that reads `x`, `y`, `z` or `n` and sets `result`, `second` or `integer`.
    /// `BITS` must reinterpret a float as an unsigned integer.
    pub fn statement(&self) -> String {
        statement(self.name, self.shape)
    }

    /// The same for the full-precision function, to be built with a wider type.
    pub fn base_statement(&self) -> String {
        statement(self.base_name(), self.shape)
    }
}

fn statement(name: &str, shape: Shape) -> String {
    match (name, shape) {
        ("add", _) => "result = x + y;".into(),
        ("subtract", _) => "result = x - y;".into(),
        ("multiply", _) => "result = x * y;".into(),
        ("divide", _) => "result = x / y;".into(),
        ("recip", _) => "result = 1 / x;".into(),
        ("nan", _) => "result = nan(BITS(x));".into(),
        (_, Shape::Unary) => format!("result = {name}(x);"),
        (_, Shape::Binary) => format!("result = {name}(x, y);"),
        (_, Shape::Ternary) => format!("result = {name}(x, y, z);"),
        (_, Shape::WithInt) => format!("result = {name}(x, n);"),
        (_, Shape::ToInt) => format!("integer = {name}(x);"),
        (_, Shape::TwoResults) => format!("result = {name}(x, &second);"),
        (_, Shape::ResultAndInt) => format!("result = {name}(x, &integer);"),
        (_, Shape::BinaryAndInt) => format!("result = {name}(x, y, &integer);"),
    }
}
