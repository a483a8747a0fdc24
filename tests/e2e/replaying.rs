//! What `probe run --capture` saves, and what `probe replay` makes of it.

use clscope_shared::report::{Attempt, Failure, Omission};
use clscope_tests::programs::{CASES, launches, launches_of, source};
use clscope_tests::runtime::POCL;
use clscope_tests::script::{Action, Site};
use clscope_tests::{Collected, Machine, Mock};

fn two_drivers() -> Machine {
    Machine::with_rusticl().driver("pocl", POCL)
}

fn outcome<'a>(replayed: &'a Collected, kernel: &str) -> &'a Attempt<clscope_shared::report::KernelResults> {
    let kernels = &replayed.report.replay.as_ref().unwrap().kernels;
    &kernels.iter().find(|own| own.name == kernel).unwrap().runs[0].outcome
}

#[test]
fn every_kind_of_argument_is_replayed_and_exported_with_the_captured_results() {
    let machine = Machine::with_pocl();
    let (capture, run) = machine.capture("", &launches("overlap volume resample"));
    assert!(run.outcome.stderr.contains("3 launches of 3 kernels") && run.outcome.stderr.contains("source and data"));
    let replayed = machine.replay(&capture, "");
    replayed.findings().expect_first("kernels-agree", &["All 3 kernels give the captured results"]);
    assert!(replayed.outcome.stderr.contains("native code") && !replayed.json.contains("SECRET"));

    for kernel in ["overlap", "volume", "resample"] {
        machine.run(&["replay", capture.to_str().unwrap(), "--export", kernel, "--launch", kernel]).expect(0);
        let run = || {
            let line = format!("cd {kernel} && cc -Wall -Werror launch.c -o launch -l:libOpenCL.so.1 && ./launch");
            machine.command("sh").args(["-c", &line]).output().unwrap()
        };
        assert!(String::from_utf8_lossy(&run().stdout).contains("the same"), "{:?}", run());
        let folder = std::fs::read_dir(machine.path("current").join(kernel)).unwrap().map(|file| file.unwrap().path());
        let expected = folder.into_iter().find(|file| file.to_string_lossy().contains("expected")).unwrap();
        std::fs::write(&expected, vec![9; expected.metadata().unwrap().len() as usize]).unwrap();
        assert_eq!(run().status.code(), Some(1));
    }
    let again = machine.run(&["replay", capture.to_str().unwrap(), "--export", "volume", "--launch", "volume"]);
    assert!(again.expect(2).stderr.contains("not empty"));
}

#[test]
fn one_replay_on_two_devices_tells_a_sampler_from_races_and_clears_the_rest() {
    let (capture, _) = Machine::with_pocl().capture("", &launches("resample queue_up pass_on volume"));
    let replayed = two_drivers().replay(&capture, "");
    Machine::empty().run(&["diff", replayed.path()]).expect(1);
    let found = replayed.findings();
    assert_eq!(found.expect("kernel-differs", &["resample", "8-bit weights"]).changes, ["nearest-sampling"]);
    found.expect("kernel-races", &["queue_up has a race"]);
    found.expect("kernel-races", &["pass_on", "work-group size"]);
    found.expect("kernels-agree", &["volume gives the same bits"]);
    let runs = &replayed.report.replay.as_ref().unwrap().kernels[0].runs;
    let deviation = runs.iter().flat_map(|run| &run.outcome.ok().unwrap().deviations).next().unwrap();
    assert_eq!((deviation.name.as_deref(), deviation.elements, deviation.map.len()), (Some("to"), 40 * 24 * 4, 12));
}

#[test]
fn a_miscompiled_kernel_is_a_suspected_compiler_fault_and_a_wrong_one_has_no_cause() {
    let (capture, _) = Machine::with_pocl().capture("", &launches("count halve"));
    let sound = Machine::with_pocl().replay(&capture, "");
    let against = |text: &str| {
        let machine = Machine::empty().mock(Mock::new("faulty").prelude("void count", text));
        Machine::diff(&sound, &machine.replay(&capture, ""), 1)
    };
    let always = "#undef abs\n#define abs(x) (x)\n";
    let found = against(&format!("#ifdef __OPTIMIZE__\n{always}#endif\n"));
    found.expect_first("compiler-suspected", &["Kernel count", "fault on faulty"]);
    found.expect("kernels-agree", &["halve"]);
    against(always).expect_first("kernel-unexplained", &["Kernel count", "not found"]);
}

#[test]
fn a_kernel_that_crashes_or_hangs_costs_only_its_own_row() {
    let machine = Machine::with_pocl();
    let text = "kernel void spin(volatile global int *x) { while (ENDLESS) x[1]++; }\n\
                kernel void stray(global int *x) { x[(size_t)1 << 44] = 1; }\nkernel void fine(global int *x) { x[get_global_id(0)] = 7; }";
    let machine = machine.file("k.cl", format!("#ifndef ENDLESS\n#define ENDLESS 0\n#endif\n{text}"));
    let (capture, run) = machine.capture("", &launches_of(&machine.path("k.cl"), "spin fine stray"));
    assert_eq!(run.outcome.code, Some(128 + 11));
    let hanging = Machine::empty().mock(Mock::new("slow").prelude("ENDLESS", "#define ENDLESS 1\n"));
    let replayed = hanging.replay(&capture, "--timeout 10");
    assert!(matches!(outcome(&replayed, "spin"), Attempt::Failed(Failure::TimedOut { .. })));
    assert!(matches!(outcome(&replayed, "stray"), Attempt::Failed(Failure::Crashed { .. })));
    replayed.findings().expect("kernels-agree", &["fine gives the captured results"]);
    assert_eq!(replayed.health(), "works");

    let refusing = Machine::empty().mock(Mock::new("strict").fault(Site::Build("ENDLESS".into()), Action::Fail(-11)));
    refusing.replay(&capture, "").findings().expect_first("kernel-fails", &["does not build on strict"]);
}

#[test]
fn what_cannot_be_captured_is_named_with_what_to_do() {
    let machine = Machine::with_pocl();
    let (capture, run) = machine.capture("", &launches("count binary halve"));
    assert!(
        run.outcome.stderr.contains("lacks launches of halve: the program loaded a binary"),
        "{}",
        run.outcome.stderr
    );
    machine.replay(&capture, "").findings().expect("not-replayed", &["halve", "binary"]);
    let (capture, run) = machine.capture("", &launches("svm count"));
    assert!(run.outcome.stderr.contains("SVM") && run.outcome.stderr.contains("was not written"));
    assert_eq!((run.outcome.code, capture.metadata().unwrap().len()), (Some(0), 0));
}

#[test]
fn launches_can_be_picked_and_a_capture_keeps_within_its_limit() {
    let machine = Machine::with_pocl();
    let launched = |options: &str, command: &str| {
        let replay = machine.replay(&machine.capture(options, command).0, "--capture-limit 1").report.replay.unwrap();
        let left_out: Vec<_> = replay.left_out.iter().map(|own| (own.kernel.clone(), own.reason)).collect();
        (replay.kernels.iter().map(|kernel| kernel.launches.clone()).collect::<Vec<_>>(), left_out)
    };
    let many = format!("{} many 150", *CASES);
    assert_eq!(launched("", &many), (vec![vec![1, 2, 10, 100]], vec![]));
    assert_eq!(
        launched("--launch blur:7 --launch blur:999", &many),
        (vec![vec![7]], vec![("blur:999".into(), Omission::NeverLaunched)])
    );
    // Each writes 256 KiB of its own, from the same 256 KiB.
    let (taken, left_out) = launched("--capture-limit 1", &launches("count halve pass_on"));
    assert_eq!((taken.len(), left_out), (3, vec![("pass_on".into(), Omission::TooLarge)]));
}

#[test]
fn replays_of_different_captures_are_not_compared_and_bad_captures_are_refused() {
    let machine = Machine::with_pocl();
    let [one, other] = ["count", "count count"].map(|steps| machine.capture("", &launches(steps)).0);
    let found = Machine::diff(&machine.replay(&one, ""), &machine.replay(&other, ""), 0);
    found.expect_first("not-replayed", &["different captures"]);

    let whole = std::fs::read(&one).unwrap();
    let machine = machine.file("current/cut.zip", &whole[..whole.len() / 2]).file("current/whole.zip", &whole);
    for (arguments, cause) in [
        ("replay cut.zip", "cut off"),
        (&format!("replay {}", source("launches.cl").display()), "no capture"),
        ("replay whole.zip -o whole.zip", "overwrite"),
        ("replay whole.zip --export out --launch count:3", "It has count:1"),
        ("show whole.zip", "probe replay"),
        ("prelude tgamma", "no stand-in"),
    ] {
        let refusal = machine.run(&arguments.split(' ').collect::<Vec<_>>()).expect(2).stderr;
        assert!(refusal.contains(cause), "{arguments}: {refusal}");
    }
    assert_eq!(std::fs::read_dir(machine.path("current")).unwrap().count(), 2);
}
