//! Reports inside the viewer's page, so that one file holds everything.

use crate::limits::{self, LARGEST_INPUT, MOST_ITEMS};
use crate::named::Named;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::GzEncoder};
use serde_json::Value;
use std::io::Write;

/// The id of the element that holds the data.
pub const ELEMENT_ID: &str = "clscope-saved";

#[derive(Debug, Default, PartialEq)]
pub struct Saved {
    pub reports: Vec<Named>,
    /// The viewer's URL fragment, without the `#`.
    pub view: String,
    /// The text of a needs file.
    pub needs: Option<String>,
}

/// Why a page would not open again.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Overfull {
    #[error("one page holds at most 64 MB of reports; give it fewer")]
    Bytes,
    #[error("one page holds at most {MOST_ITEMS} reports, platforms and devices; give it fewer")]
    Items,
}

/// The place of the data in a page.
fn slot(page: &str) -> Option<std::ops::Range<usize>> {
    let marker = format!("id=\"{ELEMENT_ID}\">");
    let start = page.find(&marker)? + marker.len();
    Some(start..start + page[start..].find('<')?)
}

/// Puts reports into a page, in place of any that it has.
pub fn fill(page: &str, saved: &Saved) -> Result<String, Overfull> {
    let mut page = page.to_string();
    if let Some(slot) = slot(&page) {
        page.replace_range(slot, &pack(saved, Compression::default())?);
    }
    Ok(page)
}

/// A page's data, for keeping it elsewhere.
pub fn pack_quickly(saved: &Saved) -> Result<String, Overfull> {
    pack(saved, Compression::new(2))
}

/// As gzipped JSON in base64, no text can end the element.
fn pack(saved: &Saved, compression: Compression) -> Result<String, Overfull> {
    if saved.reports.iter().map(|named| limits::items(&named.report)).sum::<usize>() > MOST_ITEMS {
        return Err(Overfull::Items);
    }
    // Not through `Serialize`, which leaves out what a later release added to a report.
    let entry =
        |named: &Named| format!(r#"{{"name":{},"report":{}}}"#, Value::from(&*named.name), named.report.to_json_line());
    let entries = saved.reports.iter().map(entry).collect::<Vec<_>>().join(",");
    let needs = saved.needs.as_deref().map(|needs| format!(r#","needs":{}"#, Value::from(needs))).unwrap_or_default();
    let json = format!(r#"{{"reports":[{entries}],"view":{}{needs}}}"#, Value::from(&*saved.view));
    if json.len() > LARGEST_INPUT {
        return Err(Overfull::Bytes);
    }
    let mut packed = GzEncoder::new(Vec::new(), compression);
    let bytes = packed.write_all(json.as_bytes()).and_then(|()| packed.finish()).expect("memory takes any write");
    Ok(BASE64_STANDARD.encode(bytes))
}

/// The data of a viewer page, which `import::read_saved` takes.
pub fn data(page: &str) -> Option<&str> {
    slot(page).map(|slot| page[slot].trim())
}
