//! Keeps what was added for as long as the tab lives.

use crate::state::{Action, Loaded, Origin, State};
use clscope_shared::compare::Named;
use clscope_shared::import;
use clscope_shared::page::{Saved, pack_quickly};
use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use gloo_utils::window;
use std::fmt::Display;
use std::rc::Rc;
use web_sys::Storage;
use yew::Callback;

/// Packing waits until the reports have been drawn.
const DELAY_MILLISECONDS: u32 = 200;
const NUMBERS: &str = "reports";
const NEEDS: &str = "needs";

/// This page's part of the session storage, which all pages on file:// may share.
struct Shelf {
    storage: Storage,
    path: String,
}

impl Shelf {
    fn open() -> Option<Self> {
        Some(Self { storage: window().session_storage().ok()??, path: window().location().pathname().ok()? })
    }

    fn key(&self, item: impl Display) -> String {
        format!("clscope {} {item}", self.path)
    }

    fn get(&self, item: impl Display) -> Option<String> {
        self.storage.get_item(&self.key(item)).ok()?
    }

    /// An empty text removes the item. Gives whether the browser took it.
    fn set(&self, item: impl Display, text: &str) -> bool {
        match text {
            "" => self.storage.remove_item(&self.key(item)).is_ok(),
            _ => self.storage.set_item(&self.key(item), text).is_ok(),
        }
    }

    fn numbers(&self) -> Vec<usize> {
        self.get(NUMBERS).unwrap_or_default().split(' ').filter_map(|number| number.parse().ok()).collect()
    }

    fn report(&self, number: usize) -> Option<Loaded> {
        let item = self.get(number)?;
        // Reading a page's data shortens its names, so the name stands apart.
        let (data, name) = item.split_once(' ')?;
        let named = Named { name: name.into(), ..import::read_saved(data).ok()?.reports.pop()? };
        Some(Loaded { number, named, origin: Origin::Added })
    }

    fn put_report(&self, Loaded { number, named, .. }: &Loaded) -> bool {
        let packed = pack_quickly(&Saved { reports: vec![named.clone()], ..Saved::default() });
        packed.is_ok_and(|data| self.set(number, &format!("{data} {}", named.name)))
    }
}

pub fn restore(state: &mut State) {
    let Some(shelf) = Shelf::open() else { return };
    let in_page = state.numbers();
    let numbers = shelf.numbers().into_iter().filter(|number| !in_page.contains(number));
    state.reports.extend(numbers.filter_map(|number| shelf.report(number)));
    let _ = shelf.get(NEEDS).map(|text| state.set_needs(text, Origin::Added));
}

/// Gives whether a reload would bring everything back.
fn keep(state: &State) -> bool {
    let added: Vec<_> = state.reports.iter().filter(|loaded| loaded.origin == Origin::Added).collect();
    let needs = state.needs.as_ref().filter(|needs| needs.origin == Origin::Added).map_or("", |needs| &needs.text);
    let Some(shelf) = Shelf::open() else { return added.is_empty() && needs.is_empty() };
    let earlier = shelf.numbers();
    for number in earlier.iter().filter(|number| added.iter().all(|loaded| loaded.number != **number)) {
        shelf.set(number, "");
    }
    let kept = added.iter().take_while(|loaded| earlier.contains(&loaded.number) || shelf.put_report(loaded));
    let kept: Vec<_> = kept.map(|loaded| loaded.number.to_string()).collect();
    [shelf.set(NUMBERS, &kept.join(" ")), shelf.set(NEEDS, needs), kept.len() == added.len()] == [true; 3]
}

/// Keeps the state soon, or when the page is left. Where that fails, the browser asks before it leaves.
pub fn start_keeping(state: State, dispatch: Callback<Action>) -> (Timeout, EventListener) {
    let (state, options) = (Rc::new(state), EventListenerOptions::enable_prevent_default());
    let timer = Timeout::new(DELAY_MILLISECONDS, {
        let state = state.clone();
        move || {
            let is_at_risk = !keep(&state);
            if is_at_risk != state.is_at_risk {
                dispatch.emit(Action::SetAtRisk(is_at_risk));
            }
        }
    });
    let guard = EventListener::new_with_options(&window(), "beforeunload", options, move |event| {
        if !keep(&state) {
            event.prevent_default();
        }
    });
    (timer, guard)
}
