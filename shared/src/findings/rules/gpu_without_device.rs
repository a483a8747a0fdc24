//! GPUs that OpenCL does not offer.

use super::{Finding, Kind, Severity, has_usable_gpu, unserved_gpus};
use crate::report::Report;
use crate::words::series;

const UNSERVED: Kind = Kind {
    id: "gpu-without-device",
    when: "An AMD, Intel or NVIDIA GPU is on the PCI bus, and no driver offers it. A note if another GPU is offered.",
};
pub const KINDS: &[Kind] = &[UNSERVED];

pub fn find(report: &Report) -> Vec<Finding> {
    let gpus = unserved_gpus(report);
    let Some(first) = gpus.first().filter(|_| report.lists_everything()) else { return Vec::new() };
    let remedy = match (first.kernel_driver.as_deref(), first.vendor()) {
        (None, _) => "No kernel driver is bound to it. Install or load that first.",
        (Some("vfio-pci"), _) => "It is reserved for a virtual machine.",
        (_, Some("NVIDIA")) => {
            "Install NVIDIA's driver with its OpenCL library (nvidia-opencl-icd); a container needs the \"compute\" capability."
        }
        (_, Some("AMD")) => "Install ROCm's OpenCL runtime, or Mesa's with RUSTICL_ENABLE=radeonsi.",
        _ => "Install intel-opencl-icd (its legacy package for Gen 11 and older), or Mesa's with RUSTICL_ENABLE=iris.",
    };
    let filters = [
        "CUDA_VISIBLE_DEVICES",
        "NVIDIA_VISIBLE_DEVICES",
        "ROCR_VISIBLE_DEVICES",
        "GPU_DEVICE_ORDINAL",
        "ZE_AFFINITY_MASK",
    ];
    let filters = filters.into_iter().filter_map(|name| Some(format!("{name}={} may hide it", report.variable(name)?)));
    let severity = if has_usable_gpu(report) { Severity::Note } else { Severity::Warning };
    let title = format!(
        "A GPU from {} is in the machine, but OpenCL does not offer it",
        series(gpus.iter().filter_map(|gpu| gpu.vendor()), 3)
    );
    vec![UNSERVED.with(severity, title).evidence(gpus.iter().map(ToString::to_string).chain(filters)).remedy(remedy)]
}

#[cfg(test)]
mod tests {
    use super::super::{fires, quiet};
    use super::*;
    use crate::fixtures::*;

    #[test]
    fn only_an_unoffered_gpu_of_an_opencl_vendor_counts() {
        let with = |vendor| changed(|report| report.system.as_mut().unwrap().gpus.push(pci_gpu(vendor)));
        let mut report = with(0x1002);
        assert_eq!(fires(&report, "gpu-without-device").severity, Severity::Warning);
        report
            .platforms
            .push(platform("GPUs", vec![device("GPU", &[gpu_type(), ("CL_DEVICE_VENDOR_ID", 0x1002.into())])]));
        quiet(&report);
        quiet(&with(0x1a03));
    }
}
