//! The stand-ins are close to the built-ins, and give the same bits on every driver.

use crate::common::intel;
use clscope_tests::Machine;
use clscope_tests::programs::{launches_of, source};

const POINTS: usize = 512;

fn results(machine: Machine, prelude: &str, float: &str) -> Vec<f64> {
    let kernel = std::fs::read_to_string(source("built_ins.cl")).unwrap();
    let head = format!("#pragma OPENCL FP_CONTRACT OFF\n#define T {float}\n#define T4 {float}4\n");
    let machine = machine.file("k.cl", format!("{prelude}{head}{kernel}"));
    let printed = machine.output_of(&launches_of(&machine.path("k.cl"), "each print"));
    let parts: Vec<_> = printed.lines().map(|line| f64::from(line.parse::<f32>().unwrap())).collect();
    parts.chunks(2).map(|pair| pair[0] + pair[1]).collect()
}

#[test]
fn every_stand_in_is_accurate_and_the_same_everywhere() {
    let kernel = std::fs::read_to_string(source("built_ins.cl")).unwrap();
    let listed = kernel.split(['{', '}']).nth(2).unwrap();
    let words = listed.split_inclusive('(').filter_map(|part| part.strip_suffix('(')?.rsplit([' ', ')', '(']).next());
    let names: Vec<_> = words.filter(|name| !["", "fabs"].contains(name)).collect();
    assert_eq!(names.len(), 52);
    let prelude = Machine::empty().run(&["prelude", &names.join(",")]).expect(0).stdout;
    for (float, tolerance) in [("float", 2e-6), ("double", 1e-13)] {
        let [built_in, own] = ["", &prelude].map(|prelude| results(Machine::with_pocl(), prelude, float));
        assert_ne!(built_in, own);
        for (at, (expected, got)) in built_in.iter().zip(&own).enumerate() {
            // Sums of terms near 1 cancel, in the built-in too.
            let is_sum = ["mad", "dot", "cross", "sincos"].contains(names.get(at / POINTS).unwrap_or(&""));
            let room = tolerance * expected.abs().max(if is_sum { 10.0 } else { 0.0 });
            assert!(
                (expected - got).abs() <= room,
                "{float} {} at {}: {got}, not {expected}",
                names[at / POINTS],
                at % POINTS
            );
        }
        let others =
            intel().map(|(machine, _)| machine).into_iter().chain((float == "float").then(Machine::with_rusticl));
        others.for_each(|machine| assert!(results(machine, &prelude, float) == own, "{float}"));
    }
}
