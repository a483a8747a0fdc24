//! Keeps the view and the URL fragment the same.

use crate::state::Action;
use crate::view::View;
use gloo_events::EventListener;
use wasm_bindgen::JsValue;
use yew::Callback;

/// An empty one names the first screen, which is not the same as having none.
pub fn view() -> Option<View> {
    let address = gloo_utils::window().location().href().ok()?;
    Some(View::parse(address.split_once('#')?.1))
}

pub fn listen(dispatch: &Callback<Action>) -> EventListener {
    let dispatch = dispatch.clone();
    EventListener::new(&gloo_utils::window(), "popstate", move |_| {
        dispatch.emit(Action::Navigate(view().unwrap_or_default()))
    })
}

/// The view that a saved page starts with is no step, or Back would stay on the page.
pub fn record(view: &View, is_step: bool) {
    let recorded = self::view().unwrap_or_default();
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
