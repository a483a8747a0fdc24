//! The page of one section, of all, or of the rows behind one difference.

use super::footnote::footnote;
use super::{Screen, grid, heat_map, launches, plot, replay, summary, text};
use crate::state::Action;
use clscope_shared::compare::Section;
use clscope_shared::findings::Finding;
use clscope_shared::render::Listing;
use yew::prelude::*;

/// Drawing takes time by the cell, and a search draws on every keystroke.
const CELLS_PER_PAGE: usize = 2400;
const CELLS_PER_PAGE_OF_SEARCH: usize = 75;
const FEWEST_ROWS: usize = 12;
const MOST_SPEED_FINDINGS: usize = 4;

fn grids(screen: &Screen, listings: &[Listing]) -> Html {
    let page = if screen.is_searching() { CELLS_PER_PAGE_OF_SEARCH } else { CELLS_PER_PAGE };
    let mut cells_left = page + screen.state.extra_pages * CELLS_PER_PAGE;
    let (mut grids, mut rows_left_out) = (Vec::new(), 0);
    for listing in listings.iter().filter(|listing| !listing.shown.is_empty()) {
        let width = listing.table.columns.len() + 1;
        let fitting = if cells_left == 0 { 0 } else { (cells_left / width).max(FEWEST_ROWS) };
        let open = listing.shown.iter().position(|row| screen.view.is_open(listing.index, &row.key));
        let drawn = fitting.max(open.map_or(0, |open| open + 1)).min(listing.shown.len());
        cells_left = cells_left.saturating_sub(drawn * width);
        rows_left_out += listing.shown.len() - drawn;
        if drawn > 0 {
            grids.push(grid::table(screen, listing, &listing.shown[..drawn]));
        }
    }
    html! {
        <>
            {grids}
            if rows_left_out > 0 {
                <p class="note"><button id="more" onclick={screen.on(|_| Action::ShowMore)}>{format!("Show more ({rows_left_out} left)")}</button></p>
            }
        </>
    }
}

/// Which device is slow, and which one to use.
fn speed_findings(screen: &Screen) -> Html {
    let comparison = &screen.model.comparison;
    let is_of_speed = |finding: &&Finding| {
        let row = finding.row.as_ref().and_then(|row| comparison.tables[row.table].row(&row.key));
        row.is_some_and(|row| row.section == Section::Speed)
    };
    let findings = comparison.differences.iter().chain(&comparison.findings).filter(is_of_speed);
    let findings: Vec<_> = findings.take(MOST_SPEED_FINDINGS).collect();
    html! {
        if !findings.is_empty() {
            <ul id="advice">for finding in findings { <li>{summary::title(screen, finding, None)}</li> }</ul>
        }
    }
}

fn lead(screen: &Screen, listings: &[Listing]) -> Html {
    match (screen.model.finding(screen.view), screen.section()) {
        (Some(finding), _) => html! {
            <p id="behind" class="note">
                {"The rows behind "}<strong>{text(&finding.title)}</strong>{". "}
                <a href={screen.link(|view| (view.finding, view.open_row) = (None, None))}>{"Back to the summary"}</a>
            </p>
        },
        _ if screen.is_searching() => Html::default(),
        (_, Some(Section::Program)) => html! { <>{replay::figure(screen)}{launches::figure(screen)}</> },
        (_, Some(Section::Speed)) => speed_findings(screen),
        _ => listings.iter().filter_map(|listing| plot::sampler_figure(screen, listing)).collect(),
    }
}

/// `all` are the listings of every tab.
pub fn page(screen: &Screen, all: &[Listing]) -> Html {
    let listings = screen.model.on_screen(screen.view, all);
    if screen.section() == Some(Section::Precision) && screen.view.finding.is_none() {
        return heat_map::page(screen, all, &listings);
    }
    html! {
        <div class="section">
            {lead(screen, &listings)}
            {grids(screen, &listings)}
            {footnote(screen, &listings)}
        </div>
    }
}
