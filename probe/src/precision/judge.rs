//! The one judge of every result. Where the specification leaves room, the device gets the benefit.

use super::Exact;
use super::float::{Format, is_power_of_two, power_of_two};
use super::reference::{DOUBT, Reference};
use super::{Arguments, Results, residuals};
use clscope_shared::math::{Family, FloatType, Function, Operand, Rules};
use clscope_shared::report::Limit;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Special {
    Right,
    WrongZeroSign,
    WrongValue,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Error {
    pub violates: bool,
    pub ulp: f64,
    /// Of the limit at this input, if there is one.
    pub share: Option<f64>,
    /// `lgamma_r`'s sign is prescribed, though its value has no limit.
    pub wrong_sign: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Judgement {
    /// The specification says nothing about this input under these rules.
    Skipped,
    Special(Special),
    Measured(Error),
}

impl Judgement {
    fn is_wrong(self) -> bool {
        matches!(
            self,
            Self::Special(Special::WrongValue | Special::WrongZeroSign)
                | Self::Measured(Error { violates: true, .. } | Error { wrong_sign: true, .. })
        )
    }
}

/// What the limit comes to at one input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Allowance {
    Unlimited,
    Ulp(f64),
    Absolute(f64),
    CorrectlyRounded,
}

/// The functions that need more than the table says, found once rather than by name for every result.
#[derive(Clone, Copy, PartialEq)]
enum Quirk {
    None,
    Ilogb,
    Lgamma,
    Log,
    Mad,
    Nextafter,
    Remquo,
    Rsqrt,
    /// Chooses between its arguments, and +0 and -0 are equal.
    Selects,
}

pub struct Judge {
    pub function: &'static Function,
    pub float: FloatType,
    pub rules: Rules,
    pub reference: Reference,
    /// Larger arguments are outside the function's domain.
    pub largest_input: f64,
    /// Every zero or infinite result is prescribed, since none comes from underflow or overflow.
    pub exact_zeros: bool,
    quirk: Quirk,
    columns: [Option<&'static str>; 2],
    /// Whether a reference that is a power of two may stand for a result just beside one.
    side_unknown: bool,
}

impl Judge {
    pub fn new(function: &'static Function, float: FloatType, rules: Rules) -> Self {
        let name = function.base_name();
        let quirk = match name {
            "ilogb" => Quirk::Ilogb,
            "lgamma" | "lgamma_r" => Quirk::Lgamma,
            "log" => Quirk::Log,
            "mad" => Quirk::Mad,
            "nextafter" => Quirk::Nextafter,
            "remquo" => Quirk::Remquo,
            "rsqrt" => Quirk::Rsqrt,
            "fmax" | "fmin" | "maxmag" | "minmag" => Quirk::Selects,
            _ => Quirk::None,
        };
        #[rustfmt::skip]
        let exact_zeros = matches!(name, "acos" | "acosh" | "acospi" | "atanh" | "ceil" | "cospi" | "floor" | "fmod" | "log"
            | "log10" | "log1p" | "log2" | "modf" | "remainder" | "rint" | "round" | "sinpi" | "tanpi" | "trunc");
        let periodic = function.family() == Family::Half && matches!(name, "sin" | "cos" | "tan");
        Self {
            function,
            float,
            rules,
            reference: Reference::new(function, float),
            largest_input: if periodic { 65536.0 } else { f64::INFINITY },
            exact_zeros,
            quirk,
            columns: residuals::columns(function),
            side_unknown: float != FloatType::F64,
        }
    }

    fn float_arguments<'a>(&self, arguments: &'a Arguments) -> impl Iterator<Item = f64> + 'a {
        let kinds = self.function.shape.arguments().iter();
        kinds.zip(arguments).filter(|(kind, _)| **kind == Operand::Float).map(|(_, value)| *value)
    }

    pub fn is_in_domain(&self, x: f64) -> bool {
        self.largest_input.is_infinite() || x.abs() <= self.largest_input
    }

    pub fn is_finite_case(&self, arguments: &Arguments, exact: f64) -> bool {
        self.float_arguments(arguments).all(f64::is_finite) && exact.abs() <= self.float.largest()
            || (self.quirk == Quirk::Ilogb && arguments[0].is_finite())
    }

    /// For inputs that the table of residuals lacks: of the exact results that the reference allows, the nearest to these.
    pub fn kindest_exact(&self, arguments: Arguments, results: Results) -> [Exact; 2] {
        let mut exact = self.reference.approximate(arguments);
        if self.float == FloatType::F64 {
            let doubt = if self.rules.limit == Some(Limit::CorrectlyRounded) { 0.5 } else { DOUBT };
            for (slot, column) in self.columns.into_iter().enumerate() {
                let Exact { value, residual } = &mut exact[slot];
                let gaps = if value.is_finite() { (results[slot] - *value) / self.float.gap(*value) } else { -doubt };
                *residual = if column.is_some() { gaps.clamp(-doubt, doubt) } else { 0.0 };
            }
        }
        exact
    }

    pub fn judge(&self, arguments: Arguments, exact: [Exact; 2], results: Results) -> Judgement {
        let plain = self.judge_as_given(arguments, exact, results);
        let settled = !plain.is_wrong() && !matches!(plain, Judgement::Measured(Error { ulp: 1.0.., .. }));
        if settled || !self.rules.may_flush {
            return plain;
        }
        // An operand may be compared as a zero and still be passed through: where subnormals are flushed, it is one.
        let as_flushed = results.map(|result| if self.float.is_subnormal(result) { 0.0 } else { result });
        let readings = self.flushed(arguments).flat_map(|flushed| [(flushed, results), (flushed, as_flushed)]);
        readings.fold(plain, |best, (flushed, results)| {
            match (best, self.judge_as_given(flushed, self.reference.approximate(flushed), results)) {
                // The sign of a zero is free once an operand may have been flushed.
                (Judgement::Special(Special::WrongZeroSign), _) => Judgement::Special(Special::Right),
                (_, Judgement::Special(Special::WrongValue)) => best,
                (Judgement::Measured(error), Judgement::Measured(other)) if other >= error => best,
                (Judgement::Measured(_), other @ Judgement::Measured(_)) => other,
                (Judgement::Measured(_), _) => Judgement::Measured(Error::default()),
                (_, Judgement::Measured(Error { violates: true, .. })) => best,
                _ => Judgement::Special(Special::Right),
            }
        })
    }

    /// The arguments with each choice of subnormals replaced by zeros of either sign.
    fn flushed(&self, arguments: Arguments) -> impl Iterator<Item = Arguments> {
        let mut choices = Vec::new();
        for (place, value) in self.float_arguments(&arguments).enumerate() {
            if self.float.is_subnormal(value) {
                let earlier: Vec<Arguments> = [arguments].into_iter().chain(choices.iter().copied()).collect();
                for (mut choice, zero) in earlier.into_iter().flat_map(|choice| [(choice, 0.0), (choice, -0.0)]) {
                    choice[place] = zero;
                    choices.push(choice);
                }
            }
        }
        choices.into_iter()
    }

    fn judge_as_given(&self, arguments: Arguments, exact: [Exact; 2], results: Results) -> Judgement {
        let value = exact[0].value;
        if !self.is_in_domain(arguments[0]) || (self.rules.finite_only && !self.is_finite_case(&arguments, value)) {
            return Judgement::Skipped;
        }
        if self.is_prescribed(&arguments, value) {
            if self.rules.special_values {
                return Judgement::Special(self.judge_special(arguments, exact, results));
            }
            if value != 0.0 || !self.is_finite_case(&arguments, value) {
                return Judgement::Skipped;
            }
        }
        if self.quirk == Quirk::Mad {
            return self.judge_mad(arguments, exact[0], results[0]);
        }
        let allowance = self.allowance(&arguments);
        let errors =
            self.function.shape.results().iter().zip(exact).zip(results).map(|((kind, exact), result)| match kind {
                Operand::Float => self.judge_number(exact, result, allowance),
                Operand::Int if self.integer_matches(exact.value, result) => Error::default(),
                Operand::Int => verdict(f64::INFINITY, f64::INFINITY, allowance),
            });
        let wrong_sign = self.rules.special_values
            && self.quirk == Quirk::Lgamma
            && results[1] != exact[1].value
            && self.function.name == "lgamma_r";
        Judgement::Measured(Error { wrong_sign, ..errors.reduce(worse).unwrap_or_default() })
    }

    fn is_prescribed(&self, arguments: &Arguments, value: f64) -> bool {
        let is_special = |value: f64| value == 0.0 || !value.is_finite();
        let x = arguments[0];
        match self.quirk {
            Quirk::Ilogb => is_special(x),
            Quirk::Lgamma if x <= 2.0 && super::float::is_whole(x) => true,
            _ if value.is_nan() || self.float_arguments(arguments).any(f64::is_nan) => true,
            _ => is_special(value) && (self.exact_zeros || self.float_arguments(arguments).any(is_special)),
        }
    }

    fn judge_special(&self, [x, y, _]: Arguments, exact: [Exact; 2], results: Results) -> Special {
        let sign_is_free =
            !self.rules.signed_zeros || self.quirk == Quirk::Selects || (self.quirk == Quirk::Nextafter && x != y);
        let judge_one = |kind: Operand, exact: Exact, result: f64| {
            let expected = exact.value;
            let right = match (kind, self.quirk) {
                // FP_ILOGB0 and FP_ILOGBNAN have two legal values each.
                (Operand::Int, Quirk::Ilogb) if x == 0.0 => result <= -f64::from(i32::MAX),
                (Operand::Int, Quirk::Ilogb) if x.is_nan() => [i32::MAX, i32::MIN].map(f64::from).contains(&result),
                (Operand::Int, Quirk::Lgamma) => !x.is_finite() || result == expected,
                (Operand::Int, _) => self.integer_matches(expected, result),
                // Nothing says which infinity rsqrt(-0) is.
                (_, Quirk::Rsqrt) if x == 0.0 && x.is_sign_negative() => result.is_infinite(),
                _ if expected.is_nan() => result.is_nan(),
                _ if expected == 0.0 && result == 0.0 => {
                    let right = sign_is_free || expected.is_sign_negative() == result.is_sign_negative();
                    return if right { Special::Right } else { Special::WrongZeroSign };
                }
                _ if expected == 0.0 || expected.is_infinite() => result == expected,
                _ => !self.judge_number(exact, result, self.allowance(&[x, y, 0.0])).violates,
            };
            if right { Special::Right } else { Special::WrongValue }
        };
        let each = self.function.shape.results().iter().zip(exact).zip(results);
        each.map(|((kind, exact), result)| judge_one(*kind, exact, result)).reduce(worse).unwrap_or(Special::Right)
    }

    fn integer_matches(&self, expected: f64, result: f64) -> bool {
        match self.quirk {
            // Only the sign and the low seven bits of the quotient are promised.
            Quirk::Remquo => libm::fmod(expected, 128.0) == libm::fmod(result, 128.0),
            Quirk::Lgamma => true,
            _ => expected == result,
        }
    }

    pub fn allowance(&self, arguments: &Arguments) -> Allowance {
        let x = arguments[0];
        match self.rules.limit {
            None | Some(Limit::Unknown) => Allowance::Unlimited,
            Some(Limit::Ulp { ulp }) => Allowance::Ulp(ulp),
            Some(Limit::CorrectlyRounded | Limit::FusedOrNot) => Allowance::CorrectlyRounded,
            Some(Limit::Growing { ulp }) => Allowance::Ulp(ulp + libm::floor((2.0 * x).abs())),
            Some(Limit::Absolute { error, from, to, .. }) if (from..=to).contains(&x) => Allowance::Absolute(error),
            // The conformance suite measures this one from the rounded result, and certified drivers use that room.
            Some(Limit::Absolute { otherwise_ulp: Some(ulp), .. }) if self.quirk == Quirk::Log => {
                Allowance::Ulp(ulp + 0.5)
            }
            Some(Limit::Absolute { otherwise_ulp, .. }) => otherwise_ulp.map_or(Allowance::Unlimited, Allowance::Ulp),
            Some(Limit::Within { ulp, from, to }) => {
                let within = self.float_arguments(arguments).all(|value| (from..=to).contains(&value.abs()));
                if within { Allowance::Ulp(ulp) } else { Allowance::Unlimited }
            }
        }
    }

    /// A zero is right for exact results below this: subnormals, and normals within the limit of one.
    pub fn flush_below(&self, allowance: Allowance) -> f64 {
        let reach = if let Allowance::Ulp(ulp) = allowance { ulp } else { 0.0 };
        let smallest = self.float.min_normal();
        if self.rules.may_flush {
            smallest + reach.min(power_of_two(self.float.fraction_bits())) * self.float.gap(smallest)
        } else {
            0.0
        }
    }

    fn judge_number(&self, exact: Exact, result: f64, allowance: Allowance) -> Error {
        let (float, value) = (self.float, exact.value);
        if self.rules.may_flush {
            let rounded_up_to_normal = value.abs() == float.min_normal() && exact.residual * value.signum() < 0.0;
            let flushed = result == 0.0 && (value.abs() < self.flush_below(allowance) || rounded_up_to_normal);
            let skipped_subnormals = self.quirk == Quirk::Nextafter
                && float.is_subnormal(value)
                && result == float.min_normal().copysign(value);
            if flushed || skipped_subnormals {
                return verdict(0.0, 0.0, allowance);
            }
        }
        let ulp = ulp_error(float, exact, result);
        let truncated = self.rules.may_round_to_zero && result == float.round_toward_zero(value);
        match allowance {
            Allowance::CorrectlyRounded if result == float.round(value) || truncated => {
                Error { ulp, ..verdict(0.0, 0.0, allowance) }
            }
            Allowance::CorrectlyRounded => {
                Error { violates: true, ulp, share: Some(2.0 * ulp.max(0.5)), wrong_sign: false }
            }
            _ if truncated && value.abs() > float.largest() => verdict(0.0, 0.0, allowance),
            Allowance::Ulp(limit) if ulp > limit => {
                let doubt = if float == FloatType::F64 { 2.0 * residuals::UNCERTAINTY } else { 1e-6 };
                let at_least = if self.side_unknown && is_power_of_two(value) { ulp / 2.0 } else { ulp - doubt };
                Error { violates: at_least > limit, ..verdict(ulp, 0.0, allowance) }
            }
            _ => verdict(ulp, (result - value).abs(), allowance),
        }
    }

    /// The error is the distance from the nearer of the two legal results.
    fn judge_mad(&self, [x, y, z]: Arguments, fused: Exact, result: f64) -> Judgement {
        let product = self.float.round(x * y);
        // How a subnormal or overflowing product is handled is not defined.
        if !product.is_finite() || !z.is_finite() || (product.abs() <= self.float.min_normal() && x != 0.0 && y != 0.0)
        {
            return Judgement::Skipped;
        }
        let unfused = self.reference.approximate([product, 1.0, z])[0];
        let [fused, unfused] =
            [fused, unfused].map(|exact| self.judge_number(exact, result, self.allowance(&[x, y, z])));
        Judgement::Measured(if unfused < fused { unfused } else { fused })
    }
}

fn worse<T: PartialOrd>(one: T, other: T) -> T {
    if other > one { other } else { one }
}

fn verdict(ulp: f64, distance: f64, allowance: Allowance) -> Error {
    let share = match allowance {
        Allowance::Unlimited => None,
        _ if ulp == 0.0 => Some(0.0),
        Allowance::Ulp(limit) => Some(ulp / limit),
        Allowance::Absolute(_) if distance.is_nan() => Some(f64::INFINITY),
        Allowance::Absolute(limit) => Some(distance / limit),
        Allowance::CorrectlyRounded => Some(2.0 * ulp),
    };
    Error { violates: share.is_some_and(|share| share > 1.0), ulp, share, wrong_sign: false }
}

/// The distance from the exact result, in gaps between the two numbers around it.
pub fn ulp_error(float: FloatType, Exact { value, residual }: Exact, result: f64) -> f64 {
    if result.is_nan() || value.is_nan() {
        return f64::INFINITY;
    }
    let (largest, same_sign) = (float.largest(), result.is_sign_negative() == value.is_sign_negative());
    if value.is_infinite() {
        return match float {
            _ if result == value => 0.0,
            FloatType::F64 if same_sign => ((largest - result.abs()) / float.gap(largest) + 1.0 + residual).abs(),
            _ => f64::INFINITY,
        };
    }
    let gap = float.gap(value);
    let gaps = if result.is_infinite() {
        // An infinity counts as the number that would follow the largest.
        let beyond = (largest.copysign(result) - value) / gap + (float.gap(largest) / gap).copysign(result);
        if same_sign && beyond * result.signum() <= 0.0 { 0.0 } else { beyond }
    } else {
        (result - value) / gap
    };
    let below_a_power_of_two =
        is_power_of_two(value) && value.abs() > float.min_normal() && residual * value.signum() <= 0.0;
    (gaps - residual).abs() * if below_a_power_of_two { 2.0 } else { 1.0 }
}

#[cfg(test)]
mod tests;
