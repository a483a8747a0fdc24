//! Math built-ins that break the specification.

use super::{Finding, Kind, Severity};
use crate::report::{Accuracy, Located, Mode, PrecisionRow, Report, Sample, Verdict};
use crate::words::{call, series};

const FAILURE: Kind = Kind {
    id: "precision-failure",
    when: "A function exceeds its limit at a named input. An error with default options, a warning with others.",
};
const SPECIAL: Kind = Kind {
    id: "special-values",
    when: "A function misses a prescribed zero, infinity, NaN or sign. A note if only signs of zero are wrong.",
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

fn example<'a>((.., accuracy): &Form<'a>) -> Option<&'a Sample> {
    accuracy.special.as_ref()?.examples.first()
}

fn examples(forms: &[Form]) -> Vec<String> {
    let line = |form @ (row, ..): &Form| Some(format!("{}: {}", context(form), call(&row.function, example(form)?)));
    forms.iter().filter_map(line).collect()
}

fn special_values(at: Located, mut forms: Vec<Form>) -> Option<Finding> {
    let only_signs = |(.., form): &Form| form.wrong_special_values().is_some_and(|special| special.wrong_values == 0);
    forms.sort_by_key(only_signs);
    let (severity, what) = if only_signs(forms.first()?) {
        (Severity::Note, "The sign of some zeros is")
    } else {
        (Severity::Warning, "Some special values are")
    };
    let finding = SPECIAL.with(severity, format!("{what} not as prescribed on {}: {}", at.title(), functions(&forms)));
    let remedy = "This matters only where a program meets zeros, infinities, NaNs or arguments outside a function's domain. Guard those calls.";
    Some(finding.evidence(examples(&forms)).remedy(remedy))
}

/// The sign that `lgamma_r` gives is prescribed everywhere.
fn ordinary_values(at: Located, forms: &[Form]) -> Option<Finding> {
    let title = format!("A prescribed result is wrong at ordinary arguments on {}: {}", at.title(), functions(forms));
    let remedy = "Compute that result another way, and tell the vendor, with this report.";
    (!forms.is_empty()).then(|| SPECIAL.with(Severity::Warning, title).evidence(examples(forms)).remedy(remedy))
}

pub fn find(report: &Report) -> Vec<Finding> {
    let is_ordinary =
        |sample: &Sample| sample.input.iter().chain(sample.expected.first()).all(|value| value.0.is_normal());
    let of_device = |at: Located| {
        let wrong = guilty(at, |form| form.wrong_special_values().is_some());
        let (ordinary, special): (Vec<_>, _) =
            wrong.into_iter().partition(|form| example(form).is_some_and(is_ordinary));
        [failures(at), ordinary_values(at, &ordinary), special_values(at, special)]
    };
    report.devices().flat_map(of_device).flatten().collect()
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
        let special = |input, wrong_values, wrong_zero_signs| {
            let mut row = precision_row("ceil", 0.0, Verdict::Pass, "a");
            row.scalar.special = Some(SpecialValues {
                checked: 9,
                wrong_values,
                wrong_zero_signs,
                examples: vec![Sample { input: vec![HexFloat(input)], ..row.scalar.worst.clone().unwrap() }],
            });
            with(row)
        };
        assert_eq!(
            [special(0.0, 1, 0), special(0.0, 0, 1)].map(|report| fires(&report, "special-values").severity),
            [Severity::Warning, Severity::Note]
        );
        assert!(fires(&special(1.4, 1, 0), "special-values").title.contains("at ordinary arguments"));
        quiet(&special(0.0, 0, 0));
    }
}
