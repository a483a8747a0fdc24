//! What the user has chosen to look at, and its spelling as a URL fragment.

use clscope_shared::compare::{Place, Section};
use clscope_shared::findings::RowRef;
use clscope_shared::math::FloatType;
use clscope_shared::report::Mode;
use std::collections::BTreeMap;

/// Everything that changes the comparison. Reports go by their numbers, which a saved page counts from 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Arrangement {
    /// Reports that it does not list follow those that it does.
    pub order: Vec<usize>,
    /// They stay in memory, so that Back restores them.
    pub removed: Vec<usize>,
    pub names: BTreeMap<usize, String>,
    /// Empty while devices are paired automatically.
    pub devices: Vec<Place>,
    pub baseline: Option<Place>,
}

/// A difference, by its id and its place among those of that id.
#[derive(Clone, Debug, PartialEq)]
pub struct FindingRef {
    pub id: String,
    pub nth: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    /// `None` for the summary.
    pub tab: Option<Section>,
    pub query: String,
    pub shows_all_rows: bool,
    pub open_row: Option<RowRef>,
    /// The heat map's type and build mode; `None` for the first that there is.
    pub float: Option<FloatType>,
    pub mode: Option<Mode>,
    pub sorts_by_error: bool,
    /// The difference whose rows are shown in place of a tab.
    pub finding: Option<FindingRef>,
    pub arrangement: Arrangement,
}

fn write_place(place: &Place) -> String {
    let parts = [Some(place.report), place.platform, place.device];
    parts.iter().flatten().map(usize::to_string).collect::<Vec<_>>().join(".")
}

fn read_place(text: &str) -> Option<Place> {
    let mut parts = text.split('.').map_while(|part| part.parse().ok());
    Some(Place { report: parts.next()?, platform: parts.next(), device: parts.next() })
}

fn write_list<T>(items: &[T], write: impl Fn(&T) -> String) -> String {
    items.iter().map(write).collect::<Vec<_>>().join("-")
}

fn read_list<T>(text: &str, read: impl Fn(&str) -> Option<T>) -> Vec<T> {
    text.split('-').filter_map(read).collect()
}

impl View {
    /// Without the `#`. Defaults are left out.
    pub fn fragment(&self) -> String {
        let Self { tab, query, shows_all_rows, open_row, float, mode, sorts_by_error, finding, arrangement } = self;
        let Arrangement { order, removed, names, devices, baseline } = arrangement;
        let pairs = [
            ("tab", tab.map(Section::tab_name).unwrap_or_default().into()),
            ("search", query.clone()),
            ("rows", if *shows_all_rows { "all".into() } else { String::new() }),
            ("row", open_row.as_ref().map(|row| format!("{}.{}", row.table, row.key)).unwrap_or_default()),
            ("type", float.map(|float| float.to_string()).unwrap_or_default()),
            ("mode", mode.clone().map(String::from).unwrap_or_default()),
            ("sort", if *sorts_by_error { "error".into() } else { String::new() }),
            ("finding", finding.as_ref().map(|own| format!("{}.{}", own.nth, own.id)).unwrap_or_default()),
            ("baseline", baseline.as_ref().map(write_place).unwrap_or_default()),
            ("order", write_list(order, usize::to_string)),
            ("removed", write_list(removed, usize::to_string)),
            ("devices", write_list(devices, write_place)),
        ];
        form_urlencoded::Serializer::new(String::new())
            .extend_pairs(pairs.iter().filter(|(_, value)| !value.is_empty()))
            .extend_pairs(names.iter().map(|(report, name)| ("name", format!("{report}.{name}"))))
            .finish()
    }

    /// Ignores whatever it does not understand.
    pub fn parse(fragment: &str) -> Self {
        let numbered = |text: &str| text.split_once('.').and_then(|(at, rest)| Some((at.parse().ok()?, rest.into())));
        let mut view = Self::default();
        for (key, value) in form_urlencoded::parse(fragment.as_bytes()) {
            match &*key {
                "tab" => view.tab = Section::all().find(|section| section.tab_name() == value),
                "search" => view.query = value.into(),
                "rows" => view.shows_all_rows = value == "all",
                "row" => view.open_row = numbered(&value).map(|(table, key)| RowRef { table, key }),
                "type" => view.float = value.parse().ok(),
                "mode" => view.mode = value.parse().ok(),
                "sort" => view.sorts_by_error = value == "error",
                "finding" => view.finding = numbered(&value).map(|(nth, id)| FindingRef { id, nth }),
                "baseline" => view.arrangement.baseline = read_place(&value),
                "order" => view.arrangement.order = read_list(&value, |item| item.parse().ok()),
                "removed" => view.arrangement.removed = read_list(&value, |item| item.parse().ok()),
                "devices" => view.arrangement.devices = read_list(&value, read_place),
                "name" => view.arrangement.names.extend(numbered(&value)),
                _ => {}
            }
        }
        view
    }

    pub fn with(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut view = self.clone();
        change(&mut view);
        view
    }

    /// What is said of a report that gets no new number is dropped.
    pub fn renumbered(self, number: impl Fn(usize) -> Option<usize>) -> Self {
        let Arrangement { order, removed, names, devices, baseline } = self.arrangement;
        let place = |place: Place| Some(Place { report: number(place.report)?, ..place });
        let arrangement = Arrangement {
            order: order.into_iter().filter_map(&number).collect(),
            removed: removed.into_iter().filter_map(&number).collect(),
            names: names.into_iter().filter_map(|(report, name)| Some((number(report)?, name))).collect(),
            devices: devices.into_iter().filter_map(place).collect(),
            baseline: baseline.and_then(place),
        };
        Self { arrangement, ..self }
    }

    /// Without anything that would hide what a new report has to say.
    pub fn first_screen(&self) -> Self {
        let arrangement = Arrangement { devices: Vec::new(), ..self.arrangement.clone() };
        Self { arrangement, shows_all_rows: self.shows_all_rows, ..Self::default() }
    }

    pub fn is_searching(&self) -> bool {
        !self.query.trim().is_empty()
    }

    pub fn is_open(&self, table: usize, key: &str) -> bool {
        self.open_row.as_ref().is_some_and(|row| row.table == table && row.key == key)
    }

    /// Typing a search is one step of the history, not one for each letter.
    pub fn continues(&self, earlier: &Self) -> bool {
        !earlier.query.is_empty()
            && !self.query.is_empty()
            && *self == earlier.with(|view| view.query.clone_from(&self.query))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_view_survives_its_fragment() {
        let device = Place { report: 1, platform: Some(0), device: Some(2) };
        let view = View {
            tab: Some(Section::ImageFormats),
            query: "a&b=c #é".into(),
            shows_all_rows: true,
            open_row: Some(RowRef { table: 1, key: "check/cl-std-1.2".into() }),
            float: Some(FloatType::F64),
            mode: Some(Mode::MadEnable),
            sorts_by_error: true,
            finding: Some(FindingRef { id: "limits-differ".into(), nth: 2 }),
            arrangement: Arrangement {
                baseline: Some(Place { report: 3, platform: None, device: None }),
                order: vec![1, 0],
                removed: vec![2],
                names: [(0, "PoCL 3.1".into()), (1, "x-y".into())].into(),
                devices: vec![device, Place { report: 0, ..device }],
            },
        };
        assert_eq!(View::parse(&view.fragment()), view);
    }

    #[test]
    fn defaults_and_nonsense_are_the_empty_fragment() {
        assert_eq!(View::parse("row=x&order=a-b&baseline=.&name=&future=1").fragment(), "");
    }
}
