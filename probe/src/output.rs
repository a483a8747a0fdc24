//! Writes files whole or not at all, and stdout without minding a closed pipe.

use anyhow::{Context, Result, ensure};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// Colours are dropped unless stdout is a terminal that wants them.
pub fn print(text: &str) -> Result<()> {
    ignoring_closed_pipe(anstream::stdout().lock().write_all(text.as_bytes()))
}

/// For JSON and HTML, which must pass unchanged.
pub fn print_data(text: &str) -> Result<()> {
    ignoring_closed_pipe(std::io::stdout().lock().write_all(text.as_bytes()))
}

fn ignoring_closed_pipe(written: std::io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error).context("cannot write to stdout"),
        _ => Ok(()),
    }
}

/// Whether `path` is something like a pipe or `/dev/null`, which must be written once and not replaced.
pub fn is_stream(path: &Path) -> bool {
    is_standard_stream(path) || path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}

pub fn write(path: &Path, text: &str) -> Result<()> {
    if is_standard_stream(path) {
        return print_data(text);
    }
    let written = if is_stream(path) { std::fs::write(path, text).map_err(Into::into) } else { replace(path, text) };
    written.with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, text: &str) -> Result<()> {
    ensure!(!path.is_dir(), "it is a folder");
    // A link keeps pointing at its file.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    if path.exists() {
        std::fs::File::options().append(true).open(&path)?;
    }
    let create = |temporary: &Path| std::fs::File::create_new(temporary);
    let folder = path.parent().unwrap_or(&path);
    let mut file = tempfile::Builder::new().prefix(".clscope-").make_in(folder, create)?;
    file.write_all(text.as_bytes())?;
    // The report must outlast a machine that a driver freezes.
    file.as_file().sync_data()?;
    file.persist(&path)?;
    Ok(())
}

/// Claims `stem.json`, or `stem-2.json` and so on if it is taken.
pub fn claim_new(stem: &str) -> Result<PathBuf> {
    for attempt in 1.. {
        let path = PathBuf::from(if attempt == 1 { format!("{stem}.json") } else { format!("{stem}-{attempt}.json") });
        match std::fs::File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
            created => {
                return created
                    .map(|_| path)
                    .context("cannot write a report in this folder; choose a file with `collect -o`");
            }
        }
    }
    unreachable!("some number is free")
}
