//! A driver that an application is known to fail on.

use super::Outcome;
use crate::report::Located;
use serde::Deserialize;

/// A device is on it when every given part matches.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BadDriver {
    platform: Option<String>,
    device: Option<String>,
    version: Option<String>,
    version_below: Option<String>,
    pub remedy: Option<String>,
}

/// "22.3.6" as its numbers; `None` if it holds anything else.
fn numbers(version: &str) -> Option<Vec<u64>> {
    version.trim().split('.').map(|part| part.parse().ok()).collect()
}

/// The numbers that a driver's version starts with, as in "3.1+debian" or "r5.0", padded to `length`.
fn leading_numbers(version: &str, length: usize) -> Option<Vec<u64>> {
    let start = version.trim_start_matches(['r', 'v']).split(|c: char| !c.is_ascii_digit() && c != '.').next()?;
    let mut numbers = numbers(start.trim_end_matches('.'))?;
    numbers.resize(numbers.len().max(length), 0);
    Some(numbers)
}

/// `None` if there is no name to look in.
fn any_holds<'a>(names: impl IntoIterator<Item = Option<&'a str>>, part: &str) -> Option<bool> {
    names.into_iter().flatten().map(|name| name.to_lowercase().contains(&part.to_lowercase())).max()
}

impl BadDriver {
    pub fn validate(&self) -> Result<(), String> {
        match &self.version_below {
            _ if self.platform.is_none() && self.device.is_none() => {
                Err("give `platform` or `device`, since each vendor numbers its own versions".into())
            }
            Some(below) if numbers(below).is_none() => {
                Err(format!("`version_below` takes only numbers and dots, such as \"23.1\", not `{below}`"))
            }
            _ => Ok(()),
        }
    }

    pub fn describe(&self) -> String {
        let below = self.version_below.as_ref().map(|version| format!("below {version}"));
        let parts = [&self.platform, &self.device, &self.version, &below];
        format!("Not the driver {}", parts.into_iter().flatten().cloned().collect::<Vec<_>>().join(" "))
    }

    pub fn judge(&self, Located { platform, device, .. }: Located) -> (Outcome, String) {
        // PoCL's name says "Portable Computing Language", and only its version "OpenCL 3.0 PoCL 3.1".
        let maker = platform.answers.text("CL_PLATFORM_VERSION").and_then(|version| version.split_whitespace().nth(2));
        let platform_names = [platform.answers.text("CL_PLATFORM_NAME"), maker];
        // AMD's devices are named like "gfx1031", and their boards like the product.
        let device_names = ["CL_DEVICE_NAME", "CL_DEVICE_BOARD_NAME_AMD"].map(|name| device.answers.text(name));
        let own = device.driver_version();
        let is_version = |wanted: &str| match numbers(wanted) {
            Some(wanted) => Some(leading_numbers(own?, wanted.len())?.starts_with(&wanted)),
            None => any_holds([own], wanted),
        };
        let is_below = |limit: &str| numbers(limit).and_then(|limit| Some(leading_numbers(own?, limit.len())? < limit));
        let matches = [
            self.platform.as_deref().map(|part| any_holds(platform_names, part)),
            self.device.as_deref().map(|part| any_holds(device_names, part)),
            self.version.as_deref().map(is_version),
            self.version_below.as_deref().map(is_below),
        ];
        let outcome = match () {
            _ if matches.contains(&Some(Some(false))) => Outcome::Met,
            _ if matches.contains(&Some(None)) => Outcome::Unknown,
            _ => Outcome::Unmet,
        };
        (outcome, format!("{}, driver {}", platform.name(), own.unwrap_or("not in this report")))
    }
}
