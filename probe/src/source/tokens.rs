//! OpenCL C as lines of tokens, without comments.

use std::ops::Range;

const PAIRS: [&str; 9] = ["&&", "||", "==", "!=", "<=", ">=", "<<", ">>", "##"];

pub fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
}

/// A line as the preprocessor sees it, which may continue over several of the text's.
#[derive(Default)]
pub struct Line {
    pub tokens: Vec<String>,
    /// The line of the text that each token is on, from 1.
    pub numbers: Vec<u32>,
    /// From its first token to its last.
    pub span: Range<usize>,
}

/// A macro's name that a bracket follows at once keeps that bracket, since only this marks a macro with parameters.
pub fn lines(source: &str) -> Vec<Line> {
    let (mut lines, mut line, mut rest, mut number) = (Vec::new(), Line::default(), source, 1);
    while let Some(first) = rest.chars().next() {
        let until = |end: &str| rest[2..].find(end).map_or(rest.len(), |at| at + 2);
        let (length, is_token) = if let Some(joint) = ["\\\n", "\\\r\n"].iter().find(|joint| rest.starts_with(*joint)) {
            (joint.len(), false)
        } else if rest.starts_with("//") {
            (until("\n"), false)
        } else if rest.starts_with("/*") {
            ((until("*/") + 2).min(rest.len()), false)
        } else if first == '"' || first == '\'' {
            (quoted_length(rest, first), true)
        } else if first.is_ascii_alphanumeric() || first == '_' {
            let is_part = |c: char| c.is_ascii_alphanumeric() || c == '_' || (c == '.' && first.is_ascii_digit());
            let length = rest.find(|c| !is_part(c)).unwrap_or(rest.len());
            (length + usize::from(line.tokens == ["#", "define"] && rest[length..].starts_with('(')), true)
        } else if PAIRS.iter().any(|pair| rest.starts_with(pair)) {
            (2, true)
        } else {
            (first.len_utf8(), !first.is_whitespace())
        };
        if is_token {
            let start = source.len() - rest.len();
            line.span = if line.tokens.is_empty() { start } else { line.span.start }..start + length;
            line.tokens.push(rest[..length].into());
            line.numbers.push(number);
        } else if first == '\n' && !line.tokens.is_empty() {
            lines.push(std::mem::take(&mut line));
        }
        number += rest[..length].matches('\n').count() as u32;
        rest = &rest[length..];
    }
    lines.push(line);
    lines
}

fn quoted_length(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    for (at, c) in text.char_indices().skip(1) {
        if (c == '\n' || c == quote) && !is_escaped {
            return at + usize::from(c == quote);
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    text.len()
}
