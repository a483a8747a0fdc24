//! What identifies a person or a machine stays out of a report unless it is asked for.

use crate::common::INFO;
use clscope_tests::script::{Action, Reply, Site};
use clscope_tests::{Machine, Mock};

const UUID: &str = "abababab-abab-abab-abab-abababababab";

/// Its home folder shows in the driver's path, in a variable and in what the driver prints.
fn telling_machine() -> (Machine, String) {
    let machine = Machine::empty();
    let home = machine.path("account").display().to_string();
    let mock = Mock::new("mock")
        .text("CL_DEVICE_EXTENSIONS", "cl_khr_device_uuid")
        .reply("CL_DEVICE_UUID_KHR", Reply::Bytes(vec![0xab; 16]))
        .fault(Site::Load, Action::Print(format!("reading {home}/.config for GPU-{UUID}\n").into()));
    (machine.mock(mock).env("CUDA_CACHE_PATH", format!("{home}/cuda")).env("NVIDIA_API_KEY", "hunter2"), home)
}

#[test]
fn identifiers_are_scrubbed() {
    let (machine, home) = telling_machine();
    let collected = machine.collect(INFO);
    for private in [&home, UUID, "hunter2"] {
        assert!(!collected.json.contains(private), "{private} is in {}", collected.json);
    }
    assert_eq!(collected.driver("mock").library, "~/libmock.so");
    assert_eq!(collected.report.variable("CUDA_CACHE_PATH"), Some("~/cuda"));
    assert!(collected.driver("mock").trace.output.contains("reading ~/.config for GPU-id-1"), "{}", collected.json);
    assert_eq!(collected.device("mock").answers.text(uuid_name()), Some("id-1"));
}

#[test]
fn identifiers_are_kept_on_request_but_secrets_never() {
    let (machine, home) = telling_machine();
    let collected = machine.collect("--level info --keep-identifiers");
    assert_eq!(collected.driver("mock").library, format!("{home}/libmock.so"));
    assert_eq!(collected.device("mock").answers.text(uuid_name()), Some(UUID));
    assert!(!collected.json.contains("hunter2"));
}

fn uuid_name() -> &'static str {
    clscope_shared::property::find("CL_DEVICE_UUID_KHR").unwrap().name
}
