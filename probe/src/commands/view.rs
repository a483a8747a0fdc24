//! `probe view`: the embedded viewer, with reports inside it.

use crate::output::{self, Destination};
use anyhow::{Context, Result};
use clscope_shared::compare::Named;
use clscope_shared::page;
use std::path::PathBuf;

const VIEWER: &str = include_str!("../../assets/viewer.html");

pub fn run(reports: Vec<Named>, destination: Option<PathBuf>) -> Result<()> {
    let page = page::fill(VIEWER, &page::Saved { reports, ..Default::default() })?;
    if let Some(destination) = destination {
        return Destination::open(&destination)?.write(&page);
    }
    // It must outlive this process, since the browser reads it later.
    let file = tempfile::Builder::new()
        .prefix("clscope-")
        .suffix(".html")
        .tempfile()
        .context("cannot make a temporary file")?;
    std::fs::write(file.path(), page).with_context(|| format!("cannot write {}", file.path().display()))?;
    let (_, path) = file.keep()?;
    let has_display = !cfg!(target_os = "linux")
        || ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some());
    if has_display && open::that_detached(&path).is_ok() {
        // A browser that fails after it has started says nothing to us.
        anstream::eprintln!("If no browser shows it, open this page in one:");
    } else {
        anstream::eprintln!("No browser could be opened here. Open this page in one:");
    }
    output::print_data(&format!("{}\n", path.display()))
}
