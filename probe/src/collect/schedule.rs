//! Shares one device's units among several workers, because compilers use one core each.

use super::units::{BASIC_CHECKS, Job, Unit};
use super::{Access, Plan, Progress, Store, save_trace};
use crate::measure::{KernelMultiple, RunCheck};
use crate::setup;
use crate::worker::{Patience, Worker};
use clscope_shared::measured::CHECKS;
use clscope_shared::property::KERNEL_WORK_GROUP_MULTIPLE;
use clscope_shared::report::{Device, DeviceIndex, DeviceKind, Failure, Value, Version};
use std::collections::VecDeque;
use std::sync::Mutex;

/// How many hangs one device's measurements may cost: enough for one function to hang in every row.
const HANGS: u32 = 12;
const MOST_WORKERS: usize = 8;
/// Generous room for a driver with its compiler and context, on the host and on the device.
const MEMORY_PER_WORKER: u64 = 2 << 30;

pub fn measure(
    access: &mut Access,
    reported: DeviceIndex,
    local: DeviceIndex,
    plan: &Plan,
    store: &Store,
    progress: &Progress,
) {
    let device = store.edit_device(reported, |device| device.clone());
    let workers = worker_count(&device);
    let job = Job { plan, store, progress, device, reported, local, suspects: Mutex::default() };
    let (worker, driver) = (&mut access.worker, access.driver);
    worker.patience = Patience::new(plan.timeout, HANGS, Some(plan.budget));
    let blank = |reason: &str| {
        store.edit_device(reported, |device| device.precision = job.blank_rows(&Failure::skipped(reason)))
    };
    blank("the run ended first");

    let units = job.units(workers);
    progress.stage(job.device.name(), units.iter().map(|unit| unit.weight(plan)).sum());
    let is_broken = || store.read(|report| report.device(reported).is_some_and(|at| at.device.broken_by().is_some()));
    for check in &CHECKS[..BASIC_CHECKS] {
        if !is_broken() {
            job.check(check, worker);
        }
    }
    if is_broken() {
        // If only the optimiser is at fault, that is worth knowing.
        job.check(&CHECKS[BASIC_CHECKS], worker);
        blank("the device does not run a trivial kernel");
        return access.save_trace(store);
    }
    if job.device.is_at_least(Version(1, 1)) {
        let multiple = worker.ask(KernelMultiple(local)).map(Value::Number);
        store.edit_device(reported, |device| device.answers.record(KERNEL_WORK_GROUP_MULTIPLE, multiple));
    }

    // One sweep keeps all of a CPU busy, and rows then finish one by one instead of all at the end.
    let is_gpu = job.device.kind() == Some(DeviceKind::Gpu);
    let (last, shared): (VecDeque<_>, VecDeque<_>) = units.into_iter().partition(|unit| unit.is_sweep() && !is_gpu);
    let queue = Mutex::new(shared);
    std::thread::scope(|threads| {
        for mut helper in (1..workers).map(|_| worker.sibling()).collect::<Vec<_>>() {
            let (job, queue) = (&job, &queue);
            threads.spawn(move || {
                // A device may refuse more contexts, which says nothing against it.
                if helper.attempt(RunCheck::new(local, CHECKS[0].id, &job.device)).is_ok() {
                    work(job, queue, &mut helper, driver);
                    helper.kill();
                    save_trace(&mut helper, driver, store);
                }
            });
        }
        work(&job, &queue, worker, driver);
    });
    work(&job, &Mutex::new(last), worker, driver);
}

fn work(job: &Job, queue: &Mutex<VecDeque<Unit>>, worker: &mut Worker, driver: Option<usize>) {
    let lock = || queue.lock().expect("nothing panics while holding it");
    let next = || lock().pop_front();
    while let Some(unit) = next() {
        let retries = job.run(unit, worker);
        lock().extend(retries);
        save_trace(worker, driver, job.store);
    }
}

fn worker_count(device: &Device) -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let on_device = match device.kind() {
        Some(DeviceKind::Cpu) => u64::MAX,
        _ => device.answers.number("CL_DEVICE_GLOBAL_MEM_SIZE").unwrap_or(0),
    };
    cores.min((on_device.min(setup::available_memory()) / MEMORY_PER_WORKER) as usize).clamp(1, MOST_WORKERS)
}
