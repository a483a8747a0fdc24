//! Windows has no `LD_PRELOAD`, so a new process is asked to load the watcher. The probe and the watcher both do that.

use std::ffi::{c_char, c_void};
use std::os::windows::ffi::OsStrExt;
use std::path::Path;

#[link(name = "kernel32")]
unsafe extern "system" {
    fn IsWow64Process(process: usize, is_32_bit: &mut i32) -> i32;
    fn VirtualAllocEx(process: usize, start: usize, length: usize, kind: u32, protection: u32) -> usize;
    fn WriteProcessMemory(process: usize, start: usize, bytes: *const c_void, length: usize, written: usize) -> i32;
    fn QueueUserAPC(function: usize, thread: usize, argument: usize) -> u32;
    fn GetModuleHandleA(name: *const c_char) -> usize;
    fn GetProcAddress(module: usize, name: *const c_char) -> usize;
}

/// The thread loads the library before the program's own code starts. If anything fails, the program runs unwatched.
///
/// # Safety
/// The handles are those of a new, suspended process and of its first thread.
pub unsafe fn preload(process: usize, thread: usize, library: &Path) {
    const COMMIT_AND_RESERVE: u32 = 0x3000;
    const PAGE_READWRITE: u32 = 4;
    let path: Vec<u16> = library.as_os_str().encode_wide().chain([0]).collect();
    let (length, mut is_32_bit) = (size_of_val(&path[..]), 1);
    // SAFETY: the caller's promise. kernel32 has one address in all 64-bit processes, and LoadLibraryW takes one pointer.
    unsafe {
        if IsWow64Process(process, &mut is_32_bit) == 0 || is_32_bit != 0 {
            return;
        }
        let copy = VirtualAllocEx(process, 0, length, COMMIT_AND_RESERVE, PAGE_READWRITE);
        if copy != 0 && WriteProcessMemory(process, copy, path.as_ptr().cast(), length, 0) != 0 {
            QueueUserAPC(
                GetProcAddress(GetModuleHandleA(c"kernel32.dll".as_ptr()), c"LoadLibraryW".as_ptr()),
                thread,
                copy,
            );
        }
    }
}
