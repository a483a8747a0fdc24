//! Keeps the watcher in programs that `env` or a script starts with an `LD_PRELOAD` of their own.

use crate::format::{FOLDER_VARIABLE, WATCHER_FILE};
use crate::os;
use std::ffi::{CStr, c_char, c_int};
use std::sync::atomic::AtomicUsize;

type List = *const *const c_char;

const PRELOAD: &[u8] = b"LD_PRELOAD=";

unsafe extern "C" {
    static environ: List;
    fn execvpe(file: *const c_char, arguments: List, variables: List) -> c_int;
}

static EXECVE: AtomicUsize = AtomicUsize::new(0);
static EXECVP: AtomicUsize = AtomicUsize::new(0);

/// After a fork, the dynamic linker may be locked.
#[used]
#[unsafe(link_section = ".init_array")]
static AT_START: extern "C" fn() = {
    extern "C" fn find_early() {
        os::next_function(c"execve", &EXECVE);
        os::next_function(c"execvp", &EXECVP);
    }
    find_early
};

/// The variables with the watcher put back, or `None` if nothing needs to change. Only the first case allocates.
unsafe fn with_watcher(list: List) -> Option<List> {
    // SAFETY: it is a list of C strings that ends with a null.
    let entries =
        || (0..).map_while(|at| unsafe { list.add(at).as_ref()?.as_ref().map(|entry| CStr::from_ptr(entry)) });
    (!list.is_null()).then_some(())?;
    let folder =
        entries().find_map(|entry| entry.to_bytes().strip_prefix(FOLDER_VARIABLE.as_bytes())?.strip_prefix(b"="))?;
    let given = entries().find_map(|entry| entry.to_bytes().strip_prefix(PRELOAD))?;
    if given.windows(WATCHER_FILE.len()).any(|part| part == WATCHER_FILE.as_bytes()) {
        return None;
    }
    let preload = [PRELOAD, folder, b"/", WATCHER_FILE.as_bytes(), b":", given, b"\0"].concat().leak();
    let others = entries().filter(|entry| !entry.to_bytes().starts_with(PRELOAD)).map(CStr::as_ptr);
    Some(others.chain([preload.as_ptr().cast(), std::ptr::null()]).collect::<Vec<_>>().leak().as_ptr())
}

#[unsafe(no_mangle)]
unsafe extern "C" fn execve(file: *const c_char, arguments: List, variables: List) -> c_int {
    type Execve = unsafe extern "C" fn(*const c_char, List, List) -> c_int;
    // SAFETY: that is its type, and these are its arguments.
    unsafe {
        let real = std::mem::transmute::<usize, Execve>(os::next_function(c"execve", &EXECVE));
        real(file, arguments, with_watcher(variables).unwrap_or(variables))
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn execvp(file: *const c_char, arguments: List) -> c_int {
    type Execvp = unsafe extern "C" fn(*const c_char, List) -> c_int;
    // SAFETY: as above.
    unsafe {
        match with_watcher(environ) {
            Some(variables) => execvpe(file, arguments, variables),
            None => std::mem::transmute::<usize, Execvp>(os::next_function(c"execvp", &EXECVP))(file, arguments),
        }
    }
}
