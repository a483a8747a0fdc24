//! The outcome of `probe check`.

use super::inert::{LONGEST_MARKDOWN, inert};
use super::printable;
use super::text::{BOLD, styled};
use crate::needs::{MachineCheck, NeedCheck, Outcome};
use anstyle::AnsiColor;

/// What a machine's outcome comes to, to follow its name.
pub fn needs_verdict(machine: &MachineCheck) -> &'static str {
    match machine.outcome {
        Outcome::Met => "has a device that meets every need",
        Outcome::Unknown => "may meet the needs: the report does not say enough",
        Outcome::Unmet if machine.devices.is_empty() => "has no OpenCL device",
        Outcome::Unmet => "has no device that meets every need",
    }
}

fn line(need: &NeedCheck) -> String {
    format!(
        "{}: {}{}",
        need.need,
        need.found,
        need.remedy.as_ref().map(|remedy| format!(". What to do: {remedy}")).unwrap_or_default()
    )
}

pub fn needs_text(machines: &[MachineCheck]) -> String {
    let mark = |outcome: Outcome| {
        let colour = [AnsiColor::Green, AnsiColor::Yellow, AnsiColor::Red][outcome as usize];
        styled(colour.on_default(), &format!("{:7}", outcome.to_string()))
    };
    let mut text = String::new();
    for machine in machines {
        text += &format!("{} {}\n", styled(BOLD, &machine.report), needs_verdict(machine));
        for device in &machine.devices {
            text += &format!("  {} {}\n", mark(device.outcome), styled(BOLD, &device.device));
            text.extend(
                device.needs.iter().map(|need| format!("    {} {}\n", mark(need.outcome), printable(&line(need)))),
            );
        }
    }
    text
}

/// With the devices and needs whose outcome `is_told`.
pub(super) fn machine_markdown(machine: &MachineCheck, is_told: fn(Outcome) -> bool) -> String {
    let mut text = format!("- {} {}\n", inert(&machine.report), needs_verdict(machine));
    for device in machine.devices.iter().filter(|device| is_told(device.outcome)) {
        text += &format!("  - **{}:** {}\n", device.outcome, inert(&device.device));
        let needs = device.needs.iter().filter(|need| is_told(need.outcome));
        text.extend(needs.map(|need| format!("    - **{}:** {}\n", need.outcome, inert(&line(need)))));
    }
    text
}

pub fn needs_markdown(machines: &[MachineCheck]) -> String {
    let mut text: String = machines.iter().map(|machine| machine_markdown(machine, |_| true)).collect();
    if text.len() > LONGEST_MARKDOWN {
        text.truncate(text[..text.floor_char_boundary(LONGEST_MARKDOWN - 100)].rfind('\n').unwrap_or(0));
        text += "\n\nThe rest was left out to fit a comment.\n";
    }
    text
}
