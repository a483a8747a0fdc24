//! A loader with nothing behind it.

use super::{Finding, Kind, Severity};
use crate::known::errors::PLATFORM_NOT_FOUND;
use crate::known::runtimes::{IN_CONDA, IN_WSL};
use crate::known::windows;
use crate::report::{Clue, Driver, DriverState, Report, Sandbox, SourceKind};
use crate::spellings::Os;
use crate::words::count;

const NO_DRIVER: Kind = Kind {
    id: "no-driver",
    when: "The loader finds no platform, or a program in a ticket got none. A warning if the ticket also shows platforms.",
};
pub const KINDS: &[Kind] = &[NO_DRIVER];

const INSTALL: &str = "Install your GPU vendor's OpenCL driver, or PoCL (pocl-opencl-icd) to run on the CPU.";
const NO_PLATFORM: &str = "Programs get CL_PLATFORM_NOT_FOUND_KHR (-1001)";

pub fn is_said_by_a_program(report: &Report) -> bool {
    report.clues.contains(&Clue::NoPlatform) || report.failed_calls().any(|failed| failed.code == PLATFORM_NOT_FOUND)
}

/// The variable that turns the loader away from the system's registrations, with its value.
fn redirection(report: &Report) -> Option<(&'static str, &str)> {
    let is_read = |name: &&str| {
        report.loader.as_ref().is_some_and(|loader| loader.reads_variables.iter().any(|read| read == name))
    };
    let mut names = ["OCL_ICD_VENDORS", "OPENCL_VENDOR_PATH"].into_iter().filter(is_read);
    names.find_map(|name| Some((name, report.variable(name).filter(|value| !value.is_empty())?)))
}

fn of_a_program(report: &Report) -> Finding {
    let said = report
        .failed_calls()
        .find(|failed| failed.code == PLATFORM_NOT_FOUND)
        .map_or("A program says that it finds no platform".into(), ToString::to_string);
    if report.platforms.is_empty() {
        let finding = NO_DRIVER.with(Severity::Error, "The loader finds no OpenCL driver");
        return finding
            .evidence([said])
            .remedy(format!("{INSTALL} A container needs the driver's .icd file in /etc/OpenCL/vendors. {IN_CONDA}"));
    }
    let title = format!(
        "One run in this text got no platform, although another shows {}",
        count(report.platforms.len(), "platform")
    );
    let in_conda = if report.is_windows() { "" } else { IN_CONDA };
    let remedy = format!(
        "If both are from one machine at one time, they ran as other users, in other sandboxes, or with other loaders or variables. Run `probe` where the failing one runs. {in_conda}"
    );
    NO_DRIVER.with(Severity::Warning, title).evidence([said]).remedy(remedy.trim_end())
}

pub fn find(report: &Report) -> Option<Finding> {
    if is_said_by_a_program(report) && (report.source.kind == SourceKind::Log || !report.platforms.is_empty()) {
        return Some(of_a_program(report));
    }
    let has_no_loader = report.loader.as_ref().is_some_and(|loader| loader.failure.is_some());
    let died =
        report.application.as_ref().and_then(|view| view.failure.as_ref()).is_some_and(|failure| failure.is_fatal());
    if !report.platforms.is_empty() || has_no_loader || died || !report.lists_everything() {
        return None;
    }
    let folder = report
        .loader
        .as_ref()
        .and_then(|loader| loader.vendors_folder.as_ref())
        .map(|folder| format!("The loader looks in {folder}"));
    let sandboxes = report
        .system
        .iter()
        .flat_map(|system| &system.sandboxes)
        .map(|sandbox| format!("This is inside {sandbox}, which may not see the host's drivers"));
    let evidence = [NO_PLATFORM.into()].into_iter().chain(folder).chain(sandboxes);
    let is_installed = report.system.as_ref().is_some_and(|system| !system.unregistered_drivers.is_empty());
    let install = match report.os() {
        Os::Windows => windows::INSTALL,
        Os::MacOs => "Apple's framework always has a platform, so use it in place of this loader.",
        Os::Other if report.is_inside(Sandbox::Wsl) => IN_WSL,
        Os::Other => INSTALL,
    };
    let is_disabled = |driver: &Driver| driver.state == DriverState::Disabled;
    let (title, remedy) = if let Some(first) = report.drivers.first().filter(|_| report.drivers.iter().all(is_disabled))
    {
        (
            "Every registered OpenCL driver is switched off".into(),
            format!("To switch {} on, make its value under {} a DWORD of 0.", first.name(), first.registered_at),
        )
    } else if !report.drivers.is_empty() {
        (
            "None of the registered OpenCL drivers works".into(),
            format!("Mend the fault that is named for each. Failing that: {install}"),
        )
    } else if let Some((name, value)) = redirection(report) {
        (
            format!("{name} sends the loader to {value}, where no driver is registered"),
            format!("Unset {name}, or point it at a folder with .icd files."),
        )
    } else if report.is_imported() {
        let remedy = format!(
            "{INSTALL} If one is installed, check that /etc/OpenCL/vendors has its .icd file, which containers often lack."
        );
        ("No OpenCL driver is registered with the loader, or none loads".into(), remedy)
    } else if is_installed && !report.is_inside(Sandbox::Wsl) {
        ("No OpenCL driver is registered, although one is installed".into(), super::unregistered::remedy(report))
    } else {
        ("No OpenCL driver is registered".into(), install.into())
    };
    Some(NO_DRIVER.with(Severity::Error, title).evidence(evidence).remedy(remedy))
}

#[cfg(test)]
mod tests {
    use super::super::fires;
    use super::*;
    use crate::fixtures::*;
    use crate::report::*;

    #[test]
    fn no_platform_counts_only_in_a_whole_report() {
        let mut report = machine(vec![]);
        assert_eq!(fires(&report, "no-driver").title, "No OpenCL driver is registered");
        report.source.completion = Completion::Truncated;
        assert_eq!(find(&report), None);
    }

    #[test]
    fn wsl_is_not_told_to_install_a_gpu_vendor_s_driver() {
        let mut report = machine(vec![]);
        report.system.as_mut().unwrap().sandboxes.push(Sandbox::Wsl);
        assert_eq!(fires(&report, "no-driver").remedy.unwrap(), IN_WSL);
    }
}
