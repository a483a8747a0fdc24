//! Reasons why a program might see something else than the probe did.

use super::{Finding, Kind, Severity};
use crate::report::Report;

const ROOT: Kind = Kind { id: "running-as-root", when: "The probe ran as root or elevated." };
const SHADOW: Kind = Kind {
    id: "several-loaders",
    when: "The loader in use hides others on the library search path. Windows has `loader-beside-program` instead.",
};
const LAYERS: Kind = Kind { id: "layers-active", when: "OpenCL layers are loaded." };
pub const KINDS: &[Kind] = &[ROOT, SHADOW, LAYERS];

pub fn find(report: &Report) -> Vec<Finding> {
    let mut findings = Vec::new();
    if report.system.as_ref().is_some_and(|system| system.privileged) {
        let finding = ROOT.with(Severity::Note, "The probe ran as root or elevated, which hides permission faults");
        findings.push(
            finding
                .evidence(["Such a process can open every device and file".into()])
                .remedy("Run it as the user, and in the service or job, that the program runs in."),
        );
    }
    let Some(loader) = &report.loader else { return findings };
    if let Some(path) = loader.path.as_ref().filter(|_| !loader.shadows.is_empty() && !report.is_windows()) {
        let finding = SHADOW.with(Severity::Note, format!("The loader in use is {path}, and others are installed"));
        findings.push(finding.evidence(loader.shadows.iter().cloned()).remedy(
            "A program may get another one, with other rules for finding drivers. Probe through it with --loader.",
        ));
    }
    if !loader.layers.is_empty() {
        let finding = LAYERS.with(Severity::Note, "OpenCL layers are active, and can change any reply");
        findings.push(
            finding
                .evidence(loader.layers.iter().cloned())
                .remedy(if report.is_windows() {
    r"Programs get them, and the probe's measurements do not. They come from OPENCL_LAYERS and HKLM\SOFTWARE\Khronos\OpenCL\Layers."
} else { "Unset OPENCL_LAYERS and OPENCL_LAYER_PATH to see the drivers themselves." }),
        );
    }
    findings
}

#[cfg(test)]
mod tests {
    use super::super::{fires, quiet};
    use crate::fixtures::*;

    #[test]
    fn root_other_loaders_and_layers_are_noted() {
        fires(&changed(|report| report.system.as_mut().unwrap().privileged = true), "running-as-root");
        fires(
            &changed(|report| report.loader.as_mut().unwrap().shadows.push("/opt/libOpenCL.so.1".into())),
            "several-loaders",
        );
        fires(&changed(|report| report.loader.as_mut().unwrap().layers.push("layer.so".into())), "layers-active");
        quiet(&healthy());
    }
}
