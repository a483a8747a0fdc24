//! The results of interpolating against the ideal line.

use super::{Plot, path};
use crate::ui::{Screen, text};
use clscope_shared::compare::{Row, Table, Topic};
use clscope_shared::render::Listing;
use clscope_shared::report::Interpolation;
use yew::prelude::*;

/// For a row about interpolation.
pub fn staircase(screen: &Screen, table: &Table, row: &Row) -> Option<Html> {
    let Topic::Interpolation(way) = &row.topic else { return None };
    let sweeps = table.columns.iter().enumerate();
    let sweeps =
        sweeps.filter_map(|(at, column)| Some((at, screen.model.device(column)?.interpolation.get(way)?.ok()?)));
    let sweeps: Vec<_> = sweeps.filter(|(_, sweep)| sweep.staircase.len() > 1 && sweep.staircase_span > 0.0).collect();
    let span = sweeps.iter().map(|(_, sweep)| sweep.staircase_span).reduce(f64::max)?;
    let series = |(at, sweep): &(usize, &Interpolation)| {
        let stride = sweep.staircase_span / (sweep.staircase.len() - 1) as f64;
        let point = |(step, result): (usize, &f64)| Some((step as f64 * stride / span, result / span));
        (*at, path(sweep.staircase.iter().enumerate().map(point)))
    };
    let ticks =
        [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| (share, format!("{}/256", (share * span * 25600.0).round() / 100.0)));
    let plot = Plot {
        description: format!("{}: results against the ideal line", text(&row.label)),
        x_label: "Weight asked for",
        y_label: "Weight that the result shows",
        x_ticks: ticks.iter().map(|(share, label)| (*share, label.clone().into())).collect(),
        y_ticks: ticks.into(),
        guides: vec![(path([Some((0.0, 0.0)), Some((1.0, 1.0))]), "ideal".into())],
        series: sweeps.iter().map(series).collect(),
    };
    Some(plot.draw(table))
}

/// The first sampler's staircase leads its section, unless its own row is showing it.
pub fn sampler_figure(screen: &Screen, listing: &Listing) -> Option<Html> {
    let row = listing.shown.iter().find(|row| matches!(&row.topic, Topic::Interpolation(id) if id.uses_sampler()))?;
    let figure = staircase(screen, listing.table, row).filter(|_| !screen.view.is_open(listing.index, &row.key))?;
    Some(html! {
        <div class="figure">
            <div class="heading"><h2>{text(&row.label)}</h2><p>{row.meaning.to_string()}</p></div>
            {figure}
        </div>
    })
}
