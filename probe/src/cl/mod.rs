//! Every call into OpenCL. Only workers get here, and each call is announced before it is made.

mod compute;
mod entrance;
mod entry_points;
pub mod library;
mod objects;
mod query;

pub use compute::*;
pub use entrance::{Entrance, enter_by};
pub use objects::*;
pub use query::*;

use crate::channel::announced;
use clscope_shared::report::Failure;
use entrance::{Api, api};

pub type Result<T> = std::result::Result<T, Failure>;

/// Any OpenCL object.
type Handle = *mut std::ffi::c_void;

/// Stands for the status of a function that the loader or the driver lacks.
const MISSING_ENTRY_POINT: i32 = -2001;

fn check(name: &str, status: Option<i32>) -> Result<()> {
    match status.unwrap_or(MISSING_ENTRY_POINT) {
        0 => Ok(()),
        code => Err(Failure::code(name, code)),
    }
}

/// Makes a call that gives a status.
fn call(name: &str, make: impl FnOnce(&Api) -> Option<i32>) -> Result<()> {
    let cl = api()?;
    check(name, announced(name, || make(cl)))
}

/// Makes a call that gives an object. `create` gets the place for its status.
fn created(name: &str, create: impl FnOnce(&Api, *mut i32) -> Option<Handle>) -> Result<Handle> {
    let (cl, mut status) = (api()?, 0);
    let handle = announced(name, || create(cl, &mut status));
    check(name, handle.map(|_| status))?;
    Ok(handle.unwrap_or(std::ptr::null_mut()))
}

/// A release that fails changes nothing for the probe.
///
/// # Safety
/// `function` releases such an object, and nothing uses it afterwards.
unsafe fn release(name: &str, function: unsafe fn(&Api, Handle) -> Option<i32>, object: Handle) {
    // SAFETY: the caller's promise.
    let _ = call(name, |cl| unsafe { function(cl, object) });
}
