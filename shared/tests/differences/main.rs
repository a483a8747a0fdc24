//! No difference between real reports is hidden or misdrawn.

mod any_value;
mod fleets;
mod pairs;

use clscope_shared::compare::{Comparison, Named};
use clscope_shared::findings::Finding;
use clscope_shared::report::{Device, Report};

fn example_text(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../examples/{name}.json", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn example(name: &str) -> Report {
    Report { label: None, ..serde_json::from_str(&example_text(name)).unwrap() }
}

fn device(report: &mut Report) -> &mut Device {
    report.platforms.iter_mut().flat_map(|platform| &mut platform.devices).next().unwrap()
}

fn examples(names: &[&str]) -> Vec<Named> {
    names.iter().map(|name| Named::new(name, example(name))).collect()
}

fn nodes(reports: Vec<Report>) -> Comparison {
    let named = reports.into_iter().enumerate().map(|(at, report)| Named::new(&format!("node{at}"), report));
    Comparison::of(&named.collect::<Vec<_>>())
}

#[track_caller]
fn difference<'a>(comparison: &'a Comparison, id: &str) -> &'a Finding {
    comparison
        .differences
        .iter()
        .find(|own| own.id == id)
        .unwrap_or_else(|| panic!("{id} in {:#?}", comparison.differences))
}
