//! What the specification lets one device do with one function in one mode.

use super::{Family, FloatType, Function, Relaxed};
use crate::report::{Device, Limit, Mode, Version};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub limit: Option<Limit>,
    /// Subnormal arguments and results may become zeros of either sign.
    pub may_flush: bool,
    pub may_round_to_zero: bool,
    /// Infinities and NaNs, as arguments or results, may do anything.
    pub finite_only: bool,
    /// Whether the prescribed zeros, infinities and NaNs are binding.
    pub special_values: bool,
    pub signed_zeros: bool,
}

impl Rules {
    pub fn new(function: &Function, float: FloatType, mode: &Mode, device: &Device) -> Self {
        let lacks = |flag| !device.has_fp_flag(float, flag);
        // Every f64 implementation, and f32 in the full profile, must have infinities and round to nearest.
        let may_be_reduced = float == FloatType::F16 || (float == FloatType::F32 && device.is_embedded());
        let family = function.family();
        Self {
            limit: limit(function, float, mode, device),
            may_flush: (lacks("CL_FP_DENORM") && float != FloatType::F64)
                || family != Family::Ordinary
                || mode.is_relaxed()
                || *mode == Mode::DenormsAreZero,
            may_round_to_zero: may_be_reduced && lacks("CL_FP_ROUND_TO_NEAREST"),
            finite_only: mode.assumes_finite()
                || family == Family::Native
                || (may_be_reduced && lacks("CL_FP_INF_NAN")),
            special_values: family != Family::Native && !mode.is_relaxed() && function.name != "mad",
            signed_zeros: !device.is_embedded(),
        }
    }
}

/// The relaxed limits bind from OpenCL C 2.0 on, so those modes are built with such a language.
fn language_for_relaxed_limits(device: &Device) -> Option<Version> {
    device.c_versions()?.into_iter().rfind(|version| (Version(2, 0)..=Version(3, 0)).contains(version))
}

pub fn build_options(mode: &Mode, device: &Device) -> String {
    match language_for_relaxed_limits(device) {
        Some(language) if mode.is_relaxed() => format!("{} -cl-std=CL{language}", mode.build_option()),
        _ => mode.build_option().into(),
    }
}

fn limit(function: &Function, float: FloatType, mode: &Mode, device: &Device) -> Option<Limit> {
    let limits = &function.limits;
    let ordinary = match (float, device.is_embedded()) {
        (FloatType::F32, false) => limits.f32_full,
        (FloatType::F32, true) => limits.f32_embedded,
        (FloatType::F64, _) => limits.f64,
        (FloatType::F16, false) => limits.f16_full,
        (FloatType::F16, true) => limits.f16_embedded,
    }?;
    match (mode, function.name) {
        // Earlier specifications allowed `mad` any value.
        (_, "mad") if *mode == Mode::MadEnable || !device.is_at_least(Version(3, 0)) => None,
        (Mode::CorrectlyRoundedDivideSqrt, "divide" | "sqrt") if float == FloatType::F32 => {
            Some(Limit::CorrectlyRounded)
        }
        _ if !mode.is_relaxed() => Some(ordinary),
        _ if float != FloatType::F32 || language_for_relaxed_limits(device).is_none() => None,
        _ => relaxed(function.relaxed, ordinary),
    }
}

fn relaxed(change: Relaxed, ordinary: Limit) -> Option<Limit> {
    let ulp = match ordinary {
        Limit::Ulp { ulp } => Some(ulp),
        _ => None,
    };
    Some(match change {
        Relaxed::Unchanged => ordinary,
        Relaxed::Derived => return None,
        Relaxed::Ulp(ulp) => Limit::Ulp { ulp },
        Relaxed::Growing => Limit::Growing { ulp: ulp? },
        Relaxed::Periodic(to) => Limit::Absolute { error: libm::scalbn(1.0, -11), from: -to, to, otherwise_ulp: None },
        Relaxed::Logarithm => Limit::Absolute { error: libm::scalbn(1.0, -21), from: 0.5, to: 2.0, otherwise_ulp: ulp },
        Relaxed::Quotient => Limit::Within { ulp: ulp?, from: libm::scalbn(1.0, -62), to: libm::scalbn(1.0, 62) },
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::device;
    use FloatType::*;

    fn rules(name: &str, float: FloatType, mode: Mode, device: &Device) -> Rules {
        Rules::new(Function::find(name).unwrap(), float, &mode, device)
    }

    #[test]
    fn limits_follow_type_profile_and_mode() {
        let full = device("full", &[]);
        let embedded = device("embedded", &[("CL_DEVICE_PROFILE", "EMBEDDED_PROFILE".into())]);
        let ulp = |ulp| Some(Limit::Ulp { ulp });
        assert_eq!(rules("divide", F32, Mode::Default, &full).limit, ulp(2.5));
        assert_eq!(rules("divide", F32, Mode::Default, &embedded).limit, ulp(3.0));
        assert_eq!(rules("divide", F64, Mode::Default, &full).limit, Some(Limit::CorrectlyRounded));
        assert_eq!(rules("sqrt", F32, Mode::CorrectlyRoundedDivideSqrt, &full).limit, Some(Limit::CorrectlyRounded));
        assert_eq!(rules("tan", F16, Mode::Default, &full).limit, ulp(2.5));
        assert_eq!(rules("erf", F32, Mode::FastRelaxedMath, &full).limit, ulp(16.0));
        assert_eq!(rules("exp", F32, Mode::UnsafeMath, &embedded).limit, Some(Limit::Growing { ulp: 4.0 }));
        for (name, float, mode) in [
            ("lgamma", F32, Mode::Default),
            ("native_sin", F32, Mode::Default),
            ("mad", F64, Mode::Default),
            ("pow", F32, Mode::FastRelaxedMath),
            ("half_sin", F32, Mode::FastRelaxedMath),
            ("sin", F64, Mode::FastRelaxedMath),
        ] {
            assert_eq!(rules(name, float, mode, &full).limit, None, "{name}");
        }
    }

    #[test]
    fn relaxed_limits_need_opencl_c_2() {
        let mut old = device("old", &[("CL_DEVICE_VERSION", "OpenCL 1.2".into())]);
        old.answers.properties.remove("CL_DEVICE_OPENCL_C_ALL_VERSIONS");
        assert_eq!(rules("erf", F32, Mode::FastRelaxedMath, &old).limit, None);
        assert_eq!(build_options(&Mode::FastRelaxedMath, &old), "-cl-fast-relaxed-math");
        assert_eq!(build_options(&Mode::FastRelaxedMath, &device("new", &[])), "-cl-fast-relaxed-math -cl-std=CL3.0");
    }

    #[test]
    fn flushing_is_allowed_only_where_the_specification_says() {
        let gradual = device("gradual", &[]);
        assert!(!rules("sin", F32, Mode::Default, &gradual).may_flush);
        assert!(rules("half_sin", F32, Mode::Default, &gradual).may_flush);
        assert!(rules("sin", F32, Mode::DenormsAreZero, &gradual).may_flush);
        assert!(rules("sin", F32, Mode::Default, &Device::default()).may_flush);
    }
}
