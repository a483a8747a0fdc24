//! The two bars that stay above the content.

use super::{Screen, paste, text};
use crate::browser::{output, page, theme};
use crate::state::{Action, Dialog};
use clscope_shared::compare::Section;
use clscope_shared::render::{Listing, Scope, excerpt, ticket};
use clscope_shared::words::{count, series};
use web_sys::HtmlInputElement;
use yew::prelude::*;

fn copy_ticket(screen: &Screen) -> Callback<MouseEvent> {
    let (model, dispatch) = (screen.model.clone(), screen.dispatch.clone());
    let (scope, needs) = (model.scope(screen.view), screen.state.needs.clone());
    Callback::from(move |_| {
        let needs = needs.as_ref().map(|own| (&own.needs, &model.reports[..]));
        output::copy(ticket(&model.comparison, scope, needs), "opencl.md", &dispatch);
    })
}

fn copy_rows(screen: &Screen) -> Callback<MouseEvent> {
    let (model, view, dispatch) = (screen.model.clone(), screen.view.clone(), screen.dispatch.clone());
    Callback::from(move |_| {
        let section = model.section(&view).map_or("All sections".into(), |section| section.to_string());
        let caption = match model.finding(&view) {
            Some(finding) => finding.title.clone(),
            None if view.is_searching() => format!("{section}, searched for \"{}\"", view.query.trim()),
            None => section,
        };
        let listings = model.on_screen(&view, &model.listings(&view));
        output::copy(excerpt(&model.comparison, &caption, &listings), "opencl.md", &dispatch);
    })
}

fn save(screen: &Screen, pristine_page: &AttrValue) -> Callback<MouseEvent> {
    let (model, view, pristine_page) = (screen.model.clone(), screen.view.clone(), pristine_page.clone());
    let (dispatch, needs) = (screen.dispatch.clone(), screen.state.needs.as_ref().map(|needs| needs.text.clone()));
    Callback::from(move |_| match clscope_shared::page::fill(&pristine_page, &model.saved(&view, needs.clone())) {
        Ok(filled) => output::download("clscope.html", "text/html", &filled),
        Err(_) => {
            let status = "These reports are too many for one page. Remove some first.";
            dispatch.emit(Action::SetStatus(Some(status.into())));
        }
    })
}

pub fn actions(screen: &Screen, pristine_page: &AttrValue) -> Html {
    let names = &screen.model.comparison.names;
    html! {
        <header class="bar">
            <h1>
                <svg viewBox="0 0 20 20" aria-hidden="true"><path d="M2 17h4v-4.7h4V7.7h4V3h4" /></svg>
                <span>{"clscope"}</span>
            </h1>
            if !names.is_empty() {
                <button id="reports" onclick={screen.on(|_| Action::SetDialog(Some(Dialog::Reports)))}>
                    <strong>{count(names.len(), "report")}</strong>
                    <span class="wide-only">{text(&series(names, 3))}</span>
                </button>
                <button id="add" onclick={|_| page::pick_files()}>{"Add"}</button>
                {paste::button(screen)}
                <span class="spacer" />
                <button id="copy" aria-label="Copy Markdown" onclick={copy_ticket(screen)}>{"Copy"}<span class="wide-only">{" Markdown"}</span></button>
                <button id="save" aria-label="Save page" onclick={save(screen, pristine_page)}>{"Save"}<span class="wide-only">{" page"}</span></button>
            } else {
                <span class="spacer" />
            }
            <button id="theme" class="quiet" aria-label="Switch between light and dark" onclick={|_| theme::switch()}>
                <svg viewBox="0 0 20 20" aria-hidden="true"><circle cx="10" cy="10" r="7" /><path d="M10 3a7 7 0 0 1 0 14z" /></svg>
            </button>
        </header>
    }
}

fn tab(screen: &Screen, listings: &[Listing], section: Option<Section>) -> Html {
    let own = listings.iter().filter(|listing| section.is_none_or(|section| listing.section == section));
    let (number, noun) = match section {
        _ if screen.is_searching() => (Some(own.map(|listing| listing.shown.len()).sum()), "matching row"),
        // Timings are never counted as differences, and a 0 would say that they are equal.
        Some(Section::Speed) => (None, ""),
        Some(_) if screen.model.compares(section) => {
            (Some(own.flat_map(|listing| &listing.shown).filter(|row| row.differs()).count()), "difference")
        }
        _ => (None, ""),
    };
    let label = match section {
        Some(section) => section.to_string(),
        None if screen.is_searching() => "All sections".into(),
        None if screen.model.is_comparing => "Summary".into(),
        None => "Overview".into(),
    };
    let href = screen.link(|view| (view.tab, view.open_row, view.finding) = (section, None, None));
    let is_current = section == screen.section() && screen.model.finding(screen.view).is_none();
    html! {
        <a {href} aria-current={is_current.then_some("page")}>
            {label}
            if let Some(number) = number {
                <span class={classes!("count", (number == 0).then_some("zero"))} title={count(number, noun)}>{number}</span>
            }
        </a>
    }
}

pub fn navigation(screen: &Screen, listings: &[Listing]) -> Html {
    let oninput =
        screen.on(|event: InputEvent| Action::Search(event.target_unchecked_into::<HtmlInputElement>().value()));
    let model = screen.model.clone();
    // The index is made before the first letter needs it.
    let onfocus = move |_| _ = model.search_index();
    html! {
        <nav class="navigation" aria-label="Sections and filters">
            <div class="tabs">
                {tab(screen, listings, None)}
                for section in &screen.model.sections { {tab(screen, listings, Some(*section))} }
            </div>
            <div class="filters">
                <input id="search" type="search" aria-label="Search" placeholder="Search name or value"
                    autocomplete="off" spellcheck="false" value={screen.view.query.clone()} {oninput} {onfocus} />
                if screen.model.compares(screen.section()) {
                    // A search shows equal rows too.
                    <label>
                        <input id="differences-only" type="checkbox" disabled={screen.is_searching()}
                            checked={screen.model.scope(screen.view) == Scope::Differences && !screen.is_searching()}
                            onchange={screen.show(|view| view.shows_all_rows ^= true)} />
                        {"Differences only"}
                    </label>
                }
                <button id="copy-rows" disabled={!screen.shows_rows()} onclick={copy_rows(screen)}>{"Copy rows"}</button>
            </div>
        </nav>
    }
}
