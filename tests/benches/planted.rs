//! One wrong result among all 2^32 must be found.

#[cfg(target_os = "linux")]
fn main() {
    use clscope_shared::report::{Coverage, SweepReference, Verdict};
    use clscope_tests::planted::{assert_caught, measure_exp, one_wrong_input};

    // Also builds the probe, outside the timing.
    let mock = one_wrong_input();
    assert_eq!(measure_exp(mock.clone(), "").scalar.verdict, Verdict::Pass, "the sample alone must miss it");
    let started = std::time::Instant::now();
    let row = measure_exp(mock, "--level exhaustive");
    assert_eq!(row.coverage, Coverage::Exhaustive);
    assert_caught(&row, 1 << 32, SweepReference::DeviceFp64);
    println!("planted: found the one wrong exp among 2^32 inputs in {:.1} s", started.elapsed().as_secs_f64());
}

#[cfg(not(target_os = "linux"))]
fn main() {
    println!("planted: skipped, since the mock driver needs Linux");
}
