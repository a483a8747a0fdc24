//! The Windows build under Wine, with Khronos's loader, Intel's runtime for Windows, and the mock driver as a DLL.

mod double_click;
mod setup;
mod survival;
mod watching;

use clscope_shared::report::Driver;
use clscope_tests::Collected;

#[track_caller]
fn driver<'a>(collected: &'a Collected, name: &str) -> &'a Driver {
    collected
        .report
        .drivers
        .iter()
        .find(|driver| driver.name() == name)
        .unwrap_or_else(|| panic!("no {name} in {}", collected.json))
}
