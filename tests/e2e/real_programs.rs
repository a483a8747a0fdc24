//! Real programs that fail or differ between runtimes get their true cause first.

use crate::common::*;
use clscope_tests::programs::{BLAS, HASHCAT, ffmpeg, source, springs};
use clscope_tests::runtime::POCL;
use clscope_tests::{Collected, Machine};

const VIDEO: &str = "size=128x96:duration=1";

#[track_caller]
fn assert_healthy(run: &Collected) {
    assert_eq!(run.outcome.code, Some(0), "{}", run.outcome.stderr);
    assert!(run.report.run.as_ref().unwrap().launches > 0);
    assert!(
        run.findings().findings.iter().all(|finding| !finding.id.starts_with("program-")),
        "{}",
        run.outcome.stderr
    );
}

#[test]
fn a_driver_that_the_program_s_c_plus_plus_library_keeps_out_is_named_with_a_remedy_that_works() {
    let Some((machine, _)) = intel() else { return };
    let unsharp = ffmpeg(VIDEO, "yuv420p", "unsharp_opencl");
    for program in [unsharp.clone(), BLAS.clone()].into_iter().chain(springs()) {
        machine
            .watch("", &program)
            .findings()
            .expect_first("program-driver-not-loaded", &["libintelocl.so", "libstdc++.so.6 lacks CXXABI"]);
    }
    let remedy = machine.watch("--keep-identifiers", &unsharp).findings().findings.remove(0).remedy.unwrap();
    let preload = remedy.split([' ', ',']).find(|word| word.starts_with("LD_PRELOAD=")).unwrap();
    assert_healthy(&machine.watch("", &format!("env {preload} {unsharp}")));
}

#[test]
fn a_build_inside_ffmpeg_fails_on_one_compiler_only() {
    let Some((machine, preload)) = intel() else { return };
    let deshake = ffmpeg(VIDEO, "yuv420p", "deshake_opencl");
    let (works, fails) = (Machine::with_pocl().watch("", &deshake), machine.watch("", &format!("{preload} {deshake}")));
    assert_healthy(&works);
    fails.findings().expect_first("program-build-failed", &["ffmpeg", "incompatible pointer types"]);
    Machine::diff(&works, &fails, 1).expect_first("program-fails", &["incompatible pointer types"]);
}

#[test]
fn a_missing_image_format_leads_although_no_call_fails() {
    let Some((machine, preload)) = intel() else { return };
    let unsharp = ffmpeg(VIDEO, "nv12", "unsharp_opencl");
    let (works, fails) = (machine.watch("", &format!("{preload} {unsharp}")), Machine::with_pocl().watch("", &unsharp));
    assert_healthy(&works);
    fails.findings().expect_first("program-gave-up", &["no CL_RG images"]);
    Machine::diff(&works, &fails, 1).expect_first("program-fails", &["CL_RG"]);
    Machine::diff(&works, &POCL_INFO, 1).expect_first("program-needs", &["CL_RG"]);
}

#[test]
fn double_precision_is_needed_by_daxpy_and_not_by_sgemm() {
    let daxpy = format!("{} daxpy", *BLAS);
    let (works, fails) = (Machine::with_pocl().watch("", &daxpy), Machine::with_rusticl().watch("", &daxpy));
    fails.findings().expect_first("program-gave-up", &["no double precision"]);
    Machine::diff(&fails, &works, 1).expect_first("program-fails", &["needs double precision"]);

    let dump = Machine::with_rusticl().command("clinfo").output().unwrap().stdout;
    let reader = Machine::empty().file("current/theirs.txt", dump);
    let against_dump = |run: &Collected| {
        clscope_tests::Findings::parse(
            &reader.run(&["diff", run.path(), "theirs.txt", "--format", "json"]).expect(1).stdout,
        )
    };
    against_dump(&works).expect_first("program-needs", &["double precision"]);
    let for_sgemm = against_dump(&Machine::with_pocl().watch("", &BLAS));
    ["program-needs", "fp64-differs", "extensions-differ", "limits-differ"]
        .iter()
        .for_each(|id| for_sgemm.expect_none(id));
}

#[test]
fn a_second_device_is_why_ffmpeg_fails() {
    let unsharp = ffmpeg(VIDEO, "yuv420p", "unsharp_opencl");
    let (works, fails) =
        (Machine::with_pocl().watch("", &unsharp), Machine::with_rusticl().driver("pocl", POCL).watch("", &unsharp));
    fails.findings().expect_first("program-gave-up", &["offered 2 devices"]);
    Machine::diff(&works, &fails, 1).expect_first("program-fails", &["offered 2 devices"]);
}

#[test]
fn the_first_kernel_whose_results_differ_is_named_and_a_repeat_differs_in_none() {
    for (program, kernel) in [(Some(BLAS.clone()), "Kernel Xgemm"), (springs(), "Kernel spring ")] {
        let Some(program) = program else { continue };
        let [one, again, other] = [Machine::with_pocl(), Machine::with_pocl(), Machine::with_rusticl()]
            .map(|machine| machine.watch("--digests", &program));
        [&one, &other].into_iter().for_each(assert_healthy);
        Machine::diff(&one, &other, 1).expect_first("results-differ", &[kernel, "the same inputs"]);
        assert_eq!(one.report.run.unwrap().kernels, again.report.run.unwrap().kernels);
    }
}

#[test]
fn hashcat_is_healthy() {
    let run = Machine::with_rusticl().watch("", HASHCAT);
    assert!(run.outcome.stdout.contains(":ab"), "{:?}", run.outcome);
    assert_healthy(&run);
}

/// Captured on PoCL, and replayed there and on rusticl.
fn replayed(options: &str, program: &str) -> clscope_tests::Findings {
    let (capture, _) = Machine::with_pocl().capture(options, program);
    let [one, other] = [Machine::with_pocl(), Machine::with_rusticl()].map(|machine| machine.replay(&capture, ""));
    Machine::diff(&one, &other, 1)
}

#[test]
fn sgemm_differs_by_fusing() {
    let found = replayed("", &BLAS);
    found.expect_first("kernel-differs", &["Kernel Xgemm", "fused on PoCL and not on rusticl"]);
    assert_eq!(found.findings[0].remedy.as_deref(), Some("Start the source with `#pragma OPENCL FP_CONTRACT OFF`."));
}

#[test]
fn deshake_differs_most_by_its_sampler_though_an_earlier_kernel_differs_by_fusing() {
    let found = replayed("--launch harris_response:1 --launch transform", &ffmpeg(VIDEO, "yuv420p", "deshake_opencl"));
    found.expect_first("kernel-differs", &["Kernel transform", "linear samplers"]);
    found.expect("kernel-differs", &["transform", "deshake.cl:95", "8-bit weights"]);
    assert_eq!(found.expect("kernel-differs", &["harris_response"]).changes, ["contraction-off"]);
}

#[test]
fn each_kernel_of_a_simulation_gets_its_own_causes_and_the_advice_makes_three_drivers_agree() {
    let (Some(program), Some((intel, preload))) = (springs(), intel()) else { return };
    let machines = [(Machine::with_pocl(), ""), (Machine::with_rusticl(), ""), (intel, preload.as_str())];
    let (capture, _) = machines[0].0.capture("", &program);
    let replays = machines.each_ref().map(|(machine, _)| machine.replay(&capture, ""));
    let arguments = [&["diff", "--format", "json"][..], &replays.each_ref().map(Collected::path)].concat();
    let found = clscope_tests::Findings::parse(&Machine::empty().run(&arguments).expect(1).stdout);
    assert_eq!(found.expect("kernel-differs", &["Kernel spring", "sin at line 9"]).changes, ["contraction-off", "sin"]);
    assert_eq!(found.expect("kernel-differs", &["Kernel damp", "exp at line 15"]).changes, ["exp"]);
    assert_eq!(found.expect("kernel-differs", &["Kernel advance", "mad is fused on Intel"]).changes, ["mad"]);
    found.expect("kernels-agree", &["start and energy"]);

    let remedy = found.expect("kernels-remedy", &[]).remedy.clone().unwrap();
    let command: Vec<_> = remedy.split('`').nth(1).unwrap().split(' ').skip(1).collect();
    let mended =
        Machine::empty().run(&command).expect(0).stdout + &std::fs::read_to_string(source("springs.cl")).unwrap();
    let holder = Machine::empty().file("mended.cl", mended);
    let energies = |file: &std::path::Path| {
        let each =
            machines.iter().map(|(machine, start)| machine.output_of(&format!("{start} {program} {}", file.display())));
        each.collect::<std::collections::BTreeSet<_>>().len()
    };
    assert_eq!((energies(&source("springs.cl")), energies(&holder.path("mended.cl"))), (3, 1));
}
