//! Real kernels that get far smaller work-groups than the device advertises.

use super::{Finding, Kind, Severity};
use crate::report::{Located, Report};

const SMALL: Kind = Kind {
    id: "small-work-group",
    when: "A trivial kernel, or one with a barrier, is held to under a quarter of the advertised work-group size.",
};
pub const KINDS: &[Kind] = &[SMALL];

pub fn find(report: &Report) -> Vec<Finding> {
    let evidence = |Located { device, .. }: Located| {
        let small = |(id, kernel): (&str, &str)| {
            let (limit, advertised) =
                (*device.checks.get(id)?.ok()?).zip(device.answers.number("CL_DEVICE_MAX_WORK_GROUP_SIZE"))?;
            (limit < advertised / 4).then(|| format!("{kernel} gets {limit} of the advertised {advertised}"))
        };
        [("work-group", "A trivial kernel"), ("barrier-work-group", "A kernel with a barrier")]
            .into_iter()
            .filter_map(small)
            .collect()
    };
    let finding = SMALL.on_devices(report, Severity::Warning, evidence, |names| {
        format!("Work-groups are far smaller than advertised on {names}")
    });
    finding
        .map(|finding| {
            finding
                .remedy("Ask each kernel for CL_KERNEL_WORK_GROUP_SIZE, or launches give CL_INVALID_WORK_GROUP_SIZE.")
        })
        .into_iter()
        .collect()
}

#[cfg(test)]
mod tests {
    use super::super::{fires, quiet};

    use crate::fixtures::*;
    use crate::report::*;

    #[test]
    fn fires_on_the_fault_and_not_on_a_near_miss() {
        let with = |limit| {
            let mut device = device("x", &[("CL_DEVICE_MAX_WORK_GROUP_SIZE", 1024.into())]);
            device.checks.insert("barrier-work-group".into(), Attempt::Ok(Some(limit)));
            with_device(device)
        };
        fires(&with(1), "small-work-group");
        quiet(&with(256));
    }
}
