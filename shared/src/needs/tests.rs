use super::Outcome::*;
use super::*;
use crate::fixtures::*;

fn outcome(toml: &str, report: &Report) -> Outcome {
    Needs::parse(toml).unwrap().check("r", report).outcome
}

#[test]
fn each_kind_of_need_is_met_unmet_or_unknown() {
    let report = with_device(device("x", &[("CL_DEVICE_MAX_MEM_ALLOC_SIZE", (2 << 30).into())]));
    for (need, expected) in [
        ("property = 'CL_DEVICE_MAX_MEM_ALLOC_SIZE'\nat_least = '2 GiB'", Met),
        ("property = 'CL_DEVICE_MAX_MEM_ALLOC_SIZE'\nat_least = 2147483649", Unmet),
        ("property = 'CL_DEVICE_LOCAL_MEM_SIZE'\nat_least = 1", Unknown),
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
fn driver_versions_compare_by_their_numbers() {
    let report = with_device(device("x", &[("CL_DRIVER_VERSION", "22.3.6 (build 7)".into())]));
    for (parts, expected) in [
        ("version = '22.3'", Unmet),
        ("version = '22.30'", Met),
        ("version_below = '22.10'", Unmet),
        ("version_below = '22.3.6'", Met),
        ("device = 'y'", Met),
    ] {
        assert_eq!(outcome(&format!("[[bad_driver]]\nplatform = 'acme'\n{parts}"), &report), expected, "{parts}");
    }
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
        ("", "no [[need]]"),
    ] {
        let error = Needs::parse(toml).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
