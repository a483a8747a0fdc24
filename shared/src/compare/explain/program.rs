//! Where runs of one program part, and what a program used that another machine lacks.

use super::kinds::*;
use crate::compare::launches::{Agreement, Launches};
use crate::compare::table::{row_of, run_row};
use crate::compare::{Place, Subject, Table, TableKind};
use crate::findings::{self, Finding, Impact, RowRef, Severity};
use crate::report::{BuildOrigin, Located, Report, Run, RunBuild};
use crate::spellings::RunKey;
use crate::usage::{Lack, Usage};
use crate::words::{as_clause, brief_title, series, shortened};

/// A fleet's runs mostly fail alike.
const MOST_TOLD: usize = 4;

#[derive(Clone, Copy)]
struct Side<'a> {
    number: usize,
    name: &'a str,
    report: &'a Report,
}

pub struct Programs<'a> {
    sides: Vec<Side<'a>>,
    runs: Vec<(Side<'a>, &'a Run)>,
    tables: &'a [Table],
}

impl<'a> Programs<'a> {
    pub fn new(machines: &[Subject<'a>], names: &'a [String], tables: &'a [Table]) -> Self {
        let side = |machine: &Subject<'a>| Side {
            number: machine.place.report,
            name: &names[machine.place.report],
            report: machine.report,
        };
        let sides: Vec<_> = machines.iter().map(side).collect();
        let runs = sides.iter().filter_map(|side| Some((*side, side.report.run.as_ref()?))).collect();
        Self { sides, runs, tables }
    }

    pub fn launches(&self) -> Option<Launches> {
        Launches::of(&self.runs.iter().map(|(side, run)| (side.name, *run)).collect::<Vec<_>>())
    }

    /// Puts what is about the program before the differences between the machines.
    pub fn rank(&self, mut differences: Vec<Finding>, launches: Option<&Launches>) -> Vec<Finding> {
        // Where the program got a device on every side, other platforms did not keep it from running.
        let has_chosen = |Side { report, .. }: &Side| {
            report.run.iter().any(|run| !run.chosen.is_empty())
                || report.replay.iter().any(|own| !own.devices.is_empty())
        };
        if self.sides.iter().all(has_chosen) {
            let is_of_setup = |row: &RowRef| self.tables[row.table].kind == TableKind::Setup;
            let others = differences
                .iter_mut()
                .filter(|own| own.impact == Some(Impact::WillNotRun) && own.row.as_ref().is_some_and(is_of_setup));
            others.for_each(|own| (own.impact, own.severity) = (Some(Impact::Other), Severity::Note));
        }
        let mut differences = [self.others(), differences].concat();
        differences.sort_by_key(|difference| difference.impact);
        [self.leading(launches), differences].concat()
    }

    /// What answers the user's question, and so comes before all else.
    fn leading(&self, launches: Option<&Launches>) -> Vec<Finding> {
        let mut found: Vec<_> =
            self.runs.iter().filter_map(|(side, run)| self.failure(*side, run)).take(MOST_TOLD).collect();
        let Some(model) = self.model() else { return found };
        found.extend(
            self.sides
                .iter()
                .filter(|side| side.report.run.is_none())
                .filter_map(|side| self.needs(model, *side))
                .take(MOST_TOLD),
        );
        found.extend(launches.and_then(|launches| self.results(launches)));
        found
    }

    /// The run that shows best what the program needs.
    fn model(&self) -> Option<(Side<'a>, &'a Run)> {
        self.runs.iter().rev().max_by_key(|(_, run)| (run.has_succeeded(), run.launches > 0)).copied()
    }

    fn in_run(&self, finding: Finding, key: RunKey) -> Finding {
        Finding { row: run_row(self.tables, &key), ..finding }
    }

    fn on_device(&self, finding: Finding, side: Side, at: Located, lack: &Lack) -> Finding {
        Finding { row: row_of(self.tables, Place::of_device(side.number, at.index), &lack.key), ..finding }
    }

    /// What the device that fits best still lacks. A program can often choose another device, so all must lack something.
    fn lacks(usage: &Usage, report: &'a Report) -> Option<(Located<'a>, Vec<Lack>)> {
        let each = report.program_devices().into_iter().map(|at| (at, usage.lacked_by(at.device)));
        each.min_by_key(|(_, lacks)| lacks.len()).filter(|(_, lacks)| !lacks.is_empty())
    }

    fn failure(&self, side: Side<'a>, run: &'a Run) -> Option<Finding> {
        let own = findings::of_program(side.report)
            .into_iter()
            .next()
            .filter(|own| own.severity == Severity::Error || !run.has_succeeded() || run.launches == 0)?;
        let working =
            self.model().filter(|(other, run)| other.number != side.number && run.has_succeeded() && run.launches > 0);
        if working.is_none() && self.sides.iter().all(|other| other.report.run.as_ref() == Some(run)) {
            return None;
        }
        let lead = match working {
            Some((other, model)) => format!("{} works on {}. On {}", model.program, other.name, side.name),
            None => format!("On {}", side.name),
        };
        let lacks = working
            .filter(|_| findings::is_a_guess(&own))
            .and_then(|(_, model)| Self::lacks(&Usage::proven_by(model), side.report));
        // A program that never chose a device was not stopped by what one lacks, unless it had only that one.
        if let Some((at, lacks)) = lacks.filter(|_| !run.chosen.is_empty() || run.offered.len() == 1) {
            let title = format!("{lead} it fails: it needs {}", lacks[0].told_of(&brief_title(at)));
            let meaning = "No OpenCL call failed. The run that works used this, so the program probably looked for it and gave up.";
            let evidence = lacks[1..]
                .iter()
                .map(|lack| format!("It also uses {}", lack.told_of("this device")))
                .chain([own.title]);
            return Some(self.on_device(PROGRAM_FAILS.with(title, meaning).evidence(evidence), side, at, &lacks[0]));
        }
        let meaning = own.meaning.iter().chain(&own.remedy).cloned().collect::<Vec<_>>().join(" ");
        let contrast = working.map(|(other, model)| {
            format!(
                "On {} it was offered {} and used {}",
                other.name,
                series(model.offered.iter().map(ToString::to_string), 2),
                series(model.chosen.iter().map(ToString::to_string), 2)
            )
        });
        let finding = PROGRAM_FAILS.with(format!("{lead}, {}", as_clause(&own.title)), &meaning);
        Some(self.in_run(
            finding.evidence(own.evidence.into_iter().take(2).chain(contrast)),
            own.shown_in_run.unwrap_or(RunKey::Ending),
        ))
    }

    fn needs(&self, (model_side, model): (Side, &Run), side: Side<'a>) -> Option<Finding> {
        let (at, lacks) = Self::lacks(&Usage::proven_by(model), side.report)?;
        let title =
            format!("{} uses {}", model.program, lacks[0].told_of(&format!("{} on {}", brief_title(at), side.name)));
        let meaning = if lacks[0].is_limit {
            format!(
                "It used that much on {}. It fails there unless it asks for the limit and keeps within it.",
                model_side.name
            )
        } else {
            format!("It used that on {}. It fails there unless it has another way.", model_side.name)
        };
        let evidence = lacks.iter().map(|lack| format!("It uses {}", lack.told_of("this device")));
        Some(self.on_device(PROGRAM_NEEDS.with(title, &meaning).evidence(evidence), side, at, &lacks[0]))
    }

    fn results(&self, launches: &Launches) -> Option<Finding> {
        let parting = launches.parting.as_ref()?;
        let ((one, one_run), (other, other_run)) = (self.runs[0], self.runs[parting.run]);
        let (kernel, ordinal) = (&parting.kernel, parting.mark.ordinal);
        let (title, meaning) = if parting.mark.agreement == Agreement::Differs {
            (
                format!(
                    "Kernel {kernel} is the first whose results differ: its launch {ordinal} has the same inputs on {} and {}",
                    one.name, other.name
                ),
                "So the difference arises in this kernel. Later kernels may matter more to the program's output.",
            )
        } else {
            (
                format!(
                    "Kernel {kernel} is the first whose results differ, but its launch {ordinal} already has other inputs on {} and {}",
                    one.name, other.name
                ),
                "So the difference arises earlier: in the program's own data or arguments, or in a launch that was not sampled.",
            )
        };
        let arguments = series(parting.arguments.iter().map(ToString::to_string), 6);
        let culprits = launches.culprits();
        let evidence = [
            Some(format!(
                "It is launch {} of {} on {}, and the arguments that differ are: {arguments}",
                parting.mark.position, one_run.launches, one.name
            )),
            (!culprits.is_empty()).then(|| format!("Other results from the same inputs: {culprits}")),
            build_of(one_run, kernel).zip(build_of(other_run, kernel)).map(|(one, other)| {
                match (same_source(one, other), one.options == other.options) {
                    (None, _) => {
                        "It came from a binary, so its source is not known. Clear the program's cache to see it".into()
                    }
                    (Some(true), true) => "Its source and its options are the same".into(),
                    (Some(true), false) => "Its source is the same, but its options are not".into(),
                    (Some(false), _) => "Its source is not the same".to_string(),
                }
            }),
        ];
        Some(self.in_run(
            RESULTS_DIFFER.with(title, meaning).evidence(evidence.into_iter().flatten()),
            RunKey::Kernel(kernel.clone()),
        ))
    }

    /// The other ways in which the first two runs part.
    fn others(&self) -> Vec<Finding> {
        let [(one, one_run), (other, other_run), ..] = self.runs[..] else { return Vec::new() };
        let both = |told: &dyn Fn(&Run) -> String| {
            format!("{} on {}; {} on {}", told(one_run), one.name, told(other_run), other.name)
        };
        let mut found = Vec::new();
        let mut say = |title: String, meaning: &str, key| found.push(self.in_run(RUNS_PART.with(title, meaning), key));
        if one_run.chosen != other_run.chosen && !one_run.chosen.is_empty() && !other_run.chosen.is_empty() {
            let chosen = both(&|run| series(run.chosen.iter().map(ToString::to_string), 2));
            say(
                format!("The program used {chosen}"),
                "Each driver has its own compiler and math library.",
                RunKey::Chosen,
            );
        }
        let pairs = one_run.kernels.iter().filter_map(|kernel| {
            Some((&kernel.name, build_of(one_run, &kernel.name)?, build_of(other_run, &kernel.name)?))
        });
        let number = |build: &RunBuild| one_run.builds.iter().position(|own| own == build).unwrap_or(0) + 1;
        if let Some((kernel, build, _)) = pairs.clone().find(|(_, one, other)| same_source(one, other) == Some(false)) {
            let meaning = "The program is of another version, or writes its kernels for each device.";
            say(format!("Kernel {kernel} was built from other source"), meaning, RunKey::Source(number(build)));
        }
        if let Some((kernel, build, theirs)) = pairs.clone().find(|(_, one, other)| one.options != other.options) {
            let only = |own: &RunBuild, other: &RunBuild| {
                let words = own
                    .options
                    .split_whitespace()
                    .filter(|word| !other.options.split_whitespace().any(|theirs| theirs == *word));
                Some(shortened(&words.collect::<Vec<_>>().join(" "), 80))
                    .filter(|words| !words.is_empty())
                    .unwrap_or("nothing more".into())
            };
            let title = format!(
                "Kernel {kernel} was built with other options: {} on {}; {} on {}",
                only(build, theirs),
                one.name,
                only(theirs, build),
                other.name
            );
            say(title, "Options change what a kernel computes, and whether it builds.", RunKey::Options(number(build)));
        }
        let launches = |run: &Run, name: &str| {
            run.kernels.iter().find(|kernel| kernel.name == name).map_or(0, |kernel| kernel.launches)
        };
        let mut kernels = one_run.kernels.iter().chain(&other_run.kernels).map(|kernel| &kernel.name);
        if let Some(kernel) = kernels
            .find(|name| launches(one_run, name) != launches(other_run, name))
            .filter(|_| one_run.has_succeeded() && other_run.has_succeeded())
        {
            let title = format!(
                "The launches of kernel {kernel} differ in number: {}",
                both(&|run| launches(run, kernel).to_string())
            );
            say(
                title,
                "The program took another path, had other input, or tunes itself by time.",
                RunKey::Kernel(kernel.clone()),
            );
        }
        found
    }
}

fn build_of<'a>(run: &'a Run, kernel: &str) -> Option<&'a RunBuild> {
    run.builds.iter().find(|build| build.code == 0 && build.kernels.contains(kernel))
}

/// `None` where a binary hides it.
fn same_source(one: &RunBuild, other: &RunBuild) -> Option<bool> {
    (one.origin != BuildOrigin::Binary && other.origin != BuildOrigin::Binary).then(|| one.digest == other.digest)
}
