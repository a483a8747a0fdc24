//! Other people's dumps, which are not part of the repository.
//! `CLINFO_DUMPS=FOLDER cargo test -p clscope-shared -- --ignored` reads those that the folder's `expected.tsv` lists.

use crate::{all, differences, one};
use clscope_shared::report::Completion;

fn file(name: &str) -> Vec<u8> {
    let folder = std::env::var_os("CLINFO_DUMPS").expect("CLINFO_DUMPS names the folder");
    std::fs::read(std::path::Path::new(&folder).join(name)).unwrap()
}

#[test]
#[ignore = "needs CLINFO_DUMPS"]
fn each_gives_the_expected_platforms_and_devices() {
    let table = String::from_utf8(file("expected.tsv")).unwrap();
    assert!(table.lines().count() > 1);
    for line in table.lines().skip(1) {
        let [name, dialect, platforms, devices, names, odd, ..] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let reports = all(file(name));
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
#[ignore = "needs CLINFO_DUMPS"]
fn the_a580_pair_differs_only_where_the_files_do() {
    let [host, snap] = ["json-intel-a580.json", "json-intel-a580-snap.json"].map(file);
    let expected = [
        "CL_PLATFORM_EXTENSIONS",
        "CL_PLATFORM_EXTENSIONS_WITH_VERSION",
        "CL_DRIVER_VERSION",
        "CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE",
        "cl_intel_va_api_media_sharing",
    ];
    assert_eq!(differences(&[&one(host), &one(snap)]), expected);
}
