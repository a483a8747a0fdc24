//! What to do on Windows, where drivers come with the graphics driver and are registered in the registry.

use crate::names::{AMD, NVIDIA};
use crate::report::{Driver, Registration};

pub const INSTALL: &str = "Install the graphics driver from the GPU maker's own site, which brings OpenCL.dll and the OpenCL driver. \
                           To run on the CPU, install Intel's CPU Runtime for OpenCL.";

pub fn install_for(vendor: u16) -> &'static str {
    match vendor {
        NVIDIA => "Install the graphics driver from nvidia.com, and restart. OpenCL comes with it.",
        AMD => "Install AMD Software: Adrenalin Edition from amd.com, and restart. OpenCL comes with it.",
        _ => "Install the graphics driver from intel.com or the computer's maker, and restart. OpenCL comes with it.",
    }
}

/// For a code of Device Manager, as `cfg.h` numbers them.
pub fn mend_adapter(problem: u32) -> Option<&'static str> {
    Some(match problem {
        14 => "Its driver waits for a restart, and until then the loader passes it over. Restart Windows.",
        22 => "It is disabled. Enable it in Device Manager.",
        43 => "Windows has stopped it after an error. Restart, and if that does not help, reinstall its driver.",
        _ => return None,
    })
}

/// Completes "If you do not need it, ...".
pub fn how_to_unregister(driver: &Driver) -> String {
    match driver.registration {
        Registration::AdapterKey => "disable its adapter in Device Manager".into(),
        Registration::AppPackage => "uninstall Microsoft's OpenCL and OpenGL Compatibility Pack in Settings".into(),
        Registration::Variable => format!("take it out of {}", driver.registered_at),
        _ => format!("set its value under {} to 1", driver.registered_at),
    }
}
