//! Checks a capture from anyone, and unpacks it. Nothing here builds or runs its kernels.

use super::manifest::*;
use crate::source::is_name;
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;
use tempfile::TempDir;
use zip::ZipArchive;

const LARGEST_MANIFEST: u64 = 16 * MEBIBYTE;
const LARGEST_SOURCE: u64 = 48 * MEBIBYTE;
const MOST_LAUNCHES: usize = 4096;
const DAMAGED: &str = "it is damaged or cut off";

pub struct Capture {
    pub manifest: Manifest,
    folder: TempDir,
}

fn too_large(limit: u64) -> String {
    format!("it holds more than {} MiB; if you trust it, raise --capture-limit", limit / MEBIBYTE)
}

impl Capture {
    /// It takes at most `limit` bytes when it is unpacked, and so does each of its launches.
    pub fn open(path: &Path, limit: u64) -> Result<Self> {
        let file = File::open(path)?;
        ensure!(!file.metadata()?.is_dir(), "it is a folder, and a capture is the zip file itself");
        ensure!(file.metadata()?.len() <= limit, too_large(limit));
        Self::read(BufReader::new(file), limit)
    }

    pub(super) fn read(mut file: impl Read + Seek, limit: u64) -> Result<Self> {
        let mut start = Vec::new();
        file.by_ref().take(2).read_to_end(&mut start)?;
        ensure!(start == b"PK", "it is no capture. Make one with `probe run --capture FILE -- PROGRAM`");
        let mut zip = ZipArchive::new(file).context(DAMAGED)?;
        let manifest = manifest(&mut zip)?;
        let folder = tempfile::Builder::new().prefix("clscope-").tempdir().context("cannot unpack it")?;
        let (mut sizes, mut left) = (BTreeMap::new(), limit);
        for blob in manifest.blobs() {
            let entry = zip.by_name(&blob.entry()).with_context(|| format!("it lacks {}", blob.entry()))?;
            ensure!(entry.size() <= left, too_large(limit));
            let mut copy = File::create_new(folder.path().join(blob.file()))?;
            let size =
                io::copy(&mut entry.take(left + 1), &mut copy).context("it is damaged, or cannot be unpacked")?;
            left = left.checked_sub(size).with_context(|| too_large(limit))?;
            sizes.insert(blob, size);
        }
        ensure!(manifest.launches().count() <= MOST_LAUNCHES, "it has more than {MOST_LAUNCHES} launches");
        for kernel in &manifest.kernels {
            let is_plain = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
            ensure!(is_name(&kernel.name) && kernel.name.chars().all(is_plain), "a kernel's name is no identifier");
            ensure!(sizes[&kernel.source] <= LARGEST_SOURCE, "the source of {} is too large", kernel.name);
            ensure!(!kernel.launches.is_empty(), "{} has no launch", kernel.name);
            for launch in &kernel.launches {
                check(launch, &sizes, limit)
                    .with_context(|| format!("launch {} of {}", launch.ordinal, kernel.name))?;
            }
        }
        Ok(Self { manifest, folder })
    }

    /// It has each blob's file.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn source(&self, kernel: &Kernel) -> Result<String> {
        let text = std::fs::read(self.folder().join(kernel.source.file()))?;
        Ok(crate::source::without_includes(&String::from_utf8_lossy(&text).replace('\0', " ")))
    }
}

fn manifest(zip: &mut ZipArchive<impl Read + Seek>) -> Result<Manifest> {
    #[derive(Deserialize)]
    struct Head {
        format: String,
        version: u32,
    }
    ensure!(zip.index_for_name(MANIFEST_FILE).is_some(), "it is a zip file, but no capture: it has no {MANIFEST_FILE}");
    let mut json = Vec::new();
    zip.by_name(MANIFEST_FILE).context(DAMAGED)?.take(LARGEST_MANIFEST + 1).read_to_end(&mut json).context(DAMAGED)?;
    ensure!(json.len() as u64 <= LARGEST_MANIFEST, "its manifest is too large");
    let head = serde_json::from_slice::<Head>(&json).ok().filter(|head| head.format == FORMAT);
    let Some(Head { version, .. }) = head else { bail!("its {MANIFEST_FILE} is not that of a capture") };
    ensure!(version <= VERSION, "it has format version {version}, and this probe reads {VERSION}. Get a newer probe");
    serde_json::from_slice(&json).context("its manifest is damaged")
}

fn check(launch: &Launch, sizes: &BTreeMap<Blob, u64>, limit: u64) -> Result<()> {
    let Launch { offset, global, local, arguments, memories, .. } = launch;
    let fits = |list: &Vec<usize>| list.is_empty() || list.len() == global.len();
    ensure!((1..=3).contains(&global.len()) && fits(offset) && fits(local), "its sizes do not fit together");
    for memory in memories {
        let pixels = memory.image.map(|image| image.region.into_iter().try_fold(1, usize::checked_mul).unwrap_or(0));
        let is_whole = memory.bytes > 0 && memory.bytes.is_multiple_of(pixels.unwrap_or(1));
        ensure!(
            is_whole && memory.blobs().all(|blob| sizes[&blob] == memory.bytes as u64),
            "a content has the wrong size"
        );
    }
    ensure!(memories.iter().map(|memory| memory.bytes as u64).sum::<u64>() <= limit, too_large(limit));
    for argument in arguments {
        if let Argument::Memory { index, offset, bytes } = *argument {
            let holds = |memory: &Memory| {
                let is_inside = offset.checked_add(bytes).is_some_and(|end| end <= memory.bytes);
                is_inside && (memory.image.is_none() || bytes == memory.bytes)
            };
            ensure!(memories.get(index).is_some_and(holds), "an argument lies outside its memory");
        }
    }
    Ok(())
}
