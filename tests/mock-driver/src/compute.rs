//! Contexts, programs and launches: PoCL's, with its device put in place of the mock's.
//! Pointers are as the OpenCL specification demands of callers. Callbacks are dropped.

use crate::SCRIPT;
use crate::dispatch::*;
use crate::faults::strike;
use crate::queries::{DEVICE_NOT_FOUND, Destination, devices_of_type};
use crate::script::{Reply, Site};
use std::collections::BTreeMap;
use std::ffi::{CStr, c_char, c_void};
use std::ptr::{null, null_mut};
use std::sync::Mutex;

type Opaque = *const c_void;
type Status<'a> = Option<&'a mut i32>;

const NONE: Opaque = null();
const CONTEXT_DEVICES: u32 = 0x1081;

/// What must be remembered of objects, by their address.
struct Notes<T>(Mutex<BTreeMap<usize, T>>);

impl<T: Clone> Notes<T> {
    fn set(&self, object: Handle, note: T) {
        self.0.lock().expect("a panic aborts").insert(object as usize, note);
    }

    fn get(&self, object: Handle) -> T {
        self.0.lock().expect("a panic aborts")[&(object as usize)].clone()
    }
}

static CONTEXT_DEVICE_LISTS: Notes<Reply> = Notes(Mutex::new(BTreeMap::new()));
static PROGRAM_SOURCES: Notes<String> = Notes(Mutex::new(BTreeMap::new()));

fn new_context(devices: &[Handle], status: Status) -> Handle {
    if let Some(error) = strike(&Site::CreateContext).or(devices.is_empty().then_some(DEVICE_NOT_FOUND)) {
        status.into_iter().for_each(|status| *status = error);
        return null_mut();
    }
    let device = pocl_device();
    // SAFETY: one device is announced and passed.
    let context =
        unsafe { adopt(forward!(CreateContext(NONE, 1u32, &raw const device, NONE, NONE, status) -> Handle)) };
    let list = devices.iter().flat_map(|device| (*device as usize).to_ne_bytes());
    CONTEXT_DEVICE_LISTS.set(context, Reply::Bytes(list.collect()));
    context
}

/// Whether the properties name an OpenGL context that `devices` cannot share with.
///
/// # Safety
/// `properties` is null or ends in a zero key, and the devices are the mock's.
unsafe fn refuses_sharing(properties: *const [usize; 2], devices: &[Handle]) -> bool {
    const GL_CONTEXT: usize = 0x2008;
    // SAFETY: the caller's promise. Whoever shares has loaded EGL, and this is that function's signature.
    unsafe {
        let pairs = (0..).take_while(|at| !properties.is_null() && *properties.add(*at).cast::<usize>() != 0);
        let Some([_, context]) = pairs.map(|at| *properties.add(at)).find(|[key, _]| *key == GL_CONTEXT) else {
            return false;
        };
        let egl = libloading::Library::new("libEGL.so.1").expect("EGL is installed");
        let current = egl.get::<extern "C" fn() -> usize>(b"eglGetCurrentContext").expect("EGL has it")();
        context == 0
            || context != current
            || devices.iter().any(|device| SCRIPT.refusing_opengl.contains(&(*device.cast::<Object>()).index))
    }
}

pub unsafe extern "C" fn create_context(
    properties: *const [usize; 2],
    count: u32,
    devices: *const Handle,
    _: Opaque,
    _: Opaque,
    status: Status,
) -> Handle {
    const INVALID_OPERATION: i32 = -59;
    // SAFETY: the caller's list.
    let devices = unsafe { std::slice::from_raw_parts(devices, count as usize) };
    // SAFETY: the caller's properties.
    if unsafe { refuses_sharing(properties, devices) } {
        status.into_iter().for_each(|status| *status = INVALID_OPERATION);
        return null_mut();
    }
    new_context(devices, status)
}

pub extern "C" fn create_context_from_type(_: Opaque, wanted: u64, _: Opaque, _: Opaque, status: Status) -> Handle {
    new_context(&devices_of_type(wanted), status)
}

pub unsafe extern "C" fn context_info(
    context: Handle,
    code: u32,
    room: usize,
    value: *mut c_void,
    size: Option<&mut usize>,
) -> i32 {
    // SAFETY: the caller's context and buffer.
    unsafe {
        match code {
            CONTEXT_DEVICES => Destination { room, value, size }.give(&CONTEXT_DEVICE_LISTS.get(context)),
            _ => forward!(GetContextInfo(context, code, room, value, size) -> i32),
        }
    }
}

pub unsafe extern "C" fn create_queue(context: Handle, _: Handle, properties: u64, status: Status) -> Handle {
    // SAFETY: the caller's context.
    unsafe { adopt(forward!(CreateCommandQueue(context, pocl_device(), properties, status) -> Handle)) }
}

pub unsafe extern "C" fn create_program(
    context: Handle,
    count: u32,
    strings: *const *const c_char,
    lengths: *const usize,
    status: Status,
) -> Handle {
    // SAFETY: there are `count` strings, each of the given length or else terminated.
    let piece = |at: usize| unsafe {
        match if lengths.is_null() { 0 } else { *lengths.add(at) } {
            0 => CStr::from_ptr(*strings.add(at)).to_string_lossy(),
            length => String::from_utf8_lossy(std::slice::from_raw_parts((*strings.add(at)).cast(), length)),
        }
    };
    let source: String = (0..count as usize).map(piece).collect();
    let preludes = SCRIPT.preludes.iter().filter(|prelude| source.contains(&prelude.when));
    let rewritten: String = preludes.map(|prelude| prelude.text.as_str()).chain([source.as_str()]).collect();
    let (text, length) = (rewritten.as_ptr(), rewritten.len());
    // SAFETY: one string is announced and passed, with its length.
    let program = unsafe {
        adopt(forward!(CreateProgramWithSource(context, 1u32, &raw const text, &raw const length, status) -> Handle))
    };
    PROGRAM_SOURCES.set(program, source);
    program
}

pub unsafe extern "C" fn build_program(
    program: Handle,
    _: u32,
    _: Opaque,
    options: *const c_char,
    _: Opaque,
    _: Opaque,
) -> i32 {
    let fault = strike(&Site::Build(PROGRAM_SOURCES.get(program)));
    // SAFETY: the caller's program and options. No devices means the context's.
    fault.unwrap_or_else(|| unsafe { forward!(BuildProgram(program, 0u32, NONE, options, NONE, NONE) -> i32) })
}

pub unsafe extern "C" fn build_info(
    program: Handle,
    _: Handle,
    code: u32,
    room: usize,
    value: *mut c_void,
    size: *mut usize,
) -> i32 {
    // SAFETY: the caller's program and buffer.
    unsafe { forward!(GetProgramBuildInfo(program, pocl_device(), code, room, value, size) -> i32) }
}

pub unsafe extern "C" fn create_kernel(program: Handle, name: *const c_char, status: Status) -> Handle {
    // SAFETY: the caller's program and name.
    unsafe { adopt(forward!(CreateKernel(program, name, status) -> Handle)) }
}

pub unsafe extern "C" fn work_group_info(
    kernel: Handle,
    _: Handle,
    code: u32,
    room: usize,
    value: *mut c_void,
    size: *mut usize,
) -> i32 {
    // SAFETY: the caller's kernel and buffer.
    unsafe { forward!(GetKernelWorkGroupInfo(kernel, pocl_device(), code, room, value, size) -> i32) }
}

pub unsafe extern "C" fn launch(
    queue: Handle,
    kernel: Handle,
    dimensions: u32,
    offset: *const usize,
    global: *const usize,
    local: *const usize,
    wait_count: u32,
    wait_list: *const Handle,
    event: *mut Handle,
) -> i32 {
    // SAFETY: the caller's arguments, unchanged.
    strike(&Site::Launch).unwrap_or_else(|| unsafe {
        forward!(EnqueueNdRangeKernel(queue, kernel, dimensions, offset, global, local, wait_count, wait_list, event) -> i32)
    })
}
