//! The device queries that only extensions bring: Khronos's first, then each vendor's.

use super::names::*;
use super::{Group::*, Kind::*, Property, Role::*, Unit, row};

const FLOAT_ATOMICS: &[&str] = &["cl_ext_float_atomics"];
const COMMAND_BUFFERS: &[&str] = &["cl_khr_command_buffer"];
const FISSION: &[&str] = &["cl_ext_device_fission"];
const NVIDIA: &[&str] = &["cl_nv_device_attribute_query"];
const AMD: &[&str] = &["cl_amd_device_attribute_query"];
const INTEL: &[&str] = &["cl_intel_device_attribute_query"];
const INTEL_AVC: &[&str] = &["cl_intel_device_side_avc_motion_estimation"];
const INTEL_UNIFIED: &[&str] = &["cl_intel_unified_shared_memory"];
const ARM_CONTROLS: &[&str] = &["cl_arm_scheduling_controls"];
const IMG_SAFETY: &[&str] = &["cl_img_safety_mechanisms"];

#[rustfmt::skip]
pub static EXTENSIONS: &[Property] = &[
    row(0x105F, "CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR", Version, Language, "OpenCL C numeric version", "The kernel language version as a number.")
        .with(&["cl_khr_extended_versioning"]).clinfo(&["Device OpenCL C Numeric Version"]),
    row(0x4230, "CL_DEVICE_CXX_FOR_OPENCL_NUMERIC_VERSION_EXT", Version, Language, "C++ for OpenCL version", "The C++ kernel language that -cl-std=CLC++ gives.")
        .with(&["cl_ext_cxx_for_opencl"]).clinfo(&["Device C++ for OpenCL Numeric Version"]),
    row(0x40E0, "CL_DEVICE_SPIR_VERSIONS", List(' '), Language, "SPIR versions", "Versions of the old LLVM-based format that it takes.")
        .with(&["cl_khr_spir"]).clinfo(&["SPIR versions"]),
    row(0x410F, "CL_DEVICE_PCI_BUS_INFO_KHR", PciBusInfo, Identity, "PCI address", "Where the device sits on the PCI bus.")
        .with(&["cl_khr_pci_bus_info"]).clinfo(&["Device PCI bus info (KHR)"]),
    row(0x1076, "CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR", Flags(&KERNEL_CLOCK), Compute, "Kernel clocks", "Scopes in which a kernel can read a clock.")
        .with(&["cl_khr_kernel_clock"]),
    row(0x1077, "CL_DEVICE_SVM_TYPE_CAPABILITIES_KHR", Ulongs, Sharing, "SVM types", "One capability mask for each kind of shared virtual memory.")
        .with(&["cl_khr_unified_svm"]).unit(Unit::Hex),
    row(0x2035, "CL_DEVICE_MAX_NAMED_BARRIER_COUNT_KHR", Uint, WorkGroups, "Named barriers", "The most named sub-group barriers in a work-group.")
        .with(&["cl_khr_subgroup_named_barrier"]).clinfo(&["Max named sub-group barriers"]),
    row(0x4231, "CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT", Flags(&FP_ATOMICS), Sharing, "Float atomics", "Atomic operations on float.")
        .with(FLOAT_ATOMICS).role(Capability).clinfo(&["Single-precision Floating-point atomic capabilities"]),
    row(0x4232, "CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT", Flags(&FP_ATOMICS), Sharing, "Double atomics", "Atomic operations on double.")
        .with(FLOAT_ATOMICS).role(Capability).clinfo(&["Double-precision Floating-point atomic capabilities"]),
    row(0x4233, "CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT", Flags(&FP_ATOMICS), Sharing, "Half atomics", "Atomic operations on half.")
        .with(FLOAT_ATOMICS).role(Capability).clinfo(&["Half-precision Floating-point atomic capabilities"]),
    row(0x4032, "CL_DEVICE_MAX_ATOMIC_COUNTERS_EXT", Uint, Sharing, "Atomic counters", "The most hardware counters in one kernel.")
        .with(&["cl_ext_atomic_counters_32", "cl_ext_atomic_counters_64"]).clinfo(&["Max number of atomic counters"]),
    row(0x12A9, "CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR", Flags(&COMMAND_BUFFER), Queues, "Command buffers", "What a recorded command buffer may do.")
        .with(COMMAND_BUFFERS).clinfo(&["Command buffer capabilities"]),
    row(0x129A, "CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR", Flags(&QUEUE), Queues, "Command buffer queue options", "Properties that a command buffer's queue may have.")
        .with(COMMAND_BUFFERS),
    row(0x12AA, "CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR", Flags(&QUEUE), Queues, "Command buffer queue needs", "Properties that a command buffer's queue must have.")
        .with(COMMAND_BUFFERS).clinfo(&["Required queue properties for command buffer"]),
    row(0x12AB, "CL_DEVICE_COMMAND_BUFFER_NUM_SYNC_DEVICES_KHR", Uint, Queues, "Command buffer peer count", "How many devices it can synchronise with inside a command buffer.")
        .with(&["cl_khr_command_buffer_multi_device"]),
    row(0x12AC, "CL_DEVICE_COMMAND_BUFFER_SYNC_DEVICES_KHR", Handles, Queues, "Command buffer peers", "How many such devices it lists.")
        .with(&["cl_khr_command_buffer_multi_device"]),
    row(0x12B0, "CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR", Flags(&MUTABLE_DISPATCH), Queues, "Mutable dispatch", "What can change in a recorded kernel launch.")
        .with(&["cl_khr_command_buffer_mutable_dispatch"]).clinfo(&["Mutable dispatch capabilities"]),
    row(0x2031, "CL_DEVICE_TERMINATE_CAPABILITY_KHR", Flags(&TERMINATE), Queues, "Context termination", "Whether a context's pending work can be abandoned.")
        .with(&["cl_khr_terminate_context"]).clinfo(&["Terminate capability (2.x and later)", "Terminate capability (2.x define)", "Terminate capability"]),
    row(0x200F, "CL_DEVICE_TERMINATE_CAPABILITY_KHR_1x", Flags(&TERMINATE), Queues, "Context termination (1.x code)", "The same, under the code that OpenCL 1.2 headers gave it.")
        .with(&["cl_khr_terminate_context"]).clinfo(&["Terminate capability (1.2 define)"]),
    row(0x204F, "CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR", Enums(&EXTERNAL_MEMORY), Interoperation, "Memory import", "Handles through which it takes another API's memory.")
        .with(&["cl_khr_external_memory"]).clinfo(&["External memory handle types"]),
    row(0x2052, "CL_DEVICE_EXTERNAL_MEMORY_IMPORT_ASSUME_LINEAR_IMAGES_HANDLE_TYPES_KHR", Enums(&EXTERNAL_MEMORY), Interoperation, "Linear image import", "Handles whose images are taken to have a linear layout.")
        .with(&["cl_khr_external_memory"]).clinfo(&["External memory assume linear img handle types"]),
    row(0x204C, "CL_DEVICE_SEMAPHORE_TYPES_KHR", Enums(&SEMAPHORE_TYPE), Interoperation, "Semaphore types", "Kinds of semaphore that it has.")
        .with(&["cl_khr_semaphore"]).clinfo(&["Semaphore types"]),
    row(0x204D, "CL_DEVICE_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR", Enums(&SEMAPHORE_HANDLE), Interoperation, "Semaphore import", "Handles through which it takes another API's semaphores.")
        .with(&["cl_khr_external_semaphore"]).clinfo(&["External semaphore import types"]),
    row(0x204E, "CL_DEVICE_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR", Enums(&SEMAPHORE_HANDLE), Interoperation, "Semaphore export", "Handles through which it gives semaphores to another API.")
        .with(&["cl_khr_external_semaphore"]).clinfo(&["External semaphore export types"]),
    row(0x4054, "CL_DEVICE_PARENT_DEVICE_EXT", Handle, Partitioning, "Parent device (fission)", "Whether it names a device that it is a part of.")
        .with(FISSION),
    row(0x4055, "CL_DEVICE_PARTITION_TYPES_EXT", Partitions(&PARTITION_EXT), Partitioning, "Ways to partition (fission)", "How the device can be split, before OpenCL 1.2.")
        .with(FISSION).clinfo(&["Supported partition types (ext)"]),
    row(0x4056, "CL_DEVICE_AFFINITY_DOMAINS_EXT", Partitions(&AFFINITY_EXT), Partitioning, "Affinity domains (fission)", "Levels along which it can be split, before OpenCL 1.2.")
        .with(FISSION).clinfo(&["Supported affinity domains (ext)"]),
    row(0x4057, "CL_DEVICE_REFERENCE_COUNT_EXT", Uint, Partitioning, "Reference count (fission)", "1 for a whole device.")
        .with(FISSION).role(Volatile),
    row(0x4058, "CL_DEVICE_PARTITION_STYLE_EXT", Partitions(&PARTITION_EXT), Partitioning, "Partitioned by (fission)", "How this device was split off.")
        .with(FISSION),

    row(0x4000, "CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV", Uint, Identity, "Compute capability, major (NVIDIA)", "The CUDA architecture generation.")
        .with(NVIDIA),
    row(0x4001, "CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV", Uint, Identity, "Compute capability, minor (NVIDIA)", "The revision within that generation.")
        .with(NVIDIA),
    row(0x400A, "CL_DEVICE_PCI_DOMAIN_ID_NV", Uint, Identity, "PCI domain (NVIDIA)", "The PCI segment; old drivers do not answer.")
        .with(NVIDIA),
    row(0x4008, "CL_DEVICE_PCI_BUS_ID_NV", Uint, Identity, "PCI bus (NVIDIA)", "The PCI bus number.")
        .with(NVIDIA),
    row(0x4009, "CL_DEVICE_PCI_SLOT_ID_NV", Uint, Identity, "PCI slot (NVIDIA)", "The device number on that bus.")
        .with(NVIDIA),
    row(0x4002, "CL_DEVICE_REGISTERS_PER_BLOCK_NV", Uint, WorkGroups, "Registers per work-group (NVIDIA)", "32-bit registers that a work-group shares; they bound its size.")
        .with(NVIDIA).clinfo(&["Registers per block (NV)", "NVIDIA registers per CU"]),
    row(0x4003, "CL_DEVICE_WARP_SIZE_NV", Uint, WorkGroups, "Warp size (NVIDIA)", "Work-items that execute in step.")
        .with(NVIDIA).clinfo(&["Warp size (NV)"]),
    row(0x4004, "CL_DEVICE_GPU_OVERLAP_NV", Bool, Queues, "Copy during kernels (NVIDIA)", "Whether transfers can overlap with kernels.")
        .with(NVIDIA).clinfo(&["Concurrent copy and kernel execution (NV)", "NVIDIA concurrent copy and kernel execution"]),
    row(0x4007, "CL_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT_NV", Uint, Queues, "Copy engines (NVIDIA)", "Transfers that can run at once.")
        .with(NVIDIA).clinfo(&["Number of async copy engines", "Number of async copy engines (NV)", "Number of copy engines"]),
    row(0x4005, "CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV", Bool, Compute, "Kernel watchdog (NVIDIA)", "Whether long kernels are killed to keep the display alive.")
        .with(NVIDIA).clinfo(&["Kernel execution timeout (NV)", "NVIDIA kernel execution timeout"]),
    row(0x4006, "CL_DEVICE_INTEGRATED_MEMORY_NV", Bool, Memory, "Integrated memory (NVIDIA)", "Whether the GPU uses the host's memory.")
        .with(NVIDIA).clinfo(&["Integrated memory (NV)", "NVIDIA integrated memory"]),

    row(0x4038, "CL_DEVICE_BOARD_NAME_AMD", Text, Identity, "Board name (AMD)", "The product name; the device name is the chip's.")
        .with(AMD).clinfo(&["Device Board Name (AMD)", "Board name"]),
    row(0x4034, "CL_DEVICE_PCIE_ID_AMD", Uint, Identity, "PCI device ID (AMD)", "The chip's PCI id.")
        .with(AMD).on_gpu().unit(Unit::Hex).clinfo(&["Device PCI-e ID (AMD)"]),
    row(0x4037, "CL_DEVICE_TOPOLOGY_AMD", AmdTopology, Identity, "PCI address (AMD)", "Where the device sits on the PCI bus.")
        .with(AMD).clinfo(&["Device Topology (AMD)", "Device Topology"]),
    row(0x404A, "CL_DEVICE_GFXIP_MAJOR_AMD", Uint, Identity, "Graphics IP, major (AMD)", "The architecture generation.")
        .with(AMD).on_gpu(),
    row(0x404B, "CL_DEVICE_GFXIP_MINOR_AMD", Uint, Identity, "Graphics IP, minor (AMD)", "The revision within that generation.")
        .with(AMD).on_gpu(),
    row(0x4040, "CL_DEVICE_SIMD_PER_COMPUTE_UNIT_AMD", Uint, Compute, "SIMD units per compute unit (AMD)", "Vector units in each compute unit.")
        .with(AMD).on_gpu().clinfo(&["SIMD per compute unit (AMD)", "SIMD per compute units (AMD)"]),
    row(0x4041, "CL_DEVICE_SIMD_WIDTH_AMD", Uint, Compute, "SIMD width (AMD)", "Lanes of each vector unit.")
        .with(AMD).on_gpu().clinfo(&["SIMD width (AMD)"]),
    row(0x4042, "CL_DEVICE_SIMD_INSTRUCTION_WIDTH_AMD", Uint, Compute, "SIMD instruction width (AMD)", "Operations in one instruction; above 1 on VLIW chips.")
        .with(AMD).on_gpu().clinfo(&["SIMD instruction width (AMD)"]),
    row(0x4049, "CL_DEVICE_THREAD_TRACE_SUPPORTED_AMD", Bool, Compute, "Thread trace (AMD)", "Whether profilers can trace instructions.")
        .with(AMD).on_gpu().clinfo(&["Thread trace supported (AMD)"]),
    row(0x4036, "CL_DEVICE_PROFILING_TIMER_OFFSET_AMD", Ulong, Compute, "Profiling timer offset (AMD)", "When the event clock started, from the Unix epoch.")
        .with(AMD).unit(Unit::Nanoseconds).role(Volatile).clinfo(&["Profiling timer offset since Epoch (AMD)"]),
    row(0x4043, "CL_DEVICE_WAVEFRONT_WIDTH_AMD", Uint, WorkGroups, "Wavefront width (AMD)", "Work-items that execute in step: 32 or 64.")
        .with(AMD).on_gpu().clinfo(&["Wavefront width (AMD)"]),
    row(0x4030, "CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_AMD", Size, WorkGroups, "Preferred work-group size (AMD)", "The size that kernels are compiled for by default.")
        .with(AMD).clinfo(&["Preferred work group size (AMD)"]),
    row(0x4031, "CL_DEVICE_MAX_WORK_GROUP_SIZE_AMD", Size, WorkGroups, "Work-group size on request (AMD)", "The limit for a kernel that declares its size.")
        .with(AMD).clinfo(&["Max work group size (AMD)"]),
    row(0x4039, "CL_DEVICE_GLOBAL_FREE_MEMORY_AMD", Sizes, Memory, "Free memory (AMD)", "All free memory, then the largest free block.")
        .with(AMD).on_gpu().unit(Unit::Kibibytes).role(Volatile).clinfo(&["Global free memory (AMD)", "Free global memory (AMD)"]),
    row(0x4044, "CL_DEVICE_GLOBAL_MEM_CHANNELS_AMD", Uint, Memory, "Memory channels (AMD)", "Parallel paths to global memory.")
        .with(AMD).on_gpu().clinfo(&["Global memory channels (AMD)"]),
    row(0x4045, "CL_DEVICE_GLOBAL_MEM_CHANNEL_BANKS_AMD", Uint, Memory, "Banks per channel (AMD)", "Memory banks behind each channel.")
        .with(AMD).on_gpu().clinfo(&["Global memory banks per channel (AMD)"]),
    row(0x4046, "CL_DEVICE_GLOBAL_MEM_CHANNEL_BANK_WIDTH_AMD", Uint, Memory, "Bank width (AMD)", "Consecutive bytes that fall in one bank.")
        .with(AMD).on_gpu().unit(Unit::Bytes).clinfo(&["Global memory bank width (AMD)"]),
    row(0x4047, "CL_DEVICE_LOCAL_MEM_SIZE_PER_COMPUTE_UNIT_AMD", Uint, Memory, "Local memory per compute unit (AMD)", "Shared by the work-groups that run on one unit.")
        .with(AMD).on_gpu().unit(Unit::Bytes).clinfo(&["Local memory size per CU (AMD)", "Local memory syze per CU (AMD)"]),
    row(0x4048, "CL_DEVICE_LOCAL_MEM_BANKS_AMD", Uint, Memory, "Local memory banks (AMD)", "Local accesses that can proceed at once.")
        .with(AMD).on_gpu().clinfo(&["Local memory banks (AMD)"]),
    row(0x4033, "CL_DEVICE_PREFERRED_CONSTANT_BUFFER_SIZE_AMD", Size, Memory, "Preferred constant buffer (AMD)", "How much constant data stays fast.")
        .with(AMD).unit(Unit::Bytes).clinfo(&["Preferred constant buffer size (AMD)"]),
    row(0x404C, "CL_DEVICE_AVAILABLE_ASYNC_QUEUES_AMD", Uint, Queues, "Asynchronous queues (AMD)", "Hardware queues that can run at once.")
        .with(AMD).clinfo(&["Number of async queues (AMD)"]),
    row(0x404D, "CL_DEVICE_MAX_REAL_TIME_COMPUTE_QUEUES_AMD", Uint, Queues, "Real-time queues (AMD)", "Queues that can have reserved compute units.")
        .with(AMD).clinfo(&["Max real-time compute queues (AMD)"]),
    row(0x404E, "CL_DEVICE_MAX_REAL_TIME_COMPUTE_UNITS_AMD", Uint, Queues, "Real-time compute units (AMD)", "Compute units that can be reserved so.")
        .with(AMD).clinfo(&["Max real-time compute units (AMD)"]),
    row(0x4088, "CL_DEVICE_NUM_P2P_DEVICES_AMD", Uint, Interoperation, "Peer count (AMD)", "Devices that it can copy to directly.")
        .with(&["cl_amd_copy_buffer_p2p"]).clinfo(&["Number of P2P devices (AMD)"]),
    row(0x4089, "CL_DEVICE_P2P_DEVICES_AMD", Handles, Interoperation, "Peers (AMD)", "How many such devices it lists.")
        .with(&["cl_amd_copy_buffer_p2p"]).clinfo(&["P2P devices (AMD)"]),

    row(0x4250, "CL_DEVICE_IP_VERSION_INTEL", Version, Identity, "IP version (Intel)", "The GPU's architecture and revision.")
        .with(INTEL).on_gpu().clinfo(&["Device IP (Intel)"]),
    row(0x4251, "CL_DEVICE_ID_INTEL", Uint, Identity, "Device ID (Intel)", "The chip's PCI id.")
        .with(INTEL).on_gpu().unit(Unit::Hex).clinfo(&["Device ID (Intel)"]),
    row(0x4252, "CL_DEVICE_NUM_SLICES_INTEL", Uint, Compute, "Slices (Intel)", "The largest blocks of execution units.")
        .with(INTEL).on_gpu().clinfo(&["Slices (Intel)"]),
    row(0x4253, "CL_DEVICE_NUM_SUB_SLICES_PER_SLICE_INTEL", Uint, Compute, "Sub-slices per slice (Intel)", "Blocks that share local memory, in each slice.")
        .with(INTEL).on_gpu().clinfo(&["Sub-slices per slice (Intel)"]),
    row(0x4254, "CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL", Uint, Compute, "Execution units per sub-slice (Intel)", "Vector engines in each sub-slice.")
        .with(INTEL).on_gpu().clinfo(&["EUs per sub-slice (Intel)"]),
    row(0x4255, "CL_DEVICE_NUM_THREADS_PER_EU_INTEL", Uint, Compute, "Threads per execution unit (Intel)", "Hardware threads in each vector engine.")
        .with(INTEL).on_gpu().clinfo(&["Threads per EU (Intel)"]),
    row(0x4256, "CL_DEVICE_FEATURE_CAPABILITIES_INTEL", Flags(&INTEL_FEATURES), Compute, "Matrix instructions (Intel)", "Dot-product and systolic instructions.")
        .with(INTEL).on_gpu().clinfo(&["Feature capabilities (Intel)"]),
    row(0x407E, "CL_DEVICE_ME_VERSION_INTEL", Uint, Compute, "Motion estimation (Intel)", "The version of the motion estimation accelerator.")
        .with(&["cl_intel_advanced_motion_estimation"]).clinfo(&["Motion Estimation accelerator version (Intel)"]),
    row(0x410B, "CL_DEVICE_AVC_ME_VERSION_INTEL", Uint, Compute, "AVC motion estimation (Intel)", "The version of motion estimation inside kernels.")
        .with(INTEL_AVC).clinfo(&["Device-side AVC Motion Estimation version"]),
    row(0x410C, "CL_DEVICE_AVC_ME_SUPPORTS_TEXTURE_SAMPLER_USE_INTEL", Bool, Compute, "AVC with samplers (Intel)", "Whether such kernels may also use samplers.")
        .with(INTEL_AVC).clinfo(&["Supports texture sampler use"]),
    row(0x410D, "CL_DEVICE_AVC_ME_SUPPORTS_PREEMPTION_INTEL", Bool, Compute, "AVC pre-emption (Intel)", "Whether such kernels can be pre-empted.")
        .with(INTEL_AVC).clinfo(&["Supports preemption"]),
    row(0x4108, "CL_DEVICE_SUB_GROUP_SIZES_INTEL", Sizes, WorkGroups, "Sub-group sizes (Intel)", "Sizes that a kernel may require.")
        .with(&["cl_intel_required_subgroup_size"]).clinfo(&["Sub-group sizes (Intel)"]),
    row(0x4190, "CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL", Flags(&INTEL_USM), Sharing, "Host USM (Intel)", "Access to unified memory that the host owns.")
        .with(INTEL_UNIFIED).clinfo(&["Host USM capabilities (Intel)"]),
    row(0x4191, "CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL", Flags(&INTEL_USM), Sharing, "Device USM (Intel)", "Access to unified memory that the device owns.")
        .with(INTEL_UNIFIED).clinfo(&["Device USM capabilities (Intel)"]),
    row(0x4192, "CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL", Flags(&INTEL_USM), Sharing, "Single-device shared USM (Intel)", "Access to memory that migrates between the host and this device.")
        .with(INTEL_UNIFIED).clinfo(&["Single-Device USM caps (Intel)"]),
    row(0x4193, "CL_DEVICE_CROSS_DEVICE_SHARED_MEM_CAPABILITIES_INTEL", Flags(&INTEL_USM), Sharing, "Cross-device shared USM (Intel)", "Access to memory that migrates between devices.")
        .with(INTEL_UNIFIED).clinfo(&["Cross-Device USM caps (Intel)"]),
    row(0x4194, "CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL", Flags(&INTEL_USM), Sharing, "System USM (Intel)", "Access to memory from malloc.")
        .with(INTEL_UNIFIED).clinfo(&["Shared System USM caps (Intel)"]),
    row(0x417E, "CL_DEVICE_PLANAR_YUV_MAX_WIDTH_INTEL", Size, Images, "Planar YUV width (Intel)", "The widest NV12 image.")
        .with(&["cl_intel_planar_yuv"]).unit(Unit::Pixels),
    row(0x417F, "CL_DEVICE_PLANAR_YUV_MAX_HEIGHT_INTEL", Size, Images, "Planar YUV height (Intel)", "The tallest NV12 image.")
        .with(&["cl_intel_planar_yuv"]).unit(Unit::Pixels),
    row(0x418B, "CL_DEVICE_QUEUE_FAMILY_PROPERTIES_INTEL", IntelQueueFamilies, Queues, "Queue families (Intel)", "Hardware engines, each with its number of queues.")
        .with(&["cl_intel_command_queue_families"]).clinfo(&["Device queue families"]),
    row(0x4211, "CL_DEVICE_MAX_HOST_READ_PIPES_INTEL", Uint, Queues, "Host read pipes (Intel)", "Pipes that the host can read.")
        .with(&["cl_intel_fpga_host_pipe"]),
    row(0x4212, "CL_DEVICE_MAX_HOST_WRITE_PIPES_INTEL", Uint, Queues, "Host write pipes (Intel)", "Pipes that the host can write.")
        .with(&["cl_intel_fpga_host_pipe"]),
    row(0x4105, "CL_DEVICE_NUM_SIMULTANEOUS_INTEROPS_INTEL", Uint, Interoperation, "Sharing combination count (Intel)", "How many combinations of graphics APIs one context can share with.")
        .with(&["cl_intel_simultaneous_sharing"]).clinfo(&["Number of simultaneous interops (Intel)", "Number of simulataneous interops (Intel)"]),
    row(0x4104, "CL_DEVICE_SIMULTANEOUS_INTEROPS_INTEL", Uints, Interoperation, "Sharing combinations (Intel)", "Those combinations as context properties, each ended by 0.")
        .with(&["cl_intel_simultaneous_sharing"]).unit(Unit::Hex).clinfo(&["Simultaneous interops", "Simulataneous interops"]),

    row(0x40BF, "CL_DEVICE_COMPUTE_UNITS_BITFIELD_ARM", Ulong, Compute, "Core IDs (Arm)", "One bit for each shader core that is present.")
        .with(&["cl_arm_core_id"]).unit(Unit::Hex).clinfo(&["Available core IDs (ARM)", "Available core IDs"]),
    row(0x41E0, "CL_DEVICE_JOB_SLOTS_ARM", Uint, Queues, "Job slots (Arm)", "One bit for each slot that a queue may choose.")
        .with(&["cl_arm_job_slot_selection"]).unit(Unit::Hex).clinfo(&["Available job slots (ARM)"]),
    row(0x41E4, "CL_DEVICE_SCHEDULING_CONTROLS_CAPABILITIES_ARM", Flags(&ARM_SCHEDULING), Queues, "Scheduling controls (Arm)", "Ways to steer how work is batched and placed.")
        .with(ARM_CONTROLS).clinfo(&["Scheduling controls (ARM)"]),
    row(0x41EB, "CL_DEVICE_SUPPORTED_REGISTER_ALLOCATIONS_ARM", Uints, Compute, "Register allocations (Arm)", "Register counts that a build may ask for.")
        .with(ARM_CONTROLS).clinfo(&["Supported reg allocs (ARM)"]),
    row(0x41EA, "CL_DEVICE_MAX_WARP_COUNT_ARM", Uint, Compute, "Warps per core (Arm)", "The most warps that a core holds at once.")
        .with(ARM_CONTROLS).clinfo(&["Max warps/CU (ARM)"]),
    row(0x41EE, "CL_DEVICE_CONTROLLED_TERMINATION_CAPABILITIES_ARM", Flags(&ARM_TERMINATION), Compute, "Controlled termination (Arm)", "Ways in which a kernel can end itself early.")
        .with(&["cl_arm_controlled_kernel_termination"]).clinfo(&["Controlled termination caps. (ARM)"]),
    row(0x40B6, "CL_DEVICE_SVM_CAPABILITIES_ARM", Flags(&SVM), Sharing, "Shared virtual memory (Arm)", "Pointer sharing on devices before OpenCL 2.0.")
        .with(&["cl_arm_shared_virtual_memory"]).clinfo(&["Shared Virtual Memory (SVM) capabilities (ARM)"]),

    row(0x40A1, "CL_DEVICE_PAGE_SIZE_QCOM", Size, Memory, "Page size (Qualcomm)", "The alignment that external host memory needs.")
        .with(&["cl_qcom_ext_host_ptr"]).unit(Unit::Bytes).clinfo(&["Page size (QCOM)"]),
    row(0x40A0, "CL_DEVICE_EXT_MEM_PADDING_IN_BYTES_QCOM", Size, Memory, "External memory padding (Qualcomm)", "Spare room that external host memory needs at its end.")
        .with(&["cl_qcom_ext_host_ptr"]).unit(Unit::Bytes).clinfo(&["External memory padding (QCOM)", "Externa memory padding (QCOM)", "Externa memory padding (QUALCOMM)"]),

    row(0x40D8, "CL_DEVICE_MEMORY_CAPABILITIES_IMG", Flags(&IMG_MEMORY), Memory, "Allocation flags (Imagination)", "Caching and placement that an allocation may ask for.")
        .with(&["cl_img_mem_properties"]),
    row(0x40DC, "CL_DEVICE_SAFETY_MEM_SIZE_IMG", Ulong, Memory, "Safety memory (Imagination)", "Global memory that is available to safety-critical work.")
        .with(IMG_SAFETY).unit(Unit::Bytes),
    row(0x40DA, "CL_DEVICE_WORKGROUP_PROTECTION_SVM_CAPABILITIES_IMG", Flags(&SVM), Sharing, "Protected SVM (Imagination)", "Pointer sharing while work-group protection is on.")
        .with(IMG_SAFETY),
    row(0x40DB, "CL_DEVICE_WORKGROUP_PROTECTION_DEVICE_ENQUEUE_CAPABILITIES_IMG", Flags(&DEVICE_ENQUEUE), Queues, "Protected enqueue (Imagination)", "Device-side enqueue while work-group protection is on.")
        .with(IMG_SAFETY),
    row(0x4222, "CL_DEVICE_SCHEDULING_CONTROLS_CAPABILITIES_IMG", Flags(&IMG_SCHEDULING), Queues, "Scheduling controls (Imagination)", "Orders in which work-groups can be issued.")
        .with(&["cl_img_scheduling_controls"]),

    row(0x40F3, "CL_DEVICE_CORE_TEMPERATURE_ALTERA", Uint, Compute, "Core temperature (Altera)", "The FPGA's temperature now.")
        .with(&["cl_altera_device_temperature"]).unit(Unit::Celsius).role(Volatile).clinfo(&["Core Temperature (Altera)"]),
];
