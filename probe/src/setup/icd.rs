//! The drivers that a loader finds through variables and `.icd` files.

use super::{Environment, display, matching};
use clscope_shared::report::{Driver, DriverState, Loader, LoaderKind, Registration};
use std::path::Path;

pub fn registered(loader: &Loader, environment: &Environment) -> Vec<Driver> {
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

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn libraries(kind: LoaderKind, reads: &[&str], variables: &[(&str, &str)]) -> Vec<String> {
        let root = super::super::tree(&[("a.icd", "liba.so\n"), ("b.icd", "libb.so\r\n"), ("notes.txt", "libc.so")]);
        let reads_variables = reads.iter().map(|name| name.to_string()).collect();
        let loader = Loader {
            kind: Some(kind),
            reads_variables,
            vendors_folder: Some(display(root.path())),
            ..Loader::default()
        };
        registered(&loader, &Environment::of(variables)).into_iter().map(|driver| driver.library).collect()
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
}
