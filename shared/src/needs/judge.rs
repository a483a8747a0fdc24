//! One need against one device.

use super::{Need, Outcome};
use crate::measured::find_check;
use crate::property::{self, Group, display};
use crate::report::{CheckId, Device, Located, Value, Version};

/// An outcome, and what was found.
type Judged = (Outcome, String);

fn either(is_met: bool, yes: &str, no: &str) -> Judged {
    (Outcome::of(is_met), if is_met { yes } else { no }.into())
}

fn property(device: &Device, name: &str, is_met: Option<bool>) -> Option<Judged> {
    let row = property::find(name)?;
    let Some(value) = device.answers.properties.get(name) else {
        if row.group == Group::Images && device.answers.is_true("CL_DEVICE_IMAGE_SUPPORT") == Some(false) {
            return Some((Outcome::Unmet, "it has no images".into()));
        }
        let lacking = || (Outcome::Unmet, format!("only devices with {} have it", row.gate));
        return row.gate.is_surely_closed(&device.answers).then(lacking);
    };
    let exact = display::exact(value, Some(row)).map(|exact| format!(" ({exact})"));
    Some((Outcome::of(is_met?), display::readable(value, Some(row)) + &exact.unwrap_or_default()))
}

fn at_least(device: &Device, name: &str, least: u64) -> Option<Judged> {
    let shortfall = device.answers.number(name).map(|own| least.saturating_sub(own));
    let (outcome, mut found) = property(device, name, shortfall.map(|shortfall| shortfall == 0))?;
    // A size just under the limit is rounded to the same words.
    if let Some(shortfall) = shortfall.filter(|shortfall| (1..least / 100).contains(shortfall)) {
        found += &format!(", {} too little", display::readable(&Value::Number(shortfall), property::find(name)));
    }
    Some((outcome, found))
}

fn language(device: &Device, version: Version) -> Option<Judged> {
    let is_advertised = device.has_language(version)?;
    let check = CheckId::KNOWN.iter().find(|id| id.language() == Some(version));
    Some(match check.and_then(|id| device.fault(id)) {
        Some(fault) if is_advertised => (Outcome::Unmet, format!("advertised, but {fault}")),
        _ => either(is_advertised, "offered", "not offered"),
    })
}

fn check(device: &Device, id: &CheckId) -> Option<Judged> {
    Some(match (device.fault(id), device.passed(id)) {
        (Some(fault), _) => (Outcome::Unmet, fault.to_string()),
        (None, Some(_)) => (Outcome::Met, "passed".into()),
        (None, None) if (find_check(id)?.advertised)(device)? => {
            (Outcome::Unknown, "advertised, but not tested in this report".into())
        }
        (None, None) => (Outcome::Unmet, "not advertised, and not tested in this report".into()),
    })
}

impl Need {
    pub(super) fn describe(&self) -> String {
        let label = |name: &'static str| property::find(name).map_or(name, |row| row.label);
        match self {
            Self::AtLeast(name, least) => {
                let least = display::readable(&Value::Number(*least), property::find(name));
                format!("{} of at least {least}", label(name))
            }
            Self::Is(name, wanted) => format!("{} must be {}", label(name), display::yes_or_no(*wanted)),
            Self::Kind(kind) => format!("Of the type {kind}"),
            Self::OpenCl(version) => format!("OpenCL {version} or later"),
            Self::OpenClC(version) => format!("OpenCL C {version}"),
            Self::Extension(name) => name.clone(),
            Self::Precision(float) => format!("Arithmetic in {}", float.c_name()),
            Self::Check(id) => format!("A passed check: {}", find_check(id).map_or("unknown", |check| check.label)),
            Self::NotDriver(driver) => driver.describe(),
        }
    }

    /// `None` if the report says nothing.
    pub(super) fn judge(&self, at: Located) -> Option<Judged> {
        let (device, answers) = (at.device, &at.device.answers);
        match self {
            Self::AtLeast(name, least) => at_least(device, name, *least),
            Self::Is(name, wanted) => property(device, name, answers.is_true(name).map(|own| own == *wanted)),
            Self::Kind(wanted) => device.kind().map(|own| (Outcome::of(own == *wanted), own.to_string())),
            Self::OpenCl(least) => {
                answers.opencl_version().map(|own| (Outcome::of(own >= *least), format!("OpenCL {own}")))
            }
            Self::OpenClC(version) => language(device, *version),
            Self::Extension(name) => Some(either(device.lists_feature(name)?, "listed", "not listed")),
            Self::Precision(float) => {
                Some(either(device.advertises(*float)? && device.computes_in(*float)?, "available", "not available"))
            }
            Self::Check(id) => check(device, id),
            Self::NotDriver(driver) => Some(driver.judge(at)),
        }
    }
}
