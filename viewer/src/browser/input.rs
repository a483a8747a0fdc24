//! Dropped, picked and pasted input, which all end in one action.

use crate::state::{self, Action, Reading};
use clscope_shared::import::{Error, LARGEST_INPUT, unpack};
use gloo_events::{EventListener, EventListenerOptions};
use gloo_file::futures::{read_as_bytes, read_as_text};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{ClipboardEvent, DataTransfer, DragEvent, Event, FileList, HtmlInputElement};
use yew::Callback;

const PASTED: &str = "pasted";

pub fn listen(dispatch: &Callback<Action>) -> [EventListener; 4] {
    let on = |kind: &'static str, handle: fn(&Event, &Callback<Action>)| {
        let (dispatch, options) = (dispatch.clone(), EventListenerOptions::enable_prevent_default());
        EventListener::new_with_options(&gloo_utils::window(), kind, options, move |event| handle(event, &dispatch))
    };
    [
        on("dragover", |event, _| {
            event.prevent_default();
            mark_dragging(true);
        }),
        on("dragleave", |_, _| mark_dragging(false)),
        on("drop", |event, dispatch| {
            event.prevent_default();
            mark_dragging(false);
            receive(event.dyn_ref().and_then(DragEvent::data_transfer), dispatch);
        }),
        on("paste", |event, dispatch| {
            if !event.target().is_some_and(|target| target.has_type::<HtmlInputElement>()) {
                receive(event.dyn_ref().and_then(ClipboardEvent::clipboard_data), dispatch);
            }
        }),
    ]
}

fn mark_dragging(is_dragging: bool) {
    let _ = gloo_utils::body().toggle_attribute_with_force("data-dragging", is_dragging);
}

fn receive(transfer: Option<DataTransfer>, dispatch: &Callback<Action>) {
    let Some(transfer) = transfer else { return };
    match transfer.files().filter(|files| files.length() > 0) {
        Some(files) => load_files(files, dispatch),
        None => load_text(&transfer.get_data("text/plain").unwrap_or_default(), dispatch),
    }
}

fn load_text(text: &str, dispatch: &Callback<Action>) {
    let too_large = (text.len() > LARGEST_INPUT).then(|| (PASTED.into(), Err(Error::TooLarge.to_string())));
    dispatch.emit(Action::Load(vec![too_large.unwrap_or_else(|| state::read(PASTED, text))]));
}

/// For those who have no Ctrl-V.
pub fn load_clipboard(dispatch: &Callback<Action>) {
    let dispatch = dispatch.clone();
    spawn_local(async move {
        let text = async { JsFuture::from(super::output::clipboard()?.read_text()).await.ok()?.as_string() };
        match text.await {
            Some(text) => load_text(&text, &dispatch),
            None => {
                dispatch.emit(Action::SetStatus(Some("The browser keeps the clipboard closed. Press Ctrl-V instead.")))
            }
        }
    });
}

/// The files arrive together, so that they are compared once.
pub fn load_files(files: FileList, dispatch: &Callback<Action>) {
    let (files, dispatch) = (gloo_file::FileList::from(files), dispatch.clone());
    spawn_local(async move {
        let mut readings = Vec::new();
        for file in files.iter() {
            readings.push(read_file(file).await);
        }
        dispatch.emit(Action::Load(readings));
    });
}

async fn read_file(file: &gloo_file::File) -> Reading {
    text_of(file).await.map_or_else(|cause| (file.name(), Err(cause)), |text| state::read(&file.name(), &text))
}

async fn text_of(file: &gloo_file::File) -> Result<String, String> {
    if file.size() > LARGEST_INPUT as u64 {
        return Err(Error::TooLarge.to_string());
    }
    let unreadable = |error| format!("the browser cannot read it ({error})");
    let bytes = read_as_bytes(file).await.map_err(unreadable)?;
    let unpacked = gloo_file::Blob::new(&*unpack(&bytes).map_err(|error| error.to_string())?);
    read_as_text(&unpacked).await.map_err(unreadable)
}
