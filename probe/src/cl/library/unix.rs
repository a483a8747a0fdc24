//! Libraries, as `dlopen` gives them.

use super::Binding;
use std::ffi::{CStr, c_void};

/// # Safety
/// It runs the library's initialisers.
pub unsafe fn open(name: &str, binding: Binding) -> Result<libloading::Library, String> {
    use libloading::os::unix::{Library, RTLD_LAZY, RTLD_LOCAL, RTLD_NOW};
    let when = match binding {
        Binding::Lazy => RTLD_LAZY,
        Binding::Now => RTLD_NOW,
    };
    // SAFETY: the caller's duty.
    unsafe { Library::open(Some(name), when | RTLD_LOCAL) }.map(Into::into).map_err(|error| error.to_string())
}

#[cfg(target_os = "linux")]
pub fn locate(library: libloading::Library) -> (libloading::Library, Option<String>) {
    use libloading::os::unix::Library;
    /// The start of the public `struct link_map`.
    #[repr(C)]
    struct LinkMap {
        base: usize,
        name: *const std::ffi::c_char,
    }
    let handle = Library::from(library).into_raw();
    let mut map: *const LinkMap = std::ptr::null();
    // SAFETY: the handle came from dlopen, and its link map and name live while it is open.
    unsafe {
        libc::dlinfo(handle, libc::RTLD_DI_LINKMAP, (&raw mut map).cast());
        let path = map.as_ref().map(|map| CStr::from_ptr(map.name).to_string_lossy().into_owned());
        (Library::from_raw(handle).into(), path)
    }
}

#[cfg(not(target_os = "linux"))]
pub fn locate(library: libloading::Library) -> (libloading::Library, Option<String>) {
    // SAFETY: the address is only taken, not called.
    let entry = unsafe { library.get::<*const c_void>(b"clGetExtensionFunctionAddress") }.ok().map(|symbol| *symbol);
    (library, entry.and_then(containing))
}

pub fn containing(address: *const c_void) -> Option<String> {
    // SAFETY: dladdr takes any address, and on success gives the name of a loaded file.
    unsafe {
        let mut info: libc::Dl_info = std::mem::zeroed();
        let found = libc::dladdr(address, &mut info) != 0 && !info.dli_fname.is_null();
        found.then(|| CStr::from_ptr(info.dli_fname).to_string_lossy().into_owned())
    }
}

/// Every shared library in this process, where the system lists them.
pub fn loaded() -> Vec<String> {
    let maps = std::fs::read("/proc/self/maps").unwrap_or_default();
    let maps = String::from_utf8_lossy(&maps);
    let paths = maps.lines().filter_map(|line| Some(&line[line.find('/')?..]));
    let libraries: std::collections::BTreeSet<_> = paths.filter(|path| path.contains(".so")).collect();
    libraries.into_iter().map(String::from).collect()
}

pub fn canonical(path: &str) -> String {
    std::fs::canonicalize(path).map_or(path.into(), |resolved| resolved.to_string_lossy().into_owned())
}
