//! Light or dark: the system's choice until the user makes one.

use gloo_utils::{document_element, window};
use web_sys::Storage;

const ATTRIBUTE: &str = "data-theme";
const KEY: &str = "clscope theme";

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

pub fn restore() {
    if let Some(theme) = storage().and_then(|storage| storage.get_item(KEY).ok()?) {
        let _ = document_element().set_attribute(ATTRIBUTE, &theme);
    }
}

pub fn switch() {
    let prefers_dark =
        || matches!(window().match_media("(prefers-color-scheme: dark)"), Ok(Some(query)) if query.matches());
    let is_dark = document_element().get_attribute(ATTRIBUTE).map_or_else(prefers_dark, |theme| theme == "dark");
    let theme = if is_dark { "light" } else { "dark" };
    let _ = document_element().set_attribute(ATTRIBUTE, theme);
    let _ = storage().map(|storage| storage.set_item(KEY, theme));
}
