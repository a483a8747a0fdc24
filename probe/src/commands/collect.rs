//! `probe collect`, and bare `probe`.

use super::Status;
use super::sources::{IncludeFolders, read_sources};
use crate::cli::Collect;
use crate::collect::{Plan, begin, complete, is_sweepable, own_trouble};
use crate::output::{self, Destination};
use crate::precision::Spans;
use crate::resources;
use anyhow::{Context, Result, ensure};
use clscope_shared::math::FloatType;
use clscope_shared::render::{printable, summary};
use clscope_shared::report::{Completion, Level, Report};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

pub fn run(options: Collect) -> Result<Status> {
    let (chosen, mut folders) = (options.output.clone(), IncludeFolders::default());
    resources::ensure_minimum().map_err(own_trouble)?;
    carry_out(&plan(options, &mut folders)?, chosen)
}

pub fn carry_out(plan: &Plan, chosen: Option<PathBuf>) -> Result<Status> {
    let started = SystemTime::now();
    let destination = destination(chosen, started)?;
    let report = collect(plan, started, &destination)?;
    let interrupted = report.source.completion == Completion::Interrupted;
    if destination.is_file() {
        output::print(&format!("{}\n{}", summary(&report), next_step(&destination.path, interrupted)))?;
    }
    ensure!(!interrupted, "interrupted; the report holds what was finished");
    Ok(Status::Done)
}

/// After an error, the destination is as it was.
pub fn collect(plan: &Plan, started: SystemTime, destination: &Arc<Destination>) -> Result<Report> {
    complete(plan, begin(plan, started), destination).or_else(|error| {
        destination.restore().with_context(|| format!("{error:#}"))?;
        Err(error)
    })
}

/// Without its extension.
pub fn default_name(started: SystemTime) -> PathBuf {
    let stamp = humantime::format_rfc3339_seconds(started).to_string().replace(['-', ':', 'Z'], "").replace('T', "-");
    format!("opencl-report-{stamp}").into()
}

pub fn destination(chosen: Option<PathBuf>, started: SystemTime) -> Result<Arc<Destination>> {
    Ok(Arc::new(match chosen {
        Some(path) => Destination::open(&path)?,
        None => Destination::claim_new(&default_name(started))?,
    }))
}

pub fn quoted(path: &Path) -> String {
    let name = path.to_string_lossy();
    let name = printable(&name);
    let is_plain =
        name.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c) || (cfg!(windows) && "\\:".contains(c)));
    match is_plain {
        true => name.to_string(),
        false if cfg!(windows) => format!("\"{name}\""),
        false => format!("'{}'", name.replace('\'', r"'\''")),
    }
}

pub fn next_step(destination: &Path, partial: bool) -> String {
    let (name, quoted) = (printable(&destination.to_string_lossy()).into_owned(), quoted(destination));
    let kind = if partial { "partial report" } else { "file" };
    format!("See all of it with: probe view {quoted}\nAttach this {kind} to your ticket: {name}\n")
}

pub fn plan(options: Collect, folders: &mut IncludeFolders) -> Result<Plan> {
    let Collect {
        output: _,
        level,
        device,
        label,
        functions,
        types,
        modes,
        range,
        timeout,
        budget,
        loader,
        kernels,
        build_options,
        includes,
        keep_identifiers,
    } = options;
    ensure!(level != Level::Info || kernels.is_empty(), "--level info builds no kernels, so --kernel does not apply");
    let build_options = build_options.unwrap_or_default();
    let kernels = read_sources(&kernels, &includes, &build_options, folders)?;
    ensure!(range.is_none() || level == Level::Exhaustive, "--range narrows a sweep, so it needs --level exhaustive");
    let narrowed = !(functions.is_empty() && types.is_empty() && modes.is_empty());
    ensure!(
        level != Level::Info || !narrowed,
        "--level info measures nothing, so --functions, --types and --modes do not apply"
    );
    let has_f32 = types.is_empty() || types.contains(&FloatType::F32);
    let has_unary = functions.is_empty() || functions.iter().any(|function| is_sweepable(function.shape));
    ensure!(
        range.is_none() || (has_f32 && has_unary),
        "--range applies to one-argument f32 functions, and none was chosen"
    );
    // Loading it by an absolute path keeps the system from picking another of the same name.
    let resolve = |path: PathBuf| {
        path.metadata()
            .and_then(|_| std::path::absolute(&path))
            .with_context(|| format!("cannot use {} as the loader", path.display()))
    };
    let loader = loader.map(resolve).transpose()?.map(|path| path.to_string_lossy().into_owned());
    Ok(Plan {
        level,
        label,
        device,
        functions,
        types,
        modes,
        spans: Spans::new(range),
        timeout,
        budget,
        loader,
        keep_identifiers,
        kernels,
        build_options,
        replay: None,
    })
}
