//! Which changes are tried on a kernel, and how it is built with them.

use super::stand_ins::{has_stand_in, prelude};
use crate::source::{Options, Reach, rewritten};
use clscope_shared::report::{Change, Device, FAST_MATH_OPTIONS, FloatType, Version};
use std::collections::BTreeSet;

pub type Changes = BTreeSet<Change>;

/// Up to so many changes, every set of them is tried.
const MOST_FOR_ALL_SETS: usize = 5;
const STANDARD_OPTIONS: [&str; 7] = [
    "-cl-std=",
    "-cl-single-precision-constant",
    "-cl-fp32-correctly-rounded-divide-sqrt",
    "-cl-opt-disable",
    "-cl-uniform-work-group-size",
    "-cl-no-subgroup-ifp",
    "-cl-strict-aliasing",
];

/// Those that can matter to a kernel, apart from flushing and the optimiser.
pub fn usual_changes(reach: &Reach, options: &Options, has_linear_argument: bool) -> Changes {
    let has = |change: Change| options.switches.iter().any(|switch| Some(switch.as_str()) == change.option());
    let is_fast = options.switches.iter().any(|switch| FAST_MATH_OPTIONS.contains(&switch.as_str()));
    let divides = reach.has_divisions || reach.calls.contains_key("sqrt");
    let candidates = [
        (Change::ContractionOff, reach.has_sums || reach.calls.contains_key("mad")),
        (Change::NoFastMath, is_fast),
        (Change::ExactDivideSqrt, divides),
        (Change::FloatConstants, reach.has_double_constants && !reach.has_doubles),
        (Change::NearestSampling, has_linear_argument || !reach.linear_samplers.is_empty()),
    ];
    let fixed =
        candidates.into_iter().filter(|(change, applies)| *applies && !has(change.clone())).map(|(change, _)| change);
    let stand_ins = reach.calls.keys().filter(|name| has_stand_in(name)).cloned().map(Change::StandIn);
    fixed.chain(stand_ins).filter(|_| reach.has_floats).collect()
}

/// The sets to try, the most telling first. They depend on the capture alone, so that any two replays have the same.
pub fn variants(all: &Changes, has_floats: bool) -> Vec<Changes> {
    let with = |set: &Changes, change: &Change| set.iter().chain([change]).cloned().collect::<Changes>();
    let singles = all.iter().map(|change| Changes::from([change.clone()]));
    let all_but_one = all.iter().map(|left_out| all.iter().filter(|own| *own != left_out).cloned().collect());
    let mut sets: Vec<Changes> = [all.clone()].into_iter().chain(singles).chain(all_but_one).collect();
    // Either can make a difference as well as take one away, so neither is among the usual changes.
    for change in [Change::NoOptimiser].into_iter().chain(has_floats.then_some(Change::FlushSubnormals)) {
        sets.extend([with(all, &change), Changes::from([change])]);
    }
    if all.len() <= MOST_FOR_ALL_SETS {
        let chosen =
            |bits: usize| all.iter().enumerate().filter(move |(at, _)| bits >> at & 1 == 1).map(|(_, own)| own.clone());
        sets.extend((0..1 << all.len()).map(|bits| chosen(bits).collect()));
    } else if all.contains(&Change::ContractionOff) {
        sets.extend(all.iter().map(|change| Changes::from([Change::ContractionOff, change.clone()])));
    }
    let mut seen = BTreeSet::from([Changes::new()]);
    sets.retain(|set| seen.insert(set.clone()));
    sets
}

pub fn source_with(source: &str, changes: &Changes) -> String {
    let prelude = prelude(changes);
    if prelude.is_empty() {
        return source.into();
    }
    let is_overruled = |line: &[String]| {
        changes.contains(&Change::ContractionOff)
            && matches!(line, [hash, _, _, name, _] if hash == "#" && name == "FP_CONTRACT")
    };
    format!("{prelude}#line 1\n{}", rewritten(source, |line, _| is_overruled(line).then(String::new)))
}

/// `is_native` says that the device's platform is the captured one, which alone knows its vendor's options.
pub fn options_with(options: &Options, changes: &Changes, device: &Device, is_native: bool) -> String {
    let is_fast = |switch: &str| FAST_MATH_OPTIONS.contains(&switch);
    let is_standard = |switch: &str| is_fast(switch) || STANDARD_OPTIONS.iter().any(|own| switch.starts_with(own));
    let is_kept = |switch: &&str| {
        let is_dropped = changes.contains(&Change::NoFastMath) && is_fast(switch);
        (is_native || is_standard(switch)) && !is_dropped
    };
    let can_round = device.has_fp_flag(FloatType::F32, "CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT");
    let added = changes
        .iter()
        .filter(|change| can_round || **change != Change::ExactDivideSqrt)
        .filter_map(|change| change.option());
    let names = device.is_at_least(Version(1, 2)).then_some("-cl-kernel-arg-info");
    let kept = options.switches.iter().map(String::as_str).filter(is_kept).map(String::from);
    Options {
        switches: kept.chain(added.chain(names).map(String::from)).collect(),
        macros: options.macros.clone(),
        folders: Vec::new(),
    }
    .without_paths()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Outline;

    fn changes(body: &str, options: &str) -> Changes {
        let reach = Outline::of(&format!("kernel void k(global T *x) {{ {body} }}"), options).reach("k");
        usual_changes(&reach, &Options::read(options), false)
    }

    #[test]
    fn only_what_can_matter_is_tried() {
        let told = |body, options| changes(body, options).iter().map(Change::to_string).collect::<Vec<_>>().join(" ");
        assert_eq!(told("*x = *x / 3 + 1;", "-DT=int -cl-mad-enable"), "");
        assert_eq!(told("*x *= *x;", "-DT=float"), "");
        assert_eq!(told("*x = *x * 0.1 + tgamma(*x);", "-DT=float"), "contraction-off float-constants");
        assert_eq!(
            told("*x = native_sin(*x) / 0.1;", "-DT=double -cl-mad-enable"),
            "no-fast-math exact-divide-sqrt native_sin"
        );
        assert_eq!(variants(&Changes::new(), false), [Changes::from([Change::NoOptimiser])]);
    }

    #[test]
    fn a_few_changes_are_tried_in_every_set_and_many_in_a_number_that_grows_with_them() {
        let few = changes("*x = sin(*x) + cos(*x);", "-DT=float");
        assert_eq!(variants(&few, true).len(), 7 + 4);
        let many = changes("*x = sin(cos(tan(exp(log(pow(*x, 2)))))) + 1;", "-DT=float");
        assert_eq!((many.len(), variants(&many, true).len()), (7, 1 + 7 + 7 + 6 + 4));
    }
}
