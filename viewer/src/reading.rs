//! What a file or a paste holds.

use clscope_shared::import::{self, Error};
use clscope_shared::named::drop_folders;
use clscope_shared::needs::Needs;
use clscope_shared::page::{self, Saved};
use clscope_shared::scrub::Identity;
use std::hash::{DefaultHasher, Hash, Hasher};

pub const PASTED: &str = "pasted";

/// A file's name, and its content or the reason why it gave none.
pub type Reading = (String, Result<Content, String>);

pub struct Content {
    /// A plain file fills only the reports, or only the needs.
    pub saved: Saved,
    /// What its reports' numbers start from. It follows from the text, so that a number never means another report.
    pub first_number: usize,
}

impl Content {
    fn new(mut saved: Saved, source: impl Hash) -> Self {
        saved.reports.iter_mut().filter(|named| named.has_default_name()).for_each(|named| named.name_after_device());
        let mut hasher = DefaultHasher::new();
        source.hash(&mut hasher);
        Self { saved, first_number: (hasher.finish() % 1_000_000_000) as usize }
    }

    pub fn of_page(data: &str) -> Result<Self, Error> {
        Ok(Self::new(import::read_saved(data)?, data))
    }

    fn of_text(name: &str, text: &str) -> Result<Self, Error> {
        if let Some(data) = page::data(text) {
            return Self::of_page(data);
        }
        let mut saved = Saved::default();
        if Needs::is_meant(name, text) {
            let unfenced = text.lines().map(|line| if line.starts_with("```") { "" } else { line });
            saved.needs = Some(unfenced.collect::<Vec<_>>().join("\n"));
        } else {
            saved.reports = import::read_text(name, text)?;
        }
        for named in saved.reports.iter_mut().filter(|named| name == PASTED && named.report.label.is_none()) {
            named.name_after_device();
        }
        Ok(Self::new(saved, (name, text)))
    }
}

pub fn read(name: &str, text: &str) -> Reading {
    (name.into(), Content::of_text(name, text).map_err(|error| error.to_string()))
}

/// Takes each entry's path and text. Files of other kinds are passed over.
pub fn read_zip(name: &str, entries: &[(String, String)]) -> Vec<Reading> {
    let mut readings = Vec::new();
    // Without its name, only what has needs is taken for a needs file.
    for (path, text) in entries.iter().filter(|(path, text)| !Needs::is_meant(path, "") || Needs::is_meant("", text)) {
        match Content::of_text(path, text) {
            Err(error) if error.is_of_another_kind_of_file() => {}
            content => readings.push((format!("{path} in {name}"), content.map_err(|error| error.to_string()))),
        }
    }
    let mut contents: Vec<_> = readings.iter_mut().filter_map(|(_, content)| content.as_mut().ok()).collect();
    let mut reports: Vec<_> = contents.iter().flat_map(|content| content.saved.reports.clone()).collect();
    drop_folders(&mut reports, &Identity::default());
    contents
        .iter_mut()
        .flat_map(|content| &mut content.saved.reports)
        .zip(reports)
        .for_each(|(own, short)| *own = short);
    if readings.is_empty() {
        readings.push((name.into(), Err(Error::EmptyZip.to_string())));
    }
    readings
}
