//! Sees a loader open its drivers, by standing in front of the dynamic linker's functions.
//!
//! Those search by their caller's address. So the watcher only looks at the arguments and then jumps to the real
//! function, which returns straight to its caller.

use crate::format::Fact;
use crate::os::{self, file_of};
use crate::raw::{locked, text_at};
use crate::{dispatch, driver, journal};
use std::ffi::{CStr, c_char};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

macro_rules! stand_in {
    ($name:ident, $look:ident) => {
        #[unsafe(no_mangle)]
        #[unsafe(naked)]
        unsafe extern "C" fn $name() {
            std::arch::naked_asm!(
                "endbr64",
                "mov rdx, [rsp]",
                "push rdi",
                "push rsi",
                // The third keeps the stack aligned.
                "push rdx",
                "call {look}",
                "pop rdx",
                "pop rsi",
                "pop rdi",
                "jmp rax",
                look = sym $look,
            )
        }
    };
}

stand_in!(dlopen, before_dlopen);
stand_in!(dlsym, before_dlsym);
stand_in!(dlclose, before_dlclose);

#[used]
#[unsafe(link_section = ".fini_array")]
static AT_EXIT: extern "C" fn() = settle;

/// The thread in which a loader last called `dlopen`, until the outcome has been looked at.
static OPENING_THREAD: AtomicUsize = AtomicUsize::new(0);
static OPENING: Mutex<String> = Mutex::new(String::new());

/// The linker keeps its message until this thread's next call to it, which is about to discard it.
extern "C" fn settle() {
    if OPENING_THREAD.compare_exchange(os::thread_number(), 0, Relaxed, Relaxed).is_ok() {
        // SAFETY: dlerror gives null or a C string.
        let message = unsafe { text_at(os::dlerror() as _) };
        if let Some(journal) = journal::get().filter(|_| !message.is_empty()) {
            journal.note(Fact::DriverFailed { library: locked(&OPENING).clone(), message });
        }
    }
}

fn is_loader(path: &CStr) -> bool {
    path.to_bytes().rsplit(|byte| *byte == b'/').next().is_some_and(|name| name.starts_with(b"libOpenCL"))
}

fn note_process(loader: &CStr) {
    let resolved = || {
        let loader = loader.to_string_lossy().into_owned();
        std::fs::canonicalize(&loader).map_or(loader, |path| path.to_string_lossy().into_owned())
    };
    journal::get().inspect(|journal| journal.note_process(resolved));
}

unsafe extern "C" fn before_dlopen(library: *const c_char, _flags: usize, caller: usize) -> usize {
    static REAL: AtomicUsize = AtomicUsize::new(0);
    settle();
    let function = os::next_function(c"dlopen", &REAL);
    if let Some(loader) = file_of(caller).filter(|file| is_loader(file) && !library.is_null()) {
        note_process(loader);
        // SAFETY: it is dlopen's argument.
        *locked(&OPENING) = unsafe { text_at(library as _) };
        // An earlier message must not pass for this library's.
        os::dlerror();
        OPENING_THREAD.store(os::thread_number(), Relaxed);
    }
    function
}

unsafe extern "C" fn before_dlsym(library: usize, name: *const c_char, caller: usize) -> usize {
    static REAL: AtomicUsize = AtomicUsize::new(0);
    settle();
    let function = os::next_function(c"dlsym", &REAL);
    let is_one_library = library != 0 && library != os::RTLD_NEXT as usize;
    // SAFETY: these are dlsym's arguments, and that is its type.
    unsafe {
        // Every loader asks a driver for this first.
        if is_one_library && CStr::from_ptr(name) == c"clGetExtensionFunctionAddress" && !driver::is_own_call() {
            let entry = std::mem::transmute::<usize, unsafe extern "C" fn(usize, *const c_char) -> usize>(function)(
                library, name,
            );
            if let Some(file) = file_of(entry).filter(|file| !is_loader(file)) {
                note_process(file_of(caller).unwrap_or_default());
                dispatch::watch_driver(&file.to_string_lossy(), entry);
            }
        }
    }
    function
}

extern "C" fn before_dlclose() -> usize {
    static REAL: AtomicUsize = AtomicUsize::new(0);
    settle();
    os::next_function(c"dlclose", &REAL)
}
