//! What each command does.

#[cfg(can_watch)]
mod capturing;
mod check;
mod collect;
#[cfg(windows)]
mod double_click;
mod read;
mod replay;
#[cfg(can_watch)]
mod run;
mod sources;
mod view;

use crate::cli::{Cli, Collect, Command, Format};
use crate::output;
use anyhow::{Result, ensure};
use clap::Parser;
use clscope_shared::compare::{Comparison, Named};
use clscope_shared::render::{self, Scope};
use clscope_shared::report::Report;

/// The exit code.
pub enum Status {
    Done,
    Different,
    Failed,
    /// Of `run`, which has its own.
    Other(i32),
}

impl Status {
    pub fn code(self) -> i32 {
        match self {
            Self::Done => 0,
            Self::Different => 1,
            Self::Failed => 2,
            Self::Other(code) => code,
        }
    }
}

/// Prints any error.
pub fn run(cli: Cli) -> Status {
    let report = |error: anyhow::Error| {
        anstream::eprintln!("probe: {}", render::printable(&format!("{error:#}")));
        Status::Failed
    };
    #[cfg(windows)]
    if cli.command.is_none() && double_click::has_happened() {
        let status = double_click::run().unwrap_or_else(report);
        double_click::keep_window();
        return status;
    }
    dispatch(cli).unwrap_or_else(report)
}

fn dispatch(cli: Cli) -> Result<Status> {
    match cli.command.unwrap_or_else(|| Command::Collect(Collect::parse_from(["collect"]).into())) {
        Command::Collect(options) => return collect::run(*options),
        #[cfg(can_watch)]
        Command::Run(options) => return Ok(run::run(options)),
        #[cfg(not(can_watch))]
        Command::Run(_) => {
            anstream::eprintln!(
                "probe: watching a program works only on x86-64, under Windows or Linux with glibc. `probe collect` works here."
            );
            return Ok(Status::Other(crate::cli::Run::FAILED.into()));
        }
        Command::Replay(options) => return replay::run(options),
        Command::Prelude { changes } => replay::prelude(changes)?,
        Command::Show { file, input, output } => {
            show(read::reports_for(output.format, &[file], input)?, output.format)?
        }
        Command::Diff { files, input, output } => {
            let reports = read::reports_for(output.format, &files, input)?;
            let comparison = Comparison::of(&reports);
            ensure!(
                comparison.has_sides(),
                "diff needs at least two reports, or a replay on two devices, and {} holds one",
                files[0].display()
            );
            print(&comparison, Scope::Differences, output.format)?;
            return Ok(if comparison.differs { Status::Different } else { Status::Done });
        }
        Command::View { files, input, output } => view::run(read::reports_to_share(&files, input)?, output)?,
        Command::Convert { file, input } => {
            for named in read::reports(&[file], input)? {
                output::print_data(&(named.report.to_json_line() + "\n"))?;
            }
        }
        Command::Check { files, needs, strict, input, output } => {
            return check::run(&read::reports_for(output.format, &files, input)?, &needs, strict, output.format);
        }
        Command::Schema => output::print_data(&(serde_json::to_string_pretty(&schemars::schema_for!(Report))? + "\n"))?,
        Command::Worker { loader, driver } => match crate::serve::serve(loader, driver)? {},
    }
    Ok(Status::Done)
}

fn show(reports: Vec<Named>, format: Format) -> Result<()> {
    if let Format::Markdown = format {
        return output::print_data(&render::markdown_of_each(&reports, Scope::Everything));
    }
    reports.into_iter().try_for_each(|report| print(&Comparison::of(&[report]), Scope::Everything, format))
}

fn print(comparison: &Comparison, scope: Scope, format: Format) -> Result<()> {
    match format {
        Format::Text => output::print(&render::text(comparison, scope)),
        Format::Markdown => output::print_data(&render::markdown(comparison, scope)),
        Format::Json => output::print_data(&render::json(comparison, scope)),
    }
}
