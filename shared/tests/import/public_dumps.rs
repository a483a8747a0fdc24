//! Other people's dumps, which are not part of the repository.

use crate::{all, differences, one};
use clscope_shared::report::Completion;
use std::io::Write;

fn file(name: &str) -> Option<Vec<u8>> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/clinfo");
    if !folder.is_dir() {
        // Not `eprintln!`, whose output the test runner hides.
        let notice = format!("skipped: no public dumps in {}\n", folder.display());
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
        return None;
    }
    Some(std::fs::read(folder.join(name)).unwrap())
}

#[test]
fn each_gives_the_expected_platforms_and_devices() {
    let Some(table) = file("expected.tsv") else { return };
    let table = String::from_utf8(table).unwrap();
    assert!(table.lines().count() > 1);
    for line in table.lines().skip(1) {
        let [name, dialect, platforms, devices, names, odd, ..] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let reports = all(file(name).unwrap());
        assert_eq!(reports.len(), if odd.contains("two reports") { 2 } else { 1 }, "{name}");
        let (report, lines) = (&reports[0], reports[0].source.lines.as_ref().unwrap());
        let found: Vec<_> = report.devices().map(|at| at.device.name()).collect();
        assert_eq!(serde_json::to_value(report.source.kind).unwrap(), dialect, "{name}");
        assert_eq!(
            [report.platforms.len(), found.len()].map(|count| count.to_string()),
            [platforms, devices],
            "{name}"
        );
        assert_eq!(found.join(" | "), names, "{name}");
        assert_eq!(report.source.completion, Completion::Complete, "{name}");
        assert!(lines.understood >= 9 * lines.not_understood, "{name}: {lines:?}");
    }
}

#[test]
fn the_a580_pair_differs_only_where_the_files_do() {
    let Some([host, snap]) = file("json-intel-a580.json").zip(file("json-intel-a580-snap.json")).map(<[_; 2]>::from)
    else {
        return;
    };
    let expected = [
        "CL_PLATFORM_EXTENSIONS",
        "CL_PLATFORM_EXTENSIONS_WITH_VERSION",
        "CL_DRIVER_VERSION",
        "CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE",
        "cl_intel_va_api_media_sharing",
    ];
    assert_eq!(differences(&[&one(host), &one(snap)]), expected);
}
