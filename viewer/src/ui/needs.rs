//! Each device against a needs file.

use super::{Screen, text};
use crate::state::{Action, LoadedNeeds};
use clscope_shared::needs::{DeviceCheck, Outcome};
use clscope_shared::render::needs_verdict;
use yew::prelude::*;

fn mark(outcome: Outcome) -> Html {
    html! { <span class={classes!("outcome", outcome.to_string())}>{outcome.to_string()}</span> }
}

fn device(screen: &Screen, device: &DeviceCheck) -> Html {
    html! {
        <details open={device.outcome != Outcome::Met && !screen.is_searching()}>
            <summary>{mark(device.outcome)}{text(&device.device)}</summary>
            <ul>
                for need in &device.needs {
                    <li>
                        {mark(need.outcome)}{text(&need.need)}<span class="muted">{": "}{text(&need.found)}</span>
                        if let Some(remedy) = &need.remedy { <p>{text(remedy)}</p> }
                    </li>
                }
            </ul>
        </details>
    }
}

pub fn panel(screen: &Screen) -> Html {
    let Some(LoadedNeeds { needs, .. }) = &screen.state.needs else { return Html::default() };
    let reports = screen.model.reports.iter().zip(&screen.model.comparison.names);
    html! {
        <section id="needs">
            <div class="heading">
                <h2>{"Needs of "}{text(needs.application.as_deref().unwrap_or("the application"))}</h2>
                <button onclick={screen.on(|_| Action::RemoveNeeds)}>{"Remove"}</button>
            </div>
            if screen.model.reports.is_empty() { <p class="muted">{"Add a report to check it against them."}</p> }
            for machine in reports.map(|(named, name)| needs.check(name, &named.report)) {
                <div class="machine">
                    <h3>{text(&machine.report)}{" "}{needs_verdict(&machine)}</h3>
                    {for machine.devices.iter().map(|own| device(screen, own))}
                </div>
            }
        </section>
    }
}
