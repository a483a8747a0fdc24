//! One processor or card under several platforms.

use super::{Finding, Kind, Severity};
use crate::findings::hardware::shared_hardware;
use crate::report::{DeviceKind, Located, Report};

const SAME: Kind = Kind {
    id: "same-device-several-platforms",
    when: "Several platforms offer one piece of hardware. CPUs are the host's; GPUs match by PCI address or UUID.",
};
pub const KINDS: &[Kind] = &[SAME];

pub fn find(report: &Report) -> Vec<Finding> {
    let finding = |group: Vec<Located>| {
        let hardware = if group[0].device.kind() == Some(DeviceKind::Cpu) { "processor" } else { "GPU" };
        let finding = SAME.with(
            Severity::Note,
            format!("{} devices are one {hardware}, offered by {} platforms", group.len(), group.len()),
        );
        finding
            .evidence(group.iter().map(Located::title))
            .remedy("Use one of them at a time: they share the same cores and memory.")
    };
    shared_hardware(report).into_iter().map(finding).collect()
}

#[cfg(test)]
mod tests {
    use super::super::{fires, quiet};
    use crate::fixtures::*;
    use crate::report::*;

    #[test]
    fn cpus_are_one_and_gpus_match_by_address_not_name() {
        let two = |one: &[(&str, Value)], other: &[(&str, Value)]| {
            machine(vec![platform("A", vec![device("x", one)]), platform("B", vec![device("x", other)])])
        };
        assert_eq!(
            fires(&two(&[], &[]), "same-device-several-platforms").title,
            "2 devices are one processor, offered by 2 platforms"
        );
        let gpu = |address: &str| [gpu_type(), ("CL_DEVICE_PCI_BUS_INFO_KHR", address.into())];
        fires(&two(&gpu("0000:01:00.0"), &gpu("0000:01:00.0")), "same-device-several-platforms");
        quiet(&two(&gpu("0000:01:00.0"), &gpu("0000:02:00.0")));
        quiet(&two(&[gpu_type()], &[gpu_type()]));
        quiet(&two(&[], &[("CL_DEVICE_TYPE", Value::flags(15, &crate::property::names::DEVICE_TYPE))]));
    }
}
