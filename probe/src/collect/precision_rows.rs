//! Measures batches of functions, and takes a batch apart when it fails.

use super::job::Job;
use super::plan::is_sweepable;
use super::units::{Form, ROW_WEIGHT, Rows, Unit};
use crate::precision::{Batch, MeasureSample, MeasureSweep, Sampled, Subject, VECTOR_WIDTH};
use crate::worker::Worker;
use clscope_shared::math::{FloatType, Function, Rules, build_options};
use clscope_shared::report::*;
use clscope_shared::spellings::Activity;
use std::cmp::Reverse;

/// One build log is worth having; ninety copies of it are not.
const ROW_LOG: usize = 400;

impl Job<'_> {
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
        let rows = self.plan.tables(&self.device).flat_map(table).collect();
        self.edit(|device| device.precision = rows);
    }

    pub fn measure_rows(&self, rows: Rows, worker: &mut Worker) -> Vec<Unit> {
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
                    worker.record(&Activity::Other(during), &failure);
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
            Form::Vector | Form::OtherVector(_) => add_vector(row, Accuracy::not_measured(failure)),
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
        let width = match rows.form {
            Form::Vector => VECTOR_WIDTH,
            Form::OtherVector(width) => width,
            Form::Scalar | Form::Sweep => 1,
        };
        let tries_all = (rows.float == FloatType::F16 && is_sweepable(function.shape))
            || self.plan.swept(rows.float, &rows.mode).iter().any(|swept| swept.name == function.name);
        let searches = width == 1 && subject.rules.limit.is_some() && !tries_all;
        let request = MeasureSample { subject, width, assumes_finite: rows.mode.assumes_finite(), searches };
        let reply =
            if rows.form.is_exhaustive() { worker.attempt_long(request, &|_| ()) } else { worker.attempt(request) };
        let Sampled { mut accuracy, profile, input_set } = reply?;
        self.edit_row(rows, function, |row| {
            row.input_set = Some(input_set);
            match rows.form {
                Form::Vector => add_vector(row, accuracy),
                Form::OtherVector(width) => {
                    row.other_widths.extend(accuracy.digest.take().map(|digest| (width as u8, digest)));
                    add_vector(row, accuracy);
                }
                _ if row.sweep.is_some() => row.scalar.digest = accuracy.digest,
                _ => (row.scalar, row.profile) = (accuracy, profile),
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

/// Keeps the figures of the worst width and the digest of the usual one, in whatever order they come.
fn add_vector(row: &mut PrecisionRow, new: Accuracy) {
    let Some(old) = row.vector.take() else { return row.vector = Some(new) };
    let badness = |accuracy: &Accuracy| {
        let special = accuracy.wrong_special_values();
        let example = accuracy.worst.as_ref().or(special.and_then(|special| special.examples.first()));
        let width = example.map_or(0, |example| example.lanes.len());
        let wrong = special.map(|special| special.wrong_values > 0);
        let error = accuracy.max_ulp.map(|ulp| ulp.0.to_bits());
        (accuracy.verdict == Verdict::Fail, wrong, error, width == VECTOR_WIDTH, Reverse(width))
    };
    let digest = old.digest.clone().or(new.digest.clone());
    let failure = old.failure.iter().chain(&new.failure).max_by_key(|failure| failure.was_tried()).cloned();
    row.vector = Some(Accuracy { digest, failure, ..std::cmp::max_by_key(new, old, badness) });
}
