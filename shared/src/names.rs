//! The names of bits, enum values and error codes, each with clinfo's words for it where it has some.

pub struct Named {
    /// A bit's position, or an enum's value.
    pub value: u64,
    pub name: &'static str,
    pub clinfo_labels: &'static [&'static str],
}

const fn named(value: u64, name: &'static str, clinfo_labels: &'static [&'static str]) -> Named {
    Named { value, name, clinfo_labels }
}

pub struct FlagNames(pub &'static [Named]);

impl FlagNames {
    /// A set bit without a name is given by its position.
    pub fn decode(&self, raw: u64) -> Vec<String> {
        let set = (0..64).filter(|bit| raw >> bit & 1 == 1);
        set.map(|bit| name_in(self.0, bit).unwrap_or_else(|| format!("bit {bit}"))).collect()
    }
}

pub struct EnumNames(pub &'static [Named]);

impl EnumNames {
    pub fn decode(&self, value: u64) -> String {
        name_in(self.0, value).unwrap_or_else(|| format!("{value:#x}"))
    }
}

fn name_in(names: &[Named], value: u64) -> Option<String> {
    names.iter().find(|named| named.value == value).map(|named| named.name.into())
}

/// The platform that Microsoft's compatibility pack adds.
pub(crate) const OPENCL_ON_12: &str = "OpenCLOn12";

// PCI vendor ids.
pub const AMD: u16 = 0x1002;
pub const INTEL: u16 = 0x8086;
pub const NVIDIA: u16 = 0x10de;

pub fn gpu_vendor(vendor: u16) -> Option<&'static str> {
    match vendor {
        AMD => Some("AMD"),
        INTEL => Some("Intel"),
        NVIDIA => Some("NVIDIA"),
        _ => None,
    }
}

/// The code of an error's name, which is taken with or without its `CL_`.
pub fn error_code(name: &str) -> Option<i32> {
    let bare = name.strip_prefix("CL_").unwrap_or(name);
    ERRORS.iter().find(|(code, known)| *code < 0 && known.strip_prefix("CL_") == Some(bare)).map(|(code, _)| *code)
}

pub fn error_name(code: i32) -> String {
    ERRORS.iter().find(|(known, _)| *known == code).map_or("an unknown error", |(_, name)| name).into()
}

#[rustfmt::skip]
pub static DEVICE_TYPE: FlagNames = FlagNames(&[
    named(0, "CL_DEVICE_TYPE_DEFAULT", &["Default"]),
    named(1, "CL_DEVICE_TYPE_CPU", &["CPU"]),
    named(2, "CL_DEVICE_TYPE_GPU", &["GPU"]),
    named(3, "CL_DEVICE_TYPE_ACCELERATOR", &["Accelerator", "CL_DEVICE_TYPE_ACCRLERATOR"]),
    named(4, "CL_DEVICE_TYPE_CUSTOM", &["Custom"]),
]);

#[rustfmt::skip]
pub static FP_CONFIG: FlagNames = FlagNames(&[
    named(0, "CL_FP_DENORM", &["Denormals", "Denorms"]),
    named(1, "CL_FP_INF_NAN", &["Infinity and NANs", "Quiet NaNs"]),
    named(2, "CL_FP_ROUND_TO_NEAREST", &["Round to nearest", "Round to nearest even"]),
    named(3, "CL_FP_ROUND_TO_ZERO", &["Round to zero"]),
    named(4, "CL_FP_ROUND_TO_INF", &["Round to infinity", "Round to +ve and infinity"]),
    named(5, "CL_FP_FMA", &["IEEE754-2008 fused multiply-add"]),
    named(6, "CL_FP_SOFT_FLOAT", &["Support is emulated in software"]),
    named(7, "CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT", &["Correctly-rounded divide and sqrt operations"]),
]);

#[rustfmt::skip]
pub static EXECUTION: FlagNames = FlagNames(&[
    named(0, "CL_EXEC_KERNEL", &["Run OpenCL kernels", "Execute OpenCL kernels"]),
    named(1, "CL_EXEC_NATIVE_KERNEL", &["Run native kernels", "Execute native function"]),
]);

#[rustfmt::skip]
pub static SVM: FlagNames = FlagNames(&[
    named(0, "CL_DEVICE_SVM_COARSE_GRAIN_BUFFER", &["Coarse-grained buffer sharing", "Coarse grain buffer"]),
    named(1, "CL_DEVICE_SVM_FINE_GRAIN_BUFFER", &["Fine-grained buffer sharing", "Fine grain buffer"]),
    named(2, "CL_DEVICE_SVM_FINE_GRAIN_SYSTEM", &["Fine-grained system sharing", "Fine grain system"]),
    named(3, "CL_DEVICE_SVM_ATOMICS", &["Atomics"]),
]);

#[rustfmt::skip]
pub static ATOMICS: FlagNames = FlagNames(&[
    named(0, "CL_DEVICE_ATOMIC_ORDER_RELAXED", &["relaxed"]),
    named(1, "CL_DEVICE_ATOMIC_ORDER_ACQ_REL", &["acquire/release"]),
    named(2, "CL_DEVICE_ATOMIC_ORDER_SEQ_CST", &["sequentially-consistent"]),
    named(3, "CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM", &["work-item scope"]),
    named(4, "CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP", &["work-group scope"]),
    named(5, "CL_DEVICE_ATOMIC_SCOPE_DEVICE", &["device scope"]),
    named(6, "CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES", &["all-devices scope"]),
]);

#[rustfmt::skip]
pub static FP_ATOMICS: FlagNames = FlagNames(&[
    named(0, "CL_DEVICE_GLOBAL_FP_ATOMIC_LOAD_STORE_EXT", &["Global Load/Store"]),
    named(1, "CL_DEVICE_GLOBAL_FP_ATOMIC_ADD_EXT", &["Global Add"]),
    named(2, "CL_DEVICE_GLOBAL_FP_ATOMIC_MIN_MAX_EXT", &["Global Min/Max"]),
    named(16, "CL_DEVICE_LOCAL_FP_ATOMIC_LOAD_STORE_EXT", &["Local Load/Store"]),
    named(17, "CL_DEVICE_LOCAL_FP_ATOMIC_ADD_EXT", &["Local Add"]),
    named(18, "CL_DEVICE_LOCAL_FP_ATOMIC_MIN_MAX_EXT", &["Local Min/Max"]),
]);

#[rustfmt::skip]
pub static DEVICE_ENQUEUE: FlagNames = FlagNames(&[
    named(0, "CL_DEVICE_QUEUE_SUPPORTED", &["supported"]),
    named(1, "CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT", &["replaceable default queue"]),
]);

#[rustfmt::skip]
pub static QUEUE: FlagNames = FlagNames(&[
    named(0, "CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE", &["Out-of-order execution", "Out-of-Order"]),
    named(1, "CL_QUEUE_PROFILING_ENABLE", &["Profiling"]),
    named(2, "CL_QUEUE_ON_DEVICE", &[]),
    named(3, "CL_QUEUE_ON_DEVICE_DEFAULT", &[]),
    named(29, "CL_QUEUE_NO_SYNC_OPERATIONS_INTEL", &[]),
    named(31, "CL_QUEUE_THREAD_LOCAL_EXEC_ENABLE_INTEL", &["Local thread execution (Intel)", "Intel local thread execution"]),
]);

#[rustfmt::skip]
pub static AFFINITY: FlagNames = FlagNames(&[
    named(0, "CL_DEVICE_AFFINITY_DOMAIN_NUMA", &["NUMA"]),
    named(1, "CL_DEVICE_AFFINITY_DOMAIN_L4_CACHE", &["L4 cache"]),
    named(2, "CL_DEVICE_AFFINITY_DOMAIN_L3_CACHE", &["L3 cache"]),
    named(3, "CL_DEVICE_AFFINITY_DOMAIN_L2_CACHE", &["L2 cache"]),
    named(4, "CL_DEVICE_AFFINITY_DOMAIN_L1_CACHE", &["L1 cache"]),
    named(5, "CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE", &["next partitionable"]),
]);

#[rustfmt::skip]
pub static DOT_PRODUCT: FlagNames = FlagNames(&[
    named(0, "CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED", &[]),
    named(1, "CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT", &[]),
]);

#[rustfmt::skip]
pub static KERNEL_CLOCK: FlagNames = FlagNames(&[
    named(0, "CL_DEVICE_KERNEL_CLOCK_SCOPE_DEVICE_KHR", &[]),
    named(1, "CL_DEVICE_KERNEL_CLOCK_SCOPE_WORK_GROUP_KHR", &[]),
    named(2, "CL_DEVICE_KERNEL_CLOCK_SCOPE_SUB_GROUP_KHR", &[]),
]);

#[rustfmt::skip]
pub static COMMAND_BUFFER: FlagNames = FlagNames(&[
    named(0, "CL_COMMAND_BUFFER_CAPABILITY_KERNEL_PRINTF_KHR", &["kernel printf"]),
    named(1, "CL_COMMAND_BUFFER_CAPABILITY_DEVICE_SIDE_ENQUEUE_KHR", &["device side enqueue"]),
    named(2, "CL_COMMAND_BUFFER_CAPABILITY_SIMULTANEOUS_USE_KHR", &["simultaneous use"]),
    named(3, "CL_COMMAND_BUFFER_CAPABILITY_OUT_OF_ORDER_KHR", &["out of order"]),
    named(4, "CL_COMMAND_BUFFER_CAPABILITY_MULTIPLE_QUEUE_KHR", &[]),
]);

#[rustfmt::skip]
pub static PLATFORM_COMMAND_BUFFER: FlagNames = FlagNames(&[
    named(0, "CL_COMMAND_BUFFER_PLATFORM_UNIVERSAL_SYNC_KHR", &[]),
    named(1, "CL_COMMAND_BUFFER_PLATFORM_REMAP_QUEUES_KHR", &[]),
    named(2, "CL_COMMAND_BUFFER_PLATFORM_AUTOMATIC_REMAP_KHR", &[]),
]);

#[rustfmt::skip]
pub static MUTABLE_DISPATCH: FlagNames = FlagNames(&[
    named(0, "CL_MUTABLE_DISPATCH_GLOBAL_OFFSET_KHR", &["Global Offset"]),
    named(1, "CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR", &["Global Size"]),
    named(2, "CL_MUTABLE_DISPATCH_LOCAL_SIZE_KHR", &["Local Size"]),
    named(3, "CL_MUTABLE_DISPATCH_ARGUMENTS_KHR", &["Arguments"]),
    named(4, "CL_MUTABLE_DISPATCH_EXEC_INFO_KHR", &["Exec Info"]),
]);

#[rustfmt::skip]
pub static TERMINATE: FlagNames = FlagNames(&[
    named(0, "CL_DEVICE_TERMINATE_CAPABILITY_CONTEXT_KHR", &["Context"]),
]);

#[rustfmt::skip]
pub static INTEL_FEATURES: FlagNames = FlagNames(&[
    named(0, "CL_DEVICE_FEATURE_FLAG_DP4A_INTEL", &["DP4A"]),
    named(1, "CL_DEVICE_FEATURE_FLAG_DPAS_INTEL", &["DPAS"]),
]);

#[rustfmt::skip]
pub static INTEL_USM: FlagNames = FlagNames(&[
    named(0, "CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL", &["USM access"]),
    named(1, "CL_UNIFIED_SHARED_MEMORY_ATOMIC_ACCESS_INTEL", &["USM atomic access"]),
    named(2, "CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ACCESS_INTEL", &["USM concurrent access"]),
    named(3, "CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ATOMIC_ACCESS_INTEL", &["USM concurrent atomic access"]),
]);

#[rustfmt::skip]
pub static ARM_SCHEDULING: FlagNames = FlagNames(&[
    named(0, "CL_DEVICE_SCHEDULING_KERNEL_BATCHING_ARM", &["Kernel batching"]),
    named(1, "CL_DEVICE_SCHEDULING_WORKGROUP_BATCH_SIZE_ARM", &["Work-group batch size"]),
    named(2, "CL_DEVICE_SCHEDULING_WORKGROUP_BATCH_SIZE_MODIFIER_ARM", &["Work-group batch size modifier"]),
    named(3, "CL_DEVICE_SCHEDULING_DEFERRED_FLUSH_ARM", &["Deferred flush"]),
    named(4, "CL_DEVICE_SCHEDULING_REGISTER_ALLOCATION_ARM", &["Register allocation"]),
    named(5, "CL_DEVICE_SCHEDULING_WARP_THROTTLING_ARM", &["Warp throttling"]),
    named(6, "CL_DEVICE_SCHEDULING_COMPUTE_UNIT_BATCH_QUEUE_SIZE_ARM", &["Compute unit batch queue size"]),
    named(7, "CL_DEVICE_SCHEDULING_COMPUTE_UNIT_LIMIT_ARM", &["Compute unit limit"]),
]);

#[rustfmt::skip]
pub static ARM_TERMINATION: FlagNames = FlagNames(&[
    named(0, "CL_DEVICE_CONTROLLED_TERMINATION_SUCCESS_ARM", &["Controlled Success"]),
    named(1, "CL_DEVICE_CONTROLLED_TERMINATION_FAILURE_ARM", &["Controlled Failurure", "Controlled Failure"]),
    named(2, "CL_DEVICE_CONTROLLED_TERMINATION_QUERY_ARM", &["Query"]),
]);

#[rustfmt::skip]
pub static IMG_MEMORY: FlagNames = FlagNames(&[
    named(0, "CL_MEM_ALLOC_RELAX_REQUIREMENTS_IMG", &[]),
    named(1, "CL_MEM_ALLOC_GPU_WRITE_COMBINE_IMG", &[]),
    named(2, "CL_MEM_ALLOC_GPU_CACHED_IMG", &[]),
    named(3, "CL_MEM_ALLOC_CPU_LOCAL_IMG", &[]),
    named(4, "CL_MEM_ALLOC_GPU_LOCAL_IMG", &[]),
    named(5, "CL_MEM_ALLOC_GPU_PRIVATE_IMG", &[]),
]);

#[rustfmt::skip]
pub static IMG_SCHEDULING: FlagNames = FlagNames(&[
    named(0, "CL_DEVICE_WORK_GROUP_SCHEDULING_ALGORITHM_LINEAR_ORDER_IMG", &[]),
    named(1, "CL_DEVICE_WORK_GROUP_SCHEDULING_ALGORITHM_MORTON_ORDER_IMG", &[]),
    named(2, "CL_DEVICE_WORK_GROUP_SCHEDULING_ALGORITHM_TWOD_MORTON_ORDER_IMG", &[]),
    named(3, "CL_DEVICE_WORK_GROUP_SCHEDULING_ALGORITHM_THREED_MORTON_ORDER_IMG", &[]),
    named(8, "CL_DEVICE_WORK_GROUP_ARBITRATION_ALGORITHM_TASK_DEMAND_IMG", &[]),
    named(9, "CL_DEVICE_WORK_GROUP_ARBITRATION_ALGORITHM_ROUND_ROBIN_IMG", &[]),
    named(10, "CL_DEVICE_WORK_GROUP_EXECUTE_COUNT_IMG", &[]),
]);

#[rustfmt::skip]
pub static LOCAL_MEMORY: EnumNames = EnumNames(&[
    named(0, "CL_NONE", &["None"]),
    named(1, "CL_LOCAL", &["Local", "Scratchpad"]),
    named(2, "CL_GLOBAL", &["Global"]),
]);

#[rustfmt::skip]
pub static CACHE_TYPE: EnumNames = EnumNames(&[
    named(0, "CL_NONE", &["None"]),
    named(1, "CL_READ_ONLY_CACHE", &["Read-Only", "Read only"]),
    named(2, "CL_READ_WRITE_CACHE", &["Read/Write"]),
]);

#[rustfmt::skip]
pub static PARTITION: EnumNames = EnumNames(&[
    named(0x1086, "CL_DEVICE_PARTITION_EQUALLY", &["equally"]),
    named(0x1087, "CL_DEVICE_PARTITION_BY_COUNTS", &["by counts"]),
    named(0x1088, "CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN", &["by affinity domain"]),
    named(0x4052, "CL_DEVICE_PARTITION_BY_NAMES_INTEL", &["by names (Intel)"]),
]);

#[rustfmt::skip]
pub static PARTITION_EXT: EnumNames = EnumNames(&[
    named(0x4050, "CL_DEVICE_PARTITION_EQUALLY_EXT", &["equally"]),
    named(0x4051, "CL_DEVICE_PARTITION_BY_COUNTS_EXT", &["by counts"]),
    named(0x4052, "CL_DEVICE_PARTITION_BY_NAMES_EXT", &["by names (Intel)", "CL_DEVICE_PARTITION_BY_NAMES_INTEL"]),
    named(0x4053, "CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN_EXT", &["by affinity domain"]),
]);

#[rustfmt::skip]
pub static AFFINITY_EXT: EnumNames = EnumNames(&[
    named(1, "CL_AFFINITY_DOMAIN_L1_CACHE_EXT", &["L1 cache"]),
    named(2, "CL_AFFINITY_DOMAIN_L2_CACHE_EXT", &["L2 cache"]),
    named(3, "CL_AFFINITY_DOMAIN_L3_CACHE_EXT", &["L3 cache"]),
    named(4, "CL_AFFINITY_DOMAIN_L4_CACHE_EXT", &["L4 cache"]),
    named(0x10, "CL_AFFINITY_DOMAIN_NUMA_EXT", &["NUMA"]),
    named(0x100, "CL_AFFINITY_DOMAIN_NEXT_FISSIONABLE_EXT", &["next fissionable"]),
]);

#[rustfmt::skip]
pub static EXTERNAL_MEMORY: EnumNames = EnumNames(&[
    named(0x2060, "CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR", &["Opaque FD"]),
    named(0x2061, "CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_KHR", &["Opaque Win32", "Opaqe Win32"]),
    named(0x2062, "CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_KMT_KHR", &["Opaque Win32 KMT"]),
    named(0x2063, "CL_EXTERNAL_MEMORY_HANDLE_D3D11_TEXTURE_KHR", &["D3D11 Texture"]),
    named(0x2064, "CL_EXTERNAL_MEMORY_HANDLE_D3D11_TEXTURE_KMT_KHR", &["D3D11 Texture KMT"]),
    named(0x2065, "CL_EXTERNAL_MEMORY_HANDLE_D3D12_HEAP_KHR", &["D3D12 Heap"]),
    named(0x2066, "CL_EXTERNAL_MEMORY_HANDLE_D3D12_RESOURCE_KHR", &["D3D12 Resource"]),
    named(0x2067, "CL_EXTERNAL_MEMORY_HANDLE_DMA_BUF_KHR", &["DMA buffer"]),
    named(0x2069, "CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_NAME_KHR", &[]),
    named(0x2070, "CL_EXTERNAL_MEMORY_HANDLE_ANDROID_HARDWARE_BUFFER_KHR", &[]),
]);

#[rustfmt::skip]
pub static SEMAPHORE_TYPE: EnumNames = EnumNames(&[
    named(1, "CL_SEMAPHORE_TYPE_BINARY_KHR", &["Binary"]),
]);

#[rustfmt::skip]
pub static SEMAPHORE_HANDLE: EnumNames = EnumNames(&[
    named(0x2055, "CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR", &["Opaque FD"]),
    named(0x2056, "CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_KHR", &["Opaque Win32"]),
    named(0x2057, "CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_KMT_KHR", &["Opaque Win32 KMT"]),
    named(0x2058, "CL_SEMAPHORE_HANDLE_SYNC_FD_KHR", &["Sync FD"]),
    named(0x2059, "CL_SEMAPHORE_HANDLE_D3D12_FENCE_KHR", &["D3D12 Fence"]),
    named(0x2068, "CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_NAME_KHR", &[]),
]);

#[rustfmt::skip]
pub static CHANNEL_ORDER: EnumNames = EnumNames(&[
    named(0x10B0, "CL_R", &[]),
    named(0x10B1, "CL_A", &[]),
    named(0x10B2, "CL_RG", &[]),
    named(0x10B3, "CL_RA", &[]),
    named(0x10B4, "CL_RGB", &[]),
    named(0x10B5, "CL_RGBA", &[]),
    named(0x10B6, "CL_BGRA", &[]),
    named(0x10B7, "CL_ARGB", &[]),
    named(0x10B8, "CL_INTENSITY", &[]),
    named(0x10B9, "CL_LUMINANCE", &[]),
    named(0x10BA, "CL_Rx", &[]),
    named(0x10BB, "CL_RGx", &[]),
    named(0x10BC, "CL_RGBx", &[]),
    named(0x10BD, "CL_DEPTH", &[]),
    named(0x10BE, "CL_DEPTH_STENCIL", &[]),
    named(0x10BF, "CL_sRGB", &[]),
    named(0x10C0, "CL_sRGBx", &[]),
    named(0x10C1, "CL_sRGBA", &[]),
    named(0x10C2, "CL_sBGRA", &[]),
    named(0x10C3, "CL_ABGR", &[]),
    named(0x4076, "CL_YUYV_INTEL", &[]),
    named(0x4077, "CL_UYVY_INTEL", &[]),
    named(0x4078, "CL_YVYU_INTEL", &[]),
    named(0x4079, "CL_VYUY_INTEL", &[]),
    named(0x40D0, "CL_NV21_IMG", &[]),
    named(0x40D1, "CL_YV12_IMG", &[]),
    named(0x410E, "CL_NV12_INTEL", &[]),
]);

#[rustfmt::skip]
pub static CHANNEL_TYPE: EnumNames = EnumNames(&[
    named(0x10D0, "CL_SNORM_INT8", &[]),
    named(0x10D1, "CL_SNORM_INT16", &[]),
    named(0x10D2, "CL_UNORM_INT8", &[]),
    named(0x10D3, "CL_UNORM_INT16", &[]),
    named(0x10D4, "CL_UNORM_SHORT_565", &[]),
    named(0x10D5, "CL_UNORM_SHORT_555", &[]),
    named(0x10D6, "CL_UNORM_INT_101010", &[]),
    named(0x10D7, "CL_SIGNED_INT8", &[]),
    named(0x10D8, "CL_SIGNED_INT16", &[]),
    named(0x10D9, "CL_SIGNED_INT32", &[]),
    named(0x10DA, "CL_UNSIGNED_INT8", &[]),
    named(0x10DB, "CL_UNSIGNED_INT16", &[]),
    named(0x10DC, "CL_UNSIGNED_INT32", &[]),
    named(0x10DD, "CL_HALF_FLOAT", &[]),
    named(0x10DE, "CL_FLOAT", &[]),
    named(0x10DF, "CL_UNORM_INT24", &[]),
    named(0x10E0, "CL_UNORM_INT_101010_2", &[]),
    named(0x10E1, "CL_UNORM_INT10X6_EXT", &[]),
    named(0x10E3, "CL_UNSIGNED_INT_RAW10_EXT", &[]),
    named(0x10E4, "CL_UNSIGNED_INT_RAW12_EXT", &[]),
    named(0x10E5, "CL_UNORM_INT_2_101010_EXT", &[]),
    named(0x10E6, "CL_UNSIGNED_INT10X6_EXT", &[]),
    named(0x10E7, "CL_UNSIGNED_INT12X4_EXT", &[]),
    named(0x10E8, "CL_UNSIGNED_INT14X2_EXT", &[]),
    named(0x10E9, "CL_UNORM_INT12X4_EXT", &[]),
    named(0x10EA, "CL_UNORM_INT14X2_EXT", &[]),
]);

pub(crate) static ERRORS: &[(i32, &str)] = &[
    (0, "CL_SUCCESS"),
    (-1, "CL_DEVICE_NOT_FOUND"),
    (-2, "CL_DEVICE_NOT_AVAILABLE"),
    (-3, "CL_COMPILER_NOT_AVAILABLE"),
    (-4, "CL_MEM_OBJECT_ALLOCATION_FAILURE"),
    (-5, "CL_OUT_OF_RESOURCES"),
    (-6, "CL_OUT_OF_HOST_MEMORY"),
    (-7, "CL_PROFILING_INFO_NOT_AVAILABLE"),
    (-8, "CL_MEM_COPY_OVERLAP"),
    (-9, "CL_IMAGE_FORMAT_MISMATCH"),
    (-10, "CL_IMAGE_FORMAT_NOT_SUPPORTED"),
    (-11, "CL_BUILD_PROGRAM_FAILURE"),
    (-12, "CL_MAP_FAILURE"),
    (-13, "CL_MISALIGNED_SUB_BUFFER_OFFSET"),
    (-14, "CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST"),
    (-15, "CL_COMPILE_PROGRAM_FAILURE"),
    (-16, "CL_LINKER_NOT_AVAILABLE"),
    (-17, "CL_LINK_PROGRAM_FAILURE"),
    (-18, "CL_DEVICE_PARTITION_FAILED"),
    (-19, "CL_KERNEL_ARG_INFO_NOT_AVAILABLE"),
    (-30, "CL_INVALID_VALUE"),
    (-31, "CL_INVALID_DEVICE_TYPE"),
    (-32, "CL_INVALID_PLATFORM"),
    (-33, "CL_INVALID_DEVICE"),
    (-34, "CL_INVALID_CONTEXT"),
    (-35, "CL_INVALID_QUEUE_PROPERTIES"),
    (-36, "CL_INVALID_COMMAND_QUEUE"),
    (-37, "CL_INVALID_HOST_PTR"),
    (-38, "CL_INVALID_MEM_OBJECT"),
    (-39, "CL_INVALID_IMAGE_FORMAT_DESCRIPTOR"),
    (-40, "CL_INVALID_IMAGE_SIZE"),
    (-41, "CL_INVALID_SAMPLER"),
    (-42, "CL_INVALID_BINARY"),
    (-43, "CL_INVALID_BUILD_OPTIONS"),
    (-44, "CL_INVALID_PROGRAM"),
    (-45, "CL_INVALID_PROGRAM_EXECUTABLE"),
    (-46, "CL_INVALID_KERNEL_NAME"),
    (-47, "CL_INVALID_KERNEL_DEFINITION"),
    (-48, "CL_INVALID_KERNEL"),
    (-49, "CL_INVALID_ARG_INDEX"),
    (-50, "CL_INVALID_ARG_VALUE"),
    (-51, "CL_INVALID_ARG_SIZE"),
    (-52, "CL_INVALID_KERNEL_ARGS"),
    (-53, "CL_INVALID_WORK_DIMENSION"),
    (-54, "CL_INVALID_WORK_GROUP_SIZE"),
    (-55, "CL_INVALID_WORK_ITEM_SIZE"),
    (-56, "CL_INVALID_GLOBAL_OFFSET"),
    (-57, "CL_INVALID_EVENT_WAIT_LIST"),
    (-58, "CL_INVALID_EVENT"),
    (-59, "CL_INVALID_OPERATION"),
    (-60, "CL_INVALID_GL_OBJECT"),
    (-61, "CL_INVALID_BUFFER_SIZE"),
    (-62, "CL_INVALID_MIP_LEVEL"),
    (-63, "CL_INVALID_GLOBAL_WORK_SIZE"),
    (-64, "CL_INVALID_PROPERTY"),
    (-65, "CL_INVALID_IMAGE_DESCRIPTOR"),
    (-66, "CL_INVALID_COMPILER_OPTIONS"),
    (-67, "CL_INVALID_LINKER_OPTIONS"),
    (-68, "CL_INVALID_DEVICE_PARTITION_COUNT"),
    (-69, "CL_INVALID_PIPE_SIZE"),
    (-70, "CL_INVALID_DEVICE_QUEUE"),
    (-71, "CL_INVALID_SPEC_ID"),
    (-72, "CL_MAX_SIZE_RESTRICTION_EXCEEDED"),
    (-1000, "CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR"),
    (-1001, "CL_PLATFORM_NOT_FOUND_KHR"),
    (-1002, "CL_INVALID_D3D10_DEVICE_KHR"),
    (-1003, "CL_INVALID_D3D10_RESOURCE_KHR"),
    (-1004, "CL_D3D10_RESOURCE_ALREADY_ACQUIRED_KHR"),
    (-1005, "CL_D3D10_RESOURCE_NOT_ACQUIRED_KHR"),
    (-1006, "CL_INVALID_D3D11_DEVICE_KHR"),
    (-1007, "CL_INVALID_D3D11_RESOURCE_KHR"),
    (-1008, "CL_D3D11_RESOURCE_ALREADY_ACQUIRED_KHR"),
    (-1009, "CL_D3D11_RESOURCE_NOT_ACQUIRED_KHR"),
    (-1010, "CL_INVALID_DX9_MEDIA_ADAPTER_KHR"),
    (-1011, "CL_INVALID_DX9_MEDIA_SURFACE_KHR"),
    (-1012, "CL_DX9_MEDIA_SURFACE_ALREADY_ACQUIRED_KHR"),
    (-1013, "CL_DX9_MEDIA_SURFACE_NOT_ACQUIRED_KHR"),
    (-1057, "CL_DEVICE_PARTITION_FAILED_EXT"),
    (-1058, "CL_INVALID_PARTITION_COUNT_EXT"),
    (-1059, "CL_INVALID_PARTITION_NAME_EXT"),
    (-1092, "CL_EGL_RESOURCE_NOT_ACQUIRED_KHR"),
    (-1093, "CL_INVALID_EGL_OBJECT_KHR"),
    (-1094, "CL_INVALID_ACCELERATOR_INTEL"),
    (-1095, "CL_INVALID_ACCELERATOR_TYPE_INTEL"),
    (-1096, "CL_INVALID_ACCELERATOR_DESCRIPTOR_INTEL"),
    (-1097, "CL_ACCELERATOR_TYPE_NOT_SUPPORTED_INTEL"),
    (-1098, "CL_INVALID_VA_API_MEDIA_ADAPTER_INTEL"),
    (-1099, "CL_INVALID_VA_API_MEDIA_SURFACE_INTEL"),
    (-1100, "CL_VA_API_MEDIA_SURFACE_ALREADY_ACQUIRED_INTEL"),
    (-1101, "CL_VA_API_MEDIA_SURFACE_NOT_ACQUIRED_INTEL"),
    (-1106, "CL_PIPE_FULL_INTEL"),
    (-1107, "CL_PIPE_EMPTY_INTEL"),
    (-1108, "CL_COMMAND_TERMINATED_ITSELF_WITH_FAILURE_ARM"),
    (-1121, "CL_CONTEXT_TERMINATED_KHR"),
    (-1126, "CL_CANCELLED_IMG"),
    (-1138, "CL_INVALID_COMMAND_BUFFER_KHR"),
    (-1139, "CL_INVALID_SYNC_POINT_WAIT_LIST_KHR"),
    (-1140, "CL_INCOMPATIBLE_COMMAND_QUEUE_KHR"),
    (-1141, "CL_INVALID_MUTABLE_COMMAND_KHR"),
    (-1142, "CL_INVALID_SEMAPHORE_KHR"),
    (-2001, "an entry point that the loader lacks"),
];
