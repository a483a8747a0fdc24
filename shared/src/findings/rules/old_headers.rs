//! Headers that do not declare what the runtime offers.

use super::{Finding, Kind, Severity};
use crate::report::{Report, Version};

const OLD: Kind =
    Kind { id: "headers-older-than-runtime", when: "An installed OpenCL header is older than a platform." };
pub const KINDS: &[Kind] = &[OLD];

pub fn find(report: &Report) -> Vec<Finding> {
    let Some(runtime) = report.platforms.iter().filter_map(|platform| platform.answers.opencl_version()).max() else {
        return Vec::new();
    };
    let headers = report.system.iter().flat_map(|system| &system.headers);
    let old: Vec<_> =
        headers.filter(|header| Version::find(&header.version).is_some_and(|version| version < runtime)).collect();
    let finding = OLD.with(Severity::Note, format!("Some installed headers are older than the OpenCL {runtime} runtime, so newer names do not compile with them"));
    let evidence = old.iter().map(|header| format!("{} knows OpenCL {}", header.path, header.version));
    let remedy = "Build against current headers (opencl-c-headers, opencl-clhpp-headers). The driver answers newer queries whatever the headers say.";
    (!old.is_empty()).then(|| finding.evidence(evidence).remedy(remedy)).into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::super::{fires, quiet};
    use crate::fixtures::*;
    use crate::report::*;

    #[test]
    fn only_a_header_older_than_the_runtime_counts() {
        let with = |version: &str| {
            changed(|report| {
                report
                    .system
                    .as_mut()
                    .unwrap()
                    .headers
                    .push(Header { path: "CL/cl.hpp".into(), version: version.into() })
            })
        };
        assert_eq!(fires(&with("1.2"), "headers-older-than-runtime").evidence, ["CL/cl.hpp knows OpenCL 1.2"]);
        quiet(&with("3.0"));
    }
}
