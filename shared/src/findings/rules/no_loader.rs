//! No OpenCL library at all.

use super::{Finding, Kind, Severity};
use crate::report::Report;

const NO_LOADER: Kind = Kind { id: "no-loader", when: "The OpenCL loader is missing or does not load." };
pub const KINDS: &[Kind] = &[NO_LOADER];

pub fn find(report: &Report) -> Vec<Finding> {
    let Some(failure) =
        report.loader.as_ref().and_then(|loader| loader.failure.as_ref()).filter(|failure| failure.was_tried())
    else {
        return Vec::new();
    };
    let waiting = report.drivers.iter().map(|driver| format!("Waiting for it: {}", driver.origin()));
    let finding = NO_LOADER.with(Severity::Error, "There is no OpenCL loader, so no OpenCL program can run");
    vec![finding.evidence([failure.to_string()].into_iter().chain(waiting)).remedy(
        "On Linux install ocl-icd-libopencl1 (Debian, Ubuntu) or ocl-icd (Fedora, Arch). On Windows the GPU driver brings it.",
    )]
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
