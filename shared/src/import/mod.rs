//! The one way in: any supported file, recognised by its content, becomes reports.

mod clinfo;
mod documents;
mod paste;

pub(crate) use clinfo::bits_left_out;
#[doc(hidden)]
pub use clinfo::{bits_not_always_printed, is_list_end};

use crate::compare::Named;
use crate::page::{self, Saved};
use crate::report::{FORMAT_VERSION, Report};
use crate::scrub::{Identity, scrub};
use base64::prelude::{BASE64_STANDARD, Engine};
use documents::Piece;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::io::Read;

/// Also the limit after unpacking.
pub const LARGEST_INPUT: usize = 64 << 20;
/// Of JSON. A report itself is less than 16 levels deep.
pub(crate) const DEEPEST_NESTING: usize = 64;
/// Reports, platforms and devices in one input, all counted together.
pub const MOST_ITEMS: usize = 10_000;

#[derive(Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("it is empty")]
    Empty,
    #[error("it is larger than the limit of 64 MB")]
    TooLarge,
    #[error("it is a damaged or cut-off gzip file")]
    Gzip,
    #[error(
        "it is a report of format version {0}, and this release reads up to version {FORMAT_VERSION}; update clscope"
    )]
    TooNew(u64),
    #[error("it is a report that is cut off at line {0}")]
    CutOff(usize),
    #[error("it is a damaged report: {0}")]
    Damaged(String),
    #[error("it is a viewer page that holds no reports")]
    EmptyPage,
    #[error("it is JSON that is nested deeper than the limit of {DEEPEST_NESTING} levels")]
    TooDeep,
    #[error("it holds more than the limit of {MOST_ITEMS} reports, platforms and devices; split it")]
    TooMany,
    #[error("it is a report that lacks its start")]
    Headless,
    #[error("it is clinfo output that is cut off before its first platform")]
    NoPlatformYet,
    #[error("it is a binary file, not a clscope report or clinfo output")]
    Binary,
    #[error("it is not a clscope report, and holds no clinfo output")]
    Unrecognised,
}

/// `name` is the file's; a report's own label takes its place.
pub fn read(name: &str, bytes: &[u8]) -> Result<Vec<Named>, Error> {
    read_text(name, &decode(&unpack(bytes)?))
}

/// As [`read`], after [`unpack`] and decoding. The viewer has the browser decode, which spares it the tables.
#[doc(hidden)]
pub fn read_text(name: &str, text: &str) -> Result<Vec<Named>, Error> {
    read_then(name, text, |report| scrub(report, &Identity::default()))
}

/// As [`read`], but UUIDs, home folders and user names stay in what is made from clinfo's output.
pub fn read_keeping_identifiers(name: &str, bytes: &[u8]) -> Result<Vec<Named>, Error> {
    read_then(name, &decode(&unpack(bytes)?), |_| {})
}

/// Unpacks gzip, and refuses what is too large.
#[doc(hidden)]
pub fn unpack(bytes: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    match bytes {
        _ if bytes.len() > LARGEST_INPUT => Err(Error::TooLarge),
        [0x1f, 0x8b, ..] => gunzip(bytes).map(Cow::Owned),
        _ => Ok(bytes.into()),
    }
}

fn read_then(name: &str, text: &str, finish_import: fn(&mut Report)) -> Result<Vec<Named>, Error> {
    if let Some(data) = page::data(text) {
        return Ok(read_saved(data)?.reports);
    }
    let mut found = Found { reports: Vec::new(), items: 0, near_miss: None, finish_import };
    for piece in documents::pieces(text)? {
        match piece {
            Piece::Lines(lines) => clinfo::read_lines(&paste::plain(lines), &mut found)?,
            Piece::ClinfoJson(json) => clinfo::read_json(&paste::unquoted(json), &mut found)?,
            Piece::Report(json) => found.add(parse_report(&paste::unquoted(json))?)?,
            Piece::ReportTail => found.near_miss = Some(Error::Headless),
        }
    }
    let several = found.reports.len() > 1;
    let named = |(report, number)| Named::new(&if several { format!("{name} #{number}") } else { name.into() }, report);
    match found.near_miss {
        _ if !found.reports.is_empty() => Ok(found.reports.into_iter().zip(1..).map(named).collect()),
        Some(error) => Err(error),
        None if text.trim().is_empty() => Err(Error::Empty),
        None if text.contains('\0') => Err(Error::Binary),
        None => Err(Error::Unrecognised),
    }
}

/// The reports of one input so far.
struct Found {
    reports: Vec<Report>,
    items: usize,
    /// The explanation to give if there are no reports in the end.
    near_miss: Option<Error>,
    finish_import: fn(&mut Report),
}

impl Found {
    fn ensure_room(&self, items: usize) -> Result<(), Error> {
        if self.items + items > MOST_ITEMS { Err(Error::TooMany) } else { Ok(()) }
    }

    fn add(&mut self, report: Report) -> Result<(), Error> {
        self.items += 1 + report.platforms.len() + report.devices().count();
        self.reports.push(report);
        self.ensure_room(0)
    }

    fn add_import(&mut self, mut report: Report) -> Result<(), Error> {
        (self.finish_import)(&mut report);
        self.add(report)
    }
}

/// Reads the data element of a viewer page.
#[doc(hidden)]
pub fn read_saved(data: &str) -> Result<Saved, Error> {
    #[derive(Deserialize)]
    struct Outline<'a> {
        #[serde(borrow)]
        reports: Vec<Entry<'a>>,
        view: String,
    }
    #[derive(Deserialize)]
    struct Entry<'a> {
        name: String,
        #[serde(borrow)]
        report: &'a RawValue,
    }
    if data.is_empty() {
        return Err(Error::EmptyPage);
    }
    let json = gunzip(&BASE64_STANDARD.decode(data).map_err(|error| Error::Damaged(error.to_string()))?)?;
    let Outline { reports, view } = serde_json::from_slice(&json).map_err(describe)?;
    let named = |Entry { name, report }| Ok(Named { name, report: parse_report(report.get())?.into() });
    let reports = reports.into_iter().map(named).collect::<Result<Vec<_>, Error>>()?;
    if reports.is_empty() { Err(Error::EmptyPage) } else { Ok(Saved { reports, view }) }
}

/// UTF-8, or what a byte order mark says.
#[doc(hidden)]
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

fn gunzip(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let mut unpacked = Vec::new();
    flate2::read::MultiGzDecoder::new(bytes)
        .take(LARGEST_INPUT as u64 + 1)
        .read_to_end(&mut unpacked)
        .map_err(|_| Error::Gzip)?;
    if unpacked.len() > LARGEST_INPUT { Err(Error::TooLarge) } else { Ok(unpacked) }
}

fn parse_report(json: &str) -> Result<Report, Error> {
    #[derive(Deserialize)]
    struct Version {
        version: u64,
    }
    // A newer format may well fail to parse, and then its version is the better explanation.
    let too_new = |version| (version > u64::from(FORMAT_VERSION)).then_some(Error::TooNew(version));
    let report: Report = serde_json::from_str(json).map_err(|error| {
        serde_json::from_str(json)
            .ok()
            .and_then(|Version { version }| too_new(version))
            .unwrap_or_else(|| describe(error))
    })?;
    too_new(report.version.into()).map_or(Ok(report), Err)
}

fn describe(error: serde_json::Error) -> Error {
    if error.is_eof() {
        Error::CutOff(error.line())
    } else {
        Error::Damaged(crate::words::shortened(&error.to_string(), 200))
    }
}
