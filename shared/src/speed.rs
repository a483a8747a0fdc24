//! The speed measurements, as readers see them.

use crate::math::FloatType;
use crate::report::{Timing, significant};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Throughput(FloatType),
    MemoryBandwidth,
    HostToDevice,
    DeviceToHost,
    LaunchLatency,
    BuildTime,
}

pub struct Speed {
    pub id: &'static str,
    pub measure: Measure,
    pub label: &'static str,
    pub meaning: &'static str,
}

const fn row(id: &'static str, measure: Measure, label: &'static str, meaning: &'static str) -> Speed {
    Speed { id, measure, label, meaning }
}

/// The most telling first, in case the time runs out.
#[rustfmt::skip]
pub static SPEEDS: [Speed; 8] = [
    row("fp32", Measure::Throughput(FloatType::F32), "fp32 throughput", "Peak rate of independent multiply-adds in float, each counted as two operations."),
    row("fp64", Measure::Throughput(FloatType::F64), "fp64 throughput", "The same in double."),
    row("memory-bandwidth", Measure::MemoryBandwidth, "Memory bandwidth", "A kernel reading a buffer that is larger than the caches."),
    row("fp16", Measure::Throughput(FloatType::F16), "fp16 throughput", "Peak rate of multiply-adds in half."),
    row("host-to-device", Measure::HostToDevice, "Transfer to the device", "A blocking write from ordinary host memory."),
    row("device-to-host", Measure::DeviceToHost, "Transfer to the host", "A blocking read into ordinary host memory."),
    row("launch-latency", Measure::LaunchLatency, "Launch latency", "From enqueueing one work-item until the wait for it returns."),
    row("build-time", Measure::BuildTime, "Build time", "Building and first running a trivial kernel that no cache has."),
];

impl Speed {
    pub fn find(id: &str) -> Option<&'static Self> {
        SPEEDS.iter().find(|speed| speed.id == id)
    }

    /// "64.5 TFLOP/s".
    pub fn figure(&self, value: f64) -> String {
        let unit = match self.measure {
            Measure::Throughput(_) => "FLOP/s",
            Measure::MemoryBandwidth | Measure::HostToDevice | Measure::DeviceToHost => "B/s",
            Measure::LaunchLatency | Measure::BuildTime => "s",
        };
        let thousands = (significant(value, 3).log10() / 3.0).floor().clamp(-2.0, 5.0) as i32;
        let prefix = ["µ", "m", "", "k", "M", "G", "T", "P"][(thousands + 2) as usize];
        format!("{} {prefix}{unit}", significant(value / 1000f64.powi(thousands), 3))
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
        let figure = |id, value| Speed::find(id).unwrap().figure(value);
        assert_eq!(
            [figure("fp32", 6.449e13), figure("fp32", 9.999e11), figure("launch-latency", 7.04e-6)],
            ["64.5 TFLOP/s", "1 TFLOP/s", "7.04 µs"]
        );
    }
}
