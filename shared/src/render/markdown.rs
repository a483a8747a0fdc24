//! For a ticket: the verdict and the ranked causes, the rest folded, and never more than GitHub takes.

use super::inert::{LONGEST_CELL, LONGEST_MARKDOWN, inert, table_line};
use super::needs::machine_markdown;
use super::text::{ACCURACY, marked_texts};
use super::{Hidden, Listing, Scope, conclusion, health_lines};
use crate::compare::launches::{Agreement, Lane, Launches};
use crate::compare::{Comparison, Named, Row, Section};
use crate::findings::{Finding, Heading, Impact, Severity};
use crate::needs::{Needs, Outcome};
use crate::words::{count, series, shortened};

/// Kept free for closing a block and for saying what was left out.
const RESERVE: usize = 1_000;
/// With more, a share would not hold even the findings.
const MOST_REPORTS: usize = 12;
const MOST_LANES: usize = 24;
const MOST_COLUMNS: usize = 8;
const MOST_DEVICES: usize = 12;
/// The first causes are told with their meaning and remedy, and the others by their title alone.
const TOLD_IN_FULL: usize = 3;
const MOST_EVIDENCE: usize = 6;
const LONGEST_NAMES: usize = 120;
const END_OF_FOLD: &str = "\n</details>\n";

pub struct Comment {
    pub text: String,
    /// What did not fit, such as "120 rows".
    pub left_out: Option<String>,
}

#[derive(Default)]
struct Document {
    longest: usize,
    text: String,
    is_diff: bool,
    is_unfolded: bool,
    findings_left_out: usize,
    rows_left_out: usize,
    columns_left_out: usize,
}

/// A finding's title, over these lines.
fn item<'a>(finding: &'a Finding, is_diff: bool, lines: impl Iterator<Item = &'a String>) -> String {
    let kind = finding.impact.map_or(finding.severity.to_string(), |impact| impact.to_string());
    let whose =
        if is_diff && finding.impact.is_none() { format!(" ({})", series(&finding.reports, 2)) } else { String::new() };
    let lines: String = lines.map(|line| format!("  - {}\n", inert(line))).collect();
    format!("- **{kind}:** {}\n{lines}", inert(&(finding.title.clone() + &whose)))
}

fn explained(finding: &Finding, is_diff: bool, most_evidence: usize) -> String {
    let remedy = finding.remedy.as_ref().map(|remedy| format!("What to do: {remedy}"));
    item(finding, is_diff, finding.meaning.iter().chain(finding.evidence.iter().take(most_evidence)).chain(&remedy))
}

impl Document {
    fn new(longest: usize, comparison: &Comparison) -> Self {
        let is_diff = comparison.names.len() > 1;
        let title = inert(&shortened(&series(&comparison.names, 4), LONGEST_CELL));
        let text = format!("### OpenCL {}: {title}\n", if is_diff { "comparison" } else { "report" });
        Self { longest, text, is_diff, ..Self::default() }
    }

    /// As many of the items as fit after `start`.
    fn fitting(&self, start: &str, items: impl Iterator<Item = String>) -> Vec<String> {
        let mut length = self.text.len() + start.len() + RESERVE;
        let fits = |item: &String| {
            length += item.len();
            length <= self.longest
        };
        items.take_while(fits).collect()
    }

    /// Adds as many items as fit between `start` and `end`, and gives the number left out.
    fn block(&mut self, start: &str, items: impl ExactSizeIterator<Item = String>, end: &str) -> usize {
        let (all, fitting) = (items.len(), self.fitting(start, items));
        if !fitting.is_empty() {
            self.text += &format!("{start}{}{end}", fitting.concat());
        }
        all - fitting.len()
    }

    /// The same in a fold, whose heading counts what it holds.
    fn counted_fold(
        &mut self,
        name: &str,
        noun: &str,
        head: &str,
        items: impl ExactSizeIterator<Item = String>,
    ) -> usize {
        let (all, fitting) = (items.len(), self.fitting(head, items));
        if !fitting.is_empty() {
            let share = if fitting.len() < all { format!("{} of ", fitting.len()) } else { String::new() };
            let open = if self.is_unfolded { " open" } else { "" };
            let start = format!("\n<details{open}><summary>{name} ({share}{})</summary>\n\n", count(all, noun));
            self.text += &format!("{start}{head}{}{END_OF_FOLD}", fitting.concat());
        }
        all - fitting.len()
    }

    fn verdict(&mut self, comparison: &Comparison) {
        for (_, names, title) in health_lines(comparison) {
            let names = inert(&shortened(&format!("{names}:"), LONGEST_NAMES)) + " ";
            let whose = if self.is_diff { &names } else { "" };
            self.text += &format!("\n{whose}**{}**\n", inert(&shortened(&title, LONGEST_CELL)));
        }
        if comparison.has_sides() {
            self.text += &format!("\n{}\n", conclusion(comparison));
        }
    }

    fn needs(&mut self, needs: &Needs, reports: &[Named], names: &[String]) {
        let mut machines: Vec<_> =
            reports.iter().zip(names).map(|(own, name)| needs.check(name, &own.report)).collect();
        machines.sort_by_key(|machine| std::cmp::Reverse(machine.outcome));
        let application = shortened(needs.application.as_deref().unwrap_or("the application"), LONGEST_NAMES);
        let items = machines.iter().map(|machine| machine_markdown(machine, |outcome| outcome != Outcome::Met));
        self.findings_left_out += self.block(&format!("\n**Needs of {}**\n\n", inert(&application)), items, "");
    }

    fn causes(&mut self, heading: &str, findings: &[&Finding], told_in_full: usize) {
        let is_diff = self.is_diff;
        let items = findings.iter().enumerate().map(|(at, finding)| match at < told_in_full {
            true => explained(finding, is_diff, 0),
            false => item(finding, is_diff, [].into_iter()),
        });
        self.findings_left_out += self.block(&format!("\n**{heading}**\n\n"), items, "");
    }

    fn evidence(&mut self, name: &str, findings: &[&Finding]) -> usize {
        let is_diff = self.is_diff;
        self.counted_fold(name, "finding", "", findings.iter().map(|own| explained(own, is_diff, MOST_EVIDENCE)))
    }

    fn devices(&mut self, comparison: &Comparison) {
        let columns: Vec<_> = comparison.device_tables().flat_map(|table| &table.columns).collect();
        let mut lines = Vec::new();
        for column in columns.iter().take(MOST_DEVICES) {
            let whose = if self.is_diff { format!("{}: ", column.name) } else { String::new() };
            let facts: String = column.facts.iter().take(2).map(|facts| format!("; {facts}")).collect();
            lines.push(format!("- {}\n", inert(&shortened(&format!("{whose}{}{facts}", column.detail), LONGEST_CELL))));
        }
        lines.extend((columns.len() > MOST_DEVICES).then(|| format!("- and {} more\n", columns.len() - MOST_DEVICES)));
        self.block("\n**Devices**\n\n", lines.into_iter(), "");
    }

    fn launches(&mut self, launches: &Launches) {
        let is_compared = launches.runs.len() > 1;
        let names = launches.runs.iter().map(|(name, _)| format!("Launches on {name}"));
        let heads: Vec<_> =
            ["Kernel".into()].into_iter().chain(names).chain(is_compared.then(|| "Sampled launches".into())).collect();
        let start = format!(
            "\n<details><summary>Launches</summary>\n\n{}{}|\n",
            table_line(heads.iter().cloned()),
            "|---".repeat(heads.len())
        );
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
        let end = if is_compared { format!("\n{}\n", keys.join("; ")) } else { String::new() } + END_OF_FOLD;
        let lanes = launches.lanes_to_draw(MOST_LANES);
        self.rows_left_out += launches.lanes.len() - lanes.len() + self.block(&start, lanes.iter().map(line), &end);
    }

    fn table(&mut self, listing: &Listing) {
        let Listing { table, section, shown: rows, .. } = listing;
        // The baseline stays, since the marks refer to it.
        let mut columns: Vec<_> = (0..table.columns.len().min(MOST_COLUMNS)).collect();
        if table.baseline >= MOST_COLUMNS {
            columns[MOST_COLUMNS - 1] = table.baseline;
        }
        self.columns_left_out = self.columns_left_out.max(table.columns.len() - columns.len());
        let name = |at: &usize| {
            let is_baseline = *at == table.baseline && columns.len() > 1;
            format!("{}{}", table.columns[*at].name, if is_baseline { " (baseline)" } else { "" })
        };
        let legend = match section {
            Section::Precision if columns.len() > 1 => {
                "≠ marks other result bits, also where the errors are equal.\n\n"
            }
            _ => "",
        };
        let names = table_line([table.title.clone()].into_iter().chain(columns.iter().map(name)));
        let head = format!("{legend}{names}{}|\n", "|---".repeat(columns.len() + 1));
        let line = |row: &&Row| {
            let label = if row.group.is_empty() { row.label.clone() } else { format!("{}: {}", row.group, row.label) };
            let texts = marked_texts(row, table.baseline);
            table_line([label].into_iter().chain(columns.iter().map(|at| texts[*at].clone())))
        };
        self.rows_left_out += self.counted_fold(&section.to_string(), "row", &head, rows.iter().map(line));
    }

    fn tables(&mut self, listings: &[Listing]) {
        // Precision is by far the longest, and must not crowd out the rest.
        let mut listings: Vec<_> = listings.iter().filter(|listing| !listing.shown.is_empty()).collect();
        listings.sort_by_key(|listing| listing.section == Section::Precision);
        listings.into_iter().for_each(|listing| self.table(listing));
    }

    fn finish(self) -> Comment {
        let Self { mut text, findings_left_out, rows_left_out, columns_left_out, .. } = self;
        let left_out = [(findings_left_out, "finding"), (rows_left_out, "row"), (columns_left_out, "table column")];
        let left_out = left_out.iter().filter(|(number, _)| *number > 0).map(|(number, noun)| count(*number, noun));
        let left_out = Some(series(left_out, 3)).filter(|left_out| !left_out.is_empty());
        if let Some(left_out) = &left_out {
            text += &format!("\nLeft out to fit a comment: {left_out}. The report files have everything.\n");
        }
        Comment { text, left_out }
    }
}

pub fn markdown(comparison: &Comparison, scope: Scope) -> String {
    ticket(comparison, scope, None).text
}

/// `needs` come with the reports that the comparison is of.
pub fn ticket(comparison: &Comparison, scope: Scope, needs: Option<(&Needs, &[Named])>) -> Comment {
    ticket_within(LONGEST_MARKDOWN, comparison, scope, needs)
}

/// These rows alone, unfolded, under a line that says which they are.
pub fn excerpt(comparison: &Comparison, caption: &str, listings: &[Listing]) -> Comment {
    let mut document = Document::new(LONGEST_MARKDOWN, comparison);
    let hidden = Hidden::in_listings(listings).account().unwrap_or_default();
    document.text +=
        &format!("\n**{}** {}\n", inert(&shortened(caption, LONGEST_CELL)), inert(&shortened(&hidden, LONGEST_CELL)));
    document.is_unfolded = true;
    document.tables(listings);
    document.finish()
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
        text += &ticket_within(share, &Comparison::of(std::slice::from_ref(report)), scope, None).text;
    }
    text + &ending
}

fn ticket_within(longest: usize, comparison: &Comparison, scope: Scope, needs: Option<(&Needs, &[Named])>) -> Comment {
    let matters = |finding: &&Finding| {
        finding.impact.map_or(finding.severity != Severity::Note, |impact| impact != Impact::Other)
    };
    let (important, minor): (Vec<_>, Vec<_>) =
        comparison.differences.iter().chain(&comparison.findings).partition(matters);
    let (accuracy, problems): (Vec<_>, Vec<_>) =
        important.iter().partition(|finding| finding.heading() == Heading::Accuracy);

    let mut document = Document::new(longest, comparison);
    document.verdict(comparison);
    if let Some((needs, reports)) = needs {
        document.needs(needs, reports, &comparison.names);
    }
    document.causes(if comparison.has_sides() { "What differs" } else { "Problems" }, &problems, TOLD_IN_FULL);
    document.causes(ACCURACY, &accuracy, 0);
    document.devices(comparison);
    document.evidence("Evidence and remedies", &important);
    document.findings_left_out += document.evidence("Notes", &minor);
    comparison.launches.iter().for_each(|launches| document.launches(launches));
    document.tables(&Listing::within(comparison, scope, None));
    document.finish()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::*;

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
        let (_, cut) = text.split_once("<summary>Extensions (").unwrap();
        let rows = cut.lines().filter(|line| line.starts_with("| Extensions:")).count();
        assert!(cut.starts_with(&format!("{rows} of 30000 rows)")), "{rows}");
        for reports in [2, 12, 40] {
            let text = markdown_of_each(&(0..reports).map(huge).collect::<Vec<_>>(), Scope::Everything);
            assert!(text.len() <= LONGEST_MARKDOWN, "{reports} reports take {}", text.len());
            assert_eq!(text.matches("### OpenCL report").count(), reports.min(MOST_REPORTS));
            assert_eq!(text.ends_with("28 more reports.\n"), reports == 40);
        }
    }
}
