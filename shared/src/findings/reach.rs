//! What programs can reach on a machine, which decides how much a fault in its set-up matters.

use super::Severity;
use crate::report::{DeviceKind, Gpu, Located, Report};

pub fn has_usable_device(report: &Report) -> bool {
    report.devices().any(|at| at.is_visible())
}

pub fn has_usable_gpu(report: &Report) -> bool {
    report.devices().any(|at| at.is_visible() && at.device.kind() == Some(DeviceKind::Gpu))
}

/// The PCI GPUs that no driver offers, even alone. They are counted by vendor too, since not every
/// driver gives an address, and a virtual machine's may be another.
pub fn unserved_gpus(report: &Report) -> Vec<&Gpu> {
    let gpus = || report.system.iter().flat_map(|system| &system.gpus).filter(|gpu| gpu.vendor().is_some());
    let is_served = |gpu: &Gpu| {
        let of_vendor = |at: &Located| {
            at.device.kind() == Some(DeviceKind::Gpu)
                && at.device.answers.number("CL_DEVICE_VENDOR_ID") == Some(gpu.vendor_id.into())
        };
        let in_platform =
            |platform| report.devices().filter(|at| at.index.platform == platform).filter(of_vendor).count();
        let most_in_one_platform = (0..report.platforms.len()).map(in_platform).max().unwrap_or(0);
        most_in_one_platform >= gpus().filter(|other| other.vendor_id == gpu.vendor_id).count()
            || report.devices().any(|at| at.device.pci_address().as_ref() == Some(&gpu.address))
    };
    gpus().filter(|gpu| !is_served(gpu)).collect()
}

/// How much it matters that one driver gives nothing: not at all if every GPU is there anyway.
pub fn cost_of_lost_driver(report: &Report) -> Severity {
    match (has_usable_device(report), has_usable_gpu(report) && unserved_gpus(report).is_empty()) {
        (false, _) => Severity::Error,
        (true, false) => Severity::Warning,
        (true, true) => Severity::Note,
    }
}
