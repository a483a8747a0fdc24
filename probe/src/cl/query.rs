//! Listing and querying, without trust in the sizes that a driver gives.

use super::{Api, Result, announced, api, check, library};
use clscope_shared::report::Failure;
use opencl_sys::{CL_DEVICE_NOT_FOUND, CL_PLATFORM_NOT_FOUND_KHR};
use std::ffi::{CStr, c_char, c_void};
use std::ptr::null_mut;

/// No honest reply is longer.
const LONGEST_REPLY: usize = 1 << 20;
const MOST_ITEMS: u32 = 4096;
/// Room for a driver that writes past the size that it was given.
const PADDING: usize = 4096;

pub const ALL_DEVICES: u64 = opencl_sys::CL_DEVICE_TYPE_ALL;

#[derive(Clone, Copy, PartialEq)]
pub struct PlatformId(pub(super) *mut c_void);

#[derive(Clone, Copy, PartialEq)]
pub struct DeviceId(pub(super) *mut c_void);

/// The one routine for size-then-value queries. `ask` takes the room, the buffer and where to put the size.
/// Some drivers refuse to give the size of a value that has only one: that is `fixed_size`.
pub(super) fn guarded(
    name: &str,
    fixed_size: Option<usize>,
    ask: impl Fn(usize, *mut c_void, *mut usize) -> Option<i32>,
) -> Result<Vec<u8>> {
    let mut size = 0;
    if let Err(refusal) = check(name, ask(0, null_mut(), &mut size)) {
        size = fixed_size.ok_or(refusal)?;
    }
    if size > LONGEST_REPLY {
        return Err(Failure::bad_reply(format!("it announced {size} bytes")));
    }
    let mut words = vec![0u64; (size + PADDING) / 8];
    let mut written = size;
    if size > 0 {
        check(name, ask(size, words.as_mut_ptr().cast(), &mut written))?;
    }
    if written > size {
        return Err(Failure::bad_reply(format!("it announced {size} bytes and then gave {written}")));
    }
    Ok(bytemuck::cast_slice(&words)[..written].to_vec())
}

/// The same for count-then-items calls, where `none` is the error code that stands for an empty list.
pub(super) fn guarded_list<T: Copy>(
    name: &str,
    none: i32,
    blank: T,
    ask: impl Fn(u32, *mut T, *mut u32) -> Option<i32>,
) -> Result<Vec<T>> {
    announced(name, || {
        let mut count = 0;
        let status = ask(0, null_mut(), &mut count);
        if status == Some(none) && count == 0 {
            return Ok(Vec::new());
        }
        check(name, status)?;
        if count > MOST_ITEMS {
            return Err(Failure::bad_reply(format!("{name} announced {count} items")));
        }
        let mut items = vec![blank; count as usize + PADDING];
        if count > 0 {
            check(name, ask(count, items.as_mut_ptr(), null_mut()))?;
        }
        items.truncate(count as usize);
        Ok(items)
    })
}

/// A C string up to its terminator.
pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes.split(|byte| *byte == 0).next().unwrap_or_default()).into_owned()
}

/// Drivers mix up 32 and 64 bits, and either can be read without doubt.
pub fn integer(bytes: &[u8]) -> Result<u64> {
    match bytes.len() {
        4 => Ok(bytemuck::pod_read_unaligned::<u32>(bytes).into()),
        8 => Ok(bytemuck::pod_read_unaligned(bytes)),
        size => Err(Failure::bad_reply(format!("{size} bytes where a number was due"))),
    }
}

pub fn platforms() -> Result<Vec<PlatformId>> {
    const CALL: &str = "clGetPlatformIDs";
    announced(CALL, || {
        let cl = api()?;
        // SAFETY: the list has the room that is given.
        let list = |room, ids, count| unsafe {
            match cl {
                Api::Loader(_) => cl.clGetPlatformIDs(room, ids, count),
                Api::Driver(driver) => Some((driver.list_platforms)(room, ids, count)),
            }
        };
        let listed = guarded_list(CALL, CL_PLATFORM_NOT_FOUND_KHR, null_mut(), list)?;
        let mut platforms: Vec<_> = listed.into_iter().map(PlatformId).collect();
        if let Api::Driver(driver) = cl {
            // SAFETY: the driver has just listed them.
            platforms.retain(|platform| unsafe { driver.adopt(platform.0) });
            // A loader drops a platform that does not answer this.
            platforms.retain(|platform| platform.info(CALL, opencl_sys::CL_PLATFORM_ICD_SUFFIX_KHR, None).is_ok());
        }
        Ok(platforms)
    })
}

impl PlatformId {
    /// Leaves the choice to the loader.
    pub const DEFAULT: Self = Self(null_mut());

    pub fn info(self, call: &str, code: u32, fixed_size: Option<usize>) -> Result<Vec<u8>> {
        let cl = api()?;
        // SAFETY: the object is live, and the buffer has the room that is given.
        let ask = |room, value, size| unsafe { cl.clGetPlatformInfo(self.0, code, room, value, size) };
        announced(call, || guarded(call, fixed_size, ask))
    }

    pub fn devices(self, device_type: u64) -> Result<Vec<DeviceId>> {
        let cl = api()?;
        // SAFETY: the object is live, and the buffer has the room that is given.
        let list = |room, ids, count| unsafe { cl.clGetDeviceIDs(self.0, device_type, room, ids, count) };
        Ok(guarded_list("clGetDeviceIDs", CL_DEVICE_NOT_FOUND, null_mut(), list)?.into_iter().map(DeviceId).collect())
    }

    /// The library that holds its dispatch table. Only for platforms behind an ICD loader.
    pub fn library(self) -> Option<String> {
        // SAFETY: the ICD extension has every object start with a pointer to its dispatch table.
        let table = unsafe { *self.0.cast::<*const c_void>().as_ref()? };
        library::containing(table)
    }
}

impl DeviceId {
    /// Asks a query whose reply is an array of pointers to strings, and reads those.
    pub fn strings(self, call: &str, code: u32) -> Result<Vec<String>> {
        let reply = self.info(call, code, None)?;
        let pointers = reply.chunks_exact(size_of::<usize>());
        if !pointers.remainder().is_empty() {
            return Err(Failure::bad_reply(format!("{} bytes where pointers were due", reply.len())));
        }
        let pointers = pointers.map(bytemuck::pod_read_unaligned::<usize>).filter(|pointer| *pointer != 0);
        let follow = |pointer| {
            // SAFETY: the driver has just given it, and the specification has it point at a string that lives as long as
            // the device. A driver that breaks that crashes this worker, within the announced call.
            unsafe { CStr::from_ptr(pointer as *const c_char) }.to_string_lossy().into_owned()
        };
        Ok(announced(call, || pointers.map(follow).collect()))
    }

    pub fn info(self, call: &str, code: u32, fixed_size: Option<usize>) -> Result<Vec<u8>> {
        let cl = api()?;
        // SAFETY: the object is live, and the buffer has the room that is given.
        let ask = |room, value, size| unsafe { cl.clGetDeviceInfo(self.0, code, room, value, size) };
        announced(call, || guarded(call, fixed_size, ask))
    }
}

/// The loader's name, vendor, version and OpenCL version, from the `cl_loader_info` extension.
pub fn loader_info() -> Option<[Option<String>; 4]> {
    type Lookup = unsafe extern "system" fn(*const c_char) -> Option<Info>;
    type Info = unsafe extern "system" fn(u32, usize, *mut c_void, *mut usize) -> i32;
    const CALL: &str = "clGetICDLoaderInfoOCLICD";
    let Ok(Api::Loader(loader)) = api() else { return None };
    let lookup = loader.symbol("clGetExtensionFunctionAddress")?;
    announced(CALL, || {
        // SAFETY: these are the signatures that the specification gives the two functions.
        let info =
            unsafe { std::mem::transmute::<*const c_void, Lookup>(lookup)(c"clGetICDLoaderInfoOCLICD".as_ptr()) }?;
        // SAFETY: `guarded` passes a buffer of at least `room` bytes.
        let ask = |code| guarded(CALL, None, |room, value, size| Some(unsafe { info(code, room, value, size) }));
        Some([3, 4, 2, 1].map(|code| ask(code).ok().map(|bytes| text(&bytes))))
    })
}
