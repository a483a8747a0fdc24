//! Carries out the script's faults.

use crate::script::{Action, HANG_MARKER_EXTENSION, Site};
use crate::{OWN_PATH, SCRIPT, os};
use std::io::Write;

/// Does what the script plans for this call, and gives the error code that the call must return, if any.
pub fn strike(reached: &Site) -> Option<i32> {
    let applies = |planned: &Site| match (planned, reached) {
        (Site::Build(text), Site::Build(source)) => source.contains(text),
        _ => planned == reached,
    };
    SCRIPT.faults.iter().filter(|(site, _)| applies(site)).find_map(|(_, action)| perform(action))
}

fn perform(action: &Action) -> Option<i32> {
    match action {
        Action::Fail(code) => return Some(*code),
        Action::Exit(status) => std::process::exit(*status),
        Action::Crash => os::crash(),
        Action::Hang => {
            std::fs::write(OWN_PATH.with_extension(HANG_MARKER_EXTENSION), "").expect("the folder is writable");
            loop {
                std::thread::park();
            }
        }
        Action::Print(bytes) => {
            let _ = std::io::stdout().write_all(bytes).and_then(|()| std::io::stdout().flush());
            let _ = std::io::stderr().write_all(bytes);
        }
        Action::ReadStdin => _ = std::io::stdin().read_line(&mut String::new()),
        Action::StartHelper => {
            let [program, argument] = os::HELPER;
            let mut helper = std::process::Command::new(program).arg(argument).spawn().expect("it is installed");
            std::thread::spawn(move || helper.wait());
        }
    }
    None
}
