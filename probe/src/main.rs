use clap::Parser;
use clscope_probe::{cli::Cli, cli::Run, commands};
use std::process::ExitCode;

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        // Its status must not pass for the program's.
        Err(error) if error.use_stderr() && std::env::args_os().nth(1).is_some_and(|command| command == "run") => {
            let _ = error.print();
            return Run::FAILED.into();
        }
        Err(error) => error.exit(),
    };
    // An ExitCode would cut a watched program's status on Windows to 8 bits.
    std::process::exit(commands::run(cli).code())
}
