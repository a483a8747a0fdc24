//! What releases saved still opens, and what they promised to scripts still holds.

use crate::common::*;
use clscope_shared::{import, page};
use clscope_tests::Machine;
use serde_json::Value;
use std::collections::BTreeSet;

/// Every field's path, such as `findings[].id`, and the keys of the rows about the machine.
fn outline(json: &Value, path: &str, lines: &mut BTreeSet<String>) {
    match json {
        Value::Object(fields) => {
            fields.iter().for_each(|(name, value)| outline(value, &format!("{path}.{name}"), lines))
        }
        Value::Array(items) => items.iter().for_each(|item| outline(item, &format!("{path}[]"), lines)),
        _ => _ = lines.insert(path.into()),
    }
    if json["section"] == "setup" {
        lines.insert(format!("row {}", json["key"]));
    }
}

/// Scripts rely on what is listed there, so lines are only ever added.
#[test]
fn the_commands_keep_their_released_json() {
    let [fixture, other, needs] =
        ["tests/fixtures/report-version-1.json", "tests/fixtures/report-version-1-rusticl.json", "examples/needs.toml"]
            .map(|path| project(path).display().to_string());
    let mut lines = BTreeSet::new();
    for (arguments, code) in
        [(&["show", &fixture][..], 0), (&["diff", &fixture, &other], 1), (&["check", &other, "--needs", &needs], 1)]
    {
        let stdout = Machine::empty().run(&[arguments, &["--format", "json"]].concat()).expect(code).stdout;
        let mut own = BTreeSet::new();
        outline(&serde_json::from_str(&stdout).unwrap(), "", &mut own);
        lines.extend(own.into_iter().map(|line| format!("{} {line}", arguments[0])));
    }
    let released = std::fs::read_to_string(project("tests/fixtures/released-json.txt")).unwrap();
    let lost: Vec<_> = released.lines().filter(|line| !lines.contains(*line)).collect();
    assert!(lost.is_empty() && !released.is_empty(), "{lost:#?}");
}

/// The fixture is a real report, and is never regenerated.
#[test]
fn a_report_of_format_version_1_opens_whole() {
    let fixture = project("tests/fixtures/report-version-1.json");
    let saved = std::fs::read(&fixture).unwrap();
    let report = &import::read("fixture", &saved).unwrap()[0].report;
    let json = |bytes: &[u8]| serde_json::from_slice::<Value>(bytes).unwrap();
    assert!(json(report.to_json().as_bytes()) == json(&saved), "something was lost or changed");
    let shown = Machine::empty().run(&["show", fixture.to_str().unwrap()]).expect(0).stdout;
    assert!(shown.contains("Linear image sampling has 8-bit weights on NVIDIA H100"), "{shown}");
}

/// The viewer of release 0.1 saved the fixture. Its copy of that viewer was taken out, and it is never regenerated.
#[test]
fn a_page_of_release_0_1_opens_whole() {
    let fixture = project("tests/fixtures/page-version-1.html");
    let data = page::data(&std::fs::read_to_string(&fixture).unwrap()).unwrap().to_string();
    let unpacked =
        Machine::empty().command("sh").args(["-c", &format!("echo {data} | base64 -d | gunzip")]).output().unwrap();
    let saved: Value = serde_json::from_slice(&unpacked.stdout).unwrap();
    let converted = Machine::empty().run(&["convert", fixture.to_str().unwrap()]).expect(0).stdout;
    let reports: Vec<Value> = converted.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(
        reports.len() == 2
            && reports[0] == saved["reports"][0]["report"]
            && reports[1] == saved["reports"][1]["report"]
    );
    assert_eq!(import::read_saved(&data).unwrap().view, saved["view"]);
}

/// The fixture is the schema of release 0.1 without its descriptions, and closed to other fields.
#[test]
fn what_is_written_as_version_1_is_all_known_to_release_0_1() {
    let schema =
        serde_json::from_slice(&std::fs::read(project("tests/fixtures/schema-version-1.json")).unwrap()).unwrap();
    let validate = validator(schema);
    let dump = project("shared/tests/import/fixtures/h100.txt");
    let converted = Machine::empty().run(&["convert", dump.to_str().unwrap()]).expect(0).stdout;
    for json in [&POCL_STANDARD.json, &RUSTICL_SIN.json, &without_loader().collect(INFO).json, &converted] {
        assert_eq!(serde_json::from_str::<Value>(json).unwrap()["version"], 1);
        assert_eq!(validate(json), Ok(()));
    }
    assert!(validate(&converted.replace(r#""source":{"#, r#""source":{"new":1,"#)).is_err());
}

/// The fixture is a real capture of `launches.c`, and is never regenerated.
#[test]
fn a_capture_of_format_version_1_replays() {
    let replayed = Machine::with_pocl().replay(&project("tests/fixtures/capture-version-1.zip"), "");
    replayed.findings().expect("kernels-agree", &["captured results"]);
    let kernels = replayed.report.replay.unwrap().kernels;
    assert!(kernels.len() == 3 && kernels.iter().all(|kernel| kernel.runs[0].outcome.ok().is_some()));
}
