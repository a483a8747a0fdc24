//! What is written down must be what the code does.

use clscope_shared::findings::kinds;
use clscope_shared::import;
use clscope_tests::Machine;
use serde_json::Value;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// With `UPDATE_DOCS` set, writes the file instead.
fn assert_current(path: &str, expected: &str) {
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(project(path), expected).unwrap();
    }
    assert!(std::fs::read_to_string(project(path)).unwrap() == expected, "{path} is out of date: run `make docs`");
}

#[test]
fn the_manual_lists_every_finding() {
    const HEADER: &str = "| Finding | When |\n|---|---|\n";
    let manual = std::fs::read_to_string(project("docs/findings.md")).unwrap();
    let (before, table) = manual.split_once(HEADER).unwrap();
    let rows: String = kinds().iter().map(|kind| format!("| `{}` | {} |\n", kind.id, kind.when)).collect();
    assert_current("docs/findings.md", &format!("{before}{HEADER}{rows}{}", &table[table.find("\n#").unwrap()..]));
}

#[test]
fn the_published_schema_is_the_generated_one() {
    assert_current("docs/report.schema.json", &Machine::empty().run(&["schema"]).expect(0).stdout);
}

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
        ["tests/fixtures/report-version-1.json", "examples/rusticl.json", "examples/needs.toml"]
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
