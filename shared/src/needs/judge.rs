//! One need against one device.

use super::{BadDriver, Need};
use crate::measured::find_check;
use crate::property::{self, display};
use crate::report::{Located, Value, Version};

/// "22.3.6" as its numbers, up to the first word.
fn version_parts(text: &str) -> Vec<u64> {
    let first = text.split_whitespace().find(|word| word.contains(|c: char| c.is_ascii_digit())).unwrap_or_default();
    first.split(|c: char| !c.is_ascii_digit()).filter_map(|part| part.parse().ok()).collect()
}

impl Need {
    pub(super) fn describe(&self) -> String {
        match self {
            Self::AtLeast(name, least) => {
                let row = property::find(name);
                format!(
                    "{} of at least {}",
                    row.map_or(*name, |row| row.label),
                    display::readable(&Value::Number(*least), row)
                )
            }
            Self::OpenCl(version) => format!("OpenCL {version} or later"),
            Self::OpenClC(version) => format!("OpenCL C {version}"),
            Self::Extension(name) => name.clone(),
            Self::Precision(float) => format!("Arithmetic in {}", float.c_name()),
            Self::Check(id) => format!("A passed check: {}", find_check(id).map_or("unknown", |check| check.label)),
            Self::NotDriver(BadDriver { platform, device, version, version_below, .. }) => {
                let below = version_below.as_ref().map(|version| format!("below {version}"));
                format!(
                    "Not the driver {}",
                    [platform, device, version, &below].into_iter().flatten().cloned().collect::<Vec<_>>().join(" ")
                )
            }
        }
    }

    /// Whether it is met, if that is known, and what was found; `None` if the report says nothing.
    pub(super) fn judge(&self, Located { platform, device, .. }: Located) -> Option<(Option<bool>, String)> {
        let either = |is_met: bool, yes: &str, no: &str| (Some(is_met), if is_met { yes } else { no }.to_string());
        Some(match self {
            Self::AtLeast(name, least) => {
                let (value, row) = (device.answers.number(name)?, property::find(name));
                let exact = display::exact(&Value::Number(value), row).map(|exact| format!(" ({exact})"));
                (Some(value >= *least), display::readable(&Value::Number(value), row) + &exact.unwrap_or_default())
            }
            Self::OpenCl(least) => {
                device.answers.opencl_version().map(|version| (Some(version >= *least), format!("OpenCL {version}")))?
            }
            Self::OpenClC(wanted) => {
                let versions = device.c_versions()?;
                (
                    Some(versions.contains(wanted)),
                    display::list(&versions.iter().map(Version::to_string).collect::<Vec<_>>()),
                )
            }
            Self::Extension(name) => either(device.answers.has_extension(name)?, "listed", "not listed"),
            Self::Precision(float) => {
                either(device.advertises(*float)? && device.computes_in(*float)?, "available", "not available")
            }
            Self::Check(id) => match (device.fault(id), device.passed(id)) {
                (Some(fault), _) => (Some(false), fault.to_string()),
                (None, Some(_)) => (Some(true), "passed".into()),
                (None, None) if (find_check(id)?.advertised)(device)? => {
                    (None, "advertised, but not tested in this report".into())
                }
                (None, None) => (Some(false), "not advertised, and not tested in this report".into()),
            },
            Self::NotDriver(bad) => {
                let holds = |name: &str, part: &Option<String>| {
                    part.as_ref().is_none_or(|part| name.to_lowercase().contains(&part.to_lowercase()))
                };
                if !holds(platform.name(), &bad.platform) || !holds(device.name(), &bad.device) {
                    return Some((Some(true), "another driver".into()));
                }
                let own = device.driver_version().filter(|own| !version_parts(own).is_empty());
                let own = if bad.version.is_none() && bad.version_below.is_none() {
                    own.unwrap_or("of any version")
                } else {
                    own?
                };
                let is_named =
                    bad.version.as_ref().is_none_or(|version| version_parts(own).starts_with(&version_parts(version)));
                let is_older =
                    bad.version_below.as_ref().is_none_or(|version| version_parts(own) < version_parts(version));
                (Some(!(is_named && is_older)), format!("driver {own}"))
            }
        })
    }
}
