//! Takes what identifies a person or a machine out of a report.

use crate::property::{self, Kind};
use crate::report::*;
use regex_lite::{Captures, Regex};
use std::collections::HashMap;
use std::sync::LazyLock;

/// What only the machine itself knows to be private. An import has none, and relies on patterns.
#[derive(Default)]
pub struct Identity {
    pub home: Option<String>,
    pub user: Option<String>,
    pub host: Option<String>,
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

static HOME: LazyLock<Regex> = LazyLock::new(|| {
    let windows = r#"[A-Za-z]:[\\/]+(?i:users)[\\/]+(?:[^\\/:"'\n]+([\\/])|[^\\/:"'\s]+)"#;
    pattern(&format!(r#"{windows}|(?:/var|/export|/mnt/[a-z])?/(?:home|Users)/[^/:"'\s]+"#))
});
static PROMPT: LazyLock<Regex> = LazyLock::new(|| pattern(r"[A-Za-z_][\w.-]*@[A-Za-z][\w.-]*"));
static UUID: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"));

/// Replaces home folders, user and host names and UUIDs. Scrubbing again changes nothing.
pub fn scrub(report: &mut Report, identity: &Identity) {
    let mut scrubber = Scrubber { identity, identifiers: HashMap::new() };
    for platform in &mut report.platforms {
        scrubber.answers(&mut platform.answers);
        platform.devices_failure.iter_mut().for_each(|failure| scrubber.failure(failure));
        platform.devices.iter_mut().for_each(|device| scrubber.device(device));
    }
    scrubber.setup(report);
    for line in report.source.lines.iter_mut().flat_map(|lines| &mut lines.kept) {
        scrubber.text(line);
    }
}

struct Scrubber<'a> {
    identity: &'a Identity,
    identifiers: HashMap<String, usize>,
}

impl Scrubber<'_> {
    /// An ordinal keeps identity within the report and says nothing outside it.
    fn ordinal(&mut self, identifier: &str) -> String {
        let identifier = identifier.to_ascii_lowercase();
        if identifier.starts_with("id-") || identifier.chars().all(|c| c == '0' || c == '-') {
            return identifier;
        }
        let next = self.identifiers.len() + 1;
        format!("id-{}", self.identifiers.entry(identifier).or_insert(next))
    }

    /// For text in which a bare user or host name would be a coincidence, such as a device's name.
    fn patterns(&mut self, text: &mut String) {
        if let Some(home) = self.identity.home.as_deref().filter(|home| home.len() > 1) {
            *text = replace_word(text, home.trim_end_matches(['/', '\\']), "~");
        }
        if text.contains(['/', '\\']) {
            *text = HOME.replace_all(text, "~$1").into_owned();
        }
        if text.matches('-').nth(3).is_some() {
            *text = UUID.replace_all(text, |uuid: &Captures| self.ordinal(&uuid[0])).into_owned();
        }
    }

    fn text(&mut self, text: &mut String) {
        self.patterns(text);
        if text.contains('@') {
            *text = PROMPT.replace_all(text, "<user>@<host>").into_owned();
        }
        // "root" is everyone's, and too common a word to replace.
        if let Some(user) = self.identity.user.as_deref().filter(|user| *user != "root") {
            *text = replace_word(text, user, "<user>");
        }
        if let Some(host) = &self.identity.host {
            *text = replace_word(text, host, "<host>");
            *text = replace_word(text, host.split('.').next().unwrap_or(host), "<host>");
        }
    }

    fn texts<'t>(&mut self, texts: impl IntoIterator<Item = &'t mut String>) {
        texts.into_iter().for_each(|text| self.text(text));
    }

    fn failure(&mut self, failure: &mut Failure) {
        match failure {
            Failure::Error { log, .. } => self.texts(log),
            Failure::System { message: text } | Failure::Crashed { how: text, .. } => self.text(text),
            Failure::BadReply { detail: text } | Failure::WrongResult { detail: text } => self.patterns(text),
            Failure::Unsupported { reason } | Failure::Skipped { reason } => self.patterns(reason),
            Failure::TimedOut { .. } => {}
        }
    }

    fn attempts<'t, T: 't>(&mut self, attempts: impl IntoIterator<Item = &'t mut Attempt<T>>) {
        for attempt in attempts {
            if let Attempt::Failed(failure) = attempt {
                self.failure(failure);
            }
        }
    }

    fn trace(&mut self, Trace { incidents, output, libraries }: &mut Trace) {
        incidents.iter_mut().for_each(|incident| self.failure(&mut incident.failure));
        self.text(output);
        self.texts(libraries);
    }

    fn answers(&mut self, answers: &mut Answers) {
        for (name, value) in &mut answers.properties {
            let is_identifier = property::find(name).is_some_and(|row| matches!(row.kind, Kind::Identifier(_)));
            match value {
                Value::Text(text) if is_identifier => *text = self.ordinal(text),
                Value::Text(text) => self.patterns(text),
                Value::Names(names) => names.iter_mut().for_each(|name| self.patterns(name)),
                Value::Versioned(entries) => entries.iter_mut().for_each(|entry| self.patterns(&mut entry.name)),
                _ => {}
            }
        }
        answers.errors.values_mut().for_each(|failure| self.failure(failure));
    }

    // Every field is named here and in `setup`, so that a new one cannot be forgotten.
    fn device(&mut self, device: &mut Device) {
        let Device {
            hidden: _,
            answers,
            context,
            opengl_sharing,
            image_formats,
            checks,
            behaviour,
            interpolation,
            speed,
            programs,
            precision,
        } = device;
        self.answers(answers);
        self.attempts(context.iter_mut().chain(opengl_sharing));
        self.attempts(speed.values_mut());
        for UserProgram { options, source_digest: _, build } in programs.values_mut() {
            self.text(options);
            match build {
                Attempt::Ok(build) => self.texts(&mut build.log),
                Attempt::Failed(failure) => self.failure(failure),
            }
        }
        self.attempts(image_formats.values_mut());
        self.attempts(checks.values_mut());
        self.attempts(behaviour.values_mut());
        self.attempts(interpolation.values_mut());
        for row in precision {
            let failures =
                row.scalar.failure.iter_mut().chain(row.vector.iter_mut().flat_map(|form| &mut form.failure));
            failures.for_each(|failure| self.failure(failure));
            self.texts(row.sweep.iter_mut().flat_map(|sweep| &mut sweep.fallback_reason));
        }
    }

    fn setup(&mut self, report: &mut Report) {
        let Report {
            format: _,
            version: _,
            label: _,
            source: _,
            host: _,
            system,
            loader,
            drivers,
            application,
            platforms: _,
        } = report;
        if let Some(system) = system {
            self.texts(system.environment.values_mut().chain(&mut system.groups));
            for access in system.device_nodes.iter_mut().chain(&mut system.cache_folders) {
                self.texts([&mut access.path].into_iter().chain(&mut access.group));
            }
            self.texts(system.unregistered_drivers.iter_mut().map(|driver| &mut driver.path));
            self.texts(system.headers.iter_mut().map(|header| &mut header.path));
        }
        if let Some(Loader { failure, path, vendors_folder, shadows, layers, .. }) = loader {
            failure.iter_mut().for_each(|failure| self.failure(failure));
            self.texts(path.iter_mut().chain(vendors_folder).chain(shadows).chain(layers));
        }
        for Driver { registration: _, registered_at, library, path, package: _, state, trace } in drivers {
            self.texts([registered_at, library].into_iter().chain(path));
            if let DriverState::NotLoadable { failure } | DriverState::NoPlatform { failure: Some(failure) } = state {
                self.failure(failure);
            }
            self.trace(trace);
        }
        if let Some(ApplicationView { failure, default_platform, null_platform, load_errors, trace }) = application {
            failure.iter_mut().for_each(|failure| self.failure(failure));
            default_platform.iter_mut().chain(null_platform.values_mut()).for_each(|text| self.patterns(text));
            let scrubbed = std::mem::take(load_errors).into_iter().map(|(mut library, mut error)| {
                self.texts([&mut library, &mut error]);
                (library, error)
            });
            *load_errors = scrubbed.collect();
            self.trace(trace);
        }
    }
}

/// Replaces `word` where it is not part of a longer one: a user "ann" leaves "channel" alone.
fn replace_word(text: &str, word: &str, replacement: &str) -> String {
    let is_inner = |neighbour: Option<char>| neighbour.is_some_and(|c| c.is_alphanumeric() || c == '<');
    // A path may follow an option directly, as in -I/scratch/ann.
    let is_path = word.starts_with('/');
    let (mut result, mut copied) = (String::new(), 0);
    for (start, _) in text.match_indices(word).filter(|_| !word.is_empty()) {
        let (before, end) = (&text[..start], start + word.len());
        let starts_word = !is_inner(before.chars().next_back()) || (is_path && before.ends_with("-I"));
        if starts_word && !is_inner(text[end..].chars().next()) {
            result.extend([&text[copied..start], replacement]);
            copied = end;
        }
    }
    result + &text[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::*;

    fn scrubbed_output(output: &str, identity: &Identity) -> String {
        let mut report = changed(|report| report.drivers[0].trace.output = output.into());
        scrub(&mut report, identity);
        let once = report.clone();
        scrub(&mut report, identity);
        assert_eq!(report, once);
        report.drivers.remove(0).trace.output
    }

    #[test]
    fn homes_of_every_system_go_without_being_known() {
        for (text, expected) in [
            ("/home/ann/.cache/pocl/x.cl:1:2", "~/.cache/pocl/x.cl:1:2"),
            ("-I/Users/ann/src", "-I~/src"),
            (r"C:\Users\Ann Lee\AppData\x.cl", r"~\AppData\x.cl"),
            ("/mnt/c/Users/ann/x", "~/x"),
            ("ann@lab-7:~$ clinfo", "<user>@<host>:~$ clinfo"),
            ("Core(TM) i5 CPU @ 2.20GHz", "Core(TM) i5 CPU @ 2.20GHz"),
        ] {
            assert_eq!(scrubbed_output(text, &Identity::default()), expected);
        }
    }

    #[test]
    fn known_names_go_as_whole_words() {
        let identity =
            Identity { home: Some("/nfs/u7".into()), user: Some("ann".into()), host: Some("lab7.example".into()) };
        let text = "-I/nfs/u7/x /nfs/u77 /scratch/ann/channel on lab7";
        assert_eq!(scrubbed_output(text, &identity), "-I~/x /nfs/u77 /scratch/<user>/channel on <host>");
    }

    #[test]
    fn equal_uuids_get_equal_ordinals_everywhere() {
        let (first, second) = ("25025533-96b7-a066-82cd-4d31bb3bf954", "35025533-96b7-a066-82cd-4d31bb3bf954");
        let devices = [first, second, first].map(|uuid| device("GPU", &[("CL_DEVICE_UUID_KHR", uuid.into())]));
        let mut report = machine(vec![platform("Acme", devices.into())]);
        report.system.as_mut().unwrap().environment.insert("CUDA_VISIBLE_DEVICES".into(), format!("GPU-{second}"));
        scrub(&mut report, &Identity::default());
        let ids: Vec<_> = report.devices().map(|at| at.device.answers.text("CL_DEVICE_UUID_KHR").unwrap()).collect();
        assert_eq!(ids, ["id-1", "id-2", "id-1"]);
        assert_eq!(report.variable("CUDA_VISIBLE_DEVICES"), Some("GPU-id-2"));
    }
}
