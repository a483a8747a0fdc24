//! Dropped, picked and pasted input, which all end in one action.

use crate::reading::{self, PASTED, Reading};
use crate::state::{Action, Dialog};
use clscope_shared::import::{Error, LARGEST_INPUT, unpack};
use gloo_events::{EventListener, EventListenerOptions};
use gloo_file::futures::{read_as_bytes, read_as_text};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{ClipboardEvent, DataTransfer, DragEvent, Event, FileList, HtmlInputElement, HtmlTextAreaElement};
use yew::Callback;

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
            let transfer = event.dyn_ref().and_then(ClipboardEvent::clipboard_data);
            let text = transfer.as_ref().and_then(|transfer| transfer.get_data("text/plain").ok()).unwrap_or_default();
            if !is_for_a_field(event, &text) {
                event.prevent_default();
                receive(transfer, dispatch);
            }
        }),
    ]
}

/// A field of one line has no use for several.
fn is_for_a_field(event: &Event, text: &str) -> bool {
    let Some(target) = event.target() else { return false };
    match target.dyn_ref::<HtmlInputElement>() {
        Some(input) => input.type_() != "checkbox" && text.trim().lines().count() == 1,
        None => target.has_type::<HtmlTextAreaElement>(),
    }
}

fn mark_dragging(is_dragging: bool) {
    let _ = gloo_utils::body().toggle_attribute_with_force("data-dragging", is_dragging);
}

fn receive(transfer: Option<DataTransfer>, dispatch: &Callback<Action>) {
    let Some(transfer) = transfer else { return };
    match transfer.files().filter(|files| files.length() > 0) {
        Some(files) => load_files(files, folders(&transfer), dispatch),
        None => load_text(&transfer.get_data("text/plain").unwrap_or_default(), dispatch),
    }
}

fn folders(transfer: &DataTransfer) -> Vec<String> {
    let items = transfer.items();
    let entries = (0..items.length()).filter_map(|at| items.get(at)?.webkit_get_as_entry().ok()?);
    entries.filter(|entry| entry.is_directory()).map(|entry| entry.name()).collect()
}

pub fn load_text(text: &str, dispatch: &Callback<Action>) {
    let too_large = (text.len() > LARGEST_INPUT).then(|| (PASTED.into(), Err(Error::TooLarge.to_string())));
    dispatch.emit(Action::Load(vec![too_large.unwrap_or_else(|| reading::read(PASTED, text))]));
}

/// For those who have no Ctrl-V.
pub fn load_clipboard(dispatch: &Callback<Action>) {
    let dispatch = dispatch.clone();
    spawn_local(async move {
        let text = async { JsFuture::from(super::output::clipboard()?.read_text()).await.ok()?.as_string() };
        match text.await {
            Some(text) => load_text(&text, &dispatch),
            None => dispatch.emit(Action::SetDialog(Some(Dialog::Paste))),
        }
    });
}

/// The files arrive together, so that they are compared once. Browsers list `folders` among them.
pub fn load_files(files: FileList, folders: Vec<String>, dispatch: &Callback<Action>) {
    let (files, dispatch) = (gloo_file::FileList::from(files), dispatch.clone());
    spawn_local(async move {
        let mut readings = Vec::new();
        for file in files.iter() {
            let outcome = match folders.contains(&file.name()) {
                true => Err("it is a folder; drop the files in it, or a zip of it".into()),
                false => read_file(file).await,
            };
            readings.extend(outcome.unwrap_or_else(|cause| vec![(file.name(), Err(cause))]));
        }
        dispatch.emit(Action::Load(readings));
    });
}

async fn read_file(file: &gloo_file::File) -> Result<Vec<Reading>, String> {
    if file.size() > LARGEST_INPUT as u64 {
        return Err(Error::TooLarge.to_string());
    }
    let unreadable = |error| format!("the browser cannot read it ({error})");
    let bytes = read_as_bytes(file).await.map_err(unreadable)?;
    let mut entries = Vec::new();
    for unpacked in unpack(&bytes).map_err(|error| error.to_string())? {
        let text = read_as_text(&gloo_file::Blob::new(&*unpacked.bytes)).await.map_err(unreadable)?;
        match unpacked.entry {
            Some(path) => entries.push((path, text)),
            None => return Ok(vec![reading::read(&file.name(), &text)]),
        }
    }
    Ok(reading::read_zip(&file.name(), &entries))
}
