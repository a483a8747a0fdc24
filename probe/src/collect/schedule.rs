//! Shares one device's units among several workers, because compilers use one core each.

use super::job::Job;
use super::units::{BASIC_CHECKS, Unit, units};
use super::{Access, Run, save_trace, timing};
use crate::inventory::CreateContext;
use crate::measure::{KernelMultiple, RunCheck};
use crate::setup;
use crate::worker::{Patience, Worker};
use clscope_shared::property::KERNEL_WORK_GROUP_MULTIPLE;
use clscope_shared::report::{CheckId, Device, DeviceIndex, DeviceKind, Failure, Value, Version};
use std::collections::VecDeque;
use std::sync::{Mutex, OnceLock};

/// How many hangs one device's measurements may cost: enough for one function to hang in every row.
const HANGS: u32 = 12;
const MOST_WORKERS: usize = 8;
/// Generous room for a driver with its compiler and context, on the host and on the device.
const MEMORY_PER_WORKER: u64 = 2 << 30;

pub fn measure(run: &Run, access: &mut Access, reported: DeviceIndex, local: DeviceIndex) {
    let Run { plan, store, progress, .. } = *run;
    let device = store.device(reported);
    let workers = worker_count(&device);
    let job = Job { plan, store, progress, device, reported, local, suspects: Mutex::default() };
    let (worker, driver) = (&mut access.worker, access.driver);
    worker.patience = Patience::new(plan.timeout, HANGS, Some(plan.budget));
    job.blank_rows("the run ended first");

    let units = units(plan, &job.device, workers);
    progress.stage(job.device.name(), units.iter().map(|unit| unit.weight(plan)).sum());
    // One sweep keeps all of a CPU busy, and rows then finish one by one instead of all at the end.
    let is_gpu = job.device.kind() == Some(DeviceKind::Gpu);
    let (last, shared): (VecDeque<_>, VecDeque<_>) = units.into_iter().partition(|unit| unit.is_sweep() && !is_gpu);
    let (queue, may_help) = (Mutex::new(shared), OnceLock::new());
    let refusal = std::thread::scope(|threads| {
        for mut helper in (1..workers).map(|_| worker.sibling()).collect::<Vec<_>>() {
            let (job, queue, may_help, patience) = (&job, &queue, &may_help, worker.patience.clone());
            threads.spawn(move || {
                // A device may refuse more contexts, which says nothing against it.
                if helper.attempt(RunCheck::new(local, CheckId::Queue, &job.device)).is_ok() && *may_help.wait() {
                    helper.patience = patience;
                    work(job, queue, &mut helper, driver);
                    helper.kill();
                    save_trace(&mut helper, driver, store);
                }
            });
        }
        let context = worker.ask(CreateContext(local));
        let is_refused = matches!(context, Err(Failure::Error { .. }));
        if *may_help.get_or_init(|| !is_refused && begin(run, &job, worker, context.clone())) {
            work(&job, &queue, worker, driver);
            if plan.times_devices() {
                timing::rehearse(&job, worker);
            }
        }
        is_refused.then_some(context)
    });
    if refusal.map_or(*may_help.wait(), |refusal| begin(run, &job, worker, refusal)) {
        work(&job, &queue, worker, driver);
        work(&job, &Mutex::new(last), worker, driver);
        if plan.times_devices() {
            run.await_quiet();
            timing::time(&job, worker);
        }
    }
    // The budget was this device's, and the worker goes on to others.
    worker.patience = Patience::new(plan.timeout, HANGS, None);
    save_trace(worker, driver, store);
}

/// Takes the first steps on a device, and says whether it runs kernels at all.
fn begin(run: &Run, job: &Job, worker: &mut Worker, context: Result<(), Failure>) -> bool {
    run.record_context(worker, job.reported, job.local, context);
    let is_broken = || job.edit(|device| device.broken_by().is_some());
    for check in BASIC_CHECKS {
        if !is_broken() {
            job.check(check, worker);
        }
    }
    if is_broken() {
        if job.edit(|device| device.passed(&CheckId::Queue)) == Some(true) {
            // If only the optimiser is at fault, that is worth knowing.
            job.check(CheckId::KernelUnoptimised, worker);
        }
        job.blank_rows("the device does not run a trivial kernel");
        return false;
    }
    if job.device.is_at_least(Version(1, 1)) {
        let multiple = worker.ask(KernelMultiple(job.local)).map(Value::Number);
        job.edit(|device| device.answers.record(KERNEL_WORK_GROUP_MULTIPLE, multiple));
    }
    true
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
