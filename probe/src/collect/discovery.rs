//! Looks at each driver alone, and at all together as a program would, and reconciles the two.

use super::{Access, Application, Plan, Route, Store};
use crate::inventory::{self, *};
use crate::setup::{self, IdentifyLoader};
use crate::worker::{INTERRUPTED, Patience, Scope, Worker};
use clscope_shared::report::*;
use std::path::Path;
use std::sync::atomic::Ordering;
use std::thread;

/// How many hangs one driver's inventory may cost.
const HANGS: u32 = 4;

/// A platform as the application's worker saw it.
struct Seen {
    name: Option<Value>,
    version: Option<Value>,
    library: Option<String>,
    device_names: Vec<Option<Value>>,
}

/// A worker with its platforms, in its own order.
struct Inventory {
    worker: Worker,
    driver: Option<usize>,
    platforms: Vec<(usize, Platform)>,
}

pub fn discover(plan: &Plan, store: &Store) -> (Vec<Access>, Application) {
    let scope = Scope { loader: plan.loader.clone().map(Into::into), only_driver: None };
    let new_worker = |scope: Scope| Worker::new(scope, Patience::new(plan.timeout, HANGS, None));

    // No driver may run while the loader says who it is.
    let mut driverless = new_worker(scope.with_only(if cfg!(unix) { "/dev/null" } else { "NUL" }));
    let identified = driverless.attempt(IdentifyLoader(plan.loader.clone()));
    let mut loader = identified.unwrap_or_else(|failure| Loader { failure: Some(failure), ..Loader::default() });
    let drivers = setup::registered_drivers(&mut loader);
    store.edit(|report| (report.loader, report.drivers) = (Some(loader.clone()), drivers.clone()));

    let (mut inventories, together) = thread::scope(|threads| {
        let together =
            loader.failure.is_none().then(|| threads.spawn(|| look_as_application(new_worker(scope.clone()), &loader)));
        let alone: Vec<_> = (drivers.iter().enumerate())
            .filter(|(_, driver)| driver.state == DriverState::NotTried)
            .map(|(index, driver)| (index, new_worker(scope.with_only(&driver.library))))
            .map(|(index, worker)| {
                threads.spawn({
                    let loader = &loader;
                    move || try_alone(worker, index, loader, store)
                })
            })
            .collect();
        (alone.into_iter().map(join).collect::<Vec<_>>(), together.map(join))
    });

    let (mut application, view, seen) =
        together.unwrap_or_else(|| (new_worker(scope), ApplicationView::default(), Vec::new()));
    let loaded = store.read(|report| report.drivers.clone());
    let order = arrange(&seen, &loaded, &mut inventories, application.sibling());
    let accesses = publish(inventories, &order, &seen, store);
    store.edit(|report| {
        report.application = (!INTERRUPTED.load(Ordering::Relaxed)).then_some(view);
        report.system.iter_mut().for_each(|system| system.unregistered_drivers = setup::unregistered_drivers(&loaded));
    });
    explain_hidden(&mut application, store);
    super::save_trace(&mut application, None, store);
    let device_counts = seen.iter().map(|seen| seen.device_names.len()).collect();
    (accesses, Application { worker: application, device_counts })
}

fn join<T>(thread: thread::ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn try_alone(mut worker: Worker, index: usize, loader: &Loader, store: &Store) -> Inventory {
    let mut driver = store.read(|report| report.drivers[index].clone());
    let mut platforms = Vec::new();
    driver.path =
        Some(driver.library.clone()).filter(|library| Path::new(library).is_absolute() && Path::new(library).exists());
    let loaded = worker.ask(LoadLibrary(driver.library.clone())).map(|path| driver.path = path);
    driver.state = match loaded.map(|()| setup::can_isolate(loader).then(|| worker.ask(CountPlatforms))) {
        Err(Failure::Skipped { .. }) | Ok(None | Some(Err(Failure::Skipped { .. }))) => DriverState::NotTried,
        Err(failure) => DriverState::NotLoadable { failure },
        Ok(Some(Err(failure))) => DriverState::NoPlatform { failure: Some(failure) },
        Ok(Some(Ok(0))) => DriverState::NoPlatform { failure: None },
        Ok(Some(Ok(count))) => {
            let of_driver =
                |local| (local, Platform { driver: Some(index), ..inventory::read_platform(&mut worker, local) });
            platforms = (0..count).map(of_driver).collect();
            driver.trace.libraries = worker.attempt(ListLibraries).unwrap_or_default();
            DriverState::Loaded
        }
    };
    store.edit(|report| {
        report.drivers[index] = driver;
        // In their final order later. Until then, another driver's hang must not keep these off the disk.
        report.platforms.extend(platforms.iter().map(|(_, platform)| platform.clone()));
    });
    super::save_trace(&mut worker, Some(index), store);
    Inventory { worker, driver: Some(index), platforms }
}

fn look_as_application(mut worker: Worker, loader: &Loader) -> (Worker, ApplicationView, Vec<Seen>) {
    let mut view = ApplicationView::default();
    let count = worker.ask(CountPlatforms).unwrap_or_else(|failure| {
        view.failure = Some(failure);
        0
    });
    let behind_icd = matches!(loader.kind, Some(LoaderKind::OclIcd | LoaderKind::Khronos));
    let seen: Vec<_> = (0..count).map(|platform| see_platform(&mut worker, platform, behind_icd)).collect();
    if view.failure.is_none() {
        view.trace.libraries = worker.attempt(ListLibraries).unwrap_or_default();
    }
    (worker, view, seen)
}

fn see_platform(worker: &mut Worker, platform: usize, behind_icd: bool) -> Seen {
    let devices = worker.ask(CountDevices { platform }).unwrap_or(0);
    let library = behind_icd.then(|| worker.attempt(PlatformLibrary { platform }).ok().flatten()).flatten();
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

/// For each platform that programs see, its inventory and its place there.
/// One that no driver gave alone is read through `together`, whose inventory is appended.
fn arrange(
    seen: &[Seen],
    drivers: &[Driver],
    inventories: &mut Vec<Inventory>,
    together: Worker,
) -> Vec<(usize, usize)> {
    let mut rest = Inventory { worker: together, driver: None, platforms: Vec::new() };
    let mut order: Vec<(usize, usize)> = Vec::new();
    for (local, seen) in seen.iter().enumerate() {
        let is_from = |driver: Option<usize>| {
            seen.library.is_some() && driver.is_some_and(|index| drivers[index].path == seen.library)
        };
        let candidates = inventories.iter().enumerate().flat_map(|(owner, inventory)| {
            let alike = inventory.platforms.iter().enumerate().filter(|(_, (_, platform))| {
                let own = |name| platform.answers.properties.get(name);
                own("CL_PLATFORM_NAME") == seen.name.as_ref() && own("CL_PLATFORM_VERSION") == seen.version.as_ref()
            });
            alike.map(move |(place, _)| (owner, place))
        });
        let unused = candidates.filter(|candidate| !order.contains(candidate));
        let found = unused.min_by_key(|(owner, _)| !is_from(inventories[*owner].driver));
        order.push(found.unwrap_or_else(|| {
            let driver = (0..drivers.len()).find(|index| is_from(Some(*index)));
            rest.platforms.push((local, Platform { driver, ..inventory::read_platform(&mut rest.worker, local) }));
            (inventories.len(), rest.platforms.len() - 1)
        }));
    }
    inventories.push(rest);
    order
}

/// Puts the platforms into the report: first in the programs' order, then those that programs miss.
fn publish(inventories: Vec<Inventory>, order: &[(usize, usize)], seen: &[Seen], store: &Store) -> Vec<Access> {
    let all = inventories
        .iter()
        .enumerate()
        .flat_map(|(owner, own)| (0..own.platforms.len()).map(move |place| (owner, place)));
    let missed = all.filter(|entry| !order.contains(entry));
    let mut routes = vec![Vec::new(); inventories.len()];
    store.edit(|report| {
        let mut platforms: Vec<Platform> = Vec::new();
        for (position, (owner, place)) in order.iter().copied().chain(missed).enumerate() {
            let (local, mut platform) = inventories[owner].platforms[place].clone();
            let path = |platform: &Platform| report.driver_of(platform).and_then(|driver| driver.path.clone());
            let is_repeat = platforms.iter().any(|earlier| {
                earlier.driver != platform.driver
                    && path(earlier) == path(&platform)
                    && earlier.answers == platform.answers
            });
            match seen.get(position) {
                Some(seen) => hide_missing_devices(&mut platform, seen),
                // Khronos's loader takes a library that is registered twice only once.
                None if is_repeat => continue,
                None => platform.hidden = !INTERRUPTED.load(Ordering::Relaxed),
            }
            if !is_repeat {
                routes[owner].push(Route { reported: platforms.len(), local });
            }
            platforms.push(platform);
        }
        for driver in platforms.iter().filter_map(|platform| platform.driver) {
            report.drivers[driver].state = DriverState::Loaded;
        }
        report.platforms = platforms;
    });
    inventories
        .into_iter()
        .zip(routes)
        .map(|(Inventory { worker, driver, .. }, platforms)| Access { worker, driver, platforms })
        .collect()
}

fn hide_missing_devices(platform: &mut Platform, seen: &Seen) {
    let missing = platform.devices.len().saturating_sub(seen.device_names.len());
    let mut devices: Vec<_> = platform.devices.iter_mut().rev().collect();
    devices.sort_by_key(|device| seen.device_names.contains(&device.answers.properties.get("CL_DEVICE_NAME").cloned()));
    devices.into_iter().take(missing).for_each(|device| device.hidden = !INTERRUPTED.load(Ordering::Relaxed));
}

/// Loaders drop a driver that fails to load without a word, so this asks the system why.
fn explain_hidden(application: &mut Worker, store: &Store) {
    let libraries: Vec<String> = store.read(|report| {
        let survived = report.application.as_ref().is_some_and(|view| view.failure.is_none());
        let hidden = report.platforms.iter().filter(|platform| platform.hidden && survived);
        hidden.filter_map(|platform| Some(report.driver_of(platform)?.library.clone())).collect()
    });
    for library in libraries {
        let loaded =
            application.attempt(CountPlatforms).and_then(|_| application.attempt(LoadLibrary(library.clone())));
        if let Err(Failure::System { message }) = loaded {
            store.edit(|report| report.application.as_mut().map(|view| view.load_errors.insert(library, message)));
        }
    }
}
