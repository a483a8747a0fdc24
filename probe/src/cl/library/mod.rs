//! Opens loaders and drivers by hand, to learn what the loader keeps to itself: where they are and why they fail.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use os::loaded;

use super::{Result, announced};
use clscope_shared::report::Failure;
use serde::{Deserialize, Serialize};
use std::ffi::c_void;
#[cfg(unix)]
use unix as os;
#[cfg(windows)]
use windows as os;

/// When a library's symbols are resolved, and so when a missing one shows.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Binding {
    /// At each one's first use, as under ocl-icd.
    Lazy,
    /// On loading, as under Khronos's loader.
    Now,
}

/// Stays loaded for the life of the process, since unloading is where drivers crash.
pub struct Library {
    handle: &'static libloading::Library,
    pub path: Option<String>,
}

impl Library {
    pub fn open(name: &str, binding: Binding) -> Result<Self> {
        // SAFETY: this runs the library's initialisers, which is what a worker is for.
        let opened = announced("loading the library", || unsafe { os::open(name, binding) });
        let library = opened.map_err(Failure::system)?;
        let (library, path) = os::locate(library);
        let path = path.map(|path| os::canonical(&path));
        Ok(Self { handle: Box::leak(Box::new(library)), path })
    }

    pub fn symbol(&self, name: &str) -> Option<*const c_void> {
        // SAFETY: the address is only taken here, not called.
        unsafe { self.handle.get::<*const c_void>(name.as_bytes()) }.ok().map(|symbol| *symbol)
    }
}

/// The library in whose memory an address lies.
pub fn containing(address: *const c_void) -> Option<String> {
    os::containing(address).map(|path| os::canonical(&path))
}
