//! `probe replay` and `probe prelude`.

use super::Status;
use super::collect::{carry_out, plan, quoted};
use super::sources::IncludeFolders;
use crate::capture::{Capture, Choice};
use crate::cli::{Collect, Replay};
use crate::collect::{Plan, own_trouble};
use crate::replay::{self, Changes, Subjects, has_stand_in};
use crate::{output, resources};
use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use clscope_shared::known::omissions;
use clscope_shared::math::{FUNCTIONS, FloatType};
use clscope_shared::render::printable;
use clscope_shared::report::{Change, Mode};
use clscope_shared::words::series;
use std::path::Path;

pub fn run(options: Replay) -> Result<Status> {
    let Replay {
        capture: path,
        output,
        label,
        device,
        export,
        launch,
        limit,
        timeout,
        budget,
        loader,
        keep_identifiers,
    } = options;
    let capture = Capture::open(&path, limit.bytes()).with_context(|| format!("cannot replay {}", path.display()))?;
    if capture.manifest.kernels.is_empty() {
        bail!("{} holds no launch. {}", path.display(), omissions::lines(&capture.manifest.left_out).join(" "));
    }
    if let Some((folder, choice)) = export.zip(launch) {
        return export_launch(&capture, &choice, &folder).map(|()| Status::Done);
    }
    let is_capture =
        |output: &Path| output.canonicalize().is_ok_and(|output| path.canonicalize().is_ok_and(|own| own == output));
    ensure!(!output.as_deref().is_some_and(is_capture), "the report would overwrite the capture");
    resources::ensure_minimum().map_err(own_trouble)?;
    let options =
        Collect { label, device, timeout, budget, loader, keep_identifiers, ..Collect::parse_from(["collect"]) };
    let plan = narrowed(plan(options, &mut IncludeFolders::default())?, Subjects::new(capture)?);
    anstream::eprintln!("probe: running the capture's kernels. On a CPU they are native code with your rights.");
    carry_out(&plan, output)
}

/// Only those precision rows are measured that can bear on the kernels.
fn narrowed(plan: Plan, subjects: Subjects) -> Plan {
    let kernels = &subjects.blank.kernels;
    let is_called = |name: &str| name == "divide" || kernels.iter().any(|kernel| kernel.calls.contains_key(name));
    let has_type = |float: &FloatType| {
        kernels.iter().flat_map(|kernel| &kernel.uses).any(|uses| uses.types.contains(float.c_name()))
    };
    let is_asked = |mode: &&Mode| kernels.iter().any(|kernel| kernel.options.contains(mode.build_option()));
    Plan {
        functions: FUNCTIONS.iter().filter(|function| is_called(function.name)).collect(),
        types: FloatType::ALL.into_iter().filter(|float| *float == FloatType::F32 || has_type(float)).collect(),
        modes: Mode::KNOWN.iter().filter(is_asked).cloned().collect(),
        replay: Some(subjects),
        ..plan
    }
}

fn export_launch(capture: &Capture, choice: &Choice, folder: &Path) -> Result<()> {
    let Some((kernel, launch)) = capture.manifest.find(choice) else {
        let kernels = capture.manifest.kernels.iter();
        let (named, others): (Vec<_>, Vec<_>) = kernels.partition(|kernel| kernel.name == choice.kernel);
        let launches =
            named.iter().flat_map(|kernel| &kernel.launches).map(|own| format!("{}:{}", choice.kernel, own.ordinal));
        bail!(
            "the capture has no {choice}. It has {}",
            series(launches.chain(others.iter().map(|own| own.name.clone())), 40)
        );
    };
    replay::export(capture, kernel, launch, folder)
        .with_context(|| format!("cannot export to {}", folder.display()))?;
    output::print(&format!(
        "Launch {} of {} is in {}, with the program's source and data. Build and run it there:\n  \
         cd {} && cc launch.c -o launch -lOpenCL && ./launch\n",
        launch.ordinal,
        kernel.name,
        printable(&folder.to_string_lossy()),
        quoted(folder)
    ))
}

pub fn prelude(names: Vec<String>) -> Result<()> {
    let changes: Changes = names.into_iter().map(Change::from).collect();
    for change in &changes {
        match change {
            Change::ContractionOff | Change::NearestSampling => {}
            Change::StandIn(name) if has_stand_in(name) => {}
            Change::StandIn(_) | Change::Unknown(_) => {
                bail!(
                    "there is no stand-in for '{change}'. Name built-ins such as sin, or contraction-off or nearest-sampling"
                )
            }
            _ => bail!("{change} is a matter of build options, and has no lines"),
        }
    }
    output::print_data(&replay::prelude(&changes))
}
