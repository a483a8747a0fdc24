//! Linux.

mod control_group;
mod devices;
mod headers;
mod libraries;
mod packages;

use super::environment::Environment;
use super::loader::LoaderFile;
use super::os::OperatingSystem;
use super::unix;
use clscope_shared::report::{Driver, Gpu, Header, Loader, PathAccess, Sandbox, UnregisteredDriver};
use clscope_shared::spellings::MemoryLimit;
use std::path::Path;

pub struct Linux;

fn root() -> &'static Path {
    Path::new("/")
}

impl OperatingSystem for Linux {
    const LOADER: &str = "libOpenCL.so.1";

    fn is_privileged() -> bool {
        unix::is_privileged()
    }

    fn user_name() -> Option<String> {
        unix::user_name()
    }

    fn registered_drivers(loader: &mut Loader, file: &LoaderFile, environment: &Environment) -> Vec<Driver> {
        unix::icd::registered(loader, file, environment)
    }

    fn find_library(name: &str) -> Vec<String> {
        libraries::find(name)
    }

    fn owning_package(driver: &Driver) -> Option<String> {
        packages::owning_package(driver)
    }

    fn sandboxes(environment: &Environment) -> Option<Vec<Sandbox>> {
        Some(devices::sandboxes(root(), environment))
    }

    fn groups() -> Option<Vec<String>> {
        Some(devices::groups())
    }

    fn memory_limits() -> Option<Vec<(MemoryLimit, u64)>> {
        let of_group = control_group::control_group_limit(root()).map(|bytes| (MemoryLimit::ControlGroup, bytes));
        Some(of_group.into_iter().chain(unix::resource_limits()).collect())
    }

    fn gpus() -> Option<Vec<Gpu>> {
        Some(devices::gpus(root()))
    }

    fn device_nodes() -> Option<Vec<PathAccess>> {
        Some(devices::device_nodes(root()))
    }

    fn unregistered_drivers(registered: &[Driver]) -> Option<Vec<UnregisteredDriver>> {
        Some(libraries::unregistered_drivers(registered))
    }

    fn headers(environment: &Environment) -> Option<Vec<Header>> {
        Some(headers::installed(root(), environment))
    }
}
