//! Which of a report's devices are the same hardware.

use crate::report::{Device, DeviceKind, Located, Report};

/// Names never decide: two equal cards have one name, and one card has a name for each driver.
fn is_same_hardware(one: &Device, other: &Device) -> bool {
    fn uuid(device: &Device) -> Option<&str> {
        device.answers.text("CL_DEVICE_UUID_KHR").filter(|uuid| uuid.chars().any(|c| c != '0' && c != '-'))
    }
    match (one.kind(), other.kind()) {
        (Some(DeviceKind::Cpu), Some(DeviceKind::Cpu)) => true,
        (Some(DeviceKind::Gpu), Some(DeviceKind::Gpu)) => match (one.pci_address(), other.pci_address()) {
            (Some(one), Some(other)) => one == other,
            _ => uuid(one).is_some() && uuid(one) == uuid(other),
        },
        _ => false,
    }
}

/// The sets of devices that are one piece of hardware under several platforms.
pub fn shared_hardware(report: &Report) -> Vec<Vec<Located<'_>>> {
    let mut groups: Vec<Vec<Located>> = Vec::new();
    for at in report.devices().filter(Located::is_visible) {
        match groups.iter_mut().find(|group| is_same_hardware(group[0].device, at.device)) {
            // A platform that is listed twice is another matter.
            Some(group) if group.iter().any(|member| member.platform.answers == at.platform.answers) => {}
            Some(group) => group.push(at),
            None => groups.push(vec![at]),
        }
    }
    groups.retain(|group| group.len() > 1);
    groups
}
