//! Which device to use, from what was measured.

use super::{Finding, Kind, Severity};
use crate::findings::hardware::shared_hardware;
use crate::math::FloatType;
use crate::report::{CheckId, DeviceKind, Located, Mode, Report, SpeedId, Timing};
use crate::speed::Speed;
use crate::words::{count, series};
use std::collections::HashSet;

const FP32: Kind = Kind {
    id: "best-for-fp32",
    when: "With several devices: the one to use for float work. The fastest that runs kernels; among those within noise of it, the one that breaks the fewest precision limits.",
};
const FP64: Kind = Kind { id: "best-for-fp64", when: "The same for double work." };
const PLATFORM: Kind =
    Kind { id: "best-platform", when: "The same among the platforms that offer one piece of hardware." };
const BOTH: Kind =
    Kind { id: "cpu-and-gpu-platform", when: "A platform holds both a CPU and a GPU, so one context can span them." };
pub const KINDS: &[Kind] = &[FP32, FP64, PLATFORM, BOTH];

struct Candidate<'a> {
    at: Located<'a>,
    speed: Timing,
    failures: usize,
}

fn candidate(at: Located<'_>, float: FloatType) -> Option<Candidate<'_>> {
    let device = at.device;
    let is_sound = device.passed(&CheckId::Kernel) == Some(true) && device.computes_in(float) == Some(true);
    (at.is_visible() && is_sound && device.kind() != Some(DeviceKind::Simulator)).then_some(())?;
    let rows = device.precision.iter().filter(|row| row.float == float && row.mode == Mode::Default);
    let failures = rows.filter(|row| row.fails()).count();
    Some(Candidate { at, speed: *device.speed.get(&SpeedId::throughput(float))?.ok()?, failures })
}

fn speed(float: FloatType) -> &'static Speed {
    Speed::find(&SpeedId::throughput(float)).expect("every known id has its row")
}

/// As `clGetPlatformIDs` and `clGetDeviceIDs` with `CL_DEVICE_TYPE_ALL` count.
fn indices(at: Located) -> String {
    let device = at.platform.devices[..at.index.device].iter().filter(|device| !device.hidden).count();
    format!("platform {}, device {device}", at.index.platform)
}

fn recommend<'a>(
    kind: Kind,
    purpose: &str,
    devices: impl Iterator<Item = Located<'a>> + Clone,
    float: FloatType,
) -> Option<Finding> {
    let mut ranked: Vec<_> = devices.clone().filter_map(|at| candidate(at, float)).collect();
    ranked.sort_by(|one, other| other.speed.median.total_cmp(&one.speed.median));
    let fastest = ranked.first()?.speed;
    let tied: Vec<_> = ranked.iter().filter(|rival| rival.speed.is_within_noise_of(&fastest)).collect();
    let best = tied.iter().min_by_key(|rival| rival.failures)?;
    let untimed: Vec<_> = devices
        .filter(|at| {
            at.is_visible() && at.device.broken_by().is_none() && at.device.kind() != Some(DeviceKind::Simulator)
        })
        .filter(|at| at.device.computes_in(float) == Some(true) && candidate(*at, float).is_none())
        .collect();
    let reason = match (tied.len(), ranked.get(1)) {
        // Naming a winner while a rival went untimed would be a guess.
        _ if !untimed.is_empty() && ranked.len() == 1 => return None,
        (1, None) => "the only one that can".into(),
        (1, Some(second)) => format!("{:.1} times the next", best.speed.median / second.speed.median),
        _ if tied.iter().all(|rival| rival.failures == best.failures) => "though the difference is within noise".into(),
        _ => "within noise of the fastest, and more accurate".into(),
    };
    let among = if untimed.is_empty() { "" } else { ", of the devices that were timed," };
    let title = format!(
        "For {purpose}{among} use {}, {}: {}, {reason}",
        best.at.title(),
        indices(best.at),
        speed(float).figure(best.speed.median)
    );
    let line = |rival: &Candidate| {
        let (figure, failures) = (speed(float).with_spread(&rival.speed), count(rival.failures, "function"));
        format!("{}, {}: {figure}; {failures} found beyond the {float} limits", rival.at.title(), indices(rival.at))
    };
    let evidence = ranked.iter().map(line).chain(untimed.iter().map(|at| format!("{} was not timed", at.title())));
    let remedy = "These are peak rates, so time your own kernel too. Indices change when drivers come and go: select by name if you can.";
    let finding = kind.with(Severity::Note, title).evidence(evidence).remedy(remedy);
    Some(finding.shown_by(Some(best.at.index), [format!("speed/{}", SpeedId::throughput(float))]))
}

pub fn find(report: &Report) -> Vec<Finding> {
    let all: Vec<_> = report.devices().collect();
    let mut findings = Vec::new();
    if all.len() > 1 {
        findings.extend(recommend(FP32, "fp32 work", all.iter().copied(), FloatType::F32));
        findings.extend(recommend(FP64, "fp64 work", all.iter().copied(), FloatType::F64));
    }
    for group in shared_hardware(report) {
        let hardware = if group[0].device.kind() == Some(DeviceKind::Cpu) { "the processor" } else { "that GPU" };
        findings.extend(recommend(PLATFORM, hardware, group.iter().copied(), FloatType::F32));
    }
    let platforms_with = |kind| -> HashSet<_> {
        report.visible_devices().filter(|at| at.device.kind() == Some(kind)).map(|at| at.index.platform).collect()
    };
    let with_both = &platforms_with(DeviceKind::Cpu) & &platforms_with(DeviceKind::Gpu);
    let mixed: Vec<_> = all.iter().filter(|at| with_both.contains(&at.index.platform)).collect();
    if !mixed.is_empty() {
        let finding = BOTH.with(
            Severity::Note,
            format!("Both a CPU and a GPU are on {}", series(mixed.iter().map(|at| at.platform.name()), 3)),
        );
        let evidence = mixed.iter().map(|at| format!("{}, {}", at.title(), indices(**at)));
        findings.push(
            finding.evidence(evidence).remedy("Take that platform if one context is to share buffers between them."),
        );
    }
    findings
}

#[cfg(test)]
mod tests {
    use super::super::fires;
    use super::*;
    use crate::fixtures::*;
    use crate::report::*;

    fn timed(mut device: Device, gflops: f64) -> Device {
        device.checks.insert(CheckId::Kernel, Attempt::Ok(None));
        let timing = Timing { median: gflops * 1e9, lowest: gflops * 0.99e9, highest: gflops * 1.01e9 };
        device.speed.extend([SpeedId::Fp32, SpeedId::Fp64].map(|id| (id, Attempt::Ok(timing))));
        device
    }

    fn two(one: Device, other: Device) -> Report {
        machine(vec![platform("A", vec![one]), platform("B", vec![other])])
    }

    #[test]
    fn the_fastest_that_can_is_recommended() {
        let report = two(timed(device("slow", &[]), 10.0), timed(without_fp64("fast"), 40.0));
        assert_eq!(
            fires(&report, "best-for-fp32").title,
            "For fp32 work use fast (B), platform 1, device 0: 40 GFLOP/s, 4.0 times the next"
        );
        assert_eq!(
            fires(&report, "best-for-fp64").title,
            "For fp64 work use slow (A), platform 0, device 0: 10 GFLOP/s, the only one that can"
        );
        assert!(fires(&report, "best-platform").title.starts_with("For the processor use fast"));
    }

    #[test]
    fn within_noise_is_said_and_accuracy_decides() {
        let (slower, mut faster) = (timed(device("slower", &[]), 100.0), timed(device("faster", &[]), 105.0));
        assert!(
            fires(&two(slower.clone(), faster.clone()), "best-for-fp32")
                .title
                .ends_with("the difference is within noise")
        );
        faster.precision.push(precision_row("sin", 40.0, Verdict::Fail, "a"));
        assert!(fires(&two(slower, faster), "best-for-fp32").title.contains("use slower"));
    }

    #[test]
    fn broken_devices_and_simulators_are_never_recommended() {
        let mut broken = timed(device("broken", &[]), 900.0);
        broken.checks.insert(CheckId::Kernel, Attempt::Failed(build_failure("error")));
        let simulator = timed(
            device("simulator", &[("CL_DEVICE_TYPE", Value::flags(15, &crate::property::names::DEVICE_TYPE))]),
            900.0,
        );
        for rival in [broken, simulator] {
            assert!(fires(&two(rival, timed(device("sound", &[]), 1.0)), "best-for-fp32").title.contains("use sound"));
        }
        assert_eq!(find(&two(timed(device("timed", &[]), 1.0), device("untimed", &[]))), []);
    }

    #[test]
    fn a_recommendation_says_so_if_a_rival_was_not_timed() {
        let devices = vec![timed(device("a", &[]), 1.0), timed(device("b", &[]), 4.0), device("GPU", &[gpu_type()])];
        let title = fires(&machine(vec![platform("A", devices)]), "best-for-fp32").title;
        assert!(title.starts_with("For fp32 work, of the devices that were timed, use b"), "{title}");
    }

    #[test]
    fn a_platform_with_both_kinds_is_named() {
        let (cpu, gpu) = (device("CPU", &[]), device("GPU", &[gpu_type()]));
        fires(&machine(vec![platform("A", vec![cpu.clone(), gpu.clone()])]), "cpu-and-gpu-platform");
        assert_eq!(find(&two(cpu, gpu)), []);
    }
}
