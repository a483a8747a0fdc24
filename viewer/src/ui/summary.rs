//! The first screen of a comparison: ranked differences, findings, and what was compared.

use super::{Screen, column, lines, text};
use crate::state::{Action, Dialog};
use clscope_shared::compare::{Section, Table, Topic};
use clscope_shared::findings::{Finding, Heading, Impact, RowRef, Severity};
use clscope_shared::render::{conclusion, health_lines};
use clscope_shared::words::series;
use yew::prelude::*;

/// The rest are in the tables.
const MOST_CARDS: usize = 6;
/// Longer evidence starts folded, or it would push the next finding off the screen.
const MOST_OPEN_EVIDENCE: usize = 4;

fn evidence_link(screen: &Screen, finding: &Finding) -> Option<String> {
    if finding.rows.len() > 1 {
        let reference = screen.model.refer_to(finding);
        return Some(screen.link(|view| (view.finding, view.tab, view.open_row) = (reference, None, None)));
    }
    let names_a_function = finding.impact.is_none() || !finding.rows.is_empty() || !finding.see_also.is_empty();
    row_link(screen, finding.row.as_ref()?, names_a_function)
}

/// Unless it `opens_function`, the heat map as a whole is the evidence.
fn row_link(screen: &Screen, reference: &RowRef, opens_function: bool) -> Option<String> {
    let row = screen.model.comparison.tables.get(reference.table)?.row(&reference.key)?;
    Some(screen.link(|view| {
        view.tab = Some(row.section);
        match &row.topic {
            Topic::Precision(float, mode) => {
                (view.float, view.mode) = (Some(*float), Some(mode.clone()));
                view.open_row = opens_function.then(|| reference.clone());
            }
            _ => view.open_row = Some(reference.clone()),
        }
    }))
}

fn see_also(screen: &Screen, reference: &RowRef) -> Option<Html> {
    let row = screen.model.comparison.tables.get(reference.table)?.row(&reference.key)?;
    let group = if row.section == Section::Precision { format!(", {}", row.group) } else { String::new() };
    let words = format!("{}: {}{group}", row.section, row.label);
    Some(html! { <li><a href={row_link(screen, reference, true)?}>{text(&words)}</a></li> })
}

pub fn title(screen: &Screen, finding: &Finding, link: Option<String>) -> Html {
    let is_shared = finding.impact.is_none() && screen.model.reports.len() > 1;
    html! {
        <p class="title">
            if let Some(href) = link { <a {href}>{text(&finding.title)}</a> } else { {text(&finding.title)} }
            if is_shared { <span class="whose">{text(&series(&finding.reports, 2))}</span> }
        </p>
    }
}

pub fn item(screen: &Screen, finding: &Finding) -> Html {
    let link = evidence_link(screen, finding);
    let is_open = !screen.model.is_comparing
        && finding.heading() == Heading::Problems
        && finding.evidence.len() <= MOST_OPEN_EVIDENCE;
    html! {
        <li data-finding={finding.id}>
            {title(screen, finding, link.clone())}
            if let Some(meaning) = &finding.meaning { <p class="muted">{text(meaning)}</p> }
            if let Some(remedy) = &finding.remedy { <p class="muted">{text(remedy)}</p> }
            if !finding.evidence.is_empty() {
                <details open={is_open}>
                    <summary>{"Evidence"}</summary>
                    <ul>
                        for line in &finding.evidence { <li>{lines(line)}</li> }
                        {for finding.see_also.iter().filter_map(|reference| see_also(screen, reference))}
                        if finding.rows.len() > 1 { <li><a href={link}>{format!("Show all {} rows", finding.rows.len())}</a></li> }
                    </ul>
                </details>
            }
        </li>
    }
}

/// A rank's heading and its class.
fn rank(finding: &Finding) -> (String, &'static str) {
    match (finding.impact, finding.severity) {
        (Some(impact @ Impact::OddOneOut), _) => (impact.to_string(), "cause"),
        (Some(impact @ Impact::WillNotRun), _) => (impact.to_string(), "severe"),
        (Some(impact @ Impact::OtherNumbers), _) => (impact.to_string(), "notable"),
        (Some(impact @ Impact::LikelyCause), _) => (impact.to_string(), "cause"),
        (Some(impact), _) => (impact.to_string(), "minor"),
        (None, _) if finding.heading() == Heading::Accuracy => ("Accuracy".into(), "minor"),
        (None, Severity::Error) => ("Errors".into(), "severe"),
        (None, Severity::Warning) => ("Warnings".into(), "notable"),
        (None, Severity::Note) => ("Notes".into(), "minor"),
    }
}

pub fn ranked(screen: &Screen, findings: &[Finding]) -> Html {
    let group = |findings: &[Finding]| {
        let (heading, class) = rank(&findings[0]);
        html! {
            <div class={classes!("rank", class)}>
                <h3>{heading}</h3>
                <ul>{for findings.iter().map(|finding| item(screen, finding))}</ul>
            </div>
        }
    };
    html! { <div class="ranks">{for findings.chunk_by(|one, other| rank(one) == rank(other)).map(group)}</div> }
}

pub fn health(screen: &Screen) -> Html {
    let names_reports = screen.model.comparison.health.len() > 1;
    html! {
        <ul id="health" class={classes!(names_reports.then_some("several"))}>
            for (state, names, title) in health_lines(&screen.model.comparison) {
                <li class={state.to_string()}>
                    <span class="state">{state.to_string()}</span>
                    <p>if names_reports { <strong>{text(&names)}{": "}</strong> }{text(&title)}</p>
                </li>
            }
        </ul>
    }
}

pub fn findings(screen: &Screen) -> Html {
    let findings = &screen.model.comparison.findings;
    html! {
        <section id="findings">
            <div class="heading">
                <h2>{"Findings"}</h2>
                <p>{if findings.is_empty() { "None in what was loaded." } else { "What stops programs, then accuracy, then notes." }}</p>
            </div>
            if !findings.is_empty() { {ranked(screen, findings)} }
        </section>
    }
}

fn cards(screen: &Screen, table: &Table) -> Html {
    html! {
        <ul class="cards">
            for (at, shown) in table.columns.iter().enumerate().take(MOST_CARDS) {
                <li>
                    {column::heading(screen, table, at)}
                    for facts in &shown.facts { <p class="muted">{text(facts)}</p> }
                </li>
            }
            if table.columns.len() > MOST_CARDS {
                <li class="muted">{format!("and {} more", table.columns.len() - MOST_CARDS)}</li>
            }
        </ul>
    }
}

pub fn page(screen: &Screen) -> Html {
    let comparison = &screen.model.comparison;
    let (paired, alone): (Vec<_>, Vec<_>) = comparison.device_tables().partition(|table| table.subjects() > 1);
    html! {
        <div class="summary">
            <div>
                <section id="differences">
                    <div class="heading"><h2>{"What differs"}</h2><p>{conclusion(comparison)}</p></div>
                    if !comparison.differences.is_empty() { {ranked(screen, &comparison.differences)} }
                </section>
                {findings(screen)}
            </div>
            <section id="compared">
                <div class="heading">
                    <h2>{"Side by side"}</h2>
                    <button class="link" onclick={screen.on(|_| Action::SetDialog(Some(Dialog::Reports)))}>{"Choose devices"}</button>
                </div>
                {for paired.iter().map(|table| cards(screen, table))}
                if !alone.is_empty() {
                    <h3>{"Without a counterpart"}</h3>
                    {for alone.iter().map(|table| cards(screen, table))}
                }
            </section>
        </div>
    }
}
