use super::write::write;
use super::*;
use serde_json::{Value, json};
use std::io::{Cursor, Write};

const LIMIT: u64 = MEBIBYTE;

fn sound() -> Value {
    json!({
        "format": FORMAT, "version": 1, "program": "p", "devices": [], "left_out": [],
        "kernels": [{ "name": "k", "source": "1", "options": "", "launches": [{
            "ordinal": 1, "offset": [], "global": [4], "local": [2], "has_results": true,
            "arguments": [{ "kind": "memory", "index": 0, "offset": 8, "bytes": 8 }, { "kind": "size", "bytes": 4 }],
            "memories": [{ "access": "read-write", "bytes": 16, "before": "2", "after": "3" }],
        }] }],
    })
}

fn packed(manifest: &Value, content: &[u8]) -> Vec<u8> {
    let (mut zip, manifest) = (zip::ZipWriter::new(Cursor::new(Vec::new())), manifest.to_string());
    let source = b"#include \"/etc/passwd\"\nkernel void k() {}";
    let blobs = [(Blob(1).entry(), &source[..]), (Blob(2).entry(), content), (Blob(3).entry(), &[7; 16])];
    for (name, bytes) in
        [(MANIFEST_FILE.into(), manifest.as_bytes()), ("../outside".into(), b"x")].into_iter().chain(blobs)
    {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn read(bytes: &[u8]) -> Result<Capture, String> {
    Capture::read(Cursor::new(bytes), LIMIT).map_err(|error| format!("{error:#}"))
}

fn contents(capture: &Capture) -> Vec<Vec<u8>> {
    capture.manifest.blobs().iter().map(|blob| std::fs::read(capture.folder().join(blob.file())).unwrap()).collect()
}

#[test]
fn a_capture_comes_back_whole_and_leads_to_no_other_file() {
    let capture = read(&packed(&sound(), &[5; 16])).unwrap();
    assert_eq!(std::fs::read_dir(capture.folder()).unwrap().count(), 3);
    assert!(!capture.source(&capture.manifest.kernels[0]).unwrap().contains("passwd"));
    let mut again = Cursor::new(Vec::new());
    write(&mut again, &capture.manifest, capture.folder()).unwrap();
    let again = read(again.get_ref()).unwrap();
    assert_eq!((&again.manifest, contents(&again)), (&capture.manifest, contents(&capture)));
}

#[test]
fn each_fault_is_refused_by_name() {
    for (pointer, value, cause) in [
        ("/version", json!(2), "Get a newer probe"),
        ("/format", json!("other"), "not that of a capture"),
        ("/kernels/0/name", json!("k\"); system(\""), "no identifier"),
        ("/kernels/0/source", json!("../../etc/passwd"), "not a hash"),
        ("/kernels/0/source", json!("9"), "it lacks data/0000000000000009.bin"),
        ("/kernels/0/launches/0/local", json!([1, 1]), "launch 1 of k: its sizes"),
        ("/kernels/0/launches/0/arguments/0/offset", json!(usize::MAX), "outside its memory"),
        ("/kernels/0/launches/0/memories/0/bytes", json!(1u64 << 40), "wrong size"),
    ] {
        let mut manifest = sound();
        *manifest.pointer_mut(pointer).unwrap() = value;
        let refusal = read(&packed(&manifest, &[5; 16])).err().unwrap();
        assert!(refusal.contains(cause), "{pointer}: {refusal}");
    }
    assert!(read(&packed(&sound(), &vec![0; 4 * LIMIT as usize])).err().unwrap().contains("more than 1 MiB"));
    assert!(read(b"{}").err().unwrap().contains("no capture"));
}

#[test]
fn damage_is_refused_or_changes_nothing() {
    let (whole, mut random) = (packed(&sound(), &[5; 16]), fastrand::Rng::with_seed(1));
    let original = read(&whole).unwrap();
    for _ in 0..1000 {
        assert!(read(&whole[..random.usize(..whole.len() - 2)]).is_err());
        let mut damaged = whole.clone();
        (0..random.usize(1..4)).for_each(|_| damaged[random.usize(..whole.len())] = random.u8(..));
        if let Ok(capture) = read(&damaged) {
            assert_eq!((&capture.manifest, contents(&capture)), (&original.manifest, contents(&original)));
        }
    }
}

#[test]
fn whatever_numbers_a_manifest_has_an_accepted_launch_stays_within_its_contents() {
    let fields = ["arguments/0/index", "arguments/0/offset", "arguments/0/bytes", "memories/0/bytes", "global/0"];
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(2), 0);
    for _ in 0..500 {
        let mut manifest = sound();
        for _ in 0..2 {
            let pointer = format!("/kernels/0/launches/0/{}", random.choice(fields).unwrap());
            *manifest.pointer_mut(&pointer).unwrap() =
                json!(random.choice([0, 1, 8, 9, 16, 17, u64::MAX - 7]).unwrap());
        }
        let Ok(capture) = read(&packed(&manifest, &[5; 16])) else { continue };
        let launch = capture.manifest.launches().next().unwrap();
        let Argument::Memory { index, offset, bytes } = launch.arguments[0] else { panic!() };
        assert!(launch.memories[index].bytes == 16 && offset as u128 + bytes as u128 <= 16);
        accepted += 1;
    }
    assert!((20..480).contains(&accepted), "{accepted}");
}
