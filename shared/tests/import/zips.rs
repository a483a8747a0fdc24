//! Zip files, as tickets attach them.

use crate::*;
use clscope_shared::import::Error;
use std::io::{Cursor, Write};

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn a_zip_gives_its_reports_and_nothing_from_its_other_files() {
    let bytes = zipped(&[
        ("logs/probe.json", PROBED.as_bytes()),
        ("logs/clinfo.txt", TEXT.as_bytes()),
        ("__MACOSX/logs/._probe.json", b"\0\x05"),
        ("main.c", b"clBuildProgram failed: CL_BUILD_PROGRAM_FAILURE"),
        ("README.md", b"Run it twice."),
    ]);
    assert_eq!(all(&bytes), [one(TEXT), one(PROBED)]);
    assert_eq!(import::read("a.zip", &bytes).unwrap()[0].name, "logs/clinfo.txt");
}

#[test]
fn a_zip_that_gives_nothing_says_why() {
    let refusal = |bytes: &[u8]| import::read("a.zip", bytes).unwrap_err();
    assert_eq!([refusal(&zipped(&[])), refusal(&zipped(&[("a.txt", b"hello")]))], [Error::EmptyZip, Error::EmptyZip]);
    let cut = zipped(&[("a.json", &PROBED.as_bytes()[..900])]);
    assert!(refusal(&cut).to_string().starts_with("its file a.json cannot be read: it is a report that is cut off"));
    assert!(matches!(refusal(&cut[..cut.len() / 2]), Error::Zip(_)));
    let spaces = vec![b' '; 33 << 20];
    assert_eq!(refusal(&zipped(&[("a", &spaces), ("b", &spaces)])), Error::TooLarge);
}
