//! A device's measurements, cut into pieces that workers can take in any order.

use super::{Plan, Progress, Store, plan::is_sweepable};
use crate::measure::{BuildUserProgram, MeasureBehaviour, MeasureInterpolation, RunCheck};
use crate::precision::{Batch, MeasureSample, MeasureSweep, Subject, VECTOR_WIDTH};
use crate::worker::{Request, Worker};
use clscope_shared::math::{FloatType, Function, Rules, build_options};
use clscope_shared::measured::{CHECKS, Check, INTERPOLATIONS};
use clscope_shared::report::*;
use std::collections::HashSet;
use std::sync::Mutex;

/// The checks without which nothing else is tried.
pub const BASIC_CHECKS: usize = 2;
/// One build log is worth having; ninety copies of it are not.
const ROW_LOG: usize = 400;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Scalar,
    Vector,
    Sweep,
}

#[derive(Clone)]
pub struct Rows {
    form: Form,
    float: FloatType,
    mode: Mode,
    functions: Vec<&'static Function>,
}

#[derive(Clone)]
pub enum Unit {
    Check(&'static Check),
    /// An index into the plan's kernels.
    UserProgram(usize),
    Behaviour(Mode),
    Interpolation(&'static str),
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
const ROW_WEIGHT: u64 = 1 << 22;

/// Everything that the units of one device share.
pub struct Job<'a> {
    pub plan: &'a Plan,
    pub store: &'a Store,
    pub progress: &'a Progress,
    /// Its properties, as the inventory left them.
    pub device: Device,
    pub reported: DeviceIndex,
    pub local: DeviceIndex,
    /// Functions that crashed or hung alone, and are kept out of later batches.
    pub suspects: Mutex<HashSet<&'static str>>,
}

impl Job<'_> {
    /// The most telling first, in case the budget runs out.
    pub fn units(&self, workers: usize) -> Vec<Unit> {
        let checks = CHECKS[BASIC_CHECKS..].iter().map(Unit::Check);
        let interpolations = INTERPOLATIONS.iter().map(|way| Unit::Interpolation(way.id));
        let mut rows = Vec::new();
        for (float, mode) in self.tables() {
            let functions = self.plan.functions(float);
            let mut add = |form, functions: &[&'static Function], most: usize| {
                // Batches of even size.
                let size = functions.len().div_ceil(functions.len().div_ceil(most).max(1)).max(1);
                rows.extend(functions.chunks(size).map(|batch| Rows {
                    form,
                    float,
                    mode: mode.clone(),
                    functions: batch.into(),
                }));
            };
            let most = if workers > 2 { 25 } else { 50 };
            add(Form::Scalar, &functions, most);
            add(Form::Vector, if mode == Mode::Default { &functions } else { &[] }, most);
            let swept = self.plan.swept(float, &mode);
            add(Form::Sweep, &swept, swept.len().div_ceil(workers).clamp(2, 6));
        }
        rows.sort_by_key(|rows| (rows.form as u8, rows.mode.clone()));
        let programs = (0..self.plan.kernels.len()).map(Unit::UserProgram);
        let mut units: Vec<_> =
            programs.chain(checks).chain(interpolations).chain(Mode::ALL.map(Unit::Behaviour)).collect();
        units.extend(rows.into_iter().map(Unit::Rows));
        // Sweeps are the longest units, so they start first, but only if workers are left to do the rest within the budget.
        if units.iter().filter(|unit| unit.is_sweep()).count() < workers {
            units.sort_by_key(|unit| !unit.is_sweep());
        }
        units
    }

    fn tables(&self) -> impl Iterator<Item = (FloatType, Mode)> {
        let types = self.plan.types().filter(|float| self.device.advertises(*float) == Some(true));
        types.flat_map(|float| self.plan.modes(float).map(move |mode| (float, mode)))
    }

    /// Lists every row as not measured, so that a partial report shows what it lacks.
    pub fn blank_rows(&self, reason: &str) {
        let why = &Failure::skipped(reason);
        let table = |(float, mode): (FloatType, Mode)| {
            self.plan.functions(float).into_iter().map(move |function| PrecisionRow {
                limit: Rules::new(function, float, &mode, &self.device).limit,
                options: build_options(&mode, &self.device),
                ..PrecisionRow::new(function.name, float, mode.clone(), Accuracy::not_measured(why.clone()))
            })
        };
        let rows = self.tables().flat_map(table).collect();
        self.edit(|device| device.precision = rows);
    }

    pub fn edit<T>(&self, edit: impl FnOnce(&mut Device) -> T) -> T {
        self.store.edit_device(self.reported, edit)
    }

    /// Gives the smaller units that a failed batch is to be tried again as.
    pub fn run(&self, unit: Unit, worker: &mut Worker) -> Vec<Unit> {
        let weight = unit.weight(self.plan);
        match unit {
            Unit::Rows(rows) => return self.measure_rows(rows, worker),
            Unit::Check(check) => self.check(check, worker),
            Unit::UserProgram(index) => {
                let file = &self.plan.kernels[index];
                let source_digest = format!("{:016x}", xxhash_rust::xxh3::xxh3_64(file.source.as_bytes()));
                let build = self.ask(worker, BuildUserProgram(self.local, file.clone())).into();
                let program = UserProgram { options: self.plan.build_options.clone(), source_digest, build };
                self.edit(|device| device.programs.insert(file.name.clone(), program));
            }
            Unit::Behaviour(mode) => {
                let with_double = self.device.advertises(FloatType::F64) == Some(true);
                let request = |with_double| MeasureBehaviour {
                    device: self.local,
                    options: mode.build_option().into(),
                    with_double,
                };
                let found = self.offers(&mode).and_then(|()| match self.ask(worker, request(with_double)) {
                    Err(failure) if failure.is_build_error() && with_double => self.ask(worker, request(false)),
                    found => found,
                });
                self.edit(|device| device.behaviour.insert(mode, found.into()));
            }
            Unit::Interpolation(id) => {
                let has_images = self.device.answers.is_true("CL_DEVICE_IMAGE_SUPPORT") == Some(true);
                let found = match id {
                    "kernel-double" if self.device.advertises(FloatType::F64) != Some(true) => {
                        Err(Failure::unsupported("no fp64"))
                    }
                    _ if id.starts_with("sampler") && !has_images => Err(Failure::unsupported("no images")),
                    _ => self.ask(worker, MeasureInterpolation { device: self.local, id: id.into() }),
                };
                self.edit(|device| device.interpolation.insert(id.into(), found.into()));
            }
        }
        self.progress.advance(weight);
        Vec::new()
    }

    fn ask<R: Request>(&self, worker: &mut Worker, request: R) -> Result<R::Reply, Failure> {
        self.progress.doing(request.describe());
        worker.ask(request)
    }

    fn offers(&self, mode: &Mode) -> Result<(), Failure> {
        const FLAG: &str = "CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT";
        let offered = *mode != Mode::CorrectlyRoundedDivideSqrt || self.device.has_fp_flag(FloatType::F32, FLAG);
        offered.then_some(()).ok_or_else(|| Failure::unsupported(format!("no {FLAG}")))
    }

    pub fn check(&self, check: &Check, worker: &mut Worker) {
        let request = RunCheck::new(self.local, check.id, &self.device);
        self.progress.doing(request.describe());
        // A crash on a feature that was never promised is no incident.
        let outcome =
            if (check.advertised)(&self.device) == Some(false) { worker.attempt(request) } else { worker.ask(request) };
        self.edit(|device| device.checks.insert(check.id.into(), outcome.into()));
    }

    fn measure_rows(&self, rows: Rows, worker: &mut Worker) -> Vec<Unit> {
        let alone = |function: &&'static Function| Unit::Rows(Rows { functions: vec![function], ..rows.clone() });
        let suspects = self.suspects.lock().expect("nothing panics while holding it").clone();
        let (apart, functions): (Vec<&Function>, Vec<&Function>) =
            rows.functions.iter().partition(|function| rows.functions.len() > 1 && suspects.contains(function.name));
        let names = functions.iter().map(|function| function.name.into()).collect();
        let batch = Batch { float: rows.float, options: build_options(&rows.mode, &self.device), functions: names };
        for (selected, function) in functions.iter().enumerate() {
            let rules = Rules::new(function, rows.float, &rows.mode, &self.device);
            let subject = Subject { device: self.local, batch: batch.clone(), selected, rules };
            let during = subject.describe();
            self.progress.doing(during.clone());
            match self.offers(&rows.mode).and_then(|()| self.measure_row(&rows, function, subject, worker)) {
                Err(failure) if failure.was_tried() && functions.len() > 1 => {
                    return functions[selected..].iter().chain(&apart).map(alone).collect();
                }
                Err(failure) => {
                    worker.record(during, &failure);
                    self.record_failure(&rows, function, failure);
                }
                Ok(()) => {}
            }
            if rows.form != Form::Sweep {
                self.progress.advance(ROW_WEIGHT);
            }
        }
        apart.iter().map(alone).collect()
    }

    fn edit_row<T>(&self, rows: &Rows, function: &Function, edit: impl FnOnce(&mut PrecisionRow) -> T) -> T {
        let is_it =
            |row: &&mut PrecisionRow| row.function == function.name && row.float == rows.float && row.mode == rows.mode;
        self.edit(|device| edit(device.precision.iter_mut().find(is_it).expect("every planned row has its blank")))
    }

    fn record_failure(&self, rows: &Rows, function: &'static Function, mut failure: Failure) {
        if failure.is_fatal() {
            self.suspects.lock().expect("nothing panics while holding it").insert(function.name);
        }
        if let Failure::Error { log: Some(log), .. } = &mut failure {
            log.truncate(log.floor_char_boundary(ROW_LOG));
        }
        self.edit_row(rows, function, |row| match rows.form {
            Form::Vector => row.vector = Some(Accuracy::not_measured(failure)),
            // The sampled figures stay, and the failure says why the sweep did not replace them.
            Form::Scalar | Form::Sweep => row.scalar.failure = Some(failure),
        });
    }

    fn measure_row(
        &self,
        rows: &Rows,
        function: &Function,
        subject: Subject,
        worker: &mut Worker,
    ) -> Result<(), Failure> {
        if rows.form == Form::Sweep {
            return self.sweep_row(rows, function, subject, worker);
        }
        let width = if rows.form == Form::Vector { VECTOR_WIDTH } else { 1 };
        let sampled = worker.attempt(MeasureSample { subject, width, assumes_finite: rows.mode.assumes_finite() })?;
        self.edit_row(rows, function, |row| {
            row.input_set = Some(sampled.input_set);
            match rows.form {
                Form::Vector => row.vector = Some(sampled.accuracy),
                _ if row.sweep.is_some() => row.scalar.digest = sampled.accuracy.digest,
                _ => (row.scalar, row.profile) = (sampled.accuracy, sampled.profile),
            }
            if rows.float == FloatType::F16 && is_sweepable(function.shape) {
                row.coverage = Coverage::Exhaustive;
            }
        });
        Ok(())
    }

    fn sweep_row(
        &self,
        rows: &Rows,
        function: &Function,
        subject: Subject,
        worker: &mut Worker,
    ) -> Result<(), Failure> {
        let is_cpu = self.device.kind() != Some(DeviceKind::Gpu);
        let bytes = |name| self.device.answers.number(name).unwrap_or(0);
        let room = bytes("CL_DEVICE_MAX_MEM_ALLOC_SIZE").min(bytes("CL_DEVICE_GLOBAL_MEM_SIZE") / 64) / 4;
        let largest_chunk = 1 << room.clamp(1 << 18, if is_cpu { 1 << 22 } else { 1 << 28 }).ilog2();
        let no_screening =
            (self.device.advertises(FloatType::F64) != Some(true)).then(|| "the device has no fp64".into());
        let request = MeasureSweep { subject, spans: self.plan.spans.clone(), largest_chunk, is_cpu, no_screening };
        let advance = |inputs| self.progress.advance(inputs);
        let swept = worker.attempt_long(request.clone(), &advance).or_else(|failure| {
            // The fp64 function may be the culprit.
            if !failure.was_tried() || request.no_screening.is_some() || request.subject.batch.functions.len() > 1 {
                return Err(failure);
            }
            let no_screening = Some(format!("screening with fp64 failed: {failure}"));
            worker.attempt_long(MeasureSweep { no_screening, ..request }, &advance)
        })?;
        self.edit_row(rows, function, |row| {
            row.coverage = if swept.sweep.range.is_some() { Coverage::Range } else { Coverage::Exhaustive };
            row.scalar = Accuracy { digest: row.scalar.digest.take(), ..swept.accuracy };
            (row.profile, row.sweep) = (swept.profile, Some(swept.sweep));
        });
        Ok(())
    }
}
