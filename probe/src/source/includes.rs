//! Finds and replaces a source's `#include` lines.

use super::tokens;

/// An `#error` with this word stands where a file was to be included and was not found.
pub const MISSING_INCLUDE: &str = "clscope_missing_include";
/// What `#line` calls the source that the program handed over.
pub const OWN_SOURCE: &str = "<source>";

/// Each line for which `with` has a text is replaced by that, and the lines after it stay where they were.
pub fn rewritten(source: &str, mut with: impl FnMut(&[String], u32) -> Option<String>) -> String {
    let (mut text, mut done) = (String::new(), 0);
    for line in tokens::lines(source).into_iter().filter(|line| !line.tokens.is_empty()) {
        if let Some(new) = with(&line.tokens, line.numbers[0]) {
            text += &source[done..line.span.start];
            text += &new;
            text.extend(source[line.span.clone()].matches('\n'));
            done = line.span.end;
        }
    }
    text + &source[done..]
}

/// What follows `#include`.
pub fn operand(line: &[String]) -> Option<&[String]> {
    match line {
        [hash, directive, operand @ ..] if hash == "#" => {
            ["include", "include_next", "import", "embed"].contains(&directive.as_str()).then_some(operand)
        }
        _ => None,
    }
}

/// No file of the machine that builds it can then get in.
pub fn without_includes(source: &str) -> String {
    rewritten(source, |line, _| operand(line).map(|_| format!("#error {MISSING_INCLUDE}")))
}
