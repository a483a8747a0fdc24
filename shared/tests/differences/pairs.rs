use crate::*;
use clscope_shared::compare::{Layout, Place, Topic};
use clscope_shared::findings::Impact;
use clscope_shared::render::{Hidden, Listing, Scope, SearchIndex};
use clscope_shared::report::{FloatType, Mode};

fn compare(names: &[&str]) -> Comparison {
    Comparison::of(&examples(names))
}

#[test]
fn a_coarse_sampler_of_one_format_is_named() {
    let comparison = compare(&["pocl-3.1", "rusticl"]);
    let sampler = difference(&comparison, "sampler-differs");
    assert_eq!(sampler.title, "Linear sampling of 8-bit images has 8-bit weights on rusticl");
    assert_eq!(sampler.row.as_ref().unwrap().key, "interpolation/sampler-unorm8");
    assert!(comparison.findings.iter().any(|own| own.id == "coarse-sampler" && own.reports == ["rusticl"]));
}

#[test]
fn a_type_that_one_side_lacks_is_not_called_equal() {
    let comparison = compare(&["pocl-3.1", "rusticl"]);
    let listings = Listing::within(&comparison, Scope::Differences, None);
    let doubles = Topic::Precision(FloatType::F64, Mode::Default);
    let hidden = Hidden::in_listings(&listings.iter().map(|listing| listing.narrowed_to(&doubles)).collect::<Vec<_>>());
    assert_eq!(hidden.verdict(), Some("Nothing here could be compared."));
    assert!(hidden.account().unwrap().contains("no f64 on rusticl"));
}

#[test]
fn functions_beyond_their_limit_lead_the_numbers_and_link_to_their_rows() {
    let comparison = compare(&["h100", "pocl-3.1"]);
    let first = comparison.differences.iter().find(|own| own.impact == Some(Impact::OtherNumbers)).unwrap();
    assert!(first.title.starts_with("Less accurate than the specification allows on pocl-3.1: sin, cos"), "{first:?}");
    assert_eq!(first.see_also[1].key, "precision/f32/default/cos");
}

#[test]
fn platforms_appear_from_the_earlier_report_or_the_chosen_baseline() {
    let ids = |comparison: Comparison| {
        comparison.differences.iter().map(|own| own.id).filter(|id| id.starts_with("platform-")).collect::<Vec<_>>()
    };
    assert_eq!(ids(compare(&["before-mesa", "after-mesa"])), ["platform-appeared"; 2]);
    let mut later = example("after-mesa");
    later.source.created = Some("2100-01-01T00:00:00Z".into());
    assert_eq!(ids(nodes(vec![later, example("before-mesa")])), ["platform-appeared"; 2]);
    let layout = Layout { baseline: Some(Place { report: 1, platform: None, device: None }), ..Layout::default() };
    assert_eq!(ids(Comparison::laid_out(&examples(&["before-mesa", "after-mesa"]), &layout)), ["platform-vanished"; 2]);
    // Between two machines, nothing came or went.
    assert!(!ids(compare(&["h100", "after-mesa"])).contains(&"platform-appeared"));
}

#[test]
fn two_cards_of_one_model_have_their_own_headings() {
    let mut report = example("h100");
    let card = device(&mut report).clone();
    report.platforms[0].devices.push(card);
    let titles: Vec<_> = nodes(vec![report]).device_tables().map(|table| table.title.clone()).collect();
    assert_eq!(titles, [0, 1].map(|at| format!("NVIDIA H100 80GB HBM3, device {at} (NVIDIA CUDA)")));
}

#[test]
fn two_drivers_on_one_processor_differ_neither_in_hardware_nor_in_what_both_built() {
    let comparison = compare(&["pocl-3.1", "intel-cpu"]);
    assert!(difference(&comparison, "hardware-differs").title.starts_with("The drivers describe the same hardware"));
    assert_eq!(
        difference(&comparison, "language-differs").title,
        "Kernel languages are missing: OpenCL C 3.1 on pocl-3.1"
    );
    assert!(difference(&compare(&["pocl-3.1", "h100"]), "hardware-differs").title.starts_with("The hardware differs"));
}

#[test]
fn a_title_that_counts_more_rows_leads_to_all_of_them() {
    let comparison = compare(&["pocl-3.1", "rusticl"]);
    let capabilities = difference(&comparison, "capabilities-differ");
    let listings = Listing::of_rows(&comparison, &capabilities.rows);
    let rows: usize = listings.iter().map(|listing| listing.shown.len()).sum();
    assert!(listings.len() > 1 && capabilities.title.ends_with(&format!("and {} more", rows - 3)));
    let formats = &comparison.tables[1].row("formats/2D read").unwrap().cells[0];
    assert!(formats.text.contains("with A (12 types), ") && !formats.text.contains("more"), "{}", formats.text);
    assert!(formats.uncommon.as_ref().unwrap().starts_with("A FLOAT, A HALF_FLOAT, "));
}

#[test]
fn a_search_finds_equal_rows_and_other_spellings() {
    let comparison = compare(&["pocl-3.1", "rusticl"]);
    let index = SearchIndex::of(&comparison);
    let finds = |query, key| index.find(&comparison, query).iter().flat_map(|own| &own.shown).any(|row| row.key == key);
    assert!(finds("CL_DEVICE_ADDRESS_BITS", "CL_DEVICE_ADDRESS_BITS"));
    assert!(finds("workgroup", "CL_DEVICE_MAX_WORK_GROUP_SIZE"));
    assert!(finds("f64 sin", "precision/f64/default/sin") && finds("SIN double", "precision/f64/default/sin"));
    assert!(!finds("f64 sin", "precision/f32/default/sin"));
}
