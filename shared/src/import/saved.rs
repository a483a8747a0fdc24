//! Reads the JSON that a release of clscope saved, counting what it holds before making room for it.

use super::Error;
use crate::limits::{self, MOST_ITEMS, MOST_VALUES};
use crate::named::Named;
use crate::page::Saved;
use crate::report::{Additions, FORMAT_VERSION, FloatType, Report, Step, upgraded};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;
use std::hash::Hasher;

/// The data of a viewer page.
pub fn page(json: &[u8]) -> Result<Saved, Error> {
    #[derive(Deserialize)]
    struct Page<Item> {
        reports: Vec<Item>,
        view: String,
        needs: Option<String>,
    }
    #[derive(Deserialize)]
    struct Entry<'a> {
        name: String,
        #[serde(borrow)]
        report: &'a RawValue,
    }
    match serde_json::from_slice::<Page<IgnoredAny>>(json).map_err(describe)?.reports.len() {
        0 => return Err(Error::EmptyPage),
        1..=MOST_ITEMS => {}
        _ => return Err(Error::TooMany),
    }
    let Page { reports: entries, view, needs } = serde_json::from_slice::<Page<Entry>>(json).map_err(describe)?;
    let (mut reports, mut room) = (Vec::new(), MOST_ITEMS);
    for entry in entries {
        let report = report(entry.report.get(), room)?;
        room = room.checked_sub(limits::items(&report)).ok_or(Error::TooMany)?;
        reports.push(Named { name: entry.name, report: report.into() });
    }
    Ok(Saved { reports, view, needs })
}

/// `room` is how many more reports, platforms and devices the input may hold.
pub fn report(json: &str, room: usize) -> Result<Report, Error> {
    #[derive(Deserialize)]
    struct Header {
        version: u64,
    }
    #[derive(Deserialize)]
    struct Outline {
        version: u32,
        platforms: Vec<PlatformOutline>,
    }
    #[derive(Deserialize)]
    struct PlatformOutline {
        #[serde(default)]
        devices: Vec<IgnoredAny>,
    }
    let census = Census::of(json);
    if census.values > MOST_VALUES {
        return Err(Error::TooManyValues);
    }
    let outline = match serde_json::from_str::<Outline>(json) {
        Ok(outline) if outline.version > FORMAT_VERSION => return Err(Error::TooNew(outline.version.into())),
        Ok(outline) => outline,
        // A newer format may well fail to parse, and then its version is the better explanation.
        Err(error) => match serde_json::from_str(json) {
            Ok(Header { version }) if version > FORMAT_VERSION.into() => return Err(Error::TooNew(version)),
            _ => return Err(describe(error)),
        },
    };
    if outline.platforms.iter().map(|platform| 1 + platform.devices.len()).sum::<usize>() >= room {
        return Err(Error::TooMany);
    }
    let json = upgraded(json, outline.version).map_err(describe)?;
    match serde_json::from_str::<Report>(&json) {
        Ok(report) if Census::of(&report.to_json_line()).strings == census.strings => Ok(report),
        Ok(_) => with_additions(&json).map_err(describe),
        // The first error has a line number.
        Err(error) => with_additions(&json).map_err(|_| describe(error)),
    }
}

/// What one quick pass over a JSON text tells.
struct Census {
    /// At least as many as it has.
    values: usize,
    /// A hash of all keys and strings, in any order. An unknown field or variant always brings one.
    strings: u64,
}

impl Census {
    fn of(json: &str) -> Self {
        let mut census = Self { values: 1, strings: 0 };
        let (bytes, mut at) = (json.as_bytes(), 0);
        while at < bytes.len() {
            let mut end = at + 1;
            match bytes[at] {
                b'"' => {
                    end = super::documents::string_length(&json[at..]).map_or(bytes.len(), |length| at + length);
                    let mut hasher = fnv::FnvHasher::default();
                    hasher.write(&bytes[at..end]);
                    census.strings = census.strings.wrapping_add(hasher.finish());
                }
                b',' | b'[' | b'{' => census.values += 1,
                _ => {}
            }
            at = end;
        }
        census
    }
}

fn with_additions(json: &str) -> serde_json::Result<Report> {
    let mut written: Value = serde_json::from_str(json)?;
    let mut additions = Additions::default();
    leave_out_unknown_types(&mut written, &mut additions);
    let report: Report = serde_json::from_str(&written.to_string())?;
    additions.find(&mut Vec::new(), &written, Some(&serde_json::to_value(&report)?));
    Ok(Report { additions, ..report })
}

/// Nothing in a precision row has a meaning without its floating-point type, so such a row is an addition as a whole.
fn leave_out_unknown_types(report: &mut Value, additions: &mut Additions) {
    fn items<'a>(object: &'a mut Value, list: &str) -> impl Iterator<Item = (usize, &'a mut Value)> + use<'a> {
        object.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten().enumerate()
    }
    for (platform_place, platform) in items(report, "platforms") {
        for (device_place, device) in items(platform, "devices") {
            let Some(Value::Array(rows)) = device.get_mut("precision") else { continue };
            for (place, row) in std::mem::take(rows).into_iter().enumerate() {
                if row["type"].as_str().is_some_and(|name| name.parse::<FloatType>().is_err()) {
                    let device =
                        ["platforms".into(), Step::Item(platform_place), "devices".into(), Step::Item(device_place)];
                    additions
                        .keep(device.into_iter().chain(["precision".into(), Step::LeftOut(place)]).collect(), &row);
                } else {
                    rows.push(row);
                }
            }
        }
    }
}

fn describe(error: serde_json::Error) -> Error {
    if error.is_eof() {
        Error::CutOff(error.line())
    } else {
        Error::Damaged(crate::words::shortened(&error.to_string(), 200))
    }
}
