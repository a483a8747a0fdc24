//! Measures the math built-ins against a host reference.
//!
//! Arguments and results travel as `f64`, which holds every half, float and int exactly.

mod batch;
pub mod float;
pub mod inputs;
mod judge;
pub mod reference;
pub mod residuals;
mod sample;
mod screen;
mod sweep;
mod tally;

pub(crate) use batch::{Batch, Subject};
pub(crate) use sample::{MeasureSample, VECTOR_WIDTH};
pub(crate) use sweep::{MeasureSweep, Spans};

pub type Arguments = [f64; 3];
pub type Results = [f64; 2];
