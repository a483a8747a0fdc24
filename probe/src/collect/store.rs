//! The report under construction, kept fresh on disk so that even a frozen machine leaves evidence.

use crate::output;
use anyhow::Result;
use clscope_shared::report::{Device, DeviceIndex, Report};
use clscope_shared::scrub::{Identity, scrub};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, mpsc};
use std::time::Duration;

const REFRESH: Duration = Duration::from_millis(500);

pub struct Store {
    report: Mutex<Report>,
    changed: AtomicBool,
    destination: PathBuf,
    /// None keeps identifiers.
    identity: Option<Identity>,
}

impl Store {
    /// Saves at once, so that a bad path is refused before anything is measured.
    pub fn create(report: Report, destination: &Path, identity: Option<Identity>) -> Result<Self> {
        let store = Self {
            report: Mutex::new(report),
            changed: AtomicBool::new(true),
            destination: destination.into(),
            identity,
        };
        store.refresh()?;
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

    fn save(&self) -> Result<Report> {
        let mut report = self.lock().clone();
        self.identity.iter().for_each(|identity| scrub(&mut report, identity));
        output::write(&self.destination, &report.to_json())?;
        Ok(report)
    }

    fn refresh(&self) -> Result<()> {
        if self.changed.swap(false, Ordering::Acquire) && !output::is_stream(&self.destination) {
            self.save()?;
        }
        Ok(())
    }

    /// Does `work` while another thread saves what it has found so far.
    pub fn refreshing<T>(&self, work: impl FnOnce() -> T) -> T {
        let (working, done) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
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
