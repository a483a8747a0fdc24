//! A program that crashed, hung, or gave up although no call had failed.

use super::{Finding, Kind, Severity, devices, ended};
use crate::math::FloatType;
use crate::report::{Device, Ending, Question, Report, Run};
use crate::spellings::RunKey;
use crate::words::{count, series};

pub const CRASHED: Kind = Kind { id: "program-crashed", when: "It died of a signal, or ended inside an OpenCL call." };
pub const HUNG: Kind =
    Kind { id: "program-hung", when: "It was stopped, or still ran, after 2 seconds or more in one OpenCL call." };
pub const GAVE_UP: Kind = Kind {
    id: "program-gave-up",
    when: "It exited with an error, and no failing call explains that. The finding says how far it had come.",
};

const STALL_SECONDS: f64 = 2.0;
/// Channel orders that programs often want, and that OpenCL does not promise.
const OPTIONAL_ORDERS: [&str; 2] = ["R", "RG"];

/// " in clFinish, with kernel blur in flight".
fn whereabouts(run: &Run) -> String {
    let calls = series(run.in_progress.iter().map(|pending| &pending.call), 2);
    let launching = run.in_progress.iter().filter_map(|pending| pending.kernel.as_ref());
    let kernels = series(launching.chain(&run.in_flight), 3);
    match (calls.is_empty(), kernels.is_empty()) {
        (false, false) => format!(" in {calls}, with kernel {kernels} in flight"),
        (false, true) => format!(" in {calls}"),
        (true, false) => format!(" outside any OpenCL call, with kernel {kernels} in flight"),
        (true, true) => " outside any OpenCL call".into(),
    }
}

fn progress(run: &Run) -> Vec<String> {
    let chosen = (!run.chosen.is_empty()).then(|| format!("On {}", devices(&run.chosen)));
    let done = format!(
        "{} after {} and {}",
        ended(run),
        count(run.builds.len(), "build"),
        count(run.launches as usize, "launch")
    );
    let messages = run.messages.iter().take(3).map(|message| format!("The driver said: {message}"));
    [done].into_iter().chain(chosen).chain(messages).collect()
}

pub fn hung(run: &Run) -> Option<Finding> {
    let was_cut_short = run.ending.is_none() || run.stopped_by.is_some();
    (was_cut_short && !run.in_progress.is_empty() && run.stalled_seconds >= STALL_SECONDS).then(|| {
        let title = format!("{} had waited {:.0} s{} when it {}", run.program, run.stalled_seconds, whereabouts(run), run.ending_text());
        let remedy = "If that is longer than it should take, look for a loop that never ends, a barrier that not every work-item reaches, \
                      or an event that is never completed.";
        HUNG.with(Severity::Warning, title).evidence(progress(run)).remedy(remedy).shown_in_run(RunKey::Ending)
    })
}

pub fn crashed(run: &Run) -> Option<Finding> {
    let is_killed = matches!(run.ending, Some(Ending::Killed { .. }));
    // A script turns its child's signal into an exit status.
    (run.has_failed() && (is_killed || !run.in_progress.is_empty())).then(|| {
        let remedy = if !run.in_flight.is_empty() {
            "On a CPU driver, a kernel that goes outside a buffer kills the process. Oclgrind finds such accesses."
        } else if run.in_progress.is_empty() {
            "OpenCL may have no part in it. A debugger shows where it happened."
        } else {
            "A bad pointer from the program or a fault in the driver can do this. Try another driver, and a debugger."
        };
        let finding = CRASHED.with(Severity::Error, format!("{}{}", ended(run), whereabouts(run)));
        finding.evidence(progress(run)).remedy(remedy).shown_in_run(RunKey::Ending)
    })
}

fn missing_orders(device: &Device) -> Vec<String> {
    let Some(formats) = device.image_formats.get("2D read").and_then(|formats| formats.ok()) else { return Vec::new() };
    let is_missing = |order: &&str| formats.iter().all(|format| format.split(' ').next() != Some(order));
    OPTIONAL_ORDERS.into_iter().filter(is_missing).map(|order| format!("CL_{order}")).collect()
}

pub fn gave_up(report: &Report, run: &Run) -> Option<Finding> {
    run.has_failed().then_some(())?;
    let device = run.chosen.first().and_then(|chosen| report.find_device(chosen)).map(|at| at.device);
    let (program, chosen) = (&run.program, devices(&run.chosen));
    let orders = device.map(missing_orders).unwrap_or_default();
    let asked_about_double = matches!(&run.last_question, Some(Question::Property { name })
        if ["CL_DEVICE_EXTENSIONS", FloatType::F64.config_property()].contains(&name.as_str()));
    let compare = "Watch it on a machine where it works too, and compare the two reports.";
    let (title, remedy) = if run.drivers.iter().all(|driver| driver.platforms.is_empty()) {
        (format!("{program} failed, and got no OpenCL platform"), "The findings about the machine say why.")
    } else if run.chosen.is_empty() && run.offered.len() > 1 {
        (
            format!(
                "{program} was offered {}, and failed without choosing one: {}",
                count(run.offered.len(), "device"),
                devices(&run.offered)
            ),
            "Some programs refuse to guess. Name the platform and the device in its options, or register only one driver.",
        )
    } else if run.chosen.is_empty() && !run.offered.is_empty() {
        (format!("{program} was offered {}, and failed without using it", devices(&run.offered)), compare)
    } else if run.last_question == Some(Question::ImageFormats) && !orders.is_empty() {
        (
            format!(
                "{program} failed after asking for the image formats of {chosen}, which has no {} images",
                orders.join(" or ")
            ),
            compare,
        )
    } else if asked_about_double
        && run.builds.is_empty()
        && device.is_some_and(|device| device.computes_in(FloatType::F64) == Some(false))
    {
        (
            format!("{program} failed after asking for the features of {chosen}, which has no double precision (fp64)"),
            compare,
        )
    } else {
        (format!("{}, and no OpenCL call explains that", ended(run)), compare)
    };
    let meaning = "No OpenCL call failed that would explain it, so its own message is the better guide.";
    Some(
        GAVE_UP
            .with(Severity::Warning, title)
            .meaning(meaning)
            .evidence(progress(run))
            .remedy(remedy)
            .shown_in_run(RunKey::Ending),
    )
}
