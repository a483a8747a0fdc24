//! What replays show about each kernel.

use super::advice;
use super::kinds::*;
use crate::compare::Table;
use crate::compare::causes::{Cause, Changes, Experiments};
use crate::compare::replayed::{Case, Replayed};
use crate::compare::table::{row_of, run_row};
use crate::findings::{Finding, RowRef};
use crate::known::omissions;
use crate::report::{Attempt, Change, Failure, ReplayKernel};
use crate::words::{count, series};

/// The specification leaves no room in these built-ins' results.
#[rustfmt::skip]
const EXACT: [&str; 28] = [
    "barrier", "ceil", "copysign", "fabs", "fdim", "floor", "fma", "fmod", "fract", "frexp", "ilogb", "isnan", "ldexp", "logb", "modf",
    "nextafter", "printf", "read_imagei", "read_imageui", "remainder", "remquo", "rint", "round", "trunc", "vload_half", "write_imagei",
    "write_imageui", "nan",
];

struct Teller<'a> {
    replayed: &'a Replayed<'a>,
    tables: &'a [Table],
}

pub(in crate::compare) fn replays(replayed: &Replayed, tables: &[Table]) -> Vec<Finding> {
    let teller = Teller { replayed, tables };
    let mut found: Vec<_> = replayed.cases.iter().filter_map(|case| teller.failure(case)).collect();
    let (mut departing, mut agreeing, mut mended) = (Vec::new(), Vec::new(), Vec::new());
    for case in &replayed.cases {
        let sides: Vec<_> = case.results().map(|(side, _)| side).collect();
        if let Some(race) = teller.race(case) {
            found.push(race);
        } else if teller.experiments(case, &sides).agree_after(&Changes::new()) == Some(false) && !sides.is_empty() {
            let told = teller.difference(case, &sides);
            mended.extend(
                told.iter().filter(|own| own.id == KERNEL_DIFFERS.id).map(|own| (case.kernel, own.changes.clone())),
            );
            found.extend(told);
        } else if case.largest().is_some() {
            departing.push(case);
        } else if sides.len() == replayed.sides.len()
            && (sides.len() > 1 || case.results().any(|(_, own)| own.is_compared))
        {
            agreeing.push(case);
        }
    }
    found.extend(all_remedies(&mended));
    found.extend(teller.departures(&departing));
    found.extend(teller.agreement(&agreeing));
    found.extend(teller.gaps());
    found
}

fn all_remedies(mended: &[(&ReplayKernel, Changes)]) -> Option<Finding> {
    let changes: Changes = mended.iter().flat_map(|(_, changes)| changes.clone()).collect();
    mended.iter().all(|(_, own)| *own != changes).then_some(()).filter(|()| !mended.is_empty())?;
    let kernels: Vec<_> = mended.iter().map(|(kernel, _)| *kernel).collect();
    let title = format!("The changes for {} together", series(kernels.iter().map(|kernel| &kernel.name), 3));
    let finding = KERNELS_REMEDY
        .with(title, "Each kernel was tried with its own. Run the program on both sides to confirm the whole.");
    Some(Finding { changes: changes.clone(), ..finding.remedy(advice::remedy(&kernels, &changes)) })
}

impl<'a> Teller<'a> {
    fn about(&self, case: &Case, finding: Finding) -> Finding {
        Finding { row: run_row(self.tables, &case.key()), ..finding }
    }

    fn captured_on(&self) -> String {
        series(self.replayed.sides.iter().flat_map(|side| &side.replay.captured_on).map(ToString::to_string), 2)
    }

    fn experiments(&self, case: &Case<'a>, sides: &[usize]) -> Experiments<'a> {
        let stand_ins = |side: usize| &self.replayed.sides[side].replay.stand_ins;
        Experiments {
            runs: sides.iter().filter_map(|side| Some((*side, case.runs[*side]?))).collect(),
            has_same_stand_ins: sides.iter().all(|side| stand_ins(*side) == stand_ins(sides[0])),
        }
    }

    fn size(&self, case: &Case) -> Option<String> {
        let (side, largest) = case.largest()?;
        Some(format!("On {}, against the capture, {largest}", self.replayed.sides[side].name))
    }

    fn failure(&self, case: &Case) -> Option<Finding> {
        let faults: Vec<_> =
            case.runs.iter().enumerate().filter_map(|(side, run)| Some((side, (*run)?.outcome.fault()?))).collect();
        let (first, failure) = *faults.first()?;
        let how = |failure: &Failure| match failure {
            Failure::Crashed { .. } => "crashes",
            Failure::TimedOut { .. } => "hangs",
            _ if failure.is_build_error() => "does not build",
            _ => "fails",
        };
        let alike: Vec<_> = faults.iter().filter(|(_, own)| how(own) == how(failure)).map(|(side, _)| *side).collect();
        let device = self.replayed.sides[first].subject.device?;
        let lack = crate::usage::Usage::of_kernel(case.kernel)
            .lacked_by(device)
            .into_iter()
            .next()
            .filter(|_| failure.is_build_error());
        let detail = match failure {
            Failure::Crashed { how, .. } => how.clone(),
            _ => failure.log_headline().unwrap_or(failure.to_string()),
        };
        let why = lack.map(|lack| format!("its source uses {}", lack.told_of("that device")));
        let title = format!(
            "Kernel {} {} on {}: {}",
            case.name,
            how(failure),
            self.replayed.names(&alike),
            why.unwrap_or(detail)
        );
        let running: Vec<_> = case.results().map(|(side, _)| side).collect();
        let meaning = match (&running[..], failure.is_fatal()) {
            ([], true) => "The kernel may stray from its memory or never end, or the driver may be at fault.".into(),
            ([], false) => format!("It was captured on {}.", self.captured_on()),
            (_, true) => format!(
                "It runs on {}. A kernel that strays from its memory can get away with it there.",
                self.replayed.names(&running)
            ),
            (_, false) => format!("It runs on {}.", self.replayed.names(&running)),
        };
        let evidence = faults.iter().flat_map(|(side, own)| {
            [format!("On {}: {own}", self.replayed.sides[*side].name)].into_iter().chain(own.log_evidence())
        });
        Some(self.about(case, KERNEL_FAILS.with(title, &meaning).evidence(evidence)))
    }

    fn race(&self, case: &Case) -> Option<Finding> {
        let racing: Vec<_> = case.results().filter(|(_, own)| !own.repeats_agree).map(|(side, _)| side).collect();
        racing.first()?;
        let title = format!(
            "Kernel {} has a race, or uses unset memory: on {}, repeats from the same inputs disagree",
            case.name,
            self.replayed.names(&racing)
        );
        let meaning = "Its result depends on the order of its work-items, as with a missing barrier or a sum made by atomics, \
                       or on variables or padding that it never set. That is not the driver's math.";
        let remedy = "Look for places that one work-item writes and another reads or writes. Oclgrind finds many with --data-races and --uninitialized.";
        Some(self.about(case, KERNEL_RACES.with(title, meaning).evidence(self.size(case)).remedy(remedy)))
    }

    /// Where nothing makes all of the sides agree, each may still have a cause against the first.
    fn difference(&self, case: &Case<'a>, sides: &[usize]) -> Vec<Finding> {
        let all = self.experiments(case, sides);
        if sides.len() == 2 || all.cause() != Cause::NotFound {
            return vec![self.explained(case, &all)];
        }
        let mut digests = std::collections::HashSet::new();
        let distinct: Vec<_> =
            case.results().filter(|(_, own)| digests.insert(&own.digest)).map(|(side, _)| side).collect();
        distinct[1..]
            .iter()
            .map(|other| self.explained(case, &self.experiments(case, &[distinct[0], *other])))
            .collect()
    }

    fn explained(&self, case: &Case, experiments: &Experiments) -> Finding {
        let sides: Vec<_> = experiments.runs.iter().map(|(side, _)| *side).collect();
        let (name, between) = (&case.name, self.replayed.names(&sides));
        let export = format!(
            "`probe replay CAPTURE --export FOLDER --launch {}` writes a C program for the vendor.",
            case.kernel.name
        );
        let finding = match experiments.cause() {
            Cause::Changes { enough, needed } => self.mended(case, experiments, &sides, enough, needed),
            Cause::GroupSize => KERNEL_RACES
                .with(
                    format!("Kernel {name} differs, and its results depend on a work-group size that the program leaves to the driver"),
                    "That is a race or an order of summation, not the driver's math.",
                )
                .evidence(self.size(case))
                .remedy("Pass a local size. If the results should not depend on it, look for a missing barrier or a place that two work-items write."),
            Cause::Compiler { enough } => {
                let suspects = self.replayed.names(&experiments.moved_by(&Change::NoOptimiser, &enough));
                let suspects = if suspects.is_empty() { &between } else { &suspects };
                let finding = COMPILER_SUSPECTED.with(
                    format!("Kernel {name} differs only when it is optimised: a suspected compiler fault on {suspects}"),
                    "A kernel with undefined behaviour, such as an unset variable, an overflow or a missing barrier, looks the same.",
                );
                let remedy = format!("{} {export}", advice::remedy(&[case.kernel], &enough));
                Finding { changes: enough, ..finding.evidence(self.size(case)).remedy(remedy) }
            }
            Cause::NotFound => KERNEL_UNEXPLAINED
                .with(
                    format!("Kernel {name} differs between {between}, and its cause was not found"),
                    "The inputs were the same, so the difference arises in this kernel. No change that was tried makes them agree.",
                )
                .evidence(self.size(case).into_iter().chain(self.untried(case, experiments)))
                .remedy(format!("Look for what OpenCL leaves open, such as a conversion out of range or an order of work-items. {export}")),
        };
        self.about(case, finding)
    }

    fn untried(&self, case: &Case, experiments: &Experiments) -> Vec<String> {
        let usual = experiments.usual();
        let is_open =
            |name: &&String| !usual.contains(&Change::StandIn((*name).clone())) && !EXACT.contains(&name.as_str());
        let open = series(case.kernel.calls.keys().filter(is_open), 8);
        let failed = experiments.runs.iter().filter_map(|(side, run)| {
            let failure = run
                .variants
                .iter()
                .find_map(|own| if let Attempt::Failed(failure) = &own.digest { Some(failure) } else { None })?;
            Some(format!(
                "Not all variants ran on {}: {}",
                self.replayed.sides[*side].name,
                failure.log_headline().unwrap_or(failure.to_string())
            ))
        });
        let releases = (!experiments.has_same_stand_ins)
            .then(|| "The stand-ins were not compared. Replay both sides with one release".into());
        let open =
            (!open.is_empty()).then(|| format!("It calls these, which were not replaced and may differ: {open}"));
        releases.into_iter().chain(failed).chain(open).collect()
    }

    fn mended(
        &self,
        case: &Case,
        experiments: &Experiments,
        sides: &[usize],
        enough: Changes,
        needed: Changes,
    ) -> Finding {
        let split = |change: &Change| {
            let moved = experiments.moved_by(change, &enough);
            let rest: Vec<_> = sides.iter().copied().filter(|side| !moved.contains(side)).collect();
            (!moved.is_empty() && !rest.is_empty()).then(|| (self.replayed.names(&moved), self.replayed.names(&rest)))
        };
        let unsure = series(enough.difference(&needed).map(Change::to_string), 8);
        let title = if needed.is_empty() {
            format!("Kernel {} differs because of one or more of {unsure}", case.name)
        } else {
            format!("Kernel {} differs because {}", case.name, advice::reasons(&needed, split))
        };
        let size = self.size(case).map(|size| size + ". ").unwrap_or_default();
        let changed = if enough.len() == 1 { "change" } else { "changes" };
        let meaning = format!("{size}With the {changed} below, {} gave the same bits.", self.replayed.names(sides));
        let rows = needed.iter().flat_map(|change| {
            advice::row_keys(case.kernel, change).into_iter().find_map(|key| self.measured(sides, &key))
        });
        let (see_also, measured): (Vec<_>, Vec<_>) = rows.unzip();
        let unsure = (!needed.is_empty() && !unsure.is_empty())
            .then(|| format!("It was tried only together with {unsure}, which may not be needed"));
        let evidence = advice::where_used(case.kernel, &needed).into_iter().chain(measured).chain(unsure);
        let finding =
            KERNEL_DIFFERS.with(title, &meaning).evidence(evidence).remedy(advice::remedy(&[case.kernel], &enough));
        Finding { see_also, changes: enough, ..finding }
    }

    /// A row of the devices' own measurements, if the sides differ in it.
    fn measured(&self, sides: &[usize], key: &str) -> Option<(RowRef, String)> {
        let cell = |side: &usize| {
            let side = &self.replayed.sides[*side];
            let at = row_of(self.tables, side.subject.place, key)?;
            let (table, name) = (&self.tables[at.table], &side.name);
            let row = table.row(key)?;
            Some((at, row, &row.cells[table.column_of(side.subject.place)?], name))
        };
        let cells: Vec<_> = sides.iter().filter_map(cell).collect();
        let (at, row, first, _) = cells.first()?;
        cells.iter().any(|(_, _, cell, _)| cell.differs_from(first)).then_some(())?;
        let alike = cells.chunk_by(|one, other| one.2.text == other.2.text);
        let values: Vec<_> =
            alike.map(|own| format!("{} on {}", own[0].2.text, series(own.iter().map(|(.., name)| name), 3))).collect();
        Some((at.clone(), format!("Measured alone, {}: {}", row.label, values.join("; "))))
    }

    fn departures(&self, cases: &[&Case]) -> Option<Finding> {
        let first = cases.first()?;
        let kernels = series(cases.iter().map(|case| &case.name), 4);
        let sides: Vec<_> = first.results().map(|(side, _)| side).collect();
        let subject =
            if cases.len() == 1 { format!("Kernel {kernels} gives") } else { format!("Kernels {kernels} give") };
        let title = format!("{subject} other results on {} than in the capture", self.replayed.names(&sides));
        let is_captured = |side: &usize| {
            let own = &self.replayed.sides[*side];
            own.subject
                .platform
                .zip(own.subject.device)
                .is_some_and(|(platform, device)| own.replay.captured_on.iter().any(|at| at.is(platform, device)))
        };
        let meaning = if sides.iter().any(is_captured) {
            "The capture was made on a device of this name. Its driver may have been another, or the results depend on \
             more than the arguments, such as a race, another thread or a variable at program scope."
                .into()
        } else {
            format!("The inputs are the captured ones. The capture was made on {}.", self.captured_on())
        };
        let evidence = cases.iter().filter_map(|case| Some(format!("{}: {}", case.name, case.largest()?.1)));
        let remedy = "Replay it where it was captured too, and `probe diff` the two reports to learn why.";
        Some(self.about(first, CAPTURE_DIFFERS.with(title, &meaning).evidence(evidence).remedy(remedy)))
    }

    fn agreement(&self, cases: &[&Case]) -> Option<Finding> {
        let first = cases.first()?;
        let (kernels, all) = (series(cases.iter().map(|case| &case.name), 6), self.replayed.cases.len());
        let subject = match cases.len() {
            1 => format!("Kernel {kernels} gives"),
            number if number == all => format!("All {} give", count(all, "kernel")),
            _ => format!("Kernels {kernels} give"),
        };
        let sides = self.replayed.names(&Vec::from_iter(0..self.replayed.sides.len()));
        let title = match self.replayed.sides.len() {
            1 => format!("{subject} the captured results on {sides}"),
            _ => format!("{subject} the same bits on {sides}"),
        };
        let meaning = if self.replayed.sides.len() == 1 {
            "Replay the capture on the other machine too, and `probe diff` the two reports."
        } else if cases.len() == all {
            "If the program's results differ, the cause is in its own code or in launches that were not captured; `--launch` picks others."
        } else {
            "In the captured launches they add no difference of their own, and at most carry one along."
        };
        Some(self.about(first, KERNELS_AGREE.with(title, meaning)))
    }

    fn gaps(&self) -> Vec<Finding> {
        let (sides, cases) = (&self.replayed.sides, &self.replayed.cases);
        let mut found = Vec::new();
        let is_everywhere = |case: &&Case| {
            sides.iter().all(|side| side.replay.kernels.iter().any(|own| own.inputs == case.kernel.inputs))
        };
        let (common, apart): (Vec<_>, Vec<_>) = cases.iter().partition(is_everywhere);
        if !apart.is_empty() {
            let kernels = series(apart.iter().map(|case| &case.kernel.name), 4);
            let title = format!("The replays are of different captures, so {kernels} cannot be compared");
            found.push(NOT_REPLAYED.with(title, "Capture once, and replay that one file on every machine."));
        }
        let untried = |case: &'a Case<'a>| {
            case.runs.iter().zip(sides).filter_map(move |(run, side)| match run.map(|run| &run.outcome) {
                None => Some(format!("{} on {}: the replay ended first", case.name, side.name)),
                Some(Attempt::Failed(failure)) if !failure.was_tried() => {
                    Some(format!("{} on {}: {failure}", case.name, side.name))
                }
                Some(_) => None,
            })
        };
        let untried: Vec<_> = common.into_iter().flat_map(untried).collect();
        if let Some(first) = untried.first() {
            found.push(
                NOT_REPLAYED
                    .with(format!("Kernel {first}"), "Nothing is known about its results there.")
                    .evidence(untried[1..].iter().cloned()),
            );
        }
        for (what, remedy) in omissions::grouped(self.replayed.left_out.iter().copied()) {
            found.push(NOT_REPLAYED.with(what, remedy));
        }
        found
    }
}
