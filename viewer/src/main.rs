//! The viewer: draws the comparison that `clscope-shared` computes, and decides nothing about reports itself.

#![forbid(unsafe_code)]
// WebAssembly has no C library: Rust brings these functions itself.
#![allow(clippy::disallowed_methods)]

mod app;
mod browser;
mod model;
mod reading;
mod state;
mod ui;
mod view;

fn main() {
    // Taken before anything is drawn, so that a saved page starts as this one did.
    let pristine_page = browser::page::source().into();
    browser::theme::restore();
    let root = gloo_utils::document().get_element_by_id("app").expect("index.html has this element");
    yew::set_custom_panic_hook(Box::new(|panic| {
        gloo_utils::body().set_text_content(Some(&format!("The viewer has a bug; please report it. It {panic}")));
    }));
    yew::Renderer::<app::App>::with_root_and_props(root, app::Props { pristine_page }).render();
}
