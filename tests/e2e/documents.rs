//! What is written down must be what the code does.

use crate::common::project;
use clscope_shared::compare::DIFFERENCES;
use clscope_shared::findings::kinds;
use clscope_tests::Machine;

/// With `UPDATE_DOCS` set, writes the file instead.
fn assert_current(path: &str, expected: &str) {
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(project(path), expected).unwrap();
    }
    assert!(std::fs::read_to_string(project(path)).unwrap() == expected, "{path} is out of date: run `make docs`");
}

/// Of the table that starts with `header`.
fn assert_rows(path: &str, header: &str, rows: impl Iterator<Item = String>) {
    let page = std::fs::read_to_string(project(path)).unwrap();
    let (before, table) = page.split_once(header).unwrap();
    let after = &table[table.find("\n\n").unwrap() + 1..];
    assert_current(path, &format!("{before}{header}{}{after}", rows.collect::<String>()));
}

#[test]
fn the_manual_lists_every_finding_and_difference() {
    let findings = kinds().into_iter().map(|kind| format!("| `{}` | {} |\n", kind.id, kind.when));
    assert_rows("docs/findings.md", "| Finding | When |\n|---|---|\n", findings);
    let differences = DIFFERENCES.iter().map(|kind| format!("| {} | `{}` | {} |\n", kind.impact, kind.id, kind.when));
    assert_rows("docs/differences.md", "| Rank | Difference | When |\n|---|---|---|\n", differences);
}

#[test]
fn the_published_schema_is_the_generated_one() {
    assert_current("docs/report.schema.json", &Machine::empty().run(&["schema"]).expect(0).stdout);
}
