//! Linear filtering that comes in visible steps.

use super::{Finding, Kind, Severity};
use crate::measured::{INTERPOLATIONS, SAMPLERS};
use crate::report::{Located, Report};

const COARSE: Kind = Kind {
    id: "coarse-sampler",
    when: "The linear sampler's weights have 12 bits or fewer, for float, half or 8-bit images. The specification sets no limit.",
};
pub const KINDS: &[Kind] = &[COARSE];

pub fn find(report: &Report) -> Option<Finding> {
    SAMPLERS.iter().find_map(|(sampler, images)| {
        let bits = |at: &Located| at.device.weight_bits(sampler).filter(|bits| *bits <= 12);
        let (fewest, coarsest) = report.devices().filter_map(|at| Some((bits(&at)?, at.index))).min_by_key(|own| own.0)?;
        let evidence = |at: Located| {
            let ways = INTERPOLATIONS.iter().filter(|_| bits(&at).is_some());
            ways.filter_map(|way| Some(format!("{}: {}", way.label, at.device.interpolation.get(&way.id)?.ok()?))).collect()
        };
        let image = if images.is_empty() { " image" } else { "" };
        let title = |names| format!("Linear{image} sampling{images} has {fewest}-bit weights on {names}");
        let remedy = "That is legal, and usual on GPUs. Where it matters, read with CLK_FILTER_NEAREST and interpolate in the kernel.";
        let finding = COARSE.on_devices(report, Severity::Note, evidence, title, remedy)?;
        Some(finding.shown_by(Some(coarsest), [format!("interpolation/{sampler}")]))
    })
}

#[cfg(test)]
mod tests {
    use super::super::{fires, quiet};
    use crate::fixtures::*;
    use crate::report::*;

    #[test]
    fn eight_bits_are_coarse_and_full_resolution_is_not() {
        let with = |sampler: InterpolationId, weight_bits| {
            let found = Interpolation {
                weights_tried: 65536,
                distinct_results: 257,
                weight_bits,
                max_error: 0.002,
                staircase: vec![],
                staircase_span: 0.0,
            };
            with_changed_device(|device| drop(device.interpolation.insert(sampler, Attempt::Ok(found))))
        };
        let title = |sampler| fires(&with(sampler, Some(8)), "coarse-sampler").title;
        assert!(title(InterpolationId::SamplerFloat).starts_with("Linear image sampling has 8-bit weights"));
        assert!(title(InterpolationId::SamplerUnorm8).starts_with("Linear sampling of 8-bit images has 8-bit weights"));
        quiet(&with(InterpolationId::SamplerFloat, None));
    }
}
