//! A capture's kernels, read and ready to be replayed.

use super::requests::Job;
use super::stand_ins;
use super::variants::{Changes, options_with, source_with, usual_changes, variants};
use crate::capture::{Argument, Blob, Capture, FILTER_LINEAR, Kernel};
use crate::source::{self, Layout, Options, Outline};
use anyhow::Result;
use clscope_shared::report::{Change, DeviceIndex, Located, Replay, ReplayKernel};
use std::collections::BTreeMap;
use std::sync::Arc;

pub struct Subjects {
    pub capture: Capture,
    pub kernels: Vec<Subject>,
    /// The report's part, before any device has run.
    pub blank: Replay,
}

pub struct Subject {
    pub kernel: Kernel,
    program: Arc<Program>,
    /// All of the usual changes that can matter to it.
    pub all: Changes,
    pub variants: Vec<Changes>,
}

struct Program {
    source: String,
    options: Options,
    outline: Outline,
    layouts: BTreeMap<String, Layout>,
    uses: clscope_shared::report::SourceUse,
}

impl Subjects {
    pub fn new(capture: Capture) -> Result<Self> {
        let manifest = &capture.manifest;
        let mut blank = Replay {
            program: manifest.program.clone(),
            captured_on: manifest.devices.clone(),
            stand_ins: stand_ins::digest(),
            left_out: manifest.left_out.clone(),
            ..Replay::default()
        };
        let (mut kernels, mut programs) = (Vec::new(), BTreeMap::<(Blob, &str), Arc<Program>>::new());
        for kernel in &manifest.kernels {
            let key = (kernel.source, kernel.options.as_str());
            let program = match programs.get(&key) {
                Some(program) => program.clone(),
                None => Arc::new(Program::new(capture.source(kernel)?, &kernel.options)),
            };
            programs.insert(key, program.clone());
            let reach = program.outline.reach(&kernel.name);
            let mut arguments = kernel.launches.iter().flat_map(|launch| &launch.arguments);
            let is_linear = arguments.any(|own| matches!(own, Argument::Sampler { filter: FILTER_LINEAR, .. }));
            let all = usual_changes(&reach, &program.options, is_linear);
            let variants = variants(&all, reach.has_floats);
            blank.kernels.push(ReplayKernel {
                name: kernel.name.clone(),
                inputs: format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&serde_json::to_vec(kernel)?)),
                launches: kernel.launches.iter().map(|launch| launch.ordinal).collect(),
                options: program.options.switches.join(" "),
                uses: Some(program.uses.clone()),
                calls: reach.calls,
                linear_samplers: reach.linear_samplers,
                contraction_on: program.outline.contraction_on.clone(),
                runs: Vec::new(),
            });
            kernels.push(Subject { kernel: kernel.clone(), program, all, variants });
        }
        Ok(Self { capture, kernels, blank })
    }

    /// `local` is the device's index in its worker.
    pub fn job(&self, subject: &Subject, changes: &Changes, at: Located, local: DeviceIndex) -> Job {
        let Program { source, options, layouts, .. } = &*subject.program;
        let is_native = self.capture.manifest.devices.iter().any(|own| own.platform == at.platform.name().trim());
        Job {
            device: local,
            source: source_with(source, changes),
            options: options_with(options, changes, at.device, is_native),
            kernel: subject.kernel.clone(),
            layouts: at.device.is_at_least(clscope_shared::report::Version(1, 2)).then(|| layouts.clone()),
            samples_nearest: changes.contains(&Change::NearestSampling),
            folder: self.capture.folder().into(),
        }
    }
}

impl Program {
    fn new(source: String, options: &str) -> Self {
        let options = Options::read(options);
        let outline = Outline::of(&source, &options.without_paths());
        let uses = source::uses(&source, &options.without_paths(), None);
        Self { source, options, layouts: outline.layouts(), outline, uses }
    }
}

impl Subject {
    /// Equal for kernels that can share a build.
    pub fn program_key(&self) -> (Blob, &str) {
        (self.kernel.source, &self.kernel.options)
    }

    pub fn leaves_groups_open(&self) -> bool {
        self.kernel.launches.iter().any(|launch| launch.local.is_empty())
    }
}
