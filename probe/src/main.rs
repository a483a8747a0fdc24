use clap::Parser;
use clscope_probe::{cli::Cli, commands};
use clscope_shared::render::printable;
use std::process::ExitCode;

fn main() -> ExitCode {
    let status = commands::run(Cli::parse()).unwrap_or_else(|error| {
        anstream::eprintln!("probe: {}", printable(&format!("{error:#}")));
        commands::Status::Failed
    });
    ExitCode::from(status as u8)
}
