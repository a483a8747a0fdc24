//! Lines up the devices that replayed a capture, kernel by kernel.

use super::subject::{Place, Subject};
use crate::known::runtimes;
use crate::report::{Deviation, KernelResults, KernelRun, LeftOut, Replay, ReplayKernel};
use crate::spellings::RunKey;
use crate::words::{brief_name, series};
use std::collections::HashMap;

pub(super) struct Replayed<'a> {
    pub sides: Vec<Side<'a>>,
    /// Largest difference first.
    pub cases: Vec<Case<'a>>,
    pub left_out: Vec<&'a LeftOut>,
}

pub(super) struct Side<'a> {
    pub name: String,
    pub subject: Subject<'a>,
    pub replay: &'a Replay,
}

/// One kernel with one set of inputs.
pub(super) struct Case<'a> {
    /// The kernel's, with a number after the second of that name.
    pub name: String,
    pub kernel: &'a ReplayKernel,
    /// For each side.
    pub runs: Vec<Option<&'a KernelRun>>,
}

/// How one kernel departs from the captured results.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub kernel: String,
    /// That of its row.
    pub key: String,
    /// Each with the name of its side.
    pub deviations: Vec<(String, Deviation)>,
}

impl<'a> Replayed<'a> {
    /// With `chosen`, only those devices are sides.
    pub fn of(machines: &[Subject<'a>], chosen: Option<&[Subject]>, names: &[String]) -> Self {
        let (mut sides, mut left_out) = (Vec::new(), Vec::new());
        for &Subject { place, report, .. } in machines {
            let Some(replay) = &report.replay else { continue };
            left_out.extend(&replay.left_out);
            for at in replay.devices.iter().filter_map(|index| report.device(*index)) {
                let place = Place::of_device(place.report, at.index);
                if chosen.is_none_or(|chosen| chosen.iter().any(|own| own.place == place)) {
                    let subject = Subject { place, report, platform: Some(at.platform), device: Some(at.device) };
                    sides.push(Side { name: String::new(), subject, replay });
                }
            }
        }
        name_sides(&mut sides, names);
        let (mut cases, mut places, mut uses) = (Vec::<Case>::new(), HashMap::new(), HashMap::new());
        for (number, side) in sides.iter().enumerate() {
            for kernel in &side.replay.kernels {
                let place = *places.entry((&kernel.name, &kernel.inputs)).or_insert(cases.len());
                if place == cases.len() {
                    let name = match *uses.entry(&kernel.name).and_modify(|uses| *uses += 1).or_insert(1) {
                        1 => kernel.name.clone(),
                        uses => format!("{} ({uses})", kernel.name),
                    };
                    cases.push(Case { name, kernel, runs: vec![None; sides.len()] });
                }
                let is_own =
                    |run: &&KernelRun| Place::of_device(side.subject.place.report, run.device) == side.subject.place;
                cases[place].runs[number] = kernel.runs.iter().find(is_own);
            }
        }
        let size = |case: &Case| case.largest().map_or((0.0, 0.0), |(_, largest)| largest.size());
        cases.sort_by(|one, other| by_size(size(other), size(one)));
        Self { sides, cases, left_out }
    }

    pub fn names(&self, sides: &[usize]) -> String {
        series(sides.iter().map(|side| &self.sides[*side].name), 3)
    }

    pub fn pictures(&self) -> Vec<Picture> {
        let picture = |case: &Case| Picture {
            kernel: case.name.clone(),
            key: case.key().to_string(),
            deviations: case.deviations().map(|(side, own)| (self.sides[side].name.clone(), own.clone())).collect(),
        };
        self.cases.iter().map(picture).filter(|picture| !picture.deviations.is_empty()).collect()
    }
}

fn by_size(one: (f64, f64), other: (f64, f64)) -> std::cmp::Ordering {
    one.0.total_cmp(&other.0).then(one.1.total_cmp(&other.1))
}

/// By the first of these that tells all sides apart: label, driver, device, report, and all of them with a number.
fn name_sides(sides: &mut [Side], names: &[String]) {
    let spellings = |(number, Side { subject, .. }): (usize, &Side)| {
        let driver = subject.platform.map_or("", |platform| runtimes::short_name(platform));
        let (device, report) =
            (brief_name(subject.device.map_or("", |device| device.name())), &names[subject.place.report]);
        let label = subject.report.label.as_deref().unwrap_or(driver);
        [label.into(), driver.into(), device.clone(), report.clone(), format!("{report}: {device} #{}", number + 1)]
    };
    let all: Vec<[String; 5]> = sides.iter().enumerate().map(spellings).collect();
    let is_distinct =
        |way: &usize| all.iter().map(|own| &own[*way]).collect::<std::collections::HashSet<_>>().len() == all.len();
    let way = (0..4).find(is_distinct).unwrap_or(4);
    sides.iter_mut().zip(&all).for_each(|(side, own)| side.name.clone_from(&own[way]));
}

impl<'a> Case<'a> {
    pub fn key(&self) -> RunKey {
        RunKey::Replayed(self.name.clone())
    }

    /// Of the sides where it ran.
    pub fn results(&self) -> impl Iterator<Item = (usize, &'a KernelResults)> {
        self.runs.iter().enumerate().filter_map(|(side, run)| Some((side, (*run)?.outcome.ok()?)))
    }

    fn deviations(&self) -> impl Iterator<Item = (usize, &'a Deviation)> {
        self.results().flat_map(|(side, results)| results.deviations.iter().map(move |own| (side, own)))
    }

    pub fn largest(&self) -> Option<(usize, &'a Deviation)> {
        self.deviations().max_by(|(_, one), (_, other)| by_size(one.size(), other.size()))
    }
}
