//! An application's requirements, written once by its maintainer and checked against any report.

use crate::math::FloatType;
use crate::measured::{CHECKS, find_check};
use crate::property::{self, Kind, display};
use crate::report::{Located, Report, Value, Version};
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
    Check(&'static str),
    NotDriver(BadDriver),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenNeeds {
    application: Option<String>,
    #[serde(default)]
    need: Vec<WrittenNeed>,
    #[serde(default)]
    bad_driver: Vec<BadDriver>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenNeed {
    property: Option<String>,
    at_least: Option<Amount>,
    opencl: Option<String>,
    opencl_c: Option<String>,
    extension: Option<String>,
    precision: Option<String>,
    check: Option<String>,
    remedy: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a whole number, or a size such as \"4 GiB\"")]
enum Amount {
    Number(u64),
    Size(String),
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

/// Says that `word` is not a known `what`, and which one was probably meant.
fn unknown<'a>(what: &str, word: &str, known: impl Iterator<Item = &'a str>) -> String {
    let distance = |known: &str| strsim::damerau_levenshtein(&word.to_lowercase(), &known.to_lowercase());
    let nearest = known.min_by_key(|known| distance(known)).map(|known| format!("; did you mean `{known}`?"));
    format!("unknown {what} `{word}`{}", nearest.unwrap_or_default())
}

fn explain(error: &toml::de::Error, text: &str) -> Error {
    let line =
        error.span().map(|span| format!("line {}: ", text[..span.start].matches('\n').count() + 1)).unwrap_or_default();
    // Serde says: unknown field `given`, expected one of `first`, `second`.
    let mut quoted = error.message().split('`').skip(1).step_by(2);
    let misspelt = quoted.next().filter(|_| error.message().starts_with("unknown field"));
    Error(line + &misspelt.map_or(error.message().into(), |key| unknown("key", key, quoted)))
}

impl Amount {
    fn value(&self) -> Result<u64, String> {
        let text = match self {
            Self::Number(number) => return Ok(*number),
            Self::Size(text) => text.trim(),
        };
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        // "4 GB" means either of two sizes, and the difference is exactly where drivers set their limits.
        let power = ["B", "KiB", "MiB", "GiB", "TiB"].iter().position(|known| *known == unit || unit.is_empty());
        let size = power.zip(number.trim().parse::<f64>().ok().filter(|number| *number >= 0.0));
        let size = size.ok_or_else(|| format!("`{text}` is not a size; use a number with B, KiB, MiB, GiB or TiB"))?;
        Ok((size.1 * 1024f64.powi(size.0 as i32)).ceil() as u64)
    }
}

impl WrittenNeed {
    fn parse(&self) -> Result<Need, String> {
        let version =
            |text: &String| Version::find(text).ok_or_else(|| format!("`{text}` is not a version such as \"1.2\""));
        let limit = |name: &String| {
            let is_number = |row: &&property::Property| {
                matches!(row.kind, Kind::Uint | Kind::Ulong | Kind::Size) && row.name.starts_with("CL_DEVICE")
            };
            let row = property::find(name).filter(is_number);
            let row = row.ok_or_else(|| {
                unknown(
                    "numeric device property",
                    name,
                    property::device_properties().filter(is_number).map(|row| row.name),
                )
            })?;
            Ok(Need::AtLeast(row.name, self.at_least.as_ref().ok_or("`property` needs `at_least`")?.value()?))
        };
        let precision = |name: &String| match name.as_str() {
            "fp16" => Ok(Need::Precision(FloatType::F16)),
            "fp64" => Ok(Need::Precision(FloatType::F64)),
            _ => Err(unknown("precision", name, ["fp64", "fp16"].into_iter())),
        };
        let check = |id: &String| {
            find_check(id)
                .map(|check| Need::Check(check.id))
                .ok_or_else(|| unknown("check", id, CHECKS.iter().map(|check| check.id)))
        };
        let given = [
            self.property.as_ref().map(limit),
            self.opencl.as_ref().map(|text| version(text).map(Need::OpenCl)),
            self.opencl_c.as_ref().map(|text| version(text).map(Need::OpenClC)),
            self.extension.clone().map(|name| Ok(Need::Extension(name))),
            self.precision.as_ref().map(precision),
            self.check.as_ref().map(check),
        ];
        match <[_; 1]>::try_from(given.into_iter().flatten().collect::<Vec<_>>()) {
            Ok([need]) if self.at_least.is_none() || self.property.is_some() => need,
            _ => Err("give exactly one of `property` (with `at_least`), `opencl`, `opencl_c`, `extension`, `precision` and `check`".into()),
        }
    }
}

impl Needs {
    /// Whether a file is meant as a needs file, however wrong it may be.
    pub fn is_meant(name: &str) -> bool {
        name.to_lowercase().ends_with(".toml")
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        let text = crate::import::decode(bytes);
        let written: WrittenNeeds = toml::from_str(&text).map_err(|error| explain(&error, &text))?;
        let mut needs = Vec::new();
        for (number, need) in (1..).zip(&written.need) {
            needs.push((
                need.parse().map_err(|error| Error(format!("[[need]] number {number}: {error}")))?,
                need.remedy.clone(),
            ));
        }
        for (number, driver) in (1..).zip(written.bad_driver) {
            if driver.platform.is_none() && driver.device.is_none() {
                return Err(Error(format!(
                    "[[bad_driver]] number {number}: give `platform` or `device`, since each vendor numbers its own versions"
                )));
            }
            let remedy = driver.remedy.clone();
            needs.push((Need::NotDriver(driver), remedy));
        }
        if needs.is_empty() {
            return Err(Error("it has no [[need]] and no [[bad_driver]]".into()));
        }
        Ok(Self { application: written.application, needs })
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

/// "22.3.6" as its numbers, up to the first word.
fn version_parts(text: &str) -> Vec<u64> {
    let first = text.split_whitespace().find(|word| word.contains(|c: char| c.is_ascii_digit())).unwrap_or_default();
    first.split(|c: char| !c.is_ascii_digit()).filter_map(|part| part.parse().ok()).collect()
}

impl Need {
    fn describe(&self) -> String {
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
            Self::Check(id) => format!("A passed check: {}", find_check(id).map_or(*id, |check| check.label)),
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
    fn judge(&self, Located { platform, device, .. }: Located) -> Option<(Option<bool>, String)> {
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
            Self::Check(id) => match (device.checks.get(*id).and_then(|attempt| attempt.fault()), device.passed(id)) {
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
mod tests {
    use super::Outcome::*;
    use super::*;
    use crate::fixtures::*;

    fn outcome(toml: &str, report: &Report) -> Outcome {
        Needs::parse(toml.as_bytes()).unwrap().check("r", report).outcome
    }

    #[test]
    fn each_kind_of_need_is_met_unmet_or_unknown() {
        let report = with_device(device("x", &[("CL_DEVICE_MAX_MEM_ALLOC_SIZE", (2 << 30).into())]));
        for (need, expected) in [
            ("property = 'CL_DEVICE_MAX_MEM_ALLOC_SIZE'\nat_least = '2 GiB'", Met),
            ("property = 'CL_DEVICE_MAX_MEM_ALLOC_SIZE'\nat_least = 2147483649", Unmet),
            ("property = 'CL_DEVICE_LOCAL_MEM_SIZE'\nat_least = 1", Unknown),
            ("opencl = '1.2'", Met),
            ("opencl_c = '2.0'", Unmet),
            ("extension = 'cl_khr_fp64'", Met),
            ("precision = 'fp64'", Met),
            ("precision = 'fp16'", Unmet),
            ("check = 'fp64'", Unknown),
            ("check = 'fp16'", Unmet),
        ] {
            assert_eq!(outcome(&format!("[[need]]\n{need}"), &report), expected, "{need}");
        }
    }

    #[test]
    fn driver_versions_compare_by_their_numbers() {
        let report = with_device(device("x", &[("CL_DRIVER_VERSION", "22.3.6 (build 7)".into())]));
        for (parts, expected) in [
            ("version = '22.3'", Unmet),
            ("version = '22.30'", Met),
            ("version_below = '22.10'", Unmet),
            ("version_below = '22.3.6'", Met),
            ("device = 'y'", Met),
        ] {
            assert_eq!(outcome(&format!("[[bad_driver]]\nplatform = 'acme'\n{parts}"), &report), expected, "{parts}");
        }
    }

    #[test]
    fn one_good_device_is_enough_and_none_is_not() {
        let fp64 = "\u{feff}[[need]]\r\nprecision = 'fp64'\r\n";
        assert_eq!(outcome(fp64, &machine(vec![platform("Acme", vec![without_fp64("a"), device("b", &[])])])), Met);
        assert_eq!(outcome(fp64, &machine(vec![])), Unmet);
    }

    #[test]
    fn mistakes_are_errors_with_a_suggestion() {
        for (toml, message) in [
            ("[[need]]\nextention = 'x'", "line 2: unknown key `extention`; did you mean `extension`?"),
            ("[[needs]]\nopencl = '1.2'", "did you mean `need`?"),
            ("[[need]]\ncheck = 'subgroups'", "did you mean `sub-groups`?"),
            (
                "[[need]]\nproperty = 'CL_DEVICE_MAX_ALLOC_SIZE'\nat_least = 1",
                "did you mean `CL_DEVICE_MAX_MEM_ALLOC_SIZE`?",
            ),
            ("[[need]]\nproperty = 'CL_DEVICE_GLOBAL_MEM_SIZE'\nat_least = '4 GB'", "`4 GB` is not a size"),
            ("[[need]]\nopencl = '1.2'\ncheck = 'fp64'", "exactly one"),
            ("", "no [[need]]"),
        ] {
            let error = Needs::parse(toml.as_bytes()).unwrap_err().to_string();
            assert!(error.contains(message), "{error}");
        }
    }
}
