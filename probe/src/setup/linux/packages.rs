//! Asks the system's package manager which package a driver came from.

use clscope_shared::report::Driver;
use std::path::Path;
use std::process::{Command, Stdio};

fn output_of(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).env("LC_ALL", "C").stdin(Stdio::null()).output().ok()?;
    let first_line = String::from_utf8_lossy(&output.stdout).lines().next()?.trim().to_string();
    output.status.success().then_some(first_line)
}

fn owner_of(path: &str) -> Option<String> {
    let debian = || {
        let listing = output_of("dpkg-query", &["--search", path])?;
        let package = listing.split_once(": ")?.0.split(", ").next()?;
        output_of("dpkg-query", &["--show", "--showformat=${Package} ${Version}", package])
    };
    let rpm = || output_of("rpm", &["--query", "--queryformat=%{NAME} %{VERSION}-%{RELEASE}\n", "--file", path]);
    let pacman = || Some(output_of("pacman", &["--query", "--owns", path])?.split_once(" is owned by ")?.1.into());
    debian().or_else(rpm).or_else(pacman)
}

/// The package of the registration, which is the one to remove; or else of the library.
pub fn owning_package(driver: &Driver) -> Option<String> {
    let owner = |file: &str| if Path::new(file).is_absolute() { owner_of(file) } else { None };
    match &driver.path {
        // A registration that was pointed at a library from elsewhere says nothing about that library.
        Some(library) => owner(library).map(|package| owner(&driver.registered_at).unwrap_or(package)),
        None => owner(&driver.registered_at),
    }
}
