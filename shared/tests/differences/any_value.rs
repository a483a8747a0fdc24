//! One value of one report is changed at random, and what a reader is shown must have it.

use crate::*;
use clscope_shared::compare::Status;
use clscope_shared::render::{Listing, Scope};
use clscope_shared::report::{Attempt, CheckId, Failure};
use serde_json::Value;
use std::collections::BTreeMap;

/// Ends of paths that are not compared.
const UNCOMPARED: &[&str] = &[
    // These say how and when the report was made.
    "/format",
    "/version",
    "/label",
    // These name or point at things, and are no values.
    "/driver",
    "/function",
    "/type",
    "/mode",
    // These only illustrate a value that is compared.
    "/staircase/*",
    "/staircase_span",
    "/weights_tried",
    "/lowest",
    "/highest",
    "/distinct_results",
    "_WITH_VERSION/*/name",
    // That something fails is compared, and whether it crashes. The words for it are not.
    "/kind",
    "/call",
    "/log",
    "/reason",
    "/message",
    "/failed/name",
    "_KHR/name",
    // What came of these is compared, and they are shown beside it.
    "/drivers/*/path",
    "/registered_at",
    "/registration",
    "/trace/libraries/*",
    "/trace/output",
    "/cache_folders/*/path",
    "/device_nodes/*/group",
];

/// JSON pointers, by their path with `*` for each index, so that long lists do not crowd out the rest.
fn leaves(value: &Value, pointer: String, kind: String, found: &mut BTreeMap<String, Vec<String>>) {
    match value {
        Value::Object(fields) => {
            for (name, field) in fields {
                let name = name.replace('~', "~0").replace('/', "~1");
                leaves(field, format!("{pointer}/{name}"), format!("{kind}/{name}"), found);
            }
        }
        Value::Array(items) => {
            for (at, item) in items.iter().enumerate() {
                leaves(item, format!("{pointer}/{at}"), format!("{kind}/*"), found);
            }
        }
        Value::Null => {}
        _ => found.entry(kind).or_default().push(pointer),
    }
}

fn is_compared(kind: &str) -> bool {
    // A function's results are compared by their digest, from which all else in its row follows.
    let follows_from_digest = kind.contains("/precision/") && !kind.ends_with("/digest");
    !follows_from_digest && !kind.starts_with("/source/") && !UNCOMPARED.iter().any(|end| kind.ends_with(end))
}

fn change(report: &mut Value, pointer: &str) {
    let timing = pointer.strip_suffix("/median").into_iter();
    let spread = timing.flat_map(|timing| [format!("{timing}/lowest"), format!("{timing}/highest")]);
    // A bit field's number and names change together.
    let field = pointer.strip_suffix("/raw").or(pointer.split_once("/names/").map(|(field, _)| field));
    if let Some(flags) = field.and_then(|field| report.pointer_mut(field)).filter(|field| field["raw"].is_u64()) {
        flags["raw"] = (flags["raw"].as_u64().unwrap() ^ 1 << 40).into();
        return flags["names"].as_array_mut().unwrap().push("0x10000000000".into());
    }
    for pointer in spread.chain([pointer.into()]) {
        let value = report.pointer_mut(&pointer).unwrap();
        *value = match &*value {
            Value::Bool(truth) => (!truth).into(),
            Value::String(text) => format!("{text}x").into(),
            Value::Number(number) if number.is_u64() => (number.as_u64().unwrap().wrapping_mul(2) ^ 1).into(),
            number => (number.as_f64().unwrap() * 100.0 + 0.5).into(),
        };
    }
}

/// Whether a row that is shown marks this report, or a row that changes by itself at least has its value.
fn is_shown(comparison: &Comparison, odd: usize) -> bool {
    let is_marked = |listing: &Listing| {
        let table = listing.table;
        let own = table.columns.iter().position(|column| column.places.iter().any(|place| place.report == odd));
        listing.shown.iter().any(|row| {
            let marks = row.marks(table.baseline);
            own.is_some_and(|own| marks[own].is_some() || (own == table.baseline && marks.iter().any(Option::is_some)))
        })
    };
    Listing::within(comparison, Scope::Differences, None).iter().any(is_marked)
}

#[test]
fn a_change_to_any_value_of_any_report_is_marked() {
    let mut random = fastrand::Rng::with_seed(15);
    let (mut tried, mut missed) = (0, Vec::new());
    for name in ["h100", "rusticl", "after-mesa"] {
        let mut report = example(name);
        device(&mut report).precision.truncate(6);
        let json = serde_json::to_value(&report).unwrap();
        let volatile = nodes(vec![report.clone()]).tables.into_iter().flat_map(|table| table.rows);
        let volatile: Vec<_> = volatile.filter(|row| row.status == Status::Volatile).map(|row| row.key).collect();
        let mut kinds = BTreeMap::new();
        leaves(&json, String::new(), String::new(), &mut kinds);
        kinds.retain(|kind, _| {
            is_compared(kind) && !volatile.iter().any(|key| key.starts_with("CL_") && kind.contains(key))
        });
        for pointers in kinds.values() {
            let (pointer, mut changed) = (random.choice(pointers).unwrap(), json.clone());
            change(&mut changed, pointer);
            let Ok(changed) = serde_json::from_str::<Report>(&changed.to_string()) else { continue };
            let mut reports = vec![report.clone(); random.usize(2..7)];
            let odd = random.usize(..reports.len());
            reports[odd] = changed;
            tried += 1;
            if !is_shown(&nodes(reports), odd) {
                missed.push(format!("{name}{pointer}"));
            }
        }
    }
    assert!(tried > 500 && missed.is_empty(), "of {tried}, these are not shown: {missed:#?}");
}

#[test]
fn a_crash_differs_from_a_refusal() {
    let mut reports = vec![example("rusticl"); 3];
    let crash = Failure::Crashed { call: "clBuildProgram".into(), how: "SIGSEGV".into() };
    device(&mut reports[1]).checks.insert(CheckId::Fp64, Attempt::Failed(crash));
    assert!(is_shown(&nodes(reports), 1));
}
