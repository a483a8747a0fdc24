//! The page of one section, or of all.

use super::listing::{Listing, footnote};
use super::{Screen, grid, heat_map, launches, plot, replay};
use crate::state::Action;
use clscope_shared::compare::Section;
use yew::prelude::*;

/// Drawing takes time by the cell, and a search draws on every keystroke.
const CELLS_PER_PAGE: usize = 2400;
const CELLS_PER_PAGE_OF_SEARCH: usize = 75;
const FEWEST_ROWS: usize = 12;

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
            if section == Some(Section::Program) && !screen.is_searching() { {replay::figure(screen)}{launches::figure(screen)} }
            {grids(screen, &own)}
            {footnote(screen, shown, own.iter().map(|listing| listing.hidden).sum())}
        </div>
    }
}
