//! The files in a gzip or zip file.

use super::Error;
use crate::limits::{LARGEST_INPUT, MOST_ITEMS};
use crate::report::file_name;
use std::borrow::Cow;
use std::io::{Cursor, Read};
use zip::ZipArchive;

/// What else a ticket's zip holds, such as source code that names error codes, would be misread as a log.
const ENDINGS: [&str; 8] = ["json", "txt", "log", "md", "out", "html", "toml", "gz"];

pub struct File<'a> {
    /// Its path, if it came from a zip file.
    pub entry: Option<String>,
    pub bytes: Cow<'a, [u8]>,
}

/// The input itself, or what it holds. It refuses what is too large.
pub fn unpack(bytes: &[u8]) -> Result<Vec<File<'_>>, Error> {
    let bytes = match bytes {
        _ if bytes.len() > LARGEST_INPUT => return Err(Error::TooLarge),
        // The name of a zip file's first entry.
        [b'P', b'K', ..] if bytes.get(30..43) == Some(b"manifest.json") => return Err(Error::Capture),
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => return unzip(bytes),
        [0x1f, 0x8b, ..] => gunzip(bytes)?.into(),
        _ => bytes.into(),
    };
    Ok(vec![File { entry: None, bytes }])
}

pub fn gunzip(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    read_within(flate2::read::MultiGzDecoder::new(bytes), LARGEST_INPUT, |_| Error::Gzip)
}

fn read_within(source: impl Read, room: usize, damage: fn(std::io::Error) -> Error) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    source.take(room as u64 + 1).read_to_end(&mut bytes).map_err(damage)?;
    if bytes.len() > room { Err(Error::TooLarge) } else { Ok(bytes) }
}

fn may_hold_reports(path: &str) -> bool {
    let name = file_name(path).to_lowercase();
    let has_known_ending = name.rsplit_once('.').is_none_or(|(_, ending)| ENDINGS.contains(&ending));
    has_known_ending && !path.ends_with(['/', '\\']) && !name.starts_with('.')
}

fn unzip(bytes: &[u8]) -> Result<Vec<File<'static>>, Error> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| Error::Zip(error.to_string()))?;
    if archive.len() > MOST_ITEMS {
        return Err(Error::TooMany);
    }
    let (mut files, mut room) = (Vec::new(), LARGEST_INPUT);
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|error| Error::Zip(error.to_string()))?;
        let path = String::from_utf8_lossy(entry.name_raw()).into_owned();
        if may_hold_reports(&path) {
            let mut bytes = read_within(entry, room, |error| Error::Zip(error.to_string()))?;
            if bytes.starts_with(&[0x1f, 0x8b]) {
                bytes = read_within(flate2::read::MultiGzDecoder::new(&*bytes), room, |_| Error::Gzip)?;
            }
            room -= bytes.len();
            files.push(File { entry: Some(path), bytes: bytes.into() });
        }
    }
    files.sort_by(|one, other| one.entry.cmp(&other.entry));
    Ok(files)
}
