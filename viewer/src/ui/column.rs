//! A column's heading, and the dialog that it opens.

use super::dialog::Modal;
use super::{Screen, reports, text};
use crate::state::{Action, Dialog};
use clscope_shared::compare::{Place, Table};
use clscope_shared::words::{count, series};
use yew::prelude::*;

/// As many as plots.css has colours and dashes for.
const SERIES_STYLES: usize = 6;

pub fn series_class(column: usize) -> String {
    format!("series-{}", column % SERIES_STYLES)
}

/// The short name of a column in heat maps and plots.
pub fn badge(column: usize) -> Html {
    let label = ('A'..='Z').nth(column).map_or_else(|| (column + 1).to_string(), String::from);
    html! { <span class={classes!("badge", series_class(column))}>{label}</span> }
}

pub fn heading(screen: &Screen, table: &Table, at: usize) -> Html {
    let column = &table.columns[at];
    let place = screen.model.numbered(column.places[0]);
    html! {
        <button class="column" aria-haspopup="dialog" title={text(&column.detail)} onclick={screen.on(move |_| Action::SetDialog(Some(Dialog::Column(place))))}>
            <span class="name">
                if place.platform.is_some() && table.columns.len() > 1 { {badge(at)} }
                <strong>{text(&column.name)}</strong>
                if at == table.baseline && table.columns.len() > 1 { <span class="tag">{"baseline"}</span> }
            </span>
            if !column.name.ends_with(&column.detail) { <span class="subject">{text(&column.detail)}</span> }
        </button>
    }
}

pub fn dialog(screen: &Screen, place: Place) -> Option<Html> {
    let model = screen.model;
    let (table, at) = model.find_column(place)?;
    let column = &table.columns[at];
    let is_chosen = place.platform.is_some() && model.is_chosen;
    let move_button = |label: &'static str, to: Option<usize>| {
        let to = to.filter(|to| *to < table.columns.len());
        let mut columns: Vec<_> = table.columns.iter().collect();
        columns.swap(at, to.unwrap_or(at));
        let places = columns.iter().flat_map(|column| &column.places).map(|place| model.numbered(*place));
        let onclick = screen.show(|view| match &mut view.arrangement {
            _ if to.is_none() => {}
            arrangement if is_chosen => arrangement.devices = places.collect(),
            arrangement => arrangement.order = places.map(|place| place.report).collect(),
        });
        // A disabled button would lose the focus.
        html! { <button aria-disabled={to.is_none().to_string()} {onclick}>{label}</button> }
    };
    let numbers: Vec<_> = column.places.iter().map(|place| model.numbers[place.report]).collect();
    let removal = match numbers.len() {
        _ if is_chosen => "Remove column".into(),
        1 => "Remove report".into(),
        several => format!("Remove {}", count(several, "report")),
    };
    let remove =
        screen.on(move |_| if is_chosen { Action::ToggleDevice(place) } else { Action::Remove(numbers.clone()) });
    let names = column.places.iter().map(|place| &model.comparison.names[place.report]);
    Some(html! {
        <Modal title={text(&column.name)} class="column-dialog" onclose={screen.on(|()| Action::SetDialog(None))}>
            <p>{text(&column.detail)}</p>
            for facts in &column.facts { <p class="muted">{text(facts)}</p> }
            if column.places.len() > 1 { <p class="muted">{text(&format!("The same in {}.", series(names, 100)))}</p> }
            <div class="report">{reports::name_and_download(screen, column.places[0].report)}</div>
            <p class="buttons">
                <button aria-disabled={(table.baseline == at).to_string()} onclick={screen.show(|view| view.arrangement.baseline = Some(place))}>{"Make baseline"}</button>
                {move_button("Move left", at.checked_sub(1))}
                {move_button("Move right", Some(at + 1))}
                <button onclick={remove}>{removal}</button>
            </p>
        </Modal>
    })
}
