//! The measured accuracy of one function in one type under one set of build options.

use super::{Failure, FloatType, HexFloat, Mode, Ulp};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PrecisionRow {
    pub function: String,
    #[serde(rename = "type")]
    pub float: FloatType,
    pub mode: Mode,
    pub coverage: Coverage,
    /// The scalar form.
    #[serde(flatten)]
    pub scalar: Accuracy,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit: Option<Limit>,
    /// The options that the kernel was built with.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub options: String,
    /// Identifies the sampled inputs. Digests compare only where this is equal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input_set: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sweep: Option<Sweep>,
    /// The largest error in each band of input magnitude; null where nothing was judged.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub profile: Vec<Option<Ulp>>,
    /// The four-lane form, on the sampled inputs. With `other_widths`, all but its digest is of the worst width.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub vector: Option<Accuracy>,
    /// The digest for each other vector width that was tried.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub other_widths: BTreeMap<u8, String>,
}

impl PrecisionRow {
    pub fn new(function: &str, float: FloatType, mode: Mode, scalar: Accuracy) -> Self {
        let (limit, options, input_set, sweep, profile, vector, other_widths) = Default::default();
        let (function, coverage) = (function.into(), Coverage::Sampled);
        Self {
            function,
            float,
            mode,
            coverage,
            scalar,
            limit,
            options,
            input_set,
            sweep,
            profile,
            vector,
            other_widths,
        }
    }

    /// Its row's key in a comparison.
    pub(crate) fn key(&self) -> String {
        Self::key_of(self.float, &self.mode, &self.function)
    }

    pub(crate) fn key_of(float: FloatType, mode: &Mode, function: &str) -> String {
        format!("precision/{float}/{mode}/{function}")
    }

    /// Whether the scalar or the vector form breaks its limit.
    pub fn fails(&self) -> bool {
        self.forms().any(|(_, form)| form.verdict == Verdict::Fail)
    }

    /// The scalar form and, if it was measured, the vector form, each with the words that tell them apart.
    pub fn forms(&self) -> impl Iterator<Item = (&'static str, &Accuracy)> {
        self.each_form().map(|(form, accuracy)| (form.suffix(), accuracy))
    }

    #[doc(hidden)]
    pub fn each_form(&self) -> impl Iterator<Item = (Form, &Accuracy)> {
        [(Form::Scalar, &self.scalar)].into_iter().chain(self.vector.iter().map(|vector| (Form::Vector, vector)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub enum Form {
    Scalar,
    Vector,
}

impl Form {
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Scalar => "",
            Self::Vector => " (vector)",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Accuracy {
    /// The largest error found. For sampled inputs, a lower bound of the true maximum.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_ulp: Option<Ulp>,
    pub verdict: Verdict,
    /// The largest error as a share of the limit at its input.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub share_of_limit: Option<Ulp>,
    /// Where `max_ulp` was found.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub worst: Option<Sample>,
    /// Where the limit is broken furthest. Every "fail" has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub violation: Option<Sample>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub special: Option<SpecialValues>,
    /// A hash of the results for the sampled inputs, with all NaNs made one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub digest: Option<String>,
    /// Why it was not measured.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<Failure>,
}

impl Accuracy {
    pub fn not_measured(failure: Failure) -> Self {
        Self { failure: Some(failure), ..Self::default() }
    }

    pub fn wrong_special_values(&self) -> Option<&SpecialValues> {
        self.special.as_ref().filter(|special| special.wrong_values + special.wrong_zero_signs > 0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Verdict {
    Pass,
    Fail,
    NoLimit,
    #[default]
    NotMeasured,
    /// One that a later release brought.
    #[serde(other)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Coverage {
    Sampled,
    Range,
    Exhaustive,
    /// One that a later release brought.
    #[serde(other)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    Unknown,
}

/// What the specification allows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Limit {
    Ulp {
        ulp: f64,
    },
    CorrectlyRounded,
    /// `mad`: fused, or a product and a sum that are each correctly rounded.
    FusedOrNot,
    /// `ulp` + floor(|2x|).
    Growing {
        ulp: f64,
    },
    /// An absolute error for x in `from..=to`; elsewhere `otherwise_ulp`, or no limit.
    Absolute {
        error: f64,
        from: f64,
        to: f64,
        otherwise_ulp: Option<f64>,
    },
    /// `ulp` where the magnitude of every argument is in `from..=to`; no limit elsewhere.
    Within {
        ulp: f64,
        from: f64,
        to: f64,
    },
    /// One that a later release brought.
    #[serde(other)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    Unknown,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Ulp { ulp: 0.0 } => f.write_str("exact"),
            Self::Ulp { ulp } => write!(f, "{ulp} ULP"),
            Self::CorrectlyRounded => f.write_str("correctly rounded"),
            Self::FusedOrNot => f.write_str("fused, or rounded twice"),
            Self::Growing { ulp } => write!(f, "{ulp} + floor(|2x|) ULP"),
            Self::Absolute { error, from, to, otherwise_ulp } => {
                write!(f, "absolute error 2^{} on [{from:.2}, {to:.2}]", libm::log2(error))?;
                otherwise_ulp.map_or(Ok(()), |ulp| write!(f, ", else {ulp} ULP"))
            }
            Self::Within { ulp, from, to } => {
                write!(f, "{ulp} ULP from 2^{} to 2^{}", libm::log2(from), libm::log2(to))
            }
            Self::Unknown => f.write_str("one that only a later release knows"),
        }
    }
}

/// One call and what came of it. Integer arguments and results are written as floats too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Sample {
    pub input: Vec<HexFloat>,
    pub result: Vec<HexFloat>,
    /// The exact results, rounded to f64.
    pub expected: Vec<HexFloat>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ulp: Option<Ulp>,
    /// For a vector form: the arguments of all lanes, since neighbours can matter.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lanes: Vec<Vec<HexFloat>>,
}

/// The inputs for which the specification prescribes a zero, an infinity or NaN.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct SpecialValues {
    pub checked: u64,
    pub wrong_values: u64,
    pub wrong_zero_signs: u64,
    /// One of each kind that occurred, wrong values first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub examples: Vec<Sample>,
}

/// How an exhaustive or range row was obtained.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Sweep {
    pub inputs: u64,
    /// Both ends included; absent for all inputs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<[HexFloat; 2]>,
    pub reference: SweepReference,
    /// Why the device could not screen its own results.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fallback_reason: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum SweepReference {
    /// The device's fp64 function nominated the worst inputs, and the host judged those.
    DeviceFp64,
    /// The host judged every input.
    Host,
    /// One that a later release brought.
    #[serde(other)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    Unknown,
}
