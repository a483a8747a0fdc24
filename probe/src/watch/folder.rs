//! The private folder that holds the watcher and its journal while a program runs.

use super::format::{Header, JOURNAL_BYTES, JOURNAL_FILE, LAUNCHES_FILE, VARIABLES_FILE, WATCHER_FILE};
use super::os;
use crate::capture::Choice;
use crate::setup::VARIABLES_WITH_VALUES;
use anyhow::{Result, anyhow};
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

const WATCHER: &[u8] = include_bytes!(env!("CLSCOPE_WATCHER"));

/// Those that the measurements afterwards take over from the program. pyopencl's loader finds its drivers by the last.
pub fn variables() -> impl Iterator<Item = &'static str> {
    VARIABLES_WITH_VALUES.iter().copied().chain(["PYOPENCL_HOME"])
}

/// What the watcher is to keep besides its journal.
#[derive(Clone)]
pub struct Wishes {
    pub digests: bool,
    /// The most bytes that a capture may take. Absent without one.
    pub capture_limit: Option<u64>,
    pub launches: Vec<Choice>,
}

pub struct Folder {
    place: TempDir,
    pub wishes: Wishes,
}

impl Folder {
    pub fn new(wishes: &Wishes) -> Result<Self> {
        let mut refusals = Vec::new();
        for parent in os::folders() {
            match Self::inside(&parent, wishes) {
                Ok(folder) => return Ok(folder),
                Err(error) => refusals.push(format!("{}: {error}", parent.display())),
            }
        }
        Err(anyhow!("no folder can hold the watcher; name one in {} ({})", os::TEMPORARY, refusals.join("; ")))
    }

    fn inside(parent: &Path, wishes: &Wishes) -> Result<Self> {
        let folder = Self { place: os::private_folder(parent)?, wishes: wishes.clone() };
        let launches: Vec<_> = wishes.launches.iter().map(Choice::to_string).collect();
        fs::write(folder.path().join(LAUNCHES_FILE), launches.join("\n"))?;
        fs::write(folder.watcher(), WATCHER)?;
        fs::write(folder.path().join(VARIABLES_FILE), variables().collect::<Vec<_>>().join("\n"))?;
        // Written out in full: on a full disk, a write to a hole in the mapped file would kill the program.
        let mut journal = vec![0; JOURNAL_BYTES];
        journal[std::mem::offset_of!(Header, wants_digests)] = wishes.digests.into();
        // The rest is for sources and the manifest.
        let room = wishes.capture_limit.map_or(0, |limit| limit / 8 * 7).to_ne_bytes();
        journal[std::mem::offset_of!(Header, capture_room)..][..room.len()].copy_from_slice(&room);
        fs::write(folder.path().join(JOURNAL_FILE), journal)?;
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        self.place.path()
    }

    pub fn watcher(&self) -> PathBuf {
        self.path().join(WATCHER_FILE)
    }
}
