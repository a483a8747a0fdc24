//! Measures the math built-ins against a host reference.
//!
//! Arguments and results travel as `f64`, which holds every half, float and int exactly.

mod batch;
#[cfg(all(windows, target_env = "gnu"))]
mod c_math;
mod chunk;
mod evaluator;
pub mod float;
pub mod inputs;
mod judge;
mod random;
pub mod reference;
pub mod residuals;
mod sample;
mod screen;
mod search;
mod sweep;
mod tally;

pub(crate) use batch::{Batch, Subject};
pub(crate) use sample::{MeasureSample, OTHER_WIDTHS, Sampled, VECTOR_WIDTH};
pub(crate) use sweep::{MeasureSweep, Spans};

pub type Arguments = [f64; 3];
pub type Results = [f64; 2];

/// An exact result: `value + residual * (the gap above value)`.
/// A double has bits to spare for half and float, so only f64 rows have a residual.
#[derive(Clone, Copy, Debug, Default)]
pub struct Exact {
    pub value: f64,
    pub residual: f64,
}
