//! The text that is put before a source to change it.

use clscope_shared::report::Change;
use std::collections::BTreeSet;

const HEAD: &str = include_str!("../../kernels/stand_ins_head.cl");
const FUNCTIONS: &str = include_str!("../../kernels/stand_ins.cl");
/// These exist only after a prefix.
const ONLY_PREFIXED: [&str; 2] = ["recip", "divide"];

/// A paragraph of the stand-ins' source.
struct Part {
    name: &'static str,
    /// With their brackets. A helper has none.
    parameters: Option<&'static str>,
    text: &'static str,
}

fn parts() -> impl DoubleEndedIterator<Item = Part> {
    let paragraphs: Vec<_> = FUNCTIONS.split("\n\n").skip(1).collect();
    paragraphs.into_iter().filter_map(|text| {
        let heading = text.lines().next()?.strip_prefix("// ")?;
        let (name, rest) = heading.split_at(heading.find(['(', ':'])?);
        Some(Part { name, parameters: rest.starts_with('(').then_some(rest), text })
    })
}

fn part_for(built_in: &str) -> Option<Part> {
    let plain = ["native_", "half_", "fast_"].iter().find_map(|prefix| built_in.strip_prefix(prefix));
    let name = plain.or(Some(built_in).filter(|name| !ONLY_PREFIXED.contains(name)))?;
    parts().find(|part| part.name == name && part.parameters.is_some())
}

pub fn has_stand_in(built_in: &str) -> bool {
    part_for(built_in).is_some()
}

pub fn digest() -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64([HEAD, FUNCTIONS].concat().as_bytes()))
}

/// These parts and those that they use, in the order of the file.
fn functions(wanted: &[&str]) -> String {
    let mut texts: Vec<&str> = Vec::new();
    for part in parts().rev() {
        let call = format!("clscope_{}(", part.name);
        if wanted.contains(&part.name) || texts.iter().any(|text| text.contains(&call)) {
            texts.insert(0, part.text.trim_end());
        }
    }
    let typed = |name: &str, pick: &str, number: &str| {
        let body = texts.join("\n").replace("real", name);
        format!(
            "#define CLSCOPE_PICK(single, twice) {pick}\n#define CLSCOPE_NUMBER(digits) {number}\n{body}\n\
             #undef CLSCOPE_PICK\n#undef CLSCOPE_NUMBER\n"
        )
    };
    let (floats, doubles) = (typed("float", "single", "digits##f"), typed("double", "twice", "digits"));
    format!("{HEAD}{floats}#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n{doubles}#endif\n")
}

/// The lines that make these changes. Those that are build options have none.
pub fn prelude(changes: &BTreeSet<Change>) -> String {
    let lines = changes.iter().flat_map(|change| change.lines(changes).unwrap_or_default());
    let mut text: String = lines.map(|line| format!("{line}\n")).collect();
    let replaced = changes.iter().filter(|change| change.lines(changes).is_none());
    let replaced: Vec<_> = replaced.filter_map(|change| Some((change, part_for(&change.to_string())?))).collect();
    if replaced.is_empty() {
        return text;
    }
    let functions = functions(&replaced.iter().map(|(_, part)| part.name).collect::<Vec<_>>());
    if changes.contains(&Change::ContractionOff) {
        text += &functions;
    } else {
        text += &format!("#pragma OPENCL FP_CONTRACT OFF\n{functions}#pragma OPENCL FP_CONTRACT DEFAULT\n");
    }
    for (built_in, Part { name, parameters, .. }) in replaced {
        let parameters = parameters.unwrap_or_default();
        text += &format!("#undef {built_in}\n#define {built_in}{parameters} clscope_{name}{parameters}\n");
    }
    text
}
