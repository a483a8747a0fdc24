//! The machine around the devices: host, loader, drivers, and what a program sees of them.

use super::{Failure, Trace, is_false};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Host {
    pub os: Option<String>,
    pub kernel: Option<String>,
    pub architecture: String,
    pub cpu: Option<String>,
    pub logical_cores: Option<u64>,
    pub memory_bytes: Option<u64>,
}

/// What decides whether a driver finds its hardware. A list in `not_looked_at` is empty, and says nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct System {
    /// Only variables that loaders and drivers read. The value of one that is not known to matter is `<withheld>`.
    pub environment: BTreeMap<String, String>,
    pub sandboxes: Vec<Sandbox>,
    /// Root, or an elevated process on Windows.
    pub privileged: bool,
    pub groups: Vec<String>,
    /// Limits in bytes that are in force, by kind.
    pub memory_limits: BTreeMap<String, u64>,
    pub gpus: Vec<Gpu>,
    pub device_nodes: Vec<PathAccess>,
    /// Where drivers keep compiled kernels.
    pub cache_folders: Vec<PathAccess>,
    /// Driver libraries that are installed but that the loader is not told of.
    pub unregistered_drivers: Vec<UnregisteredDriver>,
    pub headers: Vec<Header>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub not_looked_at: Vec<SystemList>,
}

/// The lists of [`System`] that not every operating system can give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum SystemList {
    Sandboxes,
    Groups,
    MemoryLimits,
    Gpus,
    DeviceNodes,
    UnregisteredDrivers,
    Headers,
    /// One that a later release brought.
    #[serde(other)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Sandbox {
    Container,
    Flatpak,
    Snap,
    Wsl,
    Conda,
    Slurm,
    /// One that a later release brought.
    #[serde(other)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    #[strum(to_string = "an unknown sandbox")]
    Unknown,
}

/// A display or compute adapter. One that is not on the PCI bus has no address, and ids of zero.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Gpu {
    pub address: String,
    pub vendor_id: u16,
    pub device_id: u16,
    pub kernel_driver: Option<String>,
    /// Windows gives this and the next two.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub driver_version: Option<String>,
    /// Device Manager's code for why it does not work.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub problem: Option<u32>,
}

/// The outcome of really opening a path for writing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PathAccess {
    pub path: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// Whether the error was one of permission.
    #[serde(default, skip_serializing_if = "is_false")]
    pub denied: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct UnregisteredDriver {
    pub path: String,
    /// The PCI vendor whose GPUs it drives, if it is for one vendor's.
    pub gpu_vendor_id: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Header {
    pub path: String,
    /// The newest OpenCL version that it knows.
    pub version: String,
}

/// The library that programs link as OpenCL, and that finds the drivers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Loader {
    /// Why there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<Failure>,
    pub path: Option<String>,
    pub kind: Option<LoaderKind>,
    pub name: Option<String>,
    pub vendor: Option<String>,
    pub version: Option<String>,
    /// The OpenCL version that it claims.
    pub opencl_version: Option<String>,
    /// The newest OpenCL version whose entry points it exports.
    pub exported_version: Option<String>,
    /// The variables for finding drivers and layers that it reads.
    pub reads_variables: Vec<String>,
    /// Where it looks for `.icd` files in this environment.
    pub vendors_folder: Option<String>,
    /// Other loaders on the library search path.
    pub shadows: Vec<String>,
    pub layers: Vec<String>,
    /// The kinds of registration that it is too old to read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub passes_over: Vec<Registration>,
}

impl Loader {
    /// The variables by which some loader finds drivers and layers.
    pub const VARIABLES: &[&str] =
        &["OCL_ICD_FILENAMES", "OCL_ICD_VENDORS", "OPENCL_VENDOR_PATH", "OPENCL_LAYERS", "OPENCL_LAYER_PATH"];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum LoaderKind {
    #[strum(to_string = "ocl-icd")]
    OclIcd,
    Khronos,
    #[strum(to_string = "Apple's framework")]
    Apple,
    /// Not a known loader: perhaps one vendor's driver under the loader's name.
    #[strum(to_string = "other")]
    Other,
    /// One that a later release brought.
    #[serde(other)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    #[strum(to_string = "unknown")]
    Unknown,
}

/// One registration of a driver, and what became of it in a process of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Driver {
    pub registration: Registration,
    /// The `.icd` file, variable, registry key or package that names it.
    pub registered_at: String,
    /// The library exactly as the loader reads it; empty if the registration gives none.
    pub library: String,
    /// The file that the name stands for, if it exists.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub package: Option<String>,
    pub state: DriverState,
    /// Why it gives nothing once the system's C++ library is loaded, as that is in any C++ program.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after_system_cxx: Option<Failure>,
    #[serde(default)]
    pub trace: Trace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Registration {
    IcdFile,
    Variable,
    /// Windows: a display adapter's or software component's key.
    AdapterKey,
    /// Windows: the Khronos vendors key.
    VendorsKey,
    /// Windows: the OpenCLOn12 package.
    AppPackage,
    /// One that a later release brought.
    #[serde(other)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "is", rename_all = "kebab-case")]
pub enum DriverState {
    NotTried,
    /// Switched off in the registry.
    Disabled,
    Unreadable {
        error: String,
    },
    Empty,
    NotLoadable {
        failure: Failure,
    },
    /// It loads, but the loader gets no platform from it.
    NoPlatform {
        failure: Option<Failure>,
    },
    Loaded,
    /// One that a later release brought.
    #[serde(other)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    Unknown,
}

impl std::fmt::Display for DriverState {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::NotTried => f.write_str("not tried alone"),
            Self::Disabled => f.write_str("disabled"),
            Self::Unreadable { error } => write!(f, "unreadable: {error}"),
            Self::Empty => f.write_str("names no library"),
            Self::NotLoadable { failure } => write!(f, "does not load: {failure}"),
            Self::NoPlatform { failure: Some(failure) } => write!(f, "gives no platform: {failure}"),
            Self::NoPlatform { failure: None } => f.write_str("gives no platform"),
            Self::Loaded => f.write_str("loads"),
            Self::Unknown => f.write_str("in a state that only a later release knows"),
        }
    }
}

impl std::fmt::Display for Gpu {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name.as_deref().or(self.vendor()).unwrap_or("GPU"))?;
        if self.vendor_id != 0 {
            write!(f, " {:04x}:{:04x}", self.vendor_id, self.device_id)?;
        }
        if !self.address.is_empty() {
            write!(f, " at {}", self.address)?;
        }
        write!(f, " (kernel driver: {}", self.kernel_driver.as_deref().unwrap_or("none"))?;
        if let Some(version) = &self.driver_version {
            write!(f, " {version}")?;
        }
        if let Some(code) = self.problem {
            write!(f, "; Device Manager's code {code}")?;
        }
        f.write_str(")")
    }
}

impl Gpu {
    /// Only vendors whose PCI cards have OpenCL drivers: not a server's management chip or a virtual display.
    pub fn vendor(&self) -> Option<&'static str> {
        crate::names::gpu_vendor(self.vendor_id)
    }
}

impl Driver {
    pub fn new(registration: Registration, registered_at: impl Into<String>, library: impl Into<String>) -> Self {
        let library = library.into();
        let state = if library.trim().is_empty() { DriverState::Empty } else { DriverState::NotTried };
        let (path, package, after_system_cxx, trace) = Default::default();
        Self {
            registration,
            registered_at: registered_at.into(),
            library,
            path,
            package,
            state,
            after_system_cxx,
            trace,
        }
    }

    /// The library's file name, or the registration's if it names none.
    pub fn name(&self) -> &str {
        let library = self.library.trim();
        file_name(if library.is_empty() { &self.registered_at } else { library })
    }

    /// Says where it comes from, for evidence.
    pub fn origin(&self) -> String {
        let package = self.package.as_ref().map(|package| format!(", package {package}")).unwrap_or_default();
        let library = self.path.as_deref().unwrap_or(self.library.trim());
        format!("{library}, registered by {}{package}", self.registered_at)
    }
}

/// The last part of a path from any operating system.
#[doc(hidden)]
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct ApplicationView {
    /// Why no platforms could be listed. Having none is not a failure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<Failure>,
    /// The platform that calls given a NULL platform go to.
    pub default_platform: Option<String>,
    /// The outcome of each call that leaves the platform to the loader.
    pub null_platform: BTreeMap<String, String>,
    /// Why a library that loads alone does not load beside the others, by library.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub load_errors: BTreeMap<String, String>,
    pub trace: Trace,
}
