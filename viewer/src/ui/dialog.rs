//! A native modal dialog, which brings its own focus handling and closes on Escape.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    pub class: Classes,
    pub onclose: Callback<()>,
    pub children: Html,
}

#[component]
pub fn Modal(props: &Props) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| _ = node.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal()));
    // Closed by the browser, not by removal, so that the focus returns to where it was.
    let close = {
        let node = node.clone();
        Callback::from(move |_: MouseEvent| _ = node.cast::<HtmlDialogElement>().map(|dialog| dialog.close()))
    };
    let close_from_backdrop = {
        let (node, close) = (node.clone(), close.clone());
        move |event: MouseEvent| {
            if event.target_dyn_into() == node.get() {
                close.emit(event);
            }
        }
    };
    html! {
        <dialog ref={node} class={props.class.clone()} aria-labelledby="dialog-title"
            onclose={props.onclose.reform(|_| ())} onclick={close_from_backdrop}>
            <div class="dialog-heading">
                <h2 id="dialog-title">{props.title.clone()}</h2>
                <button onclick={close}>{"Close"}</button>
            </div>
            <div class="dialog-body">{props.children.clone()}</div>
        </dialog>
    }
}
