//! The dialog that lists the reports and lets any of their devices become columns.

use super::dialog::Modal;
use super::{Screen, text};
use crate::browser::output;
use crate::state::Action;
use clscope_shared::compare::Place;
use web_sys::HtmlInputElement;
use yew::prelude::*;

pub fn name_and_download(screen: &Screen, at: usize) -> Html {
    let (number, name) = (screen.model.numbers[at], &screen.model.comparison.names[at]);
    let rename = screen
        .on(move |event: Event| Action::Rename(number, event.target_unchecked_into::<HtmlInputElement>().value()));
    let (report, file) = (screen.model.reports[at].report.clone(), format!("{}.json", name.trim_end_matches(".json")));
    html! {
        <>
            <label><span class="muted">{"Name"}</span><input type="text" value={name.clone()} onchange={rename} /></label>
            <button onclick={move |_| output::download(&file, "application/json", &report.to_json())}>{"Download JSON"}</button>
        </>
    }
}

fn report(screen: &Screen, at: usize) -> Html {
    let number = screen.model.numbers[at];
    let devices = screen.model.reports[at].report.devices().map(|device| {
        let place = Place::of_device(number, device.index);
        let title = Place::of_device(at, device.index).resolve(&screen.model.reports).map(|subject| subject.title());
        let checked = screen.view.arrangement.devices.contains(&place);
        html! {
            <label class="device">
                <input type="checkbox" {checked} onchange={screen.on(move |_| Action::ToggleDevice(place))} />
                {text(&title.unwrap_or_default())}
            </label>
        }
    });
    html! {
        <li key={number}>
            <div class="report">
                {name_and_download(screen, at)}
                <button onclick={screen.on(move |_| Action::Remove(vec![number]))}>{"Remove"}</button>
            </div>
            if let Some(created) = &screen.model.reports[at].report.source.created { <p class="muted">{"Made at "}{text(created)}</p> }
            {for devices}
        </li>
    }
}

pub fn dialog(screen: &Screen) -> Html {
    html! {
        <Modal title="Reports and devices" class="reports-dialog" onclose={screen.on(|()| Action::SetDialog(None))}>
            <p class="muted">{"Devices are paired by likeness. Tick some to make exactly those the columns, from one report or several."}</p>
            <ul>{for (0..screen.model.reports.len()).map(|at| report(screen, at))}</ul>
            <p class="buttons">
                <button aria-disabled={(!screen.model.is_chosen).to_string()} onclick={screen.show(|view| view.arrangement.devices.clear())}>
                    {"Pair automatically"}
                </button>
                <button id="forget" onclick={screen.on(|_| Action::Forget)}>{"Forget all"}</button>
            </p>
            <p class="muted">{"What you add stays in this browser tab, removed reports too, until you close it or forget all."}</p>
        </Modal>
    }
}
