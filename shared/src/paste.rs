//! Takes off what tickets, mail and logs put around a program's lines.

use std::borrow::Cow;

const FENCES: [&str; 12] =
    ["```", "~~~", "<pre>", "</pre>", "<code>", "</code>", "{code}", "{noformat}", "[code]", "[/code]", "{{{", "}}}"];

/// Without a terminal's colours, and with what a web page makes of spaces and angle brackets undone.
pub fn plain(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string().replace('\u{a0}', " ").replace("&lt;", "<").replace("&gt;", ">")
}

pub struct Line<'a> {
    pub text: &'a str,
    pub indent: usize,
    pub is_quoted: bool,
    /// A code block starts or ends on it.
    pub has_fence: bool,
    /// The fence stands before its text.
    pub opens_block: bool,
    /// Without its line end, so perhaps cut in the middle.
    pub is_unterminated: bool,
}

pub fn is_margin(c: char) -> bool {
    c == '>' || c == '\u{feff}' || c.is_whitespace()
}

impl<'a> Line<'a> {
    pub fn new(whole: &'a str) -> Self {
        let untimed = without_timestamp(whole);
        let mut text = untimed.trim_start_matches(is_margin);
        let margin = &untimed[..untimed.len() - text.len()];
        let mut has_fence = false;
        text = text.trim_end();
        let opens_block = FENCES.iter().any(|fence| text.starts_with(fence));
        while let Some(inner) = FENCES.iter().find_map(|fence| text.strip_prefix(fence).or(text.strip_suffix(fence))) {
            (text, has_fence) = (inner.trim(), true);
        }
        Self {
            text: text.trim_matches('`').trim(),
            indent: margin.len(),
            is_quoted: margin.contains('>'),
            has_fence,
            opens_block,
            is_unterminated: !whole.ends_with('\n') && !has_fence && !text.ends_with('`'),
        }
    }
}

/// Whether a line or word says that something was left out here, as "[...]" and "<snip>" do.
pub fn is_elision(text: &str) -> bool {
    let core = text.trim_matches(|c: char| "[]()<>{}-*. …".contains(c));
    let is_worded = core.len() < text.len()
        && ["snip", "snipped", "cut", "truncated", "omitted", "trimmed"]
            .iter()
            .any(|word| core.eq_ignore_ascii_case(word));
    is_worded || (core.is_empty() && (text.contains("..") || text.contains('…')))
}

/// Whether a line, in lower case, reads as a person's writing.
pub fn is_personal(lower: &str) -> bool {
    const PERSONAL: [&str; 9] = ["i", "i'm", "i've", "my", "me", "we", "our", "you", "please"];
    lower.split_whitespace().any(|word| PERSONAL.contains(&word))
}

/// Logs of CI services start each line with a time such as 2024-05-01T10:00:00.123Z.
fn without_timestamp(line: &str) -> &str {
    match line.as_bytes() {
        [b'2', b'0', _, _, b'-', _, _, b'-', _, _, b'T', ..] => line.trim_start_matches(|c: char| !c.is_whitespace()),
        _ => line,
    }
}

/// A JSON string cannot hold a line break, so no line's margin is part of a value.
pub fn unquoted(json: &str) -> Cow<'_, str> {
    if json.lines().all(|line| !line.trim_start_matches([' ', '\t']).starts_with(is_margin)) {
        return json.into();
    }
    json.lines().map(|line| line.trim_start_matches(is_margin)).collect::<Vec<_>>().join("\n").into()
}

/// A file that was copied from a ticket, with each line still at its number.
pub fn unfenced(text: &str) -> String {
    let plain = plain(text);
    let lines = plain.lines().map(|line| line.trim_start_matches(is_margin));
    lines.map(|line| if line.starts_with("```") { "" } else { line }).collect::<Vec<_>>().join("\n")
}
