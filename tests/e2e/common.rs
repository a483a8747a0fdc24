//! Reports that several tests read, each collected once.

use clscope_shared::math::FloatType;
use clscope_shared::report::{Completion, Level, Verdict};
use clscope_tests::runtime::POCL_PLATFORM;
use clscope_tests::{Collected, Machine, row};
use std::path::{Path, PathBuf};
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

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// Checks JSON texts against a schema.
pub fn validator(schema: serde_json::Value) -> impl Fn(&str) -> Result<(), String> {
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.add_resource("urn:report", schema).unwrap();
    let index = compiler.compile("urn:report", &mut schemas).unwrap();
    move |json| schemas.validate(&serde_json::from_str(json).unwrap(), index).map_err(|error| format!("{error:#}"))
}

/// With Intel's runtime alone, and what to start a C++ program with so that it loads.
pub fn intel() -> Option<(Machine, String)> {
    let intel = clscope_tests::runtime::conda("intel")?;
    let preload = format!("env LD_PRELOAD={}/lib/libstdc++.so.6", intel.prefix.display());
    Some((Machine::empty().driver("intel", intel.library), preload))
}
