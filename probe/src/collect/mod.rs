//! One run of the probe: the set-up, then every driver's inventory, then each device's measurements.

mod application;
mod discovery;
mod job;
mod plan;
mod precision_rows;
mod progress;
mod schedule;
mod store;
mod timing;
mod units;

pub use plan::{Plan, is_sweepable};

use crate::inventory::{self, CreateContext, NullCall};
use crate::setup;
use crate::worker::{INTERRUPTED, Worker};
use anyhow::{Result, bail};
use application::Application;
use clscope_shared::math::SPECIFICATION;
use clscope_shared::report::{Completion, DeviceIndex, Failure, Level, Report, Source};
use progress::Progress;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::OnceLock;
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

/// What every part of a run shares.
struct Run<'a> {
    plan: &'a Plan,
    store: &'a Store,
    progress: &'a Progress,
    /// Set once the application's worker holds no device any more.
    application_left: OnceLock<()>,
    packages_known: OnceLock<()>,
}

/// A GPU's first context can take seconds, so all workers make theirs at the same time.
/// Where a device allows only one, whoever lost asks again when the others have gone.
fn run(plan: &Plan, store: &Store, progress: &Progress) -> Result<()> {
    let (mut accesses, mut application) = discovery::discover(plan, store);
    let chosen = plan.chosen_devices(&store.read(Report::clone));
    let run = Run { plan, store, progress, application_left: OnceLock::new(), packages_known: OnceLock::new() };
    let measured = chosen.as_deref().ok().filter(|_| plan.level > Level::Info).unwrap_or_default();
    let mut doubtful = Vec::new();
    std::thread::scope(|threads| {
        let mut node_opener = application.worker.sibling();
        threads.spawn(move || {
            let nodes = node_opener.attempt(setup::OpenDeviceNodes).unwrap_or_default();
            store.edit(|report| report.system.as_mut().map(|system| system.device_nodes = nodes));
        });
        threads.spawn(|| {
            doubtful = application.call_without_platform(&NullCall::ALL, store);
            application.build_on_each_platform(measured);
            application.leave(store);
            run.application_left.get_or_init(|| ());
        });
        threads.spawn(|| {
            if plan.level > Level::Info {
                look_up_packages(store);
            }
            run.packages_known.get_or_init(|| ());
        });
        for access in &mut accesses {
            for (reported, local) in access.devices(measured) {
                schedule::measure(&run, access, reported, local);
            }
        }
        for access in &mut accesses {
            threads.spawn(|| access.finish(&run));
        }
    });
    application.call_without_platform(&doubtful, store);
    application.leave(store);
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

    /// Makes a context with each device that was not measured, and lets the driver exit.
    fn finish(&mut self, run: &Run) {
        let unopened: Vec<_> = run
            .store
            .read(|report| report.devices().filter(|at| at.device.context.is_none()).map(|at| at.index).collect());
        for (reported, local) in self.devices(&unopened) {
            let context = self.worker.ask(CreateContext(local));
            run.record_context(&mut self.worker, reported, local, context);
        }
        self.worker.exit();
        save_trace(&mut self.worker, self.driver, run.store);
    }
}

impl Run<'_> {
    /// Nothing else of ours may run while a device is timed.
    fn await_quiet(&self) {
        self.packages_known.wait();
        self.application_left.wait();
    }

    /// Records a first attempt at a context, after a second one if it was refused, and what else needs only a context.
    fn record_context(
        &self,
        worker: &mut Worker,
        reported: DeviceIndex,
        local: DeviceIndex,
        mut context: Result<(), Failure>,
    ) {
        if let Err(Failure::Error { .. }) = context {
            self.application_left.wait();
            context = worker.ask(CreateContext(local));
        }
        let device = self.store.device(reported);
        let formats =
            if context.is_ok() { inventory::read_image_formats(worker, local, &device) } else { BTreeMap::new() };
        let sharing = inventory::shares_with_opengl(worker, local, &device).map(Into::into);
        self.store.edit_device(reported, |device| {
            (device.context, device.image_formats, device.opengl_sharing) = (Some(context.into()), formats, sharing);
        });
    }
}

fn save_trace(worker: &mut Worker, driver: Option<usize>, store: &Store) {
    store.edit(|report| match (driver, &mut report.application) {
        (Some(driver), _) => worker.drain_into(&mut report.drivers[driver].trace),
        (None, Some(application)) => worker.drain_into(&mut application.trace),
        (None, None) => {}
    });
}
