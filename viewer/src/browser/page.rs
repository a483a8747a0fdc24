//! The page itself: the data inside it, its theme and its scrolling.

use super::history;
use crate::state::{self, Problem, Reading, State};
use crate::view::View;
use base64::prelude::{BASE64_STANDARD, Engine};
use clscope_shared::{import, page};
use gloo_utils::{document, document_element};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};

pub fn source() -> String {
    format!("<!doctype html>\n{}", document_element().outer_html())
}

/// The reports that were saved into the page. A fragment in the URL outranks the saved view.
pub fn initial_state() -> State {
    let data = document().get_element_by_id(page::ELEMENT_ID).and_then(|element| element.text_content());
    let (mut state, fragment) = (State::default(), history::fragment());
    match import::read_saved(data.unwrap_or_default().trim()) {
        Ok(saved) => (state.reports, state.view) = (saved.reports, View::parse(&saved.view)),
        Err(import::Error::EmptyPage) => {}
        Err(error) => state.problems.push(Problem { file: "this page's data".into(), cause: error.to_string() }),
    }
    if !fragment.is_empty() {
        state.view = View::parse(&fragment);
    }
    state
}

fn example_element(file: &str) -> Option<Element> {
    document().get_element_by_id(&format!("example-{file}"))
}

pub fn has_example(file: &str) -> bool {
    example_element(file).is_some()
}

pub fn read_example(file: &str) -> Reading {
    let data = example_element(file).and_then(|element| element.text_content()).unwrap_or_default();
    let packed = BASE64_STANDARD.decode(data).unwrap_or_default();
    state::read(file, &String::from_utf8_lossy(&import::unpack(&packed).unwrap_or_default()))
}

pub fn switch_theme() {
    let prefers_dark = || matches!(gloo_utils::window().match_media("(prefers-color-scheme: dark)"), Ok(Some(query)) if query.matches());
    let is_dark = document_element().get_attribute("data-theme").map_or_else(prefers_dark, |theme| theme == "dark");
    let _ = document_element().set_attribute("data-theme", if is_dark { "light" } else { "dark" });
}

fn find(selector: &str) -> Option<HtmlElement> {
    document().query_selector(selector).ok()??.dyn_into().ok()
}

pub fn pick_files() {
    find("#file-picker").inspect(|picker| picker.click());
}

pub fn scroll_to_top() {
    find("main").inspect(|main| main.set_scroll_top(0));
}

fn reveal(selector: &str, position: ScrollLogicalPosition) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(position);
    find(selector).inspect(|element| element.scroll_into_view_with_scroll_into_view_options(&options));
}

/// On a narrow screen the tabs scroll.
pub fn reveal_tab() {
    reveal(".tabs [aria-current]", ScrollLogicalPosition::Nearest);
}

/// After a jump from the summary, whose link is gone by now, the row takes the focus.
pub fn reveal_open_row() {
    let Some(button) = find("tr.open th button") else { return };
    if document().active_element().as_ref() != Some(&button) {
        reveal("tr.open", ScrollLogicalPosition::Center);
        reveal("tr.explanation", ScrollLogicalPosition::Nearest);
        let _ = button.focus();
    }
}
