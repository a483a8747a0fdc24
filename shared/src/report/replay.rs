//! What came of repeating a capture's launches. It holds hashes, names and the sizes of differences, but no source or data.

use super::{Attempt, DeviceIndex, RunDevice, SourceUse};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Replay {
    /// The file name of the program that was captured.
    pub program: String,
    pub captured_on: Vec<RunDevice>,
    /// A hash of the stand-ins' source. Variants with stand-ins compare only where it is the same.
    pub stand_ins: String,
    /// The devices that it was replayed on.
    pub devices: Vec<DeviceIndex>,
    /// In the order of their first launch.
    pub kernels: Vec<ReplayKernel>,
    pub left_out: Vec<LeftOut>,
}

/// Kernels of one name are apart here if they came from other source or options.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct ReplayKernel {
    pub name: String,
    /// A hash of its source, its options and all that its launches were given.
    pub inputs: String,
    /// The ordinals of the launches that were captured.
    pub launches: Vec<u64>,
    /// Those of its build options that start with `-cl-`.
    pub options: String,
    /// What its whole source uses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uses: Option<SourceUse>,
    /// The built-ins that it can reach, each with the first places where it is called.
    pub calls: BTreeMap<String, Vec<SourceLine>>,
    /// Where its source asks for `CLK_FILTER_LINEAR`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub linear_samplers: Vec<SourceLine>,
    /// Where its source turns contraction on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub contraction_on: Vec<SourceLine>,
    pub runs: Vec<KernelRun>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SourceLine {
    /// An include's name. It is absent for the source that the program handed over.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub line: u32,
}

/// One kernel on one device.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct KernelRun {
    pub device: DeviceIndex,
    /// As the program built it.
    pub outcome: Attempt<KernelResults>,
    /// Absent unless the program left the work-group size open and another size could be tried.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub depends_on_group_size: Option<bool>,
    #[serde(default)]
    pub variants: Vec<Variant>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct KernelResults {
    /// A hash of all that its launches may write. NaNs count as alike.
    pub digest: String,
    /// The fastest repeat of its slowest launch.
    pub seconds: f64,
    pub repeats_agree: bool,
    /// Whether the capture has results to hold these against. It lacks those of a launch that crashed the program.
    pub is_compared: bool,
    /// For each argument that differs from the captured results, the launch where it differs most.
    pub deviations: Vec<Deviation>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Variant {
    pub changes: BTreeSet<Change>,
    pub digest: Attempt<String>,
}

/// Something done to a kernel to see whether a difference goes away.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
#[serde(from = "String", into = "String")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "String"))]
#[strum(serialize_all = "kebab-case")]
pub enum Change {
    ContractionOff,
    NoFastMath,
    ExactDivideSqrt,
    FloatConstants,
    FlushSubnormals,
    NearestSampling,
    NoOptimiser,
    /// The built-in of this name is replaced by one that gives the same bits everywhere.
    #[strum(to_string = "{0}")]
    StandIn(String),
    /// One that a later release brought.
    #[strum(to_string = "{0}")]
    Unknown(String),
}

impl Change {
    #[doc(hidden)]
    pub const FIXED: [Self; 7] = [
        Self::ContractionOff,
        Self::NoFastMath,
        Self::ExactDivideSqrt,
        Self::FloatConstants,
        Self::FlushSubnormals,
        Self::NearestSampling,
        Self::NoOptimiser,
    ];

    /// The build option that makes it.
    pub fn option(&self) -> Option<&'static str> {
        match self {
            Self::ExactDivideSqrt => Some("-cl-fp32-correctly-rounded-divide-sqrt"),
            Self::FloatConstants => Some("-cl-single-precision-constant"),
            Self::FlushSubnormals => Some("-cl-denorms-are-zero"),
            Self::NoOptimiser => Some("-cl-opt-disable"),
            _ => None,
        }
    }

    /// The lines that make it, as one of these changes. `None` where it takes a whole function.
    #[doc(hidden)]
    pub fn lines(&self, among: &BTreeSet<Self>) -> Option<&'static [&'static str]> {
        match self {
            Self::ContractionOff => Some(&["#pragma OPENCL FP_CONTRACT OFF"]),
            Self::NearestSampling => {
                Some(&["#undef CLK_FILTER_LINEAR", "#define CLK_FILTER_LINEAR CLK_FILTER_NEAREST"])
            }
            Self::StandIn(name) if name == "mad" && among.contains(&Self::ContractionOff) => {
                Some(&["#undef mad", "#define mad(a, b, c) ((a) * (b) + (c))"])
            }
            Self::StandIn(_) => None,
            _ => Some(&[]),
        }
    }
}

/// Those that [`Change::NoFastMath`] takes away.
pub const FAST_MATH_OPTIONS: [&str; 6] = [
    "-cl-fast-relaxed-math",
    "-cl-unsafe-math-optimizations",
    "-cl-finite-math-only",
    "-cl-mad-enable",
    "-cl-no-signed-zeros",
    "-cl-denorms-are-zero",
];

/// No built-in has a hyphen in its name, and every other change has one.
impl From<String> for Change {
    fn from(name: String) -> Self {
        match Self::FIXED.into_iter().find(|change| change.to_string() == name) {
            Some(change) => change,
            None if name.contains('-') => Self::Unknown(name),
            None => Self::StandIn(name),
        }
    }
}

impl From<Change> for String {
    fn from(change: Change) -> Self {
        change.to_string()
    }
}

/// How one output of one launch differs from the captured one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Deviation {
    pub ordinal: u64,
    pub argument: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub element: Element,
    pub elements: u64,
    pub differing: u64,
    /// The index of the first that differs.
    pub first: u64,
    /// Of those that are finite on both sides.
    pub largest_absolute: f64,
    /// That, as a share of the largest captured magnitude.
    pub largest_share: f64,
    /// In ULP, or for integers in units.
    pub largest_steps: u64,
    pub new_nans: u64,
    /// The others that are not finite on one side.
    pub other_specials: u64,
    /// How many differ by at most each of [`Deviation::BUCKETS`] steps, and by more.
    pub histogram: Vec<u64>,
    /// For an image, rows of tiles. A digit says in ninths, rounded up, how much of its tile differs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub map: Vec<String>,
}

impl Deviation {
    pub const BUCKETS: [u64; 7] = [1, 2, 4, 16, 256, 1 << 12, 1 << 16];

    /// For ranking. What is no longer a number differs more than any number.
    #[doc(hidden)]
    pub fn size(&self) -> (f64, f64) {
        let share = if self.new_nans + self.other_specials > 0 { f64::INFINITY } else { self.largest_share };
        (share, self.differing as f64 / self.elements.max(1) as f64)
    }
}

/// What an output is read as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, strum::Display, strum::EnumString)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Element {
    Char,
    Uchar,
    Short,
    Ushort,
    Int,
    Uint,
    Long,
    Ulong,
    Half,
    Float,
    Double,
    /// Its type is a struct, or is not known.
    #[default]
    #[serde(other)]
    Byte,
}

impl Element {
    #[doc(hidden)]
    pub fn is_float(self) -> bool {
        matches!(self, Self::Half | Self::Float | Self::Double)
    }
}

/// Launches of a kernel that a capture was to hold, and does not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct LeftOut {
    pub kernel: String,
    pub reason: Omission,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Omission {
    Binary,
    NoSource,
    SharedVirtualMemory,
    Pipe,
    UnknownArgument,
    TooLarge,
    UserEvent,
    Unreadable,
    NeverLaunched,
    /// One that a later release brought.
    #[serde(other)]
    Unknown,
}

impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(file) => write!(f, "{file}:{}", self.line),
            None => write!(f, "line {}", self.line),
        }
    }
}
