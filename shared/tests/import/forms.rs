//! Each form of dump gives the values that the probe would.

use crate::*;
use clscope_shared::report::{Answers, Completion, Value, Version};

fn device(report: &Report) -> &Answers {
    &report.platforms[0].devices[0].answers
}

#[test]
fn three_forms_of_one_machine_hold_the_same_answers() {
    let [text, raw, json] = [TEXT, RAW, JSON].map(one);
    assert_eq!((&raw.platforms, &raw.loader), (&json.platforms, &json.loader));
    let mut expected = json.platforms;
    expected[0].devices[0].answers.properties.remove("CL_DEVICE_PCI_DOMAIN_ID_NV");
    assert_eq!(text.platforms, expected);
    assert_eq!(device(&text).properties.len(), 124);
    assert_eq!(differences(&[&text, &raw]), [""; 0]);
}

#[test]
fn they_agree_with_the_probe_on_that_gpu() {
    let mut probed = one(PROBED);
    probed.platforms.retain(|platform| platform.name() == "NVIDIA CUDA");
    for dump in [TEXT, RAW, JSON] {
        let mut different = differences(&[&probed, &one(dump)]);
        // The probe ran beside PoCL, and on another card of the same kind.
        different.retain(|key| key.starts_with("CL_") && !key.contains("PCI"));
        assert_eq!(different, [""; 0]);
    }
}

#[test]
fn amd_values_take_the_probes_forms() {
    let report = one(AMD);
    let answers = device(&report);
    assert_eq!(report.source.completion, Completion::Complete);
    assert_eq!(answers.number("CL_DEVICE_VENDOR_ID"), Some(0x1002));
    assert_eq!(answers.text("CL_DEVICE_TOPOLOGY_AMD"), Some("0000:c1:00.1"));
    assert_eq!(answers.numbers("CL_DEVICE_MAX_WORK_ITEM_SIZES"), Some(&[1024, 512, 64][..]));
    assert_eq!(answers.number("CL_DEVICE_SINGLE_FP_CONFIG"), Some(0b100110));
    assert_eq!(answers.text("CL_DEVICE_LOCAL_MEM_TYPE"), Some("CL_LOCAL"));
    assert_eq!(answers.is_true("CL_DEVICE_ENDIAN_LITTLE"), Some(true));
}

#[test]
fn lists_give_names() {
    let report = one(LIST);
    assert_eq!(report.devices().map(|at| at.title()).collect::<Vec<_>>(), ["One (Acme)", "Two: Pro (Acme)"]);
    assert!(report.platforms[1].is_empty());
    assert_eq!(one("0: Acme\n0.0: One\n0.1: Two: Pro\n1: Idle\n").platforms, report.platforms);
}

#[test]
fn one_device_or_a_grep_is_a_partial_report() {
    let single =
        &TEXT[TEXT.find("\n\n").unwrap()..TEXT.find("NULL platform").unwrap()].replace("Number of devices", "");
    assert_eq!((device(&one(single)), one(single).source.completion), (device(&one(TEXT)), Completion::Truncated));
    let grep = one("  Device Name      One\n  Device Name      One\n    Device Name    One\n");
    assert_eq!((grep.devices().count(), grep.source.completion), (2, Completion::Truncated));
}

#[test]
fn json_that_is_not_quite_json_is_read() {
    let broken = JSON
        .replace(r#""CL_READ_WRITE_CACHE""#, "CL_READ_WRITE_CACHE")
        .replace(r#""PCI-E, 0000:00:06.0""#, "PCI-E, 0000:00:06.0")
        .replace(r#"[ "CL_NONE" ]"#, r#"[ "CL_NONE""#)
        .replace(r#", "CL_KERNEL_PREF"#, "\n=== CL_PROGRAM_BUILD_LOG ===\nwarning: a } and a \"\n, \"CL_KERNEL_PREF");
    assert_eq!(one(broken), one(JSON));
}

#[test]
fn a_bit_counts_only_where_both_sources_print_it() {
    let with_bit = one(JSON.replace(r#""raw" : 63"#, r#""raw" : 191"#));
    assert_eq!(differences(&[&with_bit, &one(TEXT), &one(RAW)]), [""; 0]);
    assert_eq!(differences(&[&with_bit, &one(JSON)]), ["CL_DEVICE_DOUBLE_FP_CONFIG"]);
    let without_denormals = one(JSON.replace(r#""raw" : 63"#, r#""raw" : 62"#));
    assert_eq!(differences(&[&without_denormals, &one(TEXT)]), ["CL_DEVICE_DOUBLE_FP_CONFIG"]);
}

#[test]
fn an_answer_to_a_query_that_the_device_does_not_offer_is_shown_but_no_difference() {
    let imported = one(AMD.replace("  Name:", "  Pipe support:   No\n  Name:"));
    assert_eq!(device(&imported).properties["CL_DEVICE_PIPE_SUPPORT"], Value::Bool(false));
    let probed = Report { source: Default::default(), ..one(AMD) };
    assert_eq!(differences(&[&imported, &probed]), [""; 0]);
}

#[test]
fn a_failed_build_is_a_finding_with_its_log_scrubbed() {
    let line = TEXT.lines().find(|line| line.contains("(kernel)")).unwrap();
    let log = "=== CL_PROGRAM_BUILD_LOG ===\nerror: cannot open /home/ann/x.bc\n";
    let dump =
        TEXT.replace(line, &format!("{log}{}<getWGsizes:1: create kernel : error -46>", line.trim_end_matches("32")));
    let findings = compare(&[&one(&dump)]).findings;
    assert_eq!(
        (findings[0].id, &findings[0].evidence[1][..]),
        ("device-unusable", "Build log: error: cannot open ~/x.bc")
    );
    assert_eq!(device(&one(&dump)).text("CL_DEVICE_UUID_KHR"), Some("id-2"));
    let kept = import::read_keeping_identifiers("", dump.as_bytes()).unwrap()[0].report.to_json_line();
    assert!(kept.contains("/home/ann/x.bc") && kept.contains("01234567-89ab"));
    assert!(one(&kept).to_json_line() == kept, "a report is not scrubbed on reading");
}

#[test]
fn json_that_went_through_a_formatter_claims_no_missing_language() {
    let formatted = serde_json::to_string_pretty(&serde_json::from_str::<serde_json::Value>(JSON).unwrap()).unwrap();
    let report = one(formatted);
    let device = report.devices().next().unwrap().device;
    assert_eq!([Version(1, 2), Version(2, 0)].map(|version| device.has_language(version)), [Some(true), None]);
}
