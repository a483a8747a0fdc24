//! Platforms and devices, with everything measured on them but the precision rows.

use super::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Platform {
    /// An index into the report's `drivers`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub driver: Option<usize>,
    /// It works alone, but programs do not get it.
    #[serde(skip_serializing_if = "is_false")]
    pub hidden: bool,
    #[serde(flatten)]
    pub answers: Answers,
    /// Why `devices` is not the platform's whole list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub devices_failure: Option<Failure>,
    pub devices: Vec<Device>,
}

impl Platform {
    pub fn name(&self) -> &str {
        self.answers.text("CL_PLATFORM_NAME").map_or("unnamed platform", str::trim)
    }

    /// Whether it is known to have no devices.
    pub fn is_empty(&self) -> bool {
        self.devices.is_empty() && self.devices_failure.is_none()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Device {
    /// Its platform offers it alone, but not beside the other drivers.
    #[serde(default, skip_serializing_if = "is_false")]
    pub hidden: bool,
    #[serde(flatten)]
    pub answers: Answers,
    /// Whether a plain context can be made with it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub context: Option<Attempt<()>>,
    /// Whether a context that shares with OpenGL can be made with it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opengl_sharing: Option<Attempt<()>>,
    /// By image type and access, such as "2D read": channel order and channel type.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub image_formats: BTreeMap<String, Attempt<Vec<String>>>,
    /// By check id. Some checks give a number.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub checks: BTreeMap<CheckId, Attempt<Option<u64>>>,
    /// By mode, then by behaviour id.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub behaviour: BTreeMap<Mode, Attempt<BTreeMap<BehaviourId, String>>>,
    /// By the way of interpolating.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub interpolation: BTreeMap<InterpolationId, Attempt<Interpolation>>,
    /// By the id of the measurement.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub speed: BTreeMap<SpeedId, Attempt<Timing>>,
    /// The `--kernel` files, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub programs: BTreeMap<String, UserProgram>,
    #[serde(default)]
    pub precision: Vec<PrecisionRow>,
}

/// A sweep of the weight from 0 to 1 between two values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Interpolation {
    pub weights_tried: u32,
    pub distinct_results: u32,
    /// Absent when every weight gave a result of its own.
    pub weight_bits: Option<u32>,
    /// As a share of the distance between the two values.
    pub max_error: f64,
    /// Results for evenly spaced weights from 0 to `staircase_span`.
    pub staircase: Vec<f64>,
    pub staircase_span: f64,
}

impl std::fmt::Display for Interpolation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.weight_bits {
            Some(bits) => write!(f, "{bits}-bit weights ({} distinct results)", self.distinct_results)?,
            None => write!(f, "resolves all {} weights tried", self.weights_tried)?,
        }
        if self.max_error == 0.0 { f.write_str(", exact") } else { write!(f, ", error up to {:.1e}", self.max_error) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum DeviceKind {
    #[strum(to_string = "CPU")]
    Cpu,
    #[strum(to_string = "GPU")]
    Gpu,
    #[strum(to_string = "accelerator")]
    Accelerator,
    #[strum(to_string = "custom device")]
    Custom,
    /// Claims several types at once, as simulators do.
    #[strum(to_string = "simulator")]
    Simulator,
}

impl Device {
    pub fn name(&self) -> &str {
        self.answers.text("CL_DEVICE_NAME").map_or("unnamed device", str::trim)
    }

    pub fn driver_version(&self) -> Option<&str> {
        self.answers.text("CL_DRIVER_VERSION").map(str::trim)
    }

    pub fn kind(&self) -> Option<DeviceKind> {
        const DEFAULT: u64 = 1;
        match self.answers.number("CL_DEVICE_TYPE")? & 0x1f & !DEFAULT {
            0 => None,
            2 => Some(DeviceKind::Cpu),
            4 => Some(DeviceKind::Gpu),
            8 => Some(DeviceKind::Accelerator),
            16 => Some(DeviceKind::Custom),
            _ => Some(DeviceKind::Simulator),
        }
    }

    #[doc(hidden)]
    pub fn is_embedded(&self) -> bool {
        self.answers.text("CL_DEVICE_PROFILE").is_some_and(|profile| profile.contains("EMBEDDED"))
    }

    pub fn is_at_least(&self, version: Version) -> bool {
        self.answers.opencl_version().is_some_and(|own| own >= version)
    }

    /// Whether the device says that it computes in this type.
    pub fn advertises(&self, float: FloatType) -> Option<bool> {
        match float {
            FloatType::F16 => self.answers.has_extension("cl_khr_fp16"),
            FloatType::F32 => Some(true),
            FloatType::F64 => {
                let configured = self.answers.number(float.config_property()).map(|config| config != 0);
                let extension = self.answers.has_extension("cl_khr_fp64");
                if configured == Some(true) { configured } else { extension.or(configured) }
            }
        }
    }

    pub fn has_fp_flag(&self, float: FloatType, flag: &str) -> bool {
        self.answers.lists(float.config_property(), flag) == Some(true)
    }

    /// Every OpenCL C version that it says `-cl-std` may name, oldest first.
    pub fn c_versions(&self) -> Option<Vec<Version>> {
        if let Some(Value::Versioned(all)) = self.answers.properties.get("CL_DEVICE_OPENCL_C_ALL_VERSIONS") {
            let mut versions: Vec<_> = all.iter().filter_map(|entry| Version::find(&entry.version)).collect();
            versions.sort();
            versions.dedup();
            return Some(versions);
        }
        // From 3.0 on, the version string names only the newest backwards-compatible language.
        if self.is_at_least(Version(3, 0)) {
            return None;
        }
        let newest = Version::find(self.answers.text("CL_DEVICE_OPENCL_C_VERSION")?)?;
        let known = [Version(1, 0), Version(1, 1), Version(1, 2), Version(2, 0)];
        Some(known.into_iter().filter(|version| *version <= newest).collect())
    }

    /// Whether it says that `-cl-std` may name this version.
    pub fn has_language(&self, version: Version) -> Option<bool> {
        if self.has_compiler() == Some(false) {
            return Some(false);
        }
        // Without the list, a 3.0 device still vouches for the versions up to 1.2.
        let stated = || Version::find(self.answers.text("CL_DEVICE_OPENCL_C_VERSION")?);
        let implied = || (version == stated()? || version <= stated()?.min(Version(1, 2))).then_some(true);
        self.c_versions().map(|versions| versions.contains(&version)).or_else(implied)
    }

    /// Whether it lists an extension, or an OpenCL C feature such as `__opencl_c_fp64`.
    pub(crate) fn lists_feature(&self, name: &str) -> Option<bool> {
        let is_of_language = name.starts_with("__opencl_c_");
        self.answers.lists(if is_of_language { "CL_DEVICE_OPENCL_C_FEATURES" } else { "CL_DEVICE_EXTENSIONS" }, name)
    }

    pub(crate) fn has_compiler(&self) -> Option<bool> {
        self.answers.is_true("CL_DEVICE_COMPILER_AVAILABLE")
    }

    /// It says that it has none, and nothing failed or worked that would say more.
    pub(crate) fn lacks_only_a_compiler(&self) -> bool {
        self.has_compiler() == Some(false)
            && self.passed(&CheckId::Kernel) != Some(true)
            && self.broken_by() == self.fault(&CheckId::Kernel)
    }

    /// Whether it says that it cannot run commands, and was not seen to run any.
    pub(crate) fn is_unavailable(&self) -> bool {
        self.answers.is_true("CL_DEVICE_AVAILABLE") == Some(false) && self.passed(&CheckId::Kernel) != Some(true)
    }

    pub fn pci_address(&self) -> Option<String> {
        let answers = &self.answers;
        let given = ["CL_DEVICE_PCI_BUS_INFO_KHR", "CL_DEVICE_TOPOLOGY_AMD"].iter().find_map(|name| answers.text(name));
        given.filter(|address| address.contains(':')).map(String::from).or_else(|| {
            let domain = answers.number("CL_DEVICE_PCI_DOMAIN_ID_NV").unwrap_or(0);
            let (bus, slot) = (answers.number("CL_DEVICE_PCI_BUS_ID_NV")?, answers.number("CL_DEVICE_PCI_SLOT_ID_NV")?);
            Some(pci_address(domain, bus, slot, 0))
        })
    }

    /// Whether a check passed; `None` if it was not tried.
    pub fn passed(&self, check: &CheckId) -> Option<bool> {
        self.checks.get(check)?.worked()
    }

    /// Why a check that was tried did not pass.
    pub fn fault(&self, check: &CheckId) -> Option<&Failure> {
        self.checks.get(check)?.fault()
    }

    /// Whether it computes in this type: as measured, or else as advertised.
    pub(crate) fn computes_in(&self, float: FloatType) -> Option<bool> {
        self.passed(&CheckId::of_type(float)).or_else(|| self.advertises(float))
    }

    /// The bits of a linear sampler's weights; `u32::MAX` where it resolved all that were tried.
    pub(crate) fn weight_bits(&self, sampler: &InterpolationId) -> Option<u32> {
        Some(self.interpolation.get(sampler)?.ok()?.weight_bits.unwrap_or(u32::MAX))
    }

    /// Why not even a trivial kernel runs.
    pub fn broken_by(&self) -> Option<&Failure> {
        let context = self.context.as_ref().and_then(Attempt::fault);
        context.or_else(|| self.fault(&CheckId::Queue)).or_else(|| self.fault(&CheckId::Kernel))
    }
}
