//! The comparison of the reports as they are arranged, and the rows that a view shows of it.

use crate::state::Loaded;
use crate::view::{Arrangement, FindingRef, View};
use clscope_shared::compare::{Column, Comparison, Layout, Named, Place, Row, Section, Table, TableKind, Topic};
use clscope_shared::findings::Finding;
use clscope_shared::math::FloatType;
use clscope_shared::page::Saved;
use clscope_shared::render::{Listing, Scope, SearchIndex};
use clscope_shared::report::{Device, Mode};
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
    /// Whether the user has chosen the devices.
    pub is_chosen: bool,
    search_index: OnceCell<SearchIndex>,
}

pub fn type_and_mode(row: &Row) -> Option<(FloatType, &Mode)> {
    match &row.topic {
        Topic::Precision(float, mode) => Some((*float, mode)),
        _ => None,
    }
}

impl Model {
    pub fn new(loaded: &[Loaded], arrangement: &Arrangement) -> Self {
        let Arrangement { order, removed, names, devices, baseline } = arrangement;
        let mut shown: Vec<_> = loaded.iter().filter(|own| !removed.contains(&own.number)).collect();
        shown.sort_by_key(|own| order.iter().position(|listed| *listed == own.number).unwrap_or(order.len()));
        let renamed = |own: &&Loaded| {
            let mut named = own.named.clone();
            if let Some(name) = names.get(&own.number) {
                // As a label, it is not shortened like a path.
                Arc::make_mut(&mut named.report).label = Some(name.clone());
                named.name.clone_from(name);
            }
            named
        };
        let reports: Vec<_> = shown.iter().map(renamed).collect();
        let numbers: Vec<_> = shown.iter().map(|own| own.number).collect();
        let layout = Layout {
            devices: devices.iter().filter_map(|place| position(&numbers, *place)).collect(),
            baseline: baseline.and_then(|place| position(&numbers, place)),
            keeps_order: order.iter().any(|number| numbers.contains(number)),
        };
        let comparison = Comparison::laid_out(&reports, &layout);
        let sections: BTreeSet<_> =
            comparison.tables.iter().flat_map(Table::sections).map(|(section, _)| section).collect();
        Self {
            reports,
            numbers,
            sections: sections.into_iter().collect(),
            is_comparing: comparison.tables.iter().any(|table| table.subjects() > 1),
            is_chosen: !layout.devices.is_empty(),
            comparison,
            search_index: OnceCell::new(),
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
        self.comparison.tables.iter().rev().find_map(|table| Some((table, table.column_of(place)?)))
    }

    pub fn search_index(&self) -> &SearchIndex {
        self.search_index.get_or_init(|| SearchIndex::of(&self.comparison))
    }

    /// One report's replay compares its devices on the Program tab alone.
    pub fn compares(&self, section: Option<Section>) -> bool {
        let counts =
            |table: &Table| table.kind != TableKind::Replay || section.is_none_or(|own| own == Section::Program);
        self.comparison.tables.iter().any(|table| table.subjects() > 1 && counts(table))
    }

    pub fn scope(&self, view: &View) -> Scope {
        if self.compares(self.section(view)) && !view.shows_all_rows { Scope::Differences } else { Scope::Everything }
    }

    /// `None` on the first tab.
    pub fn section(&self, view: &View) -> Option<Section> {
        view.tab.filter(|section| self.sections.contains(section))
    }

    /// The difference whose rows the view shows.
    pub fn finding(&self, view: &View) -> Option<&Finding> {
        let FindingRef { id, nth } = view.finding.as_ref()?;
        self.comparison.differences.iter().filter(|own| own.id == id).nth(*nth)
    }

    pub fn refer_to(&self, finding: &Finding) -> Option<FindingRef> {
        let nth =
            self.comparison.differences.iter().filter(|own| own.id == finding.id).position(|own| own == finding)?;
        Some(FindingRef { id: finding.id.into(), nth })
    }

    /// The rows of all tabs.
    pub fn listings(&self, view: &View) -> Vec<Listing<'_>> {
        if view.is_searching() {
            self.search_index().find(&self.comparison, &view.query)
        } else {
            Listing::within(&self.comparison, self.scope(view), view.open_row.as_ref())
        }
    }

    /// The type and mode of the heat map: the wanted ones, as far as the listings have them.
    pub fn heat_map<'a>(view: &View, listings: &[Listing<'a>]) -> Option<(FloatType, &'a Mode)> {
        let rows = listings.iter().flat_map(|listing| listing.shown.iter().chain(&listing.hidden));
        rows.filter_map(|row| type_and_mode(row))
            .min_by_key(|(float, mode)| (Some(*float) != view.float, *float, Some(*mode) != view.mode.as_ref(), *mode))
    }

    /// Those of the `listings` that are on the screen.
    pub fn on_screen<'a>(&'a self, view: &View, listings: &[Listing<'a>]) -> Vec<Listing<'a>> {
        if let Some(finding) = self.finding(view) {
            return Listing::of_rows(&self.comparison, &finding.rows);
        }
        let section = self.section(view);
        let own = listings.iter().filter(|listing| section.is_none_or(|section| listing.section == section));
        match Self::heat_map(view, listings).filter(|_| section == Some(Section::Precision)) {
            Some((float, mode)) => {
                own.map(|listing| listing.narrowed_to(&Topic::Precision(float, mode.clone()))).collect()
            }
            None => own.cloned().collect(),
        }
    }

    /// What a saved page holds. Removed reports are left out, and the others have their names.
    pub fn saved(&self, view: &View, needs: Option<String>) -> Saved {
        let mut view = view.clone().renumbered(|number| self.numbers.iter().position(|own| *own == number));
        view.arrangement.names.clear();
        Saved { reports: self.reports.clone(), view: view.fragment(), needs }
    }
}

fn position(numbers: &[usize], place: Place) -> Option<Place> {
    Some(Place { report: numbers.iter().position(|number| *number == place.report)?, ..place })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reading::read;
    use crate::state::tests::{file, loaded, view_of};
    use clscope_shared::page;

    fn arranged(devices: &[&str], fragment: &str) -> (Model, View) {
        let state = loaded(devices.iter().enumerate().map(|(at, device)| file(&format!("r{at}"), device)).collect());
        let view = view_of(&state, fragment);
        (Model::new(&state.reports, &view.arrangement), view)
    }

    fn columns(model: &Model) -> (Vec<&str>, usize) {
        let table = &model.comparison.tables[1];
        (table.columns.iter().map(|column| column.name.as_str()).collect(), table.baseline)
    }

    #[test]
    fn the_odd_one_leads_against_the_majority_until_the_user_says_otherwise() {
        let with = |fragment| arranged(&["A", "A", "A", "B"], fragment).0;
        assert_eq!(columns(&with("")), (vec!["r3", "r0 (+2 alike)"], 1));
        assert_eq!(columns(&with("baseline=3")).1, 0);
        assert_eq!(columns(&with("order=0-1-2-3")), (vec!["r0 (+2 alike)", "r3"], 0));
    }

    #[test]
    fn a_saved_page_shows_the_same_columns_and_needs_without_the_removed_report() {
        let (model, view) = arranged(&["A", "B", "C"], "removed=0&order=2-1&name=2.AMD/new&baseline=1.0.0");
        let saved = model.saved(&view, Some("[[need]]\nprecision = 'fp64'".into()));
        let state = loaded(vec![read("page", &page::fill(r#"<script id="clscope-saved"></script>"#, &saved).unwrap())]);
        assert_eq!(columns(&Model::new(&state.reports, &state.view.arrangement)), (vec!["AMD/new", "r1"], 1));
        assert_eq!(state.needs.map(|needs| needs.text), saved.needs);
    }
}
