//! The functions of OpenCL that the probe calls. None is newer than OpenCL 1.2, which is all that macOS has.

#![allow(non_snake_case, clippy::too_many_arguments)]

use super::Handle;
use super::entrance::Api;
use opencl_sys::{cl_image_desc, cl_image_format};
use std::ffi::{c_char, c_void};
use std::ptr::null_mut;
use std::sync::OnceLock;

/// Each line has a place in the dispatch table, a signature, and the object whose driver gets the call.
macro_rules! entry_points {
    ($($place:literal $name:ident($($argument:ident: $type:ty),*) -> $result:ty, by $object:expr;)*) => {
        impl Api {$(
            /// `None` if there is no such function.
            ///
            /// # Safety
            /// The pointers are as the specification demands. A driver that fails all the same takes only a worker down.
            pub unsafe fn $name(&self, $($argument: $type),*) -> Option<$result> {
                static EXPORTED: OnceLock<Option<usize>> = OnceLock::new();
                // SAFETY: the caller's promise, and this is the function's signature.
                unsafe {
                    let address = self.address(stringify!($name), $place, &EXPORTED, $object)?;
                    Some(std::mem::transmute::<usize, unsafe extern "system" fn($($type),*) -> $result>(address)($($argument),*))
                }
            }
        )*}
    };
}

type Bytes = *const c_void;
type Reply = *mut c_void;
type Sizes = *const usize;
type Size = *mut usize;
type Count = *mut u32;
type Status = *mut i32;
type Handles = *const Handle;
type Format = *const cl_image_format;
/// A callback, or its data. The probe gives none.
type Unused = *const c_void;

entry_points! {
    0 clGetPlatformIDs(room: u32, platforms: *mut Handle, count: Count) -> i32, by null_mut();
    1 clGetPlatformInfo(platform: Handle, code: u32, room: usize, reply: Reply, size: Size) -> i32, by platform;
    2 clGetDeviceIDs(platform: Handle, types: u64, room: u32, devices: *mut Handle, count: Count) -> i32, by platform;
    3 clGetDeviceInfo(device: Handle, code: u32, room: usize, reply: Reply, size: Size) -> i32, by device;
    4 clCreateContext(properties: *const isize, count: u32, devices: Handles, callback: Unused, data: Unused, status: Status)
        -> Handle, by *devices;
    5 clCreateContextFromType(properties: *const isize, types: u64, callback: Unused, data: Unused, status: Status)
        -> Handle, by null_mut();
    7 clReleaseContext(context: Handle) -> i32, by context;
    8 clGetContextInfo(context: Handle, code: u32, room: usize, reply: Reply, size: Size) -> i32, by context;
    9 clCreateCommandQueue(context: Handle, device: Handle, properties: u64, status: Status) -> Handle, by context;
    11 clReleaseCommandQueue(queue: Handle) -> i32, by queue;
    14 clCreateBuffer(context: Handle, flags: u64, bytes: usize, content: Bytes, status: Status) -> Handle, by context;
    15 clCreateImage2D(context: Handle, flags: u64, format: Format, width: usize, height: usize, row: usize, content: Bytes,
        status: Status) -> Handle, by context;
    16 clCreateImage3D(context: Handle, flags: u64, format: Format, width: usize, height: usize, depth: usize, row: usize,
        slice: usize, content: Bytes, status: Status) -> Handle, by context;
    18 clReleaseMemObject(memory: Handle) -> i32, by memory;
    19 clGetSupportedImageFormats(context: Handle, flags: u64, kind: u32, room: u32, formats: *mut [u32; 2], count: Count)
        -> i32, by context;
    21 clGetImageInfo(image: Handle, code: u32, room: usize, reply: Reply, size: Size) -> i32, by image;
    22 clCreateSampler(context: Handle, is_normalised: u32, addressing: u32, filter: u32, status: Status) -> Handle, by context;
    24 clReleaseSampler(sampler: Handle) -> i32, by sampler;
    26 clCreateProgramWithSource(context: Handle, count: u32, texts: *const *const u8, lengths: Sizes, status: Status)
        -> Handle, by context;
    30 clBuildProgram(program: Handle, count: u32, devices: Handles, options: *const c_char, callback: Unused, data: Unused)
        -> i32, by program;
    33 clGetProgramBuildInfo(program: Handle, device: Handle, code: u32, room: usize, reply: Reply, size: Size) -> i32, by program;
    34 clCreateKernel(program: Handle, name: *const c_char, status: Status) -> Handle, by program;
    35 clCreateKernelsInProgram(program: Handle, room: u32, kernels: *mut Handle, count: Count) -> i32, by program;
    38 clSetKernelArg(kernel: Handle, index: u32, bytes: usize, value: Bytes) -> i32, by kernel;
    39 clGetKernelInfo(kernel: Handle, code: u32, room: usize, reply: Reply, size: Size) -> i32, by kernel;
    40 clGetKernelWorkGroupInfo(kernel: Handle, device: Handle, code: u32, room: usize, reply: Reply, size: Size) -> i32, by kernel;
    41 clWaitForEvents(count: u32, events: Handles) -> i32, by *events;
    44 clReleaseEvent(event: Handle) -> i32, by event;
    47 clFinish(queue: Handle) -> i32, by queue;
    48 clEnqueueReadBuffer(queue: Handle, buffer: Handle, blocks: u32, offset: usize, bytes: usize, content: Reply, waits: u32,
        events: Handles, event: *mut Handle) -> i32, by queue;
    49 clEnqueueWriteBuffer(queue: Handle, buffer: Handle, blocks: u32, offset: usize, bytes: usize, content: Bytes, waits: u32,
        events: Handles, event: *mut Handle) -> i32, by queue;
    51 clEnqueueReadImage(queue: Handle, image: Handle, blocks: u32, origin: Sizes, region: Sizes, row: usize, slice: usize,
        content: Reply, waits: u32, events: Handles, event: *mut Handle) -> i32, by queue;
    52 clEnqueueWriteImage(queue: Handle, image: Handle, blocks: u32, origin: Sizes, region: Sizes, row: usize, slice: usize,
        content: Bytes, waits: u32, events: Handles, event: *mut Handle) -> i32, by queue;
    59 clEnqueueNDRangeKernel(queue: Handle, kernel: Handle, dimensions: u32, offset: Sizes, global: Sizes, local: Sizes,
        waits: u32, events: Handles, event: *mut Handle) -> i32, by queue;
    82 clCreateSubBuffer(buffer: Handle, flags: u64, kind: u32, region: Bytes, status: Status) -> Handle, by buffer;
    96 clCreateImage(context: Handle, flags: u64, format: Format, shape: *const cl_image_desc, content: Bytes, status: Status)
        -> Handle, by context;
    101 clGetKernelArgInfo(kernel: Handle, index: u32, code: u32, room: usize, reply: Reply, size: Size) -> i32, by kernel;
}
