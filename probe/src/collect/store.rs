//! The report under construction, kept fresh on disk so that even a frozen machine leaves evidence.

use crate::output::Destination;
use crate::resources;
use crate::worker::{Worker, pending_calls};
use anyhow::Result;
use clscope_shared::health::Health;
use clscope_shared::report::{Completion, Device, DeviceIndex, Report};
use clscope_shared::scrub::{Identity, scrub};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, mpsc};
use std::time::Duration;

const REFRESH: Duration = Duration::from_millis(500);

pub struct Store {
    report: Mutex<Report>,
    changed: AtomicBool,
    destination: Arc<Destination>,
    /// None keeps identifiers.
    identity: Option<Identity>,
}

impl Store {
    /// Saves at once, so that a bad path is refused first. An earlier report stays until the first refresh.
    pub fn create(report: Report, destination: &Arc<Destination>, identity: Option<Identity>) -> Result<Self> {
        let store = Self {
            report: Mutex::new(report),
            changed: AtomicBool::new(true),
            destination: Arc::clone(destination),
            identity,
        };
        if !destination.holds_earlier_content() {
            store.refresh()?;
        }
        Ok(store)
    }

    fn lock(&self) -> MutexGuard<'_, Report> {
        self.report.lock().expect("nothing panics while holding the report")
    }

    pub fn read<T>(&self, read: impl FnOnce(&Report) -> T) -> T {
        read(&self.lock())
    }

    pub fn device(&self, index: DeviceIndex) -> Device {
        self.lock().platforms[index.platform].devices[index.device].clone()
    }

    pub fn edit<T>(&self, edit: impl FnOnce(&mut Report) -> T) -> T {
        let outcome = edit(&mut self.lock());
        self.changed.store(true, Ordering::Release);
        outcome
    }

    pub fn edit_device<T>(&self, index: DeviceIndex, edit: impl FnOnce(&mut Device) -> T) -> T {
        self.edit(|report| edit(&mut report.platforms[index.platform].devices[index.device]))
    }

    /// Takes what a worker went through: for its one driver, or else for the application's view.
    pub fn save_trace(&self, worker: &mut Worker, driver: Option<usize>) {
        self.edit(|report| match (driver, &mut report.application) {
            (Some(driver), _) => worker.drain_into(&mut report.drivers[driver].trace),
            (None, Some(application)) => worker.drain_into(&mut application.trace),
            (None, None) => {}
        });
    }

    fn save(&self) -> Result<Report> {
        let mut report = self.lock().clone();
        if report.source.completion == Completion::Unfinished {
            report.source.pending = pending_calls();
            // Their times go on, and they may end without any other change.
            self.changed.fetch_or(!report.source.pending.is_empty(), Ordering::Release);
        }
        self.identity.iter().for_each(|identity| scrub(&mut report, identity));
        self.destination.write(&report.to_json())?;
        Ok(report)
    }

    /// As if nothing more were to come.
    pub fn health_so_far(&self) -> Health {
        let mut report = self.lock().clone();
        report.source.completion = Completion::Complete;
        self.identity.iter().for_each(|identity| scrub(&mut report, identity));
        Health::of(&report)
    }

    pub fn refresh(&self) -> Result<()> {
        let has_changed = self.changed.swap(false, Ordering::Acquire) || !pending_calls().is_empty();
        if has_changed && self.destination.is_file() {
            self.save()?;
        }
        Ok(())
    }

    /// Does `work` while another thread saves what it has found so far.
    pub fn refreshing<T>(&self, work: impl FnOnce() -> T) -> T {
        let (working, done) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            resources::spawn(scope, move || {
                while done.recv_timeout(REFRESH) == Err(mpsc::RecvTimeoutError::Timeout) {
                    // A lasting failure is reported by the last save.
                    let _ = self.refresh();
                }
            });
            let _working = working;
            work()
        })
    }

    pub fn finish(self) -> Result<Report> {
        self.save()
    }
}
