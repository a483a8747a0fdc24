use super::driver;
use crate::common::{INFO, ONLY_SIN};
use clscope_shared::math::FloatType;
use clscope_shared::report::{DriverState, Verdict};
use clscope_tests::script::{Action, Site};
use clscope_tests::wine::{INTEL_PLATFORM, Windows};
use clscope_tests::{Mock, row, wait_until};
use nix::sys::signal::Signal;

#[test]
fn a_crashing_driver_is_named_and_the_healthy_one_is_still_measured() {
    let Some(machine) = Windows::with_intel() else { return };
    let collected = machine.mock(Mock::new("bad").fault(Site::ListPlatforms, Action::Crash)).collect(ONLY_SIN);
    collected.findings().expect_first("driver-crashed", &["bad.dll", "access violation"]);
    collected.findings().expect("driver-crashed", &["takes every OpenCL program with it"]);
    collected.findings().expect_none("no-loader");
    assert_eq!(row(collected.device(INTEL_PLATFORM), "sin", FloatType::F32).scalar.verdict, Verdict::Pass);
}

#[test]
fn a_hang_costs_only_its_driver_and_leaves_nothing_running() {
    let Some(machine) = Windows::with_intel() else { return };
    let stuck =
        Mock::new("stuck").fault(Site::ListPlatforms, Action::StartHelper).fault(Site::ListPlatforms, Action::Hang);
    let machine = machine.mock(stuck);
    let collected = machine.collect("--level info --timeout 15");
    collected.findings().expect_first("driver-hung", &["stuck.dll"]);
    assert_eq!(driver(&collected, "intelocl64.dll").state, DriverState::Loaded);
    wait_until("nothing is left", || machine.processes().is_empty());
}

#[test]
fn nothing_outlives_a_killed_probe() {
    let Some(machine) = Windows::empty() else { return };
    let stuck =
        Mock::new("stuck").fault(Site::ListPlatforms, Action::StartHelper).fault(Site::ListPlatforms, Action::Hang);
    let machine = machine.mock(stuck);
    let running = machine.start(&["collect", "--timeout", "900"]);
    machine.await_hang_of("stuck");
    assert!(machine.processes().iter().any(|line| line.contains("helper.exe")), "{:?}", machine.processes());
    running.signal(Signal::SIGKILL);
    wait_until("nothing is left", || machine.processes().is_empty());
}

#[test]
fn a_driver_may_read_stdin_and_print_as_it_loads() {
    let Some(machine) = Windows::empty() else { return };
    let nosy =
        Mock::new("nosy").fault(Site::Load, Action::ReadStdin).fault(Site::Load, Action::Print(b"{\"hello\n".into()));
    let collected = machine.mock(nosy).collect(INFO);
    assert_eq!(collected.device("nosy").name(), "nosy device");
    assert!(driver(&collected, "nosy.dll").trace.output.contains("hello"));
    assert_eq!(collected.health(), "works");
}

#[test]
fn a_crash_in_one_build_costs_only_that() {
    let Some(machine) = Windows::empty() else { return };
    let mock = Mock::new("bad").fault(Site::Build("cbrt".into()), Action::Crash);
    let collected = machine.mock(mock).collect("--functions sin,cbrt --types f32 --modes default");
    collected.findings().expect("driver-crashed", &["clBuildProgram"]);
    assert_eq!(row(collected.device("bad"), "sin", FloatType::F32).scalar.verdict, Verdict::Pass);
}
