//! The report: what was observed on one machine. Findings and comparisons are computed on reading.

mod device;
mod failure;
mod ids;
mod json;
mod number;
mod precision;
mod setup;
mod value;
mod workload;

#[doc(inline)]
pub use crate::math::FloatType;
pub use device::*;
pub use failure::*;
pub use ids::*;
pub use number::*;
pub use precision::*;
pub use setup::*;
pub use value::*;
pub use workload::*;

use serde::{Deserialize, Serialize};

/// The newest format version that this release reads, and the one it writes.
pub const FORMAT_VERSION: u32 = 1;

/// One machine's OpenCL set-up, platforms and devices.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Report {
    pub format: FormatName,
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
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum FormatName {
    #[serde(rename = "clscope")]
    Clscope,
}

/// How the report came to be.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Source {
    pub kind: SourceKind,
    pub completion: Completion,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probe_version: Option<String>,
    /// RFC 3339, in UTC.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub created: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
    /// The revision of the OpenCL specification whose limits gave the verdicts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub specification: Option<String>,
    /// For an import: how much of the dump was read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<ImportedLines>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum SourceKind {
    #[default]
    #[strum(to_string = "probe")]
    Probe,
    #[strum(to_string = "clinfo")]
    ClinfoText,
    #[strum(to_string = "clinfo --raw")]
    ClinfoRaw,
    #[strum(to_string = "clinfo --json")]
    ClinfoJson,
    #[strum(to_string = "clinfo -l")]
    ClinfoList,
    #[strum(to_string = "AMD's clinfo")]
    AmdClinfo,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Completion {
    #[default]
    Complete,
    /// Saved during the run: the probe was still at work, was killed, or the machine froze.
    Unfinished,
    /// Ended by Ctrl-C.
    Interrupted,
    /// Imported from a dump that lacks its start or its end.
    Truncated,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Level {
    Info,
    Standard,
    Exhaustive,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ImportedLines {
    pub understood: usize,
    pub not_understood: usize,
    /// The lines that were not understood, up to a limit.
    pub kept: Vec<String>,
}

/// A device's place in `Report::platforms`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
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
            version: FORMAT_VERSION,
            label: None,
            source,
            host: None,
            system: None,
            loader: None,
            drivers: Vec::new(),
            application: None,
            platforms: Vec::new(),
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
            Completion::Truncated => false,
            // The application's view is recorded last of the inventory.
            Completion::Unfinished | Completion::Interrupted => self.application.is_some(),
        }
    }

    /// The value of an OpenCL-related environment variable.
    pub fn variable(&self, name: &str) -> Option<&str> {
        self.system.as_ref()?.environment.get(name).map(String::as_str)
    }
}

fn is_false(value: &bool) -> bool {
    !value
}
