//! The fixed inputs of the standard level.
//!
//! They are made with integers and correctly rounded operations only, so every host gets the same.
//! After changing them, regenerate the residuals: see `residuals.rs`.

use super::Arguments;
use super::float::{Format, exponent_of, power_of_two};
use super::random::Random;
use clscope_shared::math::{FloatType, Function, Shape};
use std::f64::consts::{FRAC_PI_2, LN_2, LOG10_2, SQRT_2};

/// Input counts are a multiple of this, so that they fill vectors and work-groups.
pub const MULTIPLE: usize = 256;
/// Programs spend most of their time within these exponents, so these are sampled more densely.
const COMMON_EXPONENTS: std::ops::Range<i32> = -10..10;

/// Shuffled, so that neighbouring vector lanes hold very different magnitudes.
pub fn standard(function: &Function, float: FloatType) -> Vec<Arguments> {
    let mut generator = Generator { random: Random::default(), float };
    let name = function.base_name();
    let mut inputs = match function.shape {
        Shape::Binary | Shape::BinaryAndInt => generator.pairs(name),
        Shape::Ternary => generator.triples(),
        Shape::WithInt => generator.with_integers(name),
        _ if float == FloatType::F16 => {
            (0..=u16::MAX).map(|bits| [half::f16::from_bits(bits).into(), 0.0, 0.0]).collect()
        }
        _ => generator.singles(name).into_iter().map(|x| [x, 0.0, 0.0]).collect(),
    };
    inputs.extend_from_within(..inputs.len().next_multiple_of(MULTIPLE) - inputs.len());
    // Signalling NaNs need not work, and the sign of a NaN is not portable.
    let quiet_nan = f64::from_bits(0x7ff8 << 48);
    inputs.iter_mut().flatten().filter(|value| value.is_nan()).for_each(|value| *value = quiet_nan);
    for last in (1..inputs.len()).rev() {
        inputs.swap(last, generator.below(last as u64 + 1) as usize);
    }
    inputs
}

/// Hashes values so that all NaNs count as one.
pub fn digest<'a>(values: impl Iterator<Item = &'a f64>) -> String {
    let bits: Vec<u64> = values.map(|value| if value.is_nan() { u64::MAX } else { value.to_bits().to_le() }).collect();
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(bytemuck::cast_slice(&bits)))
}

struct Generator {
    random: Random,
    float: FloatType,
}

impl Generator {
    fn below(&mut self, bound: u64) -> u64 {
        self.random.bits() % bound
    }

    fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.below((high - low + 1) as u64) as i32
    }

    fn lowest_exponent(&self) -> i32 {
        self.float.min_exponent() - self.float.fraction_bits()
    }

    /// A positive number with this exponent, or with the nearest that the type has.
    fn in_binade(&mut self, exponent: i32) -> f64 {
        let exponent = exponent.clamp(self.lowest_exponent(), self.float.max_exponent());
        let bits = self.float.fraction_bits().min(exponent - self.lowest_exponent());
        (1.0 + self.below(1 << bits) as f64 * power_of_two(-bits)) * power_of_two(exponent)
    }

    fn signed(&mut self, exponent: i32) -> f64 {
        self.in_binade(exponent) * if self.below(2) == 0 { 1.0 } else { -1.0 }
    }

    fn near(&mut self, exponent: i32, spread: i32) -> f64 {
        let exponent = exponent + self.between(-spread, spread);
        self.signed(exponent)
    }

    fn anywhere(&mut self) -> f64 {
        let exponent = self.between(self.lowest_exponent(), self.float.max_exponent());
        self.signed(exponent)
    }

    /// Every exponent with both signs.
    fn spread(&mut self) -> Vec<f64> {
        // Each f64 input costs two bytes in the table of residuals.
        let (everywhere, common) = if self.float == FloatType::F64 { (1, 32) } else { (12, 160) };
        let mut values = Vec::new();
        for exponent in self.lowest_exponent()..=self.float.max_exponent() {
            for _ in 0..if COMMON_EXPONENTS.contains(&exponent) { common } else { everywhere } {
                values.extend([self.in_binade(exponent), -self.in_binade(exponent)]);
            }
        }
        values
    }

    /// The first few matter most.
    fn special_values(&self) -> Vec<f64> {
        let (float, whole) = (self.float, power_of_two(self.float.fraction_bits()));
        let limits = [0.0, f64::INFINITY, 1.0, float.step(0.0, 1), float.largest(), float.min_normal()];
        let edges =
            [float.step(float.min_normal(), -1), float.step(1.0, -1), float.step(1.0, 1), whole + 1.0, whole * 2.0];
        let magnitudes = limits.into_iter().chain(edges).chain([0.5, 1.5, 2.0, 2.5, 3.0]);
        [f64::NAN].into_iter().chain(magnitudes.flat_map(|value| [value, -value])).collect()
    }

    /// Magnitudes at which an implementation changes method, overflows, or meets a zero or a pole.
    fn hard_spots(&self, name: &str) -> Vec<f64> {
        let float = self.float;
        let range_ends = [float.max_exponent() + 1, -float.min_exponent(), -self.lowest_exponent()].map(f64::from);
        let multiples =
            |unit: f64| (1..=12).chain((4..24).step_by(2).map(|bits| 1 << bits)).map(move |k| f64::from(k) * unit);
        let whole = power_of_two(float.fraction_bits());
        match name {
            "sin" | "cos" | "tan" | "sincos" => {
                // The float and the double that lie closest to a multiple of pi/2.
                let closest = [16367173.0 * power_of_two(72), 6381956970095103.0 * power_of_two(797)];
                multiples(FRAC_PI_2).chain([FRAC_PI_2 / 2.0]).chain(closest).collect()
            }
            "exp" | "expm1" | "sinh" | "cosh" | "tanh" => {
                let ends = range_ends.into_iter().chain([range_ends[0] + 1.0, 0.5, 1.0]);
                ends.map(|exponent| exponent * LN_2).collect()
            }
            "exp2" => range_ends.into_iter().chain(multiples(0.5)).collect(),
            "exp10" => range_ends.map(|exponent| exponent * LOG10_2).into_iter().chain(multiples(1.0)).collect(),
            "log" | "log2" | "log10" | "log1p" => vec![SQRT_2, SQRT_2 / 2.0, SQRT_2 - 1.0, 10.0, 100.0, 1000.0],
            "tgamma" | "lgamma" | "lgamma_r" => {
                multiples(1.0).chain([1.4616321449683622, 35.0401, 171.6243769563027]).collect()
            }
            "erf" | "erfc" => vec![0.1, 0.84375, 1.25, 4.0, 6.0, 9.194, 10.0542, 26.543, 27.2],
            _ => multiples(0.25).chain([whole / 2.0, whole - 0.5, whole]).collect(),
        }
    }

    fn singles(&mut self, name: &str) -> Vec<f64> {
        let mut values = self.spread();
        values.extend(self.special_values());
        for spot in self.hard_spots(name).into_iter().chain([0.5, 1.0, 2.0]) {
            let neighbours = (-2..=2).map(|count| self.float.step(self.float.round(spot), count));
            values.extend(neighbours.flat_map(|value| [value, -value]));
        }
        // Closing in on 1, where logarithms and inverse functions cancel.
        for bits in 1..self.float.fraction_bits() {
            let distance = self.in_binade(-bits - 1);
            values.extend([1.0 - distance, 1.0 + distance, distance - 1.0].map(|value| self.float.round(value)));
        }
        values
    }

    /// A power that keeps x to that power in range, often only just.
    fn power_for(&mut self, x: f64) -> f64 {
        let logarithm_exponent = match exponent_of(x) {
            -1 | 0 => exponent_of(x.abs() - 1.0).max(-self.float.fraction_bits()),
            exponent => exponent_of(f64::from(exponent)),
        };
        let exponent = exponent_of(f64::from(self.float.max_exponent())) - logarithm_exponent - self.between(0, 6);
        self.signed(exponent)
    }

    fn pairs(&mut self, name: &str) -> Vec<Arguments> {
        let specials = self.special_values();
        let mut pairs: Vec<_> = specials.iter().flat_map(|x| specials.iter().map(|y| [*x, *y, 0.0])).collect();
        for x in self.spread() {
            pairs.push(match (name, self.below(4)) {
                ("pow" | "powr", 0) => {
                    let bits = self.between(2, self.float.fraction_bits());
                    let near_one = self.float.round(1.0 + self.signed(-bits));
                    [near_one, self.power_for(near_one), 0.0]
                }
                ("pow", 1) => [x, libm::round(self.power_for(x)), 0.0],
                ("pow" | "powr", 2) => [x.abs(), self.power_for(x), 0.0],
                ("pow" | "powr", _) => [x, self.power_for(x), 0.0],
                (_, 0) => [x, self.anywhere(), 0.0],
                (_, 1) => [x, self.near(0, 10), 0.0],
                (_, 2) => [x, self.near(exponent_of(x), self.float.fraction_bits() + 2), 0.0],
                _ => [x, self.near(exponent_of(x), 1), 0.0],
            });
        }
        pairs
    }

    fn triples(&mut self) -> Vec<Arguments> {
        let specials = &self.special_values()[..9];
        let grid =
            specials.iter().flat_map(|x| specials.iter().flat_map(move |y| specials.iter().map(move |z| [*x, *y, *z])));
        let mut triples: Vec<_> = grid.collect();
        for x in self.spread() {
            let y = self.near(0, 10);
            let z = match self.below(3) {
                // Leaves only the product's rounding error, which an unfused operation loses.
                0 => -self.float.round(x * y),
                1 => self.near(exponent_of(x * y), self.float.fraction_bits() + 2),
                _ => self.anywhere(),
            };
            triples.push([x, y, z]);
        }
        triples
    }

    fn with_integers(&mut self, name: &str) -> Vec<Arguments> {
        let integers = [0, 1, -1, 2, -2, 3, -3, 1 << 24 | 1, i32::MAX, -i32::MAX, i32::MIN].map(f64::from);
        let mut pairs: Vec<_> = self.special_values().into_iter().flat_map(|x| integers.map(|n| [x, n, 0.0])).collect();
        let span = self.float.max_exponent() - self.lowest_exponent();
        for x in self.spread() {
            let n = match (name, self.below(3)) {
                // Into the subnormals, where ldexp has to round.
                ("ldexp", 0) => self.between(self.lowest_exponent() - 2, self.float.min_exponent()) - exponent_of(x),
                ("ldexp", 1) => self.between(-span, span),
                ("pown", 0 | 1) => self.power_for(x) as i32,
                (_, 0) => self.between(-1000, 1000),
                _ => self.between(-9, 9),
            };
            pairs.push([x, n.into(), 0.0]);
        }
        pairs
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use clscope_shared::math::FUNCTIONS;
    use std::collections::HashSet;

    #[test]
    fn every_input_exists_in_its_type_and_every_binade_is_covered() {
        for float in FloatType::ALL {
            for function in FUNCTIONS.iter().filter(|function| function.exists_in(float)) {
                let inputs = standard(function, float);
                let floats =
                    inputs.iter().flat_map(|input| &input[..if function.shape == Shape::WithInt { 1 } else { 3 }]);
                assert!(
                    floats.clone().all(|value| value.is_nan() || float.round(*value) == *value),
                    "{}",
                    function.name
                );
                let finite = inputs.iter().map(|input| input[0]).filter(|x| x.is_finite() && *x != 0.0);
                let binades: HashSet<_> = finite.map(|x| (x < 0.0, libm::ilogb(x))).collect();
                let all = 2 * (2 * float.max_exponent() + float.fraction_bits()) as usize;
                // pow trades some of its bases for ones near 1.
                assert!(binades.len() == all || function.base_name().starts_with("pow"), "{} {float}", function.name);
            }
        }
    }
}
