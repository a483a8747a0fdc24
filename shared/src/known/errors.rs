//! What each error code means, for the call that gave it.

use super::Blame::{self, *};

pub const DEVICE_NOT_FOUND: i32 = -1;
pub const OUT_OF_RESOURCES: i32 = -5;
pub const IMAGE_FORMAT_NOT_SUPPORTED: i32 = -10;
pub const BUILD_PROGRAM_FAILURE: i32 = -11;
pub const INVALID_VALUE: i32 = -30;
pub const INVALID_IMAGE_SIZE: i32 = -40;
pub const INVALID_ARG_SIZE: i32 = -51;
pub const INVALID_KERNEL_ARGS: i32 = -52;
pub const INVALID_WORK_GROUP_SIZE: i32 = -54;
pub const INVALID_WORK_ITEM_SIZE: i32 = -55;
pub const INVALID_BUFFER_SIZE: i32 = -61;
pub const PLATFORM_NOT_FOUND: i32 = -1001;
/// A failure to build, compile or link, which a log explains.
pub const OF_BUILDS: [i32; 3] = [BUILD_PROGRAM_FAILURE, -15, -17];
/// What a program gets when it goes on after a failed build.
pub const AFTER_FAILED_BUILDS: [i32; 4] = [-44, -45, -46, -48];

pub struct Meaning {
    codes: &'static [i32],
    /// The starts of the names of the calls that it is about; empty for any call.
    calls: &'static [&'static str],
    pub blame: Blame,
    /// Completes "it failed because ...".
    pub means: &'static str,
    /// The usual causes, and what to do about them.
    pub remedy: &'static str,
    /// The device's limit that bears on it.
    pub property: Option<&'static str>,
}

const fn row(codes: &'static [i32], blame: Blame, means: &'static str, remedy: &'static str) -> Meaning {
    Meaning { codes, calls: &[], blame, means, remedy, property: None }
}

impl Meaning {
    const fn from(self, calls: &'static [&'static str]) -> Self {
        Self { calls, ..self }
    }

    const fn see(self, property: &'static str) -> Self {
        Self { property: Some(property), ..self }
    }
}

pub fn meaning(call: Option<&str>, code: i32) -> Option<&'static Meaning> {
    let is_of_call = |row: &Meaning| {
        row.calls.is_empty() || call.is_some_and(|call| row.calls.iter().any(|start| call.starts_with(start)))
    };
    MEANINGS.iter().find(|row| row.codes.contains(&code) && is_of_call(row))
}

/// Small numbers stand for many things, so one counts only beside a call that can give it.
pub fn can_come_from(call: &str, code: i32) -> bool {
    let starts: &[&str] = match code {
        DEVICE_NOT_FOUND => &["clGetDeviceIDs", "clCreateContextFromType"],
        -2 => &["clCreateContext"],
        -3 | BUILD_PROGRAM_FAILURE | -15 => &["clBuildProgram", "clCompileProgram"],
        PLATFORM_NOT_FOUND => &["clGetPlatformIDs"],
        _ => return meaning(None, code).is_some(),
    };
    starts.iter().any(|start| call.starts_with(start))
}

const LAUNCHES: &[&str] = &["clEnqueueNDRangeKernel", "clEnqueueTask"];
/// Where a failure of an earlier command comes to light.
const WAITS: &[&str] = &["clFinish", "clFlush", "clWait", "clEnqueueRead", "clEnqueueMap", "clGetEvent"];

pub fn is_a_wait(call: &str) -> bool {
    WAITS.iter().any(|start| call.starts_with(start))
}

/// A row for certain calls comes before the one for any call.
#[rustfmt::skip]
static MEANINGS: &[Meaning] = &[
    // CL_DEVICE_NOT_FOUND
    row(&[-1], Either, "the platform has no device of the type asked for",
        "The program may stop at an empty platform, or want a GPU where there is none. Choose another platform or type in its settings; `clinfo -l` lists them."),
    // CL_DEVICE_NOT_AVAILABLE
    row(&[-2], Either, "the device is listed but cannot be used now",
        "Another process may hold it in exclusive mode, or the driver may need a restart of the machine.").see("CL_DEVICE_AVAILABLE"),
    // CL_COMPILER_NOT_AVAILABLE
    row(&[-3], Driver, "the device has no compiler",
        "Install the driver's compiler package, or give the device binaries.").see("CL_DEVICE_COMPILER_AVAILABLE"),
    // CL_MEM_OBJECT_ALLOCATION_FAILURE
    row(&[-4], Either, "the device found no room for a buffer or an image",
        "Drivers allocate at first use, so this can come long after the buffer was made. Close other users of the device, or make the program use less memory.").see("CL_DEVICE_GLOBAL_MEM_SIZE"),
    // CL_OUT_OF_RESOURCES
    row(&[-5], Either, "the device could not run the kernel",
        "Its work-group may need too many registers or too much local memory, so try a smaller one. An earlier kernel that went outside a buffer gives this too.").from(LAUNCHES).see("CL_DEVICE_LOCAL_MEM_SIZE"),
    // CL_OUT_OF_RESOURCES
    row(&[-5], Either, "an earlier command probably failed on the device",
        "Usually a kernel went outside a buffer, or ran so long that the system reset the GPU. Oclgrind finds the first; smaller launches avoid the second.").from(WAITS),
    // CL_OUT_OF_RESOURCES
    row(&[-5], Either, "the driver ran out of something on the device, or an earlier kernel failed",
        "Look for a kernel that goes outside a buffer or runs for seconds, and for memory that other programs hold.").see("CL_DEVICE_GLOBAL_MEM_SIZE"),
    // CL_OUT_OF_HOST_MEMORY
    row(&[-6], Either, "the driver could not start on the device",
        "Drivers give this code for most failures to start, so memory is seldom the cause. Check that the driver supports this GPU and matches the kernel's driver, and read the system's log: dmesg, or Event Viewer on Windows.").from(&["clCreateContext", "clCreateCommandQueue", "clGetDeviceIDs", "clGetPlatformIDs"]),
    // CL_OUT_OF_HOST_MEMORY
    row(&[-6], Either, "the driver got no memory on the host, or failed inside",
        "Check the limits on memory (on Linux, ulimit -v) and whether the program releases its objects. Some drivers give this code for any internal failure."),
    // CL_PROFILING_INFO_NOT_AVAILABLE
    row(&[-7], Program, "the event has no timings",
        "Make the queue with CL_QUEUE_PROFILING_ENABLE, and wait for the event first."),
    // CL_MEM_COPY_OVERLAP
    row(&[-8], Program, "the source and the destination of a copy overlap",
        "Copy through a second buffer."),
    // CL_IMAGE_FORMAT_MISMATCH
    row(&[-9], Program, "the two images of a copy have different formats",
        "Convert with a kernel instead."),
    // CL_IMAGE_FORMAT_NOT_SUPPORTED
    row(&[-10], Program, "the device does not offer that image format",
        "Choose one from clGetSupportedImageFormats; a probe report lists them.").see("CL_DEVICE_IMAGE_SUPPORT"),
    // CL_BUILD_PROGRAM_FAILURE
    row(&[-11], Either, "a kernel did not compile",
        "Only the build log says why. Ask for it, or build the kernel there with `probe collect --kernel FILE.cl`."),
    // CL_MAP_FAILURE
    row(&[-12], Either, "the buffer could not be mapped into the host's memory",
        "Map a smaller region, or read it with clEnqueueReadBuffer."),
    // CL_MISALIGNED_SUB_BUFFER_OFFSET
    row(&[-13], Program, "a sub-buffer starts at an offset that the device does not allow",
        "Round the offset to CL_DEVICE_MEM_BASE_ADDR_ALIGN, which is in bits.").see("CL_DEVICE_MEM_BASE_ADDR_ALIGN"),
    // CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST
    row(&[-14], Either, "an earlier kernel or command failed while it ran",
        "The fault lies before this call. Usually a kernel went outside a buffer, ran out of memory, or ran so long that the system reset the GPU. Try smaller launches."),
    // CL_COMPILE_PROGRAM_FAILURE
    row(&[-15], Either, "a kernel did not compile",
        "Only the build log says why. Ask for it, or build the kernel there with `probe collect --kernel FILE.cl`."),
    // CL_LINKER_NOT_AVAILABLE
    row(&[-16], Program, "the device has no linker",
        "Build from one source with clBuildProgram.").see("CL_DEVICE_LINKER_AVAILABLE"),
    // CL_LINK_PROGRAM_FAILURE
    row(&[-17], Either, "the compiled kernels did not link",
        "Only the build log says why. Usually a function is declared and never defined, or the driver lacks a built-in."),
    // CL_DEVICE_PARTITION_FAILED
    row(&[-18], Program, "the device cannot be divided further",
        "Use the whole device, or ask for fewer parts."),
    // CL_KERNEL_ARG_INFO_NOT_AVAILABLE
    row(&[-19], Program, "the names and types of the arguments were not kept",
        "Build from source with -cl-kernel-arg-info."),
    // CL_INVALID_VALUE
    row(&[-30], Program, "the driver does not know that query, or the room for its answer is too small",
        "Ask newer and vendors' queries only where the version or extension has them.").from(&["clGetDeviceInfo", "clGetPlatformInfo"]).see("CL_DEVICE_VERSION"),
    // CL_INVALID_VALUE
    row(&[-30], Program, "the region lies outside the buffer, is empty, or has no host pointer",
        "Check the offset and the size, which are in bytes.").from(&["clEnqueueRead", "clEnqueueWrite", "clEnqueueCopy", "clEnqueueMap", "clEnqueueFill"]),
    // CL_INVALID_VALUE
    row(&[-30], Program, "an argument is not one that the call takes",
        "Check flags, counts and null pointers. A flag from a newer OpenCL than the device's gives this too."),
    // CL_INVALID_DEVICE_TYPE
    row(&[-31], Program, "the driver does not know that type of device",
        "Ask for CL_DEVICE_TYPE_ALL, and choose among the answers."),
    // CL_INVALID_PLATFORM
    row(&[-32], Program, "the call got no valid platform",
        "Name a platform from clGetPlatformIDs, and check that this call succeeded: many loaders have no default."),
    // CL_INVALID_DEVICE
    row(&[-33], Program, "the device is not valid, or belongs to another platform or context",
        "Check that clGetDeviceIDs succeeded, and keep each platform's devices in their own context."),
    // CL_INVALID_CONTEXT
    row(&[-34], Program, "the context is not valid, or the objects belong to different ones",
        "Check that clCreateContext succeeded, and that queue, buffers and events share one context."),
    // CL_INVALID_QUEUE_PROPERTIES
    row(&[-35], Program, "the device does not offer that kind of queue",
        "Leave out out-of-order execution or on-device queues.").see("CL_DEVICE_QUEUE_ON_HOST_PROPERTIES"),
    // CL_INVALID_COMMAND_QUEUE
    row(&[-36], Either, "the queue was never made, or has died",
        "Where earlier calls on it worked, a kernel has crashed: it went outside a buffer, or ran until the system reset the GPU.").from(WAITS),
    // CL_INVALID_COMMAND_QUEUE
    row(&[-36], Either, "the queue was never made, or has died",
        "Check that making it succeeded. Some drivers end a queue when one of its kernels crashes."),
    // CL_INVALID_HOST_PTR
    row(&[-37], Program, "the host pointer and the flags do not agree",
        "Give a pointer exactly when CL_MEM_USE_HOST_PTR or CL_MEM_COPY_HOST_PTR is set."),
    // CL_INVALID_MEM_OBJECT
    row(&[-38], Program, "a buffer or an image is not valid",
        "Check that making it succeeded, since a size of 0 or above the limit leaves none, and that it was not released.").see("CL_DEVICE_MAX_MEM_ALLOC_SIZE"),
    // CL_INVALID_IMAGE_FORMAT_DESCRIPTOR
    row(&[-39], Program, "the channel order and type do not go together",
        "Choose a format from clGetSupportedImageFormats."),
    // CL_INVALID_IMAGE_SIZE
    row(&[-40], Program, "the image is empty, or larger than the device allows",
        "Work in tiles.").see("CL_DEVICE_IMAGE2D_MAX_WIDTH"),
    // CL_INVALID_SAMPLER
    row(&[-41], Program, "the sampler is not valid",
        "Check that making it succeeded."),
    // CL_INVALID_BINARY
    row(&[-42], Either, "the driver does not take this kernel binary",
        "A binary suits only the device and driver version that made it. Clear the program's cache of compiled kernels."),
    // CL_INVALID_BUILD_OPTIONS
    row(&[-43], Program, "the compiler does not take one of the build options",
        "Look for another vendor's options, a -cl-std that the device lacks, and paths with spaces.").see("CL_DEVICE_OPENCL_C_VERSION"),
    // CL_INVALID_PROGRAM
    row(&[-44], Either, "the program object is not valid",
        "That usually follows from a failure to make or build it, so look for an earlier error."),
    // CL_INVALID_PROGRAM_EXECUTABLE
    row(&[-45], Either, "the program was not built for this device",
        "That usually follows from a failed build, so look for its log."),
    // CL_INVALID_KERNEL_NAME
    row(&[-46], Either, "the built program has no kernel of that name",
        "Check the spelling, and whether an #if left it out. Some drivers give this after a failed build."),
    // CL_INVALID_KERNEL_DEFINITION
    row(&[-47], Program, "the kernel has other arguments on one device than on another",
        "Build one program for each device."),
    // CL_INVALID_KERNEL
    row(&[-48], Either, "the kernel object is not valid",
        "That usually follows from a failed build or clCreateKernel, so look for an earlier error."),
    // CL_INVALID_ARG_INDEX
    row(&[-49], Program, "the kernel has no argument with that number",
        "The kernel's source and the program may be of different versions. Clear any cache of compiled kernels."),
    // CL_INVALID_ARG_VALUE
    row(&[-50], Program, "a kernel argument has a value that its kind does not take",
        "Local memory takes a null value, and everything else a pointer to its value."),
    // CL_INVALID_ARG_SIZE
    row(&[-51], Program, "a kernel argument has another size than the kernel declares",
        "Look for int against long or size_t, float against double, and local memory of 0 bytes."),
    // CL_INVALID_KERNEL_ARGS
    row(&[-52], Program, "not every argument of the kernel was set",
        "Check the result of each clSetKernelArg."),
    // CL_INVALID_WORK_DIMENSION
    row(&[-53], Program, "the launch has fewer than one dimension, or more than the device allows",
        "Use one to three."),
    // CL_INVALID_WORK_GROUP_SIZE
    row(&[-54], Program, "the work-group is too large for the kernel or the device, does not divide the global size, or is not the required one",
        "Ask the kernel for CL_KERNEL_WORK_GROUP_SIZE, and round the global size up, or leave the local size to the driver.").see("CL_DEVICE_MAX_WORK_GROUP_SIZE"),
    // CL_INVALID_WORK_ITEM_SIZE
    row(&[-55], Program, "the work-group is too large in one of its dimensions",
        "Keep each within CL_DEVICE_MAX_WORK_ITEM_SIZES.").see("CL_DEVICE_MAX_WORK_ITEM_SIZES"),
    // CL_INVALID_GLOBAL_OFFSET
    row(&[-56], Program, "the global offset is too large, or the device is an OpenCL 1.0 one and takes none",
        "Pass the offset as a kernel argument."),
    // CL_INVALID_EVENT_WAIT_LIST
    row(&[-57], Program, "the wait list holds an invalid event, or does not agree with its count",
        "Pass a null list for a count of 0, and check the calls that made the events."),
    // CL_INVALID_EVENT
    row(&[-58], Program, "the event is not valid",
        "Check that the call which made it succeeded."),
    // CL_INVALID_OPERATION
    row(&[-59], Either, "the device does not offer this, or not in the present state",
        "Look for an optional feature, such as images, SVM or pipes, and for access that a buffer's flags forbid."),
    // CL_INVALID_GL_OBJECT
    row(&[-60], Program, "the OpenGL object is not valid, or has no storage yet",
        "Give it its data before sharing it."),
    // CL_INVALID_BUFFER_SIZE
    row(&[-61], Program, "the buffer is empty, or larger than the device allows in one piece",
        "Make the program use smaller buffers, or split this one.").see("CL_DEVICE_MAX_MEM_ALLOC_SIZE"),
    // CL_INVALID_MIP_LEVEL
    row(&[-62], Program, "the texture has no such level, or the driver shares only level 0",
        "Share level 0."),
    // CL_INVALID_GLOBAL_WORK_SIZE
    row(&[-63], Program, "the global size is 0, or more than the device can count",
        "Skip empty launches, and split huge ones.").see("CL_DEVICE_ADDRESS_BITS"),
    // CL_INVALID_PROPERTY
    row(&[-64], Program, "the driver does not know one of the properties, or one is given twice",
        "Pass an extension's properties only where it is listed, and end the list with 0."),
    // CL_INVALID_IMAGE_DESCRIPTOR
    row(&[-65], Program, "the image's type, sizes or pitches do not go together",
        "Set the unused fields to 0, and check the alignment of the pitches."),
    // CL_INVALID_COMPILER_OPTIONS
    row(&[-66], Program, "the compiler does not take one of the options",
        "Look for another vendor's options, a -cl-std that the device lacks, and paths with spaces."),
    // CL_INVALID_LINKER_OPTIONS
    row(&[-67], Program, "the linker does not take one of the options",
        "Give the compiler's options only to clCompileProgram."),
    // CL_INVALID_DEVICE_PARTITION_COUNT
    row(&[-68], Program, "the parts need more compute units than the device has",
        "Ask for fewer or smaller parts.").see("CL_DEVICE_MAX_COMPUTE_UNITS"),
    // CL_INVALID_PIPE_SIZE
    row(&[-69], Program, "the pipe is empty, or its packets are larger than the device allows",
        "Keep within CL_DEVICE_PIPE_MAX_PACKET_SIZE."),
    // CL_INVALID_DEVICE_QUEUE
    row(&[-70], Program, "the argument is no on-device queue",
        "Make one with CL_QUEUE_ON_DEVICE, where the device offers that."),
    // CL_INVALID_SPEC_ID
    row(&[-71], Program, "the module has no specialization constant with that id",
        "Check the ids in the SPIR-V module."),
    // CL_MAX_SIZE_RESTRICTION_EXCEEDED
    row(&[-72], Program, "an argument is larger than the kernel declares as its most",
        "Pass less, or raise the kernel's max_size."),
    // CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR
    row(&[-1000], Either, "the OpenGL context cannot be shared with this device",
        "OpenGL and OpenCL must run on the same GPU and come from the same vendor. Laptops often draw with the other GPU."),
    // CL_PLATFORM_NOT_FOUND_KHR
    row(&[-1001], Driver, "the loader found no driver",
        "Install your GPU vendor's OpenCL driver."),
    // CL_INVALID_D3D10_DEVICE_KHR and its like
    row(&[-1002, -1006, -1010, -1098], Either, "the graphics or video device cannot be shared with this OpenCL device",
        "Use the same GPU for both."),
    // CL_INVALID_D3D10_RESOURCE_KHR and its like
    row(&[-1003, -1007, -1011, -1099, -1093], Program, "the surface or resource cannot be shared",
        "Check that it comes from the device that the context was made with, and has a format that can be shared."),
    // CL_D3D10_RESOURCE_ALREADY_ACQUIRED_KHR and its like
    row(&[-1004, -1008, -1012, -1100], Program, "the shared object was acquired twice",
        "Release it before acquiring it again."),
    // CL_D3D10_RESOURCE_NOT_ACQUIRED_KHR and its like
    row(&[-1005, -1009, -1013, -1101, -1092], Program, "the shared object was used without being acquired",
        "Acquire it first."),
    // CL_DEVICE_PARTITION_FAILED_EXT and its like
    row(&[-1057, -1058, -1059], Program, "the device cannot be divided in that way",
        "Use the whole device, or ask for other parts."),
    // CL_INVALID_ACCELERATOR_INTEL and its like
    row(&[-1094, -1095, -1096, -1097], Program, "the device does not offer that accelerator, or it was not made",
        "Check that the device lists the motion estimation extension."),
    // CL_PIPE_FULL_INTEL and its like
    row(&[-1106, -1107], Program, "the host pipe is full or empty",
        "Try again when the kernel has caught up."),
    // CL_COMMAND_TERMINATED_ITSELF_WITH_FAILURE_ARM
    row(&[-1108], Program, "the kernel ended itself and reported a failure",
        "Look at the condition under which it does so."),
    // CL_CONTEXT_TERMINATED_KHR
    row(&[-1121], Program, "the context was terminated",
        "Make a new one."),
    // CL_CANCELLED_IMG
    row(&[-1126], Program, "the command was cancelled",
        "Look for the program's call of clCancelCommandsIMG."),
    // CL_INVALID_COMMAND_BUFFER_KHR and its like
    row(&[-1138, -1139, -1140, -1141], Program, "the command buffer, or something given with it, is not valid",
        "Check the calls that recorded it, and the device's version of cl_khr_command_buffer."),
    // CL_INVALID_SEMAPHORE_KHR
    row(&[-1142], Program, "the semaphore is not valid",
        "Check that making it succeeded."),
    // No specification has this one, which NVIDIA's driver gives.
    row(&[-9999], Either, "NVIDIA's driver had a failure for which OpenCL has no code",
        "After a launch, that is usually a kernel that went outside a buffer. Oclgrind finds those."),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_error_has_a_meaning_and_every_property_exists() {
        for (code, name) in crate::names::ERRORS.iter().filter(|(code, name)| *code < 0 && name.starts_with("CL_")) {
            assert!(meaning(None, *code).is_some(), "{name}");
        }
        for name in MEANINGS.iter().filter_map(|row| row.property) {
            assert_eq!(crate::property::find(name).map(|row| row.name), Some(name));
        }
    }

    #[test]
    fn the_call_decides_what_a_code_means() {
        let means = |call| meaning(call, -5).unwrap().means;
        assert_eq!(means(Some("clEnqueueReadBuffer")), "an earlier command probably failed on the device");
        assert_eq!(means(Some("clEnqueueNDRangeKernel")), "the device could not run the kernel");
        assert_eq!(means(Some("clCreateBuffer")), means(None));
    }
}
