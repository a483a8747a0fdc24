//! The platform queries.

use super::names::*;
use super::{Group::Platform, Kind::*, Property, Unit, row};

const VERSIONING: &[&str] = &["cl_khr_extended_versioning"];

#[rustfmt::skip]
pub static PLATFORM: &[Property] = &[
    row(0x0902, "CL_PLATFORM_NAME", Text, Platform, "Platform name", "The OpenCL implementation.")
        .clinfo(&["Platform Name"]),
    row(0x0903, "CL_PLATFORM_VENDOR", Text, Platform, "Platform vendor", "Who makes the implementation.")
        .clinfo(&["Platform Vendor"]),
    row(0x0901, "CL_PLATFORM_VERSION", Text, Platform, "Platform version", "The OpenCL API version, then the vendor's own details.")
        .clinfo(&["Platform Version"]),
    row(0x0900, "CL_PLATFORM_PROFILE", Text, Platform, "Platform profile", "Full, or the embedded subset of OpenCL.")
        .clinfo(&["Platform Profile"]),
    row(0x0904, "CL_PLATFORM_EXTENSIONS", List(' '), Platform, "Platform extensions", "Extensions that all its devices have.")
        .clinfo(&["Platform Extensions"]),
    row(0x0907, "CL_PLATFORM_EXTENSIONS_WITH_VERSION", NameVersions, Platform, "Platform extension versions", "The same extensions, each with its revision.")
        .since(3, 0).or(VERSIONING).alias(&["CL_PLATFORM_EXTENSIONS_WITH_VERSION_KHR"]).clinfo(&["Platform Extensions with Version"]),
    row(0x0906, "CL_PLATFORM_NUMERIC_VERSION", Version, Platform, "Platform numeric version", "The OpenCL API version as a number.")
        .since(3, 0).or(VERSIONING).alias(&["CL_PLATFORM_NUMERIC_VERSION_KHR"]).clinfo(&["Platform Numeric Version"]),
    row(0x0920, "CL_PLATFORM_ICD_SUFFIX_KHR", Text, Platform, "Function suffix", "Lets the loader route this vendor's extension functions.")
        .with(&["cl_khr_icd"]).clinfo(&["Platform Extensions function suffix"]),
    row(0x0921, "CL_PLATFORM_UNLOADABLE_KHR", Bool, Platform, "Unloadable", "Whether the loader may unload the driver.")
        .with(&["cl_khr_icd_unloadable"]),
    row(0x0905, "CL_PLATFORM_HOST_TIMER_RESOLUTION", Ulong, Platform, "Host timer resolution", "The step of clGetHostTimer; 0 if there is no such timer.")
        .since(2, 1).unit(Unit::Nanoseconds).clinfo(&["Platform Host timer resolution"]),
    row(0x0908, "CL_PLATFORM_COMMAND_BUFFER_CAPABILITIES_KHR", Flags(&PLATFORM_COMMAND_BUFFER), Platform, "Multi-device command buffers", "What a command buffer may do across devices.")
        .with(&["cl_khr_command_buffer_multi_device"]),
    row(0x0909, "CL_PLATFORM_SVM_TYPE_CAPABILITIES_KHR", Ulongs, Platform, "Platform SVM types", "One capability mask for each kind of shared virtual memory.")
        .with(&["cl_khr_unified_svm"]).unit(Unit::Hex),
    row(0x2044, "CL_PLATFORM_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR", Enums(&EXTERNAL_MEMORY), Platform, "Platform memory import", "Handles through which all devices take another API's memory.")
        .with(&["cl_khr_external_memory"]).clinfo(&["Platform External memory handle types"]),
    row(0x2036, "CL_PLATFORM_SEMAPHORE_TYPES_KHR", Enums(&SEMAPHORE_TYPE), Platform, "Platform semaphore types", "Kinds of semaphore that all devices have.")
        .with(&["cl_khr_semaphore"]).clinfo(&["Platform Semaphore types"]),
    row(0x2037, "CL_PLATFORM_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR", Enums(&SEMAPHORE_HANDLE), Platform, "Platform semaphore import", "Handles through which all devices take another API's semaphores.")
        .with(&["cl_khr_external_semaphore"]).clinfo(&["Platform External semaphore import types"]),
    row(0x2038, "CL_PLATFORM_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR", Enums(&SEMAPHORE_HANDLE), Platform, "Platform semaphore export", "Handles through which all devices give semaphores to another API.")
        .with(&["cl_khr_external_semaphore"]).clinfo(&["Platform External semaphore export types"]),
    row(0x403C, "CL_PLATFORM_MAX_KEYS_AMD", Size, Platform, "Metadata keys (AMD)", "How many metadata keys an object can carry.")
        .with(&["cl_amd_object_metadata"]).clinfo(&["Platform Max metadata object keys (AMD)"]),
];
