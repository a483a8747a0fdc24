//! What each change says about a kernel, and how its author makes it.

use crate::compare::causes::Changes;
use crate::math::FloatType;
use crate::report::{BehaviourId, Change, FAST_MATH_OPTIONS, InterpolationId, Mode, ReplayKernel, SourceLine};
use crate::words::series;

/// The names of the sides whose results a change alters, and of the others, where there are both.
pub type Split = Option<(String, String)>;

/// Completes "it differs because ...".
pub fn reasons(causes: &Changes, split: impl Fn(&Change) -> Split) -> String {
    let (mut reasons, mut functions) = (Vec::new(), Vec::new());
    for change in causes {
        reasons.push(match (change, split(change)) {
            (Change::ContractionOff, Some((moved, rest))) => format!("a*b+c is fused on {moved} and not on {rest}"),
            (Change::ContractionOff, None) => "the compilers fuse a*b+c in different places".into(),
            (Change::NoFastMath, _) => "its fast-math options let each compiler round in its own way".into(),
            (Change::ExactDivideSqrt, Some((moved, _))) => {
                format!("division or sqrt is not correctly rounded on {moved}")
            }
            (Change::ExactDivideSqrt, None) => "division or sqrt is not correctly rounded".into(),
            (Change::FloatConstants, Some((moved, rest))) => {
                format!("constants such as 0.1 are double on {moved} and float on {rest}")
            }
            (Change::FloatConstants, None) => "it has double constants, such as 0.1".into(),
            (Change::FlushSubnormals, Some((moved, rest))) => {
                format!("subnormals are kept on {moved} and flushed on {rest}")
            }
            (Change::FlushSubnormals, None) => "it meets subnormals".into(),
            (Change::NearestSampling, _) => "the linear samplers interpolate differently".into(),
            (Change::StandIn(name), Some((moved, rest))) if name == "mad" => {
                format!("mad is fused on {moved} and not on {rest}")
            }
            (Change::StandIn(name), _) => {
                functions.push(name);
                continue;
            }
            (Change::NoOptimiser | Change::Unknown(_), _) => format!("of what a later release calls {change}"),
        });
    }
    let verb = if functions.len() == 1 { "gives" } else { "give" };
    reasons.extend((!functions.is_empty()).then(|| format!("{} {verb} other bits", series(functions, 5))));
    reasons.join(", and because ")
}

fn places(places: &[SourceLine]) -> String {
    series(places.iter().map(SourceLine::to_string), 5)
}

/// "sin is called at line 9; exp at wave.h:3".
pub fn where_used(kernel: &ReplayKernel, causes: &Changes) -> Option<String> {
    let used = |change: &Change| match change {
        Change::StandIn(name) => Some((name.clone(), kernel.calls.get(name)?)),
        Change::NearestSampling => Some(("CLK_FILTER_LINEAR".into(), &kernel.linear_samplers)),
        Change::ExactDivideSqrt => Some(("sqrt".into(), kernel.calls.get("sqrt")?)),
        _ => None,
    };
    let found = causes.iter().filter_map(used).filter(|(_, at)| !at.is_empty());
    let found: Vec<_> = found.map(|(name, at)| format!("{name} at {}", places(at))).collect();
    (!found.is_empty()).then(|| format!("In the source: {}", found.join("; ")))
}

/// The keys of the devices' rows that measure what a change is about.
pub fn row_keys(kernel: &ReplayKernel, change: &Change) -> Vec<String> {
    let behaviour = |id: BehaviourId| format!("behaviour/{}/{id}", Mode::Default);
    match change {
        Change::ContractionOff => {
            [BehaviourId::Contraction, BehaviourId::ContractionTwoStatements].map(behaviour).into()
        }
        Change::ExactDivideSqrt => [BehaviourId::Divide, BehaviourId::Sqrt].map(behaviour).into(),
        Change::FlushSubnormals => vec![behaviour(BehaviourId::SubnormalResults)],
        Change::NearestSampling => InterpolationId::KNOWN
            .iter()
            .filter(|id| id.uses_sampler())
            .map(|id| format!("interpolation/{id}"))
            .collect(),
        Change::StandIn(name) if name == "mad" => vec![behaviour(BehaviourId::Mad)],
        Change::StandIn(name) => {
            let is_used = |float: &FloatType| kernel.uses.iter().any(|uses| uses.types.contains(float.c_name()));
            FloatType::ALL
                .into_iter()
                .filter(is_used)
                .map(|float| format!("precision/{float}/{}/{name}", Mode::Default))
                .collect()
        }
        _ => Vec::new(),
    }
}

pub fn remedy(kernels: &[&ReplayKernel], changes: &Changes) -> String {
    let mut steps = Vec::new();
    let written: Changes = changes.iter().filter(|change| change.lines(changes) != Some(&[])).cloned().collect();
    let samples_nearest = written.contains(&Change::NearestSampling);
    match written.iter().map(|change| change.lines(changes)).collect::<Option<Vec<_>>>() {
        Some(lines) if lines.is_empty() => {}
        Some(lines) => steps.push(format!(
            "Start the source with {}.",
            series(lines.concat().iter().map(|line| format!("`{line}`")), 9)
        )),
        None => {
            let names: Vec<_> = written.iter().map(Change::to_string).collect();
            steps.push(format!("Start the source with what `probe prelude {}` prints.", names.join(",")));
        }
    }
    let turned_on: Vec<_> = kernels.iter().flat_map(|kernel| kernel.contraction_on.clone()).collect();
    if changes.contains(&Change::ContractionOff) && !turned_on.is_empty() {
        steps.push(format!("Remove the FP_CONTRACT pragma at {}.", places(&turned_on)));
    }
    if changes.contains(&Change::NoFastMath) {
        let given = kernels.iter().flat_map(|kernel| kernel.options.split_whitespace());
        steps.push(format!("Build without {}.", series(given.filter(|own| FAST_MATH_OPTIONS.contains(own)), 6)));
    }
    let options = series(changes.iter().filter_map(Change::option), 4);
    let proviso = if changes.contains(&Change::ExactDivideSqrt) { ", on devices that take it" } else { "" };
    steps.extend((!options.is_empty()).then(|| format!("Build with {options}{proviso}.")));
    if samples_nearest {
        steps.push("Give any sampler that the program makes CL_FILTER_NEAREST, and where you need to interpolate, blend the pixels in the kernel.".into());
    }
    steps.join(" ")
}
