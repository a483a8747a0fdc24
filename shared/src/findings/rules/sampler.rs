//! Linear filtering that comes in visible steps.

use super::{Finding, Kind, Severity};
use crate::measured::INTERPOLATIONS;
use crate::report::{InterpolationId::SamplerFloat, Located, Report};

const COARSE: Kind = Kind {
    id: "coarse-sampler",
    when: "The linear sampler's weights have 12 bits or fewer. The specification sets no limit.",
};
pub const KINDS: &[Kind] = &[COARSE];

pub fn find(report: &Report) -> Option<Finding> {
    let bits = |at: &Located| at.device.interpolation.get(&SamplerFloat)?.ok()?.weight_bits.filter(|bits| *bits <= 12);
    let fewest = report.devices().filter_map(|at| bits(&at)).min()?;
    let evidence = |at: Located| {
        let ways = INTERPOLATIONS
            .iter()
            .filter(|way| bits(&at).is_some() && (way.id == SamplerFloat || !way.id.uses_sampler()));
        ways.filter_map(|way| Some(format!("{}: {}", way.label, at.device.interpolation.get(&way.id)?.ok()?))).collect()
    };
    let title = |names| format!("Linear image sampling has {fewest}-bit weights on {names}");
    let remedy = "That is legal, and usual on GPUs. Where it matters, read with CLK_FILTER_NEAREST and interpolate in the kernel.";
    COARSE.on_devices(report, Severity::Note, evidence, title, remedy)
}

#[cfg(test)]
mod tests {
    use super::super::{fires, quiet};
    use super::*;
    use crate::fixtures::*;
    use crate::report::*;

    #[test]
    fn eight_bits_are_coarse_and_full_resolution_is_not() {
        let with = |weight_bits| {
            let found = Interpolation {
                weights_tried: 65536,
                distinct_results: 257,
                weight_bits,
                max_error: 0.002,
                staircase: vec![],
                staircase_span: 0.0,
            };
            with_changed_device(|device| drop(device.interpolation.insert(SamplerFloat, Attempt::Ok(found))))
        };
        assert!(fires(&with(Some(8)), "coarse-sampler").title.contains("8-bit weights"));
        quiet(&with(None));
    }
}
