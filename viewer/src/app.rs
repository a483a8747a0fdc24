//! Connects the state to the browser and to the markup.

use crate::browser::{history, input, page, storage};
use crate::model::Model;
use crate::state::{Action, State};
use crate::ui::{self, Screen};
use gloo_timers::callback::Timeout;
use yew::prelude::*;

const STATUS_MILLISECONDS: u32 = 4000;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub pristine_page: AttrValue,
}

#[component]
pub fn App(props: &Props) -> Html {
    let state = use_reducer(page::initial_state);
    let dispatch = use_callback(state.dispatcher(), |action, dispatcher| dispatcher.dispatch(action));
    let model = use_memo((state.numbers(), state.view.arrangement.clone()), |(_, arrangement)| {
        Model::new(&state.reports, arrangement)
    });

    use_effect_with((state.numbers(), state.needs.clone()), {
        let (state, dispatch) = (State::clone(&state), dispatch.clone());
        move |_| {
            let keeping = storage::start_keeping(state, dispatch);
            move || drop(keeping)
        }
    });
    use_effect_with(dispatch.clone(), |dispatch| {
        let listeners = (input::listen(dispatch), history::listen(dispatch));
        move || drop(listeners)
    });
    let has_started = use_mut_ref(|| false);
    use_effect_with(state.view.clone(), move |view| history::record(view, has_started.replace(true)));
    let page_shown = (state.view.tab, state.view.query.clone(), state.view.finding.clone(), state.reports.len());
    use_effect_with((page_shown, state.needs.clone()), |_| page::scroll_to_top());
    use_effect_with(state.reports.len(), |_| page::focus_bar());
    use_effect_with((state.view.arrangement.clone(), state.needs.is_some(), state.problems.len()), |_| {
        page::rescue_focus()
    });
    use_effect_with((state.view.tab, state.view.open_row.clone()), |_| page::reveal_open_row());
    use_effect_with(state.view.tab, |_| page::reveal_tab());
    use_effect_with((state.status.clone(), dispatch.clone()), |(status, dispatch)| {
        let dispatch = dispatch.clone();
        let timer =
            status.as_ref().map(|_| Timeout::new(STATUS_MILLISECONDS, move || dispatch.emit(Action::SetStatus(None))));
        move || drop(timer)
    });

    ui::page(&Screen { state: &state, view: &state.view, model: &model, dispatch: &dispatch }, &props.pristine_page)
}
