//! Counts and lists in running text.

use crate::math::{Function, Operand};
use crate::report::{Deviation, Element, Located, RunDevice, Shape};
use crate::report::{HexFloat, Sample, significant};
use std::fmt;

/// "1 device", "2 devices".
pub fn count(number: usize, noun: &str) -> String {
    let plural = if noun.ends_with("ch") { "es" } else { "s" };
    format!("{number} {noun}{}", if number == 1 { "" } else { plural })
}

/// "a, b and c", or "a, b and 7 more" past `most`. Repeats are dropped.
pub fn series<S: AsRef<str>>(items: impl IntoIterator<Item = S>, most: usize) -> String {
    let mut seen = std::collections::HashSet::new();
    let mut items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_string()).collect();
    items.retain(|item| seen.insert(item.clone()));
    if items.len() > most + 1 {
        let more = items.split_off(most).len();
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        Some((last, earlier @ [_, ..])) => format!("{} and {last}", earlier.join(", ")),
        _ => items.concat(),
    }
}

/// "128 x 96".
pub fn sizes(sizes: &[u64]) -> String {
    sizes.iter().map(u64::to_string).collect::<Vec<_>>().join(" x ")
}

/// A device's brief name, with its platform's.
pub fn brief_title(at: Located) -> String {
    RunDevice { platform: at.platform.name().into(), name: at.device.name().into() }.to_string()
}

impl fmt::Display for RunDevice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", brief_name(&self.name), self.platform)
    }
}

/// "12 of 256 floats in speed differ, by up to 2 ULP (1.2e-7)".
impl fmt::Display for Deviation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (all, output) = (count(self.elements as usize, &self.element.to_string()), self.output());
        write!(
            f,
            "{} of {all} in {output} {}",
            self.differing,
            if self.differing == 1 { "differs" } else { "differ" }
        )?;
        match self.element {
            _ if self.histogram.iter().all(|count| *count == 0) => {}
            Element::Byte => {}
            own if own.is_float() && self.largest_steps == 0 => f.write_str(", in the sign of zero")?,
            own if own.is_float() => write!(
                f,
                ", by up to {} ({} ULP)",
                decimal(self.largest_absolute, 2),
                decimal(self.largest_steps as f64, 4)
            )?,
            _ => write!(f, ", by up to {}", self.largest_steps)?,
        }
        if self.new_nans > 0 {
            write!(f, ", with {}", count(self.new_nans as usize, "new NaN"))?;
        }
        if self.other_specials > 0 {
            write!(f, ", and {} on one side only", count(self.other_specials as usize, "finite value"))
        } else {
            Ok(())
        }
    }
}

impl Deviation {
    /// The name of its argument.
    #[doc(hidden)]
    pub fn output(&self) -> String {
        self.name.clone().filter(|name| !name.is_empty()).unwrap_or_else(|| format!("argument {}", self.argument))
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&sizes(&self.global))?;
        if self.local.is_empty() { Ok(()) } else { write!(f, " in groups of {}", sizes(&self.local)) }
    }
}

/// Cuts a text to at most `most` characters, marking the cut.
pub fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some(_) => text.chars().take(most - 1).chain(['…']).collect(),
        None => text.into(),
    }
}

/// A device's name without the versions that Mesa and others put in brackets after it, if it is long.
pub fn brief_name(name: &str) -> String {
    const LONG: usize = 40;
    const LONGEST: usize = 64;
    shortened(
        if name.len() > LONG {
            name.split(" (").next().filter(|start| start.contains(' ')).unwrap_or(name)
        } else {
            name
        },
        LONGEST,
    )
}

/// A title as the end of a sentence. A name or an identifier keeps its capital.
pub fn as_clause(title: &str) -> String {
    const PLAIN: [&str; 14] = [
        "A",
        "Advertised",
        "An",
        "Installed",
        "Kernel",
        "No",
        "None",
        "Not",
        "Permission",
        "Some",
        "The",
        "There",
        "This",
        "Two",
    ];
    match title.split_once(' ') {
        Some((first, rest)) if PLAIN.contains(&first) => format!("{} {rest}", first.to_lowercase()),
        _ => title.into(),
    }
}

/// With at most so many significant digits, and an exponent only where it saves zeros.
pub fn decimal(value: f64, digits: usize) -> String {
    let rounded = if value.is_finite() { significant(value, digits) } else { value };
    // The largest numbers round up to infinity.
    let rounded = if rounded.is_finite() { rounded } else { value };
    if rounded == 0.0 || !rounded.is_finite() || (1e-4..1e7).contains(&rounded.abs()) {
        rounded.to_string()
    } else {
        format!("{rounded:e}")
    }
}

/// "sin(0.0001) gives 0.0128, not 0.0001", with as many digits as tell the results apart.
pub fn decimal_call(function: &str, sample: &Sample) -> String {
    let written = |values: &[HexFloat], digits| values.iter().map(|value| decimal(value.0, digits)).collect::<Vec<_>>();
    let differs = |digits: &usize| written(&sample.result, *digits) != written(&sample.expected, *digits);
    let digits = (3..17).find(differs).unwrap_or(17);
    let results = |values| match &written(values, digits)[..] {
        [only] => only.clone(),
        several => format!("({})", several.join(", ")),
    };
    format!(
        "{function}({}) gives {}, not {}",
        written(&sample.input, 6).join(", "),
        results(&sample.result),
        results(&sample.expected)
    )
}

/// Arguments or results, with integers written as such.
pub fn operands(values: &[HexFloat], kinds: Option<&[Operand]>) -> String {
    let written = values.iter().enumerate().map(|(at, value)| match kinds.and_then(|kinds| kinds.get(at)) {
        Some(Operand::Int) => value.0.to_string(),
        _ => value.to_string(),
    });
    written.collect::<Vec<_>>().join(", ")
}

/// "sin(0x1p+0) gave 0x1p-1, not 0x1.aed5p-1".
pub fn call(function: &str, sample: &Sample) -> String {
    let shape = Function::find(function).map(|function| function.shape);
    let results = |values| operands(values, shape.map(|shape| shape.results()));
    let input = operands(&sample.input, shape.map(|shape| shape.arguments()));
    format!("{function}({input}) gave {}, not {}", results(&sample.result), results(&sample.expected))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_series_is_cut_only_where_that_saves_something() {
        assert_eq!(series(["a"], 2), "a");
        assert_eq!(series(["a", "b", "a", "c"], 2), "a, b and c");
        assert_eq!(series(["a", "b", "c", "d"], 2), "a, b and 2 more");
    }
}
