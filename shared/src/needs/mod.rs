//! An application's requirements, written once by its maintainer and checked against any report.

mod bad_driver;
mod judge;
mod parse;

use crate::math::FloatType;
use crate::report::{CheckId, Device, DeviceIndex, DeviceKind, Located, Report, Version};
use bad_driver::BadDriver;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq)]
pub struct Needs {
    pub application: Option<String>,
    entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq)]
struct Entry {
    id: String,
    need: Need,
    remedy: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
enum Need {
    AtLeast(&'static str, u64),
    Is(&'static str, bool),
    Kind(DeviceKind),
    OpenCl(Version),
    OpenClC(Version),
    Extension(String),
    Precision(FloatType),
    Check(CheckId),
    NotDriver(BadDriver),
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Needs {
    /// Whether a file is meant as a needs file, however wrong it may be.
    #[doc(hidden)]
    pub fn is_meant(name: &str, text: &str) -> bool {
        name.to_lowercase().ends_with(".toml")
            || text
                .lines()
                .any(|line| matches!(line.trim_matches(crate::paste::is_margin), "[[need]]" | "[[bad_driver]]"))
    }

    /// `name` is what to call the report.
    pub fn check(&self, name: &str, report: &Report) -> MachineCheck {
        let devices: Vec<_> = report.devices().map(|at| self.check_device(at)).collect();
        // A device that the report lacks may be the one that meets them.
        let unlisted = (!report.lists_everything()).then_some(Outcome::Unknown);
        let outcome = devices.iter().map(|device| device.outcome).chain(unlisted).min().unwrap_or(Outcome::Unmet);
        MachineCheck { report: name.into(), outcome, devices }
    }

    fn check_device(&self, at: Located) -> DeviceCheck {
        let usable = obstacle(at.device, at.is_visible()).map(|(outcome, found)| NeedCheck {
            id: "usable".into(),
            need: "A device that runs kernels".into(),
            outcome,
            found,
            remedy: None,
        });
        let written = self.entries.iter().map(|Entry { id, need, remedy }| {
            let (outcome, found) = need.judge(at).unwrap_or_else(|| (Outcome::Unknown, "not in this report".into()));
            let remedy = remedy.clone().filter(|_| outcome != Outcome::Met);
            NeedCheck { id: id.clone(), need: need.describe(), outcome, found, remedy }
        });
        let needs: Vec<_> = usable.into_iter().chain(written).collect();
        let outcome = needs.iter().map(|need| need.outcome).max().unwrap_or(Outcome::Met);
        DeviceCheck { device: at.title(), index: at.index, outcome, needs }
    }
}

/// What stands in the way of any application.
fn obstacle(device: &Device, is_visible: bool) -> Option<(Outcome, String)> {
    match () {
        _ if !is_visible => Some((Outcome::Unmet, "programs do not get this device".into())),
        _ if device.is_unavailable() => Some((Outcome::Unmet, "it says that it is not available".into())),
        _ if device.lacks_only_a_compiler() => Some((Outcome::Unknown, "it has no compiler, so only binaries".into())),
        _ => device.broken_by().map(|failure| (Outcome::Unmet, failure.to_string())),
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

impl Outcome {
    fn of(is_met: bool) -> Self {
        if is_met { Self::Met } else { Self::Unmet }
    }
}

/// A machine is as good as its best device.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MachineCheck {
    pub report: String,
    pub outcome: Outcome,
    pub devices: Vec<DeviceCheck>,
}

/// A device is as good as its worst need.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DeviceCheck {
    pub device: String,
    /// Its place in the report.
    pub index: DeviceIndex,
    pub outcome: Outcome,
    pub needs: Vec<NeedCheck>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct NeedCheck {
    /// `need-1` for the first `[[need]]`, `bad-driver-1` likewise, or `usable`.
    pub id: String,
    pub need: String,
    pub outcome: Outcome,
    pub found: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remedy: Option<String>,
}

#[cfg(test)]
mod tests;
