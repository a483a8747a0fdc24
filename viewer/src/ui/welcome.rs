//! The page without reports.

use super::{Screen, paste};
use crate::browser::page;
use crate::state::Action;
use clscope_shared::words::count;
use yew::prelude::*;

struct Example {
    title: &'static str,
    question: &'static str,
    files: &'static [&'static str],
}

const EXAMPLES: [Example; 9] = [
    Example {
        title: "A replayed program",
        question: "Why does a simulation give other numbers on an H100, and what mends it?",
        files: &["replay-pocl.json", "replay-h100.json"],
    },
    Example {
        title: "A watched program",
        question: "Which kernel makes a simulation differ between two drivers?",
        files: &["springs-pocl.json", "springs-rusticl.json"],
    },
    Example {
        title: "CPU against GPU",
        question: "Why does an H100 give other numbers than PoCL?",
        files: &["pocl-3.1.json", "h100.json"],
    },
    Example {
        title: "Two drivers, one CPU",
        question: "Why does a kernel build on PoCL and not on rusticl?",
        files: &["pocl-3.1.json", "rusticl.json"],
    },
    Example {
        title: "A driver update",
        question: "What changed from PoCL 3.1 to PoCL 7?",
        files: &["pocl-3.1.json", "pocl-7.json"],
    },
    Example {
        title: "Linux against Windows",
        question: "Does Intel's runtime compute alike on both? Its Windows build ran under Wine.",
        files: &["intel-cpu.json", "intel-cpu-windows.json"],
    },
    Example {
        title: "A new package",
        question: "What did installing Mesa do to this machine?",
        files: &["before-mesa.json", "after-mesa.json"],
    },
    Example {
        title: "Five drivers",
        question: "How accurate is each one's math library?",
        files: &["h100.json", "intel-cpu.json", "pocl-3.1.json", "pocl-7.json", "rusticl.json"],
    },
    Example {
        title: "One machine",
        question: "What does an H100 server offer, and is anything wrong?",
        files: &["h100.json"],
    },
];

fn example(screen: &Screen, example: &'static Example) -> Html {
    let onclick = screen.on(|_| Action::Load(example.files.iter().copied().map(page::read_example).collect()));
    html! { <li><button {onclick}><strong>{example.title}</strong><span>{example.question}</span></button></li> }
}

pub fn page(screen: &Screen) -> Html {
    let examples: Vec<_> =
        EXAMPLES.iter().filter(|example| example.files.iter().copied().all(page::has_example)).collect();
    html! {
        <div class="welcome">
            <h2>{"Why does OpenCL differ between these machines?"}</h2>
            <p class="lead">
                {"Load one report to see what is wrong with a machine, or several to see what will not build, \
                  what gives other numbers, and the likely cause."}
            </p>
            <div class="drop-zone">
                <p><strong>{"Drop reports anywhere on this page, or paste them"}</strong></p>
                <p class="buttons">
                    <button class="primary" onclick={|_| page::pick_files()}>{"Choose files"}</button>
                    {paste::button(screen)}
                </p>
                <p class="muted">{"Nothing is uploaded: this page cannot use the network."}</p>
                if !screen.state.reports.is_empty() {
                    <p class="muted">
                        {format!("This tab still holds {}, which Back restores. ", count(screen.state.reports.len(), "removed report"))}
                        <button id="forget" class="link" onclick={screen.on(|_| Action::Forget)}>{"Forget all"}</button>
                    </p>
                }
            </div>
            <h3>{"Get a report"}</h3>
            <p class="install">
                <code>{"probe"}</code>{" is one file, in clscope's release archive. With Rust and a copy of the source, "}
                <code>{"cargo install --path probe"}</code>{" builds it."}
            </p>
            <dl class="sources">
                <dt><code>{"probe run -- PROGRAM"}</code></dt>
                <dd>{"Run it on each machine. The report then also says what the program did, and why it failed."}</dd>
                <dt><code>{"probe"}</code></dt>
                <dd>{"Describes the machine alone. It writes opencl-report-<time>.json, with set-up, checks and precision."}</dd>
                <dt><code>{"clinfo"}</code></dt>
                <dd>{"Paste its output, or a whole ticket, with or without it. Errors, build logs and other programs' device lists are read too."}</dd>
            </dl>
            if !examples.is_empty() {
                <h3>{"Or try real ones"}</h3>
                <ul class="examples">{for examples.into_iter().map(|one| example(screen, one))}</ul>
            }
        </div>
    }
}
