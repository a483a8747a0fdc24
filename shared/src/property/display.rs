//! Property values as people read them.

use super::{Property, Unit};
use crate::report::Value;

/// A size in binary units, with at most four significant digits.
pub fn bytes(count: u64) -> String {
    const UNITS: [&str; 7] = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    let power = count.checked_ilog2().unwrap_or(0) / 10;
    let scaled = count as f64 / (1u64 << (10 * power)) as f64;
    format!("{} {}", crate::report::significant(scaled, 4), UNITS[power as usize])
}

fn number(value: u64, unit: Unit) -> String {
    match unit {
        Unit::None => value.to_string(),
        Unit::Bytes => bytes(value),
        Unit::Kibibytes => bytes(value.saturating_mul(1024)),
        Unit::Bits => format!("{value} bits"),
        Unit::Megahertz => format!("{value} MHz"),
        Unit::Nanoseconds => format!("{value} ns"),
        Unit::Pixels => format!("{value} px"),
        Unit::Celsius => format!("{value} °C"),
        Unit::Hex => format!("{value:#x}"),
    }
}

/// The members of a value that compares as a set, sorted.
pub fn members(value: &Value) -> Option<Vec<String>> {
    let mut members = match value {
        Value::Flags { names, .. } => return Some(names.clone()),
        Value::Names(names) => names.clone(),
        Value::Versioned(entries) => entries.iter().map(|entry| format!("{} {}", entry.name, entry.version)).collect(),
        _ => return None,
    };
    members.sort();
    members.dedup();
    Some(members)
}

pub fn readable(value: &Value, property: Option<&Property>) -> String {
    let unit = property.map_or(Unit::None, |property| property.unit);
    match value {
        Value::Bool(value) => yes_or_no(*value).into(),
        Value::Number(value) => number(*value, unit),
        Value::Text(text) if text.trim().is_empty() => "(empty)".into(),
        Value::Text(text) => text.trim().into(),
        Value::Numbers(values) => values.iter().map(|value| number(*value, unit)).collect::<Vec<_>>().join(", "),
        Value::Unknown(json) => json.to_string(),
        Value::Names(_) | Value::Versioned(_) | Value::Flags { .. } => list(&members(value).unwrap_or_default()),
    }
}

/// The number behind `readable`, where that hides it.
pub fn exact(value: &Value, property: Option<&Property>) -> Option<String> {
    match (value, property.map(|property| property.unit)) {
        (Value::Number(count), Some(Unit::Bytes)) if *count >= 1024 => Some(format!("{count} bytes")),
        (Value::Number(id), Some(Unit::Hex)) => Some(id.to_string()),
        (Value::Flags { raw, .. }, _) => Some(format!("raw value {raw}")),
        _ => None,
    }
}

pub fn list(items: &[String]) -> String {
    if items.is_empty() { "none".into() } else { items.join(", ") }
}

pub fn yes_or_no(value: bool) -> &'static str {
    if value { "yes" } else { "no" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_the_largest_unit_that_fits() {
        assert_eq!(
            [0, 1023, 49152, 85017493504, u64::MAX].map(bytes),
            ["0 B", "1023 B", "48 KiB", "79.18 GiB", "16 EiB"]
        );
    }
}
