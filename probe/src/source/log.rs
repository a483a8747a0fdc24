//! Keeps source out of compilers' logs.

/// Compilers quote a line of the source, and point into it from the next.
pub fn without_source(log: &str) -> String {
    let is_pointer =
        |line: &str| line.contains(['^', '~']) && line.chars().all(|c| c.is_whitespace() || "^~|".contains(c));
    let is_numbered = |line: &str| {
        line.split_once(" |").is_some_and(|(number, _)| number.trim().bytes().all(|byte| byte.is_ascii_digit()))
    };
    let lines: Vec<_> = log.lines().collect();
    let is_quoted = |at: usize| {
        // A hint for mending it may follow the pointer.
        let is_hint = at > 0 && is_pointer(lines[at - 1]) && lines[at].starts_with(' ');
        is_hint || is_numbered(lines[at]) || lines[at..].iter().take(2).any(|line| is_pointer(line))
    };
    (0..lines.len()).filter(|at| !is_quoted(*at)).map(|at| lines[at]).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_keeps_its_messages_and_loses_the_lines_that_it_quotes() {
        let old = "a.cl:1:9: error: expected ';'\nint x = secret(1)\n        ^~~~~\n        ;\n1 error generated.";
        let new = "a.cl:1:9: error: expected ';'\n    1 | int x = secret(1)\n      |         ^\n1 error generated.";
        assert_eq!([old, new].map(without_source), ["a.cl:1:9: error: expected ';'\n1 error generated."; 2]);
    }
}
