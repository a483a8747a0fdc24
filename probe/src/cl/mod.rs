//! Every call into OpenCL. Only workers get here, and each call is announced before it is made.

mod compute;
pub mod library;
mod objects;
mod query;

pub use compute::*;
pub use objects::*;
pub use query::*;

use crate::channel::announced;
use clscope_shared::report::Failure;

pub type Result<T> = std::result::Result<T, Failure>;

/// What cl3 returns for an entry point that the loader does not export.
const MISSING_ENTRY_POINT: i32 = cl3::error_codes::DLOPEN_FUNCTION_NOT_AVAILABLE;

fn runtime() -> Result<&'static cl3::OpenClRuntime> {
    cl3::load_library().as_ref().map_err(Failure::system)
}

/// Makes a call through one of opencl3's or cl3's wrappers.
fn call<T, E: Into<opencl3::error_codes::ClError>>(
    name: &str,
    wrapper: impl FnOnce() -> std::result::Result<T, E>,
) -> Result<T> {
    announced(name, wrapper).map_err(|error| Failure::code(name, error.into().0))
}

/// Turns the status of a bare entry point into a result.
fn check(name: &str, status: Option<i32>) -> Result<()> {
    match status.unwrap_or(MISSING_ENTRY_POINT) {
        0 => Ok(()),
        code => Err(Failure::code(name, code)),
    }
}

/// Makes an object through a bare entry point, which `create` hands the place for its status.
fn created(
    name: &str,
    create: impl FnOnce(*mut i32) -> Option<*mut std::ffi::c_void>,
) -> Result<*mut std::ffi::c_void> {
    let mut status = 0;
    let handle = announced(name, || create(&mut status));
    check(name, handle.map(|_| status))?;
    Ok(handle.unwrap_or(std::ptr::null_mut()))
}
