//! Forwards one call, and notes what it shows.
//!
//! A pointer among the arguments is read only where the driver has accepted it, or must have read it to refuse it.

mod arguments;
mod capture;
mod contents;
mod contexts;
mod digests;
mod failures;
mod kernels;
mod memory;
mod programs;
mod seen;
mod views;

use crate::driver::{self, Driver, Word, address, invoke};
use crate::format::{Call, Call::*, Fact, Omission, Returns, pack};
use crate::journal;
use crate::raw::items_at;
use arguments::Value;
use seen::Seen;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

/// # Safety
/// `arguments` are a program's for this call.
#[inline(never)]
pub unsafe fn forward(driver: &'static Driver, call: Call, arguments: &mut [Word]) -> Word {
    let function = driver.entries[call as usize].load(Relaxed);
    let Some(journal) = journal::get().filter(|_| !driver::is_own_call()) else {
        // SAFETY: the caller's promise.
        return unsafe { invoke(function, arguments) };
    };
    let mut own_code = 0i32;
    if let (Returns::Object, [.., place @ 0]) = (call.returns(), &mut *arguments) {
        *place = address(&mut own_code);
    }
    let (mut launch, mut build_started) = (None, None);
    let seen = Seen { journal, driver, call };
    match (call, &mut *arguments) {
        (clEnqueueNDRangeKernel | clEnqueueTask, arguments) => launch = kernels::before_launch(seen, arguments),
        (clCreateContext | clCreateContextFromType, [.., callback, data, _]) => contexts::listen(callback, *data),
        (clBuildProgram | clCompileProgram | clLinkProgram, arguments) => {
            build_started = Some(Instant::now());
            programs::before_build(seen, arguments);
        }
        // Afterwards, another thread may already have got the same address for a new object.
        (clReleaseKernel, [kernel]) => kernels::KERNELS.release(*kernel),
        (clReleaseProgram, [program]) => programs::PROGRAMS.release(*program),
        (clReleaseSampler, [sampler]) => memory::SAMPLERS.release(*sampler),
        (clReleaseMemObject, [object]) => memory::OBJECTS.release(*object),
        _ => {}
    }
    let launches = journal.header.launches.load(Relaxed);
    let in_progress = journal.enter(call, launch.as_ref().and_then(|launch| launch.name_entry()));
    // SAFETY: the caller's promise. The last argument of a call that gives an object is now a place for its code.
    let (result, code) = unsafe {
        let result = invoke(function, arguments);
        match (call.returns(), &*arguments) {
            (Returns::Object, [.., place]) => (result, *(*place as *const i32)),
            _ => (result, result as i32),
        }
    };
    drop(in_progress);
    if let Some(started) = build_started {
        programs::after_build(seen, arguments, result, code, started);
    } else if code != 0 {
        failures::note(seen, arguments, code);
        launch.into_iter().for_each(|launch| launch.refused(seen));
    } else if let Some(launch) = launch {
        launch.done(seen, arguments);
    } else if is_a_wait(call, arguments) {
        journal.header.waited_for.fetch_max(launches, Relaxed);
    } else {
        after_success(seen, arguments, result);
    }
    result
}

fn is_a_wait(call: Call, arguments: &[Word]) -> bool {
    match (call, arguments) {
        (clFinish | clWaitForEvents, _) => true,
        (
            clEnqueueReadBuffer | clEnqueueReadBufferRect | clEnqueueReadImage | clEnqueueMapBuffer | clEnqueueMapImage,
            [_, _, is_blocking, ..],
        ) => *is_blocking as u32 != 0,
        _ => false,
    }
}

fn after_success(seen: Seen, arguments: &[Word], result: Word) {
    const EVENT_STATUS: u32 = 0x11d3;
    let Seen { journal, driver, call } = seen;
    let ask = |detail: Word| journal.header.last_question.store(pack(call, detail as u32), Relaxed);
    match (call, arguments) {
        (clSetKernelArg, &[kernel, index, size, value]) => {
            kernels::set_argument(kernel, index, Value::of(seen, size, value))
        }
        (clSetKernelArgSVMPointer, &[kernel, index, _]) => {
            kernels::set_argument(kernel, index, Value::SharedVirtualMemory)
        }
        (clSetKernelExecInfo, &[kernel, ..]) => {
            kernels::KERNELS.with(kernel, |kernel| kernel.recipe = Err(Omission::SharedVirtualMemory {}));
        }
        (
            clCreatePipe
            | clCreateFromGLBuffer
            | clCreateFromGLTexture
            | clCreateFromGLTexture2D
            | clCreateFromGLTexture3D
            | clCreateFromGLRenderbuffer,
            _,
        ) => memory::made_without_content(result),
        (clGetDeviceInfo, &[_, name, ..]) => ask(name),
        (clGetDeviceIDs, &[platform, _, room, devices, count]) if devices != 0 => {
            ask(0);
            contexts::offered(seen, platform, arguments[1], (room as u32 as usize, devices), count);
        }
        (clGetSupportedImageFormats, &[_, flags, image_type, ..]) => {
            ask(0);
            journal.note(Fact::FormatsAsked { flags: flags as u64, image_type: (image_type as u32).into() });
        }
        (clCreateContext | clCreateContextFromType, _) => {
            for device in driver.devices_of_context(result) {
                journal.note(Fact::Context { device: driver.device_name(device) });
            }
        }
        (clCreateCommandQueue | clCreateCommandQueueWithProperties, &[_, device, ..]) => {
            journal.note(Fact::Queue { device: driver.device_name(device) });
        }
        (clCreateSampler | clCreateSamplerWithProperties, _) => memory::sampler_made(seen, result),
        (clCreateKernel | clCloneKernel | clCreateKernelsInProgram, _) => kernels::made(seen, arguments, result),
        (clRetainKernel, &[kernel]) => kernels::KERNELS.retain(kernel),
        (clRetainProgram, &[program]) => programs::PROGRAMS.retain(program),
        (clRetainSampler, &[sampler]) => memory::SAMPLERS.retain(sampler),
        (clRetainMemObject, &[object]) => memory::OBJECTS.retain(object),
        (clCreateUserEvent, _) => _ = contents::OPEN_USER_EVENTS.fetch_add(1, Relaxed),
        (clSetUserEventStatus, _) => _ = contents::OPEN_USER_EVENTS.fetch_sub(1, Relaxed),
        (clGetEventInfo, &[_, name, _, status, _]) if name as u32 == EVENT_STATUS => {
            // SAFETY: the driver has written the status there.
            if let [code @ ..0] = unsafe { items_at::<i32>(status, 1) } {
                failures::note(seen, arguments, *code);
            }
        }
        (
            clCreateProgramWithSource
            | clCreateProgramWithBinary
            | clCreateProgramWithIL
            | clCreateProgramWithBuiltInKernels,
            _,
        ) => programs::made(seen, arguments, result),
        _ => {
            if let Some(request) = memory::Request::of(call, arguments) {
                memory::made(seen, request, result);
            }
        }
    }
}
