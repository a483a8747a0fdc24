//! Makes a capture of what the watcher kept.

use super::folder::Folder;
use super::format::{self, Captured, Fact, Passed, Recipe, contents_file, source_file};
use super::journal::Journal;
use super::naming::device;
use crate::capture::{self, Access, Argument, Blob, Kernel, Launch, Manifest, Memory};
use crate::source::{Options, with_includes};
use anyhow::Result;
use clscope_shared::import::decode;
use clscope_shared::report::{LeftOut, Omission};
use std::collections::{HashMap, HashSet};
use xxhash_rust::xxh3::xxh3_64;

/// The folder then has a file for each of its blobs.
pub fn manifest(program: &str, journal: &Journal, folder: &Folder) -> Manifest {
    let mut manifest = Manifest {
        format: capture::FORMAT.into(),
        version: capture::VERSION,
        program: program.into(),
        devices: Vec::new(),
        kernels: Vec::new(),
        left_out: Vec::new(),
    };
    let (mut begun, mut results, mut refused) = (Vec::new(), HashMap::new(), HashSet::new());
    for entry in &journal.entries {
        match &entry.fact {
            Fact::CaptureBegun { id, launch } => begun.push((id, launch)),
            Fact::CaptureEnded { id, after } => _ = results.insert(id, after),
            Fact::CaptureVoid { id } => _ = refused.insert(id),
            Fact::NotCaptured { name, why } => manifest.leave_out(name, omission(why)),
            _ => {}
        }
    }
    let mut sources: Vec<(&Recipe, Option<Blob>)> = Vec::new();
    for (id, captured) in begun.into_iter().filter(|(id, _)| !refused.contains(id)) {
        let known = sources.iter().find(|(recipe, _)| **recipe == captured.recipe).map(|(_, source)| *source);
        let source = known.unwrap_or_else(|| keep_source(&captured.recipe, folder).ok());
        sources.extend(known.is_none().then_some((&captured.recipe, source)));
        let Some(source) = source else {
            manifest.leave_out(&captured.name, Omission::Unreadable);
            continue;
        };
        let (name, options) = (captured.name.clone(), Options::read(&captured.recipe.options).without_paths());
        let launch = launch(captured, results.get(id).map(|after| &after[..]));
        match manifest.kernels.iter_mut().find(|own| (&own.name, own.source, &own.options) == (&name, source, &options))
        {
            // Each process counts its launches anew.
            Some(own) if own.launches.iter().any(|known| known.ordinal == launch.ordinal) => {}
            Some(own) => own.launches.push(launch),
            None => manifest.kernels.push(Kernel { name, source, options, launches: vec![launch] }),
        }
        if !manifest.devices.contains(&device(&captured.device)) {
            manifest.devices.push(device(&captured.device));
        }
    }
    for choice in &folder.wishes.launches {
        let is_left_out = manifest.left_out.iter().any(|own| own.kernel == choice.kernel);
        if !is_left_out && manifest.find(choice).is_none() {
            manifest.leave_out(&choice.to_string(), Omission::NeverLaunched);
        }
    }
    manifest
}

impl Manifest {
    fn leave_out(&mut self, kernel: &str, reason: Omission) {
        let left_out = LeftOut { kernel: kernel.into(), reason };
        if !self.left_out.contains(&left_out) {
            self.left_out.push(left_out);
        }
    }
}

fn keep_source(recipe: &Recipe, folder: &Folder) -> Result<Blob> {
    let text = |hash| anyhow::Ok(decode(&std::fs::read(folder.path().join(source_file(hash)))?).to_string());
    let headers = recipe.headers.iter().map(|header| Ok((header.name.clone(), text(header.source)?)));
    let headers = headers.collect::<Result<Vec<_>>>()?;
    let whole = with_includes(&text(recipe.source)?, &Options::read(&recipe.options), &headers, recipe.folder.as_ref());
    let blob = Blob(xxh3_64(whole.as_bytes()));
    std::fs::write(folder.path().join(contents_file(blob.0)), whole)?;
    Ok(blob)
}

fn omission(why: &format::Omission) -> Omission {
    match why {
        format::Omission::Binary {} => Omission::Binary,
        format::Omission::NoSource {} => Omission::NoSource,
        format::Omission::SharedVirtualMemory {} => Omission::SharedVirtualMemory,
        format::Omission::Pipe {} => Omission::Pipe,
        format::Omission::UnknownArgument {} => Omission::UnknownArgument,
        format::Omission::TooLarge {} => Omission::TooLarge,
        format::Omission::UserEvent {} => Omission::UserEvent,
        format::Omission::Unreadable {} => Omission::Unreadable,
    }
}

fn launch(captured: &Captured, after: Option<&[Option<u64>]>) -> Launch {
    let sizes = |list: &[u64]| list.iter().map(|size| *size as usize).collect();
    let argument = |passed: &Passed| match *passed {
        Passed::Bytes { ref bytes } => Argument::Value { bytes: bytes.clone() },
        Passed::Size { bytes } => Argument::Size { bytes: bytes as usize },
        Passed::Memory { index, offset, bytes } => {
            Argument::Memory { index: index as usize, offset: offset as usize, bytes: bytes as usize }
        }
        Passed::Sampler { sampler: format::Sampler { is_normalised, addressing, filter } } => Argument::Sampler {
            is_normalised: is_normalised != 0,
            addressing: addressing as u32,
            filter: filter as u32,
        },
    };
    let memory = |(index, memory): (usize, &format::Memory)| Memory {
        access: [Access::ReadOnly, Access::WriteOnly]
            .into_iter()
            .find(|access| memory.flags & *access as u64 != 0)
            .unwrap_or(Access::ReadWrite),
        bytes: memory.bytes as usize,
        image: memory.image.as_ref().map(|image| capture::Image {
            image_type: image.image_type as u32,
            channel_order: image.order as u32,
            channel_type: image.channel_type as u32,
            region: [0, 1, 2].map(|axis| image.extent.get(axis).map_or(1, |size| *size as usize)),
        }),
        before: Blob(memory.before),
        after: after.and_then(|after| *after.get(index)?).map(Blob),
    };
    Launch {
        ordinal: captured.ordinal,
        offset: sizes(&captured.offset),
        global: sizes(&captured.shape.global),
        local: sizes(&captured.shape.local),
        arguments: captured.arguments.iter().map(argument).collect(),
        memories: captured.memories.iter().enumerate().map(memory).collect(),
        has_results: after.is_some(),
    }
}
