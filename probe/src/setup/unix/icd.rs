//! The drivers that a loader finds through variables and `.icd` files.

use crate::setup::environment::Environment;
use crate::setup::files::{display, matching};
use crate::setup::loader::LoaderFile;
use clscope_shared::report::{Driver, DriverState, Loader, LoaderKind, Registration};
use std::path::Path;

const DEFAULT_VENDORS_FOLDER: &str = "/etc/OpenCL/vendors";
const DEFAULT_LAYERS_FOLDER: &str = "/etc/OpenCL/layers";

pub fn registered(loader: &mut Loader, file: &LoaderFile, environment: &Environment) -> Vec<Driver> {
    add_folder_and_layers(loader, file, environment);
    drivers(loader, environment)
}

fn add_folder_and_layers(loader: &mut Loader, file: &LoaderFile, environment: &Environment) {
    let read = |name: &str| environment.get(name).filter(|_| file.mentions(name));
    let built_in = |end| file.texts().find(|text| text.starts_with('/') && text.trim_end_matches('/').ends_with(end));
    // A compiler may have folded the string into code. And without a loader, what one would find is still worth listing.
    let has_default = file.mentions("OCL_ICD_VENDORS") || (loader.path.is_none() && cfg!(target_os = "linux"));
    let usual = built_in("OpenCL/vendors").or(has_default.then_some(DEFAULT_VENDORS_FOLDER));
    let chosen =
        read("OCL_ICD_VENDORS").filter(|value| loader.kind != Some(LoaderKind::OclIcd) || Path::new(value).is_dir());
    loader.vendors_folder = chosen.or(read("OPENCL_VENDOR_PATH")).or(usual).map(String::from);
    if file.mentions("OPENCL_LAYERS") {
        loader.layers = environment.list("OPENCL_LAYERS");
    }
    let usual = built_in("OpenCL/layers").or(file.mentions("OPENCL_LAYER_PATH").then_some(DEFAULT_LAYERS_FOLDER));
    let layer_files =
        read("OPENCL_LAYER_PATH").or(usual).into_iter().flat_map(|folder| matching(Path::new(folder), "*.lay"));
    loader.layers.extend(layer_files.map(|file| display(&file)));
}

fn drivers(loader: &Loader, environment: &Environment) -> Vec<Driver> {
    let reads = |name| loader.reads_variables.iter().any(|variable| variable == name);
    let named = environment.list("OCL_ICD_FILENAMES").into_iter().filter(|_| reads("OCL_ICD_FILENAMES"));
    let mut drivers: Vec<_> =
        named.map(|library| Driver::new(Registration::Variable, "OCL_ICD_FILENAMES", library)).collect();
    let folder = loader.vendors_folder.as_deref().map(Path::new);
    // ocl-icd alone also takes one file or library here.
    let single = environment
        .get("OCL_ICD_VENDORS")
        .filter(|value| loader.kind == Some(LoaderKind::OclIcd) && !Path::new(value).is_dir());
    match single {
        Some(file) if file.ends_with(".icd") => {
            let in_folder = folder.map(|folder| folder.join(file)).filter(|path| !file.contains('/') && path.exists());
            drivers.push(read_icd(&in_folder.unwrap_or(file.into())));
        }
        Some(library) => drivers.push(Driver::new(Registration::Variable, "OCL_ICD_VENDORS", library)),
        None => drivers.extend(folder.into_iter().flat_map(read_folder)),
    }
    drivers
}

fn read_folder(folder: &Path) -> Vec<Driver> {
    match folder.read_dir() {
        Err(error) if error.kind() == std::io::ErrorKind::PermissionDenied => vec![unreadable(folder, &error)],
        _ => matching(folder, "*.icd").iter().map(|file| read_icd(file)).collect(),
    }
}

/// Loaders strip one final line feed and nothing else, so neither does this.
fn read_icd(file: &Path) -> Driver {
    match std::fs::read(file) {
        Ok(content) => {
            let content = String::from_utf8_lossy(&content[..content.len().min(4096)]);
            Driver::new(Registration::IcdFile, display(file), content.strip_suffix('\n').unwrap_or(&content))
        }
        Err(error) => unreadable(file, &error),
    }
}

fn unreadable(path: &Path, error: &std::io::Error) -> Driver {
    Driver {
        state: DriverState::Unreadable { error: error.to_string() },
        ..Driver::new(Registration::IcdFile, display(path), "")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn libraries(kind: LoaderKind, reads: &[&str], variables: &[(&str, &str)]) -> Vec<String> {
        let root =
            crate::setup::files::tree(&[("a.icd", "liba.so\n"), ("b.icd", "libb.so\r\n"), ("notes.txt", "libc.so")]);
        let reads_variables = reads.iter().map(|name| name.to_string()).collect();
        let loader = Loader {
            kind: Some(kind),
            reads_variables,
            vendors_folder: Some(display(root.path())),
            ..Loader::default()
        };
        drivers(&loader, &Environment::of(variables)).into_iter().map(|driver| driver.library).collect()
    }

    #[test]
    fn named_libraries_come_first_for_a_loader_that_reads_them() {
        let named = [("OCL_ICD_FILENAMES", "libx.so:liby.so")];
        assert_eq!(
            libraries(LoaderKind::Khronos, &["OCL_ICD_FILENAMES"], &named),
            ["libx.so", "liby.so", "liba.so", "libb.so\r"]
        );
        assert_eq!(libraries(LoaderKind::OclIcd, &["OCL_ICD_VENDORS"], &named), ["liba.so", "libb.so\r"]);
    }

    #[test]
    fn ocl_icd_takes_one_file_or_library() {
        for (value, library) in [("a.icd", "liba.so"), ("libz.so", "libz.so")] {
            assert_eq!(libraries(LoaderKind::OclIcd, &["OCL_ICD_VENDORS"], &[("OCL_ICD_VENDORS", value)]), [library]);
        }
    }

    fn rules(path: &str, binary: &str, variables: &[(&str, &str)]) -> Loader {
        let mut loader = Loader { path: Some(path.into()), ..Loader::default() };
        let file = LoaderFile(binary.into());
        file.describe(&mut loader);
        add_folder_and_layers(&mut loader, &file, &Environment::of(variables));
        loader
    }

    #[test]
    fn a_loader_follows_only_the_variables_that_it_mentions() {
        let variables = [("OPENCL_VENDOR_PATH", "/chosen"), ("OPENCL_LAYERS", "a.so:b.so")];
        let ocl_icd = rules(
            "x",
            "OCL_ICD_PLATFORM_SORT\0OPENCL_VENDOR_PATH\0OPENCL_LAYERS\0/env/etc/OpenCL/vendors\0",
            &variables,
        );
        assert_eq!((ocl_icd.kind, ocl_icd.vendors_folder.as_deref()), (Some(LoaderKind::OclIcd), Some("/chosen")));
        assert_eq!(ocl_icd.layers, ["a.so", "b.so"]);
        let khronos = rules("x", "OCL_ICD_FILENAMES\0/etc/OpenCL/vendors/\0", &variables);
        assert_eq!(
            (khronos.kind, khronos.vendors_folder.as_deref()),
            (Some(LoaderKind::Khronos), Some("/etc/OpenCL/vendors/"))
        );
        assert!(khronos.layers.is_empty());
    }

    #[test]
    fn layers_are_found_in_the_loader_s_own_folder_unless_another_is_named() {
        let root = crate::setup::files::tree(&[("OpenCL/layers/a.lay", "liba.so")]);
        let binary = format!("OPENCL_LAYER_PATH\0{}/OpenCL/layers\0", root.path().display());
        assert!(matches!(&rules("x", &binary, &[]).layers[..], [layer] if layer.ends_with("a.lay")));
        assert!(rules("x", &binary, &[("OPENCL_LAYER_PATH", "/absent")]).layers.is_empty());
    }

    #[test]
    fn apple_s_framework_has_no_registrations() {
        let apple = rules("/System/Library/Frameworks/OpenCL.framework/OpenCL", "", &[("OCL_ICD_VENDORS", "/chosen")]);
        assert_eq!((apple.kind, apple.vendors_folder.as_deref()), (Some(LoaderKind::Apple), None));
    }
}
