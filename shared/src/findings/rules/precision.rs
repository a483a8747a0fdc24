//! Math built-ins that break the specification.

use super::{Finding, Kind, Severity};
use crate::math::COMMON_FUNCTIONS;
use crate::report::{Accuracy, Device, Form, HexFloat, Located, Mode, PrecisionRow, Report, Sample, Verdict};
use crate::words::{call, decimal, decimal_call, series};

const FAILURE: Kind = Kind {
    id: "precision-failure",
    when: "A function exceeds its limit at a named input. An error with default options, a warning with others.",
};
const SPECIAL: Kind = Kind {
    id: "special-values",
    when: "A function misses a prescribed zero, infinity, NaN or sign. A note if only signs of zero are wrong, or the sign of `lgamma_r` at a pole.",
};
pub const KINDS: &[Kind] = &[FAILURE, SPECIAL];

/// An error above this is no matter of last bits.
const GROSS_ULP: f64 = 1000.0;
/// A lane this much larger than the wrong one is worth naming.
const DWARFING: f64 = 1e6;

/// One form of one row that is at fault, with the call that shows it.
struct Fault<'a> {
    row: &'a PrecisionRow,
    form: Form,
    accuracy: &'a Accuracy,
    sample: &'a Sample,
}

/// The default mode first, and a vector form only where the scalar one is innocent.
fn faults<'a>(device: &'a Device, shown_by: impl Fn(&'a Accuracy) -> Option<&'a Sample>) -> Vec<Fault<'a>> {
    let first = |row: &'a PrecisionRow| {
        row.each_form().find_map(|(form, accuracy)| Some(Fault { row, form, accuracy, sample: shown_by(accuracy)? }))
    };
    let mut faults: Vec<_> = device.precision.iter().filter_map(first).collect();
    faults.sort_by_key(|fault| fault.row.mode != Mode::Default);
    faults
}

impl Fault<'_> {
    fn is_gross(&self) -> bool {
        self.sample.ulp.is_some_and(|ulp| ulp.0 > GROSS_ULP)
    }

    /// "In a float4, sin(0.0001) gives 0.0128, not 0.0001, when another lane is 1e30".
    fn story(&self) -> String {
        let Self { row, sample, .. } = self;
        let (c_type, call) = (row.float.c_name(), decimal_call(&row.function, sample));
        let options =
            if row.mode == Mode::Default { String::new() } else { format!(" with {}", row.mode.build_option()) };
        if self.form == Form::Scalar {
            return format!("In {c_type}{options}, {call}");
        }
        let own = sample.input.first().map_or(f64::INFINITY, |input| input.0.abs().max(1.0));
        let lanes = sample.lanes.iter().filter_map(|lane| Some(lane.first()?.0)).filter(|lane| lane.is_finite());
        let trigger = match lanes.max_by(|one, other| one.abs().total_cmp(&other.abs())) {
            Some(lane) if self.is_gross() && lane.abs() > DWARFING * own => {
                format!(", when another lane is {}", decimal(lane, 2))
            }
            _ => format!("; a single {c_type} is right"),
        };
        format!("In a {c_type}{}{options}, {call}{trigger}", sample.lanes.len())
    }

    fn evidence(&self) -> String {
        let excess =
            self.sample.ulp.zip(self.row.limit).filter(|_| self.accuracy.violation.as_ref() == Some(self.sample));
        let excess = excess.map(|(ulp, limit)| format!("; off by {ulp} ULP, limit: {limit}")).unwrap_or_default();
        format!("{}{excess}. Exactly: {}", self.story(), call(&self.row.function, self.sample))
    }

    /// A sign that next to no program looks at: a zero's, or the one that `lgamma_r` gives at a pole.
    fn is_only_a_sign(&self) -> bool {
        let is_pole = |values: &[HexFloat]| values.first().is_some_and(|value| value.0 == f64::INFINITY);
        self.accuracy.special.as_ref().is_some_and(|special| special.wrong_values == 0)
            || (self.row.function == "lgamma_r" && is_pole(&self.sample.result) && is_pole(&self.sample.expected))
    }

    fn is_at_ordinary_arguments(&self) -> bool {
        self.sample.input.iter().chain(self.sample.expected.first()).all(|value| value.0.is_normal())
    }
}

fn functions(faults: &[Fault]) -> String {
    series(faults.iter().map(|fault| &fault.row.function), 4)
}

/// Tells the first fault's story, and links to the functions.
fn told(finding: Finding, at: Located, faults: &[Fault]) -> Option<Finding> {
    let finding = finding.meaning(faults.first()?.story() + ".").evidence(faults.iter().map(Fault::evidence));
    Some(finding.shown_by(Some(at.index), faults.iter().map(|fault| fault.row.key())))
}

/// A device's functions that are beyond their limits, worst first.
pub(crate) struct Excess<'a> {
    faults: Vec<Fault<'a>>,
}

impl<'a> Excess<'a> {
    pub fn of(device: &'a Device, is_wanted: impl Fn(&PrecisionRow) -> bool) -> Option<Self> {
        let mut faults = faults(device, |form| form.violation.as_ref().filter(|_| form.verdict == Verdict::Fail));
        faults.retain(|fault| is_wanted(fault.row));
        // Gross errors lead, and among them the functions that most programs call.
        let rarity = |fault: &Fault| {
            COMMON_FUNCTIONS.iter().position(|name| *name == fault.row.function).unwrap_or(COMMON_FUNCTIONS.len())
        };
        faults.sort_by_key(|fault| (fault.row.mode != Mode::Default, !fault.is_gross(), rarity(fault)));
        (!faults.is_empty()).then_some(Self { faults })
    }

    fn is_by_default(&self) -> bool {
        self.faults[0].row.mode == Mode::Default
    }

    /// Names the functions that fail with default options, or else those that fail with others.
    pub fn title(&self, device: &str) -> String {
        let by_default = self.faults.iter().take_while(|fault| fault.row.mode == Mode::Default).count();
        let (named, when) = match by_default {
            0 => (&self.faults[..], format!(" with {}", self.faults[0].row.mode.build_option())),
            _ => (&self.faults[..by_default], String::new()),
        };
        format!("Less accurate than the specification allows on {device}{when}: {}", functions(named))
    }

    pub fn story(&self) -> String {
        self.faults[0].story() + "."
    }

    pub fn evidence(&self) -> impl Iterator<Item = String> {
        self.faults.iter().map(Fault::evidence)
    }

    pub fn keys(&self) -> Vec<String> {
        self.faults.iter().map(|fault| fault.row.key()).collect()
    }
}

fn failures(at: Located) -> Option<Finding> {
    let excess = Excess::of(at.device, |_| true)?;
    let severity = if excess.is_by_default() { Severity::Error } else { Severity::Warning };
    let remedy = "If your program calls these on such inputs, use another driver or other options. Tell the vendor, with this report.";
    told(FAILURE.with(severity, excess.title(&at.title())).remedy(remedy), at, &excess.faults)
}

fn special_values(at: Located, mut faults: Vec<Fault>) -> Option<Finding> {
    faults.sort_by_key(Fault::is_only_a_sign);
    let (severity, what) = if faults.first()?.is_only_a_sign() {
        (Severity::Note, "The sign at some zeros or poles is")
    } else {
        (Severity::Warning, "Some special values are")
    };
    let finding = SPECIAL.with(severity, format!("{what} not as prescribed on {}: {}", at.title(), functions(&faults)));
    let remedy = "This matters only where a program meets zeros, infinities, NaNs or arguments outside a function's domain. Guard those calls.";
    told(finding.remedy(remedy), at, &faults)
}

/// The sign that `lgamma_r` gives is prescribed everywhere.
fn ordinary_values(at: Located, faults: &[Fault]) -> Option<Finding> {
    let title = format!("A prescribed result is wrong at ordinary arguments on {}: {}", at.title(), functions(faults));
    let remedy = "Compute that result another way, and tell the vendor, with this report.";
    told(SPECIAL.with(Severity::Warning, title).remedy(remedy), at, faults)
}

pub fn find(report: &Report) -> Vec<Finding> {
    let of_device = |at: Located| {
        let wrong = faults(at.device, |form| form.wrong_special_values()?.examples.first());
        let (ordinary, special): (Vec<_>, _) = wrong.into_iter().partition(Fault::is_at_ordinary_arguments);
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
            [
                "In float, sin(1) gives 1, not 1; off by 40.00 ULP, limit: 4 ULP. Exactly: sin(0x1p+0) gave 0x1p+0, not 0x1p+0"
            ]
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

    fn sample(input: f64, result: &[f64], expected: &[f64], lanes: &[f64]) -> Sample {
        let exact = |values: &[f64]| values.iter().copied().map(HexFloat).collect();
        let lanes = lanes.iter().map(|lane| vec![HexFloat(*lane)]).collect();
        Sample { input: exact(&[input]), result: exact(result), expected: exact(expected), ulp: Some(Ulp(1e9)), lanes }
    }

    #[test]
    fn a_fault_of_the_vector_form_names_the_lane_that_sets_it_off() {
        let story = |lanes| {
            let mut row = precision_row("sin", 1.0, Verdict::Pass, "a");
            let violation = Some(sample(1e-4, &[0.012_801], &[1e-4], lanes));
            row.vector = Some(Accuracy { verdict: Verdict::Fail, violation, ..Accuracy::default() });
            fires(&with_changed_device(|device| device.precision.push(row)), "precision-failure").meaning.unwrap()
        };
        assert_eq!(
            story(&[1e-4, 1e30, 2.0, 2.0]),
            "In a float4, sin(0.0001) gives 0.0128, not 0.0001, when another lane is 1e30."
        );
        assert_eq!(story(&[1e-4, 2.0]), "In a float2, sin(0.0001) gives 0.0128, not 0.0001; a single float is right.");
    }

    #[test]
    fn the_sign_of_lgamma_r_at_a_pole_is_a_note() {
        let mut row = precision_row("lgamma_r", 1.0, Verdict::NoLimit, "a");
        let examples = vec![sample(-1.0, &[f64::INFINITY, 1.0], &[f64::INFINITY, 0.0], &[])];
        row.scalar.special = Some(SpecialValues { checked: 9, wrong_values: 1, wrong_zero_signs: 0, examples });
        assert_eq!(
            fires(&with_changed_device(|device| device.precision.push(row)), "special-values").severity,
            Severity::Note
        );
    }
}
