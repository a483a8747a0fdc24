//! Sums judgements up into the figures of a row.

use super::Exact;
use super::float::exponent_of;
use super::judge::{Error, Judge, Judgement, Special};
use super::{Arguments, Results};
use clscope_shared::report::{Accuracy, HexFloat, Sample, SpecialValues, Ulp, Verdict, significant};

/// One call with its outcome.
#[derive(Clone, Copy)]
pub struct Call {
    pub arguments: Arguments,
    pub exact: [Exact; 2],
    pub results: Results,
    /// Its place among the inputs.
    pub index: usize,
}

/// The call with the highest score so far; the first of equals.
#[derive(Clone, Copy, Default)]
struct Leader(Option<(f64, f64, Call)>);

impl Leader {
    fn offer(&mut self, score: f64, ulp: f64, call: &Call) {
        if self.0.as_ref().is_none_or(|(best, ..)| score > *best) {
            self.0 = Some((score, ulp, *call));
        }
    }

    fn merge(&mut self, other: Self) {
        other.0.iter().for_each(|(score, ulp, call)| self.offer(*score, *ulp, call));
    }
}

#[derive(Clone)]
pub struct Tally<'a> {
    judge: &'a Judge,
    worst: Leader,
    violation: Leader,
    share: Option<f64>,
    special: SpecialValues,
    wrong_value: Leader,
    wrong_sign: Leader,
    profile: Vec<Option<f64>>,
}

fn larger(one: Option<f64>, other: Option<f64>) -> Option<f64> {
    if other > one { other } else { one }
}

impl<'a> Tally<'a> {
    pub fn new(judge: &'a Judge) -> Self {
        let (worst, violation, share, special, wrong_value, wrong_sign) = Default::default();
        let profile = vec![None; judge.float.profile_edges().len() - 1];
        Self { judge, worst, violation, share, special, wrong_value, wrong_sign, profile }
    }

    pub fn add(&mut self, call: &Call) -> Judgement {
        let judgement = self.judge.judge(call.arguments, call.exact, call.results);
        match judgement {
            Judgement::Skipped => {}
            Judgement::Special(outcome) => self.add_special(outcome, call),
            Judgement::Measured(error) => {
                self.add_error(&error, call);
                if error.wrong_sign {
                    self.add_special(Special::WrongValue, call);
                }
            }
        }
        judgement
    }

    pub fn add_error(&mut self, error: &Error, call: &Call) {
        self.worst.offer(error.ulp, error.ulp, call);
        self.share = larger(self.share, error.share);
        if error.violates {
            self.violation.offer(error.share.unwrap_or_default(), error.ulp, call);
        }
        let edges = self.judge.float.profile_edges();
        // Subnormal doubles have the exponent -1023 here, which is in their band all the same.
        let band = edges[1..].partition_point(|edge| *edge <= exponent_of(call.arguments[0]));
        self.profile.get_mut(band).into_iter().for_each(|worst| *worst = larger(*worst, Some(error.ulp)));
    }

    fn add_special(&mut self, outcome: Special, call: &Call) {
        self.special.checked += 1;
        let (count, example) = match outcome {
            Special::Right => return,
            Special::WrongValue => (&mut self.special.wrong_values, &mut self.wrong_value),
            Special::WrongZeroSign => (&mut self.special.wrong_zero_signs, &mut self.wrong_sign),
        };
        *count += 1;
        // The most ordinary argument makes the clearest example.
        example.offer(-f64::from(exponent_of(call.arguments[0]).abs()), 0.0, call);
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.worst.merge(other.worst);
        self.violation.merge(other.violation);
        self.wrong_value.merge(other.wrong_value);
        self.wrong_sign.merge(other.wrong_sign);
        self.share = larger(self.share, other.share);
        self.special.checked += other.special.checked;
        self.special.wrong_values += other.special.wrong_values;
        self.special.wrong_zero_signs += other.special.wrong_zero_signs;
        self.profile.iter_mut().zip(other.profile).for_each(|(own, other)| *own = larger(*own, other));
        self
    }

    pub fn profile(&self) -> Vec<Option<Ulp>> {
        self.profile.iter().map(|worst| worst.map(|ulp| Ulp(significant(ulp, 3)))).collect()
    }

    /// `lanes` gives the inputs that shared a vector with the one at an index; none for scalars.
    pub fn accuracy<'i>(&self, lanes: impl Fn(usize) -> &'i [Arguments]) -> Accuracy {
        let shape = self.judge.function.shape;
        let written = |values: &[f64], count: usize| values[..count].iter().copied().map(HexFloat).collect::<Vec<_>>();
        let sample = |leader: Leader, with_ulp: bool| {
            leader.0.map(|(_, ulp, call)| Sample {
                input: written(&call.arguments, shape.arguments().len()),
                result: written(&call.results, shape.results().len()),
                expected: written(&call.exact.map(|exact| exact.value), shape.results().len()),
                ulp: with_ulp.then(|| rounded(ulp)),
                lanes: lanes(call.index).iter().map(|lane| written(lane, shape.arguments().len())).collect(),
            })
        };
        let examples =
            [self.wrong_value, self.wrong_sign].into_iter().filter_map(|leader| sample(leader, false)).collect();
        let max_ulp = self.worst.0.map_or(0.0, |(ulp, ..)| ulp);
        Accuracy {
            max_ulp: Some(rounded(max_ulp)),
            verdict: match self.judge.rules.limit {
                None => Verdict::NoLimit,
                Some(_) if self.violation.0.is_some() => Verdict::Fail,
                Some(_) => Verdict::Pass,
            },
            share_of_limit: self.share.map(|share| Ulp(significant(share, 3))),
            worst: sample(self.worst, true).filter(|_| max_ulp > 0.0),
            violation: sample(self.violation, true),
            special: (self.special.checked > 0).then(|| SpecialValues { examples, ..self.special.clone() }),
            digest: None,
            failure: None,
        }
    }
}

fn rounded(ulp: f64) -> Ulp {
    Ulp(if ulp < 1e3 { libm::round(ulp * 1e4) / 1e4 } else { significant(ulp, 7) })
}
