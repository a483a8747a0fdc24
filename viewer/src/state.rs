//! The loaded reports and the view, and every way in which they change.

use crate::reading::{Content, Reading};
use crate::view::View;
use clscope_shared::compare::{Named, Place};
use clscope_shared::findings::RowRef;
use clscope_shared::needs::Needs;
use std::collections::HashSet;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// A reload brings it back.
    Page,
    Added,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Loaded {
    /// What the view calls it.
    pub number: usize,
    pub named: Named,
    pub origin: Origin,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LoadedNeeds {
    pub text: String,
    pub needs: Needs,
    pub origin: Origin,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub file: String,
    pub cause: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialog {
    Reports,
    /// For a browser that keeps the clipboard closed.
    Paste,
    /// The column that shows this place; by place, since columns move while it is open.
    Column(Place),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    /// Removed ones too, so that Back restores them.
    pub reports: Vec<Loaded>,
    pub needs: Option<LoadedNeeds>,
    /// The browser did not keep all that was added.
    pub is_at_risk: bool,
    pub problems: Vec<Problem>,
    pub view: View,
    pub dialog: Option<Dialog>,
    /// How often "Show more" was pressed since the view changed.
    pub extra_pages: usize,
    /// What the last button did.
    pub status: Option<String>,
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
    SetStatus(Option<String>),
    SetAtRisk(bool),
    Forget,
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
            Action::Search(query) => self.view = View { query, open_row: None, finding: None, ..self.view.clone() },
            Action::SetAtRisk(is_at_risk) => self.is_at_risk = is_at_risk,
            Action::Forget => *self = Self::default(),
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

    pub fn numbers(&self) -> Vec<usize> {
        self.reports.iter().map(|loaded| loaded.number).collect()
    }

    fn shown(&self) -> impl Iterator<Item = &Loaded> {
        self.reports.iter().filter(|loaded| !self.view.arrangement.removed.contains(&loaded.number))
    }

    fn load(&mut self, readings: Vec<Reading>) {
        let is_alone = readings.len() == 1 && self.shown().next().is_none();
        self.problems.clear();
        self.dialog.take_if(|dialog| *dialog == Dialog::Paste);
        for (file, content) in readings {
            match content.and_then(|content| self.add(content, Origin::Added)) {
                Ok(view) if is_alone => {
                    self.view = view.with(|view| view.arrangement.removed = self.view.arrangement.removed.clone())
                }
                Ok(_) => (self.view, self.dialog) = (self.view.first_screen(), None),
                Err(cause) => self.problems.push(Problem { file, cause }),
            }
        }
    }

    /// Gives the view that was saved with the content.
    pub fn add(&mut self, Content { saved, first_number: mut first }: Content, origin: Origin) -> Result<View, String> {
        if let Some(text) = saved.needs {
            self.set_needs(text, origin)?;
        }
        let (taken, added): (HashSet<_>, _) = (self.numbers().into_iter().collect(), saved.reports.len());
        while (first..first + added).any(|number| taken.contains(&number)) {
            first += added;
        }
        // A fragment may have outlived the reports that it speaks of.
        self.view.arrangement.removed.retain(|number| !(first..first + added).contains(number));
        let mut names: HashSet<_> = self.shown().map(|loaded| loaded.named.name.clone()).collect();
        for (mut named, number) in saved.reports.into_iter().zip(first..) {
            let name = named.name.clone();
            let mut uses = 1;
            while !names.insert(named.name.clone()) {
                uses += 1;
                named.name = format!("{name} ({uses})");
            }
            self.reports.push(Loaded { number, named, origin });
        }
        Ok(View::parse(&saved.view).renumbered(|at| (at < added).then(|| first + at)))
    }

    pub fn set_needs(&mut self, text: String, origin: Origin) -> Result<(), String> {
        let needs = Needs::parse(&text).map_err(|error| error.to_string())?;
        self.needs = Some(LoadedNeeds { text, needs, origin });
        Ok(())
    }

    fn remove(&mut self, reports: &[usize]) {
        self.view.arrangement.removed.extend(reports);
        self.view.arrangement.devices.retain(|place| !reports.contains(&place.report));
        self.view.open_row = None;
        let is_empty = self.shown().next().is_none();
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
    use crate::reading::{PASTED, read};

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

    pub fn loaded(readings: Vec<Reading>) -> State {
        let mut state = State::default();
        state.apply(Action::Load(readings));
        state
    }

    /// A view whose reports are numbered from 0 in the order in which they were loaded.
    pub fn view_of(state: &State, fragment: &str) -> View {
        View::parse(fragment).renumbered(|at| Some(state.reports.get(at)?.number))
    }

    fn names(state: &State) -> Vec<&str> {
        state.reports.iter().map(|loaded| loaded.named.name.as_str()).collect()
    }

    #[test]
    fn a_fragment_never_speaks_of_other_reports() {
        let earlier = loaded(vec![file("a.json", "A"), file("a.json", "A")]).numbers();
        let later = loaded(vec![file("a.json", "B"), file("b.json", "A")]).numbers();
        assert_eq!([earlier, later].concat().into_iter().collect::<HashSet<_>>().len(), 4);
    }

    #[test]
    fn a_new_report_opens_on_the_first_screen_and_is_not_hidden() {
        let mut state = loaded(vec![file("a.json", "A")]);
        let next = loaded(vec![file("b.json", "B")]).numbers()[0];
        state.view =
            view_of(&state, "tab=checks&search=x&devices=0.0.0").with(|view| view.arrangement.removed.push(next));
        state.apply(Action::Load(vec![file("b.json", "B")]));
        assert_eq!(state.view.fragment(), "");
    }

    #[test]
    fn reports_without_a_name_of_their_own_are_called_after_their_device_for_good() {
        let default_name = "opencl-report-20260101-120000.json";
        let state =
            loaded(vec![file(PASTED, "A/B"), file(default_name, "C"), file(PASTED, "C"), file("mine.json", "C")]);
        assert_eq!(names(&state), ["A B", "C", "C (2)", "mine.json"]);
    }

    #[test]
    fn removing_a_report_drops_its_chosen_devices() {
        let mut state = loaded(vec![file("a.json", "A"), file("b.json", "B")]);
        state.apply(Action::Show(view_of(&state, "devices=0.0.0-1.0.0")));
        state.apply(Action::Remove(vec![state.reports[0].number]));
        assert_eq!(state.view, view_of(&state, "removed=0&devices=1.0.0"));
    }
}
