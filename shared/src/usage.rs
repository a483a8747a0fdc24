//! What a program or a `--kernel` file uses, and what of that a device lacks.

use crate::math::FloatType;
use crate::property::display::bytes;
use crate::report::{Change, Device, Mode, ReplayKernel, Report, Run, RunImage, SourceUse, Version};
use crate::words::{series, sizes};
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Usage<'a> {
    pub source: SourceUse,
    /// Whether some source lets the compiler fuse `a*b+c`.
    pub may_fuse: bool,
    pub options: BTreeSet<&'a str>,
    runs: Vec<&'a Run>,
}

/// Something that was used, and that a device does not have.
pub struct Lack {
    /// Completes "the program uses ...".
    pub what: String,
    /// Completes "..., which the device ...", as in "lacks" or "allows 1 GiB".
    pub but: String,
    /// The row of the device that shows it.
    pub key: String,
    /// Programs often ask for a limit and keep within it.
    pub is_limit: bool,
}

impl<'a> Usage<'a> {
    /// `None` if nothing was built in any of the reports.
    pub fn of(reports: impl IntoIterator<Item = &'a Report>) -> Option<Self> {
        let (mut usage, mut has_built) = (Self::default(), false);
        for report in reports {
            let of_files = report.devices().flat_map(|at| at.device.programs.values());
            let of_files = of_files.filter(|file| file.uses.is_some()).map(|file| (&file.options, &file.uses));
            let builds = report.run.iter().flat_map(|run| &run.builds);
            let builds = builds.filter(|build| build.origin != crate::report::BuildOrigin::Linked);
            let replayed = report.replay.iter().flat_map(|replay| &replay.kernels);
            let mut variants = replayed.clone().flat_map(|kernel| &kernel.runs).flat_map(|run| &run.variants);
            usage.source.linear_sampler |= variants.any(|variant| variant.changes.contains(&Change::NearestSampling));
            let replayed = replayed.map(|kernel| (&kernel.options, &kernel.uses));
            for (options, uses) in builds.map(|build| (&build.options, &build.uses)).chain(of_files).chain(replayed) {
                usage.add(options, uses.as_ref());
                has_built = true;
            }
            usage.runs.extend(&report.run);
        }
        usage.source.linear_sampler |= usage.runs.iter().any(|run| run.linear_sampler);
        usage.source.is_partial |= usage.runs.iter().any(|run| run.is_incomplete);
        has_built.then_some(usage)
    }

    /// Only what worked, since a program that tries a feature and goes on without it does not need it.
    pub fn proven_by(run: &'a Run) -> Self {
        let mut usage = Self { runs: vec![run], ..Self::default() };
        let launched = run.kernels_by_name();
        for build in run.builds.iter().filter(|build| build.code == 0) {
            if build.kernels.iter().any(|kernel| launched.contains_key(kernel.as_str())) {
                usage.add(&build.options, build.uses.as_ref());
            }
        }
        usage
    }

    pub fn of_kernel(kernel: &'a ReplayKernel) -> Self {
        let mut usage = Self::default();
        usage.add(&kernel.options, kernel.uses.as_ref());
        usage
    }

    fn add(&mut self, options: &'a str, uses: Option<&SourceUse>) {
        self.options.extend(options.split_whitespace().filter(|option| option.starts_with("-cl-")));
        let Some(uses) = uses else { return self.source.is_partial = true };
        let all = &mut self.source;
        all.needs.extend(uses.needs.iter().cloned());
        all.extensions.extend(uses.extensions.iter().cloned());
        all.types.extend(uses.types.iter().cloned());
        all.built_ins.extend(uses.built_ins.iter().cloned());
        all.linear_sampler |= uses.linear_sampler;
        all.is_partial |= uses.is_partial;
        self.may_fuse |= !uses.types.is_empty() && !uses.pragmas.contains("FP_CONTRACT OFF");
    }

    pub fn has_type(&self, float: FloatType) -> bool {
        self.source.types.contains(float.c_name())
    }

    pub fn has_mode(&self, mode: &Mode) -> bool {
        *mode == Mode::Default || self.options.contains(mode.build_option())
    }

    pub fn languages(&self) -> impl Iterator<Item = Version> {
        self.options.iter().filter_map(|option| Version::find(option.strip_prefix("-cl-std=CL")?))
    }

    pub fn has_images(&self) -> bool {
        self.images().next().is_some() || self.source.built_ins.iter().any(|name| name.contains("_image"))
    }

    fn images(&self) -> impl Iterator<Item = &RunImage> {
        self.runs.iter().flat_map(|run| &run.images)
    }

    /// What the device is known to lack, features first.
    pub fn lacked_by(&self, device: &Device) -> Vec<Lack> {
        let lack = |what: String, key: &str| Lack { what, but: "lacks".into(), key: key.into(), is_limit: false };
        let mut lacks = Vec::new();
        for need in &self.source.needs {
            let (has, what, key) = match need.as_str() {
                "cl_khr_fp64" => {
                    (device.computes_in(FloatType::F64), "double precision (fp64)", FloatType::F64.config_property())
                }
                "cl_khr_fp16" => (device.computes_in(FloatType::F16), "half precision (fp16)", "cl_khr_fp16"),
                name => (device.lists_feature(name), name, name),
            };
            lacks.extend((has == Some(false)).then(|| lack(what.into(), key)));
        }
        // Some compilers take a version that their device does not list.
        let takes = |version| {
            let check = crate::report::CheckId::KNOWN.iter().find(|check| check.language() == Some(version));
            check.and_then(|check| device.passed(check)).or(device.has_language(version))
        };
        for version in self.languages().filter(|version| takes(*version) == Some(false)) {
            lacks.push(lack(format!("OpenCL C {version}"), "CL_DEVICE_OPENCL_C_VERSION"));
        }
        if self.images().next().is_some() && device.answers.is_true("CL_DEVICE_IMAGE_SUPPORT") == Some(false) {
            lacks.push(lack("images".into(), "CL_DEVICE_IMAGE_SUPPORT"));
        }
        let missing: Vec<_> = self.images().filter(|image| has_format(device, image) == Some(false)).collect();
        if let Some(first) = missing.first() {
            let formats = series(missing.iter().map(|image| format_name(&image.format)), 2);
            lacks.push(lack(format!("images of the format {formats}"), &format!("formats/{} read", first.kind)));
        }
        lacks.extend(self.limits(device));
        lacks
    }

    fn limits(&self, device: &Device) -> Vec<Lack> {
        let kernels = || self.runs.iter().flat_map(|run| &run.kernels);
        let group =
            kernels().flat_map(|kernel| kernel.shapes.iter().map(|shape| (shape.work_group(), &kernel.name))).max();
        let local = kernels().map(|kernel| (kernel.local_memory_bytes, &kernel.name)).max();
        let mut lacks = Vec::new();
        let mut hold = |key: &str, used: Option<u64>, written: fn(u64) -> String, what: &dyn Fn(String) -> String| {
            if let Some((used, limit)) = used.zip(device.answers.number(key)).filter(|(used, limit)| used > limit) {
                let but = format!("allows {}", written(limit));
                lacks.push(Lack { what: what(written(used)), but, key: key.into(), is_limit: true });
            }
        };
        let most = |measure: fn(&Run) -> u64| self.runs.iter().map(|run| measure(run)).max();
        hold("CL_DEVICE_MAX_MEM_ALLOC_SIZE", most(|run| run.largest_buffer), bytes, &|size| {
            format!("a buffer of {size}")
        });
        hold("CL_DEVICE_GLOBAL_MEM_SIZE", most(|run| run.peak_bytes), bytes, &|size| format!("{size} of memory"));
        let plain = |number: u64| number.to_string();
        if let Some((items, kernel)) = group {
            hold("CL_DEVICE_MAX_WORK_GROUP_SIZE", items, plain, &|items| {
                format!("work-groups of {items} in kernel {kernel}")
            });
        }
        if let Some((size, kernel)) = local {
            hold("CL_DEVICE_LOCAL_MEM_SIZE", size, bytes, &|size| format!("{size} of local memory in kernel {kernel}"));
        }
        for image in self.images().filter(|image| ["2D", "3D"].contains(&image.kind.as_str())) {
            for (size, axis) in image.extent.iter().zip(["WIDTH", "HEIGHT", "DEPTH"]) {
                let key = format!("CL_DEVICE_IMAGE{}_MAX_{axis}", image.kind);
                hold(&key, Some(*size), plain, &|_| format!("images of {}", sizes(&image.extent)));
            }
        }
        lacks
    }
}

/// "CL_RG with CL_UNORM_INT8".
pub fn format_name(format: &str) -> String {
    format!("CL_{}", format.replace(' ', " with CL_"))
}

/// Whether the device lists it for any kind of access. `None` if its formats are not known.
pub fn has_format(device: &Device, image: &RunImage) -> Option<bool> {
    let lists = ["read", "write"].map(|access| device.image_formats.get(&format!("{} {access}", image.kind))?.ok());
    Some([lists[0]?, lists[1]?].iter().any(|formats| formats.contains(&image.format)))
}

impl Lack {
    /// "double precision (fp64), which X lacks".
    pub fn told_of(&self, device: &str) -> String {
        let joint = if self.is_limit { "; " } else { ", which " };
        format!("{}{joint}{device} {}", self.what, self.but)
    }
}
