//! The user's own kernels that do not build, or do not fit.

use super::{Finding, Kind, Severity};
use crate::math::FloatType;
use crate::report::{CheckId, Device, Failure, KernelUse, Located, Report};
use crate::words::series;
use std::collections::BTreeSet;

const FAILS: Kind = Kind { id: "kernel-does-not-build", when: "A `--kernel` file does not build on a device." };
const TOO_LARGE: Kind = Kind {
    id: "kernel-exceeds-device",
    when: "One of its kernels needs more local memory, or requires a larger work-group, than the device has.",
};
pub const KINDS: &[Kind] = &[FAILS, TOO_LARGE];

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
        _ if word.starts_with("__opencl_c_") || (word.starts_with("cl_") && word.matches('_').count() > 1) => {
            (device.lists_feature(word) == Some(false)).then(|| word.into())
        }
        _ if word.contains("sub_group_") && lacks(CheckId::SubGroups) => Some("sub-groups".into()),
        _ if word.starts_with("atom_") && lacks(CheckId::Atomics64) => Some("64-bit atomics".into()),
        _ => None,
    })
}

fn build_fault<'a>(device: &'a Device, file: &str) -> Option<&'a Failure> {
    device.programs.get(file)?.build.fault()
}

fn does_not_build(report: &Report, file: &str) -> Option<Finding> {
    let missing = report.devices().filter_map(|at| missing_feature(at.device, build_fault(at.device, file)?));
    let missing = series(missing, 2);
    let evidence = |at: Located| {
        let fault = build_fault(at.device, file);
        fault.map(Failure::to_string).into_iter().chain(fault.and_then(Failure::log_evidence)).collect()
    };
    let (because, remedy) = match missing.is_empty() {
        true => (missing, "The log is in the report: `probe show` prints it."),
        false => (
            format!(", for want of {missing}"),
            "Guard the optional feature with its macro, or use a device that has it.",
        ),
    };
    let title = |names| format!("{file} does not build on {names}{because}");
    FAILS.on_devices(report, Severity::Error, evidence, title, remedy)
}

/// Against the device's limits, since some drivers run a kernel beyond the one that they give for it.
fn excesses(device: &Device, kernel: &str, usage: &KernelUse) -> impl Iterator<Item = String> + use<> {
    let above = |need: Option<u64>, limit| need.zip(device.answers.number(limit)).filter(|(need, limit)| need > limit);
    let memory = above(usage.local_memory_bytes, "CL_DEVICE_LOCAL_MEM_SIZE")
        .map(|(need, limit)| format!("{kernel} needs {need} bytes of local memory, and there are {limit}"));
    let group = above(usage.required_work_group, "CL_DEVICE_MAX_WORK_GROUP_SIZE")
        .map(|(need, limit)| format!("{kernel} requires work-groups of {need}, and the largest is {limit}"));
    memory.into_iter().chain(group)
}

fn too_large(report: &Report, file: &str) -> Option<Finding> {
    let evidence = |Located { device, .. }: Located| {
        let kernels = device.programs.get(file).and_then(|program| program.build.ok()).map(|build| &build.kernels);
        kernels.into_iter().flatten().flat_map(|(kernel, usage)| excesses(device, kernel, usage)).collect()
    };
    let title = |names| format!("{file} builds, but by the driver's own figures is too large for {names}");
    let remedy = "Most drivers refuse such a launch. Size the kernel from the device's limits.";
    TOO_LARGE.on_devices(report, Severity::Warning, evidence, title, remedy)
}

pub fn find(report: &Report) -> Vec<Finding> {
    let files: BTreeSet<_> = report.devices().flat_map(|at| at.device.programs.keys()).collect();
    files.into_iter().flat_map(|file| [does_not_build(report, file), too_large(report, file)]).flatten().collect()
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
    fn a_line_that_only_announces_the_cause_is_given_with_it() {
        let failed = Attempt::Failed(build_failure("Error(s) while linking: \nCannot find symbol g\nDone"));
        let finding = fires(&building(device("x", &[]), failed), "kernel-does-not-build");
        assert_eq!(finding.evidence[1], "Build log: Error(s) while linking: Cannot find symbol g");
        assert!(!finding.remedy.unwrap().contains("feature"));
    }

    #[test]
    fn a_kernel_may_use_all_that_a_device_has_and_no_more() {
        let using = |local_memory: u64, group: u64| {
            let limits = [("CL_DEVICE_LOCAL_MEM_SIZE", 32768.into()), ("CL_DEVICE_MAX_WORK_GROUP_SIZE", 512.into())];
            let usage = KernelUse {
                work_group_limit: Some(256),
                local_memory_bytes: Some(local_memory),
                private_memory_bytes: None,
                required_work_group: Some(group),
            };
            building(device("x", &limits), Attempt::Ok(UserBuild { log: None, kernels: [("k".into(), usage)].into() }))
        };
        assert_eq!(
            fires(&using(32769, 513), "kernel-exceeds-device").evidence,
            [
                "k needs 32769 bytes of local memory, and there are 32768",
                "k requires work-groups of 513, and the largest is 512"
            ]
        );
        quiet(&using(32768, 512));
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
