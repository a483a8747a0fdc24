//! A device's measurements, cut into pieces that workers can take in any order.

use super::Plan;
use crate::precision::OTHER_WIDTHS;
use clscope_shared::math::{FloatType, Function};
use clscope_shared::report::{CheckId, Device, InterpolationId, Level, Mode};

/// The checks without which nothing else is tried.
pub const BASIC_CHECKS: [CheckId; 2] = [CheckId::Queue, CheckId::Kernel];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Form {
    Scalar,
    Vector,
    Sweep,
    /// A vector of this width.
    OtherVector(usize),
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
    Interpolation(InterpolationId),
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
    let interpolations = InterpolationId::KNOWN.iter().cloned().map(Unit::Interpolation);
    let behaviours = Mode::KNOWN.iter().cloned().map(Unit::Behaviour);
    let rows = batches(plan, device, workers).into_iter().map(Unit::Rows);
    let mut units: Vec<_> = programs.chain(checks).chain(interpolations).chain(behaviours).chain(rows).collect();
    // Sweeps are the longest units, so they start first, but only if workers are left to do the rest within the budget.
    if units.iter().filter(|unit| unit.is_sweep()).count() < workers {
        units.sort_by_key(|unit| !unit.is_sweep());
    }
    units
}

fn batches(plan: &Plan, device: &Device, workers: usize) -> Vec<Rows> {
    let mut rows = Vec::new();
    for (float, mode) in plan.tables(device) {
        let mut add = |form, functions: &[&'static Function], most: usize| {
            let even_size = functions.len().div_ceil(functions.len().div_ceil(most).max(1)).max(1);
            let batch = |functions: &[_]| Rows { form, float, mode: mode.clone(), functions: functions.into() };
            rows.extend(functions.chunks(even_size).map(batch));
        };
        let (functions, swept) = (plan.functions(float), plan.swept(float, &mode));
        let most = std::env::var("S_MOST").map_or(if workers > 2 { 25 } else { 50 }, |v| v.parse().unwrap());
        add(Form::Scalar, &functions, most);
        add(Form::Vector, if mode == Mode::Default { &functions } else { &[] }, most);
        for width in OTHER_WIDTHS.into_iter().filter(|_| mode == Mode::Default && plan.level == Level::Exhaustive) {
            add(Form::OtherVector(width), &functions, most);
        }
        add(Form::Sweep, &swept, swept.len().div_ceil(workers).clamp(2, 6));
    }
    rows.sort_by_key(|rows| (rows.form, rows.mode.clone()));
    rows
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
