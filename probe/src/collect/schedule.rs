//! Shares one device's units among several workers, because compilers use one core each.

use super::access::{Access, Route};
use super::job::Job;
use super::run::Run;
use super::timing;
use super::units::{BASIC_CHECKS, RARE_MODES, Unit, units};
use crate::inventory::CreateContext;
use crate::measure::{KernelMultiple, RunCheck};
use crate::worker::{Patience, Worker};
use crate::{resources, setup};
use clscope_shared::property::KERNEL_WORK_GROUP_MULTIPLE;
use clscope_shared::report::{CheckId, Device, DeviceIndex, DeviceKind, Failure, Value, Version};
use std::collections::VecDeque;
use std::sync::{Mutex, OnceLock};

/// How many hangs one device's measurements may cost: enough for one function to hang in every row.
const HANGS: u32 = 12;
const MOST_WORKERS: usize = 8;
/// Generous room for a driver with its compiler and context, on the host and on the device.
const MEMORY_PER_WORKER: u64 = 2 << 30;

/// What came of the first steps on a device.
#[derive(Clone, PartialEq)]
enum Start {
    RunsKernels,
    Broken,
    /// Perhaps only because a helper got its context first.
    ContextRefused(Failure),
}

pub fn measure(run: &Run, access: &mut Access, route: Route<DeviceIndex>) {
    let Run { plan, store, progress, .. } = *run;
    let device = store.device(route.reported);
    let workers = worker_count(&device);
    let job =
        Job { plan, store, progress, device, reported: route.reported, local: route.local, suspects: Mutex::default() };
    let driver = access.driver;
    let worker = &mut access.worker;
    worker.patience = Patience::new(plan.timeout, HANGS, Some(plan.budget));
    job.blank_rows("the run ended first");

    let units = units(plan, &job.device, workers);
    progress.stage(job.device.name(), units.iter().map(|unit| unit.weight(plan)).sum());
    // One sweep keeps all of a CPU busy, and rows then finish one by one instead of all at the end.
    let is_gpu = job.device.kind() == Some(DeviceKind::Gpu);
    let (last, shared): (VecDeque<_>, VecDeque<_>) = units.into_iter().partition(|unit| unit.is_sweep() && !is_gpu);
    let queue = Mutex::new(shared);
    let start = match work_with_helpers(run, &job, &queue, worker, driver, workers - 1) {
        // The helpers have gone by now, so this attempt is the one that counts.
        Start::ContextRefused(refusal) => begin(run, &job, worker, Err(refusal)),
        start => start,
    };
    if start == Start::RunsKernels {
        work(&job, &queue, worker, driver);
        work(&job, &Mutex::new(last), worker, driver);
        if plan.times_devices() {
            run.await_quiet();
            timing::time(&job, worker);
        }
    }
    // The budget was this device's, and the worker goes on to others.
    worker.patience = Patience::new(plan.timeout, HANGS, None);
    store.save_trace(worker, driver);
}

/// The helpers make their contexts at once, and then wait to hear whether the device runs kernels.
fn work_with_helpers(
    run: &Run,
    job: &Job,
    queue: &Mutex<VecDeque<Unit>>,
    worker: &mut Worker,
    driver: Option<usize>,
    helpers: usize,
) -> Start {
    let announced_start = OnceLock::new();
    std::thread::scope(|threads| {
        for _ in 0..helpers {
            let (mut helper, patience, start) = (worker.sibling(), worker.patience.clone(), &announced_start);
            // NVIDIA's driver opens eight channels for each context, one at a time across all processes.
            helper.scope.variable = Some(("CUDA_DEVICE_MAX_CONNECTIONS", "1"));
            resources::spawn(threads, move || {
                // A device may refuse more contexts, which says nothing against it.
                let has_queue = helper.attempt(RunCheck::new(job.local, CheckId::Queue, &job.device)).is_ok();
                if has_queue {
                    // A compiler's first build is its slowest, and this runs nothing.
                    let _ = helper.attempt(KernelMultiple(job.local));
                }
                if has_queue && *start.wait() == Start::RunsKernels {
                    helper.patience = patience;
                    work(job, queue, &mut helper, driver);
                    helper.kill();
                    job.store.save_trace(&mut helper, driver);
                }
            });
        }
        let start = match worker.ask(CreateContext(job.local)) {
            Err(refusal @ Failure::Error { .. }) => Start::ContextRefused(refusal),
            context => begin(run, job, worker, context),
        };
        announced_start.get_or_init(|| start.clone());
        if start == Start::RunsKernels {
            if job.plan.times_devices() {
                work_until(2 * helpers + RARE_MODES.len(), job, queue, worker, driver);
                timing::rehearse(job, worker);
            }
            work(job, queue, worker, driver);
        }
        start
    })
}

/// Takes the first steps on a device, from a first attempt at a context.
fn begin(run: &Run, job: &Job, worker: &mut Worker, context: Result<(), Failure>) -> Start {
    run.record_context(worker, Route { reported: job.reported, local: job.local }, context);
    let is_broken = || job.edit(|device| device.broken_by().is_some());
    for check in BASIC_CHECKS {
        if !is_broken() {
            job.check(check, worker);
        }
    }
    run.tell_health();
    if is_broken() {
        if job.edit(|device| device.passed(&CheckId::Queue)) == Some(true) {
            // If only the optimiser is at fault, that is worth knowing.
            job.check(CheckId::KernelUnoptimised, worker);
        }
        job.blank_rows("the device does not run a trivial kernel");
        return Start::Broken;
    }
    if job.device.is_at_least(Version(1, 1)) {
        let multiple = worker.ask(KernelMultiple(job.local)).map(Value::Number);
        job.edit(|device| device.answers.record(KERNEL_WORK_GROUP_MULTIPLE, multiple));
    }
    Start::RunsKernels
}

fn work(job: &Job, queue: &Mutex<VecDeque<Unit>>, worker: &mut Worker, driver: Option<usize>) {
    work_until(0, job, queue, worker, driver);
}

/// Stops when only so many units are left.
fn work_until(left: usize, job: &Job, queue: &Mutex<VecDeque<Unit>>, worker: &mut Worker, driver: Option<usize>) {
    let lock = || queue.lock().expect("nothing panics while holding it");
    let next = || {
        let mut queue = lock();
        if queue.len() > left { queue.pop_front() } else { None }
    };
    while let Some(unit) = next() {
        let retries = job.run(unit, worker);
        lock().extend(retries);
        job.store.save_trace(worker, driver);
    }
}

pub fn worker_count(device: &Device) -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let on_device = match device.kind() {
        Some(DeviceKind::Cpu) => u64::MAX,
        _ => device.answers.number("CL_DEVICE_GLOBAL_MEM_SIZE").unwrap_or(0),
    };
    cores.min((on_device.min(setup::available_memory()) / MEMORY_PER_WORKER) as usize).clamp(1, MOST_WORKERS)
}
