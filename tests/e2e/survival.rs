//! A driver that crashes, hangs or exits is a result: the run ends, and PoCL beside it completes.

use crate::common::{INFO, ONLY_SIN, assert_pocl_completed};
use clscope_shared::math::FloatType;
use clscope_shared::report::{CheckId, DriverState, Failure, Verdict};
use clscope_tests::runtime::POCL_PLATFORM;
use clscope_tests::script::{Action, Site};
use clscope_tests::{Collected, Machine, Mock, query, row, wait_until};

const TIMEOUT: f64 = 5.0;

/// Meets each way to die at `site`, at once since a hang is mostly waiting. `check` gets the failure to expect.
fn dies_at(site: Site, options: &str, call: &str, check: impl Fn(&Collected, &Failure) + Sync) {
    let crashed = |how: &str| ("driver-crashed", Failure::Crashed { call: call.into(), how: how.into() });
    let deaths = [
        (Action::Crash, crashed("SIGSEGV")),
        (Action::Exit(3), crashed("exit status 3")),
        (Action::Hang, ("driver-hung", Failure::TimedOut { call: call.into(), seconds: TIMEOUT })),
    ];
    std::thread::scope(|threads| {
        for (action, (id, failure)) in deaths {
            let (mock, check) = (Mock::new("mock").fault(site.clone(), action), &check);
            threads.spawn(move || {
                let machine = Machine::with_pocl().mock(mock);
                let collected = machine.collect(&format!("{options} --timeout {TIMEOUT}"));
                assert_pocl_completed(&collected);
                let incidents = &collected.driver("mock").trace.incidents;
                assert!(
                    incidents.iter().any(|incident| incident.failure == failure),
                    "no {failure:?} in {incidents:#?}"
                );
                let findings = collected.findings();
                findings.expect(id, &["libmock.so", call]);
                findings.expect_none("drivers-conflict");
                check(&collected, &failure);
                wait_until("no worker is left", || machine.processes().is_empty());
            });
        }
    });
}

#[test]
fn at_load() {
    dies_at(Site::Load, INFO, "loading the library", |collected, failure| {
        assert_eq!(collected.driver("mock").state, DriverState::NotLoadable { failure: failure.clone() });
        let application = collected.report.application.as_ref().unwrap();
        assert!(
            application.failure.as_ref().is_some_and(Failure::is_fatal),
            "every program dies of it: {application:#?}"
        );
    });
}

#[test]
fn while_listing_platforms() {
    dies_at(Site::ListPlatforms, INFO, "clGetPlatformIDs", |collected, failure| {
        assert_eq!(collected.driver("mock").state, DriverState::NoPlatform { failure: Some(failure.clone()) });
    });
}

#[test]
fn in_one_query() {
    const QUERY: &str = "CL_DEVICE_LOCAL_MEM_SIZE";
    dies_at(query(QUERY), INFO, &format!("clGetDeviceInfo({QUERY})"), |collected, failure| {
        let mock = &collected.device("mock").answers;
        assert_eq!(mock.errors.get(QUERY), Some(failure));
        let expected = &collected.device(POCL_PLATFORM).answers;
        let lost: Vec<_> = expected.properties.keys().filter(|name| !mock.properties.contains_key(*name)).collect();
        assert_eq!(lost, [QUERY]);
    });
}

#[test]
fn while_making_a_context() {
    dies_at(Site::CreateContext, INFO, "clCreateContext", |collected, failure| {
        assert_eq!(collected.device("mock").broken_by(), Some(failure));
    });
}

#[test]
fn in_one_build() {
    dies_at(Site::Build("cl_khr_int64_base_atomics".into()), ONLY_SIN, "clBuildProgram", |collected, failure| {
        let device = collected.device("mock");
        assert_eq!(device.checks[&CheckId::Atomics64].fault(), Some(failure));
        assert_eq!(device.passed(&CheckId::BarrierWorkGroup), Some(true));
        assert_eq!(row(device, "sin", FloatType::F32).scalar.verdict, Verdict::Pass);
    });
}

#[test]
fn in_every_kernel() {
    dies_at(Site::Launch, ONLY_SIN, "clEnqueueNDRangeKernel", |collected, failure| {
        let device = collected.device("mock");
        assert_eq!((device.passed(&CheckId::Queue), device.broken_by()), (Some(true), Some(failure)));
        assert_eq!(row(device, "sin", FloatType::F32).scalar.verdict, Verdict::NotMeasured);
    });
}

#[test]
fn at_unload() {
    dies_at(Site::Unload, INFO, "unloading the library", |collected, _| {
        assert_eq!(collected.driver("mock").state, DriverState::Loaded);
        assert_eq!(collected.device("mock").image_formats.len(), 18);
    });
}

#[test]
fn exiting_with_success_is_still_a_crash() {
    let collected =
        Machine::with_pocl().mock(Mock::new("mock").fault(query("CL_DRIVER_VERSION"), Action::Exit(0))).collect(INFO);
    assert_pocl_completed(&collected);
    collected.findings().expect("driver-crashed", &["libmock.so", "CL_DRIVER_VERSION", "exit status 0"]);
}

#[test]
fn a_driver_that_hangs_in_every_query_is_given_up() {
    let names = clscope_shared::property::device_properties().map(|row| row.name);
    let mock = names.fold(Mock::new("mock"), |mock, name| mock.fault(query(name), Action::Hang));
    let collected = Machine::with_pocl().mock(mock).collect("--level info --timeout 2");
    assert_pocl_completed(&collected);
    let errors = &collected.device("mock").answers.errors;
    let hangs = errors.values().filter(|failure| failure.is_fatal()).count();
    assert!((1..10).contains(&hangs) && errors.len() > 40, "{errors:#?}");
}

#[test]
fn a_driver_that_refuses_every_build_is_unusable() {
    let collected = Machine::with_pocl()
        .mock(Mock::new("mock").fault(Site::Build(String::new()), Action::Fail(-11)))
        .collect(ONLY_SIN);
    assert_pocl_completed(&collected);
    collected.findings().expect("device-unusable", &["mock device", "CL_BUILD_PROGRAM_FAILURE"]);
}
