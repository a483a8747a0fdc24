//! A device's measurements, cut into pieces that workers can take in any order.

use super::Plan;
use crate::precision::OTHER_WIDTHS;
use clscope_shared::math::{FloatType, Function};
use clscope_shared::report::{CheckId, Device, DeviceKind, Level, Mode};

/// The checks without which nothing else is tried.
pub const BASIC_CHECKS: [CheckId; 2] = [CheckId::Queue, CheckId::Kernel];

/// Few programs use these. Their behaviour comes last, as short work for those who would wait for the last rows.
pub const RARE_MODES: [Mode; 4] =
    [Mode::UnsafeMath, Mode::FiniteMath, Mode::DenormsAreZero, Mode::CorrectlyRoundedDivideSqrt];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Form {
    Scalar,
    Vector,
    Sweep,
    /// A vector of this width.
    OtherVector(usize),
}

impl Form {
    /// Only that level has these, and the time budget does not cover them.
    pub fn is_exhaustive(self) -> bool {
        matches!(self, Self::Sweep | Self::OtherVector(_))
    }
}

#[derive(Clone)]
pub struct Rows {
    pub form: Form,
    pub float: FloatType,
    pub mode: Mode,
    pub functions: Vec<&'static Function>,
}

#[derive(Clone)]
pub enum Unit {
    Check(CheckId),
    /// An index into the plan's kernels.
    UserProgram(usize),
    Behaviour(Mode),
    /// All together, since the samplers share a kernel.
    Interpolations,
    Rows(Rows),
}

impl Unit {
    /// Its share of the progress bar.
    pub fn weight(&self, plan: &Plan) -> u64 {
        match self {
            Self::Rows(Rows { form: Form::Sweep, functions, .. }) => functions.len() as u64 * plan.spans.inputs(),
            Self::Rows(rows) => rows.functions.len() as u64 * ROW_WEIGHT,
            _ => 4 * ROW_WEIGHT,
        }
    }

    pub fn is_sweep(&self) -> bool {
        matches!(self, Self::Rows(Rows { form: Form::Sweep, .. }))
    }
}

/// A sampled row takes about as long as sweeping this many inputs on a CPU.
pub const ROW_WEIGHT: u64 = 1 << 22;

/// The most telling first, in case the budget runs out.
pub fn units(plan: &Plan, device: &Device, workers: usize) -> Vec<Unit> {
    let programs = (0..plan.kernels.len()).map(Unit::UserProgram);
    let checks = CheckId::KNOWN.iter().filter(|id| !BASIC_CHECKS.contains(id)).cloned().map(Unit::Check);
    let behaviours = Mode::KNOWN.iter().filter(|mode| !RARE_MODES.contains(mode)).cloned().map(Unit::Behaviour);
    let mut units: Vec<_> = programs.chain(checks).chain([Unit::Interpolations]).chain(behaviours).collect();
    units.extend(batches(plan, device, workers).into_iter().map(Unit::Rows));
    units.extend(RARE_MODES.map(Unit::Behaviour));
    // Sweeps are the longest units, so they start first, but only if workers are left to do the rest within the budget.
    if units.iter().filter(|unit| unit.is_sweep()).count() < workers {
        units.sort_by_key(|unit| !unit.is_sweep());
    }
    units
}

/// How many functions share a kernel. Each build has a price, but no worker should be left alone with a long one.
fn batch_size(form: Form, functions: usize, device: &Device, workers: usize) -> usize {
    // A GPU's compiler writes the function out again for each lane.
    let by_lanes = device.kind() == Some(DeviceKind::Gpu);
    match form {
        Form::Sweep => functions.div_ceil(workers).clamp(2, 6),
        _ if workers <= 2 => functions.max(1),
        Form::Vector if by_lanes => 6,
        Form::OtherVector(width) if by_lanes => 32 / width,
        _ => 25,
    }
}

fn batches(plan: &Plan, device: &Device, workers: usize) -> Vec<Rows> {
    let mut placed = Vec::new();
    for (float, mode) in plan.tables(device) {
        let mut add = |form: Form, functions: &[&'static Function]| {
            let count = functions.len().div_ceil(batch_size(form, functions.len(), device, workers));
            for first in 0..count {
                // Dealt like cards, since costly functions are neighbours in the table.
                let functions = functions.iter().copied().skip(first).step_by(count).collect();
                // Sweeps wait for the device and wide vectors for the compiler, so they take turns.
                let turn = if form.is_exhaustive() { 1 + first * 100 / count } else { 0 };
                placed.push((turn, Rows { form, float, mode: mode.clone(), functions }));
            }
        };
        let functions = plan.functions(float);
        add(Form::Scalar, &functions);
        if mode == Mode::Default {
            add(Form::Vector, &functions);
            for width in OTHER_WIDTHS.into_iter().filter(|_| plan.level == Level::Exhaustive) {
                add(Form::OtherVector(width), &functions);
            }
        }
        add(Form::Sweep, &plan.swept(float, &mode));
    }
    placed.sort_by_key(|(turn, rows)| (*turn, rows.form, rows.mode.clone()));
    placed.into_iter().map(|(_, rows)| rows).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::collect::plan::tests::standard;

    #[test]
    fn each_row_is_in_one_batch_however_many_workers_there_are() {
        let plan = Plan { level: Level::Exhaustive, ..standard() };
        let (all, swept) = (plan.functions(FloatType::F32).len(), plan.swept(FloatType::F32, &Mode::Default).len());
        for workers in 1..=8 {
            let batches = batches(&plan, &Device::default(), workers);
            let rows = batches
                .iter()
                .flat_map(|rows| rows.functions.iter().map(|function| (rows.form, &rows.mode, function.name)));
            let rows: Vec<_> = rows.collect();
            // Scalar in two modes, and five vectors in one.
            assert_eq!(rows.len(), 7 * all + swept);
            assert_eq!(rows.iter().collect::<std::collections::HashSet<_>>().len(), rows.len());
        }
    }
}
