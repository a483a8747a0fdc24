//! A run's builds, from the journal.

use super::format::{Fact, Origin};
use super::journal::Journal;
use super::kernels::MOST_KERNELS;
use super::naming::{call_name, device, hexadecimal};
use crate::source::without_source;
use clscope_shared::report::{BuildOrigin, RunBuild, significant};
use clscope_shared::words::shortened;
use std::collections::{BTreeSet, HashMap};

const LONGEST_OPTIONS: usize = 4000;

/// Each with the hash of what it was built from.
pub fn builds(journal: &Journal) -> Vec<(RunBuild, u64)> {
    let mut kernels: HashMap<u64, BTreeSet<String>> = HashMap::new();
    for entry in &journal.entries {
        if let Fact::KernelMade { name, program } = &entry.fact {
            kernels.entry(*program).or_default().insert(name.clone());
        }
    }
    let (mut builds, mut places) = (Vec::<(RunBuild, u64)>::new(), HashMap::new());
    for entry in &journal.entries {
        let Fact::Build { build } = &entry.fact else { continue };
        let hash = build.origin.as_ref().map_or(0, Origin::hash);
        // Logs of equal builds differ in the names of temporary files.
        let place = *places
            .entry((hash, &build.options, &build.device.name, &build.device.platform, build.code))
            .or_insert(builds.len());
        if place == builds.len() {
            let origin = match build.origin {
                Some(Origin::Source { .. }) => BuildOrigin::Source,
                Some(Origin::Binary { .. }) => BuildOrigin::Binary,
                Some(Origin::Intermediate { .. }) => BuildOrigin::SpirV,
                Some(Origin::Linked { .. }) => BuildOrigin::Linked,
                Some(Origin::BuiltIn { .. }) => BuildOrigin::BuiltIn,
                None => BuildOrigin::Unknown,
            };
            let made = kernels.get(&hash).filter(|_| build.code == 0).into_iter().flatten();
            let own = RunBuild {
                call: call_name(build.call),
                origin,
                digest: hexadecimal(hash),
                options: shortened(build.options.trim(), LONGEST_OPTIONS),
                device: device(&build.device),
                code: build.code,
                log: without_source(&build.log),
                kernels: made.take(MOST_KERNELS).cloned().collect(),
                ..RunBuild::default()
            };
            builds.push((own, hash));
        }
        let own = &mut builds[place].0;
        (own.count, own.last) = (own.count.saturating_add(entry.count), own.last.max(entry.last));
        own.seconds = significant(own.seconds + entry.nanoseconds as f64 / 1e9, 3);
    }
    builds
}
