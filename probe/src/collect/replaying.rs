//! Replays a capture on one device. It has workers of its own, since a kernel that strays could spoil the measurements.

use super::access::Route;
use super::run::Run;
use crate::replay::{Changes, DigestVariant, Examine, Subject, Subjects};
use crate::resources;
use crate::worker::{Patience, Request, Scope, Worker};
use clscope_shared::report::{DeviceIndex, Failure, KernelRun, Located, Variant};
use std::collections::{BTreeMap, HashSet, VecDeque};
use std::sync::{Mutex, MutexGuard, OnceLock};

/// Where the program left the work-group size open, sizes up to these are tried.
const GROUP_SIZES: [usize; 2] = [1, 64];

/// One build, and the kernels that run from it.
struct Build<'a> {
    changes: &'a Changes,
    kernels: Vec<usize>,
}

struct Replayer<'a> {
    run: &'a Run<'a>,
    subjects: &'a Subjects,
    at: Located<'a>,
    local: DeviceIndex,
    /// The kernels of which no more variants are tried.
    given_up: Mutex<HashSet<usize>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("nothing panics while holding it")
}

pub fn replay(run: &Run, subjects: &Subjects, scope: &Scope, route: Route<DeviceIndex>, workers: usize) {
    let report = run.store.edit(|report| {
        report.replay.iter_mut().for_each(|replay| replay.devices.push(route.reported));
        report.clone()
    });
    let Some(at) = report.device(route.reported) else { return };
    let replayer = Replayer { run, subjects, at, local: route.local, given_up: Mutex::default() };
    let (builds, kernels) = (Mutex::new(builds(subjects)), subjects.kernels.len());
    run.progress.stage(at.device.name(), (kernels + locked(&builds).len()) as u64);
    let deadline = Patience::new(run.plan.timeout, kernels as u32 + 1, Some(run.plan.budget)).with_crashes(u32::MAX);
    let worker = || Worker::new(scope.clone(), deadline.clone());
    let examined = OnceLock::new();
    std::thread::scope(|threads| {
        for _ in 1..workers {
            resources::spawn(threads, || {
                // A GPU's context takes seconds, and a device may refuse more of them, which says nothing against it.
                let mut helper = worker();
                if helper.attempt(crate::inventory::CreateContext(route.local)).is_ok() {
                    examined.wait();
                    replayer.try_variants(&builds, &mut helper);
                }
            });
        }
        let mut worker = worker();
        (0..kernels).for_each(|index| replayer.examine(index, &mut worker));
        examined.get_or_init(|| ());
        replayer.try_variants(&builds, &mut worker);
    });
}

/// Each kernel's most telling variants come first, in case the time runs out.
fn builds(subjects: &Subjects) -> VecDeque<Build<'_>> {
    static UNCHANGED: Changes = Changes::new();
    let mut shared: BTreeMap<_, (usize, Vec<usize>)> = BTreeMap::new();
    for (index, subject) in subjects.kernels.iter().enumerate() {
        // Work-group sizes are tried with all of the usual changes, even where there are none.
        let unchanged = (subject.all.is_empty() && subject.leaves_groups_open()).then_some(&UNCHANGED);
        for (rank, changes) in unchanged.into_iter().chain(&subject.variants).enumerate() {
            let (first, kernels) = shared.entry((subject.program_key(), changes)).or_insert((rank, Vec::new()));
            *first = rank.min(*first);
            kernels.push(index);
        }
    }
    let mut builds: Vec<_> = shared.into_iter().collect();
    builds.sort_by_key(|(_, (rank, _))| *rank);
    builds.into_iter().map(|((_, changes), (_, kernels))| Build { changes, kernels }).collect()
}

impl Replayer<'_> {
    /// An earlier kernel may have damaged the process or the context, so a failure counts only in a new worker.
    fn ask<R: Request>(&self, worker: &mut Worker, request: impl Fn() -> R) -> Result<R::Reply, Failure> {
        self.run.progress.doing(request().activity().to_string());
        let is_damaging = |failure: &Failure| failure.was_tried() && !failure.is_build_error();
        let was_used = worker.is_started();
        let reply = worker.attempt(request());
        match &reply {
            Err(failure) if is_damaging(failure) => worker.kill(),
            _ => return reply,
        }
        if was_used && !matches!(reply, Err(Failure::TimedOut { .. })) { self.ask(worker, request) } else { reply }
    }

    fn edit(&self, index: usize, edit: impl FnOnce(&mut Vec<KernelRun>)) {
        self.run.store.edit(|report| report.replay.as_mut().map(|replay| edit(&mut replay.kernels[index].runs)));
    }

    fn examine(&self, index: usize, worker: &mut Worker) {
        let job = self.subjects.job(&self.subjects.kernels[index], &Changes::new(), self.at, self.local);
        let outcome = match self.at.device.broken_by() {
            Some(_) => Err(Failure::skipped("the device does not run a trivial kernel")),
            None => self.ask(worker, || Examine(job.clone())),
        };
        if !outcome.as_ref().is_ok_and(|results| results.repeats_agree) {
            locked(&self.given_up).insert(index);
        }
        let run = KernelRun {
            device: self.at.index,
            outcome: outcome.into(),
            depends_on_group_size: None,
            variants: Vec::new(),
        };
        self.edit(index, |runs| runs.push(run));
        self.run.progress.advance(1);
    }

    fn try_variants(&self, builds: &Mutex<VecDeque<Build>>, worker: &mut Worker) {
        let next = || locked(builds).pop_front();
        while let Some(Build { changes, kernels }) = next() {
            for index in kernels.into_iter().filter(|index| !locked(&self.given_up).contains(index)) {
                self.try_variant(index, &self.subjects.kernels[index], changes, worker);
            }
            self.run.progress.advance(1);
        }
    }

    fn try_variant(&self, index: usize, subject: &Subject, changes: &Changes, worker: &mut Worker) {
        let job = self.subjects.job(subject, changes, self.at, self.local);
        let mut digest = |largest_group| {
            if locked(&self.given_up).contains(&index) {
                return Err(Failure::skipped("another variant of it hung"));
            }
            let digest = self.ask(worker, || DigestVariant { job: job.clone(), largest_group });
            locked(&self.given_up).extend(matches!(digest, Err(Failure::TimedOut { .. })).then_some(index));
            digest
        };
        let own = digest(None);
        // With the driver's own math, another size might only select another form of a built-in.
        let mut depends = None;
        if let (Ok(own), true) = (&own, *changes == subject.all && subject.leaves_groups_open()) {
            depends =
                GROUP_SIZES.into_iter().filter_map(|size| digest(Some(size)).ok()).map(|other| other != *own).max();
        }
        self.edit(index, |runs| {
            let Some(run) = runs.last_mut() else { return };
            run.depends_on_group_size = run.depends_on_group_size.or(depends);
            if !changes.is_empty() {
                run.variants.push(Variant { changes: changes.clone(), digest: own.into() });
                run.variants.sort_by(|one, other| one.changes.cmp(&other.changes));
            }
        });
    }
}
