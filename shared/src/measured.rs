//! The checks, behaviours and ways of interpolating that the probe measures, as readers see them.

use crate::math::FloatType;
use crate::report::{BehaviourId, CheckId, Device, InterpolationId, Version};

/// A claim that is put to the test by building and running a kernel.
pub struct Check {
    pub id: CheckId,
    pub label: &'static str,
    pub meaning: &'static str,
    /// Whether the device's properties promise that it passes; `None` if they say nothing either way.
    pub advertised: fn(&Device) -> Option<bool>,
}

const fn check(
    id: CheckId,
    label: &'static str,
    meaning: &'static str,
    advertised: fn(&Device) -> Option<bool>,
) -> Check {
    Check { id, label, meaning, advertised }
}

fn has_language<const MAJOR: u32, const MINOR: u32>(device: &Device) -> Option<bool> {
    device.has_language(Version(MAJOR, MINOR))
}

/// OpenCL 1.2 made the pragma unnecessary.
fn has_core_fp64(device: &Device) -> Option<bool> {
    if device.advertises(FloatType::F64)? {
        device.has_language(Version(1, 2)).filter(|modern| *modern)
    } else {
        Some(false)
    }
}

fn has_sub_groups(device: &Device) -> Option<bool> {
    let extension = ["cl_khr_subgroups", "cl_intel_subgroups"].map(|name| device.answers.has_extension(name));
    let feature = device.lists_feature("__opencl_c_subgroups");
    Some(extension[0]? || extension[1]? || feature == Some(true))
}

fn has_3d_writes(device: &Device) -> Option<bool> {
    Some(device.answers.is_true("CL_DEVICE_IMAGE_SUPPORT")? && device.answers.has_extension("cl_khr_3d_image_writes")?)
}

#[rustfmt::skip]
pub static CHECKS: &[Check] = &[
    check(CheckId::Queue, "Command queue", "A command queue can be made.", |device| device.answers.is_true("CL_DEVICE_AVAILABLE")),
    check(CheckId::Kernel, "Trivial kernel", "An integer kernel builds, runs and gives the known answer.", Device::has_compiler),
    check(CheckId::KernelUnoptimised, "Trivial kernel, unoptimised", "The same with -cl-opt-disable.", Device::has_compiler),
    check(CheckId::Fp64, "Double precision", "A kernel with double and its pragma builds and computes 53 bits.", |device| device.advertises(FloatType::F64)),
    check(CheckId::Fp64WithoutPragma, "Double precision without the pragma", "The same without enabling cl_khr_fp64.", has_core_fp64),
    check(CheckId::Fp16, "Half precision", "A kernel with half arithmetic builds and computes.", |device| device.advertises(FloatType::F16)),
    check(CheckId::ClStd11, "OpenCL C 1.1", "A kernel builds with -cl-std=CL1.1 and sees that version.", has_language::<1, 1>),
    check(CheckId::ClStd12, "OpenCL C 1.2", "A kernel builds with -cl-std=CL1.2 and sees that version.", has_language::<1, 2>),
    check(CheckId::ClStd20, "OpenCL C 2.0", "A kernel builds with -cl-std=CL2.0 and sees that version.", has_language::<2, 0>),
    check(CheckId::ClStd30, "OpenCL C 3.0", "A kernel builds with -cl-std=CL3.0 and sees that version.", has_language::<3, 0>),
    check(CheckId::ClStd31, "OpenCL C 3.1", "A kernel builds with -cl-std=CL3.1 and sees that version.", has_language::<3, 1>),
    check(CheckId::Atomics32, "32-bit atomics", "Concurrent additions to a global int all count.", |device| device.answers.has_extension("cl_khr_global_int32_base_atomics").filter(|listed| *listed)),
    check(CheckId::Atomics64, "64-bit atomics", "Concurrent additions to a global long all count.", |device| device.answers.has_extension("cl_khr_int64_base_atomics")),
    check(CheckId::SubGroups, "Sub-groups", "A sub-group reduction is right. The number is the sub-group size.", has_sub_groups),
    check(CheckId::Images, "Images", "A kernel reads the right pixels from a 2D image.", |device| device.answers.is_true("CL_DEVICE_IMAGE_SUPPORT")),
    check(CheckId::Image3dWrites, "3D image writes", "A kernel writes the right pixels to a 3D image.", has_3d_writes),
    check(CheckId::WorkGroup, "Launch at the largest work-group", "A trivial kernel runs at the advertised size, or else at its own limit. The number is that size.", Device::has_compiler),
    check(CheckId::BarrierWorkGroup, "Largest work-group with a barrier", "A kernel with local memory and a barrier runs at its own limit, which is the number.", Device::has_compiler),
];

pub fn find_check(id: &CheckId) -> Option<&'static Check> {
    CHECKS.iter().find(|check| check.id == *id)
}

/// A row that needs only words.
pub struct Described<Id> {
    pub id: Id,
    pub label: &'static str,
    pub meaning: &'static str,
}

const fn row<Id>(id: Id, label: &'static str, meaning: &'static str) -> Described<Id> {
    Described { id, label, meaning }
}

/// What the specification leaves to the device, and programs come to depend on.
#[rustfmt::skip]
pub static BEHAVIOURS: &[Described<BehaviourId>] = &[
    row(BehaviourId::Contraction, "a*b+c", "Fusing rounds once instead of twice, so last bits change and exact cancellation is lost."),
    row(BehaviourId::ContractionTwoStatements, "p = a*b; p+c", "Some compilers fuse even across statements, which breaks double-word arithmetic."),
    row(BehaviourId::ContractionOff, "a*b+c with FP_CONTRACT OFF", "The pragma should forbid fusing."),
    row(BehaviourId::Mad, "mad(a, b, c)", "mad may be fused like fma, or round twice."),
    row(BehaviourId::Fma, "fma(a, b, c)", "fma should always round once."),
    row(BehaviourId::SubnormalInputs, "Subnormal inputs", "Where they are flushed, a float below 1.2e-38 acts as zero."),
    row(BehaviourId::SubnormalResults, "Subnormal results", "Where they are flushed, a result below 1.2e-38 becomes zero."),
    row(BehaviourId::Rounding, "Rounding mode", "The direction in which sums are rounded."),
    row(BehaviourId::Kahan, "Kahan summation", "Reassociation removes the compensation, and long sums lose digits."),
    row(BehaviourId::Isnan, "isnan(NaN)", "Where it is false, guards against NaN do nothing."),
    row(BehaviourId::MinNan, "min(NaN, 1), min(1, NaN)", "Undefined: a NaN vanishes on one device and spreads on another."),
    row(BehaviourId::MaxNan, "max(NaN, 1), max(1, NaN)", "Undefined: a NaN vanishes on one device and spreads on another."),
    row(BehaviourId::ClampNan, "clamp(NaN, 0, 1)", "Decides whether clamping removes a NaN."),
    row(BehaviourId::IntFromNan, "(int)NaN", "Left to the device; a wild index if it is used as one."),
    row(BehaviourId::VstoreHalf, "vstore_half rounding", "The direction in which floats are rounded when stored as half."),
    row(BehaviourId::Divide, "Division", "The share of quotients that are correctly rounded, as they are on a host CPU."),
    row(BehaviourId::Sqrt, "Square root", "The share of roots that are correctly rounded, as they are on a host CPU."),
    row(BehaviourId::F64Contraction, "a*b+c in double", "Fusing rounds once instead of twice, so last bits change."),
    row(BehaviourId::F64SubnormalResults, "Subnormal results in double", "Where they are flushed, a result below 2.2e-308 becomes zero."),
];

#[rustfmt::skip]
pub static INTERPOLATIONS: &[Described<InterpolationId>] = &[
    row(InterpolationId::SamplerFloat, "Linear sampler, float image", "CLK_FILTER_LINEAR has no required precision; GPUs often round the weight to 8 bits."),
    row(InterpolationId::SamplerHalf, "Linear sampler, half image", "The same on a CL_HALF_FLOAT image."),
    row(InterpolationId::SamplerUnorm8, "Linear sampler, 8-bit image", "The same on a CL_UNORM_INT8 image."),
    row(InterpolationId::KernelFloat, "Interpolation in the kernel, float", "a + (b - a) * t written out: the alternative to the sampler."),
    row(InterpolationId::KernelDouble, "Interpolation in the kernel, double", "The same in double."),
];

/// The linear samplers, each with the images that it reads. What holds for floats is said of sampling as such.
pub(crate) static SAMPLERS: [(InterpolationId, &str); 3] = [
    (InterpolationId::SamplerFloat, ""),
    (InterpolationId::SamplerUnorm8, " of 8-bit images"),
    (InterpolationId::SamplerHalf, " of half images"),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_id_has_its_row() {
        assert!(CHECKS.iter().map(|row| &row.id).eq(CheckId::KNOWN));
        assert!(BEHAVIOURS.iter().map(|row| &row.id).eq(BehaviourId::KNOWN));
        assert!(INTERPOLATIONS.iter().map(|row| &row.id).eq(InterpolationId::KNOWN));
        assert!(crate::speed::SPEEDS.iter().map(|row| &row.id).eq(crate::report::SpeedId::KNOWN));
    }
}
