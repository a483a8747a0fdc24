//! Visits every text of a report. Each struct is taken apart in full, so that a new field does not compile until it is here.

use crate::property::{self, Kind};
use crate::report::*;
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq)]
pub enum Text {
    /// A path, a log or a message.
    Free,
    /// The name of a thing, in which a bare user or host name would be a coincidence.
    Name,
    /// A UUID or LUID.
    Identifier,
}

pub fn each_text(report: &mut Report, visit: &mut dyn FnMut(&mut String, Text)) {
    // The label is its author's choice, and only reports that were read from a file have additions.
    let Report {
        format: _,
        version: _,
        label: _,
        additions: _,
        source,
        host,
        system,
        loader,
        drivers,
        application,
        platforms,
        clues,
        run,
        replay,
    } = report;
    let mut walk = Walk(visit);
    platforms.iter_mut().for_each(|platform| walk.platform(platform));
    host.iter_mut().for_each(|host| walk.host(host));
    system.iter_mut().for_each(|system| walk.system(system));
    loader.iter_mut().for_each(|loader| walk.loader(loader));
    drivers.iter_mut().for_each(|driver| walk.driver(driver));
    application.iter_mut().for_each(|view| walk.application(view));
    walk.source(source);
    run.iter_mut().for_each(|run| walk.run(run));
    replay.iter_mut().for_each(|replay| walk.replay(replay));
    clues.iter_mut().for_each(|clue| walk.clue(clue));
}

pub(super) struct Walk<'a>(&'a mut dyn FnMut(&mut String, Text));

impl Walk<'_> {
    pub(super) fn free<'t>(&mut self, texts: impl IntoIterator<Item = &'t mut String>) {
        texts.into_iter().for_each(|text| self.0(text, Text::Free));
    }

    pub(super) fn names<'t>(&mut self, texts: impl IntoIterator<Item = &'t mut String>) {
        texts.into_iter().for_each(|text| self.0(text, Text::Name));
    }

    pub(super) fn keys<V>(&mut self, map: &mut BTreeMap<String, V>, kind: Text) {
        let visited = std::mem::take(map).into_iter().map(|(mut key, value)| {
            self.0(&mut key, kind);
            (key, value)
        });
        *map = visited.collect();
    }

    fn failures<'t>(&mut self, failures: impl IntoIterator<Item = &'t mut Failure>) {
        for failure in failures {
            match failure {
                Failure::Error { call, code: _, name, log } => {
                    self.names([call, name]);
                    self.free(log);
                }
                Failure::System { message } => self.free([message]),
                Failure::Crashed { call, how } => self.names([call, how]),
                Failure::TimedOut { call, seconds: _ } => self.names([call]),
                Failure::BadReply { detail } | Failure::WrongResult { detail } => self.names([detail]),
                Failure::Unsupported { reason } | Failure::Skipped { reason } => self.names([reason]),
                Failure::Unknown => {}
            }
        }
    }

    pub(super) fn attempts<'t, T: 't>(
        &mut self,
        attempts: impl IntoIterator<Item = &'t mut Attempt<T>>,
        visit: fn(&mut Self, &mut T),
    ) {
        for attempt in attempts {
            match attempt {
                Attempt::Ok(value) => visit(self, value),
                Attempt::Failed(failure) => self.failures([failure]),
            }
        }
    }

    fn source(&mut self, source: &mut Source) {
        let Source { kind: _, completion: _, level: _, probe_version, created, specification, lines, pending } = source;
        self.names([probe_version, created, specification].into_iter().flatten());
        if let Some(ImportedLines { understood: _, not_understood: _, kept }) = lines {
            self.free(kept);
        }
        for PendingCall { driver, during, call, seconds: _ } in pending {
            self.free(driver);
            self.names([during, call]);
        }
    }

    fn clue(&mut self, clue: &mut Clue) {
        match clue {
            Clue::CallFailed(FailedCall { call, code: _, bytes: _, global_size: _, local_size: _ }) => self.names(call),
            Clue::BuildLog { log } => self.free([log]),
            Clue::NoLoader { library } => self.free(library),
            Clue::DriverNotLoaded { driver, message } => self.free(driver.iter_mut().chain([message])),
            Clue::LoaderLacks { symbol: name } | Clue::ClinfoDied { how: name } => self.names([name]),
            Clue::PciGpu { vendor_id: _, name } | Clue::RocmGpu { name } => self.names([name]),
            Clue::DeviceSkipped { program, device, reason: _ } => self.names([program, device]),
            Clue::NoPlatform | Clue::LlvmClash | Clue::RocmFailed { fault: _ } | Clue::Unknown => {}
        }
    }

    fn host(&mut self, Host { os, kernel, architecture, cpu, logical_cores: _, memory_bytes: _ }: &mut Host) {
        self.names([os, cpu].into_iter().flatten().chain([architecture]));
        // A kernel that was built on the machine may be named after it.
        self.free(kernel);
    }

    fn system(&mut self, system: &mut System) {
        let System {
            environment,
            sandboxes: _,
            privileged: _,
            groups,
            memory_limits,
            gpus,
            device_nodes,
            cache_folders,
            unregistered_drivers,
            headers,
            not_looked_at: _,
        } = system;
        self.keys(environment, Text::Name);
        self.free(environment.values_mut().chain(groups));
        self.keys(memory_limits, Text::Name);
        for Gpu { address, vendor_id: _, device_id: _, kernel_driver, name, driver_version, problem: _ } in gpus {
            self.names([address].into_iter().chain(kernel_driver).chain(name).chain(driver_version));
        }
        for PathAccess { path, group, error, denied: _ } in device_nodes.iter_mut().chain(cache_folders) {
            self.free([path].into_iter().chain(group).chain(error));
        }
        for UnregisteredDriver { path, gpu_vendor_id: _ } in unregistered_drivers {
            self.free([path]);
        }
        for Header { path, version } in headers {
            self.free([path, version]);
        }
    }

    fn loader(&mut self, loader: &mut Loader) {
        let Loader {
            failure,
            path,
            kind: _,
            name,
            vendor,
            version,
            opencl_version,
            exported_version,
            reads_variables,
            vendors_folder,
            shadows,
            layers,
            passes_over: _,
        } = loader;
        self.failures(failure);
        self.names(
            [name, vendor, version, opencl_version, exported_version].into_iter().flatten().chain(reads_variables),
        );
        self.free(path.iter_mut().chain(vendors_folder).chain(shadows).chain(layers));
    }

    fn driver(&mut self, driver: &mut Driver) {
        let Driver { registration: _, registered_at, library, path, package, state, after_system_cxx, trace } = driver;
        self.failures(after_system_cxx);
        self.free([registered_at, library].into_iter().chain(path));
        self.names(package);
        match state {
            DriverState::Unreadable { error } => self.free([error]),
            DriverState::NotLoadable { failure } => self.failures([failure]),
            DriverState::NoPlatform { failure } => self.failures(failure),
            DriverState::NotTried
            | DriverState::Disabled
            | DriverState::Empty
            | DriverState::Loaded
            | DriverState::Unknown => {}
        }
        self.trace(trace);
    }

    fn trace(&mut self, Trace { incidents, output, libraries }: &mut Trace) {
        for Incident { during, failure } in incidents {
            self.names([during]);
            self.failures([failure]);
        }
        self.free([output].into_iter().chain(libraries));
    }

    fn application(&mut self, view: &mut ApplicationView) {
        let ApplicationView { failure, default_platform, null_platform, load_errors, trace } = view;
        self.failures(failure);
        self.keys(null_platform, Text::Name);
        self.names(default_platform.iter_mut().chain(null_platform.values_mut()));
        self.keys(load_errors, Text::Free);
        self.free(load_errors.values_mut());
        self.trace(trace);
    }

    fn answers(&mut self, Answers { properties, errors }: &mut Answers) {
        for (name, value) in properties.iter_mut() {
            let is_identifier = property::find(name).is_some_and(|row| matches!(row.kind, Kind::Identifier(_)));
            match value {
                Value::Text(text) => self.0(text, if is_identifier { Text::Identifier } else { Text::Name }),
                Value::Names(names) | Value::Flags { raw: _, names } => self.names(names),
                Value::Versioned(entries) => {
                    self.names(entries.iter_mut().flat_map(|Versioned { name, version }| [name, version]))
                }
                Value::Bool(_) | Value::Number(_) | Value::Numbers(_) | Value::Unknown(_) => {}
            }
        }
        self.failures(errors.values_mut());
    }

    fn platform(&mut self, Platform { driver: _, hidden: _, answers, devices_failure, devices }: &mut Platform) {
        self.answers(answers);
        self.failures(devices_failure);
        devices.iter_mut().for_each(|device| self.device(device));
    }

    fn device(&mut self, device: &mut Device) {
        let Device {
            hidden: _,
            answers,
            context,
            opengl_sharing,
            image_formats,
            checks,
            behaviour,
            interpolation,
            speed,
            programs,
            precision,
        } = device;
        self.answers(answers);
        self.attempts(context.iter_mut().chain(opengl_sharing), |_, ()| {});
        self.attempts(image_formats.values_mut(), |walk, formats| walk.names(formats));
        self.attempts(checks.values_mut(), |_, _: &mut Option<u64>| {});
        self.attempts(behaviour.values_mut(), |walk, outcomes| walk.names(outcomes.values_mut()));
        self.attempts(interpolation.values_mut(), |_, _: &mut Interpolation| {});
        self.attempts(speed.values_mut(), |_, _: &mut Timing| {});
        self.keys(programs, Text::Name);
        for UserProgram { options, source_digest, build, uses } in programs.values_mut() {
            self.source_use(uses);
            self.free([options]);
            self.names([source_digest]);
            self.attempts([build], |walk, UserBuild { log, kernels: _ }| walk.free(log));
        }
        precision.iter_mut().for_each(|row| self.precision(row));
    }

    fn precision(&mut self, row: &mut PrecisionRow) {
        let PrecisionRow {
            function,
            float: _,
            mode: _,
            coverage: _,
            scalar,
            limit: _,
            options,
            input_set,
            sweep,
            profile: _,
            vector,
            other_widths,
        } = row;
        self.names([function, options].into_iter().chain(input_set).chain(other_widths.values_mut()));
        for form in [scalar].into_iter().chain(vector) {
            let Accuracy {
                digest,
                failure,
                max_ulp: _,
                verdict: _,
                share_of_limit: _,
                worst: _,
                violation: _,
                special: _,
            } = form;
            self.names(digest);
            self.failures(failure);
        }
        if let Some(Sweep { inputs: _, range: _, reference: _, fallback_reason }) = sweep {
            self.free(fallback_reason);
        }
    }
}
