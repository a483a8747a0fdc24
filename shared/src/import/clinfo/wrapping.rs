//! Joins the lines of a dump that a terminal, `fold` or a mail program wrapped.

use super::labels::{self, Label};
use crate::paste::Line;
use std::borrow::Cow;

const NARROWEST: usize = 60;

/// How a dump was wrapped.
#[derive(Clone, Copy)]
struct Wrap {
    width: usize,
    /// At exactly that width, also in the middle of a word.
    is_hard: bool,
}

/// Without its line end and the marks of quoting.
fn bare(line: &str) -> &str {
    line.trim_end_matches(['\r', '\n']).trim_start_matches("> ")
}

fn width(line: &str) -> usize {
    bare(line).chars().count()
}

/// Whether it starts with a label and has its value in a column.
fn is_labelled(line: &str) -> bool {
    let text = Line::new(line).text;
    labels::split(text).is_some_and(|entry| entry.has_exact_case && (entry.is_padded || entry.value.is_empty()))
        || text.starts_with("clCreateContext")
        || text.starts_with("clGet")
}

/// The list of extensions is longer than any screen, so it always shows the wrapping.
fn is_wrapped_list(line: &str, next: &str) -> bool {
    let is_fragment = |word: &str| word.bytes().all(|byte| byte == b'_' || byte.is_ascii_alphanumeric());
    let is_list =
        |entry: labels::Entry| matches!(entry.label, Label::Property(row) if row.name.ends_with("_EXTENSIONS"));
    (line.contains("cl_") || bare(next).starts_with("cl_"))
        && next.contains('_')
        && !bare(next).starts_with("  ")
        && width(line) + width(next) > NARROWEST
        && bare(next).split_whitespace().all(is_fragment)
        && labels::split(Line::new(line).text).is_some_and(is_list)
        && !is_labelled(next)
}

fn wrap_of(lines: &[&str]) -> Option<Wrap> {
    let start = lines.windows(2).position(|pair| is_wrapped_list(pair[0], pair[1]))?;
    let own = lines.iter().filter(|line| is_labelled(line)).chain([&lines[start + 1]]);
    let widest = own.map(|line| width(line)).max()?;
    // Wrapping at spaces leaves few lines of just that width, and breaks no word.
    let breaks_a_word = lines.windows(2).any(|pair| {
        width(pair[0]) == widest
            && pair[0].contains("cl_")
            && !bare(pair[0]).ends_with(' ')
            && !bare(pair[1]).starts_with(' ')
            && !bare(pair[1]).starts_with("cl_")
            && !is_labelled(pair[1])
            && !bare(pair[1]).is_empty()
    });
    (widest >= NARROWEST).then_some(Wrap { width: widest, is_hard: breaks_a_word })
}

impl Wrap {
    /// What joins `next` to `line`, if it is the rest of that.
    fn joint(self, line: &str, next: &str) -> Option<&'static str> {
        let rest = bare(next);
        // A failed query's message names the query, which would pass for a label.
        let is_in_an_error = rest.contains(" : error ") && !rest.contains('<');
        if rest.is_empty() || Line::new(next).has_fence || (is_labelled(next) && !is_in_an_error) {
            return None;
        }
        // An editor may have dropped the spaces that a line ended in.
        let is_version = rest.trim_start().starts_with("0x") && rest.ends_with(')');
        let first_word = rest.split(' ').next().unwrap_or_default().chars().count();
        if self.is_hard && width(line) == self.width {
            Some("")
        } else if is_version {
            Some(" ")
        } else if !self.is_hard && !rest.starts_with(' ') && width(line) + first_word >= self.width {
            Some(if bare(line).ends_with(' ') { "" } else { " " })
        } else {
            None
        }
    }
}

pub fn joined(text: &str) -> Cow<'_, str> {
    if !text.contains("cl_") {
        return text.into();
    }
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let mut result = String::with_capacity(text.len());
    // Each dump may have come from another screen.
    for dump in lines.chunk_by(|_, next| !next.contains("Number of platforms") && !next.contains("```")) {
        let wrap = wrap_of(dump);
        for (at, line) in dump.iter().enumerate() {
            match wrap.filter(|_| at > 0).and_then(|wrap| wrap.joint(dump[at - 1], line)) {
                Some(joint) => {
                    result.truncate(result.trim_end_matches(['\r', '\n']).len());
                    result.extend([joint, line.trim_start_matches("> ")]);
                }
                None => result += line,
            }
        }
    }
    result.into()
}
