//! A failing call, with those of its arguments that can explain it.

use super::arguments::Value;
use super::kernels::{KERNELS, LOCAL_MEMORY, Sizes};
use super::memory::Request;
use super::seen::Seen;
use crate::driver::Word;
use crate::format::{Argument, Call::*, DeviceName, Fact, Failure};
use crate::raw::text_at;

const NUMBER_OF_ARGUMENTS: Word = 0x1191;
const ARGUMENT_NAME: Word = 0x119a;
const WORK_GROUP_LIMIT: Word = 0x11b0;
const REQUIRED_LOCAL: Word = 0x11b1;
const INVALID_KERNEL_ARGS: i32 = -52;
/// Codes that say that an object is not valid. Nothing more may be asked about it then.
const BAD_OBJECT: [i32; 6] = [-32, -33, -34, -36, -44, -48];

pub fn note(seen: Seen, arguments: &[Word], code: i32) {
    let mut failure = Failure { call: seen.call as u64, code, ..Failure::default() };
    if !BAD_OBJECT.contains(&code) {
        describe(seen, arguments, &mut failure);
    }
    seen.journal.note(Fact::Failed { failure });
}

fn describe(seen: Seen, arguments: &[Word], failure: &mut Failure) {
    let Seen { driver, call, .. } = seen;
    let name_of = |kernel| KERNELS.with(kernel, |kernel| kernel.history.name.clone());
    let argument = |kernel, index: Word| Argument {
        index: index as u64,
        name: driver.text(clGetKernelArgInfo, &[kernel, index, ARGUMENT_NAME]),
    };
    match (call, arguments) {
        (clGetDeviceIDs, &[platform, device_type, ..]) => {
            failure.device = Some(DeviceName { platform: driver.platform_name(platform), name: String::new() });
            failure.device_type = Some(device_type as u64);
        }
        (clCreateContextFromType, &[_, device_type, ..]) => failure.device_type = Some(device_type as u64),
        (clCreateCommandQueue | clCreateCommandQueueWithProperties, &[_, device, ..]) => {
            failure.device = Some(driver.device_name(device));
        }
        // SAFETY: it is the name of the kernel to make.
        (clCreateKernel, &[_, name, _]) => failure.kernel = Some(unsafe { text_at(name) }),
        (clSetKernelArg, &[kernel, index, size, _]) => {
            (failure.kernel, failure.bytes) = (name_of(kernel), Some(size as u64));
            failure.arguments.push(argument(kernel, index as u32 as Word));
        }
        (clEnqueueNDRangeKernel | clEnqueueTask, &[queue, kernel, ..]) => {
            (failure.kernel, failure.shape) = (name_of(kernel), Some(Sizes::of(call, arguments).shape()));
            let Some(device) = driver.device_of_queue(queue) else { return };
            failure.device = Some(driver.device_name(device));
            failure.work_group_limit = driver.number(clGetKernelWorkGroupInfo, &[kernel, device, WORK_GROUP_LIMIT]);
            failure.local_memory = driver.number(clGetKernelWorkGroupInfo, &[kernel, device, LOCAL_MEMORY]);
            let required = driver.words(clGetKernelWorkGroupInfo, &[kernel, device, REQUIRED_LOCAL]);
            failure.required_local = required.into_iter().filter(|size| *size != 0).map(|size| size as u64).collect();
            if let (INVALID_KERNEL_ARGS, Some(values)) =
                (failure.code, KERNELS.with(kernel, |kernel| kernel.values.clone()))
            {
                let count =
                    driver.number(clGetKernelInfo, &[kernel, NUMBER_OF_ARGUMENTS]).unwrap_or(0).min(256) as usize;
                let unset = (0..count).filter(|index| values.get(*index).is_none_or(|value| *value == Value::Unset));
                failure.arguments = unset.map(|index| argument(kernel, index)).collect();
            }
        }
        _ => {
            let Some(request) = Request::of(call, arguments) else { return };
            if request.context != 0 {
                failure.device =
                    driver.devices_of_context(request.context).first().map(|device| driver.device_name(*device));
            }
            failure.bytes = request.image.is_none().then_some(request.bytes);
            failure.image = request.image;
        }
    }
}
