//! The one way in: any supported file, recognised by its content, becomes reports.

mod clinfo;
mod documents;
mod error;
mod logs;
mod packed;
mod saved;

pub(crate) use clinfo::bits_left_out;
#[doc(hidden)]
pub use clinfo::{bits_not_always_printed, is_list_end};

#[doc(inline)]
pub use crate::limits::{LARGEST_INPUT, MOST_ITEMS};
pub use error::Error;
#[doc(hidden)]
pub use packed::{File, unpack};

use crate::limits::{self, DEEPEST_NESTING};
use crate::named::{Named, drop_folders};
use crate::needs::Needs;
use crate::page::{self, Saved};
use crate::paste;
use crate::report::{Completion, Report, Source};
use crate::scrub::{Identity, scrub};
use base64::prelude::{BASE64_STANDARD, Engine};
use documents::Piece;
use logs::Logs;
use std::borrow::Cow;

/// `name` is the file's; a report's own label takes its place.
pub fn read(name: &str, bytes: &[u8]) -> Result<Vec<Named>, Error> {
    read_files(name, bytes, remove_identifiers)
}

/// As [`read`], after [`unpack`] and decoding. The viewer has the browser decode, which spares it the tables.
#[doc(hidden)]
pub fn read_text(name: &str, text: &str) -> Result<Vec<Named>, Error> {
    read_then(name, text, remove_identifiers)
}

/// As [`read`], but UUIDs, home folders and user names stay in what is made from clinfo's output.
pub fn read_keeping_identifiers(name: &str, bytes: &[u8]) -> Result<Vec<Named>, Error> {
    read_files(name, bytes, |_| {})
}

fn remove_identifiers(report: &mut Report) {
    scrub(report, &Identity::default());
}

fn read_files(name: &str, bytes: &[u8], finish_import: fn(&mut Report)) -> Result<Vec<Named>, Error> {
    let (mut reports, mut items) = (Vec::new(), 0);
    for File { entry, bytes } in unpack(bytes)? {
        let Some(entry) = entry else { return read_then(name, &decode(&bytes), finish_import) };
        let text = decode(&bytes);
        match read_then(&entry, &text, finish_import) {
            _ if Needs::is_meant(&entry, &text) => {}
            Ok(found) => {
                items += found.iter().map(|named| limits::items(&named.report)).sum::<usize>();
                reports.extend(found);
            }
            Err(error) if error.is_of_another_kind_of_file() => {}
            Err(error) => return Err(Error::InZip(entry, error.into())),
        }
        if items > MOST_ITEMS {
            return Err(Error::TooMany);
        }
    }
    if reports.is_empty() { Err(Error::EmptyZip) } else { Ok(reports) }
}

fn read_then(name: &str, text: &str, finish_import: fn(&mut Report)) -> Result<Vec<Named>, Error> {
    if let Some(data) = page::data(text) {
        return Ok(read_saved(data)?.reports);
    }
    let mut found = Found { reports: Vec::new(), items: 0, near_miss: None, logs: Logs::default() };
    let mut damage = Vec::new();
    for piece in documents::pieces(text)? {
        match piece {
            Piece::Lines(lines) => clinfo::read_lines(&paste::plain(lines), &mut found)?,
            Piece::ClinfoJson(json) => clinfo::read_json(&paste::unquoted(json), &mut found)?,
            Piece::Report(json) => match saved::report(&paste::unquoted(json), MOST_ITEMS - found.items) {
                Ok(report) => found.add(report, Origin::Saved)?,
                Err(error @ (Error::CutOff(_) | Error::Damaged(_))) => {
                    damage.push(error);
                    // It keeps its place among the others, as a report that shows nothing.
                    found.add(
                        Report::new(Source { completion: Completion::Truncated, ..Source::default() }),
                        Origin::Saved,
                    )?;
                }
                Err(error) => return Err(error),
            },
            Piece::ReportTail => found.near_miss = Some(Error::Headless),
        }
    }
    let Found { mut reports, near_miss, logs, .. } = found;
    if let Some(report) = logs.finish(&mut reports) {
        reports.push((report, Origin::Imported));
    }
    if !damage.is_empty() && damage.len() == reports.len() {
        return Err(damage.remove(0));
    }
    reports.iter_mut().filter(|(_, origin)| *origin == Origin::Imported).for_each(|(report, _)| finish_import(report));
    let several = reports.len() > 1;
    let named =
        |((report, _), number)| Named::new(&if several { format!("{name} #{number}") } else { name.into() }, report);
    match near_miss {
        _ if !reports.is_empty() => Ok(reports.into_iter().zip(1..).map(named).collect()),
        Some(error) => Err(error),
        None if text.trim().is_empty() => Err(Error::Empty),
        None if text.contains('\0') => Err(Error::Binary),
        None => Err(Error::Unrecognised),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    /// It loads as it was saved, and nothing is added to it or taken from it.
    Saved,
    Imported,
}

/// The reports of one input so far.
struct Found {
    reports: Vec<(Report, Origin)>,
    items: usize,
    /// The explanation to give if there are no reports in the end.
    near_miss: Option<Error>,
    logs: Logs,
}

impl Found {
    fn ensure_room(&self, items: usize) -> Result<(), Error> {
        if self.items + items > MOST_ITEMS { Err(Error::TooMany) } else { Ok(()) }
    }

    fn add(&mut self, report: Report, origin: Origin) -> Result<(), Error> {
        self.items += limits::items(&report);
        self.reports.push((report, origin));
        self.ensure_room(0)
    }

    fn add_import(&mut self, report: Report) -> Result<(), Error> {
        self.add(report, Origin::Imported)
    }
}

/// Reads the data element of a viewer page.
#[doc(hidden)]
pub fn read_saved(data: &str) -> Result<Saved, Error> {
    if data.is_empty() {
        return Err(Error::EmptyPage);
    }
    let packed = BASE64_STANDARD.decode(data).map_err(|error| Error::Damaged(error.to_string()))?;
    let mut saved = saved::page(&packed::gunzip(&packed)?)?;
    // Pages of release 0.1 hold whole paths.
    drop_folders(&mut saved.reports, &Identity::default());
    Ok(saved)
}

/// UTF-8, or what a byte order mark says.
#[doc(hidden)]
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
