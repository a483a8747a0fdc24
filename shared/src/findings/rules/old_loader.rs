//! A loader that lacks the newer entry points.

use super::{Finding, Kind, Severity};
use crate::report::{Report, Version};

const OLD: Kind = Kind {
    id: "loader-older-than-runtime",
    when: "The loader supports an older OpenCL than a platform. A note from 3.0 on.",
};
pub const KINDS: &[Kind] = &[OLD];

pub fn find(report: &Report) -> Option<Finding> {
    let loader = report.loader.as_ref()?;
    let own = Version::find(loader.exported_version.as_ref().or(loader.opencl_version.as_ref())?)?;
    let newer =
        report.platforms.iter().filter_map(|platform| Some((platform.answers.opencl_version()?, platform.name())));
    let (version, name) = newer.max().filter(|(version, _)| *version > own)?;
    let severity = if own >= Version(3, 0) { Severity::Note } else { Severity::Warning };
    let finding = OLD.with(
        severity,
        format!("The loader has OpenCL {own} and {name} has {version}, so the newer calls cannot be linked"),
    );
    let which = loader.path.as_ref().or(loader.name.as_ref()).map_or("unnamed", String::as_str);
    Some(
        finding.evidence([format!("The loader is {which}")]).remedy(
            "Update the loader, or take an old one off the library search path, if a program needs those calls.",
        ),
    )
}

#[cfg(test)]
mod tests {
    use super::super::{fires, quiet};
    use super::*;
    use crate::fixtures::*;

    #[test]
    fn only_a_loader_older_than_a_platform_counts() {
        let with =
            |version: &str| changed(|report| report.loader.as_mut().unwrap().exported_version = Some(version.into()));
        assert_eq!(fires(&with("2.1"), "loader-older-than-runtime").severity, Severity::Warning);
        quiet(&with("3.1"));
    }
}
