//! Reports that several tests read, each collected once.

use clscope_shared::math::FloatType;
use clscope_shared::report::{Completion, Level, Verdict};
use clscope_tests::runtime::POCL_PLATFORM;
use clscope_tests::{Collected, Machine, row};
use std::sync::LazyLock;

pub const INFO: &str = "--level info";
/// The standard level at its cheapest.
pub const ONLY_SIN: &str = "--functions sin --types f32 --modes default";

/// Both with a budget that a busy machine cannot use up.
pub static POCL_STANDARD: LazyLock<Collected> =
    LazyLock::new(|| Machine::with_pocl().collect("--budget 900 --timeout 300"));
pub static RUSTICL_SIN: LazyLock<Collected> =
    LazyLock::new(|| Machine::with_rusticl().collect(&format!("{ONLY_SIN} --budget 900")));
pub static POCL_INFO: LazyLock<Collected> = LazyLock::new(|| Machine::with_pocl().collect(INFO));

/// PoCL, registered beside something broken, must give all that it gives alone.
#[track_caller]
pub fn assert_pocl_completed(collected: &Collected) {
    assert_eq!(collected.report.source.completion, Completion::Complete);
    assert_eq!(collected.driver("pocl").trace.incidents, []);
    let (device, alone) = (collected.device(POCL_PLATFORM), POCL_INFO.device(POCL_PLATFORM));
    let lacking: Vec<_> =
        alone.answers.properties.keys().filter(|name| !device.answers.properties.contains_key(*name)).collect();
    assert!(lacking.is_empty(), "PoCL lacks {lacking:?}");
    assert_eq!((device.name(), &device.image_formats), (alone.name(), &alone.image_formats));
    if collected.report.source.level != Some(Level::Info) {
        assert_eq!(row(device, "sin", FloatType::F32).scalar.verdict, Verdict::Pass);
    }
}

/// The system's loader cannot be removed, so an unloadable file is found in its place.
pub fn without_loader() -> Machine {
    let machine = Machine::with_pocl().file("libraries/libOpenCL.so.1", "");
    let libraries = machine.path("libraries");
    machine.env("LD_LIBRARY_PATH", libraries)
}
