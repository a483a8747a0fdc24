//! Why a watched program failed. Healthy programs make failing calls too, so only those that it did not get over count.

mod calls;
mod endings;

use super::failed_build::culprit;
use super::{Finding, Kind, Severity};
use crate::known::build_logs::diagnose;
use crate::report::{DriverState, Report, Run, RunBuild, RunDriver, file_name};
use crate::spellings::RunKey;
use crate::words::{series, shortened};

const NOT_SEEN: Kind = Kind { id: "program-not-seen", when: "A watched program was never seen to start OpenCL." };
const DRIVER_NOT_LOADED: Kind = Kind {
    id: "program-driver-not-loaded",
    when: "A driver did not load inside the program, and either it works for the probe or the program got no other.",
};
const BUILD_FAILED: Kind =
    Kind { id: "program-build-failed", when: "One of its builds failed, and it launched no kernel afterwards." };
pub const KINDS: &[Kind] =
    &[NOT_SEEN, DRIVER_NOT_LOADED, BUILD_FAILED, calls::FAILED, endings::CRASHED, endings::HUNG, endings::GAVE_UP];

/// Whether the finding only says where the program stopped, so that a run which works may know better.
pub fn is_a_guess(finding: &Finding) -> bool {
    finding.id == endings::GAVE_UP.id
}

/// The most telling comes first.
pub fn find(report: &Report) -> Vec<Finding> {
    let Some(run) = &report.run else { return Vec::new() };
    if run.processes == 0 {
        return not_seen(report, run).into_iter().collect();
    }
    let mut findings: Vec<_> =
        run.drivers.iter().filter_map(|driver| not_loaded(report, run, driver)).take(2).collect();
    findings.extend(endings::hung(run));
    findings.extend(failed_build(report, run).or_else(|| calls::culprit(report, run)));
    findings.extend(endings::crashed(run));
    if findings.iter().all(|finding| finding.severity != Severity::Error) {
        findings.extend(endings::gave_up(report, run));
    }
    findings.sort_by_key(|finding| finding.severity);
    findings
}

fn severity(run: &Run) -> Severity {
    if run.has_failed() { Severity::Error } else { Severity::Warning }
}

fn ended(run: &Run) -> String {
    format!("{} {}", run.program, run.ending_text())
}

fn not_seen(report: &Report, run: &Run) -> Option<Finding> {
    run.ending.as_ref()?;
    // A loader without a driver opens nothing, and so goes unseen.
    let finding = if report.drivers.is_empty() && report.lists_everything() {
        NOT_SEEN.with(Severity::Warning, format!("{} reached no OpenCL driver, and none is registered", run.program))
    } else {
        NOT_SEEN.with(Severity::Warning, format!("{} was not seen to use OpenCL", run.program))
    };
    let out_of_reach = if report.is_windows() {
        "32-bit, that restarts as administrator, that hands its work to a service or to a copy that already runs, or that uses a driver \
         without a loader. Run the probe on the process that computes."
    } else {
        "static, 32-bit or set-user-ID, that runs in a sandbox or another server process, that clears LD_PRELOAD, or that uses a \
         driver without a loader. Run the probe inside any sandbox, and on the process that computes."
    };
    let remedy = format!(
        "It may have ended earlier, found no loader, or have OpenCL turned off. The watcher also does not reach a program that is {out_of_reach}"
    );
    Some(finding.evidence([ended(run)]).remedy(remedy).shown_in_run(RunKey::Ending))
}

fn not_loaded(report: &Report, run: &Run, driver: &RunDriver) -> Option<Finding> {
    let message = driver.error.as_deref()?;
    let name = file_name(&driver.library);
    let probed = report.drivers.iter().find(|own| file_name(&own.library) == name);
    let works_alone = probed.is_some_and(|own| own.state == DriverState::Loaded);
    let has_no_other = run.drivers.iter().all(|other| other.platforms.is_empty());
    if !works_alone && !has_no_other {
        return None;
    }
    let between = |start: &str, end: &str| Some(message.split_once(start)?.1.split_once(end)?.0);
    let search_path = if report.is_windows() { "PATH" } else { "LD_LIBRARY_PATH" };
    let mut remedy = format!(
        "The program's own libraries or search path keep it from loading. Compare {search_path}, and what it bundles."
    );
    let because = match (message.split_once(": version `"), between("version `", "'")) {
        (Some((library, _)), Some(version)) => {
            let library = file_name(library);
            let stem = library.split(".so").next().unwrap_or(library);
            let own = probed.iter().flat_map(|own| &own.trace.libraries).find(|own| file_name(own).starts_with(stem));
            remedy = match own {
                Some(own) => format!(
                    "Start the program with LD_PRELOAD={own}, which is the copy that the driver gets by itself."
                ),
                None => format!("Give the program a newer {library}, as with LD_PRELOAD."),
            };
            format!("the program's {library} lacks {version}")
        }
        _ => shortened(message, 160),
    };
    if !works_alone {
        remedy = "It does not load for the probe either. The findings about the machine say what to do.".into();
    }
    let severity = if run.chosen.is_empty() { severity(run) } else { Severity::Warning };
    let finding =
        DRIVER_NOT_LOADED.with(severity, format!("The driver {name} does not load inside {}: {because}", run.program));
    Some(finding.evidence([message.into(), ended(run)]).remedy(remedy).shown_in_run(RunKey::Drivers))
}

fn failed_build(report: &Report, run: &Run) -> Option<Finding> {
    // A program may try other options or another source until one builds.
    let last_success = run.builds.iter().rposition(|build| build.code == 0 && !build.kernels.is_empty());
    let is_retried = |at: usize, build: &RunBuild| {
        let is_same =
            |later: &RunBuild| later.code == 0 && later.digest == build.digest && later.device == build.device;
        run.builds[at..].iter().any(is_same) || (last_success > Some(at) && !run.has_failed())
    };
    let is_fatal = |(at, build): &(usize, &RunBuild)| {
        build.code != 0
            && build.last == run.launches
            && !is_retried(*at, build)
            && (run.has_failed() || run.launches == 0)
    };
    let (number, build) = run.builds.iter().enumerate().rfind(is_fatal)?;
    let at = report.find_device(&build.device);
    let cause = diagnose(&build.log, at.map(|at| at.device));
    let errors = build.log.lines().filter(|line| line.contains("error"));
    let said = errors.clone().find_map(|line| Some(line.split_once("error: ")?.1));
    // PoCL puts the place after the word.
    let said =
        said.map(|said| said.split_once(": ").filter(|(place, _)| !place.contains(' ')).map_or(said, |(_, rest)| rest));
    let call = format!("{} gave {} ({})", build.call, crate::names::error_name(build.code), build.code);
    let why = match (&cause, said) {
        (Some(cause), _) => format!(", because {}", cause.because),
        (None, Some(said)) => format!(": \"{}\"", shortened(said, 140)),
        (None, None) => format!(": {call}"),
    };
    let finding = BUILD_FAILED
        .with(severity(run), format!("A kernel of {} does not build on {}{why}", run.program, build.device));
    let options = Some(format!("Options: {}", build.options)).filter(|_| !build.options.trim().is_empty());
    let finding = finding
        .evidence(errors.take(3).map(|line| format!("Build log: {line}")).chain([call, ended(run)]).chain(options));
    let finding = finding.shown_in_run(RunKey::Build(number + 1));
    let fallback = if run.has_succeeded() { " It may have gone on without OpenCL." } else { "" };
    Some(match cause {
        Some(cause) => finding.meaning(format!("{}{fallback}", culprit(cause.blame))).remedy(cause.remedy),
        None => {
            let meaning = crate::known::errors::meaning(Some(&build.call), build.code).filter(|_| build.log.is_empty());
            let advice = "Start with the log's first error. Compilers differ in what they let pass, so the same source may build elsewhere.";
            finding.remedy(format!("{}{fallback}", meaning.map_or(advice, |meaning| meaning.remedy)))
        }
    })
}

fn devices(devices: &[crate::report::RunDevice]) -> String {
    series(devices.iter().map(ToString::to_string), 2)
}

#[cfg(test)]
mod tests {
    use super::super::{fires, quiet};
    use crate::fixtures::*;
    use crate::report::*;

    fn fails(run: &mut Run) {
        run.ending = Some(Ending::Exited { status: 1 });
    }

    #[test]
    fn a_failing_call_counts_only_if_the_program_did_not_get_over_it() {
        let with = |call: &str, last, ending: fn(&mut Run)| {
            watched(|run| {
                run.failures.push(RunFailure { call: call.into(), code: -5, count: 1, last, ..RunFailure::default() });
                ending(run);
            })
        };
        fires(&with("clCreateBuffer", 4, fails), "program-call-failed");
        fires(&with("clFinish", 4, |_| {}), "program-call-failed");
        fires(&with("clCreateBuffer", 3, fails), "program-gave-up");
        fires(&with("clGetDeviceInfo", 4, fails), "program-gave-up");
        quiet(&with("clCreateBuffer", 4, |_| {}));
    }

    #[test]
    fn a_failed_build_counts_unless_kernels_ran_after_it() {
        let failed = |run: &mut Run, last| {
            run.builds.push(RunBuild { code: -11, digest: "other".into(), last, ..run.builds[0].clone() })
        };
        quiet(&watched(|run| failed(run, 0)));
        let fell_back = watched(|run| {
            (run.launches, run.kernels) = (0, Vec::new());
            failed(run, 0);
        });
        assert!(fires(&fell_back, "program-build-failed").remedy.unwrap().ends_with("without OpenCL."));
    }

    #[test]
    fn ctrl_c_on_a_busy_program_is_neither_a_crash_nor_a_hang() {
        let stopped = |stalled_seconds| {
            watched(|run| {
                (run.ending, run.stopped_by) =
                    (Some(Ending::Killed { signal: "SIGINT".into() }), Some("SIGINT".into()));
                run.in_progress.push(RunCall { call: "clFinish".into(), kernel: None });
                run.stalled_seconds = stalled_seconds;
            })
        };
        quiet(&stopped(0.1));
        fires(&stopped(9.0), "program-hung");
    }
}
