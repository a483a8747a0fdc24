//! The machine around the drivers. Nothing here runs driver code in the supervisor.

mod environment;
mod files;
mod host;
#[cfg(target_os = "linux")]
mod linux;
mod loader;
#[cfg(all(unix, not(target_os = "linux")))]
mod macos;
mod os;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;
// Its tests need no Windows.
#[cfg(all(test, unix))]
#[path = "windows/registrations.rs"]
mod windows_registrations;

#[cfg(can_watch)]
pub use environment::VARIABLES_WITH_VALUES;
pub use host::host;
pub use loader::AskLoaderName;
#[cfg(can_watch)]
pub use loader::sorts_platforms;

use crate::worker::{Request, Session};
use clscope_shared::report::{Driver, Failure, Loader, PathAccess, System, SystemList};
use clscope_shared::scrub::Identity;
use clscope_shared::spellings::{Activity, MemoryLimit};
use environment::Environment;
#[cfg(target_os = "linux")]
use linux::Linux as Here;
#[cfg(all(unix, not(target_os = "linux")))]
use macos::MacOs as Here;
use os::OperatingSystem;
use serde::{Deserialize, Serialize};
#[cfg(windows)]
use windows::Windows as Here;

pub const DEFAULT_LOADER: &str = Here::LOADER;

/// All but the device nodes, which a worker opens, and the unregistered drivers.
pub fn system() -> System {
    let environment = Environment::current();
    let mut not_looked_at = Vec::new();
    let unseen = &mut not_looked_at;
    let limits = noting(unseen, SystemList::MemoryLimits, Here::memory_limits());
    System {
        environment: environment.relevant(),
        sandboxes: noting(unseen, SystemList::Sandboxes, Here::sandboxes(&environment)),
        privileged: Here::is_privileged(),
        groups: noting(unseen, SystemList::Groups, Here::groups()),
        memory_limits: limits.into_iter().map(|(kind, bytes)| (kind.to_string(), bytes)).collect(),
        gpus: noting(unseen, SystemList::Gpus, Here::gpus()),
        cache_folders: environment.cache_folders().iter().map(|folder| files::try_writing_in(folder)).collect(),
        headers: noting(unseen, SystemList::Headers, Here::headers(&environment)),
        not_looked_at,
        ..System::default()
    }
}

fn noting<T>(not_looked_at: &mut Vec<SystemList>, list: SystemList, found: Option<Vec<T>>) -> Vec<T> {
    if found.is_none() {
        not_looked_at.push(list);
        not_looked_at.sort();
    }
    found.unwrap_or_default()
}

pub fn add_device_nodes(system: &mut System, nodes: Option<Vec<PathAccess>>) {
    system.device_nodes = noting(&mut system.not_looked_at, SystemList::DeviceNodes, nodes);
}

pub fn add_unregistered_drivers(system: &mut System, registered: &[Driver]) {
    let found = Here::unregistered_drivers(registered);
    system.unregistered_drivers = noting(&mut system.not_looked_at, SystemList::UnregisteredDrivers, found);
}

/// Adds what the loader's file and the environment tell, and lists the drivers that it will try.
pub fn registered_drivers(loader: &mut Loader) -> Vec<Driver> {
    let file = loader::LoaderFile::read(loader.path.as_deref());
    file.describe(loader);
    loader.shadows = Here::find_library(Here::LOADER);
    loader.shadows.retain(|path| Some(path) != loader.path.as_ref());
    Here::registered_drivers(loader, &file, &Environment::current())
}

pub fn find_library(name: &str) -> Vec<String> {
    Here::find_library(name)
}

pub fn file_of_driver(library: &str) -> Option<String> {
    Here::file_of_driver(library)
}

pub fn owning_package(driver: &Driver) -> Option<String> {
    Here::owning_package(driver)
}

pub fn identity() -> Identity {
    host::identity(Here::user_name())
}

pub fn available_memory() -> u64 {
    let limits =
        Here::memory_limits().into_iter().flatten().filter(|(kind, _)| matches!(kind, MemoryLimit::ControlGroup));
    limits.map(|(_, bytes)| bytes).fold(host::available_memory(), u64::min)
}

/// Opens the given loader, or the one that programs get. That starts no driver.
#[derive(Serialize, Deserialize)]
pub struct IdentifyLoader(pub Option<String>);

impl Request for IdentifyLoader {
    type Reply = Loader;

    fn activity(&self) -> Activity {
        Activity::other("loading the loader")
    }

    fn serve(self, _: &mut Session) -> Result<Loader, Failure> {
        loader::open(self.0.as_deref().unwrap_or(Here::LOADER))
    }
}

/// Opening them runs the kernel's driver and may hang, so a worker does it.
#[derive(Serialize, Deserialize)]
pub struct OpenDeviceNodes;

impl Request for OpenDeviceNodes {
    type Reply = Option<Vec<PathAccess>>;

    fn activity(&self) -> Activity {
        Activity::other("opening the device nodes")
    }

    fn serve(self, _: &mut Session) -> Result<Self::Reply, Failure> {
        Ok(Here::device_nodes())
    }
}
