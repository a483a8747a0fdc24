//! Values that no hardware has.

use super::{Finding, Kind, Severity};
use crate::report::{Located, Report};

const IMPLAUSIBLE: Kind =
    Kind { id: "implausible-value", when: "Properties contradict each other, or are beyond any hardware." };
pub const KINDS: &[Kind] = &[IMPLAUSIBLE];

pub fn find(report: &Report) -> Option<Finding> {
    let evidence = |at: Located| {
        let number = |name: &str| at.device.answers.number(&format!("CL_DEVICE_{name}"));
        let above = |part: &str, whole: &str, words: &str| {
            let (part, whole) = number(part).zip(number(whole)).filter(|(part, whole)| part > whole && *whole > 0)?;
            Some(format!("{words}: {part} bytes against {whole}"))
        };
        let outside = |name: &str, plausible: std::ops::RangeInclusive<u64>| {
            number(name).filter(|value| !plausible.contains(value)).map(|value| format!("CL_DEVICE_{name} is {value}"))
        };
        let swapped = above(
            "GLOBAL_MEM_CACHELINE_SIZE",
            "GLOBAL_MEM_CACHE_SIZE",
            "The cache line is larger than the cache, so the two are probably swapped",
        );
        let lines = [
            swapped.or_else(|| outside("GLOBAL_MEM_CACHELINE_SIZE", 0..=4096)),
            above("MAX_MEM_ALLOC_SIZE", "GLOBAL_MEM_SIZE", "The largest allocation exceeds all memory"),
            outside("GLOBAL_MEM_SIZE", 1..=1 << 50),
            outside("MAX_COMPUTE_UNITS", 1..=1 << 20),
            outside("MAX_CLOCK_FREQUENCY", 0..=20_000),
            outside("ADDRESS_BITS", 32..=64),
        ];
        lines.into_iter().flatten().collect()
    };
    let title = |names| format!("Implausible values on {names}");
    let remedy = "Do not size work from them; they are the driver's mistake.";
    IMPLAUSIBLE.on_devices(report, Severity::Warning, evidence, title, remedy)
}

#[cfg(test)]
mod tests {
    use super::super::{fires, quiet};
    use crate::fixtures::*;

    #[test]
    fn swapped_cache_figures_count_and_no_cache_does_not() {
        let cache = |line: u64, size: u64| {
            with_device(device(
                "CPU",
                &[
                    ("CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE", line.into()),
                    ("CL_DEVICE_GLOBAL_MEM_CACHE_SIZE", size.into()),
                ],
            ))
        };
        assert!(fires(&cache(3145728, 64), "implausible-value").evidence[0].contains("swapped"));
        quiet(&cache(64, 3145728));
        quiet(&cache(64, 0));
    }
}
