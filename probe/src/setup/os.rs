//! What the probe asks of an operating system.

use super::environment::Environment;
use super::loader::LoaderFile;
use clscope_shared::report::{Driver, Gpu, Header, Loader, PathAccess, Sandbox, UnregisteredDriver};
use clscope_shared::spellings::MemoryLimit;
use std::path::Path;

/// A list that is `None` was not looked at, which is not the same as an empty one.
pub trait OperatingSystem {
    /// The name under which programs load OpenCL.
    const LOADER: &str;

    fn is_privileged() -> bool;

    fn user_name() -> Option<String>;

    /// In the loader's order. It also completes the loader with where that looks, and with its layers.
    fn registered_drivers(loader: &mut Loader, file: &LoaderFile, environment: &Environment) -> Vec<Driver>;

    /// Every distinct file of this name that a program could get.
    fn find_library(_name: &str) -> Vec<String> {
        Vec::new()
    }

    /// The file that a registration names, as far as that shows without loading it.
    fn file_of_driver(library: &str) -> Option<String> {
        (Path::new(library).is_absolute() && Path::new(library).exists()).then(|| library.into())
    }

    fn owning_package(_: &Driver) -> Option<String> {
        None
    }

    fn sandboxes(_: &Environment) -> Option<Vec<Sandbox>> {
        None
    }

    /// Only those that give access to GPUs: the others would say where someone works.
    fn groups() -> Option<Vec<String>> {
        None
    }

    fn memory_limits() -> Option<Vec<(MemoryLimit, u64)>> {
        None
    }

    fn gpus() -> Option<Vec<Gpu>> {
        None
    }

    fn device_nodes() -> Option<Vec<PathAccess>> {
        None
    }

    fn unregistered_drivers(_registered: &[Driver]) -> Option<Vec<UnregisteredDriver>> {
        None
    }

    fn headers(_: &Environment) -> Option<Vec<Header>> {
        None
    }
}
