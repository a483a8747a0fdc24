//! The few functions of Windows that the standard library does not wrap.

use std::ffi::{CStr, c_char, c_void};
use std::fs::File;
use std::os::windows::io::AsRawHandle;
use std::path::PathBuf;

const PAGE_READWRITE: u32 = 4;
const FILE_MAP_WRITE: u32 = 2;

#[link(name = "kernel32")]
unsafe extern "system" {
    fn CreateFileMappingW(
        file: *mut c_void,
        security: usize,
        protection: u32,
        high: u32,
        low: u32,
        name: usize,
    ) -> usize;
    fn MapViewOfFile(mapping: usize, access: u32, high: u32, low: u32, length: usize) -> usize;
    fn VirtualProtect(start: usize, length: usize, protection: u32, earlier: &mut u32) -> i32;
    fn GetModuleHandleExW(flags: u32, address: usize, module: &mut usize) -> i32;
    fn GetModuleFileNameW(module: usize, name: *mut u16, room: u32) -> u32;
    fn GetModuleHandleA(name: *const c_char) -> usize;
    fn MultiByteToWideChar(page: u32, flags: u32, text: *const c_char, length: i32, wide: *mut u16, room: i32) -> i32;
    fn K32EnumProcessModules(process: isize, modules: *mut usize, room: u32, needed: &mut u32) -> i32;
    pub fn GetProcAddress(module: usize, name: *const c_char) -> usize;
    pub safe fn GetLastError() -> u32;
    pub safe fn SetLastError(code: u32);
    safe fn GetCurrentThreadId() -> u32;
}

/// Zero unless it is loaded.
pub fn module_named(name: &CStr) -> usize {
    // SAFETY: it is a C string.
    unsafe { GetModuleHandleA(name.as_ptr()) }
}

/// Zero unless the module is loaded and has it.
pub fn function_of(module: &CStr, name: &CStr) -> usize {
    match module_named(module) {
        0 => 0,
        // SAFETY: the module is loaded, and the name is a C string.
        module => unsafe { GetProcAddress(module, name.as_ptr()) },
    }
}

pub fn modules() -> Vec<usize> {
    const THIS_PROCESS: isize = -1;
    let (mut modules, mut needed) = (vec![0; 4096], 0);
    // SAFETY: the list has the room that is given.
    unsafe { K32EnumProcessModules(THIS_PROCESS, modules.as_mut_ptr(), size_of_val(&modules[..]) as u32, &mut needed) };
    modules.truncate(needed as usize / size_of::<usize>());
    modules
}

pub fn module_at(address: usize) -> Option<usize> {
    const FROM_ADDRESS_AND_UNCOUNTED: u32 = 6;
    let mut module = 0;
    // SAFETY: with those flags, any address will do.
    (unsafe { GetModuleHandleExW(FROM_ADDRESS_AND_UNCOUNTED, address, &mut module) } != 0).then_some(module)
}

pub fn own_module() -> Option<usize> {
    module_at(own_module as *const () as usize)
}

/// Zero stands for the program.
pub fn file_of(module: usize) -> String {
    let mut name = vec![0; 4096];
    // SAFETY: the name has the room that is given.
    let length = unsafe { GetModuleFileNameW(module, name.as_mut_ptr(), name.len() as u32) };
    String::from_utf16_lossy(&name[..length as usize])
}

/// # Safety
/// `text` is a C string, in the system's code page.
pub unsafe fn decoded(text: *const c_char) -> String {
    let mut wide = vec![0; 4096];
    // SAFETY: the caller's promise, and the result has the room that is given.
    let length = unsafe { MultiByteToWideChar(0, 0, text, -1, wide.as_mut_ptr(), wide.len() as i32) };
    String::from_utf16_lossy(&wide[..length.max(1) as usize - 1])
}

/// The private folder of this run, which holds the watcher itself.
pub fn folder() -> Option<PathBuf> {
    Some(PathBuf::from(file_of(own_module()?)).parent()?.into())
}

/// Maps the start of a file for good, so that other processes see what is written.
pub fn map(file: &File, length: usize) -> Option<usize> {
    // SAFETY: the system chooses an unused address, and the second call fails where the first did.
    let start = unsafe {
        MapViewOfFile(
            CreateFileMappingW(file.as_raw_handle(), 0, PAGE_READWRITE, 0, 0, 0),
            FILE_MAP_WRITE,
            0,
            0,
            length,
        )
    };
    (start != 0).then_some(start)
}

/// # Safety
/// Nothing executes the pages of this range.
pub unsafe fn make_writable(start: usize, length: usize) -> bool {
    // SAFETY: the caller's promise.
    unsafe { VirtualProtect(start, length, PAGE_READWRITE, &mut 0) != 0 }
}

/// Changes one pointer in memory that may be read-only or hold code, and leaves that so.
///
/// # Safety
/// `place` is mapped, and no other thread executes its page.
pub unsafe fn overwrite(place: *mut usize, value: usize) {
    let mut earlier = 0;
    // SAFETY: the caller's promise.
    unsafe {
        if VirtualProtect(place as usize, size_of::<usize>(), PAGE_READWRITE, &mut earlier) != 0 {
            place.write_unaligned(value);
            VirtualProtect(place as usize, size_of::<usize>(), earlier, &mut 0);
        }
    }
}

/// Never zero.
pub fn thread_number() -> usize {
    GetCurrentThreadId() as usize
}
