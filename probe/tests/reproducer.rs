//! The kernels that the viewer offers for copying build on PoCL, and give the results that the probe found there.

#![cfg(target_os = "linux")]

use clscope_shared::math::{FloatType, Function, Operand};
use clscope_shared::report::{HexFloat, Report};
use clscope_shared::reproducer;
use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::device::{CL_DEVICE_TYPE_ALL, Device};
use opencl3::kernel::{ExecuteKernel, Kernel};
use opencl3::memory::{Buffer, CL_MEM_WRITE_ONLY};
use opencl3::program::Program;
use opencl3::types::CL_BLOCKING;
use std::process::Command;

const POCL: &str = "Portable Computing Language";
/// One of each shape, an operator, and the one that takes bits.
const FUNCTIONS: &str = "exp,divide,fma,ldexp,ilogb,modf,frexp,remquo,nan";
/// Room for a `double4`.
const RESULT_BYTES: usize = 32;

fn run(context: &Context, source: &str, options: &str, results: usize) -> Vec<u8> {
    let program =
        Program::create_and_build_from_source(context, source, options).unwrap_or_else(|log| panic!("{log}\n{source}"));
    let (kernel, queue) =
        (Kernel::create(&program, "reproduce").unwrap(), CommandQueue::create_default(context, 0).unwrap());
    let mut first = vec![0; RESULT_BYTES];
    // SAFETY: the kernel takes one pointer for each result, and writes one value of at most RESULT_BYTES to it.
    unsafe {
        let buffer = |_| Buffer::<u8>::create(context, CL_MEM_WRITE_ONLY, RESULT_BYTES, std::ptr::null_mut()).unwrap();
        let (buffers, mut launch): (Vec<_>, _) = ((0..results).map(buffer).collect(), ExecuteKernel::new(&kernel));
        buffers.iter().for_each(|buffer| _ = launch.set_arg(buffer));
        launch.set_global_work_size(1).enqueue_nd_range(&queue).unwrap();
        queue.enqueue_read_buffer(&buffers[0], CL_BLOCKING, 0, &mut first, &[]).unwrap();
    }
    first
}

fn lane(bytes: &[u8], kind: Operand, float: FloatType, lane: usize) -> HexFloat {
    HexFloat(match (kind, float) {
        (Operand::Int, _) => i32::from_ne_bytes(bytes.as_chunks().0[lane]).into(),
        (_, FloatType::F64) => f64::from_ne_bytes(bytes.as_chunks().0[lane]),
        _ => f32::from_ne_bytes(bytes.as_chunks().0[lane]).into(),
    })
}

#[test]
fn a_reproducer_gives_the_result_in_the_report() {
    let collected = Command::new(env!("CARGO_BIN_EXE_probe"))
        .args(["collect", "-o", "-", "--functions", FUNCTIONS, "--types", "f32,f64", "--modes", "default"])
        .output()
        .unwrap();
    let report: Report = serde_json::from_slice(&collected.stdout).unwrap();
    let measured = report.devices().find(|at| at.platform.name() == POCL).expect("PoCL is installed").device;
    let pocl = opencl3::platform::get_platforms()
        .unwrap()
        .into_iter()
        .find(|platform| platform.name().unwrap() == POCL)
        .unwrap();
    let context = Context::from_device(&Device::new(pocl.get_devices(CL_DEVICE_TYPE_ALL).unwrap()[0])).unwrap();

    let mut widths = Vec::new();
    for row in &measured.precision {
        let results = Function::find(&row.function).unwrap().shape.results();
        for sample in row.forms().filter_map(|(_, form)| form.worst.as_ref()) {
            let source = reproducer::kernel(row, sample).unwrap();
            let bytes = run(&context, &source, &row.options, results.len());
            let own_lane = sample.lanes.iter().position(|lane| *lane == sample.input).unwrap_or(0);
            assert_eq!(lane(&bytes, results[0], row.float, own_lane), sample.result[0], "{source}");
            widths.push(sample.lanes.len());
        }
    }
    assert!(widths.len() >= 16 && widths.contains(&4), "{widths:?}");
}
