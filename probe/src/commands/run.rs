//! `probe run`.

use super::Status;
use super::capturing::CaptureFile;
use super::collect::{destination, next_step, plan};
use super::sources::IncludeFolders;
use crate::cli::{Collect, Run};
use crate::collect::{self, own_trouble};
use crate::resources;
use crate::watch::{CannotStart, Surroundings, Watched, Wishes, watch};
use anyhow::Result;
use clap::Parser;
use clscope_shared::render::{printable, summary};
use clscope_shared::report::{Completion, Level, Report, file_name};
use std::time::SystemTime;

pub fn run(options: Run) -> Status {
    Status::Other(watch_and_measure(options).unwrap_or_else(|error| {
        anstream::eprintln!("probe: {}", printable(&format!("{error:#}")));
        error.downcast_ref().map_or(Run::FAILED, CannotStart::status).into()
    }))
}

fn watch_and_measure(options: Run) -> Result<i32> {
    let Run { output, label, level, digests, capture, launches, limit, keep_identifiers, command } = options;
    let started = SystemTime::now();
    resources::ensure_minimum().map_err(own_trouble)?;
    let mut plan = plan(
        Collect { label, level, keep_identifiers, ..Collect::parse_from(["collect"]) },
        &mut IncludeFolders::default(),
    )?;
    let wishes = Wishes { digests, capture_limit: capture.as_ref().map(|_| limit.bytes()), launches };
    let capture_file = capture.map(|path| CaptureFile::claim(path, output.as_deref())).transpose()?;
    let destination = destination(output, started)?;
    let setup = collect::begin(&plan, started);
    let save = |run| collect::save(&plan, Report { run: Some(run), ..setup.clone() }, &destination);
    let Watched { run, status, surroundings, was_told_to_end, capture } = match watch(&command, &wishes, save) {
        Ok(watched) => watched,
        Err(error) => return destination.restore().and(Err(error)),
    };
    save(run.clone())?;
    let captured = capture_file.zip(capture).map(|(file, (manifest, folder))| file.save(&manifest, folder.path()));

    if let Some(Surroundings { loader, variables }) = surroundings {
        let name = file_name(&loader).to_lowercase();
        let is_loader = name.starts_with("libopencl") || name == "opencl.dll";
        plan.loader = Some(loader).filter(|loader| is_loader && std::path::Path::new(loader).is_file());
        for (name, value) in variables {
            // SAFETY: the one other thread has waited for the program, and reads no variable.
            unsafe {
                match value {
                    Some(value) => std::env::set_var(name, value),
                    None => std::env::remove_var(name),
                }
            }
        }
    }
    if was_told_to_end {
        plan.level = Level::Info;
    }
    if plan.level > Level::Info {
        anstream::eprintln!(
            "probe: {} has ended. Measuring this machine; Ctrl-C keeps what there is.",
            printable(&run.program)
        );
    }
    let report = collect::complete(&plan, Report { run: Some(run), ..collect::begin(&plan, started) }, &destination)?;
    if destination.is_file() {
        let is_partial = report.source.completion == Completion::Interrupted;
        anstream::eprint!("\n{}\n{}", summary(&report), next_step(&destination.path, is_partial));
    }
    anstream::eprint!("{}", captured.transpose()?.unwrap_or_default());
    Ok(status)
}
