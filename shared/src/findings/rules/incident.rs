//! Drivers that crash, exit or hang.

use super::{Finding, Kind, Severity};
use crate::known::windows::how_to_unregister;
use crate::report::{Driver, Failure, Report, Trace};
use crate::spellings::{Activity, Os};

const CRASHED: Kind =
    Kind { id: "driver-crashed", when: "A driver killed its process, by a signal or by calling `exit`." };
const HUNG: Kind = Kind { id: "driver-hung", when: "A driver call did not return within `--timeout`." };
pub const KINDS: &[Kind] = &[CRASHED, HUNG];

fn remedy(report: &Report, driver: Option<&Driver>) -> String {
    let unregister = match (report.os(), driver) {
        (Os::MacOs, None) => return "The driver is part of macOS, so update that.".into(),
        (Os::Windows, Some(driver)) => how_to_unregister(driver),
        _ => "remove its registration".into(),
    };
    format!("Update or reinstall that driver. If you do not need it, {unregister}.")
}

pub fn find(report: &Report) -> Vec<Finding> {
    let mut findings = Vec::new();
    let kills_every_program =
        report.application.as_ref().and_then(|view| view.failure.as_ref()).is_some_and(Failure::is_fatal);
    for driver in &report.drivers {
        let at_start = driver
            .trace
            .incidents
            .iter()
            .any(|incident| matches!(incident.activity(), Activity::StartUp | Activity::ListingDevices));
        let effect = (kills_every_program && at_start)
            .then(|| "It takes every OpenCL program with it, whichever driver that wants.".into());
        findings.extend(of_trace(
            &format!("The driver {}", driver.name()),
            &driver.trace,
            effect.into_iter().chain([driver.origin()]).collect(),
            &remedy(report, Some(driver)),
        ));
    }
    if let Some(view) =
        report.application.as_ref().filter(|_| findings.is_empty() && super::conflict::clash(report).is_none())
    {
        findings.extend(of_trace("A driver", &view.trace, Vec::new(), &remedy(report, None)));
    }
    findings
}

fn of_trace(who: &str, trace: &Trace, context: Vec<String>, remedy: &str) -> Vec<Finding> {
    let of_kind = |(kind, hung): (Kind, bool)| {
        let incidents: Vec<_> = trace
            .incidents
            .iter()
            .filter(|incident| matches!(incident.failure, Failure::TimedOut { .. }) == hung)
            .collect();
        let lines = incidents.iter().map(|incident| format!("During {}: {}", incident.during, incident.failure));
        let printed =
            trace.output.lines().rfind(|line| !line.trim().is_empty()).map(|line| format!("It last printed: {line}"));
        let finding = kind.with(Severity::Error, format!("{who} {}", incidents.first()?.failure));
        let remedy = if hung { format!("{remedy} If it is only slow, raise --timeout.") } else { remedy.into() };
        Some(finding.evidence(context.iter().cloned().chain(printed).chain(lines)).remedy(remedy))
    };
    [(CRASHED, false), (HUNG, true)].into_iter().filter_map(of_kind).collect()
}

#[cfg(test)]
mod tests {
    use super::super::{fires, quiet};
    use crate::fixtures::*;
    use crate::report::*;

    #[test]
    fn a_crash_or_hang_counts_and_mere_output_does_not() {
        let suffering = |failure| {
            changed(|report| report.drivers[0].trace.incidents.push(Incident { during: "a query".into(), failure }))
        };
        let crash = suffering(Failure::Crashed { call: "clGetDeviceInfo".into(), how: "SIGSEGV".into() });
        assert_eq!(fires(&crash, "driver-crashed").title, "The driver libAcme.so crashed in clGetDeviceInfo (SIGSEGV)");
        fires(&suffering(Failure::TimedOut { call: "clBuildProgram".into(), seconds: 1.0 }), "driver-hung");
        quiet(&changed(|report| report.drivers[0].trace.output = "error: noise".into()));
    }
}
