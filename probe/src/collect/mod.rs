//! One run of the probe: the set-up, then every driver's inventory, then each device's measurements.

mod discovery;
mod plan;
mod progress;
mod schedule;
mod store;
mod units;

pub use plan::{Plan, is_sweepable};

use crate::setup;
use crate::worker::{INTERRUPTED, Worker};
use anyhow::{Result, bail};
use clscope_shared::math::SPECIFICATION;
use clscope_shared::report::{Completion, DeviceIndex, Level, Report, Source};
use progress::Progress;
use std::path::Path;
use std::sync::atomic::Ordering;
use std::time::SystemTime;
use store::Store;

/// A worker, with the platforms that it reaches.
struct Access {
    worker: Worker,
    /// An index into the report's drivers; none where drivers could not be told apart.
    driver: Option<usize>,
    platforms: Vec<Route>,
}

/// One platform's index in the report, and in its worker.
#[derive(Clone, Copy)]
struct Route {
    reported: usize,
    local: usize,
}

/// Saves the report to `destination` as it grows, and returns it as saved.
pub fn collect(plan: &Plan, started: SystemTime, destination: &Path) -> Result<Report> {
    let mut report = Report::new(Source {
        completion: Completion::Unfinished,
        probe_version: Some(env!("CARGO_PKG_VERSION").into()),
        created: Some(humantime::format_rfc3339_seconds(started).to_string()),
        level: Some(plan.level),
        specification: (plan.level > Level::Info).then(|| SPECIFICATION.into()),
        ..Source::default()
    });
    (report.label, report.host, report.system) = (plan.label.clone(), Some(setup::host()), Some(setup::system()));
    let store = Store::create(report, destination, (!plan.keep_identifiers).then(setup::identity))?;
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))?;

    let progress = Progress::start();
    let outcome = store.refreshing(|| run(plan, &store, &progress));
    drop(progress);
    let completion = if INTERRUPTED.load(Ordering::Relaxed) { Completion::Interrupted } else { Completion::Complete };
    store.edit(|report| report.source.completion = completion);
    let report = store.finish()?;
    outcome.map(|()| report)
}

fn run(plan: &Plan, store: &Store, progress: &Progress) -> Result<()> {
    let mut accesses = discovery::discover(plan, store);
    let chosen = plan.chosen_devices(&store.read(Report::clone));
    std::thread::scope(|scope| {
        if plan.level > Level::Info {
            scope.spawn(|| look_up_packages(store));
            for access in &mut accesses {
                for (reported, local) in access.devices(chosen.as_deref().unwrap_or_default()) {
                    schedule::measure(access, reported, local, plan, store, progress);
                }
            }
        }
        for access in &mut accesses {
            scope.spawn(|| {
                access.worker.exit();
                access.save_trace(store);
            });
        }
    });
    match chosen {
        Err(error) if !INTERRUPTED.load(Ordering::Relaxed) => bail!(error),
        _ => Ok(()),
    }
}

fn look_up_packages(store: &Store) {
    for (index, driver) in store.read(|report| report.drivers.clone()).iter().enumerate() {
        let package = setup::owning_package(driver);
        store.edit(|report| report.drivers[index].package = package);
    }
}

impl Access {
    /// Those of `chosen` that this worker reaches, each with its index there.
    fn devices(&self, chosen: &[DeviceIndex]) -> Vec<(DeviceIndex, DeviceIndex)> {
        let route = |index: &DeviceIndex| self.platforms.iter().find(|route| route.reported == index.platform);
        chosen
            .iter()
            .filter_map(|index| Some((*index, DeviceIndex { platform: route(index)?.local, ..*index })))
            .collect()
    }

    fn save_trace(&mut self, store: &Store) {
        save_trace(&mut self.worker, self.driver, store);
    }
}

fn save_trace(worker: &mut Worker, driver: Option<usize>, store: &Store) {
    store.edit(|report| match (driver, &mut report.application) {
        (Some(driver), _) => worker.drain_into(&mut report.drivers[driver].trace),
        (None, Some(application)) => worker.drain_into(&mut application.trace),
        (None, None) => {}
    });
}
