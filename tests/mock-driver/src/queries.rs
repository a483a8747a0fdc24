//! Listing and querying. Pointers are as the OpenCL specification demands of callers.

use crate::SCRIPT;
use crate::dispatch::*;
use crate::faults::strike;
use crate::script::{Reply, Site};
use std::ffi::c_void;

pub const DEVICE_NOT_FOUND: i32 = -1;
const INVALID_VALUE: i32 = -30;
const DEVICE_TYPE: u32 = 0x1000;
const DEVICE_PLATFORM: u32 = 0x1031;
const DEVICE_TYPE_DEFAULT: u64 = 1;
const DEVICE_TYPE_CPU: u64 = 2;

/// Where the answer to a size-then-value query goes.
pub struct Destination<'a> {
    pub room: usize,
    pub value: *mut c_void,
    pub size: Option<&'a mut usize>,
}

impl Destination<'_> {
    /// # Safety
    /// `value` is null or has `room` bytes. A misannounced reply overruns it on purpose.
    pub unsafe fn give(self, reply: &Reply) -> i32 {
        let (announced, bytes) = match reply {
            Reply::Bytes(bytes) => (bytes.len(), bytes),
            Reply::Misannounced { size, bytes } => (*size, bytes),
        };
        if !self.value.is_null() {
            if self.room < announced {
                return INVALID_VALUE;
            }
            // SAFETY: the caller's promise.
            unsafe { self.value.cast::<u8>().copy_from(bytes.as_ptr(), bytes.len()) };
        }
        if let Some(size) = self.size {
            *size = if self.value.is_null() { announced } else { bytes.len() };
        }
        SUCCESS
    }
}

/// # Safety
/// `items` is null or has room for `room` handles.
unsafe fn list(handles: &[Handle], room: u32, items: *mut Handle, count: Option<&mut u32>) -> i32 {
    if !items.is_null() {
        // SAFETY: the caller's promise.
        unsafe { items.copy_from(handles.as_ptr(), handles.len().min(room as usize)) };
    }
    if let Some(count) = count {
        *count = handles.len() as u32;
    }
    if handles.is_empty() { DEVICE_NOT_FOUND } else { SUCCESS }
}

pub fn devices_of_type(wanted: u64) -> Vec<Handle> {
    let type_of = |device: &Object| match SCRIPT.devices[device.index].get(&DEVICE_TYPE) {
        Some(Reply::Bytes(bytes)) => bytes.first().copied().unwrap_or(0).into(),
        _ => DEVICE_TYPE_CPU,
    };
    let is_wanted = |device: &&Object| match wanted {
        DEVICE_TYPE_ALL => true,
        DEVICE_TYPE_DEFAULT => device.index == 0,
        _ => type_of(device) & wanted != 0,
    };
    DEVICES.iter().filter(is_wanted).map(Object::handle).collect()
}

pub unsafe extern "C" fn platform_ids(room: u32, items: *mut Handle, count: Option<&mut u32>) -> i32 {
    // SAFETY: the caller's buffer.
    strike(&Site::ListPlatforms).unwrap_or_else(|| unsafe { list(&[PLATFORM.handle()], room, items, count) })
}

pub unsafe extern "C" fn device_ids(
    _: Handle,
    wanted: u64,
    room: u32,
    items: *mut Handle,
    count: Option<&mut u32>,
) -> i32 {
    // SAFETY: the caller's buffer.
    strike(&Site::ListDevices).unwrap_or_else(|| unsafe { list(&devices_of_type(wanted), room, items, count) })
}

pub unsafe extern "C" fn platform_info(
    _: Handle,
    code: u32,
    room: usize,
    value: *mut c_void,
    size: Option<&mut usize>,
) -> i32 {
    // SAFETY: the caller's buffer.
    strike(&Site::Query(code)).unwrap_or_else(|| unsafe {
        match SCRIPT.platform.get(&code) {
            Some(reply) => Destination { room, value, size }.give(reply),
            None => forward!(GetPlatformInfo(pocl_platform(), code, room, value, size) -> i32),
        }
    })
}

pub unsafe extern "C" fn device_info(
    device: &Object,
    code: u32,
    room: usize,
    value: *mut c_void,
    size: Option<&mut usize>,
) -> i32 {
    // SAFETY: the caller's buffer.
    strike(&Site::Query(code)).unwrap_or_else(|| unsafe {
        match SCRIPT.devices[device.index].get(&code) {
            Some(reply) => Destination { room, value, size }.give(reply),
            None if code == DEVICE_PLATFORM => {
                Destination { room, value, size }.give(&Reply::Bytes((PLATFORM.handle() as usize).to_ne_bytes().into()))
            }
            None => forward!(GetDeviceInfo(pocl_device(), code, room, value, size) -> i32),
        }
    })
}
