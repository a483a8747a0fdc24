//! Says what the differences-only switch hides.

use super::{Screen, text};
use clscope_shared::render::{Hidden, Listing};
use yew::prelude::*;

pub fn footnote(screen: &Screen, listings: &[Listing]) -> Html {
    let (hidden, is_empty) = (Hidden::in_listings(listings), listings.iter().all(|listing| listing.shown.is_empty()));
    let emptiness = if screen.is_searching() { "Nothing matches." } else { "Nothing was measured here." };
    let account = hidden.account();
    html! {
        if is_empty || account.is_some() {
            <p class="note">
                if is_empty { <strong>{hidden.verdict().unwrap_or(emptiness)}{" "}</strong> }
                if let Some(account) = account {
                    {text(&account)}{" "}
                    <a href={screen.link(|view| view.shows_all_rows = true)}>{"Show all rows"}</a>
                } else if screen.is_searching() && screen.section().is_some() {
                    <a href={screen.link(|view| view.tab = None)}>{"Search all sections"}</a>
                }
            </p>
        }
    }
}
