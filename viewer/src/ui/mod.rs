//! The markup. Each module draws one part of the page from a [`Screen`].

mod bar;
mod column;
mod dialog;
mod footnote;
mod function;
mod grid;
mod heat_map;
mod launches;
mod needs;
mod notices;
mod overview;
mod paste;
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
        self.model.section(self.view)
    }

    fn is_searching(&self) -> bool {
        self.view.is_searching()
    }

    /// Whether rows are shown, and not the summary or the overview.
    fn shows_rows(&self) -> bool {
        self.section().is_some() || self.is_searching() || self.model.finding(self.view).is_some()
    }
}

/// Text from a report, in which nothing may hide or reverse its neighbours.
fn text(text: &str) -> String {
    printable(text).into()
}

fn lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

fn file_picker(screen: &Screen) -> Html {
    let dispatch = screen.dispatch.clone();
    let onchange = move |event: Event| {
        let picker: HtmlInputElement = event.target_unchecked_into();
        picker.files().into_iter().for_each(|files| input::load_files(files, Vec::new(), &dispatch));
        // Or picking the same file again would be no change.
        picker.set_value("");
    };
    html! { <input id="file-picker" type="file" multiple=true hidden=true {onchange} /> }
}

pub fn page(screen: &Screen, pristine_page: &AttrValue) -> Html {
    let is_empty = screen.model.reports.is_empty();
    let listings = screen.model.listings(screen.view);
    let content = if is_empty {
        welcome::page(screen)
    } else if screen.shows_rows() {
        sections::page(screen, &listings)
    } else if screen.model.is_comparing {
        summary::page(screen)
    } else {
        overview::page(screen)
    };
    let dialog = match screen.state.dialog {
        Some(Dialog::Reports) => Some(reports::dialog(screen)),
        Some(Dialog::Paste) => Some(paste::dialog(screen)),
        Some(Dialog::Column(place)) => column::dialog(screen, place),
        None => function::dialog(screen),
    };
    html! {
        <>
            {bar::actions(screen, pristine_page)}
            if !is_empty { {bar::navigation(screen, &listings)} }
            {notices::all(screen)}
            <main tabindex="0">
                if !is_empty && !screen.shows_rows() { {summary::health(screen)} }
                if is_empty || (screen.section().is_none() && screen.view.finding.is_none()) { {needs::panel(screen)} }
                {content}
            </main>
            // Always one node, or its siblings would be made anew and lose their focus and scrolling.
            {dialog.unwrap_or_default()}
            <p class="status" role="status">{screen.state.status.clone()}</p>
            {file_picker(screen)}
        </>
    }
}
