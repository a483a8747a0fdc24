//! Puts the watcher into the programs that this one starts, as a script or Python's launcher does.

use super::StandIn;
use super::preload::preload;
use crate::format::WATCHER_FILE;
use crate::os;

/// `PROCESS_INFORMATION`.
#[repr(C)]
struct Started {
    process: usize,
    thread: usize,
    ids: [u32; 2],
}

macro_rules! stand_in {
    ($own:ident, $real:ident) => {
        #[link(name = "kernel32")]
        unsafe extern "system" {
            fn $real(
                a: usize,
                b: usize,
                c: usize,
                d: usize,
                e: i32,
                flags: u32,
                f: usize,
                g: usize,
                h: usize,
                _: *mut Started,
            ) -> i32;
        }

        #[allow(clippy::too_many_arguments)]
        unsafe extern "system" fn $own(
            a: usize,
            b: usize,
            c: usize,
            d: usize,
            e: i32,
            flags: u32,
            f: usize,
            g: usize,
            h: usize,
            started: *mut Started,
        ) -> i32 {
            // SAFETY: these are its arguments, and on success it has filled in the last.
            unsafe {
                let has_started = $real(a, b, c, d, e, flags | SUSPENDED, f, g, h, started);
                if has_started != 0 {
                    enter(&*started, flags);
                }
                has_started
            }
        }
    };
}

stand_in!(create_wide, CreateProcessW);
stand_in!(create_narrow, CreateProcessA);

pub const STAND_INS: [StandIn; 2] = [(c"CreateProcessW", create_wide as _), (c"CreateProcessA", create_narrow as _)];

const SUSPENDED: u32 = 4;

#[link(name = "kernel32")]
unsafe extern "system" {
    fn ResumeThread(thread: usize) -> u32;
}

/// # Safety
/// The process is new and suspended.
unsafe fn enter(started: &Started, flags: u32) {
    // SAFETY: the caller's promise.
    unsafe {
        if let Some(folder) = os::folder() {
            preload(started.process, started.thread, &folder.join(WATCHER_FILE));
        }
        if flags & SUSPENDED == 0 {
            ResumeThread(started.thread);
        }
    }
}
