//! Windows, read as Khronos's loader reads it.

mod adapters;
mod registrations;
mod system;

use super::environment::Environment;
use super::files::display;
use super::loader::LoaderFile;
use super::os::OperatingSystem;
use clscope_shared::report::{Driver, Gpu, Loader, Registration};
use registrations::Sources;
use std::path::{Path, PathBuf};
use system::LocalMachine;

pub struct Windows;

impl OperatingSystem for Windows {
    const LOADER: &str = "OpenCL.dll";

    fn is_privileged() -> bool {
        system::is_elevated()
    }

    fn user_name() -> Option<String> {
        std::env::var("USERNAME").ok()
    }

    fn registered_drivers(loader: &mut Loader, file: &LoaderFile, environment: &Environment) -> Vec<Driver> {
        let read =
            |name| if file.mentions(name) && !system::is_elevated() { environment.list(name) } else { Vec::new() };
        if file.mentions(r"Khronos\OpenCL\Layers") {
            loader.layers = registrations::layers(&LocalMachine);
        }
        loader.layers.extend(read("OPENCL_LAYERS"));
        let adapters = adapters::present().into_iter().flatten().map(|adapter| adapter.keys).collect();
        let sources = Sources { named: read("OCL_ICD_FILENAMES"), adapters, package: system::compatibility_pack() };
        // Later loaders learnt these two places.
        let signs =
            [(Registration::AdapterKey, "OpenCLDriverName"), (Registration::AppPackage, "GetPackagesByPackageFamily")];
        if file.mentions(r"Khronos\OpenCL\Vendors") {
            loader.passes_over =
                signs.into_iter().filter(|(_, sign)| !file.mentions(sign)).map(|(place, _)| place).collect();
        }
        registrations::drivers(sources, &LocalMachine)
    }

    /// In the order of Windows's search.
    fn find_library(name: &str) -> Vec<String> {
        let own = std::env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned()));
        let on_path = Environment::current().list("PATH").into_iter().map(PathBuf::from);
        let folders = own.into_iter().chain(system::system_folder()).chain([".".into()]).chain(on_path);
        let mut found = Vec::new();
        for path in folders.filter_map(|folder| dunce::canonicalize(folder.join(name)).ok()).map(|path| display(&path))
        {
            if !found.contains(&path) {
                found.push(path);
            }
        }
        found
    }

    /// Windows gives one error for a missing library and for one that it needs, so only the file tells them apart.
    fn file_of_driver(library: &str) -> Option<String> {
        Self::find_library(library).into_iter().find(|path| Path::new(path).is_file())
    }

    fn gpus() -> Option<Vec<Gpu>> {
        Some(adapters::present()?.into_iter().map(|adapter| adapter.gpu).collect())
    }
}
