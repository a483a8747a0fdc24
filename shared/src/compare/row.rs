//! One fact across the columns of a table.

use super::cell::{Cell, State};
use super::sets::name_uncommon_members;
use crate::findings::Impact;
use crate::math::FloatType;
use crate::report::{BehaviourId, CheckId, InterpolationId, Mode, SpeedId, significant};
use crate::speed::Speed;
use crate::spellings::Section;
use serde::Serialize;
use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Program => "Program",
            Self::Setup => "Set-up",
            Self::Properties => "Properties",
            Self::Extensions => "Extensions",
            Self::ImageFormats => "Image formats",
            Self::Checks => "Checks",
            Self::Kernels => "Your kernels",
            Self::Behaviour => "Behaviour",
            Self::Precision => "Precision",
            Self::Speed => "Speed",
            Self::Additions => "From a later release",
        })
    }
}

/// What a row is about, where its section and key do not say enough.
#[derive(Clone, Debug, PartialEq)]
pub enum Topic {
    Other,
    /// By its name, with a number after the second of that name.
    Platform(String),
    PlatformOrder,
    DefaultPlatform,
    Variable,
    Context,
    Check(CheckId),
    /// Of this `--kernel` file.
    Build(String),
    Source(String),
    Behaviour(Mode, BehaviourId),
    Interpolation(InterpolationId),
    /// Of the function that the label names.
    Precision(FloatType, Mode),
    Speed(SpeedId),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    /// Unique in its table: a `CL_*` name, an extension, or an id with a prefix.
    pub key: String,
    pub section: Section,
    #[serde(skip)]
    pub topic: Topic,
    /// A heading within the section; may be empty.
    pub group: String,
    pub label: String,
    #[serde(skip_serializing_if = "str::is_empty")]
    pub meaning: Cow<'static, str>,
    /// What a difference here does to a program.
    pub impact: Impact,
    pub status: Status,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Same,
    Different,
    /// Some column has no value, and the others do not differ.
    NotCompared,
    /// Changes by itself, so it is shown and never compared.
    Volatile,
}

/// How a cell stands to the baseline's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Differs,
    /// By this factor.
    Faster(f64),
    Slower(f64),
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Differs => f.write_str("≠"),
            Self::Faster(factor) => write!(f, "{}× faster:", significant(*factor, 2)),
            Self::Slower(factor) => write!(f, "{}× slower:", significant(*factor, 2)),
        }
    }
}

impl Row {
    pub(super) fn new(
        section: Section,
        key: impl Into<String>,
        label: impl Into<String>,
        mut cells: Vec<Cell>,
    ) -> Self {
        // For each aspect: its first value, and how many cells have it.
        let mut seen: Vec<(u64, u64, usize)> = Vec::new();
        let mut differs = false;
        for (name, value) in cells.iter().flat_map(|cell| &cell.aspects) {
            match seen.iter_mut().find(|(known, ..)| known == name) {
                Some((_, first, holders)) => (differs, *holders) = (differs || first != value, *holders + 1),
                None => seen.push((*name, *value, 1)),
            }
        }
        let is_whole = cells.iter().all(Cell::has_value) && seen.iter().any(|(.., holders)| *holders == cells.len());
        let status = if differs {
            Status::Different
        } else if is_whole {
            Status::Same
        } else {
            Status::NotCompared
        };
        if differs {
            name_uncommon_members(&mut cells, section == Section::ImageFormats);
        }
        cells.iter_mut().for_each(|cell| cell.members = None);
        let (group, meaning) = Default::default();
        Self {
            key: key.into(),
            section,
            topic: Topic::Other,
            group,
            label: label.into(),
            meaning,
            impact: Impact::Other,
            status,
            cells,
        }
    }

    pub(super) fn topic(self, topic: Topic) -> Self {
        Self { topic, ..self }
    }

    pub(super) fn group(self, group: impl ToString) -> Self {
        Self { group: group.to_string(), ..self }
    }

    pub(super) fn meaning(self, meaning: impl Into<Cow<'static, str>>) -> Self {
        Self { meaning: meaning.into(), ..self }
    }

    pub(super) fn impact(self, impact: Impact) -> Self {
        Self { impact, ..self }
    }

    pub(super) fn volatile(mut self) -> Self {
        self.cells.iter_mut().for_each(|cell| cell.aspects.clear());
        Self { status: Status::Volatile, ..self }
    }

    /// Whether any column has something to show.
    pub(super) fn is_informative(&self) -> bool {
        self.cells.iter().any(|cell| !matches!(cell.state, State::Absent | State::Unsupported))
    }

    /// Whether any cell is in this state.
    pub(super) fn has(&self, state: State) -> bool {
        self.cells.iter().any(|cell| cell.state == state)
    }

    pub(super) fn is_platform(&self) -> bool {
        matches!(self.topic, Topic::Platform(_))
    }

    pub fn differs(&self) -> bool {
        self.status == Status::Different
    }

    pub(crate) fn speed(&self) -> Option<&'static Speed> {
        match &self.topic {
            Topic::Speed(id) => Speed::find(id),
            _ => None,
        }
    }

    /// Whether it is shown among the differences. Timings never are one, a program is read as a whole,
    /// and a failed build matters on a device without a counterpart too.
    pub fn stands_out(&self) -> bool {
        self.differs()
            || matches!(self.section, Section::Speed | Section::Program)
            || (matches!(self.topic, Topic::Build(_)) && self.has(State::Failed))
    }

    /// One for each cell.
    pub fn marks(&self, baseline: usize) -> Vec<Option<Mark>> {
        let Some(speed) = self.speed() else {
            let reference = self.reference(baseline);
            return self.cells.iter().map(|cell| cell.differs_from(reference).then_some(Mark::Differs)).collect();
        };
        let reference = self.cells[baseline].timing.or_else(|| self.cells.iter().find_map(|cell| cell.timing));
        let mark = |cell: &Cell| {
            let (own, reference) = cell.timing.zip(reference)?;
            let (order, ratio) = (speed.order(&own, &reference), own.median / reference.median);
            let mark = if order.is_gt() == speed.is_a_duration() { Mark::Slower } else { Mark::Faster };
            order.is_ne().then(|| mark(ratio.max(1.0 / ratio)))
        };
        self.cells.iter().map(mark).collect()
    }

    /// Whether a difference would not show in the cells' texts, as with sizes that round alike.
    pub fn looks_alike(&self) -> bool {
        let mut by_text = HashMap::new();
        self.differs()
            && self.section != Section::Precision
            && self.cells.iter().any(|cell| cell.differs_from(by_text.entry(&cell.text).or_insert(cell)))
    }

    /// The cell to mark the others against: the baseline's, unless that would leave a differing row unmarked.
    pub fn reference(&self, baseline: usize) -> &Cell {
        let shows_difference = |cell: &&Cell| self.cells.iter().any(|other| other.differs_from(cell));
        let candidates = [&self.cells[baseline]].into_iter().chain(&self.cells);
        candidates.take_while(|_| self.differs()).find(shows_difference).unwrap_or(&self.cells[baseline])
    }
}
