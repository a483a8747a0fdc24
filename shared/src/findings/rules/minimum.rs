//! Limits below what the specification demands of a full-profile device.

use super::{Finding, Kind, Severity};
use crate::report::{DeviceKind, Located, Report, Version};

const BELOW: Kind = Kind {
    id: "below-minimum",
    when: "A full-profile device's limit is below the lowest that any OpenCL version from 1.1 on allows.",
};
pub const KINDS: &[Kind] = &[BELOW];

const ALWAYS: [(&str, u64); 7] = [
    ("CL_DEVICE_LOCAL_MEM_SIZE", 32 << 10),
    ("CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE", 64 << 10),
    ("CL_DEVICE_MAX_CONSTANT_ARGS", 8),
    ("CL_DEVICE_MAX_PARAMETER_SIZE", 1024),
    ("CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS", 3),
    ("CL_DEVICE_MAX_WORK_GROUP_SIZE", 1),
    ("CL_DEVICE_MAX_MEM_ALLOC_SIZE", 32 << 20),
];
const WITH_IMAGES: [(&str, u64); 8] = [
    ("CL_DEVICE_IMAGE2D_MAX_WIDTH", 8192),
    ("CL_DEVICE_IMAGE2D_MAX_HEIGHT", 8192),
    ("CL_DEVICE_IMAGE3D_MAX_WIDTH", 2048),
    ("CL_DEVICE_IMAGE3D_MAX_HEIGHT", 2048),
    ("CL_DEVICE_IMAGE3D_MAX_DEPTH", 2048),
    ("CL_DEVICE_MAX_READ_IMAGE_ARGS", 128),
    ("CL_DEVICE_MAX_WRITE_IMAGE_ARGS", 8),
    ("CL_DEVICE_MAX_SAMPLERS", 16),
];

pub fn find(report: &Report) -> Option<Finding> {
    let evidence = |Located { device, .. }: Located| {
        let is_full = device.answers.text("CL_DEVICE_PROFILE").is_some_and(|profile| profile.contains("FULL"));
        let is_bound = is_full && device.is_at_least(Version(1, 1)) && device.kind() != Some(DeviceKind::Custom);
        let images = WITH_IMAGES.iter().filter(|_| device.answers.is_true("CL_DEVICE_IMAGE_SUPPORT") == Some(true));
        let below = |(name, least): &(&str, u64)| {
            device
                .answers
                .number(name)
                .filter(|value| value < least)
                .map(|value| format!("{name} is {value}, and must be at least {least}"))
        };
        ALWAYS.iter().chain(images).filter(|_| is_bound).filter_map(below).collect()
    };
    let title = |names| format!("Limits under the specification's minimum on {names}");
    let remedy = "Query these limits in your program instead of assuming the minimum.";
    BELOW.on_devices(report, Severity::Warning, evidence, title, remedy)
}

#[cfg(test)]
mod tests {
    use super::super::{fires, quiet};
    use crate::fixtures::*;

    #[test]
    fn the_minimums_bind_only_the_full_profile() {
        let with = |profile: &str, bytes: u64| {
            with_device(device(
                "x",
                &[("CL_DEVICE_PROFILE", profile.into()), ("CL_DEVICE_LOCAL_MEM_SIZE", bytes.into())],
            ))
        };
        fires(&with("FULL_PROFILE", 32767), "below-minimum");
        quiet(&with("FULL_PROFILE", 32768));
        quiet(&with("EMBEDDED_PROFILE", 1024));
    }
}
