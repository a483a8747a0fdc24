//! Words that saved files, links and scripts hold, and that code tells apart.
//!
//! Releases have written these spellings, so none may change. Code uses the types, and never the words.

use crate::names::DEVICE_TYPE;
use serde::{Deserialize, Serialize};
use std::fmt;

/// Stands for the value of a variable that is not known to matter.
pub const WITHHELD: &str = "<withheld>";

/// What the probe was doing. It completes "it happened during ...".
#[derive(Clone, Debug, PartialEq, strum::Display)]
pub enum Activity {
    #[strum(to_string = "start-up")]
    StartUp,
    #[strum(to_string = "listing devices")]
    ListingDevices,
    #[strum(to_string = "{0}")]
    WithoutPlatform(NullCall),
    /// Anything that no rule asks about, in words for people.
    #[strum(to_string = "{0}")]
    Other(String),
}

impl Activity {
    pub fn other(words: impl Into<String>) -> Self {
        Self::Other(words.into())
    }

    pub(crate) fn read(saved: &str) -> Self {
        let mut known =
            [Self::StartUp, Self::ListingDevices].into_iter().chain(NullCall::ALL.map(Self::WithoutPlatform));
        known.find(|activity| activity.to_string() == saved).unwrap_or_else(|| Self::other(saved))
    }
}

/// A call that leaves the choice of platform to the loader. Its spelling is its key in a report.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum NullCall {
    PlatformName,
    DeviceIds,
    DefaultContext,
    /// With a device of another platform than the default one.
    OtherContext,
    /// With one bit of `cl_device_type`, or all of them.
    ContextFromType(u64),
}

const ALL_TYPES: u64 = 0xffff_ffff;

impl NullCall {
    pub const ALL: [Self; 10] = [
        Self::PlatformName,
        Self::DeviceIds,
        Self::DefaultContext,
        Self::OtherContext,
        Self::ContextFromType(1),
        Self::ContextFromType(1 << 1),
        Self::ContextFromType(1 << 2),
        Self::ContextFromType(1 << 3),
        Self::ContextFromType(1 << 4),
        Self::ContextFromType(ALL_TYPES),
    ];
}

impl fmt::Display for NullCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::PlatformName => f.write_str("clGetPlatformInfo(NULL, CL_PLATFORM_NAME)"),
            Self::DeviceIds => f.write_str("clGetDeviceIDs(NULL, CL_DEVICE_TYPE_ALL)"),
            Self::DefaultContext => f.write_str("clCreateContext(NULL, default platform's device)"),
            Self::OtherContext => f.write_str("clCreateContext(NULL, other platform's device)"),
            Self::ContextFromType(ALL_TYPES) => f.write_str("clCreateContextFromType(NULL, CL_DEVICE_TYPE_ALL)"),
            Self::ContextFromType(bit) => {
                write!(f, "clCreateContextFromType(NULL, {})", DEVICE_TYPE.decode(bit).concat())
            }
        }
    }
}

/// What an experiment on floating-point behaviour showed. Reports of different releases are compared by these.
#[derive(Clone, Debug, PartialEq, strum::Display)]
pub enum Behaviour {
    #[strum(to_string = "fused")]
    Fused,
    #[strum(to_string = "not fused")]
    NotFused,
    #[strum(to_string = "neither fused nor rounded twice ({result:e})")]
    OddlyRounded { result: f64 },
    #[strum(to_string = "flushed to zero")]
    Flushed,
    #[strum(to_string = "kept")]
    Kept,
    #[strum(to_string = "to nearest")]
    ToNearest,
    #[strum(to_string = "toward zero")]
    TowardZero,
    #[strum(to_string = "upward")]
    Upward,
    #[strum(to_string = "downward")]
    Downward,
    #[strum(to_string = "irregular")]
    Irregular,
    #[strum(to_string = "survives")]
    Survives,
    #[strum(to_string = "optimised away")]
    OptimisedAway,
    #[strum(to_string = "always correctly rounded")]
    AlwaysExact,
    #[strum(to_string = "{percent}% correctly rounded")]
    PartlyExact { percent: usize },
    #[strum(to_string = "{0}")]
    Truth(bool),
    #[strum(to_string = "{0}")]
    Integer(i32),
    #[strum(to_string = "{0}")]
    Float(f32),
    #[strum(to_string = "{0}, {1}")]
    Floats(f32, f32),
}

/// A key of `System::memory_limits`.
#[derive(Clone, Copy, Debug, strum::Display)]
pub enum MemoryLimit {
    #[strum(to_string = "control group")]
    ControlGroup,
    #[strum(to_string = "address space")]
    AddressSpace,
    #[strum(to_string = "data")]
    Data,
    #[strum(to_string = "stack")]
    Stack,
}

/// A part of a table. The commands' JSON has the variant's name, and the viewer's fragment has `tab_name`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, strum::EnumIter)]
#[serde(rename_all = "kebab-case")]
pub enum Section {
    Program,
    Setup,
    Properties,
    Extensions,
    ImageFormats,
    Checks,
    Kernels,
    Behaviour,
    Precision,
    Speed,
    Additions,
}

impl Section {
    pub fn all() -> impl Iterator<Item = Self> {
        <Self as strum::IntoEnumIterator>::iter()
    }

    pub fn tab_name(self) -> &'static str {
        match self {
            Self::Program => "program",
            Self::Setup => "set-up",
            Self::Properties => "properties",
            Self::Extensions => "extensions",
            Self::ImageFormats => "image-formats",
            Self::Checks => "checks",
            Self::Kernels => "your-kernels",
            Self::Behaviour => "behaviour",
            Self::Precision => "precision",
            Self::Speed => "speed",
            Self::Additions => "additions",
        }
    }
}

/// The key of a row about a watched or replayed program. Builds are numbered from 1.
#[derive(Clone, Debug, PartialEq, strum::Display)]
#[rustfmt::skip]
pub enum RunKey {
    #[strum(to_string = "run/program")] Program,
    #[strum(to_string = "run/ending")] Ending,
    #[strum(to_string = "run/time")] Time,
    #[strum(to_string = "run/loaders")] Loaders,
    #[strum(to_string = "run/drivers")] Drivers,
    #[strum(to_string = "run/offered")] Offered,
    #[strum(to_string = "run/chosen")] Chosen,
    #[strum(to_string = "run/memory")] Memory,
    #[strum(to_string = "run/formats-asked")] FormatsAsked,
    #[strum(to_string = "run/images")] Images,
    #[strum(to_string = "run/messages")] Messages,
    #[strum(to_string = "run/digests")] Digests,
    #[strum(to_string = "run/left-out")] LeftOut,
    #[strum(to_string = "run/build/{0}")] Build(usize),
    #[strum(to_string = "run/source/{0}")] Source(usize),
    #[strum(to_string = "run/options/{0}")] Options(usize),
    #[strum(to_string = "run/uses/{0}")] Uses(usize),
    #[strum(to_string = "run/kernel/{0}")] Kernel(String),
    #[strum(to_string = "replay/results/{0}")] Replayed(String),
    #[strum(to_string = "replay/repeats/{0}")] Repeats(String),
    #[strum(to_string = "replay/variants/{0}")] Variants(String),
    #[strum(to_string = "replay/time/{0}")] ReplayTime(String),
    #[strum(to_string = "run/failure/{0}/{1}")] Failure(String, i32),
}

/// The key of a row about a machine.
#[derive(Clone, Debug, strum::Display)]
#[rustfmt::skip]
pub(crate) enum SetupKey {
    #[strum(to_string = "Platforms/{0}")] Platform(String),
    #[strum(to_string = "Drivers/{0}")] Driver(String),
    #[strum(to_string = "Calls without a platform/{0}")] NullCall(String),
    #[strum(to_string = "Environment/{0}")] Variable(String),
    #[strum(to_string = "platform-order")] PlatformOrder,
    #[strum(to_string = "default-platform")] DefaultPlatform,
    #[strum(to_string = "Loader/Loader library")] LoaderLibrary,
    #[strum(to_string = "Host/Cache folders")] CacheFolders,
    #[strum(to_string = "Report/Lines")] Lines,
    #[strum(to_string = "Contexts/Devices with a plain context")] PlainContexts,
    #[strum(to_string = "Contexts/Devices that share with OpenGL")] OpenGlContexts,
    #[strum(to_string = "Loader/Loader kind")] LoaderKind,
    #[strum(to_string = "Loader/Loader name")] LoaderName,
    #[strum(to_string = "Loader/Loader vendor")] LoaderVendor,
    #[strum(to_string = "Loader/Loader version")] LoaderVersion,
    #[strum(to_string = "Loader/Claims")] LoaderClaims,
    #[strum(to_string = "Loader/Exports")] LoaderExports,
    #[strum(to_string = "Loader/Reads variables")] LoaderVariables,
    #[strum(to_string = "Loader/Vendors folder")] VendorsFolder,
    #[strum(to_string = "Loader/Shadows")] Shadows,
    #[strum(to_string = "Loader/Layers")] Layers,
    #[strum(to_string = "Host/Operating system")] OperatingSystem,
    #[strum(to_string = "Host/OS kernel")] OsKernel,
    #[strum(to_string = "Host/Architecture")] Architecture,
    #[strum(to_string = "Host/Processor")] Processor,
    #[strum(to_string = "Host/Logical cores")] LogicalCores,
    #[strum(to_string = "Host/Memory")] Memory,
    #[strum(to_string = "Host/Memory limits")] MemoryLimits,
    #[strum(to_string = "Host/Runs inside")] Sandboxes,
    #[strum(to_string = "Host/Root or elevated")] Privileged,
    #[strum(to_string = "Host/GPU groups")] Groups,
    #[strum(to_string = "Host/GPUs on the PCI bus")] Gpus,
    #[strum(to_string = "Host/Device nodes")] DeviceNodes,
    #[strum(to_string = "Host/Unregistered drivers")] UnregisteredDrivers,
    #[strum(to_string = "Host/Headers")] Headers,
    #[strum(to_string = "Report/Made by")] MadeBy,
    #[strum(to_string = "Report/Made at")] MadeAt,
    #[strum(to_string = "Report/Limits from")] Specification,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn activities_of_released_reports_are_recognised() {
        for (saved, activity) in [
            ("start-up", Activity::StartUp),
            ("listing devices", Activity::ListingDevices),
            ("clGetDeviceIDs(NULL, CL_DEVICE_TYPE_ALL)", Activity::WithoutPlatform(NullCall::DeviceIds)),
            (
                "clCreateContextFromType(NULL, CL_DEVICE_TYPE_GPU)",
                Activity::WithoutPlatform(NullCall::ContextFromType(4)),
            ),
            ("timing fp32", Activity::other("timing fp32")),
        ] {
            assert_eq!((activity.to_string().as_str(), Activity::read(saved)), (saved, activity));
        }
    }

    #[test]
    fn behaviours_and_tabs_keep_their_released_spellings() {
        use Behaviour::*;
        let behaviours = [
            Fused,
            NotFused,
            OddlyRounded { result: 0.25 },
            Flushed,
            Kept,
            ToNearest,
            TowardZero,
            Upward,
            Downward,
            Irregular,
            Survives,
            OptimisedAway,
            AlwaysExact,
            PartlyExact { percent: 71 },
            Truth(true),
            Integer(-1),
            Float(0.0),
            Floats(f32::NAN, 1.0),
        ];
        assert_eq!(
            behaviours.map(|behaviour| behaviour.to_string()).join("|"),
            "fused|not fused|neither fused nor rounded twice (2.5e-1)|flushed to zero|kept|to nearest|toward zero|upward|\
             downward|irregular|survives|optimised away|always correctly rounded|71% correctly rounded|true|-1|0|NaN, 1"
        );
        let tabs: Vec<_> = Section::all().map(Section::tab_name).collect();
        let released = "set-up properties extensions image-formats checks your-kernels behaviour precision speed";
        assert!(released.split(' ').all(|tab| tabs.contains(&tab)), "{tabs:?}");
    }
}

/// The systems whose remedies differ from Linux's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Os {
    Windows,
    MacOs,
    Other,
}

impl Os {
    /// From a host's `os`.
    pub(crate) fn read(saved: &str) -> Self {
        match saved.trim_start_matches("Microsoft ").split(' ').next().unwrap_or_default().to_lowercase().as_str() {
            "windows" => Self::Windows,
            "macos" | "darwin" => Self::MacOs,
            _ => Self::Other,
        }
    }
}

/// Why Windows did not load a library. Its messages are translated, so only the code at their end tells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LoadError {
    /// The library itself, or one that it needs.
    NotFound,
    FunctionMissing,
    WrongArchitecture,
    /// Its initialiser failed or crashed.
    DidNotStart,
    Other,
}

impl LoadError {
    pub(crate) fn read(message: &str) -> Option<Self> {
        Some(match message.strip_suffix(')')?.rsplit_once("(os error ")?.1.parse::<u32>().ok()? {
            2 | 3 | 126 => Self::NotFound,
            127 | 182 => Self::FunctionMissing,
            193 | 216 => Self::WrongArchitecture,
            998 | 1114 => Self::DidNotStart,
            _ => Self::Other,
        })
    }
}
