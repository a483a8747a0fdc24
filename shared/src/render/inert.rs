//! Text in Markdown that stays text.

use super::printable;
use crate::words::shortened;

/// GitHub's limit for a comment is 65,536 characters. This is in bytes, and leaves room for the author's own words.
pub(super) const LONGEST_MARKDOWN: usize = 60_000;
pub(super) const LONGEST_CELL: usize = 400;

/// Makes text inert. A word that could be markup, a link, a mention or a reference becomes a code span,
/// which is the only thing that GitHub leaves alone.
pub(super) fn inert(text: &str) -> String {
    let is_plain = |word: &str| {
        let core = word.trim_end_matches([':', ',', '.', ';']);
        let is_commit = |part: &str| {
            part.len() >= 7 && part.chars().all(|c| c.is_ascii_hexdigit()) && part.contains(char::is_alphabetic)
        };
        core.chars().all(|c| c.is_alphanumeric() || ",.;()%+='\"/-^≥…°?≠×±".contains(c))
            && !["www.", "gh-"].iter().any(|start| core.to_lowercase().contains(start))
            && !core.split(|c: char| !c.is_alphanumeric()).any(is_commit)
    };
    let text = printable(text);
    let words: Vec<_> = text.split_whitespace().collect();
    let runs = words.chunk_by(|one, other| is_plain(one) == is_plain(other)).map(|run| match run.join(" ") {
        run_text if is_plain(run[0]) => run_text,
        run_text => {
            let ticks = "`".repeat(run_text.split(|c| c != '`').map(str::len).max().unwrap_or(0) + 1);
            let padding = if ticks.len() > 1 { " " } else { "" };
            format!("{ticks}{padding}{run_text}{padding}{ticks}")
        }
    });
    runs.collect::<Vec<_>>().join(" ")
}

pub(super) fn table_line(cells: impl Iterator<Item = String>) -> String {
    // A backslash before a pipe would undo the pipe's own.
    let escaped = cells.map(|cell| inert(&shortened(&cell, LONGEST_CELL)).replace("\\|", "\\ |").replace('|', "\\|"));
    format!("| {} |\n", escaped.collect::<Vec<_>>().join(" | "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_from_a_driver_comes_alive() {
        for (text, expected) in [
            ("Acme CPU (2.0), fast", "Acme CPU (2.0), fast"),
            ("ask @octocat about #12", "ask `@octocat` about `#12`"),
            ("<img src=x> [a](b) www.example.com", "`<img src=x> [a](b) www.example.com`"),
            ("a`b *c*", "`` a`b *c* ``"),
            ("one\n# two", r"`one\n#` two"),
        ] {
            assert_eq!(inert(text), expected);
        }
        assert_eq!(table_line([r"a|b\|c".to_string()].into_iter()), "| `a\\|b\\ \\|c` |\n");
    }
}
