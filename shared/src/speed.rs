//! The speed measurements, as readers see them.

use crate::report::{SpeedId, Timing, significant};
use std::cmp::Ordering;

pub struct Speed {
    pub id: SpeedId,
    unit: &'static str,
    pub label: &'static str,
    pub meaning: &'static str,
}

const fn row(id: SpeedId, unit: &'static str, label: &'static str, meaning: &'static str) -> Speed {
    Speed { id, unit, label, meaning }
}

#[rustfmt::skip]
pub static SPEEDS: [Speed; 8] = [
    row(SpeedId::Fp32, "FLOP/s", "fp32 throughput", "Peak rate of independent multiply-adds in float, each counted as two operations."),
    row(SpeedId::Fp64, "FLOP/s", "fp64 throughput", "The same in double."),
    row(SpeedId::MemoryBandwidth, "B/s", "Memory bandwidth", "A kernel reading a buffer that is larger than the caches."),
    row(SpeedId::Fp16, "FLOP/s", "fp16 throughput", "Peak rate of multiply-adds in half."),
    row(SpeedId::HostToDevice, "B/s", "Transfer to the device", "A blocking write from ordinary host memory."),
    row(SpeedId::DeviceToHost, "B/s", "Transfer to the host", "A blocking read into ordinary host memory."),
    row(SpeedId::LaunchLatency, "s", "Launch latency", "From enqueueing one work-item until the wait for it returns."),
    row(SpeedId::BuildTime, "s", "Build time", "Building and first running a trivial kernel that no cache has."),
];

impl Speed {
    pub fn find(id: &SpeedId) -> Option<&'static Self> {
        SPEEDS.iter().find(|speed| speed.id == *id)
    }

    /// The others depend on what else the host is doing.
    pub(crate) fn is_of_device(&self) -> bool {
        self.id.float().is_some() || self.id == SpeedId::MemoryBandwidth
    }

    pub(crate) fn is_a_duration(&self) -> bool {
        self.unit == "s"
    }

    /// `Equal` unless the two are further apart than two runs on one machine may be.
    pub(crate) fn order(&self, one: &Timing, other: &Timing) -> Ordering {
        let ratio = if self.is_of_device() { 1.5 } else { 3.0 };
        if one.lowest > ratio * other.highest {
            Ordering::Greater
        } else if other.lowest > ratio * one.highest {
            Ordering::Less
        } else {
            Ordering::Equal
        }
    }

    /// "64.5 TFLOP/s".
    pub fn figure(&self, value: f64) -> String {
        let thousands = libm::floor(libm::log10(significant(value, 3)) / 3.0).clamp(-2.0, 5.0) as i32;
        let prefix = ["µ", "m", "", "k", "M", "G", "T", "P"][(thousands + 2) as usize];
        format!("{} {prefix}{}", significant(value / libm::pow(1000.0, thousands.into()), 3), self.unit)
    }

    /// With half the distance between the lowest and highest timing.
    pub fn with_spread(&self, timing: &Timing) -> String {
        format!("{} ±{:.0}%", self.figure(timing.median), 50.0 * (timing.highest - timing.lowest) / timing.median)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_take_a_prefix() {
        let figure = |id, value| Speed::find(&id).unwrap().figure(value);
        assert_eq!(
            [figure(SpeedId::Fp32, 6.449e13), figure(SpeedId::Fp32, 9.999e11), figure(SpeedId::LaunchLatency, 7.04e-6)],
            ["64.5 TFLOP/s", "1 TFLOP/s", "7.04 µs"]
        );
    }
}
