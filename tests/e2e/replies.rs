//! Replies that no honest driver gives, junk on the standard streams, and drivers from long ago.

use crate::common::{INFO, ONLY_SIN, assert_pocl_completed};
use clscope_shared::math::FloatType;
use clscope_shared::report::{CheckId, Failure, Report, Verdict, Version};
use clscope_tests::script::{Action, EntryPoints, Reply, Site};
use clscope_tests::{Machine, Mock, query, row};
use pulldown_cmark::{Event, Options, Parser, Tag};

#[test]
fn replies_of_impossible_sizes_are_errors_and_not_values() {
    let announcing = |size, bytes: usize| Reply::Misannounced { size, bytes: vec![b'x'; bytes] };
    let replies = [
        ("CL_DEVICE_MAX_COMPUTE_UNITS", Reply::Bytes(Vec::new())),
        ("CL_DRIVER_VERSION", Reply::Bytes(Vec::new())),
        ("CL_DEVICE_LOCAL_MEM_SIZE", Reply::Bytes(vec![1; 3])),
        ("CL_DEVICE_EXTENSIONS_WITH_VERSION", Reply::Bytes(vec![1; 128])),
        ("CL_DEVICE_VENDOR", announcing(1 << 40, 8)),
        ("CL_DEVICE_MAX_WORK_ITEM_SIZES", announcing(usize::MAX, 8)),
        ("CL_DEVICE_BUILT_IN_KERNELS", announcing(8, 1000)),
        ("CL_DEVICE_GLOBAL_MEM_SIZE", announcing(8, 0)),
    ];
    let mock = replies.iter().fold(Mock::new("mock"), |mock, (name, reply)| mock.reply(name, reply.clone()));
    let collected = Machine::with_pocl().mock(mock.reply("CL_DEVICE_PROFILE", announcing(4096, 5))).collect(ONLY_SIN);
    assert_pocl_completed(&collected);
    let (device, findings) = (collected.device("mock"), collected.findings());
    for (name, _) in replies {
        assert!(
            matches!(device.answers.errors.get(name), Some(Failure::BadReply { .. })),
            "{name}: {:#?}",
            device.answers.errors
        );
        assert_eq!(device.answers.properties.get(name), None);
    }
    findings.expect("bad-reply", &["libmock.so", "CL_DEVICE_VENDOR", "1099511627776"]);
    assert_eq!(device.answers.text("CL_DEVICE_PROFILE"), Some("xxxxx"), "only what was written may be kept");
    assert_eq!(collected.driver("mock").trace.incidents, []);
    assert_eq!(row(device, "sin", FloatType::F32).scalar.verdict, Verdict::Pass);
}

#[test]
fn a_refused_query_is_kept_by_name() {
    let collected = Machine::empty()
        .mock(Mock::new("mock").fault(query("CL_DEVICE_MAX_SAMPLERS"), Action::Fail(-30)))
        .collect(INFO);
    let failure = &collected.device("mock").answers.errors["CL_DEVICE_MAX_SAMPLERS"];
    assert!(matches!(failure, Failure::Error { code: -30, name, .. } if name == "CL_INVALID_VALUE"), "{failure:?}");
}

#[test]
fn hostile_strings_stay_text() {
    const MARKUP: &str = "<img src=x> [link](target) **bold** `code` | cell";
    let hostile = [b"caf\xff \x1b[2J\x1b]0;title\x07 \xc2\x9b1m\r\n# heading\n```\n", MARKUP.as_bytes()].concat();
    let names =
        ["CL_PLATFORM_NAME", "CL_DEVICE_NAME", "CL_DEVICE_VENDOR", "CL_DRIVER_VERSION", "CL_DEVICE_BUILT_IN_KERNELS"];
    let mock = names.iter().fold(Mock::new("mock"), |mock, name| mock.text(name, &hostile));
    // The crash carries names and last words into a finding.
    let site = query("CL_DEVICE_MAX_SAMPLERS");
    let mock = mock
        .fault(site.clone(), Action::Print(hostile.clone()))
        .fault(site, Action::Crash)
        .number("CL_DEVICE_LOCAL_MEM_SIZE", 1);
    // Forced colours keep the terminal library from stripping what the probe let through.
    let machine = Machine::with_pocl().mock(mock).env("CLICOLOR_FORCE", "1");
    let collected = machine.collect(INFO);
    assert_pocl_completed(&collected);
    assert!(collected.report.devices().any(|at| at.device.name() == String::from_utf8_lossy(&hostile)));

    let healthy = crate::common::POCL_INFO.path();
    let outputs = |format| {
        let diff = machine.run(&["diff", healthy, collected.path(), "--format", format]).expect(1);
        [machine.run(&["show", collected.path(), "--format", format]).expect(0).stdout, diff.stdout]
    };
    for text in outputs("text").iter().chain(&outputs("markdown")).chain([&collected.outcome.stdout]) {
        assert!(text.contains("caf\u{fffd}"), "{text}");
        assert!(["\x1b[2J", "\x1b]", "\x07", "\u{9b}", "\r"].iter().all(|control| !text.contains(control)), "{text:?}");
    }
    for markdown in outputs("markdown") {
        let (mut shown, mut previous) = (String::new(), None);
        for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES) {
            match (&previous, &event) {
                (_, Event::Html(html) | Event::InlineHtml(html)) => assert!(!html.contains("<img"), "{markdown}"),
                (_, Event::Start(Tag::Link { .. } | Tag::Image { .. })) => panic!("a link in {markdown}"),
                (Some(Event::Start(Tag::Heading { .. })), Event::Text(text)) => {
                    assert_ne!(&**text, "heading", "{markdown}")
                }
                _ => {}
            }
            if let Event::Text(text) | Event::Code(text) = &event {
                shown.push_str(text);
            }
            previous = Some(event);
        }
        assert!(shown.contains(MARKUP), "{markdown}");
        assert_eq!(shown.matches("**bold** `code` | cell").count(), shown.matches("bold").count(), "{markdown}");
    }
}

#[test]
fn junk_on_the_standard_streams_reaches_only_the_trace() {
    let forged_reply = b"{\"Reply\":{\"Ok\":7}}\n\xff\xfe\0 unfinished line".to_vec();
    let mock = Mock::new("mock")
        .fault(Site::Load, Action::Print(b"chatter ".repeat(100_000)))
        .fault(query("CL_DEVICE_MAX_COMPUTE_UNITS"), Action::Print(forged_reply))
        .number("CL_DEVICE_MAX_COMPUTE_UNITS", 12);
    let machine = Machine::with_pocl().mock(mock);
    let collected = machine.collect(INFO);
    assert_pocl_completed(&collected);
    assert_eq!(collected.device("mock").answers.number("CL_DEVICE_MAX_COMPUTE_UNITS"), Some(12));
    let trace = &collected.driver("mock").trace;
    assert!(
        trace.incidents.is_empty() && trace.output.contains("unfinished line") && trace.output.len() < 10_000,
        "{trace:?}"
    );

    let outcome = machine.run(&["collect", "--level", "info", "-o", "-"]).expect(0);
    assert_eq!(serde_json::from_str::<Report>(&outcome.stdout).unwrap().platforms.len(), 2);
    assert!(!outcome.stderr.contains("chatter"));
}

/// A query or an entry point of a later version would crash it.
fn old_driver_is_measured(version: Version, entry_points: EntryPoints) {
    let rows = clscope_shared::property::device_properties().chain(clscope_shared::property::platform_properties());
    let extensions = ["cl_khr_icd", "cl_khr_fp64"];
    let is_unknown = |gate: &clscope_shared::property::Gate| {
        gate.since.is_none_or(|since| since > version) && !extensions.iter().any(|own| gate.extensions.contains(own))
    };
    let mock = rows
        .filter(|row| is_unknown(&row.gate))
        .fold(Mock::new("mock"), |mock, row| mock.fault(query(row.name), Action::Crash));
    let mock = mock
        .entry_points(entry_points)
        .text("CL_PLATFORM_VERSION", format!("OpenCL {version} old"))
        .text("CL_PLATFORM_EXTENSIONS", extensions[0])
        .text("CL_DEVICE_VERSION", format!("OpenCL {version} old"))
        .text("CL_DEVICE_OPENCL_C_VERSION", format!("OpenCL C {version}"))
        .text("CL_DEVICE_EXTENSIONS", extensions[1]);
    let collected = Machine::with_pocl().mock(mock).collect(ONLY_SIN);
    assert_pocl_completed(&collected);
    assert_eq!(collected.driver("mock").trace.incidents, []);
    let device = collected.device("mock");
    assert_eq!(
        (device.answers.opencl_version(), device.answers.errors.len()),
        (Some(version), 0),
        "{:#?}",
        device.answers.errors
    );
    assert_eq!(device.answers.properties.contains_key("CL_DEVICE_NATIVE_VECTOR_WIDTH_INT"), version == Version(1, 1));
    assert_eq!([CheckId::Kernel, CheckId::Fp64, CheckId::Images].map(|check| device.passed(&check)), [Some(true); 3]);
    assert_eq!(row(device, "sin", FloatType::F32).scalar.verdict, Verdict::Pass);
    collected.findings().expect_none("advertised-but-broken");
}

#[test]
fn an_opencl_1_0_device_is_measured() {
    old_driver_is_measured(Version(1, 0), EntryPoints::OpenCl10);
}

#[test]
fn an_opencl_1_1_device_is_measured() {
    old_driver_is_measured(Version(1, 1), EntryPoints::OpenCl11);
}
