//! Keeps the view and the URL fragment the same.

use crate::state::Action;
use crate::view::View;
use gloo_events::EventListener;
use wasm_bindgen::JsValue;
use yew::Callback;

pub fn fragment() -> String {
    gloo_utils::window().location().hash().unwrap_or_default().trim_start_matches('#').into()
}

pub fn listen(dispatch: &Callback<Action>) -> EventListener {
    let dispatch = dispatch.clone();
    EventListener::new(&gloo_utils::window(), "popstate", move |_| {
        dispatch.emit(Action::Navigate(View::parse(&fragment())))
    })
}

/// The view that a saved page starts with is no step, or Back would stay on the page.
pub fn record(view: &View, is_step: bool) {
    let recorded = View::parse(&fragment());
    if recorded == *view {
        return;
    }
    let (history, url) = (gloo_utils::history(), format!("#{}", view.fragment()));
    // Browsers refuse this when it is done very often, and the page works without it.
    let _ = if is_step && !view.continues(&recorded) {
        history.push_state_with_url(&JsValue::NULL, "", Some(&url))
    } else {
        history.replace_state_with_url(&JsValue::NULL, "", Some(&url))
    };
}
