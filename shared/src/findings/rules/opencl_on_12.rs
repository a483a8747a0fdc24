//! Microsoft's OpenCLOn12, which runs kernels through Direct3D 12 on any GPU.

use super::{About, Finding, Kind, Severity};
use crate::known::windows;
use crate::names::{OPENCL_ON_12, gpu_vendor};
use crate::report::{DeviceKind, Located, Report};
use crate::words::series;

const ON_12: Kind = Kind {
    id: "opencl-on-12",
    when: "Microsoft's OpenCLOn12 offers an AMD, Intel or NVIDIA GPU. A warning if the vendor's own driver does not, and otherwise a note.",
};
pub const KINDS: &[Kind] = &[ON_12];

fn vendor(at: &Located) -> Option<u16> {
    let id = u16::try_from(at.device.answers.number("CL_DEVICE_VENDOR_ID")?).ok()?;
    (at.device.kind() == Some(DeviceKind::Gpu) && gpu_vendor(id).is_some()).then_some(id)
}

pub fn find(report: &Report) -> Option<Finding> {
    let (layered, native): (Vec<_>, Vec<_>) =
        report.devices().filter(|at| vendor(at).is_some()).partition(|at| at.platform.name() == OPENCL_ON_12);
    let first = layered.first().filter(|at| at.is_visible())?;
    let source = report.driver_of(first.platform).map(|driver| format!("It comes from {}", driver.origin()));
    let about = "OpenCLOn12 translates to Direct3D 12, and has fewer features than a vendor's driver, such as no double precision".to_string();
    let evidence = [about].into_iter().chain(source);
    let alone: Vec<_> = layered.iter().filter(|at| native.iter().all(|other| vendor(other) != vendor(at))).collect();
    let Some(lonely) = alone.first() else {
        let title =
            format!("Programs see {} twice, the second time through Microsoft's OpenCLOn12", first.device.name());
        let remedy = "Choose the vendor's platform. If a program fails as it starts, uninstall Microsoft's OpenCL and OpenGL \
                      Compatibility Pack in Settings.";
        return Some(ON_12.with(Severity::Note, title).evidence(evidence).remedy(remedy).about(About::Other));
    };
    let names = series(alone.iter().map(|at| at.device.name()), 2);
    let title = format!("Only Microsoft's OpenCLOn12 offers {names}, and its vendor's driver does not");
    let finding = ON_12.with(Severity::Warning, title).evidence(evidence).remedy(windows::install_for(vendor(lonely)?));
    report.lists_everything().then_some(finding)
}

#[cfg(test)]
mod tests {
    use super::super::{Severity, fires, quiet};
    use crate::fixtures::*;
    use crate::report::Value;

    #[test]
    fn it_is_a_fault_only_in_place_of_the_vendor_s_driver() {
        let offering = |platforms: &[(&str, u64)]| {
            let gpu = |vendor| device("GPU", &[gpu_type(), ("CL_DEVICE_VENDOR_ID", Value::Number(vendor))]);
            machine(platforms.iter().map(|(name, vendor)| platform(name, vec![gpu(*vendor)])).collect())
        };
        let instead = fires(&offering(&[("OpenCLOn12", 0x10de)]), "opencl-on-12");
        assert!(instead.severity == Severity::Warning && instead.remedy.unwrap().contains("nvidia.com"));
        let beside = offering(&[("NVIDIA CUDA", 0x10de), ("OpenCLOn12", 0x10de)]);
        assert_eq!(fires(&beside, "opencl-on-12").severity, Severity::Note);
        // Qualcomm's GPUs have had no other driver.
        quiet(&offering(&[("OpenCLOn12", 0x4d4f_4351)]));
    }
}
