//! Writes the generated files of a release archive. It is a package of its own to keep the generators out of `probe`.

mod licences;

use anyhow::Result;
use clap::{Command, CommandFactory, Parser, ValueEnum};
use clap_complete::Shell;
use clscope_probe::cli::Cli;
use std::fs;
use std::path::PathBuf;

#[derive(Parser)]
struct Options {
    /// The folder that becomes the archive
    folder: PathBuf,
    /// The target that the probe was built for
    target: String,
}

fn main() -> Result<()> {
    let Options { folder, target } = Options::parse();
    let (manual, completions) = (folder.join("man/man1"), folder.join("completions"));
    fs::create_dir_all(&manual)?;
    fs::create_dir_all(&completions)?;
    clap_mangen::generate_to(Cli::command(), &manual)?;
    for shell in Shell::value_variants() {
        clap_complete::generate_to(*shell, &mut visible_commands(), "probe", &completions)?;
    }
    Ok(fs::write(folder.join("THIRD-PARTY-LICENSES.txt"), licences::notice(&target)?)?)
}

/// clap_complete would offer the hidden commands too.
fn visible_commands() -> Command {
    let all = Cli::command();
    Command::new("probe")
        .version(env!("CARGO_PKG_VERSION"))
        .args(all.get_arguments())
        .subcommands(all.get_subcommands().filter(|command| !command.is_hide_set()))
}
