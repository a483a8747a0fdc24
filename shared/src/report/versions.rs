//! The versions of the format: which one a report needs, and how an older one is brought up to date.

use super::{Report, SourceKind};
use serde_json::Value;
use std::borrow::Cow;

/// The newest format version that this release reads.
pub const FORMAT_VERSION: u32 = 2;

/// Rewrites a report of the version before, so that it reads as one of `to`.
struct Migration {
    to: u32,
    apply: fn(&mut Value),
}

/// In order. A version that only adds, as 2 does, needs none.
const MIGRATIONS: &[Migration] = &[];

/// The JSON of a report of this version, in today's shape.
pub(crate) fn upgraded(json: &str, version: u32) -> serde_json::Result<Cow<'_, str>> {
    migrated(json, version, MIGRATIONS)
}

fn migrated<'a>(json: &'a str, version: u32, migrations: &[Migration]) -> serde_json::Result<Cow<'a, str>> {
    let due = &migrations[migrations.partition_point(|migration| migration.to <= version)..];
    if due.is_empty() {
        return Ok(json.into());
    }
    let mut report: Value = serde_json::from_str(json)?;
    for migration in due {
        (migration.apply)(&mut report);
        report["version"] = migration.to.into();
    }
    Ok(report.to_string().into())
}

impl Report {
    /// The lowest version that holds it, so that as many releases as possible open it.
    #[doc(hidden)]
    pub fn lowest_version(&self) -> u32 {
        let needs_2 = !self.source.pending.is_empty()
            || self.source.kind == SourceKind::Log
            || !self.clues.is_empty()
            || self.run.is_some()
            || self.replay.is_some()
            || self.system.iter().any(|system| !system.not_looked_at.is_empty())
            || self.loader.iter().any(|loader| !loader.passes_over.is_empty())
            || self.devices().any(|at| at.device.programs.values().any(|program| program.uses.is_some()))
            || self.devices().any(|at| at.device.precision.iter().any(|row| !row.other_widths.is_empty()))
            || self.drivers.iter().any(|driver| driver.after_system_cxx.is_some());
        let needed = if needs_2 { 2 } else { 1 };
        // Only their writer knows what its additions need.
        if self.additions.is_empty() { needed } else { needed.max(self.version) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::*;
    use crate::report::PendingCall;
    use crate::spellings::Activity;

    #[test]
    fn a_report_climbs_only_the_steps_above_its_version() {
        let steps = [
            Migration { to: 2, apply: |report| report["b"] = report["a"].take() },
            Migration { to: 4, apply: |report| report["c"] = report["b"].take() },
        ];
        let from = |version| migrated(r#"{"a":1,"b":2}"#, version, &steps).unwrap();
        assert_eq!(from(1), r#"{"a":null,"b":null,"c":1,"version":4}"#);
        assert_eq!(from(3), r#"{"a":1,"b":null,"c":2,"version":4}"#);
        assert_eq!(from(4), r#"{"a":1,"b":2}"#);
    }

    #[test]
    fn version_2_is_written_only_where_it_is_needed() {
        let mut report = Report { version: 2, ..healthy() };
        assert!(report.to_json_line().contains(r#""version":1,"#));
        report.source.pending.push(PendingCall::new(None, &Activity::StartUp, "clGetPlatformIDs".into()));
        assert!(report.to_json().contains(r#""version": 2,"#));
    }
}
