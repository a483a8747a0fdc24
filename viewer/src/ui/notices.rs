//! What stays between the bars and the content: files that did not load, and whatever could hide or lose something.

use super::{Screen, text};
use crate::state::Action;
use clscope_shared::words::series;
use yew::prelude::*;

fn problems(screen: &Screen) -> Html {
    html! {
        <div class="problems" role="alert">
            <ul tabindex="0">
                for problem in &screen.state.problems {
                    <li><strong>{text(&problem.file)}</strong>{" was not loaded: "}{text(&problem.cause)}{"."}</li>
                }
            </ul>
            <button onclick={screen.on(|_| Action::DismissProblems)}>{"Dismiss"}</button>
        </div>
    }
}

fn chosen_devices(screen: &Screen) -> Html {
    let columns = screen.model.comparison.device_tables().flat_map(|table| &table.columns);
    html! {
        <p id="chosen" class="notice">
            {text(&format!("Showing only {}. ", series(columns.map(|column| &column.detail), 3)))}
            <a href={screen.link(|view| (view.arrangement.devices, view.open_row, view.finding) = Default::default())}>{"Show all devices"}</a>
        </p>
    }
}

pub fn all(screen: &Screen) -> Html {
    html! {
        <div>
            if !screen.state.problems.is_empty() { {problems(screen)} }
            if screen.state.is_at_risk {
                <p id="at-risk" class="notice" role="alert">{"This browser does not keep all that you added, so a reload loses it. Save the page to keep it."}</p>
            }
            if screen.model.is_chosen { {chosen_devices(screen)} }
        </div>
    }
}
