//! The rows about replayed kernels.

use super::attempted;
use crate::compare::replayed::{Case, Replayed};
use crate::compare::{Cell, Row, Section, State};
use crate::findings::Impact;
use crate::report::{Attempt, Change, Deviation, KernelResults, KernelRun};
use crate::spellings::RunKey;
use crate::words::{count, decimal, series};

pub(in crate::compare) fn of_replays(replayed: &Replayed) -> Vec<Row> {
    replayed.cases.iter().flat_map(kernel).collect()
}

fn kernel(case: &Case) -> [Row; 4] {
    let ordinals = series(case.kernel.launches.iter().map(u64::to_string), 5);
    let group = format!(
        "Kernel {}, {} {ordinals}",
        case.name,
        if case.kernel.launches.len() == 1 { "launch" } else { "launches" }
    );
    let row = |key: fn(String) -> RunKey, label, cell: fn(&KernelRun) -> Option<Cell>| {
        let cells =
            case.runs.iter().map(|run| run.and_then(cell).unwrap_or_else(|| Cell::bare(State::Absent, "not replayed")));
        Row::new(Section::Program, key(case.name.clone()).to_string(), label, cells.collect()).group(&group)
    };
    [
        row(RunKey::Replayed, "Results", |run| Some(attempted(&run.outcome, results)))
            .impact(Impact::OtherNumbers)
            .meaning("From the captured inputs, held against the captured results."),
        row(RunKey::Repeats, "Repeats", repeats).volatile(),
        row(RunKey::Variants, "Variants", variants).volatile().meaning("Equal hashes are equal results."),
        row(RunKey::ReplayTime, "Time", |run| {
            Some(Cell::value(format!("{} ms", decimal(run.outcome.ok()?.seconds * 1e3, 3))))
        })
        .volatile()
        .meaning("The fastest repeat of its slowest launch, with the wait for it."),
    ]
}

fn results(results: &KernelResults) -> Cell {
    let text = match &results.deviations[..] {
        [] if results.is_compared => "as captured".into(),
        [] => "runs; the capture has no results".into(),
        all => all.iter().map(Deviation::to_string).collect::<Vec<_>>().join("; "),
    };
    let first = |own: &Deviation| {
        format!("{} differs most in launch {}, first at index {}", own.output(), own.ordinal, own.first)
    };
    let lines: Vec<_> =
        [format!("Hash {}", results.digest)].into_iter().chain(results.deviations.iter().map(first)).collect();
    Cell::bare(State::Value, text).aspect("value", &results.digest).detail(Some(lines.join("\n")))
}

fn repeats(run: &KernelRun) -> Option<Cell> {
    Some(match (run.outcome.ok()?.repeats_agree, run.depends_on_group_size) {
        (false, _) => Cell::new(State::Wrong, "disagree"),
        (true, Some(true)) => Cell::value("agree, but not with other work-group sizes"),
        (true, Some(false)) => Cell::value("agree, with other work-group sizes too"),
        (true, None) => Cell::value("agree"),
    })
}

fn variants(run: &KernelRun) -> Option<Cell> {
    let lines = run.variants.iter().map(|variant| {
        let changes = variant.changes.iter().map(Change::to_string).collect::<Vec<_>>().join(", ");
        match &variant.digest {
            Attempt::Ok(digest) => format!("{digest} {changes}"),
            Attempt::Failed(failure) => format!("{changes}: {failure}"),
        }
    });
    let failed = run.variants.iter().filter(|variant| variant.digest.ok().is_none()).count();
    let rest = if failed > 0 { format!(", of which {failed} did not run") } else { String::new() };
    let cell = Cell::value(count(run.variants.len(), "variant") + &rest);
    (!run.variants.is_empty()).then(|| cell.detail(Some(lines.collect::<Vec<_>>().join("\n"))))
}
