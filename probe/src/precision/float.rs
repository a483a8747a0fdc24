//! Half, float and double arithmetic facts, on values held in `f64`.

use clscope_shared::math::FloatType;
use half::f16;

/// 2^exponent, for any exponent that a double can hold.
pub const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(if exponent < -1022 { 1 << (exponent + 1074) } else { ((exponent + 1023) as u64) << 52 })
}

/// No infinity is.
pub fn is_whole(value: f64) -> bool {
    value - libm::trunc(value) == 0.0
}

/// floor(log2 |value|), or -1023 below the normal doubles.
pub const fn exponent_of(value: f64) -> i32 {
    (value.abs().to_bits() >> 52) as i32 - 1023
}

pub const fn is_power_of_two(value: f64) -> bool {
    value.to_bits() << 12 == 0
}

pub trait Format: Copy {
    fn bytes(self) -> usize;
    fn min_normal(self) -> f64;
    fn largest(self) -> f64;
    /// The distance from `value` to the next number away from zero.
    fn gap(self, value: f64) -> f64;
    fn round(self, value: f64) -> f64;
    fn round_toward_zero(self, value: f64) -> f64;
    /// The number that lies `count` places above `value`, stopping at the infinities.
    fn step(self, value: f64, count: i64) -> f64;
    fn is_subnormal(self, value: f64) -> bool;
    fn encode(self, values: impl Iterator<Item = f64>) -> Vec<u8>;
    fn decode(self, bytes: &[u8]) -> Vec<f64>;
}

impl Format for FloatType {
    fn bytes(self) -> usize {
        match self {
            Self::F64 => 8,
            Self::F32 => 4,
            Self::F16 => 2,
        }
    }

    fn min_normal(self) -> f64 {
        power_of_two(self.min_exponent())
    }

    fn largest(self) -> f64 {
        (2.0 - power_of_two(-self.fraction_bits())) * power_of_two(self.max_exponent())
    }

    fn gap(self, value: f64) -> f64 {
        power_of_two(exponent_of(value).clamp(self.min_exponent(), 1023) - self.fraction_bits())
    }

    fn round(self, value: f64) -> f64 {
        match self {
            Self::F64 => value,
            Self::F32 => f64::from(value as f32),
            // `f16::from_f64` may round twice, by way of f32.
            Self::F16 => f16::from_f64(libm::rint(value / self.gap(value)) * self.gap(value)).into(),
        }
    }

    fn round_toward_zero(self, value: f64) -> f64 {
        (libm::trunc(value / self.gap(value)) * self.gap(value)).clamp(-self.largest(), self.largest())
    }

    fn step(self, value: f64, count: i64) -> f64 {
        let place = |magnitude: f64| match self {
            Self::F64 => magnitude.to_bits() as i64,
            Self::F32 => (magnitude as f32).to_bits().into(),
            Self::F16 => f16::from_f64(magnitude).to_bits().into(),
        };
        let moved = count.saturating_add(if value.is_sign_negative() { -place(value.abs()) } else { place(value) });
        let bits = moved.saturating_abs().min(place(f64::INFINITY));
        let magnitude = match self {
            Self::F64 => f64::from_bits(bits as u64),
            Self::F32 => f32::from_bits(bits as u32).into(),
            Self::F16 => f16::from_bits(bits as u16).into(),
        };
        magnitude.copysign(if moved == 0 { value } else { moved as f64 })
    }

    fn is_subnormal(self, value: f64) -> bool {
        value != 0.0 && value.abs() < self.min_normal()
    }

    fn encode(self, values: impl Iterator<Item = f64>) -> Vec<u8> {
        match self {
            Self::F64 => values.flat_map(f64::to_ne_bytes).collect(),
            Self::F32 => values.flat_map(|value| (value as f32).to_ne_bytes()).collect(),
            Self::F16 => values.flat_map(|value| f16::from_f64(value).to_ne_bytes()).collect(),
        }
    }

    fn decode(self, bytes: &[u8]) -> Vec<f64> {
        match self {
            Self::F64 => bytemuck::pod_collect_to_vec(bytes),
            Self::F32 => bytemuck::pod_collect_to_vec::<_, f32>(bytes).into_iter().map(f64::from).collect(),
            Self::F16 => bytemuck::pod_collect_to_vec::<_, f16>(bytes).into_iter().map(f64::from).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use FloatType::*;

    #[test]
    fn half_is_rounded_once() {
        let just_above_a_tie = 1.0 + power_of_two(-11) + power_of_two(-40);
        assert_eq!(F16.round(just_above_a_tie), 1.0 + power_of_two(-10));
        assert_eq!([65519.9, 65520.0].map(|value| F16.round(value)), [65504.0, f64::INFINITY]);
        assert_eq!(F16.round_toward_zero(-1e9), -65504.0);
    }

    #[test]
    fn steps_cross_zero_and_stop_at_infinity() {
        assert_eq!(F32.step(power_of_two(-149), -2), -power_of_two(-149));
        assert_eq!(F64.step(f64::MAX, 5), f64::INFINITY);
        assert_eq!(F64.step(-f64::MAX, -(1 << 53)), f64::NEG_INFINITY);
        assert_eq!(F16.step(f64::NEG_INFINITY, 1), -65504.0);
    }
}
