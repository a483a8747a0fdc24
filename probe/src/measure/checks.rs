//! Builds, runs and verifies one small kernel for each claim.

use crate::cl::{self, Arg, Compute, Kernel};
use crate::worker::{Request, Session};
use clscope_shared::math::FloatType;
use clscope_shared::report::{CheckId, Device, DeviceIndex, Failure, Version};
use clscope_shared::spellings::Activity;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

macro_rules! source {
    ($name:literal) => {
        include_str!(concat!("../../kernels/checks/", $name, ".cl"))
    };
}

const ITEMS: usize = 256;
const GROUP: usize = 64;
/// A seed and a number of rounds.
const KNOWN_INPUT: [u32; 2] = [0x9e37_79b9, 7];
/// More than any device has, in case a driver claims something absurd.
const LARGEST_GROUP: usize = 1 << 16;

fn known_answers(count: usize) -> impl Iterator<Item = u32> {
    let step = |state: u32, round| (state ^ (state >> 15)).wrapping_mul(0x2c1b_3c6d).wrapping_add(round);
    (0..count as u32).map(move |item| (0..KNOWN_INPUT[1]).fold(KNOWN_INPUT[0].wrapping_add(item), step))
}

fn verify(results: &[u32], expected: impl IntoIterator<Item = u32>) -> cl::Result<Option<u64>> {
    match results.iter().zip(expected).enumerate().find(|(_, (result, expected))| *result != expected) {
        Some((item, (result, expected))) => {
            Err(Failure::WrongResult { detail: format!("item {item} is {result}, not {expected}") })
        }
        None => Ok(None),
    }
}

#[derive(Serialize, Deserialize)]
pub struct RunCheck {
    device: DeviceIndex,
    id: CheckId,
    /// The largest one-dimensional work-group that the device advertises.
    largest_group: usize,
    /// The options under which the device's sub-group functions exist.
    sub_group_options: String,
}

impl RunCheck {
    pub fn new(index: DeviceIndex, id: CheckId, device: &Device) -> Self {
        let along_first =
            device.answers.numbers("CL_DEVICE_MAX_WORK_ITEM_SIZES").and_then(|sizes| sizes.first().copied());
        let largest_group = device.answers.number("CL_DEVICE_MAX_WORK_GROUP_SIZE").into_iter().chain(along_first).min();
        // Only Intel's extension brings sub-groups to OpenCL C 1.2.
        let newest =
            device.c_versions().and_then(|versions| versions.into_iter().rfind(|version| *version >= Version(2, 0)));
        let sub_group_options = newest.map(|version| format!("-cl-std=CL{version}")).unwrap_or_default();
        Self { device: index, id, largest_group: largest_group.unwrap_or(1) as usize, sub_group_options }
    }

    pub fn trivial(index: DeviceIndex) -> Self {
        Self::new(index, CheckId::Kernel, &Device::default())
    }
}

impl Request for RunCheck {
    type Reply = Option<u64>;

    fn activity(&self) -> Activity {
        Activity::other(format!("the check \"{}\"", self.id))
    }

    fn serve(self, session: &mut Session) -> cl::Result<Option<u64>> {
        let mut build = |source: &str, options: &str| {
            session.kernel(self.device, source, options).map(|(compute, kernel)| Built { compute, kernel })
        };
        let same = |value| std::iter::repeat(value);
        let with_pragma = |float: FloatType, source| [float.pragma(), source].concat();
        match &self.id {
            CheckId::Queue => session.compute(self.device).map(|_| None),
            CheckId::Kernel => verify(&build(source!("known_answer"), "")?.apply(&KNOWN_INPUT)?, known_answers(ITEMS)),
            CheckId::KernelUnoptimised => {
                verify(&build(source!("known_answer"), "-cl-opt-disable")?.apply(&KNOWN_INPUT)?, known_answers(ITEMS))
            }
            CheckId::Fp64 => {
                verify(&build(&with_pragma(FloatType::F64, source!("fp64")), "")?.apply(&[1, 3, 1])?, same(3))
            }
            CheckId::Fp64WithoutPragma => verify(&build(source!("fp64"), "")?.apply(&[1, 3, 1])?, same(3)),
            CheckId::Fp16 => {
                verify(&build(&with_pragma(FloatType::F16, source!("fp16")), "")?.apply(&[6, 7])?, same(48))
            }
            CheckId::Atomics32 => verify(&build(source!("atomics_32"), "")?.apply(&[3])?, [3 * ITEMS as u32]),
            CheckId::Atomics64 => {
                let sum = ITEMS as u64 * u64::from(u32::MAX);
                verify(&build(source!("atomics_64"), "")?.apply(&[u32::MAX])?, bytemuck::cast::<_, [u32; 2]>(sum))
            }
            CheckId::SubGroups => {
                let sizes = build(source!("sub_groups"), &self.sub_group_options)?.apply(&[3])?;
                verify(&sizes, same(sizes[0].max(1))).map(|_| Some(sizes[0].into()))
            }
            CheckId::Images => build(source!("image_read"), "")?.read_image(),
            CheckId::Image3dWrites => build(source!("image_3d_write"), "")?.write_cube(),
            CheckId::WorkGroup => build(source!("known_answer"), "")?.largest_launch(self.largest_group),
            CheckId::BarrierWorkGroup => build(source!("barrier"), "")?.barrier(self.largest_group),
            id => {
                let version = id.language().ok_or_else(|| Failure::skipped("unknown check"))?;
                let seen = build(source!("language"), &format!("-cl-std=CL{version}"))?.apply(&[0])?[0];
                let seen = Version(seen / 100, seen / 10 % 10);
                // Before 1.2 the macro may be defined as anything.
                let honoured = seen == version || version < Version(1, 2);
                honoured
                    .then_some(None)
                    .ok_or(Failure::WrongResult { detail: format!("it was compiled as OpenCL C {seen}") })
            }
        }
    }
}

struct Built {
    compute: Rc<Compute>,
    kernel: Rc<Kernel>,
}

impl Built {
    fn apply(&self, input: &[u32]) -> cl::Result<Vec<u32>> {
        let Self { compute, kernel } = self;
        self.apply_in_groups(input, ITEMS, compute.group_size(kernel, GROUP)?)
    }

    fn apply_in_groups(&self, input: &[u32], items: usize, group: usize) -> cl::Result<Vec<u32>> {
        let Self { compute, kernel } = self;
        let (input, output) = (compute.upload(input)?, compute.zeroed(items)?);
        compute.run(kernel, &[input.arg(), output.arg()], items, group)?;
        compute.read(&output)
    }

    fn read_image(&self) -> cl::Result<Option<u64>> {
        let Self { compute, kernel } = self;
        let pixels: Vec<_> = (0..ITEMS).map(|at| [1, at as u8, 2, 3]).collect();
        let (image, output) = (compute.image_row(opencl_sys::CL_UNSIGNED_INT8, &pixels)?, compute.zeroed(ITEMS)?);
        compute.run(kernel, &[image.arg(), output.arg()], ITEMS, 1)?;
        verify(&compute.read(&output)?, 0..)
    }

    fn write_cube(&self) -> cl::Result<Option<u64>> {
        const SIDE: usize = 4;
        let Self { compute, kernel } = self;
        let image = compute.image_cube(SIDE)?;
        compute.run(kernel, &[image.arg()], SIDE.pow(3), 1)?;
        verify(&compute.read_image(&image, [SIDE; 3])?.iter().map(|pixel| pixel[0] as u32).collect::<Vec<_>>(), 0..)
    }

    /// A kernel may legally be held to less than the device advertises. NVIDIA says so and runs it anyway.
    fn largest_launch(&self, advertised: usize) -> cl::Result<Option<u64>> {
        let launch = |group: usize| {
            verify(&self.apply_in_groups(&KNOWN_INPUT, group, group)?, known_answers(group)).map(|_| Some(group as u64))
        };
        let advertised = advertised.clamp(1, LARGEST_GROUP);
        launch(advertised).or_else(|refusal| match self.compute.work_group_limit(&self.kernel)? {
            limit if limit < advertised => launch(limit),
            _ => Err(refusal),
        })
    }

    fn barrier(&self, advertised: usize) -> cl::Result<Option<u64>> {
        let Self { compute, kernel } = self;
        let group = compute.work_group_limit(kernel)?.min(advertised.clamp(1, LARGEST_GROUP));
        let output = compute.zeroed(group)?;
        compute.run(kernel, &[output.arg(), Arg::Local(group)], group, group)?;
        verify(&compute.read(&output)?, (0..group as u32).rev().map(|item| item % 256)).map(|_| Some(group as u64))
    }
}

/// `CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE` of the trivial kernel.
#[derive(Serialize, Deserialize)]
pub struct KernelMultiple(pub DeviceIndex);

impl Request for KernelMultiple {
    type Reply = u64;

    fn activity(&self) -> Activity {
        Activity::other("a query")
    }

    fn serve(self, session: &mut Session) -> cl::Result<u64> {
        let (compute, kernel) = session.kernel(self.0, source!("known_answer"), "")?;
        compute.kernel_info(&kernel, opencl_sys::CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE)
    }
}
