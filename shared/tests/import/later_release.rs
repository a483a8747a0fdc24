//! What a later release adds to a report is kept, shown and compared.

use crate::*;
use clscope_shared::page::{self, Saved};
use clscope_shared::render::{self, Scope};
use serde_json::{Value, json};

const DEVICE: &str = "/platforms/0/devices/0";

fn example() -> Value {
    let mut report: Value = serde_json::from_str(PROBED).unwrap();
    report.pointer_mut(&format!("{DEVICE}/precision")).unwrap().as_array_mut().unwrap().truncate(3);
    report
}

fn with(pointer: &str, value: Value) -> Value {
    let (mut report, (parent, field)) = (example(), pointer.rsplit_once('/').unwrap());
    report.pointer_mut(parent).unwrap_or_else(|| panic!("{pointer}"))[field] = value;
    report
}

/// A new field in each kind of place, and a new value of every enum.
fn additions() -> Vec<(String, Value)> {
    let of_machine = [
        ("/novel", json!({"a": [1, "novel"]})),
        ("/host/novel", json!(false)),
        ("/source/kind", json!("novel")),
        ("/source/completion", json!("novel")),
        ("/source/level", json!("novel")),
        ("/system/sandboxes", json!(["snap", "novel"])),
        ("/loader/kind", json!("novel")),
        ("/drivers/0/registration", json!("novel")),
        ("/drivers/0/state", json!({"is": "novel", "since": 3})),
        ("/platforms/0/novel", json!(1)),
    ];
    let of_device = [
        ("novel", json!(1.5)),
        ("checks/fp64", json!({"failed": {"kind": "novel", "quota": 3}})),
        ("checks/kernel", json!({"failed": {"kind": "novel"}})),
        ("checks/fp16", json!({"failed": {"kind": "skipped", "reason": "x", "novel": 1}})),
        ("speed/fp32/ok/novel", json!(1)),
        ("precision/1/novel", json!("x")),
        ("precision/1/type", json!("novel")),
        ("precision/1/verdict", json!("novel")),
        ("precision/1/coverage", json!("novel")),
        ("precision/1/limit", json!({"kind": "novel", "ulp": 2.0})),
        ("precision/1/sweep", json!({"inputs": 1, "reference": "novel"})),
    ];
    let of_device = of_device.map(|(path, value)| (format!("{DEVICE}/{path}"), value));
    of_machine.map(|(path, value)| (path.to_string(), value)).into_iter().chain(of_device).collect()
}

#[test]
fn each_addition_survives_json_and_a_page() {
    for (pointer, value) in additions() {
        let written = with(&pointer, value);
        let reports =
            import::read("", written.to_string().as_bytes()).unwrap_or_else(|error| panic!("{pointer}: {error}"));
        let page =
            page::fill(r#"<script id="clscope-saved"></script>"#, &Saved { reports, ..Saved::default() }).unwrap();
        let report = one(page);
        for json in [report.to_json(), report.to_json_line()] {
            assert!(serde_json::from_str::<Value>(&json).unwrap() == written, "{pointer} changed");
        }
    }
}

#[test]
fn each_addition_is_shown_and_differs_from_another_but_raises_no_alarm() {
    let plain = one(example().to_string());
    let ids = |report| compare(&[report]).findings.iter().map(|finding| finding.id).collect::<Vec<_>>();
    let known = ids(&plain);
    for (pointer, value) in additions().into_iter().filter(|(_, value)| *value != false) {
        let text = with(&pointer, value).to_string();
        let (report, other) = (one(&text), one(text.replace("novel", "newer")));
        assert!(render::text(&compare(&[&report]), Scope::Everything).contains("novel"), "{pointer}");
        assert!(!compare(&[&report, &report]).differs, "{pointer}");
        let changes_by_itself = pointer.contains("/source") || pointer.contains("/speed");
        assert_eq!(compare(&[&report, &other]).differs, !changes_by_itself, "{pointer}");
        assert!(compare(&[&report]).findings.iter().all(|finding| known.contains(&finding.id)), "{pointer}");
    }
}

#[test]
fn a_field_that_one_side_lacks_differs_only_between_reports_of_one_release() {
    let (plain, mut later) = (one(example().to_string()), one(with("/novel", json!(1)).to_string()));
    assert_eq!(differences(&[&plain, &later]), ["addition/novel"]);
    later.source.probe_version = Some("9.0.0".into());
    assert_eq!(differences(&[&plain, &later]), [""; 0]);
}

#[test]
fn a_default_that_is_spelt_out_is_no_addition_to_show() {
    let explicit = one(with("/platforms/0/hidden", json!(false)).to_string());
    assert_eq!(differences(&[&explicit, &one(example().to_string())]), [""; 0]);
}

#[test]
fn a_known_kind_that_lacks_its_fields_is_still_damage() {
    let damaged = with(&format!("{DEVICE}/context"), json!({"failed": {"kind": "error"}}));
    assert!(matches!(import::read("", damaged.to_string().as_bytes()), Err(import::Error::Damaged(_))));
}
