//! One screen about one machine, printed after a run.

use super::printable;
use super::text::{ACCURACY, BOLD, DIM, details, headline, ranked, styled, verdict};
use crate::compare::{Comparison, Named};
use crate::facts::{device_lines, joined, machine_facts, run_line};
use crate::findings::{self, Finding, Heading, Severity};
use crate::health::Health;
use crate::report::Report;
use crate::words::count;

const COLUMNS: usize = 80;
/// Of a terminal's 24, without those for the next step and the prompt.
const ROWS: usize = 19;

/// Where the screen is full, the last of these go first.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum Weight {
    /// It is shown however much there is.
    Always,
    AccuracyError,
    DeviceFacts,
    AccuracyWarning,
    Note,
    MoreFacts,
    AccuracyNote,
    Surroundings,
}

struct Part {
    weight: Weight,
    text: String,
    is_finding: bool,
}

impl Part {
    fn new(weight: Weight, text: String) -> Self {
        Self { weight, text, is_finding: false }
    }

    fn rows(&self) -> usize {
        let plain = anstream::adapter::strip_str(&self.text).to_string();
        plain.split('\n').map(|line| line.chars().count().div_ceil(COLUMNS).max(1)).sum()
    }
}

pub fn summary(report: &Report) -> String {
    let found = findings::of(report);
    let under = |heading| found.iter().filter(move |finding| finding.heading() == heading);
    let health = Health::from_findings(report, &found);
    let mut opening = vec![verdict(health.state, &health.title)];
    if report.replay.is_some() {
        opening.extend(ranked(&Comparison::of(&[Named::new("", report.clone())]).differences));
        opening.extend(under(Heading::Problems).next().map(|_| format!("\n{}", styled(BOLD, "This machine"))));
    }
    let mut parts = vec![Part::new(Weight::Always, opening.join("\n"))];
    for problem in under(Heading::Problems) {
        parts.push(Part::new(Weight::Always, [vec![headline(problem)], details(problem, 2)].concat().join("\n")));
    }
    parts.push(Part::new(Weight::Always, String::new()));
    parts.extend(report.run.iter().map(|run| Part::new(Weight::Always, labelled("Program", [Some(run_line(run))]))));
    parts.extend(machine(report));
    let accuracy: Vec<_> = under(Heading::Accuracy).map(of_accuracy).collect();
    parts.extend(accuracy.first().map(|first| Part::new(first.weight, styled(BOLD, ACCURACY))));
    parts.extend(accuracy);
    parts.extend(under(Heading::Notes).map(|note| Part {
        weight: Weight::Note,
        text: headline(note),
        is_finding: true,
    }));

    let mut rows: usize = parts.iter().map(Part::rows).sum();
    let mut droppable: Vec<_> = (0..parts.len()).filter(|at| parts[*at].weight != Weight::Always).collect();
    droppable.sort_by_key(|at| parts[*at].weight);
    let (mut is_dropped, mut findings_left_out) = (vec![false; parts.len()], 0);
    // Problems may fill the screen, and what follows them is then still worth its usual room.
    let room = ROWS + parts[1..].iter().take(under(Heading::Problems).count()).map(Part::rows).sum::<usize>() / 2;
    while rows + usize::from(findings_left_out > 0) > room
        && let Some(at) = droppable.pop()
    {
        is_dropped[at] = true;
        rows -= parts[at].rows();
        findings_left_out += usize::from(parts[at].is_finding);
    }
    let mut lines: Vec<_> =
        parts.into_iter().zip(is_dropped).filter(|(_, is_dropped)| !is_dropped).map(|(part, _)| part.text).collect();
    if findings_left_out > 0 {
        lines.push(styled(
            DIM,
            &format!("The report has {}, none of which stops a program.", count(findings_left_out, "more finding")),
        ));
    }
    lines.join("\n") + "\n"
}

fn of_accuracy(finding: &Finding) -> Part {
    let weight = match finding.severity {
        Severity::Error => Weight::AccuracyError,
        Severity::Warning => Weight::AccuracyWarning,
        Severity::Note => Weight::AccuracyNote,
    };
    let story = finding
        .meaning
        .iter()
        .filter(|_| finding.severity != Severity::Note)
        .map(|story| format!("\n    {}", printable(story)));
    Part { weight, text: format!("  {}{}", printable(&finding.title), story.collect::<String>()), is_finding: true }
}

fn machine(report: &Report) -> Vec<Part> {
    let facts = machine_facts(report).into_iter();
    let mut parts: Vec<_> =
        facts.map(|(label, facts)| Part::new(Weight::Surroundings, labelled(label, [Some(facts)]))).collect();
    let mut number = 0..;
    for platform in &report.platforms {
        let driver = report.driver_of(platform).map(|driver| driver.name().into());
        let hidden = platform.hidden.then(|| "not visible to programs".into());
        let line = labelled(
            "Platform",
            [Some(platform.name().into()), driver, platform.is_empty().then(|| "no devices".into()), hidden],
        );
        parts.push(Part::new(if platform.devices.is_empty() { Weight::MoreFacts } else { Weight::Always }, line));
        for (device, number) in platform.devices.iter().zip(&mut number) {
            let hidden = if device.hidden { " (not visible to programs)" } else { "" };
            parts.push(Part::new(
                Weight::Always,
                format!("  {} {}{hidden}", styled(DIM, &format!("Device {number}")), styled(BOLD, device.name())),
            ));
            for (at, line) in device_lines(device).into_iter().enumerate() {
                parts.push(Part::new(
                    if at == 0 { Weight::DeviceFacts } else { Weight::MoreFacts },
                    format!("    {}", printable(&line)),
                ));
            }
        }
    }
    parts
}

fn labelled(label: &str, parts: impl IntoIterator<Item = Option<String>>) -> String {
    format!("{} {}", styled(BOLD, &format!("{label:10}")), printable(&joined(parts)))
}
