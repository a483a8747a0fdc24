//! Saves the capture of `probe run --capture`, and says what is in it.

use super::collect::quoted;
use crate::capture::{self, Manifest};
use anyhow::{Context, Result, ensure};
use clscope_shared::known::omissions;
use clscope_shared::property::display::bytes;
use clscope_shared::render::printable;
use clscope_shared::words::count;
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Only its owner can read it, and it replaces an earlier file only once it is whole.
pub struct CaptureFile {
    path: PathBuf,
    unfinished: NamedTempFile,
}

impl CaptureFile {
    /// Before the program starts, so that a bad path costs no run.
    pub fn claim(path: PathBuf, report: Option<&Path>) -> Result<Self> {
        let claim = || {
            let whole = std::path::absolute(&path)?;
            ensure!(!whole.exists() || whole.is_file(), "it is no regular file");
            ensure!(report.map(std::path::absolute).transpose()?.as_ref() != Some(&whole), "the report is to go there");
            ensure!(!crate::output::is_standard_stream(&path), "a capture cannot go to stdout");
            Ok(tempfile::Builder::new().prefix(".clscope-").tempfile_in(whole.parent().unwrap_or(&whole))?)
        };
        let unfinished = claim().with_context(|| format!("cannot write the capture {}", path.display()))?;
        Ok(Self { path, unfinished })
    }

    /// Gives what to tell the user. `folder` has the contents.
    pub fn save(self, manifest: &Manifest, folder: &Path) -> Result<String> {
        let Self { path, unfinished } = self;
        let left_out: String =
            omissions::lines(&manifest.left_out).iter().map(|line| printable(line).into_owned() + "\n").collect();
        if manifest.kernels.is_empty() {
            return Ok(format!("No launch was captured, so {} was not written.\n{left_out}", quoted(&path)));
        }
        let write = || {
            capture::write(unfinished.as_file(), manifest, folder)?;
            anyhow::Ok(unfinished.persist(&path)?.metadata()?.len())
        };
        let size = write().with_context(|| format!("cannot write the capture {}", path.display()))?;
        Ok(format!(
            "Captured {} of {} ({}). The capture holds the program's source and data, so share it only as you would those.\n\
             {left_out}Replay it on each machine with: probe replay {}\n",
            count(manifest.launches().count(), "launch"),
            count(manifest.kernels.len(), "kernel"),
            bytes(size),
            quoted(&path)
        ))
    }
}
