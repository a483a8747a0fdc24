//! The importer, through its one entry point.

mod bad_input;
mod forms;
mod later_release;
mod logs;
mod mangled;
mod misreads;
mod public_dumps;
mod tickets;
mod zips;

use clscope_shared::compare::{Comparison, Named};
use clscope_shared::import;
use clscope_shared::report::Report;

const TEXT: &str = include_str!("fixtures/h100.txt");
const RAW: &str = include_str!("fixtures/h100-raw.txt");
const JSON: &str = include_str!("fixtures/h100.json");
const AMD: &str = include_str!("fixtures/amd.txt");
const LIST: &str = "Platform #0: Acme\n +-- Device #0: One\n `-- Device #1: Two: Pro\nPlatform #1: Idle\n";
const DUMPS: [&str; 5] = [TEXT, RAW, JSON, AMD, LIST];
/// Made by the probe on the machine that the `h100` dumps are from.
const PROBED: &str = include_str!("../../../examples/h100.json");

#[track_caller]
fn all(input: impl AsRef<[u8]>) -> Vec<Report> {
    import::read("ticket", input.as_ref()).unwrap().iter().map(|named| Report::clone(&named.report)).collect()
}

#[track_caller]
fn one(input: impl AsRef<[u8]>) -> Report {
    let mut reports = all(input);
    assert_eq!(reports.len(), 1, "{reports:#?}");
    reports.remove(0)
}

fn compare(reports: &[&Report]) -> Comparison {
    Comparison::of(&reports.iter().map(|report| Named::new("report", Report::clone(report))).collect::<Vec<_>>())
}

/// The keys of the rows that differ.
fn differences(reports: &[&Report]) -> Vec<String> {
    let tables = compare(reports).tables;
    tables.into_iter().flat_map(|table| table.rows).filter(|row| row.differs()).map(|row| row.key).collect()
}

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}
