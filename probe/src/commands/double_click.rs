//! A double click on Windows, after which nobody types a command: collect, open the viewer, and name the file to attach.

use super::collect::{collect, default_name, plan};
use super::sources::IncludeFolders;
use super::{Status, read, view};
use crate::cli::{Collect, Input};
use crate::output::{self, Destination};
use anyhow::{Context, Result};
use clap::Parser;
use clscope_shared::render::{printable, summary};
use known_folders::{KnownFolder, get_known_folder_path};
use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;
use windows_sys::Win32::System::Console::GetConsoleProcessList;

/// Then the probe is alone in its console. Started from a shell, it shares it.
pub fn has_happened() -> bool {
    let mut processes = [0; 2];
    // SAFETY: the pointer and the length are those of one live array.
    let count = unsafe { GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) };
    // A program that captures the output has nobody to press a key.
    count == 1 && std::io::stdin().is_terminal() && std::io::stdout().is_terminal()
}

/// Best first. Explorer starts a program inside a zip file from a temporary folder or from the system's.
fn folders() -> impl Iterator<Item = PathBuf> {
    let hidden = [Some(std::env::temp_dir()), std::env::var_os("SystemRoot").map(PathBuf::from)];
    let hidden: Vec<_> = hidden.into_iter().flatten().filter_map(|folder| dunce::canonicalize(folder).ok()).collect();
    let current =
        dunce::canonicalize(".").ok().filter(|current| hidden.iter().all(|folder| !current.starts_with(folder)));
    [current, get_known_folder_path(KnownFolder::Desktop), std::env::home_dir(), Some(std::env::temp_dir())]
        .into_iter()
        .flatten()
}

pub fn run() -> Result<Status> {
    output::print("Looking at this machine's OpenCL. The viewer opens when that is done.\n\n")?;
    let (started, plan) = (SystemTime::now(), plan(Collect::parse_from(["collect"]), &mut IncludeFolders::default())?);
    let claimed = folders().find_map(|folder| Destination::claim_new(&folder.join(default_name(started))).ok());
    let destination = Arc::new(claimed.context("cannot write a report here, on the desktop or in the home folder")?);
    output::print(&format!("{}\n", summary(&collect(&plan, started, &destination)?)))?;
    let shown = read::reports_to_share(std::slice::from_ref(&destination.path), Input { keep_identifiers: false })
        .and_then(|reports| view::run(reports, None));
    output::print(&format!("\nAttach this file to your ticket: {}\n", printable(&destination.path.to_string_lossy())))?;
    shown.map(|()| Status::Done)
}

pub fn keep_window() {
    anstream::eprintln!("Press Enter to close this window.");
    let _ = std::io::stdin().read_line(&mut String::new());
}
