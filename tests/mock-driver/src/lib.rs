//! An OpenCL driver for tests. The real loader loads it; it forwards to PoCL and misbehaves as scripted.
//!
//! The platform and devices are its own. All other objects are PoCL's, and those whose calls it must
//! see are pointed at its dispatch table one by one, so PoCL itself stays healthy in the same process.

#![cfg(target_os = "linux")]

mod compute;
mod dispatch;
mod faults;
mod queries;
mod script;

use script::{SCRIPT_EXTENSION, Script, Site};
use std::ffi::{CStr, OsStr, c_char, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::sync::LazyLock;

static OWN_PATH: LazyLock<PathBuf> = LazyLock::new(|| {
    // SAFETY: the address is in this library, so dladdr fills in the name of a loaded file.
    let name = unsafe {
        let mut info: libc::Dl_info = std::mem::zeroed();
        libc::dladdr(on_load as *const c_void, &mut info);
        CStr::from_ptr(info.dli_fname)
    };
    OsStr::from_bytes(name.to_bytes()).into()
});

static SCRIPT: LazyLock<Script> = LazyLock::new(|| {
    let json = std::fs::read(OWN_PATH.with_extension(SCRIPT_EXTENSION)).expect("a script lies beside the driver");
    serde_json::from_slice(&json).expect("the script is valid")
});

extern "C" fn on_load() {
    faults::strike(&Site::Load);
}

extern "C" fn on_unload() {
    faults::strike(&Site::Unload);
}

#[used]
#[unsafe(link_section = ".init_array")]
static INITIALISER: extern "C" fn() = on_load;

#[used]
#[unsafe(link_section = ".fini_array")]
static FINALISER: extern "C" fn() = on_unload;

/// The one symbol that loaders need.
///
/// # Safety
/// `name` is a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn clGetExtensionFunctionAddress(name: *const c_char) -> *const c_void {
    // SAFETY: the caller's promise.
    match unsafe { CStr::from_ptr(name) }.to_bytes() {
        b"clIcdGetPlatformIDsKHR" => queries::platform_ids as _,
        b"clGetPlatformInfo" => queries::platform_info as _,
        _ => std::ptr::null(),
    }
}
