//! Reads a needs file, and says what is wrong with it.

use super::{BadDriver, Entry, Error, Need, Needs};
use crate::math::FloatType;
use crate::paste;
use crate::property::{self, Kind, Property, Unit};
use crate::report::{CheckId, DeviceKind, Version};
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
    is: Option<bool>,
    #[serde(rename = "type")]
    kind: Option<String>,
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
fn unknown(what: &str, word: &str, known: impl IntoIterator<Item = impl Into<String>>) -> String {
    let known: Vec<String> = known.into_iter().map(Into::into).collect();
    let distance = |known: &&String| strsim::damerau_levenshtein(&word.to_lowercase(), &known.to_lowercase());
    let hint = match known.iter().min_by_key(distance).filter(|nearest| distance(nearest) <= (word.len() / 3).max(2)) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if known.len() <= 20 => format!("use one of {}", known.join(", ")),
        None => "use a name as it is in a report's JSON".into(),
    };
    format!("unknown {what} `{word}`; {hint}")
}

/// Picks a value by its name.
fn one_of<T: Copy>(what: &str, word: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    found.map(|(_, value)| *value).ok_or_else(|| unknown(what, word, choices.iter().map(|(name, _)| *name)))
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
    fn value(&self, property: &Property) -> Result<u64, String> {
        let text = match self {
            Self::Number(number) => return Ok(*number),
            Self::Size(text) => text.trim(),
        };
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        if property.unit != Unit::Bytes && !unit.is_empty() {
            return Err(format!(
                "{} is not in bytes; give a plain number, in the unit that OpenCL uses",
                property.name
            ));
        }
        // "4 GB" means either of two sizes, and the difference is exactly where drivers set their limits.
        let power = ["B", "KiB", "MiB", "GiB", "TiB"].iter().position(|known| *known == unit || unit.is_empty());
        let size = power.zip(number.trim().parse::<f64>().ok().filter(|number| *number >= 0.0));
        let size = size.ok_or_else(|| format!("`{text}` is not a size; use a number with B, KiB, MiB, GiB or TiB"))?;
        Ok(libm::ceil(libm::scalbn(size.1, 10 * size.0 as i32)) as u64)
    }
}

impl WrittenNeed {
    fn of_property(&self, name: &str) -> Result<Need, String> {
        let is_of_device = |row: &&Property| row.name.starts_with("CL_DEVICE");
        let known = property::device_properties().filter(is_of_device).map(|row| row.name);
        let row = property::find(name).filter(is_of_device).ok_or_else(|| unknown("device property", name, known))?;
        match (row.kind, &self.at_least, self.is) {
            (Kind::Uint | Kind::Ulong | Kind::Size, Some(least), None) => {
                Ok(Need::AtLeast(row.name, least.value(row)?))
            }
            (Kind::Uint | Kind::Ulong | Kind::Size, ..) => Err(format!("{name} is a number, so give `at_least`")),
            (Kind::Bool, None, Some(wanted)) => Ok(Need::Is(row.name, wanted)),
            (Kind::Bool, ..) => Err(format!("{name} is a yes or no, so give `is = true`")),
            _ => Err(format!("{name} is neither a number nor a yes or no; see `type`, `opencl` and `extension`")),
        }
    }

    fn parse(&self) -> Result<Need, String> {
        const KINDS: [(&str, DeviceKind); 3] =
            [("gpu", DeviceKind::Gpu), ("cpu", DeviceKind::Cpu), ("accelerator", DeviceKind::Accelerator)];
        const PRECISIONS: [(&str, FloatType); 2] = [("fp64", FloatType::F64), ("fp16", FloatType::F16)];
        let version =
            |text: &str| Version::find(text).ok_or_else(|| format!("`{text}` is not a version such as \"1.2\""));
        let check = |name: &str| match CheckId::from(name.to_string()) {
            CheckId::Unknown(_) => Err(unknown("check", name, CheckId::KNOWN.to_vec())),
            id => Ok(Need::Check(id)),
        };
        let given = [
            self.property.as_deref().map(|name| self.of_property(name)),
            self.kind.as_deref().map(|name| one_of("type", name, &KINDS).map(Need::Kind)),
            self.opencl.as_deref().map(|text| version(text).map(Need::OpenCl)),
            self.opencl_c.as_deref().map(|text| version(text).map(Need::OpenClC)),
            self.extension.clone().map(|name| Ok(Need::Extension(name))),
            self.precision.as_deref().map(|name| one_of("precision", name, &PRECISIONS).map(Need::Precision)),
            self.check.as_deref().map(check),
        ];
        match <[_; 1]>::try_from(given.into_iter().flatten().collect::<Vec<_>>()) {
            Ok([need]) if self.property.is_some() || (self.at_least.is_none() && self.is.is_none()) => need,
            _ => Err("give exactly one of `property` (with `at_least` or `is`), `type`, `opencl`, `opencl_c`, \
                      `extension`, `precision` and `check`"
                .into()),
        }
    }
}

impl Needs {
    /// Reads the TOML of a needs file.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let text = paste::unfenced(text);
        let written: WrittenNeeds = toml::from_str(&text).map_err(|error| explain(&error, &text))?;
        let mut entries = Vec::new();
        for (number, written) in (1..).zip(written.need) {
            let need = written.parse().map_err(|error| Error(format!("[[need]] number {number}: {error}")))?;
            entries.push(Entry { id: format!("need-{number}"), need, remedy: written.remedy });
        }
        for (number, mut driver) in (1..).zip(written.bad_driver) {
            driver.validate().map_err(|error| Error(format!("[[bad_driver]] number {number}: {error}")))?;
            let remedy = driver.remedy.take();
            entries.push(Entry { id: format!("bad-driver-{number}"), need: Need::NotDriver(driver), remedy });
        }
        if entries.is_empty() {
            return Err(Error("it has no [[need]] and no [[bad_driver]]".into()));
        }
        Ok(Self { application: written.application, entries })
    }
}
