//! What a program with all drivers loaded gets once it starts making contexts.

use super::Store;
use crate::inventory::CallWithoutPlatform;
use crate::measure::RunCheck;
use crate::worker::Worker;
use clscope_shared::property::display::list;
use clscope_shared::report::{DeviceIndex, Failure};
use clscope_shared::spellings::NullCall;
use opencl_sys::{CL_DEVICE_NOT_FOUND, CL_INVALID_DEVICE_TYPE, CL_INVALID_PLATFORM};

/// Errors that depend on the call alone, and not on who else has the device.
const LASTING_ERRORS: [i32; 3] = [CL_DEVICE_NOT_FOUND, CL_INVALID_PLATFORM, CL_INVALID_DEVICE_TYPE];

pub struct Application {
    pub worker: Worker,
    /// For each platform that it sees.
    pub device_counts: Vec<usize>,
}

impl Application {
    /// Gives the calls that may have failed only because another worker had the device.
    pub fn call_without_platform(&mut self, calls: &[NullCall], store: &Store) -> Vec<NullCall> {
        let mut doubtful = Vec::new();
        for call in calls.iter().filter(|_| !self.device_counts.is_empty()) {
            let reply = self.worker.ask(CallWithoutPlatform(*call));
            let outcome = match &reply {
                Ok(Some(names)) => list(names),
                Ok(None) | Err(Failure::Skipped { .. }) => continue,
                Err(Failure::Error { code, name, .. }) => {
                    if !LASTING_ERRORS.contains(code) {
                        doubtful.push(*call);
                    }
                    name.clone()
                }
                Err(failure) => failure.to_string(),
            };
            store.edit(|report| {
                let Some(view) = &mut report.application else { return };
                if *call == NullCall::PlatformName && reply.is_ok() {
                    view.default_platform = Some(outcome.clone());
                }
                view.null_platform.insert(call.to_string(), outcome);
            });
        }
        doubtful
    }

    /// Drivers that share a compiler may clash only once they use it. Only a crash or a hang counts here.
    /// `measured` are the devices that are also tried alone, without which a crash would prove no clash.
    pub fn build_on_each_platform(&mut self, measured: &[DeviceIndex]) {
        for first in measured.iter().filter(|index| index.device == 0 && self.device_counts.len() > 1) {
            if self.device_counts.get(first.platform).is_some_and(|count| *count > 0) {
                let _ = self.worker.ask(RunCheck::trivial(*first));
            }
        }
    }

    pub fn leave(&mut self, store: &Store) {
        self.worker.kill();
        store.save_trace(&mut self.worker, None);
    }
}
