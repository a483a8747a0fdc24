//! Visits every text about a watched program.

use super::walk::Walk;
use crate::report::*;
use std::collections::BTreeSet;

impl Walk<'_> {
    pub(super) fn run(&mut self, run: &mut Run) {
        let Run {
            program,
            ending,
            stopped_by,
            seconds: _,
            digests: _,
            processes: _,
            loaders,
            drivers,
            offered,
            chosen,
            builds,
            launches: _,
            kernels,
            allocations: _,
            largest_buffer: _,
            peak_bytes: _,
            formats_asked,
            images,
            linear_sampler: _,
            last_question,
            failures,
            messages,
            in_progress,
            stalled_seconds: _,
            in_flight,
            is_incomplete: _,
        } = run;
        self.free(loaders.iter_mut().chain(messages).chain([program]));
        self.names(stopped_by.iter_mut().chain(in_flight));
        self.set(formats_asked);
        match ending {
            Some(Ending::Killed { signal }) => self.names([signal]),
            Some(Ending::Exited { status: _ } | Ending::Unknown) | None => {}
        }
        match last_question {
            Some(Question::Property { name }) => self.names([name]),
            Some(Question::Devices | Question::ImageFormats | Question::Unknown) | None => {}
        }
        for RunDriver { library, platforms, error } in drivers {
            self.free(error.iter_mut().chain([library]));
            self.names(platforms);
        }
        self.run_devices(offered.iter_mut().chain(chosen));
        for RunBuild {
            call,
            origin: _,
            digest,
            options,
            device,
            code: _,
            log,
            count: _,
            seconds: _,
            last: _,
            kernels,
            uses,
        } in builds
        {
            self.names([call, digest]);
            self.free([options, log]);
            self.run_devices([device]);
            self.set(kernels);
            self.source_use(uses);
        }
        for RunKernel {
            name,
            launches: _,
            first: _,
            last: _,
            local_memory_bytes: _,
            shapes: _,
            samples,
            is_unordered: _,
        } in kernels
        {
            self.names([name]);
            for LaunchSample { ordinal: _, position: _, inputs, outputs } in samples {
                self.names(outputs.iter_mut().map(|OutputDigest { argument: _, digest }| digest).chain(inputs));
            }
        }
        self.images(images);
        failures.iter_mut().for_each(|failure| self.run_failure(failure));
        for RunCall { call, kernel } in in_progress {
            self.names(kernel.iter_mut().chain([call]));
        }
    }

    fn run_failure(&mut self, failure: &mut RunFailure) {
        let RunFailure {
            call,
            code: _,
            count: _,
            first: _,
            last: _,
            device,
            device_types,
            bytes: _,
            image,
            kernel,
            shape: _,
            arguments,
            work_group_limit: _,
            required_local: _,
            local_memory_bytes: _,
        } = failure;
        self.names(device_types.iter_mut().chain(kernel).chain([call]));
        self.names(arguments.iter_mut().flat_map(|KernelArgument { index: _, name }| name));
        self.run_devices(device);
        self.images(image);
    }

    pub(super) fn source_use(&mut self, uses: &mut Option<SourceUse>) {
        if let Some(SourceUse { needs, extensions, types, built_ins, pragmas, linear_sampler: _, is_partial: _ }) = uses
        {
            [needs, extensions, types, built_ins, pragmas].into_iter().for_each(|names| self.set(names));
        }
    }

    pub(super) fn run_devices<'t>(&mut self, devices: impl IntoIterator<Item = &'t mut RunDevice>) {
        self.names(devices.into_iter().flat_map(|RunDevice { platform, name }| [platform, name]));
    }

    fn images<'t>(&mut self, images: impl IntoIterator<Item = &'t mut RunImage>) {
        self.names(images.into_iter().flat_map(|RunImage { kind, format, extent: _ }| [kind, format]));
    }

    fn set(&mut self, names: &mut BTreeSet<String>) {
        let mut visited: Vec<_> = std::mem::take(names).into_iter().collect();
        self.names(&mut visited);
        names.extend(visited);
    }
}
