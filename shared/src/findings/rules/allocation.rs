//! A device that cannot give one buffer much of its memory.

use super::{Finding, Kind, Severity};
use crate::property::display::bytes;
use crate::report::{Located, Report};

const SMALL: Kind = Kind {
    id: "small-allocation-limit",
    when: "The largest allocation is under a fifth of the device's memory. A quarter is customary.",
};
pub const KINDS: &[Kind] = &[SMALL];

pub fn find(report: &Report) -> Option<Finding> {
    let evidence = |at: Located| {
        let number = |name| at.device.answers.number(name);
        let sizes = number("CL_DEVICE_MAX_MEM_ALLOC_SIZE").zip(number("CL_DEVICE_GLOBAL_MEM_SIZE"));
        let small = sizes.filter(|(largest, all)| *largest < all / 5);
        Vec::from_iter(
            small.map(|(largest, all)| format!("At most {} of {} in one buffer", bytes(largest), bytes(all))),
        )
    };
    let title = |names| format!("One buffer can take only a small part of the memory on {names}");
    let remedy = "That is legal. A larger buffer gives CL_INVALID_BUFFER_SIZE, so split it.";
    SMALL.on_devices(report, Severity::Note, evidence, title, remedy)
}

#[cfg(test)]
mod tests {
    use super::super::{fires, quiet};
    use crate::fixtures::*;

    #[test]
    fn an_eighth_of_the_memory_is_small_and_a_quarter_is_not() {
        let with = |gib: u64| {
            with_device(device(
                "x",
                &[
                    ("CL_DEVICE_MAX_MEM_ALLOC_SIZE", (gib << 30).into()),
                    ("CL_DEVICE_GLOBAL_MEM_SIZE", (16 << 30).into()),
                ],
            ))
        };
        assert_eq!(fires(&with(2), "small-allocation-limit").evidence, ["At most 2 GiB of 16 GiB in one buffer"]);
        quiet(&with(4));
    }
}
