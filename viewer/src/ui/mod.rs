//! The markup. Each module draws one part of the page from a [`Screen`].

mod bar;
mod column;
mod dialog;
mod function;
mod grid;
mod heat_map;
mod launches;
mod listing;
mod needs;
mod overview;
mod plot;
mod replay;
mod reports;
mod sections;
mod summary;
mod welcome;

use crate::browser::input;
use crate::model::Model;
use crate::state::{Action, Dialog, State};
use crate::view::View;
use clscope_shared::compare::Section;
use clscope_shared::render::printable;
use std::rc::Rc;
use web_sys::HtmlInputElement;
use yew::prelude::*;

pub struct Screen<'a> {
    pub state: &'a State,
    pub view: &'a View,
    pub model: &'a Rc<Model>,
    pub dispatch: &'a Callback<Action>,
}

impl Screen<'_> {
    fn on<E>(&self, action: impl Fn(E) -> Action + 'static) -> Callback<E> {
        self.dispatch.reform(action)
    }

    /// A handler that shows the changed view.
    fn show<E>(&self, change: impl FnOnce(&mut View)) -> Callback<E> {
        let view = self.view.with(change);
        self.on(move |_| Action::Show(view.clone()))
    }

    /// A link's address for the changed view.
    fn link(&self, change: impl FnOnce(&mut View)) -> String {
        format!("#{}", self.view.with(change).fragment())
    }

    /// `None` on the summary.
    fn section(&self) -> Option<Section> {
        self.view.tab.filter(|section| self.model.sections.contains(section))
    }

    fn is_searching(&self) -> bool {
        !self.view.query.trim().is_empty()
    }

    fn shows_differences_only(&self) -> bool {
        self.model.is_comparing && !self.view.shows_all_rows
    }
}

/// Text from a report, in which nothing may hide or reverse its neighbours.
fn text(text: &str) -> String {
    printable(text).into()
}

fn lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

fn problems(screen: &Screen) -> Html {
    html! {
        if !screen.state.problems.is_empty() {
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
}

fn file_picker(screen: &Screen) -> Html {
    let dispatch = screen.dispatch.clone();
    let onchange = move |event: Event| {
        let picker: HtmlInputElement = event.target_unchecked_into();
        picker.files().into_iter().for_each(|files| input::load_files(files, &dispatch));
        // Or picking the same file again would be no change.
        picker.set_value("");
    };
    html! { <input id="file-picker" type="file" multiple=true hidden=true {onchange} /> }
}

pub fn page(screen: &Screen, pristine_page: &AttrValue) -> Html {
    let is_empty = screen.model.reports.is_empty();
    let listings = listing::listings(screen);
    let content = match screen.section() {
        _ if is_empty => welcome::page(screen),
        Some(section) => sections::page(screen, &listings, Some(section)),
        None if screen.is_searching() => sections::page(screen, &listings, None),
        None if screen.model.is_comparing => summary::page(screen),
        None => overview::page(screen),
    };
    let dialog = match screen.state.dialog {
        Some(Dialog::Reports) => Some(reports::dialog(screen)),
        Some(Dialog::Column(place)) => column::dialog(screen, place),
        None => function::dialog(screen),
    };
    html! {
        <>
            {bar::actions(screen, pristine_page)}
            if !is_empty { {bar::navigation(screen, &listings)} }
            {problems(screen)}
            <main tabindex="0">
                if screen.section().is_none() && !screen.is_searching() {
                    if !is_empty { {summary::health(screen)} }
                    {needs::panel(screen)}
                }
                {content}
            </main>
            // Always one node, or its siblings would be made anew and lose their focus and scrolling.
            {dialog.unwrap_or_default()}
            <p class="status" role="status">{screen.state.status}</p>
            {file_picker(screen)}
        </>
    }
}
