//! The troubles that the product was made for, each answered in words.

use crate::common::*;
use clscope_shared::report::InterpolationId::*;
use clscope_shared::report::{CheckId, DeviceKind, Failure};
use clscope_tests::runtime::{CLOVER, POCL_PLATFORM};
use clscope_tests::script::{Action, Reply};
use clscope_tests::{Machine, Mock, query};

#[test]
fn an_empty_platform_that_appeared_overnight_is_traced_and_harmless() {
    let machine = Machine::with_pocl();
    let yesterday = machine.collect(ONLY_SIN);
    let today = machine.driver("mesa", CLOVER).collect(ONLY_SIN);
    assert!(today.platform("Clover").is_empty());
    Machine::diff(&yesterday, &today, 1).expect("platform-appeared", &["Clover", "mesa.icd", "mesa-opencl-icd"]);
    assert_eq!(today.findings().expect("platform-without-devices", &["Clover"]).severity, "note");
    let loader = today.report.loader.as_ref().unwrap().path.as_ref().unwrap();
    assert!(loader.contains("libOpenCL.so") && today.show("text").contains(loader));
}

#[test]
fn rusticl_without_its_variable_is_explained() {
    let collected = Machine::with_rusticl().env("RUSTICL_ENABLE", "").collect(INFO);
    collected.findings().expect("platform-without-devices", &["rusticl", "RUSTICL_ENABLE"]);
    RUSTICL_SIN.findings().expect_none("platform-without-devices");
}

#[test]
fn a_coarse_sampler_is_shown_beside_interpolation_in_the_kernel() {
    let mock = Mock::new("mock").prelude("CLK_FILTER_LINEAR", include_str!("faults/coarse_sampler.cl"));
    let collected = Machine::empty().mock(mock).collect(ONLY_SIN);
    let way = |id| collected.device("mock").interpolation[&id].ok().unwrap();
    let sampler = way(SamplerFloat);
    assert_eq!((sampler.weight_bits, sampler.distinct_results, sampler.max_error), (Some(8), 257, 0.00195));
    assert_eq!([way(SamplerHalf).weight_bits, way(SamplerUnorm8).weight_bits], [Some(8); 2]);
    assert!((1e-9..1e-6).contains(&way(KernelFloat).max_error) && way(KernelDouble).max_error < 1e-15);
    collected.findings().expect("coarse-sampler", &["8", "float", "double"]);

    assert_eq!(POCL_STANDARD.device(POCL_PLATFORM).interpolation[&SamplerFloat].ok().unwrap().weight_bits, None);
    POCL_STANDARD.findings().expect_none("coarse-sampler");
}

#[test]
fn fp64_that_is_advertised_and_does_not_build() {
    let mock = Mock::new("mock")
        .number("CL_DEVICE_DOUBLE_FP_CONFIG", 63)
        .prelude("double", include_str!("faults/no_double.cl"));
    let collected = Machine::with_pocl().mock(mock).collect(ONLY_SIN);
    assert_pocl_completed(&collected);
    let flags = collected.device("mock").answers.names("CL_DEVICE_DOUBLE_FP_CONFIG").unwrap().join(" ");
    assert_eq!(
        flags,
        "CL_FP_DENORM CL_FP_INF_NAN CL_FP_ROUND_TO_NEAREST CL_FP_ROUND_TO_ZERO CL_FP_ROUND_TO_INF CL_FP_FMA"
    );
    let other_device = collected.device(POCL_PLATFORM);
    assert_eq!(other_device.passed(&CheckId::Fp64), Some(true));
    let words = ["mock device", "CL_BUILD_PROGRAM_FAILURE", "double is not supported", other_device.name(), "float"];
    collected.findings().expect("advertised-but-broken", &words);
}

#[test]
fn fp64_that_builds_and_lacks_its_53_bits() {
    let mock = Mock::new("mock").prelude("double", include_str!("faults/double_as_float.cl"));
    let collected = Machine::empty().mock(mock).collect(ONLY_SIN);
    assert!(matches!(collected.device("mock").checks[&CheckId::Fp64].fault(), Some(Failure::WrongResult { .. })));
    collected.findings().expect("advertised-but-broken", &["mock device", "wrong result"]);
}

#[test]
fn fp64_that_is_absent_or_only_unadvertised() {
    assert_eq!(RUSTICL_SIN.device("rusticl").passed(&CheckId::Fp64), Some(false));
    RUSTICL_SIN.findings().expect("no-fp64", &["llvmpipe", "float"]);
    let modest = Mock::new("mock").text("CL_DEVICE_EXTENSIONS", "").number("CL_DEVICE_DOUBLE_FP_CONFIG", 0);
    Machine::empty()
        .mock(modest)
        .collect(ONLY_SIN)
        .findings()
        .expect("works-but-not-advertised", &["mock device", "ouble"]);
}

#[test]
fn a_new_query_is_answered_whatever_the_headers_and_zero_is_an_answer() {
    const QUERY: &str = "CL_DEVICE_IMAGE_PITCH_ALIGNMENT";
    let machine = Machine::empty()
        .mock(Mock::new("zero").number(QUERY, 0))
        .mock(Mock::new("silent").fault(query(QUERY), Action::Fail(-30)))
        .file("toolkit/include/CL/cl.hpp", "#if defined(CL_VERSION_1_2)\n#endif\n");
    let toolkit = machine.path("toolkit");
    let collected = machine.env("CUDA_PATH", toolkit).collect(INFO);
    let [zero, silent] = ["zero", "silent"].map(|name| &collected.device(name).answers);
    assert_eq!((zero.number(QUERY), silent.number(QUERY)), (Some(0), None));
    assert!(silent.errors.contains_key(QUERY) && collected.show("text").contains("CL_INVALID_VALUE"));
    let shown = collected.show("json");
    assert!(shown.contains(QUERY) && shown.contains("OpenCL 2.0 or cl_khr_image2d_from_buffer"), "{shown}");
    collected.findings().expect("headers-older-than-runtime", &["toolkit/include/CL/cl.hpp", "1.2", "3.0"]);
}

/// A CPU and two GPUs under one platform.
fn laptop(cache: u64, cache_line: u64, work_group: u64) -> Mock {
    const GPU: u64 = 4;
    Mock::new("laptop")
        .number("CL_DEVICE_GLOBAL_MEM_CACHE_SIZE", cache)
        .number("CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE", cache_line)
        .number("CL_DEVICE_MAX_WORK_GROUP_SIZE", work_group)
        .reply("CL_DEVICE_MAX_WORK_ITEM_SIZES", Reply::Bytes([work_group, 1, 1].map(u64::to_ne_bytes).concat()))
        .device("Integrated GPU")
        .number("CL_DEVICE_TYPE", GPU)
        .device("Discrete GPU")
        .number("CL_DEVICE_TYPE", GPU)
        .text("CL_DEVICE_VENDOR", "Discrete Inc.")
        .number("CL_DEVICE_MAX_CLOCK_FREQUENCY", 925)
}

#[test]
fn an_update_that_swapped_the_cache_figures() {
    let machine = Machine::empty().mock(laptop(3_145_728, 64, 1));
    let before = machine.collect(INFO);
    let after = machine.mock(laptop(64, 3_145_728, 1024)).collect(INFO);

    let kinds: Vec<_> = after.report.devices().map(|at| at.device.kind().unwrap()).collect();
    assert_eq!(kinds, [DeviceKind::Cpu, DeviceKind::Gpu, DeviceKind::Gpu]);
    assert!(after.report.host.as_ref().unwrap().memory_bytes.unwrap() > 1 << 28);
    let in_context =
        &after.report.application.as_ref().unwrap().null_platform["clCreateContextFromType(NULL, CL_DEVICE_TYPE_ALL)"];
    assert_eq!(in_context, "laptop device, Integrated GPU, Discrete GPU");
    let shown = after.show("text");
    for field in ["Discrete Inc.", "925 MHz", "cl_khr_fp64", "Integrated GPU"] {
        assert!(shown.contains(field), "no {field} in {shown}");
    }

    before.findings().expect_none("implausible-value");
    after.findings().expect("implausible-value", &["laptop device", "ache", "64"]);
    Machine::diff(&before, &after, 1).expect("limits-differ", &["1024"]);
    let diff = Machine::empty().run(&["diff", before.path(), after.path()]).expect(1).stdout;
    assert!(diff.lines().filter(|line| line.contains("3 MiB") && line.contains("64 B")).count() >= 2, "{diff}");
}
