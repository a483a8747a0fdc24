//! The dialog about one function: its error by input magnitude, its worst call, and a kernel that repeats that.

use super::dialog::Modal;
use super::{Screen, column, heat_map, lines, plot, text};
use crate::browser::output;
use crate::state::Action;
use clscope_shared::compare::{Cell, Column, Section};
use clscope_shared::math::{FloatType, Function, Operand};
use clscope_shared::render::Comment;
use clscope_shared::report::{Form, HexFloat, PrecisionRow, Sample};
use clscope_shared::reproducer::{self, Case};
use clscope_shared::words::{operands, series};
use yew::prelude::*;

fn values(label: &'static str, values: &[HexFloat], kinds: Option<&[Operand]>, digits: usize) -> Html {
    let decimal = values.iter().map(|value| format!("{:.digits$e}", value.0)).collect::<Vec<_>>().join(", ");
    html! { <><dt>{label}</dt><dd><code>{operands(values, kinds)}</code><code class="muted">{decimal}</code></dd></> }
}

fn sample(screen: &Screen, row: &PrecisionRow, title: String, sample: &Sample) -> Html {
    let shape = Function::find(&row.function).map(|function| function.shape);
    let digits = if row.float == FloatType::F64 { 16 } else { 8 };
    let kernel = reproducer::kernel(row, sample).map(|kernel| {
        let (dispatch, shown) = (screen.dispatch.clone(), lines(&kernel));
        html! {
            <details>
                <summary>{"Kernel that reproduces it"}</summary>
                <pre>{shown}</pre>
                <button onclick={move |_| output::copy(Comment { text: kernel.clone(), left_out: None }, "reproduce.cl", &dispatch)}>{"Copy kernel"}</button>
            </details>
        }
    });
    html! {
        <div class="sample">
            <dl>
                <dt>{"Case"}</dt><dd>{title}</dd>
                {values("Input", &sample.input, shape.map(|shape| shape.arguments()), digits)}
                {values("Result", &sample.result, shape.map(|shape| shape.results()), digits)}
                {values("Expected", &sample.expected, shape.map(|shape| shape.results()), digits)}
            </dl>
            {kernel}
        </div>
    }
}

fn samples(screen: &Screen, row: &PrecisionRow) -> Vec<Html> {
    let titled = |(case, form, shown): (Case, Form, &Sample)| {
        let title = match case {
            Case::Worst => "Worst error",
            Case::Violation => "Furthest beyond the limit",
            Case::SpecialValue => "Wrong special value",
        };
        let error = shown.ulp.map(|ulp| format!(", {ulp} ULP")).unwrap_or_default();
        sample(screen, row, format!("{title}{}{error}", form.suffix()), shown)
    };
    reproducer::cases(row).into_iter().map(titled).collect()
}

fn device(screen: &Screen, at: usize, column: &Column, cell: &Cell, row: Option<&PrecisionRow>) -> Html {
    html! {
        <li>
            <h3>{column::badge(at)}{text(&column.name)}{row.map(|row| html! { <span class="tag">{row.coverage.to_string()}</span> })}</h3>
            <p>{text(&cell.text)}</p>
            {row.map(|row| samples(screen, row)).unwrap_or_default()}
        </li>
    }
}

pub fn dialog(screen: &Screen) -> Option<Html> {
    let open = screen.view.open_row.as_ref()?;
    let table = screen.model.comparison.tables.get(open.table)?;
    let row = table.row(&open.key).filter(|row| row.section == Section::Precision)?;
    let measured: Vec<_> =
        table.columns.iter().map(|column| heat_map::measurement(screen.model.device(column)?, row)).collect();
    let devices = table.columns.iter().zip(&row.cells).zip(&measured).enumerate();
    let samples = html! {
        <ul class="samples">{for devices.map(|(at, ((column, cell), row))| device(screen, at, column, cell, *row))}</ul>
    };
    let fails_in_vectors = |row: &PrecisionRow| heat_map::telling_form(row).0 == Form::Vector;
    let at_fault = table.columns.iter().zip(&measured).filter(|(_, row)| row.is_some_and(fails_in_vectors));
    let at_fault = series(at_fault.map(|(column, _)| &column.name), 3);
    Some(html! {
        <Modal title={text(&format!("{}, {}", row.label, row.group))} class="function-dialog" onclose={screen.on(|()| Action::OpenRow(None))}>
            if at_fault.is_empty() {
                {plot::errors(table, &measured)}{samples}
            } else {
                <p class="fault">{text(&format!("On {at_fault} the vector form is beyond the limit. The plot below is of the scalar form, which is not."))}</p>
                {samples}{plot::errors(table, &measured)}
            }
            <p class="status" role="status">{screen.state.status.clone()}</p>
        </Modal>
    })
}
