//! Which loader is in use, and what its file tells of the rules by which it finds drivers.

use crate::cl::{self, library::Binding, library::Library};
use crate::worker::{Request, Session};
use clscope_shared::report::{Failure, Loader, LoaderKind};
use clscope_shared::spellings::Activity;
use serde::{Deserialize, Serialize};

/// An entry point that each version added.
const ENTRY_POINTS: [(&str, &str); 8] = [
    ("1.0", "clGetPlatformIDs"),
    ("1.1", "clCreateSubBuffer"),
    ("1.2", "clCreateImage"),
    ("2.0", "clSVMAlloc"),
    ("2.1", "clCreateProgramWithIL"),
    ("2.2", "clSetProgramSpecializationConstant"),
    ("3.0", "clCreateBufferWithProperties"),
    ("3.1", "clGetKernelSuggestedLocalWorkSize"),
];

pub fn open(requested: &str) -> cl::Result<Loader> {
    let library = Library::open(requested, Binding::Lazy)?;
    let exported = ENTRY_POINTS.iter().take_while(|(_, name)| library.symbol(name).is_some()).last();
    let (version, _) =
        exported.ok_or_else(|| Failure::system(format!("{requested} does not export clGetPlatformIDs")))?;
    let path = library.path.or(Some(requested.into()));
    Ok(Loader { path, exported_version: Some((*version).into()), ..Loader::default() })
}

/// Gives its name, vendor, version and OpenCL version. A loader starts every driver before it answers.
#[derive(Serialize, Deserialize)]
pub struct AskLoaderName;

impl Request for AskLoaderName {
    type Reply = [Option<String>; 4];

    fn activity(&self) -> Activity {
        Activity::other("asking the loader for its name")
    }

    fn serve(self, _: &mut Session) -> cl::Result<Self::Reply> {
        Ok(cl::loader_info().unwrap_or_default())
    }
}

/// Distributions patch loaders and move their folders, so the rules are read from the file itself:
/// a variable or folder that it does not mention, it cannot use.
pub struct LoaderFile(pub Vec<u8>);

impl LoaderFile {
    pub fn read(path: Option<&str>) -> Self {
        Self(path.and_then(|path| std::fs::read(path).ok()).unwrap_or_default())
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.split(|byte| *byte == 0).filter(|bytes| bytes.len() > 8).filter_map(|bytes| str::from_utf8(bytes).ok())
    }

    pub fn mentions(&self, words: &str) -> bool {
        self.texts().any(|text| text.contains(words))
    }

    fn is_ocl_icd(&self) -> bool {
        self.mentions("OCL_ICD_PLATFORM_SORT")
    }

    pub fn describe(&self, loader: &mut Loader) {
        loader.reads_variables =
            Loader::VARIABLES.iter().copied().filter(|name| self.mentions(name)).map(String::from).collect();
        let Some(path) = &loader.path else { return };
        // A driver under the loader's name mentions none of these.
        let signs_of_khronos = ["OCL_ICD_FILENAMES", "/OpenCL/vendors", r"Khronos\OpenCL\Vendors"];
        loader.kind = Some(if path.contains("OpenCL.framework") {
            LoaderKind::Apple
        } else if self.is_ocl_icd() {
            LoaderKind::OclIcd
        } else if signs_of_khronos.into_iter().any(|sign| self.mentions(sign)) {
            LoaderKind::Khronos
        } else {
            LoaderKind::Other
        });
    }
}

/// Whether it is ocl-icd, which asks for devices by itself to put the platforms in order.
#[cfg(can_watch)]
pub fn sorts_platforms(path: &str) -> bool {
    LoaderFile::read(Some(path)).is_ocl_icd()
}
