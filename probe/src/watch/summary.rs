//! Turns the journal's facts into the report's summary of a run.

use super::builds::builds;
use super::folder::Folder;
use super::format::{self, Call, Fact, Header, source_file, unpack};
use super::journal::{Counted, Journal};
use super::kernels::{MOST_KERNELS, kernels, thin_samples};
use super::naming::{call_name, device, image};
use crate::inventory::image_kind_and_access;
use clscope_shared::report::*;
use clscope_shared::{import, names, property};
use std::collections::HashMap;
use std::mem::offset_of;

/// They end as the program does that they start, so that one names the run.
const LAUNCHERS: [&str; 7] = ["env", "nice", "nohup", "stdbuf", "taskset", "time", "timeout"];
const MOST_BUILDS: usize = 64;
const MOST_OF_THE_REST: usize = 32;

pub struct Summariser<'a> {
    blank: Run,
    folder: &'a Folder,
    /// By a source's hash and its options.
    uses: HashMap<(u64, String), Option<SourceUse>>,
}

/// One more than a report keeps is enough to show that there were more.
fn add_new<T: PartialEq>(items: &mut Vec<T>, item: T) {
    if items.len() <= MOST_OF_THE_REST && !items.contains(&item) {
        items.push(item);
    }
}

impl<'a> Summariser<'a> {
    pub fn new(blank: Run, folder: &'a Folder) -> Self {
        Self { blank, folder, uses: HashMap::new() }
    }

    pub fn run(&mut self, journal: &Journal) -> Run {
        let mut run = Run {
            launches: journal.number(offset_of!(Header, launches)),
            allocations: journal.number(offset_of!(Header, allocations)),
            largest_buffer: journal.number(offset_of!(Header, largest_buffer)),
            peak_bytes: journal.number(offset_of!(Header, peak_bytes)),
            is_incomplete: journal.number(offset_of!(Header, is_incomplete)) != 0,
            last_question: unpack(journal.number(offset_of!(Header, last_question))).and_then(question),
            ..self.blank.clone()
        };
        let [mut with_context, mut with_queue, mut with_launch] = Default::default();
        for entry in &journal.entries {
            match &entry.fact {
                Fact::Process { program, loader, .. } => {
                    if LAUNCHERS.contains(&run.program.as_str()) && !program.is_empty() {
                        run.program.clone_from(program);
                    }
                    run.processes += 1;
                    add_new(&mut run.loaders, loader.clone());
                }
                Fact::Driver { library, platforms } => add_new(
                    &mut run.drivers,
                    RunDriver { library: library.clone(), platforms: platforms.clone(), error: None },
                ),
                Fact::DriverFailed { library, message } => add_new(
                    &mut run.drivers,
                    RunDriver { library: library.clone(), platforms: Vec::new(), error: Some(message.clone()) },
                ),
                Fact::Offered { platform, devices } => {
                    // Equal cards have one name, so only a longer list of them is news.
                    for (at, name) in devices.iter().enumerate().take(MOST_OF_THE_REST) {
                        let offered = RunDevice { platform: platform.clone(), name: name.clone() };
                        let earlier = devices[..at].iter().filter(|other| *other == name).count();
                        if run.offered.iter().filter(|known| **known == offered).count() <= earlier {
                            run.offered.push(offered);
                        }
                    }
                }
                Fact::Context { device: own } => add_new(&mut with_context, device(own)),
                Fact::Queue { device: own } => add_new(&mut with_queue, device(own)),
                Fact::Launched { device: own, .. } => add_new(&mut with_launch, device(own)),
                Fact::FormatsAsked { flags, image_type } => {
                    _ = run.formats_asked.insert(image_kind_and_access(*image_type as u32, *flags))
                }
                Fact::ImageMade { image: made } => add_image(&mut run.images, image(made)),
                Fact::SamplerMade { is_linear } => run.linear_sampler |= *is_linear != 0,
                Fact::Failed { failure } => add_failure(&mut run.failures, failure, entry),
                Fact::Notified { message } => add_new(&mut run.messages, message.trim().into()),
                Fact::Build { .. } | Fact::KernelMade { .. } | Fact::KernelName { .. } => {}
                Fact::Shaped { .. } | Fact::Sample { .. } | Fact::Shared { .. } | Fact::NotCaptured { .. } => {}
                Fact::CaptureBegun { .. } | Fact::CaptureEnded { .. } | Fact::CaptureVoid { .. } => {}
            }
        }
        run.chosen = [with_launch, with_queue, with_context]
            .into_iter()
            .find(|devices: &Vec<_>| !devices.is_empty())
            .unwrap_or_default();
        drop_loader_s_questions(&mut run);
        run.kernels = kernels(journal);
        let waited_for = journal.number(offset_of!(Header, waited_for));
        let in_flight = run.kernels.iter().filter(|kernel| kernel.last > waited_for);
        run.in_flight = in_flight.map(|kernel| kernel.name.clone()).take(MOST_OF_THE_REST).collect();
        for (call, kernel) in journal.in_progress() {
            add_new(&mut run.in_progress, RunCall { call: call_name(call as u64), kernel: kernel.map(String::from) });
        }
        let mut builds = builds(journal);
        run.is_incomplete |=
            builds.len() > MOST_BUILDS || run.kernels.len() > MOST_KERNELS || run.failures.len() > 2 * MOST_OF_THE_REST;
        let lists = [run.loaders.len(), run.drivers.len(), run.chosen.len(), run.images.len(), run.messages.len()];
        run.is_incomplete |= lists.into_iter().any(|length| length > MOST_OF_THE_REST);
        keep_ends(&mut builds, MOST_BUILDS);
        keep_ends(&mut run.kernels, MOST_KERNELS);
        keep_ends(&mut run.failures, 2 * MOST_OF_THE_REST);
        thin_samples(&mut run.kernels);
        run.builds =
            builds.into_iter().map(|(build, hash)| RunBuild { uses: self.uses(&build, hash), ..build }).collect();
        run
    }

    fn uses(&mut self, build: &RunBuild, hash: u64) -> Option<SourceUse> {
        let read = || {
            let source = std::fs::read(self.folder.path().join(source_file(hash))).ok()?;
            Some(crate::source::uses(&import::decode(&source), &build.options, Some(".".as_ref())))
        };
        self.uses.entry((hash, build.options.clone())).or_insert_with(read).clone()
    }
}

/// What a program did first shows what it is, and what it did last shows why it ended.
fn keep_ends<T>(items: &mut Vec<T>, most: usize) {
    if items.len() > most {
        items.drain(most / 2..items.len() - most / 2);
    }
}

fn question((call, detail): (Call, u32)) -> Option<Question> {
    Some(match call {
        Call::clGetDeviceIDs => Question::Devices,
        Call::clGetSupportedImageFormats => Question::ImageFormats,
        _ => Question::Property { name: property::device_properties().find(|row| row.code == detail)?.name.into() },
    })
}

fn add_image(images: &mut Vec<RunImage>, image: RunImage) {
    match images.iter_mut().find(|known| known.kind == image.kind && known.format == image.format) {
        Some(known) => known.extent.iter_mut().zip(image.extent).for_each(|(known, size)| *known = size.max(*known)),
        None => add_new(images, image),
    }
}

fn add_failure(failures: &mut Vec<RunFailure>, failure: &format::Failure, entry: &Counted) {
    let types =
        failure.device_type.filter(|types| types.count_ones() < 4).map(|types| names::DEVICE_TYPE.decode(types));
    let new = RunFailure {
        call: call_name(failure.call),
        code: failure.code,
        count: entry.count,
        first: entry.first,
        last: entry.last,
        device: failure.device.as_ref().map(device),
        device_types: types
            .into_iter()
            .flatten()
            .map(|name| name.trim_start_matches("CL_DEVICE_TYPE_").into())
            .collect(),
        bytes: failure.bytes,
        image: failure.image.as_ref().map(image),
        kernel: failure.kernel.clone(),
        shape: failure.shape.clone().map(|shape| Shape { global: shape.global, local: shape.local, count: 1 }),
        arguments: failure
            .arguments
            .iter()
            .map(|own| KernelArgument { index: own.index, name: own.name.clone() })
            .collect(),
        work_group_limit: failure.work_group_limit,
        required_local: failure.required_local.clone(),
        local_memory_bytes: failure.local_memory,
    };
    // Each process has its own entry.
    let is_same = |known: &&mut RunFailure| {
        **known == RunFailure { count: known.count, first: known.first, last: known.last, ..new.clone() }
    };
    match failures.iter_mut().take(2 * MOST_OF_THE_REST).find(is_same) {
        Some(known) => (known.count, known.last) = (known.count.saturating_add(new.count), known.last.max(new.last)),
        None => failures.push(new),
    }
}

/// To sort several platforms, ocl-icd asks each for its GPUs, its CPUs and all its devices.
fn drop_loader_s_questions(run: &mut Run) {
    let platforms: usize = run.drivers.iter().map(|driver| driver.platforms.len()).sum();
    if platforms > 1 && run.loaders.iter().any(|loader| crate::setup::sorts_platforms(loader)) {
        let asked = run.failures.iter_mut().filter(|failure| failure.call == call_name(Call::clGetDeviceIDs as u64));
        asked.for_each(|failure| failure.count = failure.count.saturating_sub(run.processes));
        run.failures.retain(|failure| failure.count > 0);
    }
}
