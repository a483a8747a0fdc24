//! What differs between Linux and Windows.

pub use here::*;

#[cfg(unix)]
mod here {
    use std::ffi::{CStr, OsStr, c_void};
    use std::os::unix::ffi::OsStrExt;
    use std::path::PathBuf;

    pub const HELPER: [&str; 2] = ["sleep", "1800"];

    pub fn own_path() -> PathBuf {
        // SAFETY: the address is in this library, so dladdr fills in the name of a loaded file.
        let name = unsafe {
            let mut info: libc::Dl_info = std::mem::zeroed();
            libc::dladdr(own_path as *const c_void, &mut info);
            CStr::from_ptr(info.dli_fname)
        };
        OsStr::from_bytes(name.to_bytes()).into()
    }

    pub fn real_driver() -> libloading::Library {
        // SAFETY: PoCL's initialisers are harmless.
        unsafe { libloading::Library::new("libpocl.so.2") }.expect("PoCL is installed")
    }

    pub fn crash() {
        // SAFETY: neither call has preconditions. Rust's own handler would return from a raised signal.
        unsafe {
            libc::signal(libc::SIGSEGV, libc::SIG_DFL);
            libc::raise(libc::SIGSEGV);
        }
    }
}

#[cfg(windows)]
mod here {
    use libloading::os::windows::{LOAD_WITH_ALTERED_SEARCH_PATH, Library};
    use std::path::PathBuf;

    pub const HELPER: [&str; 2] = [r"C:\programs\helper.exe", "sleep"];

    unsafe extern "system" {
        static __ImageBase: u8;
        fn GetModuleFileNameW(module: *const u8, name: *mut u16, room: u32) -> u32;
    }

    pub fn own_path() -> PathBuf {
        let mut name = [0; 1024];
        // SAFETY: the linker puts that symbol at the start of this library, and the name has the room that is given.
        let length = unsafe { GetModuleFileNameW(&raw const __ImageBase, name.as_mut_ptr(), name.len() as u32) };
        String::from_utf16_lossy(&name[..length as usize]).into()
    }

    pub fn real_driver() -> libloading::Library {
        // SAFETY: its initialisers are harmless.
        let intel = unsafe { Library::load_with_flags(r"C:\Intel\intelocl64.dll", LOAD_WITH_ALTERED_SEARCH_PATH) };
        intel.expect("Intel's runtime is installed").into()
    }

    pub fn crash() {
        // SAFETY: nothing is mapped there, so the write raises an exception.
        unsafe { std::ptr::dangling_mut::<u64>().write_volatile(0) }
    }
}
