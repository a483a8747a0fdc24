//! Sees a loader open its drivers.

use super::StandIn;
use crate::format::Fact;
use crate::os::{self, GetLastError, GetProcAddress, SetLastError};
use crate::{dispatch, driver, journal};
use std::ffi::{CStr, c_char};
use std::sync::OnceLock;

/// What a loader opens to find the drivers.
const HELPERS: [&str; 3] = ["dxgi.dll", "gdi32.dll", "kernel32.dll"];

/// The first one in this process. Without any, the program has one built in.
static LOADER: OnceLock<String> = OnceLock::new();

#[link(name = "kernel32")]
unsafe extern "system" {
    fn LoadLibraryExA(name: *const c_char, unused: usize, flags: u32) -> usize;
}

fn is_loader(path: &str) -> bool {
    path.rsplit('\\').next().is_some_and(|name| name.eq_ignore_ascii_case("OpenCL.dll"))
}

pub fn stand_ins(module: usize) -> Vec<StandIn> {
    let mut stand_ins: Vec<StandIn> = vec![(c"GetProcAddress", find_function as _)];
    let path = os::file_of(module);
    if is_loader(&path) {
        LOADER.get_or_init(|| path);
        stand_ins.extend::<[StandIn; 2]>([(c"LoadLibraryA", load as _), (c"LoadLibraryExA", load_with_flags as _)]);
    }
    stand_ins
}

fn note_process() {
    journal::get().inspect(|journal| journal.note_process(|| LOADER.get().cloned().unwrap_or_else(|| os::file_of(0))));
}

unsafe extern "system" fn load(name: *const c_char) -> usize {
    // SAFETY: without flags, the two functions are the same.
    unsafe { load_with_flags(name, 0, 0) }
}

unsafe extern "system" fn load_with_flags(name: *const c_char, unused: usize, flags: u32) -> usize {
    const INVALID_PARAMETER: u32 = 87;
    note_process();
    // SAFETY: these are its arguments.
    let module = unsafe { LoadLibraryExA(name, unused, flags) };
    let code = GetLastError();
    // After that code, the loader tries again without flags.
    if let Some(journal) = journal::get().filter(|_| module == 0 && code != INVALID_PARAMETER) {
        // SAFETY: Windows has just read it.
        let library = unsafe { os::decoded(name) };
        if !HELPERS.contains(&library.as_str()) {
            journal.note(Fact::DriverFailed {
                library,
                message: std::io::Error::from_raw_os_error(code as i32).to_string(),
            });
        }
    }
    SetLastError(code);
    module
}

unsafe extern "system" fn find_function(module: usize, name: *const c_char) -> usize {
    const LAST_ORDINAL: usize = 0xffff;
    // SAFETY: these are its arguments, and a name that is no ordinal is a C string.
    unsafe {
        let entry = GetProcAddress(module, name);
        // Every loader asks a driver for this first.
        if entry != 0
            && name as usize > LAST_ORDINAL
            && CStr::from_ptr(name) == c"clGetExtensionFunctionAddress"
            && !driver::is_own_call()
            && let Some(file) = os::module_at(entry).map(os::file_of).filter(|file| !is_loader(file))
        {
            note_process();
            dispatch::watch_driver(&file, entry);
        }
        entry
    }
}
