//! The clipboard and downloads.

use crate::state::Action;
use clscope_shared::render::Comment;
use gloo_file::{Blob, ObjectUrl};
use gloo_timers::callback::Timeout;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Clipboard, HtmlAnchorElement};
use yew::Callback;

/// Long enough for the browser to have read a download.
const URL_LIFETIME_MILLISECONDS: u32 = 60_000;

/// A page that is served over plain HTTP has none.
pub fn clipboard() -> Option<Clipboard> {
    let window = gloo_utils::window();
    window.is_secure_context().then(|| window.navigator().clipboard())
}

/// Where the browser refuses, the text is downloaded as `file`.
pub fn copy(Comment { text, left_out }: Comment, file: &'static str, dispatch: &Callback<Action>) {
    let (writing, dispatch) = (clipboard().map(|clipboard| clipboard.write_text(&text)), dispatch.clone());
    spawn_local(async move {
        let is_copied = async { JsFuture::from(writing?).await.ok() }.await.is_some();
        if !is_copied {
            download(file, "text/plain", &text);
        }
        let done = if is_copied { "Copied" } else { "The browser keeps the clipboard closed, so it was downloaded" };
        let cut =
            left_out.map(|left_out| format!(", without {left_out} that would not fit a comment")).unwrap_or_default();
        dispatch.emit(Action::SetStatus(Some(format!("{done}{cut}."))));
    });
}

pub fn download(file: &str, media_type: &str, text: &str) {
    let url = ObjectUrl::from(Blob::new_with_options(text, Some(media_type)));
    let link: HtmlAnchorElement = gloo_utils::document().create_element("a").expect("a is a tag").unchecked_into();
    link.set_href(&url);
    link.set_download(file);
    link.click();
    Timeout::new(URL_LIFETIME_MILLISECONDS, move || drop(url)).forget();
}
