//! The licences of the crates that are compiled into the probe and the viewer.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

const LICENCE_FILE_PREFIXES: [&str; 6] = ["LICENSE", "LICENCE", "UNLICENSE", "COPYING", "COPYRIGHT", "NOTICE"];
const INTRODUCTION: &str = "The probe and its viewer contain the crates below, and the Rust standard library\n\
    (MIT OR Apache-2.0, copyright The Rust Project Contributors). Each text follows the crates it covers.\n";

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    authors: Vec<String>,
    license: Option<String>,
    /// Absent for the workspace's own packages.
    source: Option<String>,
    manifest_path: PathBuf,
}

pub fn notice(target: &str) -> Result<String> {
    let mut linked = linked_crates("clscope-probe", target)?;
    linked.extend(linked_crates("clscope-viewer", "wasm32-unknown-unknown")?);
    let metadata: Metadata = serde_json::from_str(&cargo(&["metadata", "--format-version=1"])?)?;

    let mut crates_by_text = BTreeMap::<String, Vec<String>>::new();
    for package in &metadata.packages {
        let id = format!("{} v{}", package.name, package.version);
        if linked.remove(&id) && package.source.is_some() {
            for text in package.texts().with_context(|| format!("cannot find the licence of {id}"))? {
                crates_by_text.entry(text).or_default().push(package.credit());
            }
        }
    }
    ensure!(linked.is_empty(), "cargo has no metadata for {linked:?}");

    let rule = "=".repeat(80);
    let sections =
        crates_by_text.iter().map(|(text, crates)| format!("\n{rule}\n{}\n{rule}\n{text}\n", crates.join("\n")));
    Ok(INTRODUCTION.to_owned() + &sections.collect::<String>())
}

/// As `name vVERSION`. `cargo metadata` alone would add what only other workspace members enable.
fn linked_crates(package: &str, target: &str) -> Result<BTreeSet<String>> {
    let tree = cargo(&["tree", "-p", package, "--target", target, "--edges=normal,no-proc-macro", "--prefix=none"])?;
    Ok(tree.lines().map(|line| line.split(' ').take(2).collect::<Vec<_>>().join(" ")).collect())
}

fn cargo(arguments: &[&str]) -> Result<String> {
    let output =
        Command::new("cargo").args(arguments).args(["--locked", "--color=never"]).stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "cargo {} failed", arguments.join(" "));
    Ok(String::from_utf8(output.stdout)?)
}

impl Package {
    fn credit(&self) -> String {
        let licence = self.license.as_deref().unwrap_or("its own licence");
        let authors = if self.authors.is_empty() { String::new() } else { format!(", by {}", self.authors.join(", ")) };
        format!("{} {} ({licence}){authors}", self.name, self.version)
    }

    /// The crate's licence files or, where it ships none, the standard texts of the licences that it names.
    fn texts(&self) -> Result<BTreeSet<String>> {
        let mut texts = BTreeSet::new();
        for entry in self.manifest_path.parent().context("its manifest has no folder")?.read_dir()? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().to_uppercase();
            if entry.path().is_file() && LICENCE_FILE_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) {
                texts.insert(String::from_utf8_lossy(&fs::read(entry.path())?).replace('\r', "").trim_end().to_owned());
            }
        }
        if !texts.is_empty() {
            return Ok(texts);
        }
        let named =
            spdx::Expression::parse_mode(self.license.as_deref().context("it names none")?, spdx::ParseMode::LAX)?;
        let standard =
            |id: Option<spdx::LicenseId>| Ok(id.context("it names an unlisted one")?.text().trim_end().into());
        named.requirements().map(|requirement| standard(requirement.req.license.id())).collect()
    }
}
