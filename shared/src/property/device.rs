//! The device queries of OpenCL 1.0 to 3.1.

use super::names::*;
use super::{Group::*, Kind::*, Property, Role::*, Unit, row};

const VERSIONING: &[&str] = &["cl_khr_extended_versioning"];
const UUID: &[&str] = &["cl_khr_device_uuid"];
const SPIRV: &[&str] = &["cl_khr_spirv_queries"];
const DOT: &[&str] = &["cl_khr_integer_dot_product"];

#[rustfmt::skip]
pub static CORE: &[Property] = &[
    row(0x102B, "CL_DEVICE_NAME", Text, Identity, "Device name", "The device, as its driver calls it.")
        .clinfo(&["Device Name", "Name"]),
    row(0x102F, "CL_DEVICE_VERSION", Text, Identity, "Device version", "The OpenCL version that the device supports, then the vendor's own details.")
        .clinfo(&["Device Version", "Version"]),
    row(0x1030, "CL_DEVICE_EXTENSIONS", List(' '), Language, "Extensions", "Optional features that the device advertises.")
        .role(Capability).clinfo(&["Device Extensions", "Extensions"]),
    row(0x1000, "CL_DEVICE_TYPE", Flags(&DEVICE_TYPE), Identity, "Device type", "CPU, GPU, accelerator or custom.")
        .clinfo(&["Device Type"]),
    row(0x102C, "CL_DEVICE_VENDOR", Text, Identity, "Vendor", "Who makes the device.")
        .clinfo(&["Device Vendor", "Vendor"]),
    row(0x1001, "CL_DEVICE_VENDOR_ID", Uint, Identity, "Vendor ID", "The vendor's PCI or Khronos id.")
        .unit(Unit::Hex).clinfo(&["Device Vendor ID", "Vendor ID"]),
    row(0x102D, "CL_DRIVER_VERSION", Text, Identity, "Driver version", "The driver's release, in the vendor's own numbering.")
        .clinfo(&["Driver Version"]),
    row(0x105E, "CL_DEVICE_NUMERIC_VERSION", Version, Identity, "Numeric version", "The device's OpenCL version as a number.")
        .since(3, 0).or(VERSIONING).alias(&["CL_DEVICE_NUMERIC_VERSION_KHR"]).clinfo(&["Device Numeric Version"]),
    row(0x102E, "CL_DEVICE_PROFILE", Text, Identity, "Profile", "Full, or the embedded subset with looser limits.")
        .clinfo(&["Device Profile", "Profile"]),
    row(0x1072, "CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED", Text, Identity, "Conformance suite passed", "The release of the Khronos suite that the vendor says it passed.")
        .since(3, 0).clinfo(&["Latest conformance test passed", "Latest comfornace test passed"]),
    row(0x1027, "CL_DEVICE_AVAILABLE", Bool, Identity, "Available", "Whether the device can run commands now.")
        .role(Capability).clinfo(&["Device Available", "Available"]),
    row(0x106A, "CL_DEVICE_UUID_KHR", Identifier(16), Identity, "Device UUID", "Identifies the hardware across drivers and APIs.")
        .since(3, 1).or(UUID).alias(&["CL_DEVICE_UUID"]).role(Volatile).clinfo(&["Device UUID"]),
    row(0x106B, "CL_DRIVER_UUID_KHR", Identifier(16), Identity, "Driver UUID", "Identifies the driver build across APIs.")
        .since(3, 1).or(UUID).alias(&["CL_DRIVER_UUID"]).role(Volatile).clinfo(&["Driver UUID"]),
    row(0x106C, "CL_DEVICE_LUID_VALID_KHR", Bool, Identity, "LUID is valid", "Whether the device has a Windows adapter id.")
        .since(3, 1).or(UUID).alias(&["CL_DEVICE_LUID_VALID"]).clinfo(&["Valid Device LUID"]),
    row(0x106D, "CL_DEVICE_LUID_KHR", Identifier(8), Identity, "Device LUID", "The Windows adapter id; meaningless unless valid.")
        .since(3, 1).or(UUID).alias(&["CL_DEVICE_LUID"]).role(Volatile).clinfo(&["Device LUID"]),
    row(0x106E, "CL_DEVICE_NODE_MASK_KHR", Uint, Identity, "Node mask", "The device's node in a linked adapter; meaningless without a valid LUID.")
        .since(3, 1).or(UUID).alias(&["CL_DEVICE_NODE_MASK"]).unit(Unit::Hex).role(Volatile).clinfo(&["Device Node Mask"]),
    row(0x1031, "CL_DEVICE_PLATFORM", Handle, Identity, "Platform handle", "Whether the device names the platform that it belongs to.")
        .role(Volatile).clinfo(&["Platform ID"]),
    row(0x1047, "CL_DEVICE_REFERENCE_COUNT", Uint, Identity, "Reference count", "1 for a whole device; counted only for sub-devices.")
        .since(1, 2).role(Volatile),

    row(0x1028, "CL_DEVICE_COMPILER_AVAILABLE", Bool, Language, "Compiler available", "Whether programs can be built from source.")
        .role(Capability).clinfo(&["Compiler Available"]),
    row(0x103E, "CL_DEVICE_LINKER_AVAILABLE", Bool, Language, "Linker available", "Whether separately compiled programs can be linked.")
        .since(1, 2).role(Capability).clinfo(&["Linker Available"]),
    row(0x103D, "CL_DEVICE_OPENCL_C_VERSION", Text, Language, "OpenCL C version", "The newest backwards-compatible kernel language; 3.0 devices often say 1.2.")
        .since(1, 1).clinfo(&["Device OpenCL C Version"]),
    row(0x1066, "CL_DEVICE_OPENCL_C_ALL_VERSIONS", NameVersions, Language, "All OpenCL C versions", "Every language version that -cl-std may name.")
        .since(3, 0).role(Capability).clinfo(&["Device OpenCL C all versions"]),
    row(0x106F, "CL_DEVICE_OPENCL_C_FEATURES", NameVersions, Language, "OpenCL C features", "Optional parts of OpenCL C 3.0 that the compiler has.")
        .since(3, 0).role(Capability).clinfo(&["Device OpenCL C features"]),
    row(0x1060, "CL_DEVICE_EXTENSIONS_WITH_VERSION", NameVersions, Language, "Extension versions", "The extensions, each with its revision.")
        .since(3, 0).or(VERSIONING).alias(&["CL_DEVICE_EXTENSIONS_WITH_VERSION_KHR"]).clinfo(&["Device Extensions with Version"]),
    row(0x105B, "CL_DEVICE_IL_VERSION", List(' '), Language, "Intermediate languages", "Formats such as SPIR-V that programs may come in.")
        .since(2, 1).or(&["cl_khr_il_program"]).alias(&["CL_DEVICE_IL_VERSION_KHR"]).role(Capability).clinfo(&["IL version"]),
    row(0x1061, "CL_DEVICE_ILS_WITH_VERSION", NameVersions, Language, "Intermediate language versions", "The same formats, with versions as numbers.")
        .since(3, 0).or(VERSIONING).alias(&["CL_DEVICE_ILS_WITH_VERSION_KHR"]).clinfo(&["ILs with version"]),
    row(0x12B9, "CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS_KHR", Strings, Language, "SPIR-V instruction sets", "Extended instruction sets that a SPIR-V module may import.")
        .since(3, 1).or(SPIRV).alias(&["CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS"]).role(Capability),
    row(0x12BA, "CL_DEVICE_SPIRV_EXTENSIONS_KHR", Strings, Language, "SPIR-V extensions", "Extensions that a SPIR-V module may declare.")
        .since(3, 1).or(SPIRV).alias(&["CL_DEVICE_SPIRV_EXTENSIONS"]).role(Capability),
    row(0x12BB, "CL_DEVICE_SPIRV_CAPABILITIES_KHR", Uints, Language, "SPIR-V capabilities", "Capability numbers that a SPIR-V module may declare.")
        .since(3, 1).or(SPIRV).alias(&["CL_DEVICE_SPIRV_CAPABILITIES"]),
    row(0x103F, "CL_DEVICE_BUILT_IN_KERNELS", List(';'), Language, "Built-in kernels", "Fixed-function kernels that need no source.")
        .since(1, 2).clinfo(&["Built-in kernels"]),
    row(0x1062, "CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION", NameVersions, Language, "Built-in kernel versions", "The same kernels, each with its revision.")
        .since(3, 0).or(VERSIONING).alias(&["CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION_KHR"]).clinfo(&["Built-in kernels with version"]),
    row(0x1069, "CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT", Bool, Language, "Generic address space", "Whether pointers may leave out their address space.")
        .since(3, 0).role(Capability).clinfo(&["Generic address space support"]),
    row(0x1017, "CL_DEVICE_MAX_PARAMETER_SIZE", Size, Language, "Kernel arguments size", "The most that all arguments of one kernel may take.")
        .unit(Unit::Bytes).role(Limit).clinfo(&["Max size of kernel argument"]),
    row(0x1049, "CL_DEVICE_PRINTF_BUFFER_SIZE", Size, Language, "printf buffer", "How much one kernel launch may print.")
        .since(1, 2).unit(Unit::Bytes).clinfo(&["printf() buffer size"]),

    row(0x101B, "CL_DEVICE_SINGLE_FP_CONFIG", Flags(&FP_CONFIG), FloatingPoint, "Single precision", "Subnormals, rounding modes and fused multiply-add for float.")
        .role(Numerics).clinfo(&["Single-precision Floating-point support", "Single precision floating point capability"]),
    row(0x1032, "CL_DEVICE_DOUBLE_FP_CONFIG", Flags(&FP_CONFIG), FloatingPoint, "Double precision", "The same for double; none means that there is no double.")
        .since(1, 2).or(&["cl_khr_fp64", "cl_amd_fp64", "cl_APPLE_fp64_basic_ops"]).role(Numerics).clinfo(&["Double-precision Floating-point support"]),
    row(0x1033, "CL_DEVICE_HALF_FP_CONFIG", Flags(&FP_CONFIG), FloatingPoint, "Half precision", "The same for half.")
        .with(&["cl_khr_fp16"]).role(Numerics).clinfo(&["Half-precision Floating-point support"]),

    row(0x1002, "CL_DEVICE_MAX_COMPUTE_UNITS", Uint, Compute, "Compute units", "Cores or multiprocessors; a work-group runs on one.")
        .role(Speed).clinfo(&["Max compute units"]),
    row(0x100C, "CL_DEVICE_MAX_CLOCK_FREQUENCY", Uint, Compute, "Clock frequency", "The highest configured clock.")
        .unit(Unit::Megahertz).role(Speed).clinfo(&["Max clock frequency"]),
    row(0x100D, "CL_DEVICE_ADDRESS_BITS", Uint, Compute, "Address size", "The width of pointers and size_t in kernels.")
        .unit(Unit::Bits).clinfo(&["Address bits"]),
    row(0x1026, "CL_DEVICE_ENDIAN_LITTLE", Bool, Compute, "Little-endian", "The device's byte order.")
        .clinfo(&["Device endianess"]),
    row(0x1029, "CL_DEVICE_EXECUTION_CAPABILITIES", Flags(&EXECUTION), Compute, "Kernel kinds", "OpenCL kernels, and perhaps native host functions.")
        .clinfo(&["Execution capabilities"]),
    row(0x1025, "CL_DEVICE_PROFILING_TIMER_RESOLUTION", Size, Compute, "Profiling timer resolution", "The step of event timestamps.")
        .unit(Unit::Nanoseconds).clinfo(&["Profiling timer resolution"]),
    row(0x1073, "CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR", Flags(&DOT_PRODUCT), Compute, "Integer dot product", "Which 8-bit dot product forms exist.")
        .since(3, 1).or(DOT).alias(&["CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES"]).role(Capability),
    row(0x1074, "CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR", DotProductAcceleration, Compute, "Accelerated 8-bit dot products", "Which forms on char vectors have hardware support.")
        .since(3, 1).or(DOT).alias(&["CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT"]),
    row(0x1075, "CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR", DotProductAcceleration, Compute, "Accelerated packed dot products", "Which forms on packed integers have hardware support.")
        .since(3, 1).or(DOT).alias(&["CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED"]),

    row(0x1004, "CL_DEVICE_MAX_WORK_GROUP_SIZE", Size, WorkGroups, "Work-group size", "The most work-items in a group; a given kernel may allow fewer.")
        .role(Limit).clinfo(&["Max work group size"]),
    row(0x1003, "CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS", Uint, WorkGroups, "Work-item dimensions", "How many dimensions a launch may have.")
        .role(Limit).clinfo(&["Max work item dimensions", "Max work items dimensions"]),
    row(0x1005, "CL_DEVICE_MAX_WORK_ITEM_SIZES", Sizes, WorkGroups, "Work-item sizes", "The most work-items in a group along each dimension.")
        .alias(&["CL_DEVICE_MAX_WORK_GROUP_SIZES"]).role(Limit).clinfo(&["Max work item sizes"]),
    row(0x1067, "CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE", Size, WorkGroups, "Preferred size multiple", "Work-groups of a multiple of this run best.")
        .since(3, 0).clinfo(&["Preferred work group size multiple (device)"]),
    row(0x11B3, "CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE", Size, WorkGroups, "Preferred size multiple of a kernel", "The same, asked of a small compiled kernel.")
        .since(1, 1).clinfo(&["Preferred work group size multiple (kernel)", "Preferred work group size multiple", "Kernel Preferred work group size multiple"]),
    row(0x1065, "CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT", Bool, WorkGroups, "Non-uniform work-groups", "Whether the global size need not be a multiple of the local size.")
        .since(3, 0).role(Capability).clinfo(&["Non-uniform work-groups"]),
    row(0x1068, "CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT", Bool, WorkGroups, "Work-group collectives", "Whether work_group_reduce, scan and broadcast exist.")
        .since(3, 0).role(Capability).clinfo(&["Work-group collective functions"]),
    row(0x105C, "CL_DEVICE_MAX_NUM_SUB_GROUPS", Uint, WorkGroups, "Sub-groups per work-group", "The most sub-groups in a work-group; 0 without sub-groups.")
        .since(2, 1).clinfo(&["Max sub-groups per work group"]),
    row(0x105D, "CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS", Bool, WorkGroups, "Sub-groups progress independently", "Whether one sub-group may wait for another without deadlock.")
        .since(2, 1).role(Capability).clinfo(&["Sub-group independent forward progress"]),

    row(0x101F, "CL_DEVICE_GLOBAL_MEM_SIZE", Ulong, Memory, "Global memory", "All the memory that the device can use.")
        .unit(Unit::Bytes).role(Limit).clinfo(&["Global memory size"]),
    row(0x1010, "CL_DEVICE_MAX_MEM_ALLOC_SIZE", Ulong, Memory, "Largest allocation", "The largest single buffer or image.")
        .unit(Unit::Bytes).role(Limit).clinfo(&["Max memory allocation"]),
    row(0x1023, "CL_DEVICE_LOCAL_MEM_SIZE", Ulong, Memory, "Local memory", "Memory that one work-group shares.")
        .unit(Unit::Bytes).role(Limit).clinfo(&["Local memory size", "Local memory syze"]),
    row(0x1022, "CL_DEVICE_LOCAL_MEM_TYPE", Enum(&LOCAL_MEMORY), Memory, "Local memory type", "Dedicated storage, or a part of global memory.")
        .role(Speed).clinfo(&["Local memory type"]),
    row(0x1020, "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE", Ulong, Memory, "Constant buffer", "The largest buffer for a constant argument.")
        .unit(Unit::Bytes).role(Limit).clinfo(&["Max constant buffer size", "Constant buffer size"]),
    row(0x1021, "CL_DEVICE_MAX_CONSTANT_ARGS", Uint, Memory, "Constant arguments", "The most constant arguments of one kernel.")
        .role(Limit).clinfo(&["Max number of constant args"]),
    row(0x104D, "CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE", Size, Memory, "Largest global variable", "The limit for one program-scope variable; 0 without them.")
        .since(2, 0).unit(Unit::Bytes).role(Limit).clinfo(&["Max size for global variable", "Max global variable size"]),
    row(0x1054, "CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE", Size, Memory, "Preferred global variables size", "How much program-scope data stays fast.")
        .since(2, 0).unit(Unit::Bytes).clinfo(&["Preferred total size of global vars", "Max global variable preferred total size"]),
    row(0x101C, "CL_DEVICE_GLOBAL_MEM_CACHE_TYPE", Enum(&CACHE_TYPE), Memory, "Cache type", "Whether global memory is cached for reads, and for writes.")
        .clinfo(&["Global Memory cache type", "Cache type"]),
    row(0x101E, "CL_DEVICE_GLOBAL_MEM_CACHE_SIZE", Ulong, Memory, "Cache size", "The cache in front of global memory.")
        .unit(Unit::Bytes).role(Speed).clinfo(&["Global Memory cache size", "Cache size"]),
    row(0x101D, "CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE", Uint, Memory, "Cache line", "The unit in which that cache is filled.")
        .unit(Unit::Bytes).clinfo(&["Global Memory cache line size", "Global Memory cache line", "Cache line size"]),
    row(0x1024, "CL_DEVICE_ERROR_CORRECTION_SUPPORT", Bool, Memory, "Error correction", "Whether memory errors are corrected (ECC).")
        .clinfo(&["Error Correction support"]),
    row(0x1035, "CL_DEVICE_HOST_UNIFIED_MEMORY", Bool, Memory, "Memory unified with the host", "Whether host and device use the same physical memory.")
        .since(1, 1).role(Speed).clinfo(&["Unified memory for Host and Device"]),
    row(0x1019, "CL_DEVICE_MEM_BASE_ADDR_ALIGN", Uint, Memory, "Base address alignment", "Sub-buffers must start at a multiple of this.")
        .unit(Unit::Bits).clinfo(&["Alignment of base address", "Alignment (bits) of base address"]),
    row(0x101A, "CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE", Uint, Memory, "Data type alignment", "An alignment that suits every type.")
        .unit(Unit::Bytes).clinfo(&["Minimum alignment for any data type", "Minimum alignment (bytes) for any datatype"]),

    row(0x1053, "CL_DEVICE_SVM_CAPABILITIES", Flags(&SVM), Sharing, "Shared virtual memory", "Ways in which host and device can share pointers.")
        .since(2, 0).or(&["cl_amd_svm"]).role(Capability).clinfo(&["Shared Virtual Memory (SVM) capabilities", "SVM capabilities"]),
    row(0x1063, "CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES", Flags(&ATOMICS), Sharing, "Atomic operations", "Memory orders and scopes of atomic operations.")
        .since(3, 0).role(Capability).clinfo(&["Atomic memory capabilities"]),
    row(0x1064, "CL_DEVICE_ATOMIC_FENCE_CAPABILITIES", Flags(&ATOMICS), Sharing, "Atomic fences", "Memory orders and scopes of fences.")
        .since(3, 0).role(Capability).clinfo(&["Atomic fence capabilities"]),
    row(0x1058, "CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT", Uint, Sharing, "SVM atomic alignment", "Best alignment of atomics shared with the host; 0 is natural.")
        .since(2, 0).unit(Unit::Bytes).clinfo(&["SVM", "Preferred platform atomic alignment"]),
    row(0x1059, "CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT", Uint, Sharing, "Global atomic alignment", "Best alignment of atomics in global memory; 0 is natural.")
        .since(2, 0).unit(Unit::Bytes).clinfo(&["Global", "Preferred global atomic alignment"]),
    row(0x105A, "CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT", Uint, Sharing, "Local atomic alignment", "Best alignment of atomics in local memory; 0 is natural.")
        .since(2, 0).unit(Unit::Bytes).clinfo(&["Local", "Preferred local atomic alignment"]),

    row(0x1016, "CL_DEVICE_IMAGE_SUPPORT", Bool, Images, "Images", "Whether image objects and samplers exist.")
        .role(Capability).clinfo(&["Image support"]),
    row(0x1011, "CL_DEVICE_IMAGE2D_MAX_WIDTH", Size, Images, "2D image width", "The widest 1D or 2D image.")
        .unit(Unit::Pixels).role(Limit).clinfo(&["Max image 2D width"]),
    row(0x1012, "CL_DEVICE_IMAGE2D_MAX_HEIGHT", Size, Images, "2D image height", "The tallest 2D image.")
        .unit(Unit::Pixels).role(Limit).clinfo(&["Max image 2D height"]),
    row(0x1013, "CL_DEVICE_IMAGE3D_MAX_WIDTH", Size, Images, "3D image width", "The widest 3D image.")
        .unit(Unit::Pixels).role(Limit).clinfo(&["Max image 3D width"]),
    row(0x1014, "CL_DEVICE_IMAGE3D_MAX_HEIGHT", Size, Images, "3D image height", "The tallest 3D image.")
        .unit(Unit::Pixels).role(Limit).clinfo(&["Max image 3D height"]),
    row(0x1015, "CL_DEVICE_IMAGE3D_MAX_DEPTH", Size, Images, "3D image depth", "The deepest 3D image.")
        .unit(Unit::Pixels).role(Limit).clinfo(&["Max image 3D depth"]),
    row(0x1040, "CL_DEVICE_IMAGE_MAX_BUFFER_SIZE", Size, Images, "1D image from a buffer", "The longest 1D image made from a buffer.")
        .since(1, 2).unit(Unit::Pixels).role(Limit).clinfo(&["Max size for 1D images from buffer", "Max 1D image size"]),
    row(0x1041, "CL_DEVICE_IMAGE_MAX_ARRAY_SIZE", Size, Images, "Image array length", "The most images in an image array.")
        .since(1, 2).role(Limit).clinfo(&["Max 1D or 2D image array size"]),
    row(0x100E, "CL_DEVICE_MAX_READ_IMAGE_ARGS", Uint, Images, "Images to read", "The most read-only image arguments of one kernel.")
        .role(Limit).clinfo(&["Max number of read image args", "Max number of images read arguments"]),
    row(0x100F, "CL_DEVICE_MAX_WRITE_IMAGE_ARGS", Uint, Images, "Images to write", "The most write-only image arguments of one kernel.")
        .role(Limit).clinfo(&["Max number of write image args", "Max number of images write arguments"]),
    row(0x104C, "CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS", Uint, Images, "Images to read and write", "The most writable image arguments; 0 without read_write images.")
        .since(2, 0).role(Limit).clinfo(&["Max number of read/write image args", "Max read/write image args"]),
    row(0x1018, "CL_DEVICE_MAX_SAMPLERS", Uint, Images, "Samplers", "The most samplers in one kernel.")
        .role(Limit).clinfo(&["Max number of samplers per kernel", "Max samplers within kernel"]),
    row(0x104A, "CL_DEVICE_IMAGE_PITCH_ALIGNMENT", Uint, Images, "Image pitch alignment", "Row alignment of a 2D image made from a buffer; 0 if there are none.")
        .since(2, 0).or(&["cl_khr_image2d_from_buffer"]).alias(&["CL_DEVICE_IMAGE_PITCH_ALIGNMENT_KHR"]).unit(Unit::Pixels).clinfo(&["Pitch alignment for 2D image buffers", "Pitch alignment for 2D image buffer"]),
    row(0x104B, "CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT", Uint, Images, "Image base alignment", "Start alignment of a 2D image made from a buffer; 0 if there are none.")
        .since(2, 0).or(&["cl_khr_image2d_from_buffer"]).alias(&["CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT_KHR"]).unit(Unit::Pixels).clinfo(&["Base address alignment for 2D image buffers", "Base address for 2D image buffer"]),

    row(0x1006, "CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR", Uint, Vectors, "Preferred char width", "The char vector width that the compiler likes best.")
        .clinfo(&["Preferred vector width char"]),
    row(0x1036, "CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR", Uint, Vectors, "Native char width", "How many char lanes the instruction set has.")
        .since(1, 1).clinfo(&["Native vector width char"]),
    row(0x1007, "CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT", Uint, Vectors, "Preferred short width", "The short vector width that the compiler likes best.")
        .clinfo(&["Preferred vector width short"]),
    row(0x1037, "CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT", Uint, Vectors, "Native short width", "How many short lanes the instruction set has.")
        .since(1, 1).clinfo(&["Native vector width short"]),
    row(0x1008, "CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT", Uint, Vectors, "Preferred int width", "The int vector width that the compiler likes best.")
        .clinfo(&["Preferred vector width int"]),
    row(0x1038, "CL_DEVICE_NATIVE_VECTOR_WIDTH_INT", Uint, Vectors, "Native int width", "How many int lanes the instruction set has.")
        .since(1, 1).clinfo(&["Native vector width int"]),
    row(0x1009, "CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG", Uint, Vectors, "Preferred long width", "The long vector width that the compiler likes best.")
        .clinfo(&["Preferred vector width long"]),
    row(0x1039, "CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG", Uint, Vectors, "Native long width", "How many long lanes the instruction set has.")
        .since(1, 1).clinfo(&["Native vector width long"]),
    row(0x1034, "CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF", Uint, Vectors, "Preferred half width", "The half vector width that the compiler likes best; 0 without the type.")
        .since(1, 1).clinfo(&["Preferred vector width half"]),
    row(0x103C, "CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF", Uint, Vectors, "Native half width", "How many half lanes the instruction set has; 0 without the type.")
        .since(1, 1).clinfo(&["Native vector width half"]),
    row(0x100A, "CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT", Uint, Vectors, "Preferred float width", "The float vector width that the compiler likes best.")
        .clinfo(&["Preferred vector width float"]),
    row(0x103A, "CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT", Uint, Vectors, "Native float width", "How many float lanes the instruction set has.")
        .since(1, 1).clinfo(&["Native vector width float"]),
    row(0x100B, "CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE", Uint, Vectors, "Preferred double width", "The double vector width that the compiler likes best; 0 without the type.")
        .clinfo(&["Preferred vector width double"]),
    row(0x103B, "CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE", Uint, Vectors, "Native double width", "How many double lanes the instruction set has; 0 without the type.")
        .since(1, 1).clinfo(&["Native vector width double"]),

    row(0x102A, "CL_DEVICE_QUEUE_ON_HOST_PROPERTIES", Flags(&QUEUE), Queues, "Host queue properties", "Out-of-order execution and profiling for ordinary queues.")
        .alias(&["CL_DEVICE_QUEUE_PROPERTIES"]).role(Capability).clinfo(&["Queue properties (on host)", "Queue properties", "Queue on Host properties", "Queue properties support"]),
    row(0x1070, "CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES", Flags(&DEVICE_ENQUEUE), Queues, "Device-side enqueue", "Whether kernels can launch kernels.")
        .since(3, 0).role(Capability).clinfo(&["Device enqueue capabilities", "Device enqueue support"]),
    row(0x104E, "CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES", Flags(&QUEUE), Queues, "Device queue properties", "Out-of-order execution and profiling for queues that kernels fill.")
        .since(2, 0).clinfo(&["Queue properties (on device)", "Queue on Device properties"]),
    row(0x104F, "CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE", Uint, Queues, "Preferred device queue size", "The size of device queue that performs best.")
        .since(2, 0).unit(Unit::Bytes).clinfo(&["Preferred size", "Queue on device preferred size"]),
    row(0x1050, "CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE", Uint, Queues, "Largest device queue", "The limit for a device queue's size.")
        .since(2, 0).unit(Unit::Bytes).clinfo(&["Max size", "Queue on device max size"]),
    row(0x1051, "CL_DEVICE_MAX_ON_DEVICE_QUEUES", Uint, Queues, "Device queues", "The most device queues in a context.")
        .since(2, 0).clinfo(&["Max queues on device", "Max on device queues"]),
    row(0x1052, "CL_DEVICE_MAX_ON_DEVICE_EVENTS", Uint, Queues, "Device events", "The most events in use by a device queue.")
        .since(2, 0).clinfo(&["Max events on device", "Max on device events"]),
    row(0x1071, "CL_DEVICE_PIPE_SUPPORT", Bool, Queues, "Pipes", "Whether kernels can pass packets through pipes.")
        .since(3, 0).role(Capability).clinfo(&["Pipe support"]),
    row(0x1055, "CL_DEVICE_MAX_PIPE_ARGS", Uint, Queues, "Pipe arguments", "The most pipe arguments of one kernel.")
        .since(2, 0).clinfo(&["Max number of pipe args", "Max pipe arguments"]),
    row(0x1056, "CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS", Uint, Queues, "Pipe reservations", "The most open reservations per work-item and pipe.")
        .since(2, 0).clinfo(&["Max active pipe reservations", "Max pipe active reservations"]),
    row(0x1057, "CL_DEVICE_PIPE_MAX_PACKET_SIZE", Uint, Queues, "Pipe packet size", "The largest packet in a pipe.")
        .since(2, 0).unit(Unit::Bytes).clinfo(&["Max pipe packet size"]),

    row(0x1043, "CL_DEVICE_PARTITION_MAX_SUB_DEVICES", Uint, Partitioning, "Sub-devices", "The most parts that the device can be split into.")
        .since(1, 2).clinfo(&["Max number of sub-devices"]),
    row(0x1044, "CL_DEVICE_PARTITION_PROPERTIES", Partitions(&PARTITION), Partitioning, "Ways to partition", "How the device can be split.")
        .since(1, 2).clinfo(&["Supported partition types"]),
    row(0x1045, "CL_DEVICE_PARTITION_AFFINITY_DOMAIN", Flags(&AFFINITY), Partitioning, "Affinity domains", "Cache and NUMA levels along which it can be split.")
        .since(1, 2).clinfo(&["Supported affinity domains"]),
    row(0x1046, "CL_DEVICE_PARTITION_TYPE", Partitions(&PARTITION), Partitioning, "Partitioned by", "How this device was split off; none for a whole device.")
        .since(1, 2),
    row(0x1042, "CL_DEVICE_PARENT_DEVICE", Handle, Partitioning, "Has a parent device", "Whether this is a part of another device.")
        .since(1, 2),

    row(0x1048, "CL_DEVICE_PREFERRED_INTEROP_USER_SYNC", Bool, Interoperation, "Program synchronises sharing", "Whether the program should itself synchronise objects shared with graphics APIs.")
        .since(1, 2).clinfo(&["Prefer user sync for interop", "Prefer user sync for interops"]),
];
