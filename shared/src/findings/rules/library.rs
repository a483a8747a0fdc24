//! Driver libraries that do not load, or give nothing, told apart by the system's own message.

use super::registration::has_stray_characters;
use super::unregistered::installed_copy;
use super::{Finding, Kind, Severity, cost_of_lost_driver};
use crate::known::runtimes::IN_WSL;
use crate::known::windows::how_to_unregister;
use crate::report::{Clue, Driver, DriverState, Failure, Registration, Report, Sandbox, file_name};
use crate::spellings::LoadError;

const MISSING: Kind = Kind { id: "library-missing", when: "A registered library does not exist." };
const ARCHITECTURE: Kind = Kind { id: "library-wrong-architecture", when: "It is for another processor or word size." };
const DEPENDENCY: Kind = Kind { id: "library-missing-dependency", when: "It needs a library that is not installed." };
const SYMBOL: Kind = Kind {
    id: "library-symbol-version",
    when: "It needs a newer version of a library than the process gets: always, or in C++ programs, which load the system's libstdc++ first.",
};
const NOT_LOADABLE: Kind =
    Kind { id: "library-not-loadable", when: "It does not load for another reason, such as its permissions." };
const NO_PLATFORM: Kind = Kind { id: "driver-no-platform", when: "It loads, but the loader gets no platform from it." };
pub const KINDS: &[Kind] = &[MISSING, ARCHITECTURE, DEPENDENCY, SYMBOL, NOT_LOADABLE, NO_PLATFORM];

const FOR_OTHER_PROGRAMS: &str =
    "That is harmless if it is there for 32-bit programs. Otherwise install the driver for this architecture.";
const REINSTALL: &str = "Reinstall the driver, or remove the registration if you do not need it.";

fn needs_newer_library(is_windows: bool) -> (Kind, String, &'static str) {
    let remedy = if is_windows {
        "An older DLL of the same name is found first, or Windows is too old for this driver. Reinstall the driver."
    } else {
        "An older copy of that library is found first. Take it out of LD_PRELOAD and LD_LIBRARY_PATH, or update it."
    };
    (SYMBOL, "needs a newer version of a library than this process gets".into(), remedy)
}

fn by_windows_s_code(driver: &Driver, error: LoadError, message: &str) -> (Kind, String, &'static str) {
    let culprit = message.split_once(": cannot open").map_or("another library", |(file, _)| file);
    match error {
        LoadError::WrongArchitecture => {
            (ARCHITECTURE, "is damaged, or built for another architecture".into(), FOR_OTHER_PROGRAMS)
        }
        LoadError::FunctionMissing => needs_newer_library(true),
        LoadError::NotFound if driver.path.is_some() => (
            DEPENDENCY,
            format!("needs {culprit}, which is missing"),
            "Reinstall the driver. A DLL whose name starts with VCRUNTIME or MSVCP comes with the Visual C++ Redistributable.",
        ),
        LoadError::NotFound => (MISSING, "is registered but not installed".into(), REINSTALL),
        LoadError::DidNotStart => (NOT_LOADABLE, "fails as it starts".into(), REINSTALL),
        LoadError::Other => {
            (NOT_LOADABLE, "does not load".into(), "Check the file's permissions, or reinstall the driver.")
        }
    }
}

fn classify(report: &Report, driver: &Driver, message: &str) -> (Kind, String, &'static str) {
    if let Some(error) = LoadError::read(message) {
        return by_windows_s_code(driver, error, message);
    }
    let says = |words: &[&str]| words.iter().any(|words| message.contains(words));
    let not_found = says(&["No such file", "could not be found", "no such file"]);
    // glibc starts its message with the file that it could not open.
    let culprit = message.split_once(": cannot open").map(|(file, _)| file).filter(|file| *file != driver.library);
    // It also passes over a file for another processor as if it were not there.
    let passed_over = not_found && culprit.is_none() && driver.path.is_some() && says(&["cannot open"]);
    if passed_over || says(&["wrong ELF class", "not a valid Win32", "incompatible architecture"]) {
        (ARCHITECTURE, "is built for another architecture".into(), FOR_OTHER_PROGRAMS)
    } else if says(&["version `", "undefined symbol", "procedure could not be found", "Symbol not found"]) {
        needs_newer_library(report.is_windows())
    } else if not_found && (culprit.is_some() || driver.path.is_some()) {
        (
            DEPENDENCY,
            format!("needs {}, which is missing", culprit.unwrap_or("another library")),
            "Install the package that provides it, or add its folder to the library search path.",
        )
    } else if not_found {
        (MISSING, "is registered but not installed".into(), REINSTALL)
    } else {
        (NOT_LOADABLE, "does not load".into(), "Check the file's permissions, or reinstall the driver.")
    }
}

/// For a name that leads to no file: the title and the remedy, where more is known than that.
fn why_not_found(report: &Report, driver: &Driver) -> Option<(String, String)> {
    let (name, registration) = (driver.name(), &driver.registered_at);
    if let Some(copy) = installed_copy(report, driver) {
        let title = format!("The driver {name} is installed, but not where {registration} leads the system to look");
        Some((title, format!("Register it by its whole path, {copy}.")))
    } else if driver.registration == Registration::Variable {
        let remedy = format!(
            "Unset {registration}, or correct it. It takes the place of the system's registrations, or adds to them."
        );
        Some((format!("{registration} names {}, which is not there", driver.library), remedy))
    } else if report.is_windows() {
        let remedy = format!("Reinstall the driver. If you do not need it, {}.", how_to_unregister(driver));
        Some((format!("The driver {name} is registered but not installed"), remedy))
    } else if file_name(&driver.library) == driver.library {
        let remedy = "If it is installed, register it by its whole path, or add its folder to the search path. If not, reinstall it or remove the registration.";
        Some((format!("The driver {name} is registered, but is not on the library search path"), remedy.into()))
    } else {
        None
    }
}

fn of_driver(report: &Report, driver: &Driver) -> Option<Finding> {
    let (cause, (kind, fault, remedy)) = match &driver.state {
        DriverState::NotLoadable { failure: Failure::System { message } } if !has_stray_characters(driver) => {
            (Some(message.clone()), classify(report, driver, message))
        }
        DriverState::NoPlatform { failure } if !failure.as_ref().is_some_and(Failure::is_fatal) => {
            let remedy = if report.is_windows() {
                "It may be left over from other hardware or an older driver. Look at the adapter in Device Manager, and reinstall its driver."
            } else if report.is_inside(Sandbox::Wsl) && driver.name().contains("nvidia") {
                IN_WSL
            } else {
                "It may not find its hardware or kernel module. Check that both are there, and that the module's version matches."
            };
            (failure.as_ref().map(Failure::to_string), (NO_PLATFORM, "loads but offers no platform".into(), remedy))
        }
        _ => return None,
    };
    let more_exact = if kind.id == MISSING.id { why_not_found(report, driver) } else { None };
    let (title, remedy) =
        more_exact.unwrap_or_else(|| (format!("The driver {} {fault}", driver.name()), remedy.into()));
    let searched = ["LD_PRELOAD", "LD_LIBRARY_PATH"].into_iter().filter(|_| kind.id == SYMBOL.id);
    let searched = searched.filter_map(|name| Some(format!("{name}={}", report.variable(name)?)));
    let printed = driver.trace.output.lines().next_back().map(|line| format!("It printed: {line}"));
    let evidence = cause.into_iter().chain([driver.origin()]).chain(searched).chain(printed);
    Some(kind.with(cost_of_lost_driver(report), title).evidence(evidence).remedy(remedy))
}

/// The process keeps the first library of a name, so a driver that brings a newer one works only where it comes first.
fn in_cxx_programs(driver: &Driver) -> Option<Finding> {
    let failure = driver.after_system_cxx.as_ref()?;
    let own = driver
        .trace
        .libraries
        .iter()
        .find(|path| file_name(path).starts_with("libstdc++"))
        .map_or("the driver's libstdc++.so.6", String::as_str);
    let title =
        format!("The driver {} is lost to C++ programs, which load the system's older libstdc++ first", driver.name());
    let remedy = format!(
        "Start such a program, as ffmpeg and pyopencl are, with LD_PRELOAD={own}, or update the system's libstdc++."
    );
    Some(SYMBOL.with(Severity::Warning, title).evidence([failure.to_string(), driver.origin()]).remedy(remedy))
}

fn in_a_ticket(report: &Report, clue: &Clue) -> Option<Finding> {
    let Clue::DriverNotLoaded { driver, message } = clue else { return None };
    let driver = Driver::new(Registration::IcdFile, "", driver.as_deref().unwrap_or_default());
    let (kind, fault, remedy) = classify(report, &driver, message);
    let title = match driver.name() {
        "" => format!("A driver {fault}"),
        name if kind.id == MISSING.id => format!(
            "An .icd file names {}, which is not there",
            if driver.library.contains('/') { &driver.library } else { name }
        ),
        name => format!("The driver {name} {fault}"),
    };
    Some(kind.with(cost_of_lost_driver(report), title).evidence([message.clone()]).remedy(remedy))
}

pub fn find(report: &Report) -> Vec<Finding> {
    let of_drivers =
        report.drivers.iter().filter_map(|driver| of_driver(report, driver).or_else(|| in_cxx_programs(driver)));
    of_drivers.chain(report.clues.iter().filter_map(|clue| in_a_ticket(report, clue))).collect()
}

#[cfg(test)]
mod tests {
    use super::super::{Severity, fires, quiet};
    use crate::fixtures::*;
    use crate::report::*;

    #[test]
    fn each_message_of_the_system_gets_its_own_cause() {
        let failing = |message: &str, exists: bool| {
            let driver = driver("/x/libx.so", DriverState::NotLoadable { failure: Failure::system(message) });
            changed(|report| report.drivers.push(Driver { path: exists.then(|| driver.library.clone()), ..driver }))
        };
        let gone = "/x/libx.so: cannot open shared object file: No such file or directory";
        for (message, exists, id) in [
            (gone, false, "library-missing"),
            (gone, true, "library-wrong-architecture"),
            ("/x/libx.so: wrong ELF class: ELFCLASS32", true, "library-wrong-architecture"),
            (
                "libtinfo.so.5: cannot open shared object file: No such file or directory",
                true,
                "library-missing-dependency",
            ),
            ("Das angegebene Modul wurde nicht gefunden. (os error 126)", true, "library-missing-dependency"),
            ("找不到指定的模块。 (os error 126)", false, "library-missing"),
            ("Не найдена указанная процедура. (os error 127)", true, "library-symbol-version"),
            ("%1 n’est pas une application Win32 valide. (os error 193)", true, "library-wrong-architecture"),
            ("libstdc++.so.6: version `CXXABI_1.3.15' not found", true, "library-symbol-version"),
            ("/x/libx.so: cannot open shared object file: Permission denied", true, "library-not-loadable"),
        ] {
            assert_eq!(fires(&failing(message, exists), id).severity, Severity::Warning);
        }
        let mut with_gpu = failing(gone, false);
        with_gpu.platforms[0].devices.push(device("GPU", &[gpu_type()]));
        assert_eq!(fires(&with_gpu, "library-missing").severity, Severity::Note);
        let with = |state| changed(|report| report.drivers.push(driver("libx.so", state)));
        fires(&with(DriverState::NoPlatform { failure: None }), "driver-no-platform");
        quiet(&with(DriverState::NotTried));
    }
}
