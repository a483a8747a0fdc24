//! The rows of one section, or of all, that pass the search and the differences-only switch.

use super::{Screen, grid, heat_map, plot};
use crate::state::Action;
use clscope_shared::compare::{Row, Section, State, Status, Table, Topic};
use clscope_shared::words::count;
use yew::prelude::*;

/// Drawing takes time by the cell, and a search draws on every keystroke.
const CELLS_PER_PAGE: usize = 2400;
const CELLS_PER_PAGE_OF_SEARCH: usize = 75;
const FEWEST_ROWS: usize = 12;

/// One section of one table.
pub struct Listing<'a> {
    pub index: usize,
    pub table: &'a Table,
    pub section: Section,
    pub shown: Vec<&'a Row>,
    /// How many rows match the search but are no differences.
    pub hidden: usize,
}

fn is_failed_build(row: &Row) -> bool {
    row.topic == Topic::Build && row.cells.iter().any(|cell| cell.state == State::Failed)
}

pub fn listings<'a>(screen: &Screen<'a>) -> Vec<Listing<'a>> {
    let mut listings = Vec::new();
    for (index, table) in screen.model.comparison.tables.iter().enumerate() {
        // Timings are never a difference, and a failed build matters on a device without a counterpart too.
        let stands_out = |row: &Row| {
            row.differs()
                || row.section == Section::Speed
                || is_failed_build(row)
                || screen.view.is_open(index, &row.key)
        };
        let is_shown = |row: &&Row| !screen.shows_differences_only() || stands_out(row);
        for rows in screen.model.matches(index, &screen.view.query).chunk_by(|one, other| one.section == other.section)
        {
            let shown: Vec<_> = rows.iter().copied().filter(is_shown).collect();
            listings.push(Listing { index, table, section: rows[0].section, hidden: rows.len() - shown.len(), shown });
        }
    }
    listings.sort_by_key(|listing| listing.section);
    listings
}

fn grids(screen: &Screen, listings: &[&Listing]) -> Html {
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

/// Says what the switch hides, so that an empty page never reads as "all is equal".
pub fn footnote(screen: &Screen, shown: usize, hidden: usize) -> Html {
    let mut rows = screen.model.comparison.tables.iter().flat_map(|table| &table.rows);
    let is_here = |row: &Row| screen.section().is_none_or(|section| row.section == section);
    let emptiness = match hidden {
        0 if screen.is_searching() => "Nothing matches. ",
        0 => "Nothing was measured here. ",
        _ if rows.any(|row| is_here(row) && matches!(row.status, Status::Same | Status::Different)) => {
            "No differences here. "
        }
        _ => "Nothing here could be compared across all columns. ",
    };
    html! {
        if shown == 0 || hidden > 0 {
            <p class="note">
                if shown == 0 {
                    <strong>{emptiness}</strong>
                }
                if hidden > 0 {
                    {format!("Hidden: {} with equal values or nothing to compare. ", count(hidden, "row"))}
                    <a href={screen.link(|view| view.shows_all_rows = true)}>{"Show all rows"}</a>
                } else if screen.is_searching() && screen.section().is_some() {
                    <a href={screen.link(|view| view.tab = None)}>{"Search all sections"}</a>
                }
            </p>
        }
    }
}

pub fn page(screen: &Screen, listings: &[Listing], section: Option<Section>) -> Html {
    let own: Vec<_> =
        listings.iter().filter(|listing| section.is_none_or(|section| listing.section == section)).collect();
    if section == Some(Section::Precision) {
        return heat_map::page(screen, &own).unwrap_or_default();
    }
    let shown = own.iter().map(|listing| listing.shown.len()).sum();
    html! {
        <div class="section">
            if !screen.is_searching() { {for own.iter().filter_map(|listing| plot::sampler_figure(screen, listing))} }
            {grids(screen, &own)}
            {footnote(screen, shown, own.iter().map(|listing| listing.hidden).sum())}
        </div>
    }
}
