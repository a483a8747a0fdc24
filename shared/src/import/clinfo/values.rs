//! Printed values, brought to the form that the probe gives them.

use super::misprints;
use crate::property::names::Named;
use crate::property::{Group, Kind, Property, Unit};
use crate::report::{Failure, Value, Versioned, pci_address, unpack_version};

const NOTHING: &str = "(n/a)";

pub type Answer = Result<Value, Failure>;

pub fn answer(property: &Property, text: &str) -> Option<Answer> {
    let function = if property.group == Group::Platform { "clGetPlatformInfo" } else { "clGetDeviceInfo" };
    match error(text) {
        Some((step, code)) if misprints::may_be_empty_list(property.kind, step, code) => {
            Some(Err(Failure::skipped("clinfo cannot tell an empty list from an error here")))
        }
        Some((step, code)) => Some(Err(match step_call(step) {
            Some(call) => Failure::code(call, code),
            None => Failure::code(&format!("{function}({})", property.name), code),
        })),
        None if text.starts_with('<') && text.contains("size mismatch") => {
            Some(Err(Failure::bad_reply("a wrong size")))
        }
        None => value(property, if text == NOTHING { "" } else { text }).map(Ok),
    }
}

/// The step and the code in `<function:line: step : error -30>`.
pub fn error(text: &str) -> Option<(&str, i32)> {
    let (step, code) = text.strip_prefix('<')?.split_once('>')?.0.rsplit_once("error ")?;
    Some((step, code.parse().ok()?))
}

/// The steps on the way to a kernel's preferred work-group size.
fn step_call(step: &str) -> Option<&'static str> {
    let calls = [
        ("create context", "clCreateContext"),
        ("create program", "clCreateProgramWithSource"),
        ("build program", "clBuildProgram"),
        ("create kernel", "clCreateKernel"),
    ];
    calls.into_iter().find(|(words, _)| step.contains(words)).map(|(_, call)| call)
}

fn value(property: &Property, text: &str) -> Option<Value> {
    Some(match property.kind {
        Kind::Bool => Value::Bool(boolean(text)?),
        Kind::Handle => Value::Bool(u64::from_str_radix(text.trim_start_matches("0x"), 16).ok()? != 0),
        Kind::Handles => Value::Number(text.matches("0x").count() as u64),
        Kind::Uint | Kind::Ulong | Kind::Size => Value::Number(match text.strip_suffix('h') {
            Some(digits) if property.unit == Unit::Hex => u64::from_str_radix(digits, 16).ok()?,
            _ => number(text)?,
        }),
        Kind::Text => Value::Text(text.into()),
        Kind::Identifier(_) => {
            text.bytes().all(|byte| byte == b'-' || byte.is_ascii_hexdigit()).then(|| Value::Text(text.into()))?
        }
        Kind::List(separator) => Value::split(text, separator),
        Kind::Strings => Value::split(&text.replace(',', " "), ' '),
        Kind::Uints | Kind::Sizes | Kind::Ulongs => Value::numbers(numbers(text)?),
        Kind::Version => Value::Text(unpack_version(number(text)?)),
        Kind::NameVersions => Value::versioned(versioned(text)?),
        Kind::Flags(names) => {
            let bits = |member| named(names.0, member).map(|bit| 1 << bit).or_else(|| number(member));
            Value::flags(members(text).try_fold(0, |raw, member| Some(raw | bits(member)?))?, names)
        }
        Kind::Enum(names) => Value::Text(names.decode(enum_value(names.0, text)?)),
        Kind::Enums(names) | Kind::Partitions(names) => {
            let listed = members(text).filter(|member| !misprints::is_list_end(member));
            Value::Names(listed.map(|member| Some(names.decode(enum_value(names.0, member)?))).collect::<Option<_>>()?)
        }
        Kind::PciBusInfo | Kind::AmdTopology if text.is_empty() => Value::Text(String::new()),
        Kind::PciBusInfo | Kind::AmdTopology => {
            let [domain, bus, device, function] = pci(text)?;
            Value::Text(pci_address(domain, bus, device, function))
        }
        Kind::DotProductAcceleration | Kind::IntelQueueFamilies => return None,
    })
}

pub fn boolean(text: &str) -> Option<bool> {
    match text {
        "Yes" | "CL_TRUE" | "true" | "1" | "Little" | "Little-Endian" => Some(true),
        "No" | "CL_FALSE" | "false" | "0" | "Big" | "Big-Endian" => Some(false),
        _ => None,
    }
}

/// A number, which a unit or a rounded form in brackets may follow.
pub fn number(text: &str) -> Option<u64> {
    const UNITS: [&str; 9] = ["", "bytes", "bits", "pixels", "images", "ns", "MHz", "Mhz", "C"];
    let (text, radix) = text.strip_prefix("0x").map_or((text, 10), |digits| (digits, 16));
    let (digits, rest) = text.split_at(text.find(|c: char| !c.is_digit(radix)).unwrap_or(text.len()));
    let unit = rest.split(['(', '<']).next()?.trim();
    u64::from_str_radix(digits, radix).ok().filter(|_| UNITS.contains(&unit))
}

/// As in "8, 16", "64x64 pixels", "4 / 2 (cl_khr_fp64)" and "1024 (1MiB) 512 (512KiB)".
pub fn numbers(text: &str) -> Option<Vec<u64>> {
    let outside_brackets = text.split(')').filter_map(|part| part.split('(').next());
    let words = outside_brackets.flat_map(|part| part.split(|c: char| c.is_whitespace() || ",/.".contains(c)));
    let words = words.filter(|word| !word.is_empty() && *word != "pixels");
    words.flat_map(|word| word.split(move |c| c == 'x' && !is_hexadecimal(word))).map(number).collect()
}

/// "0x0" is the size of an image on a device without images.
fn is_hexadecimal(word: &str) -> bool {
    word.starts_with("0x") && !word.starts_with("0x0")
}

/// As in "0-3, 16".
pub fn bit_ranges(text: &str) -> Option<u64> {
    members(text).try_fold(0, |bits, range| {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        Some((number(first)?..=number(last)?.min(64)).fold(bits, |bits, core| bits | misprints::core_bit(core)))
    })
}

fn members(text: &str) -> impl Iterator<Item = &str> {
    let spaced = text.starts_with("CL_");
    text.split(move |c| c == ',' || c == '|' || (spaced && c == ' ')).map(str::trim).filter(|member| !member.is_empty())
}

pub fn named(names: &[Named], text: &str) -> Option<u64> {
    let is_it =
        |named: &&Named| named.name == text || named.clinfo_labels.iter().any(|label| label.eq_ignore_ascii_case(text));
    names.iter().find(is_it).map(|named| named.value)
}

/// One that clinfo has no name for is printed as in "by <unknown> (0x7F62)".
fn enum_value(names: &[Named], text: &str) -> Option<u64> {
    named(names, text).or_else(|| number(text[text.find("0x")?..].trim_end_matches([')', '>'])))
}

/// One "name 0x400000 (1.0.0)" of the text form, or all the "name:0x400000" of `--raw`.
pub fn versioned(text: &str) -> Option<Vec<Versioned>> {
    let entry = |name: &str, packed| Some(Versioned { name: name.trim().into(), version: unpack_version(packed) });
    if let Some((head, spelt)) = text.strip_suffix(')').and_then(|text| text.rsplit_once('(')) {
        let (name, packed) = head.trim_end().rsplit_once(char::is_whitespace)?;
        return Some(vec![entry(name, number(packed)?).filter(|entry| entry.version == spelt)?]);
    }
    let (mut entries, mut rest) = (Vec::new(), text);
    while !rest.is_empty() {
        let (name, after) = rest.split_once(':')?;
        let (packed, after) = after.split_once(' ').unwrap_or((after, ""));
        entries.push(entry(name, number(packed)?)?);
        rest = after;
    }
    Some(entries)
}

/// Domain, bus, device and function from "PCI-E, 0000:01:00.0" or AMD's "PCI[ B#1, D#0, F#0 ]".
pub fn pci(text: &str) -> Option<[u64; 4]> {
    let parts: Option<Vec<i64>> = match text.strip_prefix("PCI[") {
        Some(rest) => {
            rest.strip_suffix(']')?.split(',').map(|part| part.split_once('#')?.1.trim().parse().ok()).collect()
        }
        None => text
            .strip_prefix("PCI-E,")?
            .trim()
            .split([':', '.'])
            .map(|part| i64::from_str_radix(part, 16).ok())
            .collect(),
    };
    let (domain, [bus, device, function]) = match parts?[..] {
        [bus, device, function] => (0, [bus, device, function]),
        [domain, bus, device, function] => (domain, [bus, device, function]),
        _ => return None,
    };
    Some([domain as u64, misprints::pci_bus(bus as u64), device as u64 & 0xff, function as u64 & 0xff])
}
