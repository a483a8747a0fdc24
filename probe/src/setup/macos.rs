//! macOS, whose framework has its drivers built in. Only a loader that is named with `--loader` has registrations.

use super::environment::Environment;
use super::loader::LoaderFile;
use super::os::OperatingSystem;
use super::unix;
use clscope_shared::report::{Driver, Loader};
use clscope_shared::spellings::MemoryLimit;

pub struct MacOs;

impl OperatingSystem for MacOs {
    const LOADER: &str = "/System/Library/Frameworks/OpenCL.framework/OpenCL";

    fn is_privileged() -> bool {
        unix::is_privileged()
    }

    fn user_name() -> Option<String> {
        unix::user_name()
    }

    fn registered_drivers(loader: &mut Loader, file: &LoaderFile, environment: &Environment) -> Vec<Driver> {
        unix::icd::registered(loader, file, environment)
    }

    fn memory_limits() -> Option<Vec<(MemoryLimit, u64)>> {
        Some(unix::resource_limits().collect())
    }
}
