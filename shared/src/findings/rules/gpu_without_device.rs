//! GPUs that OpenCL does not offer.

use super::{Finding, Kind, Severity, has_usable_gpu, unserved_gpus};
use crate::known::runtimes::*;
use crate::known::windows;
use crate::report::{Clue, DeviceKind, Report, Sandbox};
use crate::words::series;

const UNSERVED: Kind = Kind {
    id: "gpu-without-device",
    when: "An AMD, Intel or NVIDIA GPU is in the machine, and no driver offers it. A note if another GPU is offered.",
};
pub const KINDS: &[Kind] = &[UNSERVED];

pub fn find(report: &Report) -> Vec<Finding> {
    on_the_bus(report).into_iter().chain(in_a_ticket(report)).collect()
}

fn driver_for(report: &Report, vendor: u16) -> &'static str {
    match vendor {
        _ if report.is_windows() => windows::install_for(vendor),
        _ if report.is_inside(Sandbox::Wsl) => IN_WSL,
        NVIDIA => {
            "Install NVIDIA's driver with its OpenCL library (nvidia-opencl-icd); a container needs the \"compute\" capability."
        }
        AMD => "Install ROCm's OpenCL runtime, or Mesa's with RUSTICL_ENABLE=radeonsi.",
        _ => "Install intel-opencl-icd (its legacy package for Gen 11 and older), or Mesa's with RUSTICL_ENABLE=iris.",
    }
}

/// Where that vendor's runtime is there and empty, that is the more exact finding.
fn has_empty_runtime(report: &Report, vendor: u16) -> bool {
    report.platforms.iter().any(|platform| platform.is_empty() && Runtime::of(platform).vendor() == Some(vendor))
}

/// A ticket's lspci may be from another day than its dump, so only the lack of any GPU counts.
fn in_a_ticket(report: &Report) -> Option<Finding> {
    let offers_none = report.devices().all(|at| at.device.kind().is_some_and(|kind| kind != DeviceKind::Gpu));
    let is_whole = report.lists_everything() || super::no_driver::is_said_by_a_program(report);
    let listed = report
        .clues
        .iter()
        .filter_map(|clue| if let Clue::PciGpu { vendor_id, name } = clue { Some((*vendor_id, name)) } else { None });
    // A card comes before the processor's own graphics.
    let (vendor, name) = listed
        .min_by_key(|(vendor, _)| *vendor == INTEL)
        .filter(|(vendor, _)| offers_none && is_whole && !has_empty_runtime(report, *vendor))?;
    let remedy = if vendor == AMD && chip_before_vega(name).is_some() {
        BEFORE_VEGA_ADVICE.remedy
    } else {
        driver_for(report, vendor)
    };
    let title = format!("A GPU from {} is in the machine, but OpenCL does not offer it", vendor_name(vendor)?);
    Some(UNSERVED.with(Severity::Warning, title).evidence([format!("lspci lists {name}")]).remedy(remedy))
}

fn on_the_bus(report: &Report) -> Option<Finding> {
    let mut gpus = unserved_gpus(report);
    gpus.retain(|gpu| {
        gpu.kernel_driver.is_none() || gpu.problem.is_some() || !has_empty_runtime(report, gpu.vendor_id)
    });
    let first = gpus.first().filter(|_| report.lists_everything())?;
    let remedy = match first.kernel_driver.as_deref() {
        _ if report.is_windows() => {
            first.problem.and_then(windows::mend_adapter).unwrap_or(driver_for(report, first.vendor_id))
        }
        None => "No kernel driver is bound to it. Install or load that first.",
        Some("vfio-pci") => "It is reserved for a virtual machine.",
        Some(_) => driver_for(report, first.vendor_id),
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
    Some(UNSERVED.with(severity, title).evidence(gpus.iter().map(ToString::to_string).chain(filters)).remedy(remedy))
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
        let npu = crate::report::Gpu { kernel_driver: Some("intel_vpu".into()), ..pci_gpu(0x8086) };
        quiet(&changed(|report| report.system.as_mut().unwrap().gpus.push(npu)));
    }
}
