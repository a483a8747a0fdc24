//! Faults of installation: loaders, `.icd` files, libraries, and drivers that do not get along.

use crate::common::*;
use clscope_shared::report::{DriverState, LoaderKind};
use clscope_tests::runtime::{self, POCL, POCL_PLATFORM};
use clscope_tests::script::{Action, Site};
use clscope_tests::{Machine, Mock};
use std::fs;

#[test]
fn with_only_pocl_nothing_in_the_set_up_is_a_warning() {
    // These two are about PoCL's arithmetic, and the third about hardware that the test cannot hide.
    let is_set_up = |id: &str| !["precision-failure", "special-values", "gpu-without-device"].contains(&id);
    for collected in [&POCL_INFO, &POCL_STANDARD] {
        let warnings: Vec<_> = collected
            .findings()
            .findings
            .into_iter()
            .filter(|found| found.severity != "note" && is_set_up(&found.id))
            .collect();
        assert!(warnings.is_empty(), "{warnings:#?}");
    }
    let application = POCL_INFO.report.application.as_ref().unwrap();
    assert_eq!(application.default_platform.as_deref(), Some(POCL_PLATFORM));
}

#[test]
fn without_a_loader_the_report_says_so() {
    let collected = without_loader().collect("");
    assert_eq!(collected.report.platforms, []);
    let findings = collected.findings();
    assert_eq!(findings.expect("no-loader", &["libOpenCL.so.1"]).severity, "error");
    assert!(collected.outcome.stdout.contains("libOpenCL.so.1"), "{:?}", collected.outcome);
}

#[test]
fn without_a_driver_the_report_says_so() {
    let machine = Machine::empty();
    let collected = machine.collect("");
    assert!(collected.report.platforms.is_empty() && collected.report.drivers.is_empty());
    let findings = collected.findings();
    assert_eq!(findings.expect("no-driver", &[machine.path("vendors").to_str().unwrap()]).severity, "error");
    findings.expect("unregistered-driver", &["libpocl"]);
    findings.expect_none("no-loader");
}

/// PoCL is registered too, and must be the only platform.
#[track_caller]
fn assert_explained(machine: Machine, id: &str, words: &[&str]) {
    let collected = machine.collect(INFO);
    assert_pocl_completed(&collected);
    assert_eq!(collected.report.platforms.len(), 1);
    assert!(!collected.platform(POCL_PLATFORM).hidden);
    assert!(collected.findings().expect(id, words).remedy.is_some());
}

#[test]
fn an_empty_icd_file() {
    assert_explained(Machine::with_pocl().file("vendors/blank.icd", ""), "icd-empty", &["blank.icd"]);
}

#[test]
fn an_icd_file_with_a_windows_line_ending() {
    let machine = Machine::with_pocl().file("vendors/crlf.icd", format!("{}\r\n", runtime::RUSTICL));
    assert_explained(machine, "icd-stray-characters", &["crlf.icd"]);
}

#[test]
fn an_icd_file_that_cannot_be_read() {
    let machine = Machine::with_pocl();
    // Permissions would not stop root.
    std::os::unix::fs::symlink("removed", machine.path("vendors/dangling.icd")).unwrap();
    assert_explained(machine, "icd-unreadable", &["dangling.icd"]);
}

#[test]
fn a_missing_library() {
    assert_explained(
        Machine::with_pocl().driver("gone", "libgone.so.1"),
        "library-missing",
        &["gone.icd", "libgone.so.1"],
    );
}

fn with_damaged_library(damage: impl FnOnce(&mut Vec<u8>)) -> Machine {
    let machine = Machine::with_pocl().mock(Mock::new("mock"));
    let mut library = fs::read(machine.mock_library("mock")).unwrap();
    damage(&mut library);
    fs::write(machine.mock_library("mock"), library).unwrap();
    machine
}

#[test]
fn a_32_bit_library() {
    const ELF_CLASS: usize = 4;
    assert_explained(with_damaged_library(|elf| elf[ELF_CLASS] = 1), "library-wrong-architecture", &["libmock.so"]);
}

/// The system calls this one "No such file or directory".
#[test]
fn a_library_for_another_processor() {
    const ELF_MACHINE: usize = 18;
    const S390: u8 = 22;
    assert_explained(
        with_damaged_library(|elf| elf[ELF_MACHINE] = S390),
        "library-wrong-architecture",
        &["libmock.so"],
    );
}

#[test]
fn a_library_that_lacks_a_dependency() {
    let machine = with_damaged_library(|elf| {
        let at = elf.windows(8).position(|name| name == b"libgcc_s").unwrap();
        elf[at..at + 8].copy_from_slice(b"libmoved");
    });
    assert_explained(machine, "library-missing-dependency", &["libmock.so", "libmoved.so.1"]);
}

#[test]
fn a_file_that_is_no_library() {
    assert_explained(
        with_damaged_library(|elf| elf.fill(b'x')),
        "library-not-loadable",
        &["libmock.so", "invalid ELF header"],
    );
}

#[test]
fn a_driver_without_a_platform() {
    let machine = Machine::with_pocl().mock(Mock::new("mock").fault(Site::ListPlatforms, Action::Fail(-1001)));
    assert_explained(machine, "driver-no-platform", &["libmock.so"]);
}

#[test]
fn a_variable_that_the_loader_ignores() {
    assert_explained(
        Machine::with_pocl().env("OCL_ICD_FILENAMES", runtime::RUSTICL),
        "ignored-variable",
        &["OCL_ICD_FILENAMES"],
    );
}

#[test]
fn a_driver_that_is_registered_twice() {
    let collected = Machine::with_pocl().driver("again", POCL).collect(INFO);
    assert_eq!(collected.report.platforms.len(), 2, "ocl-icd lists it twice");
    let findings = collected.findings();
    findings.expect("driver-registered-twice", &["pocl.icd", "again.icd"]);
    findings.expect_none("drivers-conflict");
}

#[test]
fn two_drivers_each_own_their_platform() {
    let collected = Machine::with_pocl().mock(Mock::new("first")).mock(Mock::new("second")).collect(INFO);
    for (platform, driver) in [("first", "first"), ("second", "second"), (POCL_PLATFORM, "pocl")] {
        assert_eq!(collected.report.driver_of(collected.platform(platform)), Some(collected.driver(driver)));
    }
    assert!(collected.report.devices().all(|at| at.is_visible()));
    collected.findings().expect_none("driver-registered-twice");
}

#[test]
fn an_application_s_own_loader_is_used_on_request() {
    let Some(pocl7) = runtime::conda("pocl7") else { return };
    let loader = pocl7.prefix.join("lib/libOpenCL.so.1").canonicalize().unwrap();
    // An empty value leaves the loader to its own folder.
    let machine = Machine::empty().env("OCL_ICD_VENDORS", "");
    let collected = machine.collect(&format!("{INFO} --keep-identifiers --loader {}", loader.display()));
    let used = collected.report.loader.as_ref().unwrap();
    assert_eq!((used.path.as_deref(), used.kind), (loader.to_str(), Some(LoaderKind::OclIcd)));
    assert_eq!(collected.driver("pocl").library, pocl7.library);
    assert!(
        collected.report.devices().any(|at| at.is_visible() && at.device.driver_version().unwrap().starts_with("7."))
    );
}

#[test]
fn a_loader_that_is_none_is_not_replaced_by_the_system_s() {
    let machine = Machine::with_pocl().mock(Mock::new("mock"));
    let collected = machine.collect(&format!("{INFO} --loader {}", machine.mock_library("mock").display()));
    assert_eq!(collected.report.platforms, []);
    collected.findings().expect("no-loader", &["libmock.so"]);
}

#[test]
fn two_releases_of_pocl_work_alone_but_not_together() {
    let Some(pocl7) = runtime::conda("pocl7") else { return };
    let collected = Machine::with_pocl().driver("pocl7", &pocl7.library).collect(INFO);
    let visible: Vec<_> = collected.report.devices().map(|at| at.is_visible()).collect();
    assert!(visible.len() == 2 && visible.contains(&false), "{visible:?}");
    collected.findings().expect("drivers-conflict", &["libpocl"]);
}

#[test]
fn intel_s_runtime_under_an_older_libstdcxx() {
    let Some(intel) = runtime::conda("intel") else { return };
    let machine = Machine::empty().driver("intel", &intel.library);
    let alone = machine.collect(INFO);
    assert_eq!((&alone.driver("intel").state, alone.report.devices().count()), (&DriverState::Loaded, 1));
    let preloaded = machine.driver("pocl", POCL).env("LD_PRELOAD", "libstdc++.so.6");
    assert_explained(preloaded, "library-symbol-version", &["libintelocl.so", "libstdc++", "CXXABI_", "LD_PRELOAD"]);
}
