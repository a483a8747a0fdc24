//! Every place where clinfo prints something else than the driver said, and what an import makes of it.

use crate::property::Kind;
use crate::report::{Report, SourceKind, SourceKind::*};

const SOFT_FLOAT: u64 = 1 << 6;
const CORRECT_DIVIDE_SQRT: u64 = 1 << 7;
const BEYOND_ORDER_AND_PROFILING: u64 = !0b11;

/// Bits that these forms do not print, whether set or not. `--json` gives every bit field's number.
const BITS_LEFT_OUT: [(&str, &[SourceKind], u64); 5] = [
    ("CL_DEVICE_SINGLE_FP_CONFIG", &[AmdClinfo], SOFT_FLOAT | CORRECT_DIVIDE_SQRT),
    ("CL_DEVICE_DOUBLE_FP_CONFIG", &[ClinfoText, ClinfoRaw], CORRECT_DIVIDE_SQRT),
    ("CL_DEVICE_HALF_FP_CONFIG", &[ClinfoText, ClinfoRaw], CORRECT_DIVIDE_SQRT),
    ("CL_DEVICE_QUEUE_ON_HOST_PROPERTIES", &[ClinfoText, ClinfoRaw, AmdClinfo], BEYOND_ORDER_AND_PROFILING),
    ("CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES", &[ClinfoText, ClinfoRaw, AmdClinfo], BEYOND_ORDER_AND_PROFILING),
];

/// The bits of a property that this source says nothing about.
pub fn bits_left_out(source: SourceKind, property: &str) -> u64 {
    let row = BITS_LEFT_OUT.iter().find(|(name, sources, _)| *name == property && sources.contains(&source));
    row.map_or(0, |(.., bits)| *bits)
}

/// The bits of a property that some source says nothing about.
pub fn bits_not_always_printed(property: &str) -> u64 {
    BITS_LEFT_OUT.iter().find(|(name, ..)| *name == property).map_or(0, |(.., bits)| *bits)
}

/// Values that cannot be had back from what is printed.
pub fn is_unrecoverable(property: &str) -> bool {
    // A queue family's properties are printed in place of its capabilities; interop codes become loose words.
    matches!(property, "CL_DEVICE_QUEUE_FAMILY_PROPERTIES_INTEL" | "CL_DEVICE_SIMULTANEOUS_INTEROPS_INTEL")
}

/// Having learnt a list's size, clinfo fetches it even if that is 0, which NVIDIA refuses.
pub fn may_be_empty_list(kind: Kind, step: &str, code: i32) -> bool {
    const INVALID_VALUE: i32 = -30;
    let is_list = matches!(kind, Kind::Enums(_) | Kind::Partitions(_) | Kind::NameVersions | Kind::Handles);
    is_list && code == INVALID_VALUE && !step.contains(" size") && !step.contains("number of")
}

/// The zero that ends a list of partition types is printed as a member.
pub fn is_list_end(member: &str) -> bool {
    member.eq_ignore_ascii_case("none") || member == "CL_NONE"
}

/// A device's numeric version has its key in spaces.
pub fn json_key(key: &str) -> &str {
    key.trim()
}

/// Every language version has the key "OpenCL C", so a JSON tool that the output went through keeps only one.
pub fn is_collapsed_list(property: &str, members: usize) -> bool {
    property == "CL_DEVICE_OPENCL_C_ALL_VERSIONS" && members == 1
}

/// AMD's bus numbers from 0x80 on are sign-extended, as in ffffffc1.
pub fn pci_bus(printed: u64) -> u64 {
    printed & 0xff
}

/// NVIDIA's slot is printed as a device and a function, and a domain that the driver refused as 0.
pub fn nvidia_topology([domain, bus, device, function]: [u64; 4]) -> [Option<u64>; 3] {
    [Some(bus), Some(device << 3 | function), Some(domain).filter(|domain| *domain != 0)]
}

/// Old versions end a list of core ids with a core 64, which the bit field cannot hold.
pub fn core_bit(core: u64) -> u64 {
    if core < 64 { 1 << core } else { 0 }
}

/// Printed for CL_INVALID_DEVICE_TYPE and for CL_INVALID_VALUE alike.
pub const AMBIGUOUS_ERROR: &str = "Invalid device type for platform";

/// The loader's version is guessed from the entry points that clinfo knows, and is always 1.0 on macOS.
pub fn can_guess_loader_version(report: &Report) -> bool {
    report.loader.as_ref().is_none_or(|loader| loader.opencl_version.is_none())
        && report.platforms.iter().all(|platform| platform.name() != "Apple")
}
