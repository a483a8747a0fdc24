//! No OpenCL library at all.

use super::{About, Finding, Kind, Severity};
use crate::known::windows;
use crate::report::{Clue, Failure, Report, file_name};
use crate::spellings::{LoadError, Os};

const NO_LOADER: Kind = Kind {
    id: "no-loader",
    when: "The OpenCL loader is missing or does not load, for the probe or for a program in a ticket.",
};
pub const KINDS: &[Kind] = &[NO_LOADER];

const INSTALL: &str = "On Linux install ocl-icd-libopencl1 (Debian, Ubuntu) or ocl-icd (Fedora, Arch). On Windows the GPU driver brings it.";

fn remedy(report: &Report, failure: &Failure) -> &'static str {
    let is_absent =
        matches!(failure, Failure::System { message } if LoadError::read(message) == Some(LoadError::NotFound));
    match report.os() {
        Os::Windows if is_absent => windows::INSTALL,
        Os::Windows => {
            "Remove any OpenCL.dll beside the probe, which may be a 32-bit one. Otherwise reinstall the graphics driver."
        }
        Os::MacOs => "The OpenCL framework is part of macOS. Unset the DYLD_ variables, and leave out --loader.",
        Os::Other => INSTALL,
    }
}

pub fn find(report: &Report) -> Vec<Finding> {
    report.clues.iter().filter_map(|clue| in_a_ticket(report, clue)).take(2).chain(probed(report)).collect()
}

fn in_a_ticket(report: &Report, clue: &Clue) -> Option<Finding> {
    let finding = match clue {
        Clue::NoLoader { library: Some(library) } if file_name(library) == "libOpenCL.so" => {
            let finding = NO_LOADER.with(
                Severity::Error,
                "The program wants libOpenCL.so, the loader's unversioned name, which is not installed",
            );
            let remedy = "That name comes with the development package: ocl-icd-opencl-dev (Debian, Ubuntu) or ocl-icd-devel (Fedora).";
            finding
                .evidence([format!("{library} was not found. Most programs use libOpenCL.so.1, which may be there")])
                .remedy(remedy)
                .about(About::Undecided)
        }
        // A program that names a path, or fails beside a run that works, has only looked in the wrong place.
        Clue::NoLoader { library }
            if !report.platforms.is_empty() || library.as_ref().is_some_and(|path| path.contains('/')) =>
        {
            let finding =
                NO_LOADER.with(Severity::Warning, "A program does not find the OpenCL library where it looks");
            let remedy = "Check the program's library path and sandbox, and whether it is a 32-bit program, which needs a loader of its own.";
            finding
                .evidence([format!("{} was not loaded", library.as_deref().unwrap_or("The library"))])
                .remedy(remedy)
                .about(About::Undecided)
        }
        Clue::NoLoader { library } => {
            let library = library.as_deref().unwrap_or("the OpenCL library");
            let finding =
                NO_LOADER.with(Severity::Error, format!("There is no OpenCL loader, since {library} is not found"));
            finding
                .evidence([format!("It could not load {library}")])
                .remedy(format!("{INSTALL} A driver is needed too."))
        }
        _ => return None,
    };
    Some(finding)
}

fn probed(report: &Report) -> Vec<Finding> {
    let Some(failure) =
        report.loader.as_ref().and_then(|loader| loader.failure.as_ref()).filter(|failure| failure.was_tried())
    else {
        return Vec::new();
    };
    let waiting = report.drivers.iter().map(|driver| format!("Waiting for it: {}", driver.origin()));
    let finding =
        NO_LOADER.with(Severity::Error, "The OpenCL loader is missing or does not load, so no OpenCL program can run");
    vec![finding.evidence([failure.to_string()].into_iter().chain(waiting)).remedy(remedy(report, failure))]
}

#[cfg(test)]
mod tests {
    use super::super::{fires, quiet};
    use crate::fixtures::*;
    use crate::report::*;

    #[test]
    fn a_loader_that_fails_counts_and_an_untried_one_does_not() {
        let failing =
            |failure| changed(|report| report.loader = Some(Loader { failure: Some(failure), ..Loader::default() }));
        assert_eq!(fires(&failing(Failure::system("no such file")), "no-loader").evidence[0], "no such file");
        quiet(&failing(Failure::skipped("interrupted")));
    }
}
