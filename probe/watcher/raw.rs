//! Reading the program's memory, and taking locks without a panic.

use std::ffi::CStr;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// # Safety
/// `address` is null or that of a C string.
pub unsafe fn text_at(address: usize) -> String {
    if address == 0 {
        return String::new();
    }
    // SAFETY: the caller's promise.
    unsafe { CStr::from_ptr(address as _) }.to_string_lossy().into_owned()
}

/// # Safety
/// `address` is null or that of `length` items.
pub unsafe fn items_at<'a, T>(address: usize, length: usize) -> &'a [T] {
    // SAFETY: the caller's promise.
    if address == 0 { &[] } else { unsafe { std::slice::from_raw_parts(address as _, length) } }
}

/// No driver may be called while one of these is held, because its callbacks come here under locks of its own.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
