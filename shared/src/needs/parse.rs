//! Reads a needs file, and says what is wrong with it.

use super::{BadDriver, Error, Need, Needs};
use crate::math::FloatType;
use crate::property::{self, Kind};
use crate::report::{CheckId, Version};
use serde::Deserialize;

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

/// Says that `word` is not a known `what`, and which one was probably meant.
fn unknown(what: &str, word: &str, known: impl Iterator<Item = impl AsRef<str>>) -> String {
    let distance = |known: &str| strsim::damerau_levenshtein(&word.to_lowercase(), &known.to_lowercase());
    let nearest =
        known.min_by_key(|known| distance(known.as_ref())).map(|known| format!("; did you mean `{}`?", known.as_ref()));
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
        let check = |name: &String| match CheckId::from(name.clone()) {
            CheckId::Unknown(_) => Err(unknown("check", name, CheckId::KNOWN.iter().map(CheckId::to_string))),
            id => Ok(Need::Check(id)),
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
    pub fn parse(text: &str) -> Result<Self, Error> {
        let written: WrittenNeeds = toml::from_str(text).map_err(|error| explain(&error, text))?;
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
}
