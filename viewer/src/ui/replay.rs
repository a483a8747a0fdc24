//! How replayed kernels depart from the captured results: a histogram of each output, and a map of each image.

use super::{Screen, summary, text};
use clscope_shared::compare::replayed::Picture;
use clscope_shared::report::{Deviation, Element};
use yew::prelude::*;

/// The table below has them all.
const MOST_KERNELS: usize = 12;
const MOST_OUTPUTS: usize = 8;
/// A file may hold a larger map than the probe makes.
const MOST_TILES: usize = 32;

fn histogram(deviation: &Deviation) -> Html {
    let unit = if deviation.element.is_float() { "ULP" } else { "units" };
    let labels = Deviation::BUCKETS.iter().map(|most| format!("≤ {most}")).chain(["more".into()]);
    let specials = deviation.new_nans.saturating_add(deviation.other_specials);
    let bars = labels.zip(deviation.histogram.iter().copied()).chain([("NaN, ∞".into(), specials)]);
    let mut bars: Vec<_> = bars.collect();
    bars.truncate(bars.iter().rposition(|(_, count)| *count > 0).map_or(0, |last| last + 1));
    let tallest = bars.iter().map(|(_, count)| *count).max().unwrap_or(1);
    html! {
        <table class="histogram">
            <caption>{format!("Elements by their difference in {unit}")}</caption>
            for (label, count) in bars {
                <tr>
                    <th scope="row">{label}</th>
                    <td><svg aria-hidden="true"><rect height="100%" width={format!("{:.1}%", 100.0 * count as f64 / tallest as f64)} /></svg></td>
                    <td>{count}</td>
                </tr>
            }
        </table>
    }
}

fn map(rows: &[String]) -> Html {
    let rows = &rows[..rows.len().min(MOST_TILES)];
    let width = rows.iter().map(String::len).max().unwrap_or(0).min(MOST_TILES);
    let tiles = |digit: u8| {
        let places = rows
            .iter()
            .enumerate()
            .flat_map(|(y, row)| row.bytes().take(width).enumerate().map(move |(x, own)| (x, y, own)));
        let outline: String =
            places.filter(|(.., own)| *own == b'0' + digit).map(|(x, y, _)| format!("M{x} {y}h1v1h-1z")).collect();
        html! { <path d={outline} opacity={format!("{:.2}", 0.28 + 0.08 * f64::from(digit))} /> }
    };
    html! {
        <figure class="map">
            <figcaption>{"Where the image differs"}</figcaption>
            <svg role="img" aria-label="A map of the image, stronger where more of it differs" viewBox={format!("0 0 {width} {}", rows.len())}>
                {for (1..=9).map(tiles)}
            </svg>
        </figure>
    }
}

fn output((side, deviation): &(String, Deviation)) -> Html {
    html! {
        <li>
            <p><strong>{text(side)}</strong>{text(&format!(", launch {}: {deviation}.", deviation.ordinal))}</p>
            if deviation.element != Element::Byte { {histogram(deviation)} }
            if !deviation.map.is_empty() { {map(&deviation.map)} }
        </li>
    }
}

fn kernel(screen: &Screen, picture: &Picture) -> Html {
    let differences = screen.model.comparison.differences.iter();
    let own = differences.filter(|finding| finding.row.as_ref().is_some_and(|row| row.key == picture.key));
    html! {
        <li class="rank notable">
            <h3>{text(&picture.kernel)}</h3>
            <ul>{for own.map(|finding| summary::item(screen, finding))}</ul>
            <ul class="outputs">{for picture.deviations.iter().take(MOST_OUTPUTS).map(output)}</ul>
        </li>
    }
}

pub fn figure(screen: &Screen) -> Option<Html> {
    let pictures = &screen.model.comparison.pictures;
    pictures.first()?;
    Some(html! {
        <div id="replay" class="figure">
            <div class="heading">
                <h2>{"Kernels that differ"}</h2>
                <p>{"Each had the captured inputs, and is held against the captured results. The largest difference comes first."}</p>
            </div>
            <ul class="ranks">{for pictures.iter().take(MOST_KERNELS).map(|picture| kernel(screen, picture))}</ul>
            if pictures.len() > MOST_KERNELS { <p class="muted">{format!("The table has {} more.", pictures.len() - MOST_KERNELS)}</p> }
        </div>
    })
}
