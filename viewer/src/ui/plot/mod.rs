//! Line plots, as SVG.

mod errors;
mod staircase;

pub use errors::errors;
pub use staircase::{sampler_figure, staircase};

use super::{column, text};
use clscope_shared::compare::Table;
use yew::prelude::*;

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_band_without_a_value_leaves_a_gap() {
        assert_eq!(steps(&[None, Some(0.25)]), "M0.5000 0.7500L1.0000 0.7500");
        assert_eq!(steps(&[Some(0.0), None, Some(1.0)]).matches('M').count(), 2);
    }
}
