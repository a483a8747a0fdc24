//! For a ticket: what matters first, the rest folded, and never more than GitHub takes.

use super::text::{ACCURACY, looks_alike};
use super::{Scope, conclusion, health_lines, printable};
use crate::compare::launches::{Agreement, Lane, Launches};
use crate::compare::{Comparison, Named, Row, Table};
use crate::findings::{Finding, Heading, Impact, Severity};
use crate::words::{count, series, shortened};

/// GitHub's limit for a comment is 65,536 characters. This is in bytes, and leaves room for the author's own words.
pub(crate) const LONGEST_MARKDOWN: usize = 60_000;
/// Kept free for closing a block and for saying what was left out.
const RESERVE: usize = 1_000;
/// With more, a share would not hold even the findings.
const MOST_REPORTS: usize = 12;
const MOST_LANES: usize = 24;
const MOST_COLUMNS: usize = 8;
const LONGEST_NAMES: usize = 120;
const LONGEST_CELL: usize = 400;

/// Makes text inert. A word that could be markup, a link, a mention or a reference becomes a code span,
/// which is the only thing that GitHub leaves alone.
pub(super) fn inert(text: &str) -> String {
    let is_plain = |word: &str| {
        let core = word.trim_end_matches([':', ',', '.', ';']);
        let is_commit = |part: &str| {
            part.len() >= 7 && part.chars().all(|c| c.is_ascii_hexdigit()) && part.contains(char::is_alphabetic)
        };
        core.chars().all(|c| c.is_alphanumeric() || ",.;()%+='\"/-^≥…°?".contains(c))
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

fn table_line(cells: impl Iterator<Item = String>) -> String {
    // A backslash before a pipe would undo the pipe's own.
    let escaped = cells.map(|cell| inert(&shortened(&cell, LONGEST_CELL)).replace("\\|", "\\ |").replace('|', "\\|"));
    format!("| {} |\n", escaped.collect::<Vec<_>>().join(" | "))
}

#[derive(Default)]
struct Document {
    longest: usize,
    text: String,
    findings_left_out: usize,
    rows_left_out: usize,
    columns_left_out: usize,
}

impl Document {
    fn fits(&self, piece: &str) -> bool {
        self.text.len() + piece.len() + RESERVE <= self.longest
    }

    /// Adds as many items as fit between `start` and `end`, and gives the number left out.
    fn block(&mut self, start: &str, items: impl ExactSizeIterator<Item = String>, end: &str) -> usize {
        let mut left_out = items.len();
        let mut is_started = false;
        for item in items {
            let piece = if is_started { item } else { format!("{start}{item}") };
            if !self.fits(&piece) {
                break;
            }
            self.text += &piece;
            (is_started, left_out) = (true, left_out - 1);
        }
        if is_started {
            self.text += end;
        }
        left_out
    }

    fn findings(&mut self, start: &str, findings: &[&Finding], end: &str, name_reports: bool) {
        let item = |finding: &&Finding| {
            let kind = finding.impact.map_or(finding.severity.to_string(), |impact| impact.to_string());
            let whose = if name_reports && finding.impact.is_none() {
                format!(" ({})", series(&finding.reports, 2))
            } else {
                String::new()
            };
            let most_evidence = if finding.impact.is_some() { 3 } else { 6 };
            let remedy = finding.remedy.as_ref().map(|remedy| format!("What to do: {remedy}"));
            let lines = finding.meaning.iter().chain(finding.evidence.iter().take(most_evidence)).chain(&remedy);
            let lines: String = lines.map(|line| format!("  - {}\n", inert(line))).collect();
            format!("- **{kind}:** {}\n{lines}", inert(&(finding.title.clone() + &whose)))
        };
        self.findings_left_out += self.block(start, findings.iter().map(item), end);
    }

    fn launches(&mut self, launches: &Launches) {
        let is_compared = launches.runs.len() > 1;
        let names = launches.runs.iter().map(|(name, _)| format!("Launches on {name}"));
        let heads: Vec<_> =
            ["Kernel".into()].into_iter().chain(names).chain(is_compared.then(|| "Sampled launches".into())).collect();
        let start = format!("\n{}{}|\n", table_line(heads.iter().cloned()), "|---".repeat(heads.len()));
        let line = |lane: &&Lane| {
            let counts = lane.tracks.iter().map(|track| track.as_ref().map_or(0, |track| track.launches).to_string());
            let mut signs: String = lane
                .tracks
                .iter()
                .flatten()
                .take(1)
                .flat_map(|track| &track.marks)
                .map(|mark| mark.agreement.sign())
                .collect();
            if let Some(parting) = launches.parting.as_ref().filter(|parting| parting.kernel == lane.kernel) {
                signs += &format!(" (the runs part at its launch {})", parting.mark.ordinal);
            }
            table_line([lane.kernel.clone()].into_iter().chain(counts).chain(is_compared.then_some(signs)))
        };
        let keys: Vec<_> = Agreement::all().map(|agreement| format!("`{}` {agreement}", agreement.sign())).collect();
        let end = if is_compared { format!("\n{}\n", keys.join("; ")) } else { String::new() };
        let lanes = launches.lanes_to_draw(MOST_LANES);
        self.rows_left_out += launches.lanes.len() - lanes.len() + self.block(&start, lanes.iter().map(line), &end);
    }

    fn table(&mut self, table: &Table, rows: &[&Row]) {
        let shown = table.columns.len().min(MOST_COLUMNS);
        self.columns_left_out += if rows.is_empty() { 0 } else { table.columns.len() - shown };
        for section in rows.chunk_by(|one, other| one.section == other.section) {
            let names = table.columns[..shown].iter().map(|column| column.name.clone());
            let header = table_line([table.title.clone()].into_iter().chain(names));
            let start = format!(
                "\n<details><summary>{} ({})</summary>\n\n{header}{}|\n",
                section[0].section,
                count(section.len(), "row"),
                "|---".repeat(shown + 1)
            );
            let line = |row: &&Row| {
                let label =
                    if row.group.is_empty() { row.label.clone() } else { format!("{}: {}", row.group, row.label) };
                let cells = row.cells[..shown]
                    .iter()
                    .map(|cell| cell.detail.clone().filter(|_| looks_alike(row)).unwrap_or_else(|| cell.text.clone()));
                table_line([label].into_iter().chain(cells))
            };
            self.rows_left_out += self.block(&start, section.iter().map(line), "\n</details>\n");
        }
    }
}

pub fn markdown(comparison: &Comparison, scope: Scope) -> String {
    within(LONGEST_MARKDOWN, comparison, scope)
}

/// Each report by itself, and all of them within one comment.
pub fn markdown_of_each(reports: &[Named], scope: Scope) -> String {
    let (shown, left_out) = reports.split_at(reports.len().min(MOST_REPORTS));
    let ending = match left_out.len() {
        0 => String::new(),
        more => format!("\nLeft out to fit a comment: {}.\n", count(more, "more report")),
    };
    let mut text = String::new();
    for (done, report) in shown.iter().enumerate() {
        // Without an empty line, a heading would be part of the HTML block before it.
        text += if done == 0 { "" } else { "\n" };
        let share = (LONGEST_MARKDOWN - ending.len() - text.len()) / (shown.len() - done);
        text += &within(share, &Comparison::of(std::slice::from_ref(report)), scope);
    }
    text + &ending
}

fn within(longest: usize, comparison: &Comparison, scope: Scope) -> String {
    let is_diff = comparison.names.len() > 1;
    let title = inert(&shortened(&series(&comparison.names, 4), LONGEST_CELL));
    let mut document = Document {
        longest,
        text: format!("### OpenCL {}: {title}\n", if is_diff { "comparison" } else { "report" }),
        ..Document::default()
    };
    for (_, names, title) in health_lines(comparison) {
        let whose = if is_diff { inert(&shortened(&format!("{names}:"), LONGEST_NAMES)) + " " } else { String::new() };
        document.text += &format!("\n{whose}**{}**\n", inert(&shortened(&title, LONGEST_CELL)));
    }
    if comparison.has_sides() {
        document.text += &format!("\n{}\n", conclusion(comparison));
    }
    let all = comparison.differences.iter().chain(&comparison.findings);
    let matters = |finding: &&Finding| {
        finding.impact.map_or(finding.severity != Severity::Note, |impact| impact != Impact::Other)
    };
    let (important, minor): (Vec<_>, Vec<_>) = all.partition(matters);
    let (accuracy, problems): (Vec<_>, Vec<_>) =
        important.into_iter().partition(|finding| finding.heading() == Heading::Accuracy);
    document.findings("\n", &problems, "", is_diff);
    comparison.launches.iter().for_each(|launches| document.launches(launches));
    document.findings(&format!("\n**{ACCURACY}**\n\n"), &accuracy, "", is_diff);
    let devices = comparison.device_tables().flat_map(|table| &table.columns).take(20).map(|column| {
        let whose = if is_diff { format!("{}: ", column.name) } else { String::new() };
        format!(
            "- {}\n",
            inert(&shortened(
                &format!(
                    "{whose}{}{}",
                    column.detail,
                    column.facts.iter().map(|facts| format!("; {facts}")).collect::<String>()
                ),
                LONGEST_CELL
            ))
        )
    });
    document.block("\n**Devices**\n\n", devices.collect::<Vec<_>>().into_iter(), "");
    document.findings(
        &format!("\n<details><summary>{}</summary>\n\n", count(minor.len(), "note")),
        &minor,
        "\n</details>\n",
        is_diff,
    );
    // Section by section, so that one device's long precision table does not crowd out another's properties.
    let mut sections: Vec<_> =
        comparison.tables.iter().flat_map(|table| table.sections().map(move |(section, _)| (section, table))).collect();
    sections.sort_by_key(|(section, _)| *section);
    for (section, table) in sections {
        document.table(table, &scope.rows(table).into_iter().filter(|row| row.section == section).collect::<Vec<_>>());
    }
    let Document { mut text, findings_left_out, rows_left_out, columns_left_out, .. } = document;
    let left_out = [(findings_left_out, "finding"), (rows_left_out, "row"), (columns_left_out, "table column")];
    let left_out =
        series(left_out.iter().filter(|(number, _)| *number > 0).map(|(number, noun)| count(*number, noun)), 3);
    if !left_out.is_empty() {
        text += &format!("\nLeft out to fit a comment: {left_out}. The report files have everything.\n");
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::*;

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

    #[test]
    fn any_input_fits_a_comment_and_says_what_was_left_out() {
        let huge = |seed: usize| {
            let extensions = (0..3000).map(|at| format!("cl_{seed}_{at}")).collect();
            let device =
                device(&"é".repeat(100_000), &[("CL_DEVICE_EXTENSIONS", crate::report::Value::Names(extensions))]);
            Named::new(&"n".repeat(100_000 + seed), with_device(device))
        };
        let text = markdown(&Comparison::of(&(0..10).map(huge).collect::<Vec<_>>()), Scope::Differences);
        assert!(text.len() <= LONGEST_MARKDOWN, "{}", text.len());
        assert!(text.lines().next_back().unwrap().starts_with("Left out to fit a comment"));
        assert_eq!(text.matches("<details>").count(), text.matches("</details>").count());
        for reports in [2, 12, 40] {
            let text = markdown_of_each(&(0..reports).map(huge).collect::<Vec<_>>(), Scope::Everything);
            assert!(text.len() <= LONGEST_MARKDOWN, "{reports} reports take {}", text.len());
            assert_eq!(text.matches("### OpenCL report").count(), reports.min(MOST_REPORTS));
            assert_eq!(text.ends_with("28 more reports.\n"), reports == 40);
        }
    }
}
