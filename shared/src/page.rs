//! Reports inside the viewer's page, so that one file holds everything.

use crate::compare::Named;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::GzEncoder};
use serde::{Deserialize, Serialize};

/// The id of the element that holds the data.
pub const ELEMENT_ID: &str = "clscope-saved";

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Saved {
    pub reports: Vec<Named>,
    /// The viewer's URL fragment, without the `#`.
    pub view: String,
}

/// The place of the data in a page.
fn slot(page: &str) -> Option<std::ops::Range<usize>> {
    let marker = format!("id=\"{ELEMENT_ID}\">");
    let start = page.find(&marker)? + marker.len();
    Some(start..start + page[start..].find('<')?)
}

/// Puts reports into a page, in place of any that it has. As gzipped JSON in base64, no text can end the element.
pub fn fill(page: &str, saved: &Saved) -> String {
    let mut packed = GzEncoder::new(Vec::new(), Compression::default());
    let json = serde_json::to_vec(saved).expect("a report has only string keys");
    let bytes =
        std::io::Write::write_all(&mut packed, &json).and_then(|()| packed.finish()).expect("memory takes any write");
    let mut page = page.to_string();
    if let Some(slot) = slot(&page) {
        page.replace_range(slot, &BASE64_STANDARD.encode(bytes));
    }
    page
}

/// The data of a viewer page, which `import::read_saved` takes.
pub fn data(page: &str) -> Option<&str> {
    slot(page).map(|slot| page[slot].trim())
}
