//! Error against input magnitude, and the sampler's staircase, as SVG.

use super::sections::Listing;
use super::{Screen, column, text};
use clscope_shared::compare::{Row, Table};
use clscope_shared::measured::FLOAT_SAMPLER;
use clscope_shared::report::{Interpolation, Limit, PrecisionRow};
use yew::prelude::*;

const INTERPOLATION_PREFIX: &str = "interpolation/";
/// The least distance between labels of the error axis, as a share of its height.
const TICK_SPACING: f64 = 0.11;

/// Positions are shares of the plot's width and height, from its lower left corner.
struct Plot {
    description: String,
    x_label: &'static str,
    y_label: &'static str,
    x_ticks: Vec<(f64, Html)>,
    y_ticks: Vec<(f64, String)>,
    /// The limit or the ideal: a path and its words.
    guides: Vec<(String, String)>,
    /// A path for each column that has one.
    series: Vec<(usize, String)>,
}

/// A line through the points, with a gap at each `None`.
fn path(points: impl IntoIterator<Item = Option<(f64, f64)>>) -> String {
    let (mut path, mut is_drawing) = (String::new(), false);
    for point in points {
        if let Some((x, y)) = point {
            path += &format!("{}{x:.4} {:.4}", if is_drawing { 'L' } else { 'M' }, 1.0 - y.clamp(0.0, 1.0));
        }
        is_drawing = point.is_some();
    }
    path
}

/// One level stretch for each of some equally wide bands.
fn steps(levels: &[Option<f64>]) -> String {
    let stretch = |(band, level): (usize, &Option<f64>)| {
        [band, band + 1].map(|edge| Some((edge as f64 / levels.len() as f64, (*level)?)))
    };
    path(levels.iter().enumerate().flat_map(stretch))
}

impl Plot {
    /// Only the lines are stretched to the width, so text keeps its size on any screen.
    fn draw(self, table: &Table) -> Html {
        let percent = |share: f64| format!("{:.2}%", 100.0 * share);
        let key = |class: String, words: Html| html! { <li><svg aria-hidden="true"><path {class} d="M0 6H28" /></svg>{words}</li> };
        html! {
            <figure class="plot">
                <p class="muted">{self.y_label}</p>
                <svg class="axes" role="img" aria-label={self.description}>
                    for (y, label) in self.y_ticks {
                        <line x1="0" x2="100%" y1={percent(1.0 - y)} y2={percent(1.0 - y)} />
                        <text class="y" x="-8" y={percent(1.0 - y)}>{label}</text>
                    }
                    for (x, label) in self.x_ticks { <text x={percent(x)} y="100%" dy="20">{label}</text> }
                    <svg viewBox="0 0 1 1" preserveAspectRatio="none">
                        for (guide, _) in &self.guides { <path class="guide" d={guide.clone()} /> }
                        for (at, line) in &self.series { <path class={column::series_class(*at)} d={line.clone()} /> }
                    </svg>
                </svg>
                <p class="muted x-label">{self.x_label}</p>
                <ul class="keys">
                    for (at, _) in &self.series {
                        {key(column::series_class(*at), html! { <>{column::badge(*at)}{text(&table.columns[*at].name)}</> })}
                    }
                    for (guide, words) in self.guides {
                        if guide.is_empty() { <li>{words}{" (not a line in ULP)"}</li> } else { {key("guide".into(), words.into())} }
                    }
                </ul>
            </figure>
        }
    }
}

/// The most that a limit allows for magnitudes from `low` to `high`, where that is a number of ULP.
fn allowance(limit: Limit, low: f64, high: f64) -> Option<f64> {
    match limit {
        Limit::Ulp { ulp } => Some(ulp),
        Limit::CorrectlyRounded => Some(0.5),
        Limit::FusedOrNot => None,
        Limit::Growing { ulp } => Some(ulp + (2.0 * high).ceil() - 1.0),
        Limit::Absolute { from, to, otherwise_ulp, .. } => otherwise_ulp.filter(|_| high <= from || low >= to),
        Limit::Within { ulp, from, to } => (low >= from && high <= to).then_some(ulp),
    }
}

pub fn errors(table: &Table, rows: &[Option<&PrecisionRow>]) -> Option<Html> {
    let profiled: Vec<_> = rows
        .iter()
        .enumerate()
        .filter_map(|(at, row)| Some((at, row.filter(|row| !row.profile.is_empty())?)))
        .collect();
    let (_, first) = profiled.first()?;
    let edges = first.float.profile_edges();
    let bands = edges.len() - 1;
    let mut limits = Vec::new();
    for limit in profiled.iter().filter_map(|(_, row)| row.limit) {
        limits.extend((!limits.contains(&limit)).then_some(limit));
    }
    let allowances =
        |limit: Limit| edges.windows(2).map(move |band| allowance(limit, 2f64.powi(band[0]), 2f64.powi(band[1])));
    let found = || profiled.iter().flat_map(|(_, row)| row.profile.iter().flatten()).map(|ulp| ulp.0);
    // A growing limit would dwarf the errors, so only its start counts.
    let lowest_limits = limits.iter().filter_map(|limit| allowances(*limit).flatten().reduce(f64::min));
    let largest = found().filter(|error| error.is_finite()).chain(lowest_limits).fold(1.0, f64::max);
    // Linear near zero and logarithmic beyond, since errors run from none to billions.
    let height = |error: f64| (error.ln_1p() / largest.ln_1p() / 1.15).min(1.0);

    let round_numbers =
        [0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0].into_iter().chain((2..300).map(|power| 10f64.powi(power)));
    let mut y_ticks = vec![(0.0, "0".to_string())];
    for tick in round_numbers.take_while(|tick| height(*tick) < 0.94) {
        if y_ticks.last().is_some_and(|(last, _)| height(tick) - last >= TICK_SPACING) {
            y_ticks.push((height(tick), if tick > 1e3 { format!("{tick:.0e}") } else { tick.to_string() }));
        }
    }
    y_ticks.extend(found().any(f64::is_infinite).then(|| (1.0, "∞".into())));
    let one = edges.iter().position(|edge| *edge == 0).unwrap_or(0);
    let x_ticks = edges.iter().enumerate().filter(|(at, _)| at.abs_diff(one) % 4 == 0).map(|(at, edge)| {
        let power = edge.to_string().replace('-', "−");
        (at as f64 / bands as f64, html! { if *edge == 0 { {"1"} } else { {"2"}<tspan dy="-5">{power}</tspan> } })
    });
    let guide = |limit: &Limit| {
        // It ends where it leaves the plot; along the top it would look like a cap.
        let levels: Vec<_> = allowances(*limit).map(|ulp| ulp.map(height).filter(|level| *level < 1.0)).collect();
        (steps(&levels), format!("limit: {limit}"))
    };
    let series = |(at, row): &(usize, &PrecisionRow)| {
        (*at, steps(&(0..bands).map(|band| Some(height((*row.profile.get(band)?)?.0))).collect::<Vec<_>>()))
    };
    let plot = Plot {
        description: format!("The error of {} by input magnitude", text(&first.function)),
        x_label: "Magnitude of the first argument, in bands that are finer near 1",
        y_label: "Worst error, ULP",
        x_ticks: x_ticks.collect(),
        y_ticks,
        guides: limits.iter().map(guide).collect(),
        series: profiled.iter().map(series).collect(),
    };
    Some(plot.draw(table))
}

/// For a row about interpolation.
pub fn staircase(screen: &Screen, table: &Table, row: &Row) -> Option<Html> {
    let way = row.key.strip_prefix(INTERPOLATION_PREFIX)?;
    let sweeps = table.columns.iter().enumerate();
    let sweeps =
        sweeps.filter_map(|(at, column)| Some((at, screen.model.device(column)?.interpolation.get(way)?.ok()?)));
    let sweeps: Vec<_> = sweeps.filter(|(_, sweep)| sweep.staircase.len() > 1 && sweep.staircase_span > 0.0).collect();
    let span = sweeps.iter().map(|(_, sweep)| sweep.staircase_span).reduce(f64::max)?;
    let series = |(at, sweep): &(usize, &Interpolation)| {
        let stride = sweep.staircase_span / (sweep.staircase.len() - 1) as f64;
        (
            *at,
            path(
                sweep
                    .staircase
                    .iter()
                    .enumerate()
                    .map(|(step, result)| Some((step as f64 * stride / span, result / span))),
            ),
        )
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

/// The float sampler's staircase leads its section, unless its own row is showing it.
pub fn sampler_figure(screen: &Screen, listing: &Listing) -> Option<Html> {
    let row = listing.shown.iter().find(|row| row.key.strip_prefix(INTERPOLATION_PREFIX) == Some(FLOAT_SAMPLER))?;
    let figure = staircase(screen, listing.table, row).filter(|_| !screen.view.is_open(listing.index, &row.key))?;
    Some(html! {
        <div class="figure">
            <div class="heading"><h2>{text(&row.label)}</h2><p>{row.meaning.to_string()}</p></div>
            {figure}
        </div>
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_band_without_a_value_leaves_a_gap() {
        assert_eq!(steps(&[None, Some(0.25)]), "M0.5000 0.7500L1.0000 0.7500");
        assert_eq!(steps(&[Some(0.0), None, Some(1.0)]).matches('M').count(), 2);
    }

    #[test]
    fn a_limit_is_drawn_only_where_it_is_a_number_of_ulp() {
        let logarithm = Limit::Absolute { error: 1e-6, from: 0.5, to: 2.0, otherwise_ulp: Some(3.0) };
        assert_eq!(
            [0.25, 0.5, 1.0, 2.0].map(|low| allowance(logarithm, low, 2.0 * low)),
            [Some(3.0), None, None, Some(3.0)]
        );
        assert_eq!(allowance(Limit::Growing { ulp: 3.0 }, 2.0, 4.0), Some(10.0));
    }
}
