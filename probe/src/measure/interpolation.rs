//! How finely a device interpolates between two values, with its sampler and with arithmetic.

use crate::cl;
use crate::precision::float::Format;
use crate::worker::{Request, Session};
use clscope_shared::math::FloatType;
use clscope_shared::report::{DeviceIndex, Failure, Interpolation, InterpolationId, significant};
use clscope_shared::spellings::Activity;
use half::f16;
use opencl_sys::{CL_FLOAT, CL_HALF_FLOAT, CL_UNORM_INT8};
use serde::{Deserialize, Serialize};

const WEIGHTS: usize = 1 << 16;
/// The staircase shows four steps of an 8-bit weight.
const STAIRCASE_WEIGHTS: usize = WEIGHTS / 64;
const STAIRCASE_POINTS: usize = 64;
/// Not exact in binary, so that arithmetic has something to round.
const ENDS: [f64; 2] = [0.1, 0.9];

#[derive(Serialize, Deserialize)]
pub struct MeasureInterpolation {
    pub device: DeviceIndex,
    pub id: InterpolationId,
}

impl Request for MeasureInterpolation {
    type Reply = Interpolation;

    fn activity(&self) -> Activity {
        Activity::other(format!("measuring interpolation ({})", self.id))
    }

    fn serve(self, session: &mut Session) -> cl::Result<Interpolation> {
        let shares = match self.id {
            InterpolationId::SamplerFloat => self.sample(session, CL_FLOAT, [0f32, 1.0]),
            InterpolationId::SamplerHalf => self.sample(session, CL_HALF_FLOAT, [f16::ZERO, f16::ONE]),
            InterpolationId::SamplerUnorm8 => self.sample(session, CL_UNORM_INT8, [0, u8::MAX]),
            InterpolationId::KernelFloat => self.compute(session, FloatType::F32),
            InterpolationId::KernelDouble => self.compute(session, FloatType::F64),
            InterpolationId::Unknown(_) => Err(Failure::skipped("unknown way of interpolating")),
        };
        summarise(&shares?)
    }
}

fn weights() -> impl Iterator<Item = f64> {
    (0..WEIGHTS).map(|step| step as f64 / WEIGHTS as f64)
}

impl MeasureInterpolation {
    /// Gives each result's error.
    fn sample<T: bytemuck::Pod>(&self, session: &mut Session, channel_type: u32, ends: [T; 2]) -> cl::Result<Vec<f64>> {
        let (compute, kernel) = session.kernel(self.device, include_str!("../../kernels/sampler.cl"), "")?;
        let image = compute.image_row(channel_type, &ends.map(|end| [end; 4]))?;
        let (input, results) = (compute.upload(&FloatType::F32.encode(weights()))?, compute.zeroed::<f32>(WEIGHTS)?);
        compute.run(&kernel, &[image.arg(), input.arg(), results.arg()], WEIGHTS, compute.group_size(&kernel, 64)?)?;
        Ok(compute
            .read(&results)?
            .into_iter()
            .zip(weights())
            .map(|(result, weight)| f64::from(result) - weight)
            .collect())
    }

    /// Gives each result's error, as a share of the distance between the ends.
    fn compute(&self, session: &mut Session, float: FloatType) -> cl::Result<Vec<f64>> {
        let template = include_str!("../../kernels/interpolate.cl");
        let (compute, kernel) = session.kernel(
            self.device,
            &format!("{}#define REAL {}\n{template}", float.pragma(), float.c_name()),
            "",
        )?;
        let [low, high] = ENDS.map(|end| float.round(end));
        let weights_in_type = float.encode(weights());
        let (ends, input) =
            (compute.upload(&float.encode([low, high].into_iter()))?, compute.upload(&weights_in_type)?);
        let results = compute.zeroed(weights_in_type.len())?;
        compute.run(&kernel, &[ends.arg(), input.arg(), results.arg()], WEIGHTS, compute.group_size(&kernel, 64)?)?;
        // The exact value is (1 - t) low + t high. Its parts are kept apart so that a double's own error shows.
        let error = |(result, weight): (f64, f64)| {
            let part = (1.0 - weight) * low;
            (libm::fma(-weight, high, result) - part - libm::fma(1.0 - weight, low, -part)) / (high - low)
        };
        Ok(float.decode(&compute.read(&results)?).into_iter().zip(weights()).map(error).collect())
    }
}

fn summarise(errors: &[f64]) -> cl::Result<Interpolation> {
    if errors.iter().any(|error| !error.is_finite()) {
        return Err(Failure::WrongResult { detail: "some results are not numbers".into() });
    }
    let shares: Vec<f64> = errors.iter().zip(weights()).map(|(error, weight)| weight + error).collect();
    let distinct = shares.iter().map(|share| share.to_bits()).collect::<std::collections::HashSet<_>>().len();
    // n bits give 2^n results, or one more if the weight is rounded up to 1.
    let weight_bits = (distinct < WEIGHTS).then(|| libm::round(libm::log2(distinct as f64)) as u32);
    let staircase = shares[..=STAIRCASE_WEIGHTS].iter().step_by(STAIRCASE_WEIGHTS / STAIRCASE_POINTS);
    Ok(Interpolation {
        weights_tried: WEIGHTS as u32,
        distinct_results: distinct as u32,
        weight_bits,
        max_error: significant(errors.iter().fold(0.0, |largest, error| error.abs().max(largest)), 3),
        staircase: staircase.map(|share| significant(*share, 4)).collect(),
        staircase_span: STAIRCASE_WEIGHTS as f64 / WEIGHTS as f64,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounded_and_truncated_weights_give_their_bits() {
        let quantised = |round: fn(f64) -> f64| {
            summarise(&weights().map(|weight| round(weight * 256.0) / 256.0 - weight).collect::<Vec<_>>()).unwrap()
        };
        let rounded = quantised(libm::round);
        assert_eq!((rounded.distinct_results, rounded.weight_bits, rounded.max_error), (257, Some(8), 0.00195));
        assert_eq!(quantised(libm::floor).weight_bits, Some(8));
        assert_eq!(quantised(|scaled| scaled).weight_bits, None);
    }
}
