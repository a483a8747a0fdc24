//! Which loader and drivers a worker gets.

use clscope_shared::report::{Loader, LoaderKind};
use std::process::Command;

#[derive(Clone, Default)]
pub struct Scope {
    /// Without it, the one that programs get.
    pub loader: Option<String>,
    /// The only driver library to load; without it, whatever the loader finds.
    pub only_driver: Option<String>,
    /// Absent while it is not known.
    pub loader_kind: Option<LoaderKind>,
    /// Whether the loader's variables can name one driver in place of all others. If not, a driver is called directly.
    pub loader_isolates: bool,
    /// One more variable, such as a driver's switch for debugging.
    pub variable: Option<(&'static str, &'static str)>,
}

impl Scope {
    pub fn with_only(&self, library: &str) -> Self {
        Self { only_driver: Some(library.into()), ..self.clone() }
    }

    pub fn learn(&mut self, loader: &Loader) {
        let reads = |name| loader.reads_variables.iter().any(|variable| variable == name);
        self.loader_kind = loader.kind;
        self.loader_isolates = cfg!(unix)
            && reads("OCL_ICD_VENDORS")
            && (loader.kind == Some(LoaderKind::OclIcd) || reads("OCL_ICD_FILENAMES"));
    }

    pub(super) fn apply(&self, command: &mut Command) {
        command.args(self.loader.iter().map(|loader| format!("--loader={loader}"))).envs(self.variable);
        let Some(library) = &self.only_driver else { return };
        if !self.loader_isolates {
            command.arg(format!("--driver={library}"));
            return;
        }
        // ocl-icd takes a library in the first. Khronos's loader finds no folder there, and takes the second.
        command.env("OCL_ICD_VENDORS", library).env("OCL_ICD_FILENAMES", library);
        // From 2.3.5 on ocl-icd reads both, and would load the driver twice.
        if self.loader_kind == Some(LoaderKind::OclIcd) {
            command.env_remove("OCL_ICD_FILENAMES");
        }
    }
}
