//! What pasting does to a dump changes nothing, and what stands around it stays out.

use crate::*;
use clscope_shared::report::Completion;
use std::io::Write;

const PROSE: &str = "Hi, SECRET here.\nDevice name is SECRET\nDriver Version  SECRET\n\nVersion: SECRET {\"a\": [1\n\
    Name: SECRET\nDriver Version     : SECRET\nIt has \"CL_DEVICE_NAME\": \"SECRET\" too.\n";

#[test]
fn every_way_of_pasting_gives_the_same_report() {
    for dump in DUMPS {
        let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packed.write_all(dump.as_bytes()).unwrap();
        let utf16 = format!("\u{feff}{dump}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let texts = [
            format!("{PROSE}```console\nann@lab:~$ clinfo\n{dump}\n```\n{PROSE}"),
            format!("`{}`", dump.trim_end()),
            format!("<pre>{}</pre>", dump.trim_end()),
            format!("$ clinfo {dump}")
                .replace("clinfo Platform", "clinfo -l\nPlatform")
                .replace("clinfo #", "clinfo\n#"),
            dump.trim_end().into(),
            dump.replace('\n', "\r\n"),
            dump.replace('\n', "\n\n"),
            each_line(dump, |line| format!("> > {line}")),
            each_line(dump, |line| format!("\t  {line}")),
            each_line(dump, |line| format!("\x1b[32m{line}\x1b[0m")),
            each_line(dump, |line| format!("2024-05-01T10:00:00.1234567Z {line}")),
            each_line(dump, |line| line.split_whitespace().collect::<Vec<_>>().join(" ")),
            if dump == JSON {
                dump.into()
            } else {
                dump.replace(' ', "\u{a0}").replace('<', "&lt;").replace('>', "&gt;")
            },
        ];
        let inputs = texts.map(String::into_bytes).into_iter().chain([utf16, packed.finish().unwrap()]);
        for (way, input) in inputs.enumerate() {
            assert_eq!(all(input), [one(dump)], "way {way} of {}", &dump[..24]);
        }
    }
}

#[test]
fn several_dumps_and_reports_keep_their_order_and_get_distinct_names() {
    let own = one(TEXT).to_json();
    let parts =
        [TEXT, TEXT, RAW, JSON, JSON, AMD, AMD, LIST, LIST, &own, &one(AMD).to_json_line(), &one(LIST).to_json_line()];
    let expected = parts.map(one);
    let fenced: String = parts.iter().map(|part| format!("{PROSE}```\n{part}\n```\n")).collect();
    for ticket in [parts.join("\n"), each_line(&fenced, |line| format!("> {line}")), fenced] {
        assert_eq!(all(&ticket), expected);
        let named = import::read("ticket", ticket.as_bytes()).unwrap();
        assert_eq!([&named[0].name, &named[11].name], ["ticket #1", "ticket #12"]);
    }
}

#[test]
fn noise_inside_a_dump_is_kept_and_prose_is_not() {
    let inserted = "  Flux capacity (ACME)      88\nopen failed: /home/ann/x\nSECRET removed some lines\n\
        my SECRET_app failed here\n```\nSECRET_thing error: see below\n```\n  Max compute units";
    let report = one(TEXT.replace("  Max compute units", inserted) + "SECRET_after error: x\n");
    assert_eq!(report.platforms, one(TEXT).platforms);
    assert!(!report.to_json().contains("SECRET"));
    let lines = report.source.lines.unwrap();
    assert_eq!(lines.kept, ["Flux capacity (ACME)      88", "open failed: ~/x"]);
    assert_eq!(lines.not_understood, 4);
}

#[test]
fn pieces_from_two_machines_are_not_joined() {
    let piece = &TEXT[TEXT.find("  Device Name").unwrap()..TEXT.find("  Max compute units").unwrap()];
    assert_eq!(all(format!("```\n{piece}```\nAnd on the other:\n```\n{piece}```\n")), [one(piece), one(piece)]);
}

#[test]
fn a_dump_without_its_start_or_end_says_so_and_invents_no_difference() {
    let indented = JSON.replace(", \"", ",\n\"").replace('{', "{\n");
    for dump in [TEXT, RAW, AMD, &indented] {
        let whole = one(dump);
        let starts = dump.match_indices('\n').map(|(at, _)| at + 1).step_by(if dump == indented { 7 } else { 1 });
        // Cut in the middle of a line too, but for the extensions, which a paste may rightly end with.
        let is_in_extensions =
            |cut: &&str| cut.lines().last().is_some_and(|line| line.to_lowercase().contains("extensions"));
        let cuts = starts.flat_map(|at| {
            [Some(&dump[..at]), Some(&dump[at..]), Some(&dump[..at - 2]).filter(|cut| !is_in_extensions(cut))]
        });
        let mut read = 0;
        for cut in cuts.flatten() {
            let Ok(reports) = import::read("", cut.as_bytes()) else { continue };
            let [named] = &reports[..] else { panic!("{} reports in:\n{cut}", reports.len()) };
            assert_eq!(differences(&[&whole, &named.report]), [""; 0], "{cut}");
            let has_everything = named.report.platforms == whole.platforms;
            let findings: Vec<_> = compare(&[&named.report]).findings.iter().map(|finding| finding.id).collect();
            match named.report.source.completion {
                Completion::Truncated => assert_eq!(findings, ["partial-report"], "{cut}"),
                _ => assert!(
                    has_everything
                        || cut.to_lowercase().contains("device extensions")
                        || cut.contains("CL_DEVICE_EXTENSIONS"),
                    "{cut}"
                ),
            }
            read += 1;
        }
        assert!(read > 40, "{read}");
    }
}
