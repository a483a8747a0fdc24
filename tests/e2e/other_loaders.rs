//! Loaders whose variables cannot leave a driver alone.

use crate::common::ONLY_SIN;
use clscope_shared::math::FloatType;
use clscope_shared::report::{DriverState, LoaderKind, Verdict};
use clscope_tests::runtime::{self, POCL_PLATFORM};
use clscope_tests::script::{Action, Site};
use clscope_tests::{Machine, Mock, programs, row};

#[test]
fn drivers_are_called_directly_where_an_old_loader_only_adds_to_the_system_s() {
    let (Some(khronos), Some(pocl7)) = (runtime::installed("loaders/khronos"), runtime::conda("pocl7")) else { return };
    let mut old = std::fs::read(khronos.join("lib/libOpenCL.so.1")).unwrap();
    while let Some(at) = old.windows(15).position(|name| name == b"OCL_ICD_VENDORS") {
        old[at] = b'X';
    }
    let machine = Machine::empty()
        .file("old/libOpenCL.so.1", old)
        .mock(Mock::new("bad").fault(Site::ListPlatforms, Action::Crash));
    // PoCL 7 leaves its dispatch table to the loader.
    let named = format!("{}:{}", machine.mock_library("bad").display(), pocl7.library);
    let loader = machine.path("old/libOpenCL.so.1");
    let collected = machine
        .env("OCL_ICD_FILENAMES", named)
        .collect(&format!("{ONLY_SIN} --device 0 --loader {}", loader.display()));
    collected.findings().expect_first("driver-crashed", &["libbad.so"]);
    collected.findings().expect_none("no-loader");
    assert_eq!(collected.report.drivers[1].state, DriverState::Loaded);
    assert_eq!(collected.platform(POCL_PLATFORM).driver, Some(1));
    assert_eq!(row(collected.device(POCL_PLATFORM), "sin", FloatType::F32).scalar.verdict, Verdict::Pass);
}

#[test]
fn a_framework_with_only_opencl_1_2_gives_a_whole_report() {
    let machine = Machine::with_pocl().file("OpenCL.framework/OpenCL", "");
    let framework = machine.path("OpenCL.framework/OpenCL").display().to_string();
    machine.output_of(&format!("cc -shared -fPIC {} -o {framework}", programs::source("framework.c").display()));
    let collected = machine.collect(&format!("{ONLY_SIN} --loader {framework}"));
    let loader = collected.report.loader.as_ref().unwrap();
    assert_eq!((loader.kind, loader.exported_version.as_deref()), (Some(LoaderKind::Apple), Some("1.2")));
    assert_eq!((collected.health().as_str(), collected.report.drivers.len()), ("works", 0));
    assert_eq!(row(collected.device(POCL_PLATFORM), "sin", FloatType::F32).scalar.verdict, Verdict::Pass);
    assert!(!collected.json.contains("-2001"), "a function was missing: {}", collected.json);
}
