//! Finds the JSON documents in a text, whole or not, in one pass.

use super::{DEEPEST_NESTING, Error};
use crate::paste::{Line, is_margin};

/// A build log on stderr can land in the middle of clinfo's JSON.
const LONGEST_INTERRUPTION: usize = 12;

pub enum Piece<'a> {
    Lines(&'a str),
    ClinfoJson(&'a str),
    Report(&'a str),
    ReportTail,
}

pub fn pieces(text: &str) -> Result<Vec<Piece<'_>>, Error> {
    let opening = text.chars().filter(|c| !c.is_whitespace()).take_while(|c| matches!(c, '[' | '{'));
    if opening.take(DEEPEST_NESTING + 1).count() > DEEPEST_NESTING {
        return Err(Error::TooDeep);
    }
    let (mut pieces, mut taken, mut searched) = (Vec::new(), 0, 0);
    while let Some(quote) = text[searched..].find('"').map(|at| searched + at) {
        let before = text[searched..quote].trim_end_matches(is_margin);
        let (start, has_start) = match before.ends_with('{') {
            true => (searched + before.len() - 1, true),
            false if starts_with_query_key(&text[quote..]) => (quote, false),
            false => {
                searched = quote + 1;
                continue;
            }
        };
        // In clinfo's JSON without its start, the first object to close is only a platform or a device.
        let is_member = starts_with_query_key(&text[quote..]);
        let length = extent(&text[start..], |rest| has_start && !(is_member && rest.starts_with([',', ']', '}'])))
            .ok_or(Error::TooDeep)?;
        searched = (start + length).max(quote + 1);
        if let Some(piece) = classify(&text[start..searched]) {
            pieces.extend([Piece::Lines(&text[taken..start]), piece]);
            taken = searched;
        }
    }
    pieces.push(Piece::Lines(&text[taken..]));
    Ok(pieces)
}

fn classify(json: &str) -> Option<Piece<'_>> {
    let has = |words: &[&str]| words.iter().any(|word| json.contains(word));
    let is_like_report = has(&["\"CL_"]) && has(&["\"errors\":"]);
    match () {
        _ if has(&["\"format\""]) && (has(&["\"clscope\""]) || is_like_report) => Some(Piece::Report(json)),
        _ if !has(&["\"CL_", "\"platforms\""]) => None,
        _ if is_like_report => Some(Piece::ReportTail),
        _ => Some(Piece::ClinfoJson(json)),
    }
}

/// Such as `"CL_DEVICE_NAME" :`.
pub fn starts_with_query_key(text: &str) -> bool {
    let is_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let after = text.strip_prefix("\"CL_").and_then(|rest| rest.trim_start_matches(is_name).strip_prefix('"'));
    after.is_some_and(|after| after.trim_start_matches(' ').starts_with(':'))
}

/// The length of the string at the start, with its quotes; `None` if its line ends first.
pub fn string_length(text: &str) -> Option<usize> {
    // A plain loop, since the viewer is built for size and would make several calls for each byte.
    let (bytes, mut at) = (text.as_bytes(), 1);
    while at < bytes.len() {
        match bytes[at] {
            b'"' => return Some(at + 1),
            b'\n' => return None,
            b'\\' if bytes.get(at + 1) != Some(&b'\n') => at += 2,
            _ => at += 1,
        }
    }
    None
}

/// Up to where its brackets close, or else to its last line that looks like JSON. `None` if it is too deep.
fn extent(text: &str, may_end_before: impl Fn(&str) -> bool) -> Option<usize> {
    let (mut depth, mut at) = (0, 0);
    while let Some(byte) = text.as_bytes().get(at) {
        match byte {
            b'"' => {
                let rest = &text[at..];
                at += string_length(rest).or_else(|| rest.find('\n')).unwrap_or(rest.len()) - 1;
            }
            b'{' | b'[' if depth == DEEPEST_NESTING => return None,
            b'{' | b'[' => depth += 1,
            b'}' | b']' if depth == 1 && may_end_before(text[at + 1..].trim_start_matches(is_margin)) => {
                return Some(at + 1);
            }
            b'}' | b']' => depth = depth.saturating_sub(1),
            b'\n' => match continuation(&text[at + 1..]) {
                Some(skipped) => at += skipped,
                None => return Some(at),
            },
            _ => {}
        }
        at += 1;
    }
    Some(text.len())
}

/// How much lies before the document's next line, if it has one.
fn continuation(mut text: &str) -> Option<usize> {
    let length = text.len();
    for _ in 0..LONGEST_INTERRUPTION {
        let start = text.trim_start_matches(|c| c != '\n' && is_margin(c));
        let is_json = match start.as_bytes() {
            // Not `[NV/0]` of `--raw`, a link, or a numbered list.
            [b'[', next, ..] => !next.is_ascii_alphabetic(),
            [b'0'..=b'9' | b'-', ..] => {
                start.trim_start_matches(|c| "0123456789-+.eE".contains(c)).starts_with([',', '\r', '\n'])
            }
            [first, ..] => b"{}]\",".contains(first),
            [] => false,
        };
        if is_json {
            let is_next_document = ["{\"format\"", "{ \"platforms\""].iter().any(|opening| start.starts_with(opening));
            return (!is_next_document).then_some(length - text.len());
        }
        let (line, rest) = text.split_once('\n')?;
        if Line::new(line).has_fence || line.contains("Number of platforms") {
            return None;
        }
        text = rest;
    }
    None
}
