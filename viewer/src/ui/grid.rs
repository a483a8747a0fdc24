//! A table of rows, with its cells marked against the baseline.

use super::{Screen, column, lines, plot, text};
use crate::state::Action;
use clscope_shared::compare::{Cell, Mark, Row, Section, State};
use clscope_shared::findings::RowRef;
use clscope_shared::render::Listing;
use clscope_shared::words::shortened;
use yew::prelude::*;

/// An open row shows all of it.
const LONGEST_CELL: usize = 240;

/// The median as a bar, the spread of the runs as a line, and each report of a merged column as a tick.
fn bar(screen: &Screen, row: &Row, cell: &Cell) -> Option<Html> {
    let (timing, highest) = (cell.timing?, screen.model.comparison.highest_timing(&row.key));
    let share = |value: f64| format!("{:.1}%", 100.0 * value / highest);
    Some(html! {
        <svg class="speed" aria-hidden="true">
            <rect width={share(timing.median)} height="8" />
            <line x1={share(timing.lowest)} x2={share(timing.highest)} y1="4" y2="4" />
            for median in &cell.medians { <line class="tick" x1={share(*median)} x2={share(*median)} y1="9" y2="15" /> }
        </svg>
    })
}

fn cell(screen: &Screen, row: &Row, cell: &Cell, mark: Option<Mark>, is_open: bool, shows_detail: bool) -> Html {
    let state = match cell.state {
        State::Value => None,
        State::Lacking => Some("lacking"),
        State::Wrong | State::Failed => Some("wrong"),
        State::Unsupported | State::Absent => Some("absent"),
    };
    let cut = |whole: &str| if is_open { whole.into() } else { shortened(whole, LONGEST_CELL) };
    html! {
        <td class={classes!(state, mark.map(|mark| if mark == Mark::Differs { "marked" } else { "paced" }))}
            title={cell.detail.as_deref().map(|detail| shortened(detail, LONGEST_CELL))}>
            if let Some(pace) = mark.filter(|mark| *mark != Mark::Differs) { <strong>{format!("{pace} ")}</strong> }
            {text(&cut(&cell.text))}
            {bar(screen, row, cell)}
            if let Some(uncommon) = cell.uncommon.as_deref().filter(|_| is_open) {
                <p class="detail"><strong>{"Not in every column: "}</strong>{text(uncommon)}</p>
            }
            if let Some(detail) = cell.detail.as_deref().filter(|_| shows_detail) { <p class="detail">{lines(&cut(detail))}</p> }
        </td>
    }
}

/// Opens a row, or closes it if it is open.
pub fn toggle(screen: &Screen, table: usize, row: &Row) -> Callback<MouseEvent> {
    let reference = (!screen.view.is_open(table, &row.key)).then(|| RowRef { table, key: row.key.clone() });
    screen.on(move |_| Action::OpenRow(reference.clone()))
}

fn row(screen: &Screen, listing: &Listing, row: &Row) -> Html {
    // A precision row opens in a dialog instead.
    let is_open = screen.view.is_open(listing.index, &row.key) && row.section != Section::Precision;
    let (marks, shows_detail) = (row.marks(listing.table.baseline), is_open || row.looks_alike());
    let staircase = is_open.then(|| plot::staircase(screen, listing.table, row)).flatten();
    html! {
        <>
            <tr class={classes!(row.differs().then_some("differs"), is_open.then_some("open"))} data-key={row.key.clone()}>
                <th scope="row">
                    <button aria-expanded={is_open.to_string()} title={row.meaning.to_string()} onclick={toggle(screen, listing.index, row)}>
                        {text(&row.label)}
                        if row.key.starts_with("CL_") && row.key != row.label { <code>{text(&row.key)}</code> }
                    </button>
                </th>
                {for row.cells.iter().zip(marks).map(|(own, mark)| cell(screen, row, own, mark, is_open, shows_detail))}
            </tr>
            if is_open && (staircase.is_some() || !row.meaning.is_empty()) {
                <tr class="explanation">
                    <td colspan={(row.cells.len() + 1).to_string()}><div><p>{row.meaning.to_string()}</p>{staircase}</div></td>
                </tr>
            }
        </>
    }
}

pub fn table(screen: &Screen, listing: &Listing, rows: &[&Row]) -> Html {
    let table = listing.table;
    let group = |rows: &[&Row]| {
        html! {
            <tbody>
                if !rows[0].group.is_empty() {
                    <tr class="group"><th scope="rowgroup" colspan={(table.columns.len() + 1).to_string()}><span>{text(&rows[0].group)}</span></th></tr>
                }
                {for rows.iter().map(|own| row(screen, listing, own))}
            </tbody>
        }
    };
    html! {
        <table class="grid" aria-label={format!("{}: {}", listing.section, text(&table.title))}>
            <thead>
                <tr>
                    <th scope="col">
                        <h2>{listing.section.to_string()}</h2>
                        if listing.section == Section::Speed {
                            <p class="muted">{"Median and range, on one scale for all devices. For times, shorter is better."}</p>
                        } else if table.columns.len() > 1 { <p class="muted">{"≠ differs from the baseline"}</p> }
                        if table.columns.len() > 2 { <p class="more-columns">{format!("{} columns →", table.columns.len())}</p> }
                    </th>
                    for at in 0..table.columns.len() { <th scope="col">{column::heading(screen, table, at)}</th> }
                </tr>
            </thead>
            {for rows.chunk_by(|one, other| one.group == other.group).map(group)}
        </table>
    }
}
