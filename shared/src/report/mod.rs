//! The report: what was observed on one machine. Findings and comparisons are computed on reading.

mod additions;
mod clue;
mod device;
mod failure;
mod float_type;
mod ids;
mod json;
mod number;
mod precision;
mod replay;
mod run;
mod setup;
mod source;
mod value;
mod versions;
mod workload;

#[doc(hidden)]
pub use additions::{Additions, Step};
pub use clue::*;
pub use device::*;
pub use failure::*;
pub use float_type::*;
pub use ids::*;
pub use number::*;
pub use precision::*;
pub use replay::*;
pub use run::*;
pub use setup::*;
pub use source::*;
pub use value::*;
pub use versions::FORMAT_VERSION;
pub(crate) use versions::upgraded;
pub use workload::*;

use crate::spellings::Os;
use serde::{Deserialize, Serialize};

/// One machine's OpenCL set-up, platforms and devices.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Report {
    pub format: FormatName,
    /// The format version. A report is written in the lowest one that holds it.
    pub version: u32,
    /// The name that its author gave it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    #[serde(default)]
    pub source: Source,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub host: Option<Host>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub system: Option<System>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub loader: Option<Loader>,
    /// Every driver that is registered with the loader, each tried alone.
    #[serde(default)]
    pub drivers: Vec<Driver>,
    /// What a program gets, with all drivers in one process.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub application: Option<ApplicationView>,
    /// In the order that programs see, followed by those that only work alone.
    pub platforms: Vec<Platform>,
    /// For an import: what the text shows besides its dump, such as errors and build logs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub clues: Vec<Clue>,
    /// What the program did, in a report from `probe run`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run: Option<Run>,
    /// What came of a capture's launches, in a report from `probe replay`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replay: Option<Replay>,
    /// What a later release wrote. `import::read` keeps it, and `to_json` and `to_json_line` write it again.
    #[doc(hidden)]
    #[serde(skip)]
    pub additions: Additions,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum FormatName {
    #[serde(rename = "clscope")]
    Clscope,
}

/// A device's place in `Report::platforms`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct DeviceIndex {
    pub platform: usize,
    pub device: usize,
}

/// A device with its surroundings.
#[derive(Clone, Copy)]
pub struct Located<'a> {
    pub index: DeviceIndex,
    pub platform: &'a Platform,
    pub device: &'a Device,
}

impl Located<'_> {
    /// Names the device so that it is told apart from itself under another platform.
    pub fn title(&self) -> String {
        format!("{} ({})", self.device.name(), self.platform.name())
    }

    /// Whether a program that has all drivers loaded gets this device.
    pub fn is_visible(&self) -> bool {
        !self.platform.hidden && !self.device.hidden
    }
}

impl Report {
    pub fn new(source: Source) -> Self {
        Self {
            format: FormatName::Clscope,
            version: 1,
            label: None,
            source,
            host: None,
            system: None,
            loader: None,
            drivers: Vec::new(),
            application: None,
            platforms: Vec::new(),
            clues: Vec::new(),
            run: None,
            replay: None,
            additions: Additions::default(),
        }
    }

    pub fn devices(&self) -> impl Iterator<Item = Located<'_>> {
        self.platforms.iter().enumerate().flat_map(|(platform_index, platform)| {
            platform.devices.iter().enumerate().map(move |(device_index, device)| Located {
                index: DeviceIndex { platform: platform_index, device: device_index },
                platform,
                device,
            })
        })
    }

    pub fn device(&self, index: DeviceIndex) -> Option<Located<'_>> {
        let platform = self.platforms.get(index.platform)?;
        Some(Located { index, platform, device: platform.devices.get(index.device)? })
    }

    pub fn driver_of(&self, platform: &Platform) -> Option<&Driver> {
        self.drivers.get(platform.driver?)
    }

    pub(crate) fn is_imported(&self) -> bool {
        self.source.kind != SourceKind::Probe
    }

    /// Whether a platform or device that the report lacks was really absent from the machine.
    pub fn lists_everything(&self) -> bool {
        match self.source.completion {
            Completion::Complete => true,
            Completion::Truncated | Completion::Excerpt | Completion::Unknown => false,
            // The application's view is recorded last of the inventory.
            Completion::Unfinished | Completion::Interrupted => self.application.is_some(),
        }
    }

    /// The devices that programs get.
    pub(crate) fn visible_devices(&self) -> impl Iterator<Item = Located<'_>> {
        self.devices().filter(Located::is_visible)
    }

    pub(crate) fn find_device(&self, named: &RunDevice) -> Option<Located<'_>> {
        self.devices().find(|at| named.is(at.platform, at.device))
    }

    /// The devices that its program chose, or else all that a program could.
    pub(crate) fn program_devices(&self) -> Vec<Located<'_>> {
        match self.run.as_ref().filter(|run| !run.chosen.is_empty()) {
            Some(run) => run.chosen.iter().filter_map(|chosen| self.find_device(chosen)).collect(),
            None => self.visible_devices().collect(),
        }
    }

    pub(crate) fn failed_calls(&self) -> impl Iterator<Item = &FailedCall> {
        self.clues.iter().filter_map(|clue| if let Clue::CallFailed(call) = clue { Some(call) } else { None })
    }

    /// A dump has no host, but some platforms exist on one system only.
    pub(crate) fn os(&self) -> Os {
        let has_platform = |name| self.platforms.iter().any(|platform| platform.name() == name);
        match self.host.as_ref().and_then(|host| host.os.as_deref()) {
            Some(name) => Os::read(name),
            None if has_platform(crate::names::OPENCL_ON_12) => Os::Windows,
            None if has_platform("Apple") => Os::MacOs,
            None => Os::Other,
        }
    }

    pub(crate) fn is_windows(&self) -> bool {
        self.os() == Os::Windows
    }

    pub(crate) fn is_inside(&self, sandbox: Sandbox) -> bool {
        self.system.as_ref().is_some_and(|system| system.sandboxes.contains(&sandbox))
    }

    /// The value of an OpenCL-related environment variable.
    pub fn variable(&self, name: &str) -> Option<&str> {
        self.system.as_ref()?.environment.get(name).map(String::as_str)
    }
}

fn is_false(value: &bool) -> bool {
    !value
}
