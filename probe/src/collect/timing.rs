//! Times one device, within a fixed budget.

use super::job::Job;
use crate::measure::MeasureSpeed;
use crate::worker::{Patience, Worker};
use clscope_shared::report::{Attempt, Failure, SpeedId};
use std::time::Duration;

/// Leaves time to end the worker within 3 s. Whatever is still to be compiled counts too.
const BUDGET: Duration = Duration::from_millis(2800);

fn request(job: &Job, id: &SpeedId) -> Result<MeasureSpeed, Failure> {
    match id.float() {
        Some(float) if job.device.advertises(float) != Some(true) => Err(Failure::unsupported(format!("no {id}"))),
        _ => Ok(MeasureSpeed::new(job.local, id.clone(), &job.device)),
    }
}

/// Builds the kernels while other workers are still busy, so that a slow compiler does not take the budget.
pub fn rehearse(job: &Job, worker: &mut Worker) {
    for id in SpeedId::KNOWN {
        let Some(rehearsal) = request(job, id).ok().and_then(MeasureSpeed::rehearsal) else { continue };
        if let Some(fault) = job.ask(worker, rehearsal).err().filter(Failure::was_tried) {
            job.edit(|device| device.speed.insert(id.clone(), Attempt::Failed(fault)));
        }
    }
}

pub fn time(job: &Job, worker: &mut Worker) {
    job.progress.stage(job.device.name(), SpeedId::KNOWN.len() as u64);
    worker.patience = Patience::new(job.plan.timeout, 1, Some(BUDGET));
    let failed_in_rehearsal = job.store.device(job.reported).speed;
    for id in SpeedId::KNOWN.iter().filter(|id| !failed_in_rehearsal.contains_key(id)) {
        let timing = request(job, id).and_then(|request| job.ask(worker, request));
        job.edit(|device| device.speed.insert(id.clone(), timing.into()));
        job.progress.advance(1);
    }
}
