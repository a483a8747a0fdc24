//! A small kernel that repeats one call of a precision row, for a bug report to the driver's makers.

use crate::math::{FloatType, Function, Operand};
use crate::report::{Form, HexFloat, PrecisionRow, Sample, Verdict};
use crate::words;

/// Compilers for processors pack work-items into vectors and give the one left over other code, with other results.
/// The probe may have met either.
#[doc(hidden)]
pub const WORK_ITEMS: usize = 33;

#[doc(hidden)]
#[derive(Clone, Copy, PartialEq)]
pub enum Case {
    Worst,
    Violation,
    SpecialValue,
}

/// The calls of a row that are worth repeating, faults first.
#[doc(hidden)]
pub fn cases(row: &PrecisionRow) -> Vec<(Case, Form, &Sample)> {
    let mut cases = Vec::new();
    let mut forms: Vec<_> = row.each_form().collect();
    forms.sort_by_key(|(_, accuracy)| accuracy.verdict != Verdict::Fail);
    for (form, accuracy) in forms {
        match (&accuracy.violation, &accuracy.worst) {
            (Some(violation), _) => cases.push((Case::Violation, form, violation)),
            // The vector form is only worth its space where it is at fault.
            (None, Some(worst)) if form == Form::Scalar => cases.push((Case::Worst, form, worst)),
            _ => {}
        }
        let special = accuracy.wrong_special_values().and_then(|special| special.examples.first());
        cases.extend(special.map(|special| (Case::SpecialValue, form, special)));
    }
    cases
}

/// As bits, since build options may change a subnormal, infinite or NaN literal.
fn literal(HexFloat(value): HexFloat, kind: Operand, float: FloatType) -> String {
    match (kind, float) {
        (Operand::Int, _) => (value as i32).to_string(),
        (_, FloatType::F64) => format!("{:#018x}UL", value.to_bits()),
        (_, FloatType::F32) => format!("{:#010x}U", (value as f32).to_bits()),
        (_, FloatType::F16) => format!("{:#06x}", half::f16::from_f64(value).to_bits()),
    }
}

/// OpenCL C source; `None` for a function that this release does not know, or a sample that does not fit it.
pub fn kernel(row: &PrecisionRow, sample: &Sample) -> Option<String> {
    let (function, float) = (Function::find(&row.function)?, row.float);
    let lanes = if sample.lanes.is_empty() { std::slice::from_ref(&sample.input) } else { &sample.lanes };
    let width = if lanes.len() == 1 { String::new() } else { lanes.len().to_string() };
    let real = format!("{}{width}", float.c_name());
    let c_type = |kind| if kind == Operand::Int { format!("int{width}") } else { real.clone() };

    let bits = float.c_bits_name();
    let mut body = vec![format!("const size_t id = get_global_id(0), zero = id / {WORK_ITEMS};")];
    for (at, kind) in function.shape.arguments().iter().enumerate() {
        let name = if *kind == Operand::Int { "n" } else { ["x", "y", "z"][at] };
        let values = lanes.iter().map(|lane| Some(literal(*lane.get(at)?, *kind, float)));
        let values = values.collect::<Option<Vec<_>>>()?.join(", ");
        let (own, raw) = (c_type(*kind), if *kind == Operand::Int { "int" } else { bits });
        body.push(format!("{raw}{width} {name}_bits = ({raw}{width})({values}) ^ ({raw})zero;"));
        body.push(format!("{own} {name} = as_{own}({name}_bits);"));
    }
    let results = function.shape.results().iter().enumerate();
    let results = results
        .map(|(at, kind)| (c_type(*kind), if *kind == Operand::Int { "integer" } else { ["result", "second"][at] }));
    let results: Vec<_> = results.collect();
    body.extend(results.iter().map(|(c_type, name)| format!("{c_type} {name};")));
    body.push(function.statement().replace("BITS", &format!("as_{bits}{width}")));
    body.extend(results.iter().map(|(_, name)| format!("{name}_out[id] = {name};")));

    let parameters: Vec<_> = results.iter().map(|(c_type, name)| format!("__global {c_type} *{name}_out")).collect();
    // The options come from a file, and must not get out of their comment.
    let options: String = row.options.chars().filter(|c| c.is_ascii_alphanumeric() || " -=._".contains(*c)).collect();
    let options = if options.is_empty() { "no options" } else { &options };
    let pragma = float.pragma();
    Some(format!(
        "// {}\n// Build with {options}, and run one group of {WORK_ITEMS} work-items, each of which stores a result.\n\
         // Look at the first and the last, which may get different code. The id keeps the call from being folded.\n\
         {pragma}__kernel void reproduce({})\n{{\n    {}\n}}\n",
        words::call(function.name, sample),
        parameters.join(", "),
        body.join("\n    ")
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::precision_row;

    fn source(function: &str, float: FloatType, input: &[f64], lanes: &[&[f64]]) -> Option<String> {
        let exact = |values: &[f64]| values.iter().copied().map(HexFloat).collect::<Vec<_>>();
        let row = PrecisionRow {
            float,
            options: "-cl-mad-enable\n#".into(),
            ..precision_row(function, 1.0, Verdict::Pass, "")
        };
        let lanes = lanes.iter().map(|lane| exact(lane)).collect();
        kernel(&row, &Sample { input: exact(input), lanes, ..row.scalar.worst.clone()? })
    }

    #[test]
    fn a_scalar_call_has_its_exact_arguments_and_its_options() {
        let source = source("ldexp", FloatType::F32, &[-0.375, 7.0], &[]).unwrap();
        for line in [
            "uint x_bits = (uint)(0xbec00000U) ^ (uint)zero;",
            "int n_bits = (int)(7) ^ (int)zero;",
            "result = ldexp(x, n);",
            "with -cl-mad-enable, and",
        ] {
            assert!(source.contains(line), "{line} in {source}");
        }
    }

    #[test]
    fn a_vector_call_keeps_its_neighbours_and_both_results() {
        let source =
            source("frexp", FloatType::F64, &[1.0], &[&[1.0], &[f64::NAN], &[f64::NEG_INFINITY], &[-0.0]]).unwrap();
        for line in
            ["cl_khr_fp64 : enable", "0xfff0000000000000UL, 0x8000000000000000UL)", "__global int4 *integer_out"]
        {
            assert!(source.contains(line), "{line} in {source}");
        }
    }

    #[test]
    fn an_unknown_function_or_a_short_sample_gives_none() {
        assert_eq!(source("future", FloatType::F32, &[1.0], &[]), None);
        assert_eq!(source("pow", FloatType::F32, &[1.0], &[]), None);
    }
}
