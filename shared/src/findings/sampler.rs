//! Linear filtering that comes in visible steps.

use super::{Finding, Kind, Severity};
use crate::measured::{FLOAT_SAMPLER, INTERPOLATIONS};
use crate::report::{Located, Report};

const COARSE: Kind = Kind {
    id: "coarse-sampler",
    when: "The linear sampler's weights have 12 bits or fewer. The specification sets no limit.",
};
pub const KINDS: &[Kind] = &[COARSE];

pub fn find(report: &Report) -> Vec<Finding> {
    let bits = |at: &Located| at.device.interpolation.get(FLOAT_SAMPLER)?.ok()?.weight_bits.filter(|bits| *bits <= 12);
    let Some(fewest) = report.devices().filter_map(|at| bits(&at)).min() else { return Vec::new() };
    let evidence = |at: Located| {
        let ways = INTERPOLATIONS
            .iter()
            .filter(|way| bits(&at).is_some() && (way.id == FLOAT_SAMPLER || way.id.starts_with("kernel")));
        ways.filter_map(|way| Some(format!("{}: {}", way.label, at.device.interpolation.get(way.id)?.ok()?))).collect()
    };
    let finding = COARSE.on_devices(report, Severity::Note, evidence, |names| {
        format!("Linear image sampling has {fewest}-bit weights on {names}")
    });
    finding.map(|finding| finding.remedy("That is legal, and usual on GPUs. Where it matters, read with CLK_FILTER_NEAREST and interpolate in the kernel.")).into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::super::{fires, quiet};
    use super::*;
    use crate::fixtures::*;
    use crate::report::*;

    #[test]
    fn fires_on_the_fault_and_not_on_a_near_miss() {
        let with = |weight_bits| {
            let found = Interpolation {
                weights_tried: 65536,
                distinct_results: 257,
                weight_bits,
                max_error: 0.002,
                staircase: vec![],
                staircase_span: 0.0,
            };
            with_changed_device(|device| drop(device.interpolation.insert(FLOAT_SAMPLER.into(), Attempt::Ok(found))))
        };
        assert!(fires(&with(Some(8)), "coarse-sampler").title.contains("8-bit weights"));
        quiet(&with(None));
    }
}
