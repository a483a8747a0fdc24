//! The comparison of the reports as they are arranged, with what is needed to search and order it.

use crate::view::{Arrangement, View};
use clscope_shared::compare::{Column, Comparison, Named, Place, Row, Section, Table};
use clscope_shared::page::Saved;
use clscope_shared::report::Device;
use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::sync::Arc;

pub struct Model {
    /// The reports that are shown, in their order. The comparison's places index this.
    pub reports: Vec<Named>,
    /// For each of them, its number in the state and the view.
    pub numbers: Vec<usize>,
    pub comparison: Comparison,
    pub sections: Vec<Section>,
    /// Whether any table has more than one machine or device.
    pub is_comparing: bool,
    /// By table and row, in lower case.
    searchable: OnceCell<Vec<Vec<String>>>,
}

impl Model {
    pub fn new(loaded: &[Named], arrangement: &Arrangement) -> Self {
        let Arrangement { order, removed, names, devices } = arrangement;
        let mut numbers: Vec<_> = (0..loaded.len()).filter(|number| !removed.contains(number)).collect();
        numbers.sort_by_key(|number| order.iter().position(|listed| listed == number).unwrap_or(order.len()));
        let renamed = |number: &usize| {
            let mut named = loaded[*number].clone();
            if let Some(name) = names.get(number) {
                // As a label, it is not shortened like a path.
                Arc::make_mut(&mut named.report).label = Some(name.clone());
                named.name.clone_from(name);
            }
            named
        };
        let reports: Vec<_> = numbers.iter().map(renamed).collect();
        let chosen: Vec<_> = devices.iter().filter_map(|place| position(&numbers, *place)).collect();
        let mut comparison =
            if chosen.is_empty() { Comparison::of(&reports) } else { Comparison::of_devices(&reports, &chosen) };
        // The odd ones lead only until the user has ordered the columns.
        if chosen.is_empty() && !order.is_empty() {
            comparison.tables.iter_mut().for_each(Table::order_by_report);
        }
        let sections: BTreeSet<_> =
            comparison.tables.iter().flat_map(Table::sections).map(|(section, _)| section).collect();
        let is_comparing = comparison.tables.iter().any(|table| table.subjects() > 1);
        Self {
            reports,
            numbers,
            comparison,
            sections: sections.into_iter().collect(),
            is_comparing,
            searchable: OnceCell::new(),
        }
    }

    /// A place of the comparison, as the view spells it.
    pub fn numbered(&self, place: Place) -> Place {
        Place { report: self.numbers[place.report], ..place }
    }

    pub fn device(&self, column: &Column) -> Option<&Device> {
        column.places[0].resolve(&self.reports)?.device
    }

    /// The table and column of a place that the view spells.
    pub fn find_column(&self, place: Place) -> Option<(&Table, usize)> {
        let place = position(&self.numbers, place)?;
        let mut tables = self.comparison.tables.iter();
        tables.find_map(|table| Some((table, table.columns.iter().position(|column| column.places.contains(&place))?)))
    }

    /// The column that the others are marked against: the chosen one, or else the one that stands for the most.
    pub fn baseline(&self, table: &Table, view: &View) -> usize {
        let chosen = view.baseline.and_then(|place| position(&self.numbers, place));
        let rank = |column: &Column| {
            let has_report = |chosen: Place| column.places.iter().any(|place| place.report == chosen.report);
            (
                chosen.is_some_and(|chosen| column.places.contains(&chosen)),
                chosen.is_some_and(has_report),
                column.places.len(),
            )
        };
        (0..table.columns.len()).rev().max_by_key(|column| rank(&table.columns[*column])).unwrap_or(0)
    }

    pub fn searchable(&self) -> &[Vec<String>] {
        self.searchable.get_or_init(|| {
            self.comparison.tables.iter().map(|table| table.rows.iter().map(searchable_text).collect()).collect()
        })
    }

    /// The rows of a table that have every word of the query in their label, name or values.
    pub fn matches(&self, table: usize, query: &str) -> Vec<&Row> {
        let query = query.to_lowercase();
        let words: Vec<_> = query.split_whitespace().collect();
        let rows = self.comparison.tables[table].rows.iter().enumerate();
        rows.filter(|(at, _)| words.iter().all(|word| self.searchable()[table][*at].contains(word)))
            .map(|(_, row)| row)
            .collect()
    }

    /// What a saved page holds. Removed reports are left out, so the view is renumbered.
    pub fn saved(&self, view: &View) -> Saved {
        let renumber = |place: Place| position(&self.numbers, place);
        let is_ordered = !view.arrangement.order.is_empty();
        let arrangement = Arrangement {
            order: (0..self.numbers.len()).filter(|_| is_ordered).collect(),
            devices: view.arrangement.devices.iter().copied().filter_map(renumber).collect(),
            ..Arrangement::default()
        };
        let view = View { arrangement, baseline: view.baseline.and_then(renumber), ..view.clone() };
        Saved { reports: self.reports.clone(), view: view.fragment() }
    }
}

fn position(numbers: &[usize], place: Place) -> Option<Place> {
    Some(Place { report: numbers.iter().position(|number| *number == place.report)?, ..place })
}

fn searchable_text(row: &Row) -> String {
    // A precision cell's detail is a sample in hexadecimal, which would match nearly anything.
    let details =
        row.cells.iter().filter(|_| row.section != Section::Precision).filter_map(|cell| cell.detail.as_deref());
    let values: BTreeSet<_> = row.cells.iter().map(|cell| cell.text.as_str()).chain(details).collect();
    [&*row.key, &row.label, &row.group].into_iter().chain(values).collect::<Vec<_>>().join("\n").to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::tests::file;
    use crate::state::{Action, State};

    fn model(devices: &[&str], view: &View) -> Model {
        let mut state = State::default();
        state.apply(Action::Load(
            devices.iter().enumerate().map(|(at, device)| file(&format!("r{at}"), device)).collect(),
        ));
        Model::new(&state.reports, &view.arrangement)
    }

    fn column_names(model: &Model) -> Vec<&str> {
        model.comparison.tables[1].columns.iter().map(|column| column.name.as_str()).collect()
    }

    #[test]
    fn the_odd_one_leads_against_the_majority_until_the_user_says_otherwise() {
        let (devices, view) = (["A", "A", "A", "B"], View::default());
        let automatic = model(&devices, &view);
        assert_eq!(column_names(&automatic), ["r3", "r0 (+2 alike)"]);
        assert_eq!(automatic.baseline(&automatic.comparison.tables[1], &view), 1);
        assert_eq!(automatic.baseline(&automatic.comparison.tables[1], &View::parse("baseline=3")), 0);
        assert_eq!(column_names(&model(&devices, &View::parse("order=0-1-2-3"))), ["r0 (+2 alike)", "r3"]);
    }

    #[test]
    fn a_saved_page_shows_the_same_columns_without_the_removed_report() {
        let view = View::parse("removed=0&order=2-1&name=2.AMD/new&baseline=1.0.0");
        let saved = model(&["A", "B", "C"], &view).saved(&view);
        let view = View::parse(&saved.view);
        let reopened = Model::new(&saved.reports, &view.arrangement);
        assert_eq!(column_names(&reopened), ["AMD/new", "r1"]);
        assert_eq!(reopened.baseline(&reopened.comparison.tables[1], &view), 1);
    }

    #[test]
    fn a_search_needs_every_word_in_any_case() {
        let model = model(&["Acme", "Other"], &View::default());
        assert_eq!(model.matches(1, "ACME cl_device")[0].key, "CL_DEVICE_NAME");
        assert!(model.matches(1, "acme absent").is_empty());
    }
}
