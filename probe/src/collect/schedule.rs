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
use std::sync::{Mutex, OnceLock};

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
    // One sweep keeps all of a CPU busy, and rows then finish one by one instead of all at the end.
    let is_gpu = job.device.kind() == Some(DeviceKind::Gpu);
    let (last, shared): (VecDeque<_>, VecDeque<_>) = units.into_iter().partition(|unit| unit.is_sweep() && !is_gpu);
    let (queue, runs_kernels) = (Mutex::new(shared), OnceLock::new());
    let is_broken = || store.read(|report| report.device(reported).is_some_and(|at| at.device.broken_by().is_some()));
    let passes = |check, worker: &mut Worker| {
        if !is_broken() {
            job.check(check, worker);
        }
        !is_broken()
    };
    // The first worker gets its context first, in case the device allows only one.
    let has_queue = passes(&CHECKS[0], worker);
    let helpers = if has_queue { workers - 1 } else { 0 };
    std::thread::scope(|threads| {
        for mut helper in (0..helpers).map(|_| worker.sibling()).collect::<Vec<_>>() {
            let (job, queue, runs_kernels) = (&job, &queue, &runs_kernels);
            threads.spawn(move || {
                if helper.attempt(RunCheck::new(local, CHECKS[0].id, &job.device)).is_ok() && *runs_kernels.wait() {
                    work(job, queue, &mut helper, driver);
                    helper.kill();
                    save_trace(&mut helper, driver, store);
                }
            });
        }
        if *runs_kernels.get_or_init(|| passes(&CHECKS[1], worker)) {
            if job.device.is_at_least(Version(1, 1)) {
                let multiple = worker.ask(KernelMultiple(local)).map(Value::Number);
                store.edit_device(reported, |device| device.answers.record(KERNEL_WORK_GROUP_MULTIPLE, multiple));
            }
            work(&job, &queue, worker, driver);
        }
    });
    if *runs_kernels.wait() {
        work(&job, &Mutex::new(last), worker, driver);
    } else {
        if has_queue {
            // If only the optimiser is at fault, that is worth knowing.
            job.check(&CHECKS[BASIC_CHECKS], worker);
        }
        blank("the device does not run a trivial kernel");
        access.save_trace(store);
    }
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
