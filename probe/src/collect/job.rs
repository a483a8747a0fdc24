//! Carries out one device's units, and records what comes of them.

use super::units::Unit;
use super::{Plan, Progress, Store};
use crate::measure::{BuildUserProgram, MeasureBehaviour, MeasureInterpolation, RunCheck};
use crate::worker::{Request, Worker};
use clscope_shared::math::FloatType;
use clscope_shared::measured::find_check;
use clscope_shared::report::*;
use std::collections::HashSet;
use std::sync::Mutex;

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
    pub fn edit<T>(&self, edit: impl FnOnce(&mut Device) -> T) -> T {
        self.store.edit_device(self.reported, edit)
    }

    /// Gives the smaller units that a failed batch is to be tried again as.
    pub fn run(&self, unit: Unit, worker: &mut Worker) -> Vec<Unit> {
        let weight = unit.weight(self.plan);
        match unit {
            Unit::Rows(rows) => return self.measure_rows(rows, worker),
            Unit::Check(id) => self.check(id, worker),
            Unit::UserProgram(index) => {
                let file = &self.plan.kernels[index];
                let source_digest = file.digest.clone();
                let build = self.ask(worker, BuildUserProgram(self.local, file.clone())).into();
                let program = UserProgram {
                    options: self.plan.build_options.clone(),
                    source_digest,
                    build,
                    uses: Some(file.uses.clone()),
                };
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
            Unit::Interpolations => InterpolationId::KNOWN.iter().for_each(|id| self.interpolate(id.clone(), worker)),
        }
        self.progress.advance(weight);
        Vec::new()
    }

    fn interpolate(&self, id: InterpolationId, worker: &mut Worker) {
        let has_images = self.device.answers.is_true("CL_DEVICE_IMAGE_SUPPORT") == Some(true);
        let found = match id {
            InterpolationId::KernelDouble if self.device.advertises(FloatType::F64) != Some(true) => {
                Err(Failure::unsupported("no fp64"))
            }
            _ if id.uses_sampler() && !has_images => Err(Failure::unsupported("no images")),
            InterpolationId::SamplerFloat | InterpolationId::SamplerHalf if self.device.is_embedded() => {
                Err(Failure::unsupported("undefined in the embedded profile"))
            }
            _ => self.ask(worker, MeasureInterpolation { device: self.local, id: id.clone() }),
        };
        self.edit(|device| device.interpolation.insert(id, found.into()));
    }

    pub fn ask<R: Request>(&self, worker: &mut Worker, request: R) -> Result<R::Reply, Failure> {
        self.progress.doing(request.activity().to_string());
        worker.ask(request)
    }

    pub fn offers(&self, mode: &Mode) -> Result<(), Failure> {
        const FLAG: &str = "CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT";
        let offered = *mode != Mode::CorrectlyRoundedDivideSqrt || self.device.has_fp_flag(FloatType::F32, FLAG);
        offered.then_some(()).ok_or_else(|| Failure::unsupported(format!("no {FLAG}")))
    }

    pub fn check(&self, id: CheckId, worker: &mut Worker) {
        let request = RunCheck::new(self.local, id.clone(), &self.device);
        self.progress.doing(request.activity().to_string());
        // A crash on a feature that was never promised is no incident.
        let is_denied = find_check(&id).is_some_and(|check| (check.advertised)(&self.device) == Some(false));
        let outcome = if is_denied { worker.attempt(request) } else { worker.ask(request) };
        self.edit(|device| device.checks.insert(id, outcome.into()));
    }
}
