//! What a column is about.

use crate::named::Named;
use crate::report::{Device, DeviceIndex, Platform, Report};
use crate::words::shortened;
use serde::Serialize;

/// What a column shows: a machine, a platform without devices, or a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[doc(hidden)]
pub struct Place {
    pub report: usize,
    pub platform: Option<usize>,
    pub device: Option<usize>,
}

impl Place {
    pub fn of_device(report: usize, index: DeviceIndex) -> Self {
        Self { report, platform: Some(index.platform), device: Some(index.device) }
    }

    pub fn resolve(self, reports: &[Named]) -> Option<Subject<'_>> {
        let report = &*reports.get(self.report)?.report;
        let platform = self.platform.map_or(Some(None), |index| report.platforms.get(index).map(Some))?;
        let device = self.device.map_or(Some(None), |index| platform?.devices.get(index).map(Some))?;
        Some(Subject { place: self, report, platform, device })
    }
}

#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Subject<'a> {
    pub place: Place,
    pub report: &'a Report,
    pub platform: Option<&'a Platform>,
    pub device: Option<&'a Device>,
}

impl Subject<'_> {
    /// With its number where its platform has another of that name.
    pub fn device_name(&self, longest: usize) -> Option<String> {
        /// Beyond this all are numbered, which keeps the work linear.
        const MOST_SEARCHED: usize = 64;
        let (devices, name) = (&self.platform?.devices, self.device?.name());
        let has_twin = devices.len() > MOST_SEARCHED || devices.iter().filter(|own| own.name() == name).count() > 1;
        let name = shortened(name, longest);
        Some(if has_twin { format!("{name}, device {}", self.place.device?) } else { name })
    }

    pub fn title(&self) -> String {
        match (self.platform, self.device_name(usize::MAX)) {
            (Some(platform), Some(device)) => format!("{device} ({})", platform.name()),
            (Some(platform), None) if platform.is_empty() => format!("{} (no devices)", platform.name()),
            (Some(platform), None) => format!("{} (devices not listed)", platform.name()),
            _ => match &self.report.host {
                Some(host) => host.os.clone().unwrap_or_else(|| host.architecture.clone()),
                None => format!("from {}", self.report.source.kind),
            },
        }
    }
}
