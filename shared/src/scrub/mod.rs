//! Takes what identifies a person or a machine out of a report.

mod homes;
mod names;
mod replay;
mod run;
mod walk;

use crate::report::Report;
use regex_lite::{Captures, Regex};
use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;
use walk::Text;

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

static LOGIN: LazyLock<Regex> = LazyLock::new(|| pattern(r"://[^/\s@<]+@[\w.-]*"));
static PROMPT: LazyLock<Regex> = LazyLock::new(|| pattern(r"([A-Za-z_][\w.-]*)@([A-Za-z][\w.-]*)"));
/// As in `memcpy@GLIBC_2.14`.
static SYMBOL_VERSION: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[A-Z]+_[0-9]"));
/// ROCm's are 16 digits, and CUDA takes the start of one.
static UUID: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(GPU-|MIG-)([0-9a-f]{6,}(?:-[0-9a-f]+)*)")
});

/// Such a key of the registry is the same on every Windows machine, and a remedy may name it.
fn is_device_class(text: &str, found: &Captures) -> bool {
    text[..found.get(0).map_or(0, |all| all.start())].ends_with(r"\Control\Class\{")
}

/// Replaces home folders, user and host names and UUIDs. Scrubbing again changes nothing.
pub fn scrub(report: &mut Report, identity: &Identity) {
    let mut scrubber = Scrubber::new(identity);
    walk::each_text(report, &mut |text, kind| scrubber.patterns(text, kind));
    if identity.user.is_some() || identity.host.is_some() || !scrubber.users.is_empty() {
        walk::each_text(report, &mut |text, kind| scrubber.names(text, kind));
    }
}

/// The same for a text that is no part of a report.
pub fn scrub_text(text: &str, identity: &Identity) -> String {
    let (mut scrubber, mut text) = (Scrubber::new(identity), text.to_string());
    scrubber.patterns(&mut text, Text::Free);
    scrubber.names(&mut text, Text::Free);
    text
}

struct Scrubber<'a> {
    identity: &'a Identity,
    identifiers: HashMap<String, usize>,
    /// Those that home folders and prompts have given away.
    users: BTreeSet<String>,
}

impl<'a> Scrubber<'a> {
    fn new(identity: &'a Identity) -> Self {
        Self { identity, identifiers: HashMap::new(), users: BTreeSet::new() }
    }

    /// An ordinal keeps identity within the report and says nothing outside it.
    fn ordinal(&mut self, identifier: &str) -> String {
        let identifier = identifier.to_ascii_lowercase();
        if identifier.starts_with("id-") || identifier.chars().all(|c| c == '0' || c == '-') {
            return identifier;
        }
        let next = self.identifiers.len() + 1;
        format!("id-{}", self.identifiers.entry(identifier).or_insert(next))
    }

    fn patterns(&mut self, text: &mut String, kind: Text) {
        if kind == Text::Identifier {
            *text = self.ordinal(text);
            return;
        }
        if text.contains(['/', '\\']) {
            *text = homes::replace(text, self.identity.home.as_deref(), &mut self.users);
        }
        if text.contains('-') && (text.matches('-').nth(3).is_some() || text.contains("GPU-") || text.contains("MIG-"))
        {
            let ordinal = |found: &Captures| match (found.get(1), found.get(2)) {
                (Some(prefix), Some(digits)) => prefix.as_str().to_string() + &self.ordinal(digits.as_str()),
                _ if is_device_class(text, found) => found[0].to_string(),
                _ => self.ordinal(&found[0]),
            };
            *text = UUID.replace_all(text, ordinal).into_owned();
        }
        if kind == Text::Free && text.contains('@') {
            *text = LOGIN.replace_all(text, "://<user>@<host>").into_owned();
            let anonymous = |found: &Captures| {
                if SYMBOL_VERSION.is_match(&found[2]) {
                    return found[0].to_string();
                }
                self.users.insert(found[1].into());
                "<user>@<host>".into()
            };
            *text = PROMPT.replace_all(text, anonymous).into_owned();
        }
    }

    fn names(&self, text: &mut String, kind: Text) {
        if kind != Text::Free {
            return;
        }
        *text = names::replace_folders(text, |folder| self.users.contains(folder), "<user>");
        if let Some(user) = &self.identity.user {
            *text = names::replace(text, user, "<user>");
        }
        if let Some(host) = &self.identity.host {
            *text = names::replace(text, host, "<host>");
            *text = names::replace(text, host.split('.').next().unwrap_or(host), "<host>");
        }
    }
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
            ("/home/CORP/ann/x.cl", "~/x.cl"),
            ("/home/corp.example.com/ann /home/john.doe/src", "~ ~/src"),
            ("in /users/ann/a, /u/ann/b and /home1/01234/ann/c", "in ~/a, ~/b and ~/c"),
            ("PATH:/gpfs/fs1/home/a/ann/lib:/usr/lib/u/x", "PATH:~/lib:/usr/lib/u/x"),
            ("/home/ann/src/users/list.h", "~/src/users/list.h"),
            ("cannot open /mnt/c/Users/José García for reading", "cannot open ~ for reading"),
            ("'/mnt/c/Users/Ann de O'Brien/x.cl'", "'~/x.cl'"),
            (r"C:\\Users\\ANN\\AppData", r"~\\AppData"),
            ("/home/ann/x and /scratch/ann/y", "~/x and /scratch/<user>/y"),
            ("/run/media/ann/disk/x.cl", "~/disk/x.cl"),
            ("https://bob:pw@host/x", "https://<user>@<host>/x"),
            ("GPU-4b2c1a9f8d3e6f7a,GPU-25025533-96b7,GPU-XX", "GPU-id-1,GPU-id-2,GPU-XX"),
            ("undefined reference to clRetainDevice@OPENCL_1.2", "undefined reference to clRetainDevice@OPENCL_1.2"),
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
    fn names_that_drivers_and_systems_have_too_go_only_as_a_person_s_folder() {
        let identity =
            Identity { home: Some("/home/nvidia".into()), user: Some("nvidia".into()), host: Some("linux".into()) };
        let system = "/etc/OpenCL/vendors/nvidia.icd /usr/lib/x86_64-linux-gnu/nvidia/libnvidia-opencl.so.1 x86_64-pc-linux-gnu nvidia";
        assert_eq!(scrubbed_output(system, &identity), system);
        assert_eq!(
            scrubbed_output("/home/nvidia/.cache/nvidia/x /data/nvidia/x", &identity),
            "~/.cache/nvidia/x /data/<user>/x"
        );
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
