//! Pasting without Ctrl-V.

use super::Screen;
use super::dialog::Modal;
use crate::browser::input;
use crate::state::Action;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

pub fn button(screen: &Screen) -> Html {
    let dispatch = screen.dispatch.clone();
    html! { <button class="paste" onclick={move |_| input::load_clipboard(&dispatch)}>{"Paste"}</button> }
}

pub fn dialog(screen: &Screen) -> Html {
    let (field, dispatch) = (NodeRef::default(), screen.dispatch.clone());
    let add = {
        let field = field.clone();
        move |_| {
            field.cast::<HtmlTextAreaElement>().iter().for_each(|field| input::load_text(&field.value(), &dispatch))
        }
    };
    html! {
        <Modal title="Paste" class="paste-dialog" onclose={screen.on(|()| Action::SetDialog(None))}>
            <label for="pasted">{"The browser keeps the clipboard closed. Paste a report, a ticket or a needs file here."}</label>
            <textarea id="pasted" ref={field} rows="8" autofocus=true spellcheck="false" />
            <p class="buttons"><button class="primary" onclick={add}>{"Add"}</button></p>
        </Modal>
    }
}
