//! Real kernels that get far smaller work-groups than the device advertises.

use super::{Finding, Kind, Severity};
use crate::report::{CheckId, Located, Report};

const SMALL: Kind = Kind {
    id: "small-work-group",
    when: "A trivial kernel, or one with a barrier, is held to under a quarter of the advertised work-group size.",
};
pub const KINDS: &[Kind] = &[SMALL];

pub fn find(report: &Report) -> Option<Finding> {
    let evidence = |Located { device, .. }: Located| {
        let small = |(id, kernel): (CheckId, &str)| {
            let (limit, advertised) =
                (*device.checks.get(&id)?.ok()?).zip(device.answers.number("CL_DEVICE_MAX_WORK_GROUP_SIZE"))?;
            (limit < advertised / 4).then(|| format!("{kernel} gets {limit} of the advertised {advertised}"))
        };
        [(CheckId::WorkGroup, "A trivial kernel"), (CheckId::BarrierWorkGroup, "A kernel with a barrier")]
            .into_iter()
            .filter_map(small)
            .collect()
    };
    let title = |names| format!("Work-groups are far smaller than advertised on {names}");
    let remedy = "Ask each kernel for CL_KERNEL_WORK_GROUP_SIZE, or launches give CL_INVALID_WORK_GROUP_SIZE.";
    SMALL.on_devices(report, Severity::Warning, evidence, title, remedy)
}

#[cfg(test)]
mod tests {
    use super::super::{fires, quiet};
    use crate::fixtures::*;
    use crate::report::*;

    #[test]
    fn one_item_of_1024_is_small_and_a_quarter_is_not() {
        let with = |limit| {
            let mut device = device("x", &[("CL_DEVICE_MAX_WORK_GROUP_SIZE", 1024.into())]);
            device.checks.insert(CheckId::BarrierWorkGroup, Attempt::Ok(Some(limit)));
            with_device(device)
        };
        fires(&with(1), "small-work-group");
        quiet(&with(256));
    }
}
