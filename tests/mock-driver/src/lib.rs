//! An OpenCL driver for tests. The real loader loads it; it forwards to PoCL and misbehaves as scripted.
//!
//! The platform and devices are its own. All other objects are PoCL's, and those whose calls it must
//! see are pointed at its dispatch table one by one, so PoCL itself stays healthy in the same process.
//! On Windows, Intel's runtime takes PoCL's place.

#![cfg(any(target_os = "linux", windows))]

mod compute;
mod dispatch;
mod faults;
mod os;
mod queries;
mod script;

use script::{SCRIPT_EXTENSION, Script};
use std::ffi::{CStr, c_char, c_void};
use std::path::PathBuf;
use std::sync::LazyLock;

static OWN_PATH: LazyLock<PathBuf> = LazyLock::new(os::own_path);

static SCRIPT: LazyLock<Script> = LazyLock::new(|| {
    let json = std::fs::read(OWN_PATH.with_extension(SCRIPT_EXTENSION)).expect("a script lies beside the driver");
    serde_json::from_slice(&json).expect("the script is valid")
});

#[cfg(unix)]
mod life {
    use crate::{faults::strike, script::Site};

    extern "C" fn on_load() {
        strike(&Site::Load);
    }

    extern "C" fn on_unload() {
        strike(&Site::Unload);
    }

    #[used]
    #[unsafe(link_section = ".init_array")]
    static INITIALISER: extern "C" fn() = on_load;

    #[used]
    #[unsafe(link_section = ".fini_array")]
    static FINALISER: extern "C" fn() = on_unload;
}

#[cfg(windows)]
#[unsafe(no_mangle)]
extern "system" fn DllMain(_: usize, reason: u32, _: usize) -> i32 {
    let fault = match reason {
        0 => faults::strike(&script::Site::Unload),
        1 => faults::strike(&script::Site::Load),
        _ => None,
    };
    fault.is_none().into()
}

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
