//! Reads reports from files and stdin.

use crate::cli::Input;
use crate::output::is_standard_stream;
use anyhow::{Context, Result};
use clscope_shared::compare::Named;
use clscope_shared::import::{self, LARGEST_INPUT};
use std::io::Read;
use std::path::{Path, PathBuf};

/// One byte more than the limit is enough to refuse it.
pub fn bytes(path: &Path) -> std::io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if is_standard_stream(path) { Box::new(std::io::stdin()) } else { Box::new(std::fs::File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(LARGEST_INPUT as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn reports(paths: &[PathBuf], input: Input) -> Result<Vec<Named>> {
    let parse = if input.keep_identifiers { import::read_keeping_identifiers } else { import::read };
    let mut reports = Vec::new();
    for path in paths {
        let shown = if is_standard_stream(path) { "stdin".into() } else { path.to_string_lossy() };
        let read = || anyhow::Ok(parse(&shown, &bytes(path)?)?);
        reports.extend(read().with_context(|| shown.to_string())?);
    }
    Ok(reports)
}
