//! One run of the probe: the set-up, then every driver's inventory, then each device's measurements.

mod access;
mod application;
mod discovery;
mod job;
mod matching;
mod plan;
mod precision_rows;
mod progress;
mod replaying;
mod run;
mod schedule;
mod second_look;
mod store;
mod timing;
mod units;

pub use plan::{Plan, is_sweepable};

use crate::output::Destination;
use crate::resources::spawn;
use crate::setup;
use crate::stop::{self, Stop};
use crate::worker::pending_calls;
use access::Access;
use anyhow::{Result, anyhow};
use application::Application;
use clscope_shared::math::SPECIFICATION;
use clscope_shared::report::{Completion, DeviceIndex, Level, PendingCall, Report, Source};
use clscope_shared::spellings::NullCall;
use progress::Progress;
use run::Run;
use std::sync::{Arc, Once, OnceLock};
use std::time::SystemTime;
use store::Store;

/// A call that had taken this long may be why the user gave up.
const NOTABLE_WAIT_SECONDS: f64 = 2.0;

pub fn own_trouble(what: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("the probe cannot do its work here, which says nothing about OpenCL: {what}")
}

/// An unfinished report with the set-up, for which no driver was loaded.
pub fn begin(plan: &Plan, started: SystemTime) -> Report {
    let mut report = Report::new(Source {
        completion: Completion::Unfinished,
        probe_version: Some(env!("CARGO_PKG_VERSION").into()),
        created: Some(humantime::format_rfc3339_seconds(started).to_string()),
        level: Some(plan.level),
        specification: (plan.level > Level::Info).then(|| SPECIFICATION.into()),
        ..Source::default()
    });
    report.replay = plan.replay.as_ref().map(|subjects| subjects.blank.clone());
    report.label = plan.label.clone();
    report.host = Some(setup::host());
    report.system = Some(setup::system());
    report
}

fn store(plan: &Plan, report: Report, destination: &Arc<Destination>) -> Result<Store> {
    Store::create(report, destination, if plan.keep_identifiers { None } else { Some(setup::identity()) })
}

/// Saves an unfinished report, unless the destination can be written only once.
#[cfg(can_watch)]
pub fn save(plan: &Plan, report: Report, destination: &Arc<Destination>) -> Result<()> {
    store(plan, report, destination)?.refresh()
}

/// Saves the report to `destination` as it grows, and returns it as saved.
pub fn complete(plan: &Plan, report: Report, destination: &Arc<Destination>) -> Result<Report> {
    static PENDING_AT_INTERRUPT: OnceLock<Vec<PendingCall>> = OnceLock::new();
    let store = store(plan, report, destination)?;
    stop::on_signals(|| _ = PENDING_AT_INTERRUPT.get_or_init(pending_calls)).map_err(own_trouble)?;

    let progress = Progress::start();
    let outcome = store.refreshing(|| {
        let (accesses, application) = discovery::discover(plan, &store);
        let chosen = plan.chosen_devices(&store.read(Report::clone))?;
        let run = Run {
            plan,
            store: &store,
            progress: &progress,
            application_left: OnceLock::new(),
            packages_known: OnceLock::new(),
            health_told: Once::new(),
        };
        examine(&run, accesses, application, if plan.level > Level::Info { &chosen } else { &[] });
        Ok::<(), String>(())
    });
    drop(progress);
    match stop::reason() {
        Some(Stop::Trouble(what)) => return Err(own_trouble(what)),
        Some(Stop::Interrupted) => store.edit(|report| {
            let pending = PENDING_AT_INTERRUPT.get().into_iter().flatten();
            report.source.pending = pending.filter(|call| call.seconds >= NOTABLE_WAIT_SECONDS).cloned().collect();
            report.source.completion = Completion::Interrupted;
        }),
        None => {
            outcome.map_err(|no_device| anyhow!(no_device))?;
            store.edit(|report| report.source.completion = Completion::Complete);
        }
    }
    store.finish()
}

/// A GPU's first context can take seconds, so all workers make theirs at the same time.
/// Where a device allows only one, whoever lost asks again when the others have gone.
fn examine(run: &Run, mut accesses: Vec<Access>, mut application: Application, measured: &[DeviceIndex]) {
    let store = run.store;
    let mut doubtful = Vec::new();
    // A thread that does not start has stopped the run, and then nothing may wait for it.
    std::thread::scope(|threads| -> Option<()> {
        let mut node_opener = application.worker.sibling();
        spawn(threads, move || {
            let nodes = node_opener.attempt(setup::OpenDeviceNodes).ok().flatten();
            store.edit(|report| report.system.as_mut().map(|system| setup::add_device_nodes(system, nodes)));
        })?;
        spawn(threads, || {
            doubtful = application.call_without_platform(&NullCall::ALL, store);
            application.build_on_each_platform(measured);
            application.leave(store);
            run.application_left.get_or_init(|| ());
        })?;
        spawn(threads, || {
            if run.plan.level > Level::Info {
                look_up_packages(store);
            }
            run.packages_known.get_or_init(|| ());
        })?;
        for access in &mut accesses {
            for route in access.devices(measured) {
                schedule::measure(run, access, route);
                if let Some(subjects) = &run.plan.replay {
                    // A device may allow only one context.
                    access.worker.kill();
                    run.await_quiet();
                    let workers = schedule::worker_count(&store.device(route.reported));
                    replaying::replay(run, subjects, &access.worker.scope, route, workers);
                }
            }
        }
        for access in &mut accesses {
            spawn(threads, || run.finish(access))?;
        }
        Some(())
    });
    application.call_without_platform(&doubtful, store);
    application.leave(store);
}

fn look_up_packages(store: &Store) {
    for (index, driver) in store.read(|report| report.drivers.clone()).iter().enumerate() {
        let package = setup::owning_package(driver);
        store.edit(|report| report.drivers[index].package = package);
    }
}
