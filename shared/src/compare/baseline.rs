//! Which report the others are read against.

use super::{Place, Subject, Table};
use std::collections::HashSet;

pub(super) struct Baseline {
    chosen: Option<Place>,
    /// The reports that stand out, which make a poor baseline.
    odd: HashSet<usize>,
    /// The report that comes before the others.
    first: Option<usize>,
    /// Whether the others can be read as changes to it, which is not so between different machines.
    pub has_direction: bool,
}

impl Baseline {
    pub fn new(machines: &[Subject], chosen: Option<Place>, odd: HashSet<usize>) -> Self {
        let processors = machines.iter().filter_map(|machine| machine.report.host.as_ref()?.cpu.as_ref());
        let may_be_one_machine = processors.collect::<HashSet<_>>().len() <= 1;
        let is_dated = may_be_one_machine && machines.iter().all(|machine| machine.report.source.created.is_some());
        let usual = machines.iter().filter(|machine| !odd.contains(&machine.place.report));
        // RFC 3339 in UTC sorts as text.
        let first = usual.min_by_key(|machine| machine.report.source.created.as_ref().filter(|_| is_dated));
        let first = first.map(|machine| machine.place.report);
        Self { chosen, odd, first, has_direction: may_be_one_machine || chosen.is_some() }
    }

    /// The chosen column, or else the one that stands for the most, or else the first report's.
    pub fn column_in(&self, table: &Table) -> usize {
        let rank = |at: &usize| {
            let places = &table.columns[*at].places;
            let has_report = |report| places.iter().any(|place| place.report == report);
            (
                self.chosen.is_some_and(|chosen| places.contains(&chosen)),
                self.chosen.is_some_and(|chosen| has_report(chosen.report)),
                places.len(),
                self.first.is_some_and(has_report),
                !self.odd.contains(&places[0].report),
            )
        };
        (0..table.columns.len()).rev().max_by_key(rank).unwrap_or(0)
    }
}
