//! Each kind of unusable input is refused with its cause.

use crate::*;
use clscope_shared::import::{Error, LARGEST_INPUT, MOST_ITEMS};
use clscope_shared::page::{self, Overfull, Saved};
use std::io::Write;

fn refusal(input: impl AsRef<[u8]>) -> Error {
    import::read("file", input.as_ref()).expect_err("it is refused")
}

#[test]
fn empty_binary_and_unrelated_files() {
    assert_eq!([refusal(""), refusal("\u{feff} \r\n")], [Error::Empty, Error::Empty]);
    assert_eq!(refusal(b"\x7fELF\x02\x01\x00\x00\xff"), Error::Binary);
    let unrelated = [
        "Number of platforms we support is large.\nDevice name is wrong.\nDriver Version  535\n",
        "Name: numpy\nVersion: 2.0\nVendor: x\n",
        "Driver Version      : 535.1\nCUDA Version      : 12\n",
        r#"{"name": "gem", "platforms": ["ruby"]}"#,
        "0: zero\n1: one\n",
    ];
    unrelated.iter().for_each(|text| assert_eq!(refusal(text), Error::Unrecognised, "{text}"));
}

#[test]
fn cut_off_and_newer_files() {
    assert!(matches!(refusal(&PROBED[..5000]), Error::CutOff(_)));
    assert!(matches!(
        refusal(format!("```json\n{}\n```\n", &PROBED[..PROBED.find("\"drivers\"").unwrap()])),
        Error::CutOff(_)
    ));
    assert_eq!(refusal(&PROBED[PROBED.find("\"drivers\"").unwrap()..]), Error::Headless);
    assert!(matches!(refusal(PROBED.replacen("clscope", "CLSCOPE", 1)), Error::Damaged(_)));
    assert_eq!(refusal(r#"{"format": "clscope", "version": 99, "platforms": 3}"#), Error::TooNew(99));
    assert_eq!(
        [refusal(TEXT.lines().next().unwrap()), refusal(&JSON[..30])],
        [Error::NoPlatformYet, Error::NoPlatformYet]
    );
    assert_eq!(refusal([0x1f, 0x8b, 8]), Error::Gzip);
}

#[test]
fn files_past_the_limits() {
    let large = vec![b' '; LARGEST_INPUT + 1];
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(&large[..1 << 20]).unwrap();
    assert_eq!([refusal(packed.finish().unwrap().repeat(65)), refusal(large)], [Error::TooLarge, Error::TooLarge]);
    for opening in ["", r#"{"platforms": "#, r#"{"format": "clscope", "x": "#] {
        assert_eq!(refusal(opening.to_string() + &"[".repeat(100_000)), Error::TooDeep);
    }
    for item in ["Number of platforms   0\n", "  Device Name   x\n", r#"{"CL_DEVICE_NAME": "x"}, "#] {
        assert_eq!(refusal(item.repeat(MOST_ITEMS + 1)), Error::TooMany);
    }
}

#[test]
fn saved_reports_and_pages_keep_to_the_same_limits() {
    let report = |devices| {
        format!(r#"{{"format":"clscope","version":1,"platforms":[{{"devices":[{}{{}}]}}]}}"#, "{},".repeat(devices - 1))
    };
    assert_eq!([refusal(report(MOST_ITEMS)), refusal(report(3_000_000))], [Error::TooMany, Error::TooManyValues]);

    let half = import::read("half", report(MOST_ITEMS / 2).as_bytes()).unwrap().remove(0);
    let saved = |reports| page::fill(r#"<script id="clscope-saved"></script>"#, &Saved { reports, ..Saved::default() });
    assert_eq!(all(saved(vec![half.clone()]).unwrap()).len(), 1);
    assert_eq!(saved(vec![half.clone(), half.clone()]), Err(Overfull::Items));
    let long = Named { name: "n".repeat(LARGEST_INPUT), ..half };
    assert_eq!(saved(vec![long]), Err(Overfull::Bytes));

    let entry = format!(r#"{{"name":"a","report":{}}}"#, report(MOST_ITEMS / 2));
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    write!(packed, r#"{{"reports":[{entry},{entry}],"view":""}}"#).unwrap();
    let data = base64::Engine::encode(&base64::prelude::BASE64_STANDARD, packed.finish().unwrap());
    assert_eq!(refusal(format!(r#"<script id="clscope-saved">{data}</script>"#)), Error::TooMany);
}
