//! The user's own kernels that do not build.

use super::{Finding, Kind, Severity};
use crate::math::FloatType;
use crate::report::{CheckId, Device, Failure, Located, Report};
use crate::words::series;

const FAILS: Kind = Kind { id: "kernel-does-not-build", when: "A `--kernel` file does not build on a device." };
pub const KINDS: &[Kind] = &[FAILS];

/// What the compiler complains of and the device lacks. Only its errors count, not the source lines that it quotes.
pub fn missing_feature(device: &Device, failure: &Failure) -> Option<String> {
    let complaints = failure.log()?.lines().filter_map(|line| Some(line.split_once("error")?.1));
    let mut words = complaints.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let lacks = |check| device.passed(&check) == Some(false);
    words.find_map(|word| match word.trim_end_matches(|c: char| c.is_ascii_digit()) {
        "double" | "cl_khr_fp" if word != "cl_khr_fp16" => {
            (device.computes_in(FloatType::F64) == Some(false)).then(|| "double precision (fp64)".into())
        }
        "half" | "cl_khr_fp" => {
            (device.advertises(FloatType::F16) == Some(false)).then(|| "half precision (fp16)".into())
        }
        _ if word.starts_with("cl_") && word.matches('_').count() > 1 => {
            (device.answers.has_extension(word) == Some(false)).then(|| word.into())
        }
        _ if word.starts_with("__opencl_c_") => {
            (device.answers.lists("CL_DEVICE_OPENCL_C_FEATURES", word) == Some(false)).then(|| word.into())
        }
        _ if word.contains("sub_group_") && lacks(CheckId::SubGroups) => Some("sub-groups".into()),
        _ if word.starts_with("atom_") && lacks(CheckId::Atomics64) => Some("64-bit atomics".into()),
        _ => None,
    })
}

pub fn find(report: &Report) -> Vec<Finding> {
    let files: std::collections::BTreeSet<_> = report.devices().flat_map(|at| at.device.programs.keys()).collect();
    let finding = |file: &String| {
        let missing =
            report.devices().filter_map(|at| missing_feature(at.device, at.device.programs.get(file)?.build.fault()?));
        let because = Some(series(missing, 2))
            .filter(|features| !features.is_empty())
            .map(|features| format!(", for want of {features}"));
        let evidence = |at: Located| {
            let Some(fault) = at.device.programs.get(file).and_then(|program| program.build.fault()) else {
                return Vec::new();
            };
            [fault.to_string()].into_iter().chain(fault.log_evidence()).collect()
        };
        let title = |names| format!("{file} does not build on {names}{}", because.unwrap_or_default());
        let remedy = "The whole log is in the report. Guard the optional feature with its macro, or use a device where it builds.";
        FAILS.on_devices(report, Severity::Error, evidence, title, remedy)
    };
    files.into_iter().filter_map(finding).collect()
}

#[cfg(test)]
mod tests {
    use super::super::{fires, quiet};
    use crate::fixtures::*;
    use crate::report::*;

    fn building(mut device: Device, build: Attempt<UserBuild>) -> Report {
        device.programs.insert("a.cl".into(), UserProgram { options: String::new(), source_digest: "1".into(), build });
        with_device(device)
    }

    #[test]
    fn a_failure_is_linked_to_a_feature_only_where_the_log_shows_it() {
        let title =
            |device, log| fires(&building(device, Attempt::Failed(build_failure(log))), "kernel-does-not-build").title;
        let no_double = "a.cl:2:3: error: use of type 'double4' requires support";
        assert_eq!(
            title(without_fp64("x"), no_double),
            "a.cl does not build on x (Acme), for want of double precision (fp64)"
        );
        assert_eq!(title(device("x", &[]), no_double), "a.cl does not build on x (Acme)");
        assert_eq!(
            title(without_fp64("x"), "a.cl:2:3: error: expected ';'\n  double x"),
            "a.cl does not build on x (Acme)"
        );
        quiet(&building(
            device("x", &[]),
            Attempt::Ok(UserBuild { log: Some("warning".into()), kernels: Default::default() }),
        ));
    }
}
