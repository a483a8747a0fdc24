//! The few functions of the C library that the standard library does not wrap.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::fs::File;
use std::os::fd::AsRawFd;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const READ_AND_WRITE: c_int = 3;
const MAP_SHARED: c_int = 1;
pub const RTLD_NEXT: *mut c_void = usize::MAX as _;

unsafe extern "C" {
    fn dlvsym(library: *mut c_void, name: *const c_char, version: *const c_char) -> *mut c_void;
    pub safe fn dlerror() -> *const c_char;
    fn dladdr(address: usize, info: *mut [*const c_char; 4]) -> c_int;
    fn mmap(address: usize, length: usize, protection: c_int, flags: c_int, file: c_int, offset: i64) -> isize;
    fn mprotect(address: usize, length: usize, protection: c_int) -> c_int;
    safe fn getpagesize() -> c_int;
    safe fn pthread_self() -> usize;
}

/// The function that one of the watcher's stands in front of.
pub fn next_function(name: &CStr, known: &AtomicUsize) -> usize {
    if known.load(Relaxed) == 0 {
        // SAFETY: both are C strings. Every glibc for x86-64 has these functions in this version.
        known.store(unsafe { dlvsym(RTLD_NEXT, name.as_ptr(), c"GLIBC_2.2.5".as_ptr()) } as _, Relaxed);
    }
    known.load(Relaxed)
}

/// The path of the library or program that holds this address. It lasts as long as that stays loaded.
pub fn file_of<'a>(address: usize) -> Option<&'a CStr> {
    let mut info = [std::ptr::null(); 4];
    // SAFETY: Dl_info is four pointers, and the first is the file's name.
    unsafe { (dladdr(address, &mut info) != 0 && !info[0].is_null()).then(|| CStr::from_ptr(info[0])) }
}

/// The private folder of this run.
pub fn folder() -> Option<PathBuf> {
    std::env::var_os(crate::format::FOLDER_VARIABLE).map(PathBuf::from)
}

/// Maps the start of a file for good, so that other processes see what is written.
pub fn map(file: &File, length: usize) -> Option<usize> {
    // SAFETY: the system chooses an unused address.
    let start = unsafe { mmap(0, length, READ_AND_WRITE, MAP_SHARED, file.as_raw_fd(), 0) };
    (start != -1).then_some(start as usize)
}

/// # Safety
/// Nothing executes the pages of this range.
pub unsafe fn make_writable(start: usize, length: usize) -> bool {
    let page = start - start % getpagesize() as usize;
    // SAFETY: the caller's promise.
    unsafe { mprotect(page, start + length - page, READ_AND_WRITE) == 0 }
}

/// Never zero.
pub fn thread_number() -> usize {
    pthread_self() >> 12
}
