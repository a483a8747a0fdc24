//! Precision rows without a result.

use super::{Finding, Kind, Severity};
use crate::report::{Completion, Failure, Located, Report};
use crate::words::{count, series};

const FAILED: Kind = Kind { id: "function-unusable", when: "A math built-in does not build or run, even alone." };
const BUDGET: Kind = Kind {
    id: "not-measured",
    when: "Rows were skipped because the device's time ran out, or its driver failed too often.",
};
pub const KINDS: &[Kind] = &[FAILED, BUDGET];

fn failures<'a>(at: Located<'a>) -> impl Iterator<Item = (String, &'a Failure)> {
    let rows = at.device.precision.iter().filter(move |_| at.device.broken_by().is_none());
    rows.flat_map(|row| {
        row.forms().filter_map(move |(form, accuracy)| {
            Some((format!("{} in {}{form}", row.function, row.float), accuracy.failure.as_ref()?))
        })
    })
}

fn failed(report: &Report) -> Option<Finding> {
    let faults = |at| failures(at).filter(|(_, failure)| failure.was_tried());
    let line = |(name, failure): (String, &Failure)| {
        format!("{name}: {failure} {}", failure.log_headline().unwrap_or_default()).trim().into()
    };
    let names = series(report.devices().flat_map(faults).map(|(name, _)| name), 3);
    let title = |devices| format!("Does not build or run on {devices}: {names}");
    let remedy = "A kernel that calls these fails here. Update the driver, or compute them another way.";
    FAILED.on_devices(report, Severity::Warning, |at| faults(at).map(line).collect(), title, remedy)
}

fn skipped(report: &Report) -> Option<Finding> {
    let evidence = |at: Located| {
        let skipped: Vec<_> = failures(at).filter(|(_, failure)| matches!(failure, Failure::Skipped { .. })).collect();
        let first = skipped.first().filter(|_| report.source.completion == Completion::Complete);
        Vec::from_iter(first.map(|(_, failure)| format!("{} {failure}", count(skipped.len(), "result"))))
    };
    let title = |names| format!("Some precision rows were not measured on {names}");
    BUDGET.on_devices(report, Severity::Note, evidence, title, "Raise --budget, or narrow the run with --functions.")
}

pub fn find(report: &Report) -> Vec<Finding> {
    failed(report).into_iter().chain(skipped(report)).collect()
}

#[cfg(test)]
mod tests {
    use super::super::{fires, quiet};
    use crate::fixtures::*;
    use crate::report::*;

    #[test]
    fn failed_skipped_and_unsupported_rows_are_told_apart() {
        let with = |failure| {
            with_changed_device(|device| {
                device.precision.push(PrecisionRow::new(
                    "erf",
                    crate::math::FloatType::F32,
                    Mode::Default,
                    Accuracy::not_measured(failure),
                ))
            })
        };
        assert!(fires(&with(build_failure("error: erf")), "function-unusable").title.ends_with("erf in f32"));
        fires(&with(Failure::skipped("the budget was used up")), "not-measured");
        quiet(&with(Failure::unsupported("no such mode")));
    }
}
