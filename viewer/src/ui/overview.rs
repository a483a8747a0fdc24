//! The first screen of one report: findings, then each driver with its platforms and their devices.

use super::{Screen, summary, text};
use clscope_shared::compare::{Place, Section};
use clscope_shared::render::{device_lines, machine_facts, run_line};
use clscope_shared::report::{Driver, Platform, Report};
use yew::prelude::*;

fn node(kind: &'static str, name: Html, facts: impl IntoIterator<Item = String>, children: Vec<Html>) -> Html {
    html! {
        <li>
            <p><span class="kind">{kind}</span><strong>{name}</strong></p>
            for facts in facts { <p class="muted">{text(&facts)}</p> }
            if !children.is_empty() { <ul>{children}</ul> }
        </li>
    }
}

fn platform(screen: &Screen, at: Place, platform: &Platform) -> Html {
    let unseen = |is_hidden: bool| is_hidden.then(|| "Not visible to programs".to_string());
    let devices = platform.devices.iter().enumerate().map(|(index, device)| {
        let place = Place { device: Some(index), ..at };
        let href = screen.link(|view| (view.tab, view.arrangement.devices) = (Some(Section::Properties), vec![place]));
        let facts = unseen(device.hidden).into_iter().chain(device_lines(device));
        node("Device", html! { <a {href}>{text(device.name())}</a> }, facts, Vec::new())
    });
    let facts = [
        platform.answers.text("CL_PLATFORM_VERSION").map(String::from),
        unseen(platform.hidden),
        platform.is_empty().then(|| "No devices".into()),
        platform.devices_failure.as_ref().map(|failure| format!("Its devices could not be listed: {failure}")),
    ];
    node("Platform", text(platform.name()).into(), facts.into_iter().flatten(), devices.collect())
}

fn machine(screen: &Screen, number: usize, name: &str, report: &Report) -> Html {
    let platforms = |driver: Option<usize>| {
        let own = report.platforms.iter().enumerate();
        let own = own.filter(|(_, own)| own.driver.filter(|driver| *driver < report.drivers.len()) == driver);
        own.map(|(index, own)| platform(screen, Place { report: number, platform: Some(index), device: None }, own))
            .collect::<Vec<_>>()
    };
    let driver = |(index, driver): (usize, &Driver)| {
        node(
            "Driver",
            text(driver.name()).into(),
            [format!("{}: {}", driver.origin(), driver.state)],
            platforms(Some(index)),
        )
    };
    let facts = machine_facts(report).into_iter().map(|(label, facts)| format!("{label}: {facts}"));
    let facts = report.run.iter().map(run_line).chain(facts);
    node(
        "Machine",
        text(name).into(),
        facts,
        report.drivers.iter().enumerate().map(driver).chain(platforms(None)).collect(),
    )
}

pub fn page(screen: &Screen) -> Html {
    let model = screen.model;
    let reports = || model.reports.iter().zip(&model.numbers).zip(&model.comparison.names);
    let places =
        reports().flat_map(|((named, number), _)| named.report.devices().map(|at| Place::of_device(*number, at.index)));
    let places: Vec<_> = places.collect();
    html! {
        <div class="overview">
            <div>
                if !model.comparison.differences.is_empty() {
                    <section id="differences">
                        <div class="heading"><h2>{"Replay"}</h2></div>
                        {summary::ranked(screen, &model.comparison.differences)}
                    </section>
                }
                {summary::findings(screen)}
            </div>
            <section id="machine">
                <div class="heading">
                    <h2>{"Drivers, platforms and devices"}</h2>
                    if places.len() > 1 {
                        <a href={screen.link(|view| view.arrangement.devices = places)}>{"Compare these devices"}</a>
                    }
                </div>
                <ul class="tree">{for reports().map(|((named, number), name)| machine(screen, *number, name, &named.report))}</ul>
            </section>
        </div>
    }
}
