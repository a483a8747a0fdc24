use super::Outcome::*;
use super::*;
use crate::fixtures::*;
use crate::report::{Attempt, Completion, Value, Versioned};

fn outcome(toml: &str, report: &Report) -> Outcome {
    Needs::parse(toml).unwrap().check("r", report).outcome
}

#[test]
fn each_kind_of_need_is_met_unmet_or_unknown() {
    let feature = Versioned { name: "__opencl_c_fp64".into(), version: "3.0.0".into() };
    let report = with_device(device(
        "x",
        &[
            ("CL_DEVICE_MAX_MEM_ALLOC_SIZE", (2 << 30).into()),
            ("CL_DEVICE_IMAGE_SUPPORT", Value::Bool(false)),
            ("CL_DEVICE_OPENCL_C_FEATURES", Value::versioned(vec![feature])),
        ],
    ));
    for (need, expected) in [
        ("property = 'CL_DEVICE_MAX_MEM_ALLOC_SIZE'\nat_least = '2 GiB'", Met),
        ("property = 'CL_DEVICE_MAX_MEM_ALLOC_SIZE'\nat_least = 2147483649", Unmet),
        ("property = 'CL_DEVICE_LOCAL_MEM_SIZE'\nat_least = 1", Unknown),
        ("property = 'CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV'\nat_least = 5", Unmet),
        ("property = 'CL_DEVICE_IMAGE_SUPPORT'\nis = true", Unmet),
        ("property = 'CL_DEVICE_IMAGE2D_MAX_WIDTH'\nat_least = 4096", Unmet),
        ("type = 'gpu'", Unmet),
        ("type = 'CPU'", Met),
        ("extension = '__opencl_c_fp64'", Met),
        ("extension = '__opencl_c_images'", Unmet),
        ("opencl = '1.2'", Met),
        ("opencl_c = '2.0'", Unmet),
        ("extension = 'cl_khr_fp64'", Met),
        ("precision = 'fp64'", Met),
        ("precision = 'fp16'", Unmet),
        ("check = 'fp64'", Unknown),
        ("check = 'fp16'", Unmet),
    ] {
        assert_eq!(outcome(&format!("[[need]]\n{need}"), &report), expected, "{need}");
    }
}

#[test]
fn driver_versions_compare_by_their_leading_numbers_or_as_text() {
    const ADRENO: &str = "OpenCL 2.0 QUALCOMM build: commit #191610ae03 Compiler E031.37.12.01";
    for (own, parts, expected) in [
        ("22.3.6 (build 7)", "version = '22.3'", Unmet),
        ("22.3.6 (build 7)", "version = '22.30'", Met),
        ("22.3.6 (build 7)", "version_below = '22.10'", Unmet),
        ("22.3.6 (build 7)", "version_below = '22.3.6'", Met),
        ("22.3.6 (build 7)", "device = 'y'", Met),
        ("3.1+debian", "version = '3.1.0'", Unmet),
        ("3.1+debian", "version_below = '3.1.0'", Met),
        ("25.3-arch9", "version_below = '25.3.2'", Unmet),
        ("1.2(Jul 6 2020)", "version = '1.2 1.0'", Met),
        (ADRENO, "version = 'E031.37.12.01'", Unmet),
        (ADRENO, "version_below = '31.37'", Unknown),
    ] {
        let report = with_device(device("x", &[("CL_DRIVER_VERSION", own.into())]));
        assert_eq!(
            outcome(&format!("[[bad_driver]]\nplatform = 'acme'\n{parts}"), &report),
            expected,
            "{own}, {parts}"
        );
    }
}

#[test]
fn a_driver_is_known_by_its_board_and_by_the_maker_in_its_version() {
    let mut report = with_device(device("gfx1031", &[("CL_DEVICE_BOARD_NAME_AMD", "AMD Radeon RX 6750 XT".into())]));
    report.platforms[0].answers.record("CL_PLATFORM_VERSION", Ok("OpenCL 3.0 PoCL 3.1 Linux, CUDA".into()));
    for (part, expected) in [("device = 'RX 6750'", Unmet), ("platform = 'pocl'", Unmet), ("platform = 'CUDA'", Met)] {
        assert_eq!(outcome(&format!("[[bad_driver]]\n{part}"), &report), expected, "{part}");
    }
}

#[test]
fn what_a_device_says_or_does_against_itself_counts() {
    let saying_no = |name| with_device(device("x", &[(name, Value::Bool(false))]));
    let (fp64, language) = ("[[need]]\nprecision = 'fp64'", "[[need]]\nopencl_c = '3.0'");
    assert_eq!(outcome(fp64, &saying_no("CL_DEVICE_AVAILABLE")), Unmet);
    assert_eq!(
        [fp64, language].map(|need| outcome(need, &saying_no("CL_DEVICE_COMPILER_AVAILABLE"))),
        [Unknown, Unmet]
    );
    let failing =
        with_changed_device(|device| _ = device.checks.insert(CheckId::ClStd30, Attempt::Failed(build_failure(""))));
    assert_eq!([healthy(), failing].map(|report| outcome(language, &report)), [Met, Unmet]);
}

#[test]
fn a_file_copied_from_a_ticket_reads_as_the_clean_one() {
    let report = with_device(device("x", &[("CL_DEVICE_GLOBAL_MEM_SIZE", 1024.into())]));
    let copied =
        "> ```toml\r\n> [[need]]\r\n> property\u{a0}= 'CL_DEVICE_GLOBAL_MEM_SIZE'\r\n> at_least = '4 GiB'\r\n> ```";
    assert!(Needs::is_meant("pasted", copied));
    assert_eq!(outcome(copied, &report), Unmet);
}

#[test]
fn a_near_miss_says_by_how_much() {
    let report = with_device(device("x", &[("CL_DEVICE_GLOBAL_MEM_SIZE", 4294443008.into())]));
    let needs = Needs::parse("[[need]]\nproperty = 'CL_DEVICE_GLOBAL_MEM_SIZE'\nat_least = '4 GiB'").unwrap();
    assert_eq!(needs.check("r", &report).devices[0].needs[0].found, "4 GiB (4294443008 bytes), 512 KiB too little");
}

#[test]
fn a_check_of_double_is_unmet_without_double() {
    assert_eq!(outcome("[[need]]\ncheck = 'fp64-without-pragma'", &with_device(without_fp64("a"))), Unmet);
}

#[test]
fn a_partial_report_does_not_condemn_its_machine() {
    let mut report = with_device(without_fp64("a"));
    report.source.completion = Completion::Truncated;
    assert_eq!(outcome("[[need]]\nprecision = 'fp64'", &report), Unknown);
}

#[test]
fn one_good_device_is_enough_and_none_is_not() {
    let fp64 = "\u{feff}[[need]]\r\nprecision = 'fp64'\r\n";
    assert_eq!(outcome(fp64, &machine(vec![platform("Acme", vec![without_fp64("a"), device("b", &[])])])), Met);
    assert_eq!(outcome(fp64, &machine(vec![])), Unmet);
}

#[test]
fn mistakes_are_errors_with_a_suggestion() {
    for (toml, message) in [
        ("[[need]]\nextention = 'x'", "line 2: unknown key `extention`; did you mean `extension`?"),
        ("[[needs]]\nopencl = '1.2'", "did you mean `need`?"),
        ("[[need]]\ncheck = 'subgroups'", "did you mean `sub-groups`?"),
        (
            "[[need]]\nproperty = 'CL_DEVICE_MAX_ALLOC_SIZE'\nat_least = 1",
            "did you mean `CL_DEVICE_MAX_MEM_ALLOC_SIZE`?",
        ),
        ("[[need]]\nproperty = 'CL_DEVICE_GLOBAL_MEM_SIZE'\nat_least = '4 GB'", "`4 GB` is not a size"),
        ("[[need]]\nopencl = '1.2'\ncheck = 'fp64'", "exactly one"),
        ("[[need]]\nproperty = 'CL_DEVICE_MEM_BASE_ADDR_ALIGN'\nat_least = '1 KiB'", "is not in bytes"),
        ("[[need]]\nproperty = 'CL_DEVICE_IMAGE_SUPPORT'\nat_least = 1", "give `is = true`"),
        ("[[need]]\nvendor = 'x'", "unknown key `vendor`; use one of property, at_least"),
        ("[[bad_driver]]\ndevice = 'x'\nversion_below = 'E031'", "only numbers and dots"),
        ("", "no [[need]]"),
    ] {
        let error = Needs::parse(toml).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
