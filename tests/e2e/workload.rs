//! Speed and the choice of device, the user's own kernels, needs files, and sharing with OpenGL.

use crate::common::{INFO, ONLY_SIN, POCL_STANDARD, RUSTICL_SIN};
use clscope_shared::report::{Attempt, Failure, SpeedId};
use clscope_tests::runtime::{POCL_PLATFORM, RUSTICL, conda};
use clscope_tests::{Findings, Machine, Mock};

/// Times every device, with few precision rows.
const TIMED: &str = "--types f16 --modes default --budget 900 --timeout 300";
const NEEDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/needs.toml");

#[test]
fn a_standard_report_has_speeds_and_a_narrowed_one_has_none() {
    let speed = &POCL_STANDARD.device(POCL_PLATFORM).speed;
    assert_eq!(speed.len(), 8);
    assert!(speed.values().all(|timing| timing.fault().is_none()), "{speed:#?}");
    let fp32 = speed[&SpeedId::Fp32].ok().unwrap();
    assert!(0.0 < fp32.lowest && fp32.lowest <= fp32.median && fp32.median <= fp32.highest, "{fp32:?}");
    assert!(RUSTICL_SIN.device("rusticl").speed.is_empty());
}

#[test]
fn work_that_was_optimised_away_gives_no_speed() {
    let mock = Mock::new("cheat").prelude("UP_AND_DOWN", include_str!("faults/stalled_loop.cl"));
    let collected = Machine::empty().mock(mock).collect(TIMED);
    assert!(matches!(collected.device("cheat").speed[&SpeedId::Fp32], Attempt::Failed(Failure::WrongResult { .. })));
}

/// Founding case E.
#[test]
fn one_processor_under_three_platforms() {
    let Some(intel) = conda("intel") else { return };
    // Intel's runtime needs its own, newer libstdc++ to be the first in the process.
    let machine = Machine::with_pocl()
        .driver("rusticl", RUSTICL)
        .driver("intel", &intel.library)
        .env("RUSTICL_ENABLE", "llvmpipe")
        .env("LD_PRELOAD", intel.prefix.join("lib/libstdc++.so.6"));
    let collected = machine.collect(TIMED);
    let findings = collected.findings();
    findings.expect("same-device-several-platforms", &["3 devices are one processor"]);
    findings.expect("best-platform", &["For the processor use", "FLOP/s", "platform 0", "platform 1", "platform 2"]);
    assert!(!findings.expect("best-for-fp64", &["FLOP/s"]).title.contains("llvmpipe"));
}

/// The rest of founding case D.
#[test]
fn devices_with_a_plain_context_are_listed_apart_from_those_that_share_with_opengl() {
    let mock = Mock::new("laptop")
        .sharing_with_opengl(false)
        .device("Integrated")
        .number("CL_DEVICE_TYPE", 4)
        .sharing_with_opengl(true);
    let machine = Machine::empty().mock(mock.device("Discrete").number("CL_DEVICE_TYPE", 4).sharing_with_opengl(true));
    let collected = machine.collect(INFO);
    let listed = |shown: &str, label: &str| {
        shown.lines().find_map(|line| Some(line.trim().strip_prefix(label)?.trim().to_string())).unwrap()
    };
    let shown = collected.show("text");
    assert_eq!(listed(&shown, "Devices with a plain context"), "laptop device, Integrated, Discrete");
    assert_eq!(listed(&shown, "Devices that share with OpenGL"), "Integrated, Discrete");
    collected.findings().expect("cpu-and-gpu-platform", &["laptop"]);

    let without_egl = machine.env("__EGL_VENDOR_LIBRARY_FILENAMES", "/dev/null").collect(INFO).show("text");
    assert!(
        listed(&without_egl, "Devices that share with OpenGL").starts_with("laptop device (advertised, not tested")
    );
}

#[test]
fn a_double_kernel_builds_on_pocl_and_not_on_rusticl() {
    let options = format!("{ONLY_SIN} --budget 900 --kernel ../source/scale.cl --build-options -DTILE=16");
    let [pocl, rusticl] = [Machine::with_pocl(), Machine::with_rusticl()].map(|machine| {
        let machine = machine.file("source/scale.cl", include_str!("kernels/scale.cl"));
        machine.file("source/factor.h", include_str!("kernels/factor.h")).collect(&options)
    });
    let usage = &pocl.device(POCL_PLATFORM).programs["scale.cl"].build.ok().unwrap().kernels["scale"];
    assert_eq!((usage.work_group_limit, usage.local_memory_bytes), (Some(4096), Some(64)));
    assert!(!pocl.report.to_json().contains("private_remark"));
    Machine::diff(&pocl, &rusticl, 1)
        .expect("kernel-build-differs", &["scale.cl builds on", "lacks double precision", "error"]);
    rusticl.findings().expect("kernel-does-not-build", &["for want of double precision"]);
}

#[test]
fn a_kernel_in_a_folder_with_spaces_finds_its_header_and_is_held_to_the_device() {
    let machine = Machine::with_pocl()
        .file("my kernels/scale.cl", include_str!("kernels/scale.cl"))
        .file("my kernels/factor.h", include_str!("kernels/factor.h"))
        .file("my kernels/wide.cl", include_str!("kernels/wide.cl"));
    let mut arguments = vec!["collect", "-o", "report.json", "--budget", "900", "--build-options", "-DTILE=16"];
    arguments.extend(ONLY_SIN.split(' ').chain([
        "--kernel",
        "../my kernels/scale.cl",
        "--kernel",
        "../my kernels/wide.cl",
    ]));
    machine.run(&arguments).expect(0);
    let findings = Findings::parse(&machine.run(&["show", "report.json", "--format", "json"]).expect(0).stdout);
    findings.expect_none("kernel-does-not-build");
    findings.expect("kernel-exceeds-device", &["wide.cl", "requires work-groups of 8192, and the largest is 4096"]);
}

#[test]
fn a_missing_kernel_file_is_refused_before_measuring() {
    let outcome = Machine::with_pocl().run(&["collect", "--kernel", "absent.cl"]).expect(2);
    assert!(outcome.stderr.contains("cannot read absent.cl"), "{}", outcome.stderr);
}

#[test]
fn a_needs_file_passes_one_machine_and_fails_the_other() {
    let machine = Machine::empty().file("current/typo.toml", "[[need]]\nprecison = 'fp64'");
    let met = machine.run(&["check", POCL_STANDARD.path(), "--needs", NEEDS]).expect(0).stdout;
    assert!(met.contains("has a device that meets every need") && !met.contains("unmet"), "{met}");
    let unmet = machine.run(&["check", RUSTICL_SIN.path(), "--needs", NEEDS]).expect(1).stdout;
    assert!(
        unmet.contains("unmet   Arithmetic in double: not available. What to do: Choose another device"),
        "{unmet}"
    );
    let refused = machine.run(&["check", POCL_STANDARD.path(), "--needs", "typo.toml"]).expect(2).stderr;
    assert!(refused.contains("typo.toml: line 2: unknown key `precison`; did you mean `precision`?"), "{refused}");
}

#[test]
fn a_needs_file_judges_clinfo_output() {
    for (machine, arguments, [code, strict_code], words) in [
        (Machine::with_pocl(), &[][..], [0, 0], "meets every need"),
        (Machine::with_rusticl(), &[], [1, 1], "Arithmetic in double: not available"),
        (Machine::with_pocl(), &["-l"], [0, 1], "unknown Arithmetic in double"),
    ] {
        let dump = machine.command("clinfo").args(arguments).output().unwrap().stdout;
        let machine = machine.file("current/dump.txt", dump);
        let said = machine.run(&["check", "dump.txt", "--needs", NEEDS]).expect(code).stdout;
        assert!(said.contains(words), "{said}");
        machine.run(&["check", "dump.txt", "--needs", NEEDS, "--strict"]).expect(strict_code);
    }
}
