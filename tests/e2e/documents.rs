//! What is written down must be what the code does.

use clscope_shared::findings::kinds;
use clscope_shared::import;
use clscope_tests::Machine;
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

/// The fixture is a real report, and is never regenerated.
#[test]
fn a_report_of_format_version_1_opens_whole() {
    let fixture = project("tests/fixtures/report-version-1.json");
    let saved = std::fs::read(&fixture).unwrap();
    let report = &import::read("fixture", &saved).unwrap()[0].report;
    let json = |bytes: &[u8]| serde_json::from_slice::<serde_json::Value>(bytes).unwrap();
    assert!(json(report.to_json().as_bytes()) == json(&saved), "something was lost or changed");
    let shown = Machine::empty().run(&["show", fixture.to_str().unwrap()]).expect(0).stdout;
    assert!(shown.contains("Linear image sampling has 8-bit weights on NVIDIA H100"), "{shown}");
}
