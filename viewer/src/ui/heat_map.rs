//! The precision section: each function's error against its limit, for one type and one build mode.

use super::footnote::footnote;
use super::{Screen, column, grid, text};
use crate::model::{Model, type_and_mode};
use crate::view::View;
use clscope_shared::compare::{Cell, Row, State};
use clscope_shared::math::FloatType;
use clscope_shared::render::Listing;
use clscope_shared::report::{Accuracy, Device, Form, Mode, PrecisionRow, Ulp, Verdict};
use std::cmp::Reverse;
use std::collections::BTreeSet;
use yew::prelude::*;

/// The map is cut into strips that stand side by side, so that a hundred functions fit one screen.
const STRIPS: usize = 4;
const FEWEST_ROWS_PER_STRIP: usize = 10;
/// By share of the limit: the upper bound, its class and its words.
const HEATS: [(f64, &str, &str); 4] = [
    (0.0, "heat-0", "best possible"),
    (0.25, "heat-1", "to ¼"),
    (0.5, "heat-2", "to ½"),
    (f64::INFINITY, "heat-3", "to the limit"),
];

pub fn measurement<'a>(device: &'a Device, row: &Row) -> Option<&'a PrecisionRow> {
    device.precision.iter().find(|own| own.function == row.label && type_and_mode(row) == Some((own.float, &own.mode)))
}

fn short(Ulp(error): Ulp) -> String {
    match error {
        f64::INFINITY => "∞".into(),
        1e4.. => format!("{error:.0e}"),
        100.0.. => format!("{error:.0}"),
        _ => Ulp(error).to_string(),
    }
}

fn has_wrong_values(row: &PrecisionRow) -> bool {
    row.forms().filter_map(|(_, form)| form.special.as_ref()).any(|special| special.wrong_values > 0)
}

/// Where only the vector form fails, the scalar form's small error would be a riddle.
pub fn telling_form(row: &PrecisionRow) -> (Form, &Accuracy) {
    row.each_form().find(|(_, form)| form.verdict == Verdict::Fail).unwrap_or((Form::Scalar, &row.scalar))
}

/// `reference` is absent for the baseline itself.
fn tile(cell: &Cell, measured: Option<&PrecisionRow>, reference: Option<&Cell>) -> Html {
    let telling = measured.map(telling_form);
    let vector = if matches!(telling, Some((Form::Vector, _))) { "vector " } else { "" };
    let shown = telling.and_then(|(_, form)| Some((form, short(form.max_ulp?))));
    let (class, figure) = match shown {
        Some((form, error)) if form.verdict == Verdict::Fail => ("heat-fail", format!("✕ {vector}{error}")),
        Some((form, error)) if matches!(form.verdict, Verdict::NoLimit | Verdict::Unknown) => ("heat-free", error),
        Some((form, error)) => {
            let share = form.share_of_limit.unwrap_or_default().0;
            (HEATS[HEATS.partition_point(|(bound, ..)| *bound < share)].1, error)
        }
        None => ("heat-none", if cell.state == State::Failed { "failed" } else { "–" }.into()),
    };
    html! {
        <td {class} title={text(&cell.text)}>
            if reference.is_some_and(|reference| cell.differs_from(reference)) {
                <span class="bits other">{"≠"}</span>
            } else if reference.is_some_and(|reference| cell.agrees_with(reference)) {
                <span class="bits">{"="}</span>
            }
            if measured.is_some_and(|row| !row.fails() && has_wrong_values(row)) { {"! "} }
            {figure}
        </td>
    }
}

fn map(screen: &Screen, listing: &Listing) -> Html {
    let (table, mut rows) = (listing.table, listing.shown.clone());
    if screen.view.sorts_by_error {
        rows.sort_by_cached_key(|row| {
            let measured = table.columns.iter().filter_map(|column| measurement(screen.model.device(column)?, row));
            // Errors are never negative, so their bits sort as they do.
            Reverse(measured.map(|own| (own.fails(), telling_form(own).1.max_ulp.map(|ulp| ulp.0.to_bits()))).max())
        });
    }
    let line = |row: &&Row| {
        let reference = row.reference(table.baseline);
        let tiles = table.columns.iter().zip(&row.cells).map(|(column, cell)| {
            let measured = screen.model.device(column).and_then(|device| measurement(device, row));
            tile(cell, measured, Some(reference).filter(|reference| !std::ptr::eq(*reference, cell)))
        });
        html! {
            <tr data-key={row.key.clone()} class={classes!(row.differs().then_some("differs"))} onclick={grid::toggle(screen, listing.index, row)}>
                <th scope="row"><button aria-haspopup="dialog">{text(&row.label)}</button></th>
                {for tiles}
            </tr>
        }
    };
    let strip = |rows: &[&Row]| {
        html! {
            <table class="heat-map">
                <thead>
                    <tr>
                        <th scope="col">{"Function"}</th>
                        for (at, own) in table.columns.iter().enumerate() { <th scope="col" title={text(&own.name)}>if table.columns.len() > 1 { {column::badge(at)} } else { {"ULP"} }</th> }
                    </tr>
                </thead>
                <tbody>{for rows.iter().map(line)}</tbody>
            </table>
        }
    };
    html! {
        <div class="heat-panel">
            <div class="columns">for at in 0..table.columns.len() { {column::heading(screen, table, at)} }</div>
            <div class="strips">{for rows.chunks(rows.len().div_ceil(STRIPS).max(FEWEST_ROWS_PER_STRIP)).map(strip)}</div>
        </div>
    }
}

fn legend(screen: &Screen) -> Html {
    html! {
        <p class="heat-legend">
            <span>{"Worst error found, in ULP. Share of the limit:"}</span>
            for (_, class, words) in HEATS { <span {class}>{words}</span> }
            <span class="heat-fail">{"✕ beyond"}</span>
            <span class="heat-free">{"no limit"}</span>
            <span>{"! a prescribed value is wrong."}</span>
            if screen.model.is_comparing { <span>{"= same bits as the baseline, ≠ other bits."}</span> }
            <span>{"A sampled error is a lower bound."}</span>
        </p>
    }
}

/// `all` are the listings of every tab, type and mode, and `listings` those to draw.
pub fn page(screen: &Screen, all: &[Listing], listings: &[Listing]) -> Html {
    let Some((float, mode)) = Model::heat_map(screen.view, all) else { return footnote(screen, &[]) };
    let measured = || {
        all.iter().flat_map(|listing| listing.shown.iter().chain(&listing.hidden)).filter_map(|row| type_and_mode(row))
    };
    let floats: BTreeSet<_> = measured().map(|(float, _)| float).collect();
    let modes: BTreeSet<_> = measured().filter(|(own, _)| *own == float).map(|(_, mode)| mode).collect();
    let is_in = |row: &Row, float: FloatType, mode: Option<&Mode>| {
        type_and_mode(row).is_some_and(|own| own.0 == float && mode.is_none_or(|mode| own.1 == mode))
    };
    let choice = |label: String, is_chosen: bool, float: FloatType, mode: Option<&Mode>| {
        let shown = all.iter().flat_map(|listing| &listing.shown);
        let number = shown.filter(|row| is_in(row, float, mode) && (screen.is_searching() || row.differs())).count();
        let change = |view: &mut View| match mode {
            Some(mode) => view.mode = Some(mode.clone()),
            None => view.float = Some(float),
        };
        html! {
            <button aria-pressed={is_chosen.to_string()} onclick={screen.show(change)}>
                {text(&label)}
                if number > 0 { <span class="count">{number}</span> }
            </button>
        }
    };
    let maps: Vec<_> =
        listings.iter().filter(|listing| !listing.shown.is_empty()).map(|listing| map(screen, listing)).collect();
    html! {
        <div class="precision">
            <h2 class="unseen">{"Precision"}</h2>
            <div class="switches">
                <div role="group" aria-label="Type">{for floats.iter().map(|own| choice(own.to_string(), *own == float, *own, None))}</div>
                <div role="group" aria-label="Build mode">{for modes.iter().map(|own| choice(own.to_string(), *own == mode, float, Some(own)))}</div>
                <button id="sort" aria-pressed={screen.view.sorts_by_error.to_string()} onclick={screen.show(|view| view.sorts_by_error ^= true)}>
                    {"Largest error first"}
                </button>
            </div>
            if !maps.is_empty() { {legend(screen)} }
            {maps}
            {footnote(screen, listings)}
        </div>
    }
}
