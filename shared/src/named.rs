//! Reports with what they are called.

use crate::report::{DeviceKind, Report, file_name};
use crate::scrub::{Identity, scrub_text};
use crate::words::brief_name;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::sync::Arc;

/// A report with what it is called.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Named {
    pub name: String,
    pub report: Arc<Report>,
}

impl Named {
    /// By its label, or else by its file.
    pub fn new(file: &str, report: Report) -> Self {
        Self { name: report.label.clone().unwrap_or_else(|| file.into()), report: report.into() }
    }

    /// Whether its file is called as the probe calls them all.
    #[doc(hidden)]
    pub fn has_default_name(&self) -> bool {
        self.report.label.is_none() && file_name(&self.name).starts_with("opencl-report-")
    }

    /// Calls it after the device that a program used, or would likely use.
    #[doc(hidden)]
    pub fn name_after_device(&mut self) {
        let report = &self.report;
        let used = report.run.iter().flat_map(|run| &run.chosen).map(|device| device.name.as_str()).next();
        let likeliest = report.devices().min_by_key(|at| (!at.is_visible(), at.device.kind() != Some(DeviceKind::Gpu)));
        if let Some(device) = used.or(likeliest.map(|at| at.device.name())) {
            // Slashes would be taken for folders.
            self.name = brief_name(device).replace(['/', '\\'], " ");
        }
    }

    fn short_name(&self) -> &str {
        if self.report.label.is_some() { &self.name } else { file_name(&self.name) }
    }
}

/// File names without their folders, as long as that tells them apart.
pub(crate) fn distinct_names(reports: &[Named]) -> Vec<String> {
    let mut sharing: HashMap<&str, usize> = HashMap::new();
    reports.iter().for_each(|named| *sharing.entry(named.short_name()).or_default() += 1);
    let mut used: HashMap<&str, usize> = HashMap::new();
    let names = reports.iter().map(|named| {
        let name = if sharing[named.short_name()] == 1 { named.short_name() } else { &named.name };
        let uses = used.entry(name).and_modify(|uses| *uses += 1).or_insert(1);
        if *uses == 1 { name.into() } else { format!("{name} ({uses})") }
    });
    names.collect()
}

/// For whatever is passed on: cuts each path to the shortest end that tells it from the others, without a home folder.
pub fn drop_folders(reports: &mut [Named], identity: &Identity) {
    let mut unlabelled: Vec<_> = reports.iter_mut().filter(|named| named.report.label.is_none()).collect();
    let scrubbed = |named: &&mut Named| {
        let (folder, file) = named.name.split_at(named.name.len() - file_name(&named.name).len());
        scrub_text(folder, identity) + file
    };
    let paths: Vec<_> = unlabelled.iter().map(scrubbed).collect();
    // For each end of a path: the one path that has it, or none where several do.
    let mut owners: HashMap<&str, Option<&str>> = HashMap::new();
    for path in &paths {
        for end in ends(path) {
            owners.entry(end).or_insert(Some(path)).take_if(|owner| owner != path);
        }
    }
    for (named, path) in unlabelled.iter_mut().zip(&paths) {
        named.name = ends(path).find(|end| owners[end].is_some()).unwrap_or(path).into();
    }
}

/// "c", "b/c" and "a/b/c".
fn ends(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices(['/', '\\']).map(|(at, _)| &path[at + 1..]).chain([path])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::healthy;

    fn shared_names(paths: &[&str]) -> Vec<String> {
        let mut reports: Vec<_> = paths.iter().map(|path| Named::new(path, healthy())).collect();
        drop_folders(&mut reports, &Identity { home: Some("/nfs/u7".into()), ..Identity::default() });
        distinct_names(&reports)
    }

    #[test]
    fn only_the_folders_that_tell_files_apart_stay() {
        assert_eq!(
            shared_names(&["/srv/x/old/r.json", "/srv/x/new/r.json", "/srv/s.json"]),
            ["old/r.json", "new/r.json", "s.json"]
        );
        assert_eq!(shared_names(&["/home/ann/r.json", "/home/bob/r.json"]), ["r.json", "r.json (2)"]);
        assert_eq!(
            shared_names(&["/nfs/u7/r.json", "r.json", r"C:\Users\Ann Lee\x\r.json"]),
            ["~/r.json", "r.json", r"x\r.json"]
        );
    }
}
