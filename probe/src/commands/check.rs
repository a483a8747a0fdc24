//! `probe check`: reports against an application's needs.

use super::{Status, read};
use crate::cli::Format;
use crate::output;
use anyhow::{Context, Result};
use clscope_shared::compare::Named;
use clscope_shared::needs::{MachineCheck, Needs, Outcome};
use clscope_shared::{import, render};
use serde::Serialize;
use std::path::Path;

#[derive(Serialize)]
struct Document<'a> {
    application: Option<&'a str>,
    reports: &'a [MachineCheck],
}

pub fn run(reports: &[Named], needs: &Path, strict: bool, format: Format) -> Result<Status> {
    let parse = || anyhow::Ok(Needs::parse(&import::decode(&read::bytes(needs)?))?);
    let needs = parse().with_context(|| needs.display().to_string())?;
    let machines: Vec<_> = reports.iter().map(|named| needs.check(&named.name, &named.report)).collect();
    match format {
        Format::Text => output::print(&render::needs_text(&machines)),
        Format::Markdown => output::print_data(&render::needs_markdown(&machines)),
        Format::Json => {
            let document = Document { application: needs.application.as_deref(), reports: &machines };
            output::print_data(&(serde_json::to_string_pretty(&document)? + "\n"))
        }
    }?;
    let worst_allowed = if strict { Outcome::Met } else { Outcome::Unknown };
    Ok(if machines.iter().any(|machine| machine.outcome > worst_allowed) { Status::Different } else { Status::Done })
}
