//! Looks at each driver alone, and at all together as a program would, and reconciles the two.

use super::access::{Access, Route};
use super::matching::{self, Placed, Read, Seen};
use super::second_look::{self, binding};
use super::{Application, Plan, Store};
use crate::inventory::{self, *};
use crate::setup::{self, AskLoaderName, IdentifyLoader};
use crate::worker::{Patience, Scope, Worker};
use crate::{resources, stop};
use clscope_shared::report::*;
use std::thread;

/// How many hangs one driver's inventory may cost.
const HANGS: u32 = 4;

/// What one driver gave alone, with the worker that still has it.
struct Alone {
    access: Access,
    platforms: Vec<Platform>,
}

/// What a process with all drivers saw.
struct Together {
    view: ApplicationView,
    seen: Vec<Seen>,
}

pub fn discover(plan: &Plan, store: &Store) -> (Vec<Access>, Application) {
    let mut scope = Scope { loader: plan.loader.clone(), ..Scope::default() };
    let new_worker = |scope: Scope| Worker::new(scope, Patience::new(plan.timeout, HANGS, None));

    let identified = new_worker(scope.clone()).attempt(IdentifyLoader(plan.loader.clone()));
    let mut loader = identified.unwrap_or_else(|failure| Loader { failure: Some(failure), ..Loader::default() });
    let drivers = setup::registered_drivers(&mut loader);
    scope.learn(&loader);
    store.edit(|report| {
        report.loader = Some(loader.clone());
        report.drivers = drivers.clone();
    });

    let mut application = new_worker(scope.clone());
    let (alone, Together { view, seen }) = thread::scope(|threads| {
        let mut started = Vec::new();
        for (index, driver) in drivers.iter().enumerate().filter(|(_, driver)| driver.state == DriverState::NotTried) {
            let (worker, loader) = (new_worker(scope.with_only(&driver.library)), &loader);
            started.extend(resources::spawn(threads, move || try_alone(worker, index, loader, store)));
        }
        let together = look_as_application(&mut application, &loader);
        name_loader(&mut application, &loader, &together.view, store);
        (started.into_iter().map(join).collect(), together)
    });
    // A driver that gets no thread may just list nothing.
    resources::rule_out_shortage();

    let drivers = store.read(|report| report.drivers.clone());
    let accesses = reconcile(alone, &seen, &drivers, application.sibling(), store);
    store.edit(|report| {
        if stop::reason().is_none() {
            report.application = Some(view);
        }
        report.system.iter_mut().for_each(|system| setup::add_unregistered_drivers(system, &drivers));
    });
    explain_hidden(&mut application, store);
    store.save_trace(&mut application, None);
    let device_counts = seen.iter().map(|seen| seen.device_names.len()).collect();
    (accesses, Application { worker: application, device_counts })
}

/// A loader starts its drivers before it answers, so it is asked where they have started, or where it has none.
fn name_loader(application: &mut Worker, loader: &Loader, view: &ApplicationView, store: &Store) {
    let reply = match (&loader.failure, &view.failure) {
        (None, None) => application.attempt(AskLoaderName),
        (None, Some(_)) if application.scope.loader_isolates => {
            let mut driverless = application.sibling();
            driverless.scope = application.scope.with_only("/dev/null");
            driverless.attempt(AskLoaderName)
        }
        _ => return,
    };
    let [name, vendor, version, opencl_version] = reply.unwrap_or_default();
    store.edit(|report| report.loader = Some(Loader { name, vendor, version, opencl_version, ..loader.clone() }));
}

fn join<T>(thread: thread::ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn try_alone(mut worker: Worker, index: usize, loader: &Loader, store: &Store) -> Alone {
    let mut driver = store.read(|report| report.drivers[index].clone());
    let mut platforms = Vec::new();
    match load_and_count(&mut worker, &mut driver, loader) {
        Err(state) => driver.state = state,
        Ok(count) => {
            platforms.extend(
                (0..count)
                    .map(|local| Platform { driver: Some(index), ..inventory::read_platform(&mut worker, local) }),
            );
            driver.trace.libraries = worker.attempt(ListLibraries).unwrap_or_default();
            driver.state = DriverState::Loaded;
        }
    }
    store.edit(|report| {
        report.drivers[index] = driver;
        // In their final order later. Until then, another driver's hang must not keep these off the disk.
        report.platforms.extend(platforms.iter().cloned());
    });
    store.save_trace(&mut worker, Some(index));
    second_look::after_system_cxx(&worker, index, &platforms, store);
    second_look::at_empty_pocl(&worker, index, &platforms, store);
    Alone { access: Access { worker, driver: Some(index), platforms: Vec::new() }, platforms }
}

/// Finds the driver's file, and gives the number of its platforms or the reason why there are none to read.
fn load_and_count(worker: &mut Worker, driver: &mut Driver, loader: &Loader) -> Result<usize, DriverState> {
    driver.path = setup::file_of_driver(&driver.library);
    match worker.ask(LoadLibrary(driver.library.clone(), binding(loader.kind))) {
        Ok(path) => driver.path = path,
        Err(Failure::Skipped { .. }) => return Err(DriverState::NotTried),
        Err(failure) => return Err(DriverState::NotLoadable { failure }),
    }
    if loader.failure.is_some() {
        return Err(DriverState::NotTried);
    }
    match worker.ask(CountPlatforms) {
        Ok(0) => Err(DriverState::NoPlatform { failure: None }),
        Ok(count) => Ok(count),
        Err(Failure::Skipped { .. }) => Err(DriverState::NotTried),
        Err(failure) => Err(DriverState::NoPlatform { failure: Some(failure) }),
    }
}

fn look_as_application(worker: &mut Worker, loader: &Loader) -> Together {
    let mut together = Together { view: ApplicationView::default(), seen: Vec::new() };
    if loader.failure.is_some() {
        return together;
    }
    match worker.ask(CountPlatforms) {
        Err(failure) => together.view.failure = Some(failure),
        Ok(count) => {
            let behind_icd = matches!(loader.kind, Some(LoaderKind::OclIcd | LoaderKind::Khronos));
            together.seen = (0..count).map(|platform| see_platform(worker, platform, behind_icd)).collect();
            together.view.trace.libraries = worker.attempt(ListLibraries).unwrap_or_default();
        }
    }
    together
}

fn see_platform(worker: &mut Worker, platform: usize, behind_icd: bool) -> Seen {
    let devices = worker.ask(CountDevices { platform }).unwrap_or(0);
    let library = if behind_icd { worker.attempt(PlatformLibrary { platform }).unwrap_or_default() } else { None };
    let mut query = |object, name: &str| worker.ask(Query { object, name: name.into() }).ok();
    Seen {
        name: query(Object::Platform(platform), "CL_PLATFORM_NAME"),
        version: query(Object::Platform(platform), "CL_PLATFORM_VERSION"),
        library,
        device_names: (0..devices)
            .map(|device| query(Object::Device(DeviceIndex { platform, device }), "CL_DEVICE_NAME"))
            .collect(),
    }
}

/// Puts the platforms into the report in their final order. One that no driver gave alone is read through `with_all`.
fn reconcile(alone: Vec<Alone>, seen: &[Seen], drivers: &[Driver], mut with_all: Worker, store: &Store) -> Vec<Access> {
    let library_of = |driver: Option<usize>| drivers[driver?].path.clone();
    let (mut accesses, mut read) = (Vec::new(), Vec::new());
    for (worker, Alone { access, platforms }) in alone.into_iter().enumerate() {
        for (local, platform) in platforms.into_iter().enumerate() {
            read.push(Read { library: library_of(platform.driver), platform, worker, local });
        }
        accesses.push(access);
    }
    let mut order = Vec::new();
    for (local, paired) in matching::pair(seen, &read).into_iter().enumerate() {
        order.push(paired.unwrap_or(read.len()));
        if paired.is_none() {
            let driver = drivers.iter().position(|driver| driver.path.is_some() && driver.path == seen[local].library);
            let platform = Platform { driver, ..inventory::read_platform(&mut with_all, local) };
            read.push(Read { library: library_of(driver), platform, worker: accesses.len(), local });
        }
    }
    accesses.push(Access { worker: with_all, driver: None, platforms: Vec::new() });

    let mut platforms = Vec::new();
    for Placed { read, is_repeat } in matching::lay_out(seen, &order, &read, stop::reason().is_none()) {
        if !is_repeat {
            accesses[read.worker].platforms.push(Route { reported: platforms.len(), local: read.local });
        }
        platforms.push(read.platform);
    }
    store.edit(|report| {
        for driver in platforms.iter().filter_map(|platform| platform.driver) {
            report.drivers[driver].state = DriverState::Loaded;
        }
        report.platforms = platforms;
    });
    accesses
}

/// Loaders drop a driver that fails to load without a word, so this asks the system why.
fn explain_hidden(application: &mut Worker, store: &Store) {
    let libraries: Vec<String> = store.read(|report| {
        let survived = report.application.as_ref().is_some_and(|view| view.failure.is_none());
        let hidden = report.platforms.iter().filter(|platform| platform.hidden && survived);
        hidden.filter_map(|platform| Some(report.driver_of(platform)?.library.clone())).collect()
    });
    for library in libraries {
        let loaded = application
            .attempt(CountPlatforms)
            .and_then(|_| application.attempt(LoadLibrary(library.clone(), binding(application.scope.loader_kind))));
        if let Err(Failure::System { message }) = loaded {
            store.edit(|report| report.application.as_mut().map(|view| view.load_errors.insert(library, message)));
        }
    }
}
