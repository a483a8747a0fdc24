//! One value in a table, and what it means for two to differ.

use super::Subject;
use crate::report::{Failure, Timing};
use crate::words::count;
use serde::Serialize;
use std::cmp::Ordering;
use std::hash::{DefaultHasher, Hash, Hasher};

/// Sets with more members than this are summed up, not spelt out.
pub(super) const SHORT_SET: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Cell {
    pub state: State,
    pub text: String,
    /// The exact value, the whole list, or a log.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// For a speed, which can be drawn as a bar.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timing: Option<Timing>,
    /// For a speed in a column that stands for several reports: each one's median, lowest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub medians: Vec<f64>,
    /// For a set that differs from the others in its row: all that it has and some other lacks.
    #[serde(skip)]
    pub uncommon: Option<Box<str>>,
    /// For a speed: how it stands to the usual one of its model.
    #[serde(skip)]
    pub(super) pace: Ordering,
    /// Named hashes of the value. Two cells differ if an aspect that both have does.
    #[serde(skip)]
    pub(super) aspects: Vec<(u64, u64)>,
    #[serde(skip)]
    pub(super) members: Option<Vec<String>>,
    /// For a set that differs from the others in its row: "with a and b", or "without c".
    #[serde(skip)]
    pub(super) distinction: Option<Box<str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    Value,
    /// A value that says that something is not there, such as an extension.
    Lacking,
    /// A value that breaks a limit or a promise.
    Wrong,
    /// It was asked for, and the driver gave none.
    Failed,
    /// The device has no such thing to ask for.
    Unsupported,
    /// Not asked, or not in this source.
    Absent,
}

pub(super) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Cell {
    /// A cell that is compared with nothing until it is given aspects.
    pub(super) fn bare(state: State, text: impl Into<String>) -> Self {
        Self {
            state,
            text: text.into(),
            detail: None,
            timing: None,
            medians: Vec::new(),
            uncommon: None,
            pace: Ordering::Equal,
            aspects: Vec::new(),
            members: None,
            distinction: None,
        }
    }

    pub(super) fn new(state: State, text: impl Into<String>) -> Self {
        let text = text.into();
        Self::bare(state, &text).aspect("value", (state as u8, text))
    }

    pub(super) fn value(text: impl Into<String>) -> Self {
        Self::new(State::Value, text)
    }

    pub(super) fn set(members: Vec<String>) -> Self {
        let all = crate::property::display::list(&members);
        let cell = if members.len() <= SHORT_SET {
            Self::bare(State::Value, all)
        } else {
            Self::bare(State::Value, count(members.len(), "item")).detail(Some(all))
        };
        cell.aspect("value", &members).members(members)
    }

    pub(super) fn members(self, members: Vec<String>) -> Self {
        Self { members: Some(members), ..self }
    }

    /// Why there is none is an observation too, but the wording of the error is not.
    pub(super) fn failure(failure: &Failure) -> Self {
        let state = match failure {
            Failure::Skipped { .. } => return Self::bare(State::Absent, failure.to_string()),
            Failure::Unsupported { .. } => return Self::bare(State::Unsupported, failure.to_string()),
            _ => State::Failed,
        };
        let cell = Self::bare(state, failure.to_string()).detail(failure.log().map(String::from));
        cell.aspect("value", (state as u8, failure.is_fatal()))
    }

    pub(super) fn absent(subject: &Subject) -> Self {
        Self::bare(State::Absent, if subject.report.is_imported() { "not in this source" } else { "not measured" })
    }

    pub(super) fn aspect(mut self, name: impl Hash, value: impl Hash) -> Self {
        self.aspects.push((hash(name), hash(value)));
        self
    }

    pub(super) fn detail(self, detail: Option<String>) -> Self {
        Self { detail, ..self }
    }

    pub(crate) fn has_value(&self) -> bool {
        matches!(self.state, State::Value | State::Lacking | State::Wrong)
    }

    pub fn differs_from(&self, other: &Self) -> bool {
        self.aspects
            .iter()
            .any(|(name, value)| other.aspects.iter().any(|theirs| theirs.0 == *name && theirs.1 != *value))
    }

    /// Not differing is less than this: it also holds where there is nothing to compare.
    pub fn agrees_with(&self, other: &Self) -> bool {
        !self.differs_from(other) && self.aspects.iter().any(|aspect| other.aspects.contains(aspect))
    }

    /// Equal for cells that hold the same in every aspect.
    pub(crate) fn fingerprint(&self) -> u64 {
        hash(&self.aspects)
    }
}
