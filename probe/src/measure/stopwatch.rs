//! Sizes a job so that its timings mean something.

use crate::cl;
use clscope_shared::report::{Timing, significant};
use std::time::Instant;

pub const TIMINGS: usize = 5;
/// In seconds.
const LONG_ENOUGH: f64 = 0.015;
/// How many times as long as the smallest job a run must take too. Some drivers compile at every launch.
const BEYOND_OVERHEAD: f64 = 8.0;

pub fn seconds(work: impl FnOnce() -> cl::Result<()>) -> cl::Result<f64> {
    let started = Instant::now();
    work().map(|()| started.elapsed().as_secs_f64())
}

pub fn summarise(mut values: Vec<f64>) -> Timing {
    values.sort_by(f64::total_cmp);
    let [lowest, median, highest] = [0, values.len() / 2, values.len() - 1].map(|at| significant(values[at], 4));
    Timing { median, lowest, highest }
}

/// Units per second, for several runs of a job that has grown until it is long enough or has `most` units.
/// `run` gives the seconds for the number of units that it is given, which is a power of two.
pub fn rates(most: usize, mut run: impl FnMut(usize) -> cl::Result<f64>) -> cl::Result<Vec<f64>> {
    let mut took = run(1)?.min(run(1)?);
    let wanted = LONG_ENOUGH.max(BEYOND_OVERHEAD * took);
    let (mut units, mut rates) = (1, Vec::new());
    while rates.len() < TIMINGS {
        // A run that something held up may have made the job look long enough.
        let shortest = if rates.is_empty() { wanted } else { wanted / 2.0 };
        if took < shortest && units < most {
            units = most.min(units * if took < wanted / 6.0 { 4 } else { 2 });
            rates.clear();
        } else {
            rates.push(units as f64 / took);
        }
        if rates.len() < TIMINGS {
            took = run(units)?;
        }
    }
    Ok(rates)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rate found for a device that does a million units a second, and takes `delay` more for each call.
    fn rate_found(delay: impl Fn(usize) -> f64) -> f64 {
        let mut calls = 0..;
        summarise(rates(1 << 30, |units| Ok(units as f64 * 1e-6 + delay(calls.next().unwrap()))).unwrap()).median
    }

    #[test]
    fn one_stalled_run_does_not_end_the_growth() {
        for stalled in 0..20 {
            let rate = rate_found(|call| if call == stalled { 0.5 } else { 1e-4 });
            assert!((0.98e6..=1e6).contains(&rate), "{rate} after a stall in call {stalled}");
        }
    }

    #[test]
    fn a_slow_launch_is_not_taken_for_a_slow_device() {
        assert!((0.87e6..=1e6).contains(&rate_found(|_| 0.03)));
    }
}
