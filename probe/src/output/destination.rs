//! What `-o` names: a file that can be refreshed and put back as it was, or a stream that is written once.

use super::{file, is_standard_stream, print_data};
use anyhow::{Context, Result, bail, ensure};
use std::fs::{self, File, Metadata};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

pub struct Destination {
    /// As the user spelt it.
    pub path: PathBuf,
    kind: Kind,
    was_written: AtomicBool,
}

enum Kind {
    Stdout,
    /// A device, a pipe, or a descriptor of this process.
    Stream,
    /// With its links followed, and with what it held if it was there.
    File {
        target: PathBuf,
        earlier: Option<Vec<u8>>,
    },
}

impl Destination {
    /// Changes nothing yet, but refuses what plainly cannot be written.
    pub fn open(path: &Path) -> Result<Self> {
        let kind = Kind::of(path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self { path: path.into(), kind, was_written: false.into() })
    }

    /// Claims `stem.json`, or `stem-2.json` and so on if it is taken.
    pub fn claim_new(stem: &Path) -> Result<Self> {
        for attempt in 1.. {
            let mut path = stem.to_owned();
            path.as_mut_os_string().push(if attempt == 1 { ".json".into() } else { format!("-{attempt}.json") });
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
                created => created.context("cannot write a report in this folder; choose a file with `collect -o`")?,
            };
            let kind = Kind::File { target: std::path::absolute(&path)?, earlier: None };
            return Ok(Self { path, kind, was_written: true.into() });
        }
        unreachable!("some number is free")
    }

    pub fn is_file(&self) -> bool {
        matches!(self.kind, Kind::File { .. })
    }

    pub fn holds_earlier_content(&self) -> bool {
        matches!(&self.kind, Kind::File { earlier: Some(content), .. } if !content.is_empty())
    }

    pub fn write(&self, text: &str) -> Result<()> {
        self.was_written.store(true, Ordering::Relaxed);
        let written = match &self.kind {
            Kind::Stdout => return print_data(text),
            Kind::Stream => {
                File::options().append(true).open(&self.path).and_then(|mut stream| stream.write_all(text.as_bytes()))
            }
            Kind::File { target, .. } => file::write(target, text.as_bytes()),
        };
        written.with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// Takes back whatever was written to a file.
    pub fn restore(&self) -> Result<()> {
        let Kind::File { target, earlier } = &self.kind else { return Ok(()) };
        let restored = match earlier {
            _ if !self.was_written.load(Ordering::Relaxed) => Ok(()),
            Some(content) if fs::read(target).is_ok_and(|now| now == *content) => Ok(()),
            Some(content) => file::write(target, content),
            None if target.exists() => fs::remove_file(target),
            None => Ok(()),
        };
        restored.with_context(|| format!("cannot put {} back as it was", self.path.display()))
    }
}

impl Kind {
    fn of(path: &Path) -> Result<Self> {
        let found = path.metadata().ok();
        if is_standard_stream(path) || found.as_ref().is_some_and(is_stdout) {
            return Ok(Self::Stdout);
        }
        ensure!(!path.is_dir(), "it is a folder");
        let Some(target) = follow_links(path)? else { return Ok(Self::Stream) };
        match found {
            None => Ok(Self::File { target, earlier: None }),
            Some(found) if found.is_file() => {
                File::options().append(true).open(&target)?;
                Ok(Self::File { earlier: Some(fs::read(&target)?), target })
            }
            Some(_) => Ok(Self::Stream),
        }
    }
}

/// The file that a path stands for, which need not exist. `None` if it leads to a descriptor of a process.
fn follow_links(path: &Path) -> Result<Option<PathBuf>> {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let folder = path.parent().unwrap_or(&path).canonicalize()?;
        if folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev")) {
            return Ok(None);
        }
        match path.read_link() {
            Ok(next) => path = folder.join(next),
            Err(_) => return Ok(Some(path)),
        }
    }
    bail!("its links go round in a circle")
}

#[cfg(unix)]
fn is_stdout(file: &Metadata) -> bool {
    use std::os::{fd::AsFd, unix::fs::MetadataExt};
    let stdout = std::io::stdout().as_fd().try_clone_to_owned().and_then(|copy| File::from(copy).metadata());
    stdout.is_ok_and(|stdout| (stdout.dev(), stdout.ino()) == (file.dev(), file.ino()))
}

#[cfg(not(unix))]
fn is_stdout(_: &Metadata) -> bool {
    false
}
