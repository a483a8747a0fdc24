//! The loaded reports and the view, and every way in which they change.

use crate::view::{Arrangement, View};
use clscope_shared::compare::{Named, Place};
use clscope_shared::findings::RowRef;
use clscope_shared::import;
use clscope_shared::needs::Needs;
use std::rc::Rc;

/// A file's name, and its content or the reason why it gave none.
pub type Reading = (String, Result<Content, String>);

pub enum Content {
    Reports(Vec<Named>),
    Needs(Needs),
}

pub fn read(name: &str, text: &str) -> Reading {
    let content = if Needs::is_meant(name) {
        Needs::parse(text).map(Content::Needs).map_err(|error| error.to_string())
    } else {
        import::read_text(name, text).map(Content::Reports).map_err(|error| error.to_string())
    };
    (name.into(), content)
}

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub file: String,
    pub cause: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialog {
    Reports,
    /// The column that shows this place; by place, since columns move while it is open.
    Column(Place),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    /// Only ever added to, so a report's index names it for good.
    pub reports: Vec<Named>,
    pub needs: Option<Needs>,
    pub problems: Vec<Problem>,
    pub view: View,
    pub dialog: Option<Dialog>,
    /// How often "Show more" was pressed since the view changed.
    pub extra_pages: usize,
    /// What the last button did.
    pub status: Option<&'static str>,
}

pub enum Action {
    Load(Vec<Reading>),
    DismissProblems,
    RemoveNeeds,
    Show(View),
    /// Back, Forward or a link.
    Navigate(View),
    Search(String),
    OpenRow(Option<RowRef>),
    ShowMore,
    SetDialog(Option<Dialog>),
    SetStatus(Option<&'static str>),
    Rename(usize, String),
    Remove(Vec<usize>),
    ToggleDevice(Place),
}

impl State {
    pub fn apply(&mut self, action: Action) {
        let before = self.view.with(|view| view.open_row = None);
        match action {
            Action::Load(readings) => self.load(readings),
            Action::DismissProblems => self.problems.clear(),
            Action::RemoveNeeds => self.needs = None,
            Action::Show(view) => self.view = view,
            Action::Navigate(view) => (self.view, self.dialog) = (view, None),
            Action::Search(query) => (self.view.query, self.view.open_row) = (query, None),
            Action::OpenRow(row) => self.view.open_row = row,
            Action::ShowMore => self.extra_pages += 1,
            Action::SetDialog(dialog) => self.dialog = dialog,
            Action::SetStatus(status) => self.status = status,
            Action::Rename(report, name) if name.trim().is_empty() => _ = self.view.arrangement.names.remove(&report),
            Action::Rename(report, name) => _ = self.view.arrangement.names.insert(report, name.trim().into()),
            Action::Remove(reports) => self.remove(&reports),
            Action::ToggleDevice(place) => {
                let devices = &mut self.view.arrangement.devices;
                match devices.iter().position(|chosen| *chosen == place) {
                    Some(at) => _ = devices.remove(at),
                    None => devices.push(place),
                }
                self.dialog.take_if(|dialog| *dialog == Dialog::Column(place));
            }
        }
        if self.view.with(|view| view.open_row = None) != before {
            self.extra_pages = 0;
        }
    }

    fn load(&mut self, readings: Vec<Reading>) {
        let known = self.reports.len();
        self.problems.clear();
        for (file, outcome) in readings {
            match outcome {
                Ok(Content::Reports(reports)) => self.reports.extend(reports),
                // They are shown on the first screen.
                Ok(Content::Needs(needs)) => (self.needs, self.view.tab) = (Some(needs), None),
                Err(cause) => self.problems.push(Problem { file, cause }),
            }
        }
        if self.reports.len() > known {
            // A fragment that outlived a reload speaks of other reports than the new ones.
            let Arrangement { order, removed, names, devices } = &mut self.view.arrangement;
            order.retain(|report| *report < known);
            removed.retain(|report| *report < known);
            names.retain(|report, _| *report < known);
            self.view.baseline.take_if(|place| place.report >= known);
            // With chosen devices, a new report would not show at all.
            devices.clear();
            self.view.open_row = None;
        }
    }

    fn remove(&mut self, reports: &[usize]) {
        self.view.arrangement.removed.extend(reports);
        self.view.arrangement.devices.retain(|place| !reports.contains(&place.report));
        self.view.open_row = None;
        let is_empty = (0..self.reports.len()).all(|report| self.view.arrangement.removed.contains(&report));
        self.dialog.take_if(|dialog| is_empty || *dialog != Dialog::Reports);
    }
}

impl yew::Reducible for State {
    type Action = Action;

    fn reduce(mut self: Rc<Self>, action: Action) -> Rc<Self> {
        Rc::make_mut(&mut self).apply(action);
        self
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// A report with one device.
    pub fn file(name: &str, device: &str) -> Reading {
        let devices = format!(r#"[{{"properties": {{"CL_DEVICE_NAME": "{device}"}}}}]"#);
        read(name, &format!(r#"{{"format": "clscope", "version": 1, "platforms": [{{"devices": {devices}}}]}}"#))
    }

    #[test]
    fn a_bad_file_is_named_and_the_others_load() {
        let mut state = State::default();
        state.apply(Action::Load(vec![file("a.json", "A"), read("empty.json", ""), file("a.json", "B")]));
        assert_eq!(state.reports.len(), 2);
        assert_eq!(state.problems, [Problem { file: "empty.json".into(), cause: "it is empty".into() }]);
    }

    #[test]
    fn a_stale_fragment_neither_hides_nor_renames_a_new_report() {
        let mut state = State { view: View::parse("tab=checks&removed=0&name=0.old&baseline=0"), ..State::default() };
        state.apply(Action::Load(vec![file("a.json", "A")]));
        assert_eq!(state.view.fragment(), "tab=checks");
    }

    #[test]
    fn removing_a_report_drops_its_chosen_devices() {
        let mut state = State::default();
        state.apply(Action::Load(vec![file("a.json", "A"), file("b.json", "B")]));
        state.apply(Action::Show(View::parse("devices=0.0.0-1.0.0")));
        state.apply(Action::Remove(vec![0]));
        assert_eq!(state.view.fragment(), "removed=0&devices=1.0.0");
    }
}
