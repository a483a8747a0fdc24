//! Runs one kernel's captured launches, in a worker.

use super::outputs::Output;
use crate::capture::{Access, Argument, Blob, FILTER_NEAREST, Kernel, Launch};
use crate::cl::{self, Arg, Compute, Parameter};
use crate::source::{Layout, MISSING_INCLUDE, without_source};
use crate::worker::{Request, Session};
use clscope_shared::report::{Deviation, DeviceIndex, Failure, KernelResults, significant};
use clscope_shared::spellings::Activity;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};
use xxhash_rust::xxh3::Xxh3;

const MOST_REPEATS: usize = 8;
/// A launch is repeated once, and then for as long as this lasts.
const REPEATING: Duration = Duration::from_millis(500);

#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    pub device: DeviceIndex,
    pub source: String,
    pub options: String,
    pub kernel: Kernel,
    /// Of the source's own types. Absent where the driver cannot name its parameters' types.
    pub layouts: Option<BTreeMap<String, Layout>>,
    pub samples_nearest: bool,
    pub folder: PathBuf,
}

/// The kernel as the program built it: repeated, timed and held against the captured results.
#[derive(Serialize, Deserialize)]
pub struct Examine(pub Job);

#[derive(Serialize, Deserialize)]
pub struct DigestVariant {
    pub job: Job,
    /// Where the program left the work-group size open, the largest that fits and is no more than this is taken.
    pub largest_group: Option<usize>,
}

struct Runner<'a> {
    job: &'a Job,
    compute: Rc<Compute>,
    kernel: cl::Kernel,
    parameters: Vec<Option<Parameter>>,
}

impl<'a> Runner<'a> {
    fn new(job: &'a Job, session: &mut Session) -> cl::Result<Self> {
        let program =
            session.program(job.device, job.source.clone(), job.options.clone()).map_err(told_without_source)?;
        let (compute, kernel) = (session.compute(job.device)?, program.kernel(&job.kernel.name)?);
        let parameter = |index| job.layouts.as_ref().and_then(|_| compute.parameter(&kernel, index as u32).ok());
        let parameters = (0..job.kernel.launches[0].arguments.len()).map(parameter).collect();
        Ok(Self { job, compute, kernel, parameters })
    }

    fn content(&self, blob: Blob) -> cl::Result<Vec<u8>> {
        let read = std::fs::read(self.job.folder.join(blob.file()));
        read.map_err(|error| Failure::skipped(format!("the unpacked capture cannot be read: {error}")))
    }

    fn parameter(&self, index: usize) -> Option<&Parameter> {
        self.parameters.get(index)?.as_ref()
    }

    fn layout(&self, argument: usize) -> Option<Layout> {
        let name = self.parameter(argument)?.type_name.replace("unsigned ", "u").replace('*', " ");
        let name = name.split_whitespace().next_back()?;
        Layout::of(name).or(self.job.layouts.as_ref()?.get(name).copied())
    }

    /// Gives what it may have written, and how long it took.
    fn run(&self, launch: &Launch, largest_group: Option<usize>) -> cl::Result<(Vec<Output>, Duration)> {
        let compute = &self.compute;
        let mut memories = Vec::new();
        for memory in &launch.memories {
            let content = self.content(memory.before)?;
            memories.push(match memory.image {
                Some(image) => compute.image(memory.access, image, &content)?,
                None => compute.buffer(memory.access, &content)?,
            });
        }
        let (mut arguments, mut parts, mut samplers) = (Vec::new(), BTreeMap::new(), Vec::new());
        for (place, argument) in launch.arguments.iter().enumerate() {
            arguments.push(match *argument {
                Argument::Value { ref bytes } => self.value(place, bytes)?,
                Argument::Size { bytes } => Arg::Local(bytes),
                Argument::Memory { index, bytes, .. } if bytes == launch.memories[index].bytes => memories[index].arg(),
                Argument::Memory { index, offset, bytes } => {
                    let part = compute.sub_buffer(&memories[index], offset, bytes)?;
                    parts.entry((index, offset, bytes)).or_insert(part).arg()
                }
                Argument::Sampler { is_normalised, addressing, filter } => {
                    let filter = if self.job.samples_nearest { FILTER_NEAREST } else { filter };
                    samplers.push(compute.sampler(is_normalised, addressing, filter)?);
                    samplers[samplers.len() - 1].arg()
                }
            });
        }
        compute.set_arguments(&self.kernel, &arguments)?;
        let local = match largest_group {
            Some(largest) if launch.local.is_empty() => {
                group(&launch.global, largest.min(compute.work_group_limit(&self.kernel)?))
            }
            _ => launch.local.clone(),
        };
        let started = Instant::now();
        compute.launch_range(&self.kernel, &launch.offset, &launch.global, &local)?;
        let took = started.elapsed();
        let mut outputs = Vec::new();
        for (index, memory) in launch.memories.iter().enumerate().filter(|(_, own)| own.access != Access::ReadOnly) {
            let bytes = match memory.image {
                Some(image) => compute.read_image(&memories[index], image.region)?,
                None => compute.read(&memories[index])?,
            };
            let shows_it = |own: &Argument| matches!(own, Argument::Memory { index: own, .. } if *own == index);
            let argument = launch.arguments.iter().position(shows_it).unwrap_or(0);
            outputs.push(Output::new(argument, memory, self.layout(argument), bytes));
        }
        Ok((outputs, took))
    }

    /// An object that an extension made looks like a number to the watcher, and its address means nothing here.
    fn value(&self, place: usize, bytes: &[u8]) -> cl::Result<Arg> {
        let is_object = |own: &Parameter| !own.is_private || ["sampler_t", "queue_t"].contains(&own.type_name.as_str());
        if self.parameter(place).is_some_and(is_object) && bytes.iter().any(|byte| *byte != 0) {
            return Err(Failure::skipped(format!("argument {place} was an object that a capture cannot hold")));
        }
        Ok(Arg::Bytes(bytes.into()))
    }
}

fn told_without_source(failure: Failure) -> Failure {
    match failure {
        Failure::Error { log: Some(log), .. } if log.contains(MISSING_INCLUDE) => {
            Failure::skipped("its source includes a file that was not found when it was captured")
        }
        Failure::Error { call, code, name, log } => {
            Failure::Error { call, code, name, log: log.map(|log| without_source(&log)) }
        }
        other => other,
    }
}

fn group(global: &[usize], largest: usize) -> Vec<usize> {
    let first = (1..=largest).rfind(|size| global[0].is_multiple_of(*size)).unwrap_or(1);
    [first, 1, 1][..global.len()].into()
}

fn add(hash: &mut Xxh3, outputs: &[Output]) {
    outputs.iter().for_each(|output| hash.update(&output.bytes));
}

fn text(hash: &Xxh3) -> String {
    format!("{:016x}", hash.digest())
}

impl Request for Examine {
    type Reply = KernelResults;

    fn activity(&self) -> Activity {
        Activity::other(format!("replaying {}", self.0.kernel.name))
    }

    fn serve(self, session: &mut Session) -> cl::Result<KernelResults> {
        let (runner, mut hash) = (Runner::new(&self.0, session)?, Xxh3::new());
        let mut results = KernelResults { repeats_agree: true, ..KernelResults::default() };
        let mut largest: BTreeMap<usize, Deviation> = BTreeMap::new();
        for launch in &self.0.kernel.launches {
            let (outputs, mut fastest) = runner.run(launch, None)?;
            let started = Instant::now();
            for _ in (0..MOST_REPEATS).take_while(|done| *done == 0 || started.elapsed() < REPEATING) {
                let (again, took) = runner.run(launch, None)?;
                results.repeats_agree &= again == outputs;
                fastest = fastest.min(took);
            }
            results.seconds = results.seconds.max(significant(fastest.as_secs_f64(), 3));
            results.is_compared |= launch.has_results;
            add(&mut hash, &outputs);
            for output in &outputs {
                let Some(after) = output.captured else { continue };
                let Some(found) = output.deviation(runner.content(after)?) else { continue };
                if largest.get(&output.argument).is_none_or(|known| known.size() < found.size()) {
                    let name = runner.parameter(output.argument).map(|own| own.name.clone());
                    largest.insert(output.argument, Deviation { ordinal: launch.ordinal, name, ..found });
                }
            }
        }
        Ok(KernelResults { digest: text(&hash), deviations: largest.into_values().collect(), ..results })
    }
}

impl Request for DigestVariant {
    type Reply = String;

    fn activity(&self) -> Activity {
        Activity::other(format!("replaying a variant of {}", self.job.kernel.name))
    }

    fn serve(self, session: &mut Session) -> cl::Result<String> {
        let (runner, mut hash) = (Runner::new(&self.job, session)?, Xxh3::new());
        for launch in &self.job.kernel.launches {
            add(&mut hash, &runner.run(launch, self.largest_group)?.0);
        }
        Ok(text(&hash))
    }
}
