//! The diagnosis, which is computed whenever a report is read.

mod hardware;
mod reach;
mod rules;

pub(crate) use reach::has_usable_device;
pub use rules::of;
pub(crate) use rules::{Excess, is_a_guess, of_program};
#[doc(hidden)]
pub use rules::{Kind, kinds};

use crate::known::Blame;
use crate::report::{Change, DeviceIndex};
use crate::spellings::RunKey;
use crate::words::{count, shortened};
use serde::Serialize;
use std::collections::BTreeSet;

const MOST_EVIDENCE: usize = 12;
const LONGEST_EVIDENCE: usize = 900;
const LONGEST_TITLE: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// What a difference does to a program, most serious first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
pub enum Impact {
    #[strum(to_string = "Odd one out")]
    OddOneOut,
    #[strum(to_string = "May not build or run")]
    WillNotRun,
    #[strum(to_string = "Gives other numbers")]
    OtherNumbers,
    #[strum(to_string = "Gives the same numbers")]
    SameNumbers,
    #[strum(to_string = "Not replayed")]
    NotReplayed,
    #[strum(to_string = "Runs at another speed")]
    OtherSpeed,
    #[strum(to_string = "Likely cause")]
    LikelyCause,
    #[strum(to_string = "Merely differs")]
    Other,
}

/// What a finding about one report bears on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum About {
    /// Whether programs get working devices. Only these change a machine's health.
    Machine,
    /// A failure that is the program's or its kernel's own.
    Program,
    /// A failure that may be the program's or the machine's.
    Undecided,
    /// How exactly a device computes.
    Accuracy,
    Other,
}

impl From<Blame> for About {
    fn from(blame: Blame) -> Self {
        match blame {
            Blame::Program => Self::Program,
            Blame::Driver => Self::Machine,
            Blame::Either => Self::Undecided,
        }
    }
}

/// The heading that a finding about one report stands under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[doc(hidden)]
pub enum Heading {
    Problems,
    Accuracy,
    Notes,
}

/// Something wrong with a report, or a difference between reports.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// Stable across releases.
    pub id: &'static str,
    pub severity: Severity,
    pub title: String,
    /// Only findings about one report have it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub about: Option<About>,
    /// Only differences have an impact.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub impact: Option<Impact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meaning: Option<String>,
    pub evidence: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remedy: Option<String>,
    /// The names of the reports that it is about.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reports: Vec<String>,
    /// The first row that shows it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row: Option<RowRef>,
    /// Other rows that bear it out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub see_also: Vec<RowRef>,
    /// For a replayed kernel: those after which the sides agree.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub changes: BTreeSet<Change>,
    /// For a difference that sums up rows: all of them.
    #[serde(skip)]
    #[doc(hidden)]
    pub rows: Vec<RowRef>,
    /// The device and the keys from which a comparison makes `row` and `see_also`.
    #[serde(skip)]
    pub(crate) shown_by: Option<(DeviceIndex, Vec<String>)>,
    /// The same for a row about a watched program.
    #[serde(skip)]
    pub(crate) shown_in_run: Option<RunKey>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RowRef {
    /// An index into the comparison's tables.
    pub table: usize,
    pub key: String,
}

impl Finding {
    fn new(id: &'static str, severity: Severity, title: &str) -> Self {
        let (about, impact, meaning, evidence, remedy, reports, row, shown_by, shown_in_run) = Default::default();
        Self {
            id,
            severity,
            title: shortened(title, LONGEST_TITLE),
            about,
            impact,
            meaning,
            evidence,
            remedy,
            reports,
            row,
            see_also: Vec::new(),
            rows: Vec::new(),
            changes: BTreeSet::new(),
            shown_by,
            shown_in_run,
        }
    }

    pub(crate) fn difference(id: &'static str, impact: Impact, title: String, meaning: &str) -> Self {
        let severity = if impact <= Impact::OtherNumbers { Severity::Warning } else { Severity::Note };
        Self { impact: Some(impact), meaning: Some(meaning.into()), ..Self::new(id, severity, &title) }
    }

    /// Adds lines, without repeats and up to a limit.
    pub(crate) fn evidence(mut self, lines: impl IntoIterator<Item = String>) -> Self {
        let mut left_out = 0;
        for line in lines.into_iter().map(|line| shortened(&line, LONGEST_EVIDENCE)) {
            match self.evidence.len() {
                _ if self.evidence.contains(&line) => {}
                ..MOST_EVIDENCE => self.evidence.push(line),
                _ => left_out += 1,
            }
        }
        self.evidence.extend((left_out > 0).then(|| format!("and {}", count(left_out, "more line"))));
        self
    }

    #[doc(hidden)]
    pub fn heading(&self) -> Heading {
        match (self.about, self.severity) {
            (Some(About::Accuracy), _) => Heading::Accuracy,
            (_, Severity::Note) => Heading::Notes,
            _ => Heading::Problems,
        }
    }

    fn about(self, about: impl Into<About>) -> Self {
        Self { about: Some(about.into()), ..self }
    }

    fn meaning(self, meaning: impl Into<String>) -> Self {
        Self { meaning: Some(meaning.into()), ..self }
    }

    fn shown_by(self, device: Option<DeviceIndex>, keys: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { shown_by: device.map(|device| (device, keys.into_iter().map(Into::into).collect())), ..self }
    }

    fn shown_in_run(self, key: RunKey) -> Self {
        Self { shown_in_run: Some(key), ..self }
    }

    /// The watched program's come first; then what stops programs, accuracy and notes, each worst first.
    pub(crate) fn rank(&self) -> impl Ord + use<> {
        (self.shown_in_run.is_none(), self.heading(), self.severity)
    }

    pub(crate) fn remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: Some(remedy.into()), ..self }
    }
}
