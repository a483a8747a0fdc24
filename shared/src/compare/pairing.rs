//! Decides which devices of different reports belong side by side.

use super::{Named, Place, Subject};
use crate::report::{Device, DeviceKind};

/// Devices at least this alike are the same kind of thing, and pair up whatever else the reports hold.
const ALIKE: u32 = 4;

/// Whether a program would use this GPU on its machine, and the other device on another machine that has no GPU.
fn stands_in_for(gpu: &Subject, other: &Subject) -> bool {
    let is_gpu = |device: &Device| device.kind() == Some(DeviceKind::Gpu);
    let hosts = gpu.report.host.as_ref().zip(other.report.host.as_ref());
    hosts.is_some_and(|(one, other)| one.cpu != other.cpu)
        && gpu.device.is_some_and(is_gpu)
        && !other.report.devices().any(|at| is_gpu(at.device))
}

fn likeness(one: &Subject, other: &Subject) -> Option<u32> {
    let is_stand_in = stands_in_for(one, other) || stands_in_for(other, one);
    let same_platform = one.platform?.name() == other.platform?.name();
    let (one, other) = match (one.device, other.device) {
        (Some(one), Some(other)) => (one, other),
        (None, None) => return same_platform.then_some(ALIKE),
        _ => return None,
    };
    let same =
        |name| one.answers.properties.get(name).is_some_and(|value| other.answers.properties.get(name) == Some(value));
    let same_kind = one.kind().is_some() && one.kind() == other.kind();
    // Programs usually want the GPU, so it is the one to pair when nothing else decides.
    let has_gpu = [one, other].iter().any(|device: &&Device| device.kind() == Some(DeviceKind::Gpu));
    let points = [
        (same("CL_DEVICE_NAME"), 64),
        (is_stand_in, 56),
        (same_platform && (same_kind || one.kind().is_none() || other.kind().is_none()), 32),
        (same_kind && same("CL_DEVICE_VENDOR_ID"), 16),
        (one.pci_address().is_some() && one.pci_address() == other.pci_address(), 8),
        (same_kind, ALIKE),
        // A card stands against a card, not against the other machine's integrated GPU.
        (same_kind && same("CL_DEVICE_HOST_UNIFIED_MEMORY"), 3),
        (same("CL_DRIVER_VERSION"), 2),
        (has_gpu, 1),
    ];
    Some(points.iter().filter(|(applies, _)| *applies).map(|(_, points)| points).sum())
}

fn subjects(reports: &[Named], report: usize) -> Vec<Subject<'_>> {
    let places = reports[report].report.platforms.iter().enumerate().flat_map(|(index, platform)| {
        let devices = (0..platform.devices.len()).map(Some).chain(platform.devices.is_empty().then_some(None));
        devices.map(move |device| Place { report, platform: Some(index), device })
    });
    places.filter_map(|place| place.resolve(reports)).collect()
}

/// Every device and every empty platform is in exactly one lineup, which has at most one from each report.
pub fn lineups(reports: &[Named]) -> Vec<Vec<Subject<'_>>> {
    let mut lineups: Vec<Vec<Subject>> = Vec::new();
    for report in 0..reports.len() {
        let mut waiting: Vec<_> = subjects(reports, report).into_iter().map(Some).collect();
        let mut pairs = Vec::new();
        for (own, subject) in waiting.iter().flatten().enumerate() {
            // The two ends stand for a lineup, which keeps the work linear in the number of reports.
            let closest =
                |lineup: &[Subject]| likeness(subject, lineup.first()?).max(likeness(subject, lineup.last()?));
            pairs.extend(lineups.iter().enumerate().filter_map(|(at, lineup)| Some((closest(lineup)?, at, own))));
        }
        pairs.sort_by_key(|(likeness, at, own)| (std::cmp::Reverse(*likeness), at + own));
        let mut has_paired_a_device = false;
        for (likeness, at, own) in pairs {
            // Two machines with nothing in common are still worth one comparison.
            let is_open = lineups[at].last().is_some_and(|last| last.place.report != report);
            if let Some(subject) = waiting[own].take_if(|_| is_open && (likeness >= ALIKE || !has_paired_a_device)) {
                has_paired_a_device |= subject.device.is_some();
                lineups[at].push(subject);
            }
        }
        lineups.extend(waiting.into_iter().flatten().map(|subject| vec![subject]));
    }
    lineups.sort_by_key(|lineup| (lineup[0].device.is_none(), lineup.len() == 1));
    lineups
}
