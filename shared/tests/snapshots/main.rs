//! All that readers get for the examples and a few dumps. After a deliberate change, run `make snapshots` and read the diff.

use clscope_shared::compare::{Comparison, Named};
use clscope_shared::import;
use clscope_shared::needs::Needs;
use clscope_shared::render::{self, Scope};
use serde_json::Value;
use std::path::{Path, PathBuf};

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// A name without an ending is an example's; the others are dumps.
fn read(file: &str) -> Named {
    let path = if file.ends_with(".txt") {
        format!("shared/tests/import/fixtures/{file}")
    } else {
        format!("examples/{file}.json")
    };
    import::read(file, &std::fs::read(project(&path)).unwrap()).unwrap().remove(0)
}

fn assert_snapshot(name: &str, actual: &str) {
    let plain = anstream::adapter::strip_str(actual).to_string();
    expect_test::expect_file![project("shared/tests/snapshots/expected").join(name)].assert_eq(&plain);
}

/// One finding, column or row to a line, so that a change shows as one line.
fn json_lines(json: &str) -> String {
    fn spread(path: &str, value: &Value, lines: &mut String) {
        match value {
            Value::Array(items) if items.iter().any(Value::is_object) => {
                items.iter().for_each(|item| spread(path, item, lines))
            }
            Value::Object(fields) if fields.contains_key("tables") || fields.contains_key("columns") => {
                fields.iter().for_each(|(name, field)| spread(&format!("{path}.{name}"), field, lines))
            }
            _ => *lines += &format!("{path} {value}\n"),
        }
    }
    let mut lines = String::new();
    spread("", &serde_json::from_str(json).unwrap(), &mut lines);
    lines
}

fn assert_every_format(name: &str, files: &[&str], scope: Scope) {
    let comparison = Comparison::of(&files.iter().map(|file| read(file)).collect::<Vec<_>>());
    assert_snapshot(&format!("{name}.txt"), &render::text(&comparison, scope));
    assert_snapshot(&format!("{name}.md"), &render::markdown(&comparison, scope));
    assert_snapshot(&format!("{name}.json.txt"), &json_lines(&render::json(&comparison, scope)));
}

const EXAMPLES: [&str; 7] = ["h100", "intel-cpu", "pocl-3.1", "pocl-7", "rusticl", "before-mesa", "after-mesa"];

#[test]
fn the_summary_after_a_run() {
    let summaries = EXAMPLES.map(|name| format!("== {name}\n{}", render::summary(&read(name).report)));
    assert_snapshot("summaries.txt", &summaries.join("\n"));
}

#[test]
fn every_example_opens_with_works_and_its_summary_fits_one_screen() {
    for name in EXAMPLES {
        let named = read(name);
        let summary = anstream::adapter::strip_str(&render::summary(&named.report)).to_string();
        let markdown = render::markdown(&Comparison::of(&[named]), Scope::Everything);
        assert!(
            summary.starts_with("OpenCL works") && markdown.lines().nth(2).unwrap().starts_with("**OpenCL works"),
            "{name}"
        );
        // Three more lines say what to do next, unless a problem needs their room.
        let room = if summary.contains("What to do:") { 24 } else { 21 };
        assert!(
            summary.lines().map(|line| line.chars().count().div_ceil(80).max(1)).sum::<usize>() <= room,
            "{summary}"
        );
    }
}

#[test]
fn show() {
    for (name, file) in [("h100", "h100"), ("after-mesa", "after-mesa"), ("clinfo", "h100.txt"), ("amd", "amd.txt")] {
        assert_every_format(&format!("show-{name}"), &[file], Scope::Everything);
    }
}

#[test]
fn diff() {
    for (name, files) in [
        ("drivers", &["pocl-3.1", "rusticl"][..]),
        ("update", &["pocl-3.1", "pocl-7"]),
        ("package", &["before-mesa", "after-mesa"]),
        ("three", &["h100", "intel-cpu", "after-mesa"]),
        ("dumps", &["h100.txt", "amd.txt"]),
    ] {
        assert_every_format(&format!("diff-{name}"), files, Scope::Differences);
    }
}

#[test]
fn check() {
    let needs = Needs::parse(&std::fs::read_to_string(project("examples/needs.toml")).unwrap()).unwrap();
    let machines = ["h100", "rusticl", "amd.txt"].map(|file| needs.check(file, &read(file).report));
    assert_snapshot("check.txt", &render::needs_text(&machines));
    assert_snapshot("check.md", &render::needs_markdown(&machines));
    assert_snapshot("check.json.txt", &json_lines(&serde_json::to_string(&machines).unwrap()));
}
