//! Math built-ins that break the specification.

use super::{Finding, Kind, Severity};
use crate::report::{Accuracy, Located, Mode, PrecisionRow, Report, Verdict};
use crate::words::{call, series};

const FAILURE: Kind = Kind {
    id: "precision-failure",
    when: "A function exceeds its limit at a named input. An error with default options, a warning with others.",
};
const SPECIAL: Kind = Kind {
    id: "special-values",
    when: "A function misses a prescribed zero, infinity or NaN. A note if only signs of zero are wrong.",
};
pub const KINDS: &[Kind] = &[FAILURE, SPECIAL];

type Form<'a> = (&'a PrecisionRow, &'static str, &'a Accuracy);

/// The default mode first, and a vector form only where the scalar one is innocent.
fn guilty<'a>(at: Located<'a>, is_guilty: impl Fn(&Accuracy) -> bool) -> Vec<Form<'a>> {
    let first_guilty =
        |row: &'a PrecisionRow| row.forms().find(|(_, form)| is_guilty(form)).map(|(name, form)| (row, name, form));
    let mut forms: Vec<_> = at.device.precision.iter().filter_map(first_guilty).collect();
    forms.sort_by_key(|(row, ..)| row.mode != Mode::Default);
    forms
}

fn context((row, form, _): &Form) -> String {
    format!("{} {}", row.float, row.mode.build_option()).trim().to_string() + form
}

fn functions(forms: &[Form]) -> String {
    series(forms.iter().map(|(row, ..)| &row.function), 4)
}

fn failures(at: Located) -> Option<Finding> {
    let forms = guilty(at, |form| form.verdict == Verdict::Fail);
    let by_default = forms.iter().take_while(|(row, ..)| row.mode == Mode::Default).count();
    let lines = forms.iter().filter_map(|form @ (row, _, accuracy)| {
        let sample = accuracy.violation.as_ref()?;
        Some(format!(
            "{}: {}; off by {} ULP, limit: {}",
            context(form),
            call(&row.function, sample),
            sample.ulp?,
            row.limit?
        ))
    });
    let (severity, named, when) = match by_default {
        0 => (Severity::Warning, &forms[..], format!(" with {}", forms.first()?.0.mode.build_option())),
        _ => (Severity::Error, &forms[..by_default], String::new()),
    };
    let finding = FAILURE.with(
        severity,
        format!("Less accurate than the specification allows on {}{when}: {}", at.title(), functions(named)),
    );
    Some(finding.evidence(lines).remedy("If your program calls these on such inputs, use another driver or other options. Tell the vendor, with this report."))
}

fn special_values(at: Located) -> Option<Finding> {
    let mut forms = guilty(at, |form| form.wrong_special_values().is_some());
    let only_signs = |(.., form): &Form| form.wrong_special_values().is_some_and(|special| special.wrong_values == 0);
    forms.sort_by_key(only_signs);
    let (severity, what) = if only_signs(forms.first()?) {
        (Severity::Note, "The sign of some zeros is")
    } else {
        (Severity::Warning, "Some special values are")
    };
    let lines = forms.iter().filter_map(|form @ (row, _, accuracy)| {
        Some(format!("{}: {}", context(form), call(&row.function, accuracy.special.as_ref()?.examples.first()?)))
    });
    let finding = SPECIAL.with(severity, format!("{what} not as prescribed on {}: {}", at.title(), functions(&forms)));
    Some(finding.evidence(lines).remedy("This matters only where a program meets zeros, infinities, NaNs or arguments outside a function's domain. Guard those calls."))
}

pub fn find(report: &Report) -> Vec<Finding> {
    report.devices().flat_map(|at| [failures(at), special_values(at)]).flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::super::{fires, quiet};
    use super::*;
    use crate::fixtures::*;
    use crate::report::*;

    #[test]
    fn severity_follows_the_mode_and_the_kind_of_error() {
        let with = |row| with_changed_device(|device| device.precision.push(row));
        let failing = precision_row("sin", 40.0, Verdict::Fail, "a");
        assert_eq!(
            fires(&with(failing.clone()), "precision-failure").evidence,
            ["f32: sin(0x1p+0) gave 0x1p+0, not 0x1p+0; off by 40.00 ULP, limit: 4 ULP"]
        );
        assert_eq!(
            fires(&with(PrecisionRow { mode: Mode::UnsafeMath, ..failing }), "precision-failure").severity,
            Severity::Warning
        );
        quiet(&with(precision_row("native_sin", 1e9, Verdict::NoLimit, "a")));
        let special = |wrong_values, wrong_zero_signs| {
            let mut row = precision_row("ceil", 0.0, Verdict::Pass, "a");
            row.scalar.special = Some(SpecialValues {
                checked: 9,
                wrong_values,
                wrong_zero_signs,
                examples: row.scalar.worst.iter().cloned().collect(),
            });
            with(row)
        };
        assert_eq!(
            [special(1, 0), special(0, 1)].map(|report| fires(&report, "special-values").severity),
            [Severity::Warning, Severity::Note]
        );
        quiet(&special(0, 0));
    }
}
