//! Platforms that offer nothing.

use super::{Finding, Kind, KnownGpu, Severity, has_usable_device, has_usable_gpu, known_gpus};
use crate::known::errors::DEVICE_NOT_FOUND;
use crate::known::runtimes::{self, AMD, Advice, BEFORE_VEGA_ADVICE, Runtime, chip_before_vega, vendor_name};
use crate::known::windows;
use crate::report::{Platform, Report, SystemList};
use crate::words::series;

const EMPTY: Kind = Kind {
    id: "platform-without-devices",
    when: "A platform has no devices. An error if no platform has any. A warning if it is the first, which many programs take, or if it is the vendor's runtime for a GPU that is left without a good driver.",
};
const FAILED: Kind =
    Kind { id: "device-list-failed", when: "A platform answers the request for its devices with an error." };
pub const KINDS: &[Kind] = &[EMPTY, FAILED];

const SKIP_IT: &str = "Programs should skip a platform that answers CL_DEVICE_NOT_FOUND.";

fn origin(report: &Report, platform: &Platform) -> String {
    match report.driver_of(platform) {
        Some(driver) => format!("{} comes from {}", platform.name(), driver.origin()),
        None => format!("{} lists none", platform.name()),
    }
}

/// How much the emptiness of these platforms matters by their place alone.
fn effect(report: &Report, empty: &[&Platform]) -> (Severity, &'static str) {
    if !report.lists_everything() {
        (Severity::Note, "which matters if it is the first or the only platform")
    } else if !has_usable_device(report) {
        (
            Severity::Error,
            if empty.len() == report.platforms.len() {
                "so programs find none at all"
            } else {
                "and no other platform has any"
            },
        )
    } else if empty.iter().any(|platform| std::ptr::eq(*platform, &report.platforms[0])) {
        (Severity::Warning, "and programs that take the first platform get nothing")
    } else if report.is_imported() && !has_usable_gpu(report) {
        (Severity::Note, "which matters only if the machine has a GPU for it")
    } else {
        (Severity::Note, "which is harmless")
    }
}

/// A vendor's own runtime is there for that vendor's GPUs, so it is seldom empty by design.
fn of_vendor(report: &Report, platform: &Platform, vendor: u16, general: Advice) -> Option<Finding> {
    let (maker, gpus) = (vendor_name(vendor)?, known_gpus(report, vendor));
    let runtime_of = |gpu: &KnownGpu| gpu.offered.map(|at| Runtime::of(at.platform));
    let has_twin =
        report.platforms.iter().any(|other| Runtime::of(other) == Runtime::of(platform) && !other.devices.is_empty());
    // The probe looks at the bus itself.
    let has_looked = report.system.as_ref().is_some_and(|system| !system.not_looked_at.contains(&SystemList::Gpus));
    if has_twin || (gpus.is_empty() && has_looked && has_usable_device(report)) {
        return None;
    }
    let old_chip =
        gpus.iter().filter(|_| vendor == AMD && !report.is_windows()).find_map(|gpu| chip_before_vega(gpu.name?));
    let (by_place, effect) = effect(report, &[platform]);
    let lacks = match old_chip {
        Some(chip) => {
            format!("{maker}'s runtime does not offer the {chip} GPU, a card from before Vega that ROCm has dropped")
        }
        None if gpus.is_empty() => format!("{maker}'s runtime offers no GPU"),
        None => format!("{maker}'s runtime does not offer the {maker} GPU"),
    };
    let stand_in =
        gpus.iter().filter(|gpu| gpu.offered.is_some()).min_by_key(|gpu| runtime_of(gpu) == Some(Runtime::Clover));
    let (severity, title) = match stand_in.and_then(|gpu| gpu.offered) {
        Some(at) if Runtime::of(at.platform) == Runtime::Clover => {
            let language =
                at.device.c_versions().and_then(|versions| Some(format!(" and OpenCL C {}", versions.last()?)));
            (Severity::Warning, format!("{lacks}, which is left with only Clover{}", language.unwrap_or_default()))
        }
        Some(at) => (Severity::Note, format!("{lacks}, but {} does", at.platform.name())),
        None if by_place == Severity::Error => (Severity::Error, format!("{lacks}, {effect}")),
        None if gpus.is_empty() && has_usable_gpu(report) => {
            (Severity::Note, format!("{lacks}, which matters if the machine has one from {maker}"))
        }
        None => (Severity::Warning, lacks),
    };
    let (severity, title) =
        if by_place < severity { (by_place, format!("{title}, {effect}")) } else { (severity, title) };
    let advice = if old_chip.is_some() { BEFORE_VEGA_ADVICE } else { general };
    let named = gpus.iter().filter_map(|gpu| Some(format!("The machine has {}", gpu.name?)));
    let evidence = [origin(report, platform)].into_iter().chain(named);
    let finding = EMPTY.with(severity, title);
    Some(if report.is_windows() {
        finding.evidence(evidence).remedy(windows::install_for(vendor))
    } else {
        finding.evidence(evidence.chain([format!("Source: {}", advice.source)])).remedy(advice.remedy)
    })
}

/// PoCL always has the processor, so it is empty only by a fault.
fn of_pocl(report: &Report, platform: &Platform, advice: Advice) -> Finding {
    let complaint = report.driver_of(platform).and_then(|driver| runtimes::pocl_complaint(&driver.trace.output));
    let severity =
        effect(report, &[platform]).0.min(if has_usable_gpu(report) { Severity::Note } else { Severity::Warning });
    let variables = ["POCL_CACHE_DIR", "POCL_DEVICES"]
        .into_iter()
        .filter_map(|name| Some(format!("{name}={}", report.variable(name)?)));
    let because = complaint.map(|(_, cause, _)| format!(", because {cause}")).unwrap_or_default();
    let printed = complaint.map(|(line, ..)| format!("With POCL_DEBUG it printed: {line}"));
    EMPTY
        .with(severity, format!("No devices on {}{because}", platform.name()))
        .evidence(printed.into_iter().chain(variables).chain([origin(report, platform)]))
        .remedy(complaint.map_or(advice.remedy, |(.., remedy)| remedy))
}

fn of_the_rest(report: &Report, empty: &[&Platform], answered: Option<String>) -> Finding {
    let (severity, effect) = effect(report, empty);
    let advice = |platform: &&Platform| match (Runtime::of(platform), report.variable("RUSTICL_ENABLE")) {
        (Runtime::Rusticl, Some(value)) => Some(format!(
            "RUSTICL_ENABLE={value} enabled no device: it takes Mesa driver names, such as radeonsi, iris or llvmpipe."
        )),
        (runtime @ Runtime::Rusticl, None) => runtime.advice().map(|advice| advice.remedy.into()),
        (runtime, _) => runtime
            .advice()
            .filter(|_| !has_usable_gpu(report) && !report.is_windows())
            .map(|advice| advice.remedy.into()),
    };
    let mut remedies: Vec<String> = empty.iter().filter_map(advice).collect();
    remedies.dedup();
    if severity == Severity::Error {
        remedies.push("Otherwise install your GPU vendor's OpenCL driver.".into());
    } else {
        remedies.push(format!("{SKIP_IT} To be rid of one that you do not need, remove its package."));
    }
    let title = format!("No devices on {}, {effect}", series(empty.iter().map(|platform| platform.name()), 3));
    EMPTY
        .with(severity, title)
        .evidence(answered.into_iter().chain(empty.iter().map(|platform| origin(report, platform))))
        .remedy(remedies.join(" "))
}

pub fn find(report: &Report) -> Vec<Finding> {
    let (mut findings, mut rest) = (Vec::new(), Vec::new());
    let mut judged = Vec::new();
    for platform in report.platforms.iter().filter(|platform| platform.is_empty() && !platform.hidden) {
        let runtime = Runtime::of(platform);
        if judged.contains(&runtime) {
            continue;
        }
        let own = match (runtime.vendor(), runtime.advice()) {
            (Some(vendor), Some(advice)) => of_vendor(report, platform, vendor, advice),
            (None, Some(advice)) if runtime == Runtime::Pocl => Some(of_pocl(report, platform, advice)),
            _ => None,
        };
        match own {
            Some(finding) => {
                judged.push(runtime);
                findings.push(finding);
            }
            None => rest.push(platform),
        }
    }
    let answered = report.failed_calls().find(|failed| failed.code == DEVICE_NOT_FOUND);
    if !rest.is_empty() {
        findings.push(of_the_rest(
            report,
            &rest,
            answered.map(|failed| format!("{failed}, as it does on an empty platform")),
        ));
    } else if let Some(failed) =
        answered.filter(|_| findings.is_empty() && has_usable_device(report) && !report.lists_everything())
    {
        let finding = EMPTY.with(Severity::Note, "One platform has no devices of the type that the program asked for");
        findings.push(
            finding.evidence([failed.to_string()]).remedy(format!("The program found a device elsewhere. {SKIP_IT}")),
        );
    }
    for platform in &report.platforms {
        if let Some(failure) =
            platform.devices_failure.as_ref().filter(|failure| failure.was_tried() && !failure.is_fatal())
        {
            let finding =
                FAILED.with(Severity::Warning, format!("{} cannot list its devices: {failure}", platform.name()));
            let remedy = match Runtime::of(platform).advice() {
                _ if report.is_windows() => "Look at the adapter in Device Manager, restart, and reinstall its driver.",
                Some(advice) => advice.remedy,
                None => "Check its kernel module and device permissions, or reinstall it.",
            };
            findings.push(finding.evidence([origin(report, platform)]).remedy(remedy));
        }
    }
    findings
}

#[cfg(test)]
mod tests {
    use super::super::{fires, quiet};
    use super::*;
    use crate::fixtures::*;
    use crate::report::*;

    #[test]
    fn an_empty_platform_matters_by_its_place() {
        let (full, empty) = (healthy().platforms.remove(0), platform("rusticl", vec![]));
        let last = fires(&machine(vec![full.clone(), empty.clone()]), "platform-without-devices");
        assert!(last.severity == Severity::Note && last.remedy.unwrap().contains("RUSTICL_ENABLE"));
        assert_eq!(
            fires(&machine(vec![empty.clone(), full.clone()]), "platform-without-devices").severity,
            Severity::Warning
        );
        let mut alone = machine(vec![empty.clone()]);
        assert_eq!(find(&alone)[0].title, "No devices on rusticl, so programs find none at all");
        alone.source.completion = Completion::Truncated;
        assert_eq!(find(&alone)[0].severity, Severity::Note);
        let failing =
            |failure| machine(vec![full.clone(), Platform { devices_failure: Some(failure), ..empty.clone() }]);
        fires(&failing(Failure::code("clGetDeviceIDs", -6)), "device-list-failed");
        quiet(&failing(Failure::skipped("cut off")));
    }

    #[test]
    fn a_vendor_s_empty_runtime_matters_by_that_vendor_s_gpus() {
        let beside = |name, vendor: u64| {
            let gpu = device("GPU", &[gpu_type(), ("CL_DEVICE_VENDOR_ID", vendor.into())]);
            let report =
                machine(vec![platform(name, vec![gpu]), platform("AMD Accelerated Parallel Processing", vec![])]);
            let Finding { severity, title, .. } = fires(&report, "platform-without-devices");
            (severity, title)
        };
        assert_eq!(beside("Clover", 0x1002).0, Severity::Warning);
        assert_eq!(
            beside("rusticl", 0x1002),
            (Severity::Note, "AMD's runtime does not offer the AMD GPU, but rusticl does".into())
        );
        assert!(beside("NVIDIA CUDA", 0x10de).1.ends_with("which is harmless"));
    }
}
