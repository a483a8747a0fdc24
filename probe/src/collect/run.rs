//! What every part of a run shares, and the steps that each device gets whether it is measured or not.

use super::access::{Access, Route};
use super::{Plan, Progress, Store};
use crate::inventory::{self, CreateContext};
use crate::worker::Worker;
use clscope_shared::report::{DeviceIndex, Failure};
use std::collections::BTreeMap;
use std::sync::{Once, OnceLock};

pub struct Run<'a> {
    pub plan: &'a Plan,
    pub store: &'a Store,
    pub progress: &'a Progress,
    /// Set once the application's worker holds no device any more.
    pub application_left: OnceLock<()>,
    pub packages_known: OnceLock<()>,
    pub health_told: Once,
}

impl Run<'_> {
    /// Nothing else of ours may run while a device is timed.
    pub fn await_quiet(&self) {
        self.packages_known.wait();
        self.application_left.wait();
    }

    /// For when the first device has run a kernel, or has failed to.
    pub fn tell_health(&self) {
        self.health_told.call_once(|| self.progress.say(&format!("So far: {}", self.store.health_so_far().title)));
    }

    /// Records a first attempt at a context, after a second one if it was refused, and what else needs only a context.
    pub fn record_context(
        &self,
        worker: &mut Worker,
        Route { reported, local }: Route<DeviceIndex>,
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

    /// Makes a context with each device that was not measured, and lets the driver exit.
    pub fn finish(&self, access: &mut Access) {
        let unopened: Vec<_> = self
            .store
            .read(|report| report.devices().filter(|at| at.device.context.is_none()).map(|at| at.index).collect());
        for route in access.devices(&unopened) {
            let context = access.worker.ask(CreateContext(route.local));
            self.record_context(&mut access.worker, route, context);
        }
        access.worker.exit();
        self.store.save_trace(&mut access.worker, access.driver);
    }
}
