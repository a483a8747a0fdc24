//! An application's requirements, written once by its maintainer and checked against any report.

mod judge;
mod parse;

use crate::math::FloatType;
use crate::report::{CheckId, Located, Report, Version};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq)]
pub struct Needs {
    pub application: Option<String>,
    needs: Vec<(Need, Option<String>)>,
}

#[derive(Clone, Debug, PartialEq)]
enum Need {
    AtLeast(&'static str, u64),
    OpenCl(Version),
    OpenClC(Version),
    Extension(String),
    Precision(FloatType),
    Check(CheckId),
    NotDriver(BadDriver),
}

/// A device is on it when every given part matches.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct BadDriver {
    platform: Option<String>,
    device: Option<String>,
    version: Option<String>,
    version_below: Option<String>,
    remedy: Option<String>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Needs {
    /// Whether a file is meant as a needs file, however wrong it may be.
    pub fn is_meant(name: &str) -> bool {
        name.to_lowercase().ends_with(".toml")
    }

    pub fn check(&self, name: &str, report: &Report) -> MachineCheck {
        let device = |at: Located| {
            let unusable = at
                .device
                .broken_by()
                .map(ToString::to_string)
                .or((!at.is_visible()).then(|| "programs do not get this device".into()));
            let unusable = unusable.map(|found| NeedCheck {
                need: "A device that runs kernels".into(),
                outcome: Outcome::Unmet,
                found,
                remedy: None,
            });
            let needs = self.needs.iter().map(|(need, remedy)| {
                let (is_met, found) = need.judge(at).unzip();
                let outcome = is_met
                    .flatten()
                    .map_or(Outcome::Unknown, |is_met| if is_met { Outcome::Met } else { Outcome::Unmet });
                let found = found.unwrap_or_else(|| "not in this report".into());
                NeedCheck {
                    need: need.describe(),
                    outcome,
                    found,
                    remedy: remedy.clone().filter(|_| outcome != Outcome::Met),
                }
            });
            let needs: Vec<_> = unusable.into_iter().chain(needs).collect();
            DeviceCheck {
                device: at.title(),
                outcome: needs.iter().map(|need| need.outcome).max().unwrap_or(Outcome::Met),
                needs,
            }
        };
        let devices: Vec<_> = report.devices().map(device).collect();
        let unlisted = (!report.lists_everything() && devices.is_empty()).then_some(Outcome::Unknown);
        let outcome = devices.iter().map(|device| device.outcome).chain(unlisted).min().unwrap_or(Outcome::Unmet);
        MachineCheck { report: name.into(), outcome, devices }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Outcome {
    Met,
    Unknown,
    Unmet,
}

/// A machine is as good as its best device.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MachineCheck {
    pub report: String,
    pub outcome: Outcome,
    pub devices: Vec<DeviceCheck>,
}

/// A device is as good as its worst need.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DeviceCheck {
    pub device: String,
    pub outcome: Outcome,
    pub needs: Vec<NeedCheck>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct NeedCheck {
    pub need: String,
    pub outcome: Outcome,
    pub found: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remedy: Option<String>,
}

#[cfg(test)]
mod tests;
