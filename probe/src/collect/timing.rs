//! Times one device, within a fixed budget.

use super::{Access, Run};
use crate::measure::MeasureSpeed;
use crate::worker::Patience;
use clscope_shared::report::{DeviceIndex, Failure};
use clscope_shared::speed::{Measure, SPEEDS};
use std::time::Duration;

const BUDGET: Duration = Duration::from_secs(3);

pub fn time(run: &Run, access: &mut Access, reported: DeviceIndex, local: DeviceIndex) {
    let (device, worker) = (run.store.device(reported), &mut access.worker);
    if device.passed("kernel") != Some(true) {
        return;
    }
    run.progress.stage(device.name(), SPEEDS.len() as u64);
    run.progress.doing("measuring speed".into());
    // Compiling comes first and apart, so that a slow compiler does not take the budget.
    worker.patience = Patience::new(run.plan.timeout, 1, Some(run.plan.budget / 4));
    let rehearsed = SPEEDS.each_ref().map(|speed| {
        let request = MeasureSpeed::new(local, speed, &device);
        match speed.measure {
            Measure::Throughput(float) if device.advertises(float) != Some(true) => {
                Err(Failure::unsupported(format!("no {}", speed.id)))
            }
            Measure::Throughput(_) | Measure::MemoryBandwidth | Measure::LaunchLatency => {
                worker.ask(request.rehearsal()).map(|_| request)
            }
            _ => Ok(request),
        }
    });
    worker.patience = Patience::new(run.plan.timeout, 1, Some(BUDGET));
    for (speed, request) in SPEEDS.iter().zip(rehearsed) {
        let timing = request.and_then(|request| worker.ask(request));
        run.store.edit_device(reported, |device| device.speed.insert(speed.id.into(), timing.into()));
        run.progress.advance(1);
    }
    worker.patience = Patience::new(run.plan.timeout, 1, None);
}
