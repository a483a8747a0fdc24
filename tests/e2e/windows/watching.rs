use clscope_tests::wine::{Value, Windows};
use clscope_tests::{Collected, Machine, programs};

fn watch(machine: &Windows, command: &str) -> Collected {
    machine.report("run", &format!("--level info -- {command}"))
}

#[test]
fn a_program_keeps_its_output_and_status_and_its_faults_are_named() {
    let Some(machine) = Windows::with_intel() else { return };
    let healthy = watch(&machine, r"C:\programs\cases.exe threads");
    assert_eq!((healthy.outcome.code, healthy.outcome.stdout.trim()), (Some(0), "1.5"));
    assert_eq!(healthy.report.run.as_ref().unwrap().launches, 2001);
    assert!(healthy.findings().findings.iter().all(|finding| finding.severity == "note"), "{:#?}", healthy.findings());

    let uneven = watch(&machine, r"C:\programs\cases.exe uneven");
    assert_eq!(uneven.outcome.code, Some(3));
    uneven.findings().expect_first("program-call-failed", &["blur", "1000", "24"]);
    watch(&machine, r"C:\programs\cases.exe bad-source").findings().expect_first("program-build-failed", &["missing"]);
    assert_eq!(machine.run(&["run", "--", "absent.exe"]).code, Some(127));
}

#[test]
fn a_crash_names_the_kernel_in_flight() {
    let Some(machine) = Windows::with_intel() else { return };
    // Otherwise Wine starts its debugger.
    let machine =
        machine.registry(r"Software\Microsoft\Windows NT\CurrentVersion\AeDebug", &[("Debugger", Value::Text("none"))]);
    watch(&machine, r"C:\programs\cases.exe crash")
        .findings()
        .expect_first("program-crashed", &["access violation", "stray"]);
}

#[test]
fn a_program_that_a_script_starts_is_watched_too() {
    let Some(machine) = Windows::with_intel() else { return };
    let machine = machine
        .driver(r"C:\gone.dll")
        .file(r"C:\start.bat", "@set CL_CONFIG_USE_VECTORIZER=false\r\n@C:\\programs\\cases.exe uneven\r\n");
    let watched = watch(&machine, r"C:\start.bat");
    watched.findings().expect_first("program-call-failed", &["blur"]);
    assert_eq!(watched.report.variable("CL_CONFIG_USE_VECTORIZER"), Some("false"));
    let drivers = &watched.report.run.as_ref().unwrap().drivers;
    assert!(
        drivers.iter().any(|driver| driver.error.as_ref().is_some_and(|error| error.ends_with("126)"))),
        "{drivers:?}"
    );
}

#[test]
fn a_capture_from_windows_replays_there_and_on_linux() {
    let Some(machine) = Windows::with_intel() else { return };
    let source = |name| std::fs::read(programs::source(name)).unwrap();
    let machine = machine
        .file(r"C:\kernels\launches.cl", source("launches.cl"))
        .file(r"C:\kernels\launches.h", source("launches.h"));
    let command = r"C:\programs\launches.exe C:\kernels\launches.cl C:\kernels overlap volume count";
    assert_eq!(
        machine.report("run", &format!("--level info --capture launches.zip -- {command}")).outcome.code,
        Some(0)
    );
    machine.report("replay", "launches.zip").findings().expect_first("kernels-agree", &["All 3 kernels"]);
    let linux =
        Machine::with_pocl().file("launches.zip", std::fs::read(machine.path(&Windows::home("launches.zip"))).unwrap());
    linux.replay(&linux.path("launches.zip"), "").findings().expect_first("kernels-agree", &["All 3 kernels"]);
}
