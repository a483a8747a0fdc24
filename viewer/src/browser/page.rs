//! The page itself: the data inside it, its focus and its scrolling.

use super::{history, storage};
use crate::reading::{self, Content, Reading};
use crate::state::{Origin, Problem, State};
use base64::prelude::{BASE64_STANDARD, Engine};
use clscope_shared::{import, page};
use gloo_utils::{document, document_element};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};

pub fn source() -> String {
    format!("<!doctype html>\n{}", document_element().outer_html())
}

/// The reports that were saved into the page, and those added before a reload. A fragment in the URL outranks the saved view.
pub fn initial_state() -> State {
    let data = document().get_element_by_id(page::ELEMENT_ID).and_then(|element| element.text_content());
    let mut state = State::default();
    if let Some(data) = data.as_deref().map(str::trim).filter(|data| !data.is_empty()) {
        let content = Content::of_page(data).map_err(|error| error.to_string());
        match content.and_then(|content| state.add(content, Origin::Page)) {
            Ok(view) => state.view = view,
            Err(cause) => state.problems.push(Problem { file: "this page's data".into(), cause }),
        }
    }
    storage::restore(&mut state);
    if let Some(view) = history::view() {
        state.view = view;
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
    let unpacked = import::unpack(&packed).unwrap_or_default().pop().map(|file| file.bytes).unwrap_or_default();
    reading::read(file, &String::from_utf8_lossy(&unpacked))
}

fn find(selector: &str) -> Option<HtmlElement> {
    document().query_selector(selector).ok()??.dyn_into().ok()
}

pub fn pick_files() {
    find("#file-picker").inspect(|picker| picker.click());
}

/// What to do with new reports is then a few keys away.
pub fn focus_bar() {
    if find("dialog[open]").is_none() {
        find("#reports").inspect(|button| _ = button.focus());
    }
}

/// For when the element that had the focus is gone.
pub fn rescue_focus() {
    if document().active_element().is_none_or(|element| element.tag_name() == "BODY") {
        let heir = ["dialog[open] button", "#reports", ".primary"].into_iter().find_map(find);
        heir.inspect(|heir| _ = heir.focus());
    }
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
