//! Saves what chosen launches were given, and what they wrote.

use super::arguments::Value;
use super::contents::{self, Content};
use super::seen::Seen;
use super::views::{self, View};
use crate::driver::Word;
use crate::format::{Call::*, *};
use crate::hash;
use crate::journal::Journal;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

const ARGUMENT_COUNT: Word = 0x1191;

#[derive(Clone, Copy, PartialEq)]
pub enum Urgency {
    Needed,
    /// It must leave room for the first launches of kernels yet to come.
    Spare,
}

/// `is_new` marks a first launch from another source or with other options, under a name that was seen before.
pub fn urgency(journal: &Journal, name: &str, ordinal: u64, is_new: bool) -> Option<Urgency> {
    static NAMED: OnceLock<String> = OnceLock::new();
    let named = NAMED.get_or_init(|| std::fs::read_to_string(journal.folder.join(LAUNCHES_FILE)).unwrap_or_default());
    let is_usual = is_new || USUAL_ORDINALS.contains(&ordinal);
    if named.is_empty() {
        return is_usual.then_some(if is_new { Urgency::Needed } else { Urgency::Spare });
    }
    let names_it = |line: &str| match line.split_once(':') {
        Some((own, number)) => own == name && number.parse() == Ok(ordinal),
        None => line == name && is_usual,
    };
    named.lines().any(names_it).then_some(Urgency::Needed)
}

pub struct Begun {
    id: u64,
    name: String,
    contents: Vec<Content>,
}

/// `launch` has all but its arguments and memories. `waits` is the count and the address of the events that it waits for.
pub fn begin(
    seen: Seen,
    [queue, kernel]: [Word; 2],
    waits: [Word; 2],
    values: &[Value],
    mut launch: Captured,
    urgency: Urgency,
) -> Result<Begun, Omission> {
    let Seen { journal, driver, .. } = seen;
    if driver.number(clGetKernelInfo, &[kernel, ARGUMENT_COUNT]) != Some(values.len() as u64) {
        return Err(Omission::UnknownArgument {});
    }
    let view = |value: &Value| if let Value::Object(object) = value { Some(View::of(seen, *object)) } else { None };
    let views = values.iter().map(|value| view(value).transpose()).collect::<Result<Vec<_>, _>>()?;
    let merged = views::merged(views.iter().flatten().cloned().collect())?;
    for (value, view) in values.iter().zip(&views) {
        launch.arguments.push(match value {
            Value::Unset | Value::Unread => return Err(Omission::UnknownArgument {}),
            Value::SharedVirtualMemory => return Err(Omission::SharedVirtualMemory {}),
            Value::Bytes(bytes) => Passed::Bytes { bytes: bytes.clone() },
            Value::Size(bytes) => Passed::Size { bytes: *bytes as u64 },
            Value::Sampler(sampler) => Passed::Sampler { sampler: sampler.clone() },
            Value::Object(_) => view.as_ref().and_then(|view| view.within(&merged)).ok_or(Omission::Unreadable {})?,
        });
    }
    let room = journal.header.capture_room.load(Relaxed) / if urgency == Urgency::Spare { 2 } else { 1 };
    let id = journal.header.captures.fetch_add(1, Relaxed);
    if merged.iter().map(|view| view.content.bytes as u64).sum::<u64>() > room || id >= MOST_CAPTURES {
        return Err(Omission::TooLarge {});
    }
    if !contents::may_wait() {
        return Err(Omission::UserEvent {});
    }
    contents::settle(seen, queue, waits).ok_or(Omission::Unreadable {})?;
    let contents: Vec<_> = merged.iter().map(|view| view.content).collect();
    let hashes = keep(seen, queue, &contents, room)?;
    let memory = |(view, before): (View, u64)| Memory {
        flags: view.flags,
        bytes: view.content.bytes as u64,
        image: view.image,
        before,
    };
    launch.memories = merged.into_iter().zip(hashes).map(memory).collect();
    let name = launch.name.clone();
    journal.note(Fact::CaptureBegun { id, launch }).ok_or(Omission::TooLarge {})?;
    Ok(Begun { id, name, contents })
}

/// Keeps all of the contents that are new, or none, and gives their hashes.
fn keep(seen: Seen, queue: Word, contents: &[Content], room: u64) -> Result<Vec<u64>, Omission> {
    let (mut hashes, mut new) = (Vec::new(), Vec::new());
    for content in contents {
        let bytes = content.read(seen, queue).ok_or(Omission::Unreadable {})?;
        let hash = hash::of(&bytes);
        let path = seen.journal.folder.join(contents_file(hash));
        new.extend((!hashes.contains(&hash) && !path.exists()).then_some((path, bytes)));
        hashes.push(hash);
    }
    let more: u64 = new.iter().map(|(_, bytes)| bytes.len() as u64).sum();
    let grown = |used: u64| used.checked_add(more).filter(|used| more == 0 || *used <= room);
    seen.journal.header.captured_bytes.fetch_update(Relaxed, Relaxed, grown).map_err(|_| Omission::TooLarge {})?;
    for (path, bytes) in new {
        std::fs::write(&path, bytes).map_err(|_| {
            let _ = std::fs::remove_file(path);
            Omission::Unreadable {}
        })?;
    }
    Ok(hashes)
}

impl Begun {
    pub fn refused(self, seen: Seen) {
        seen.journal.note(Fact::CaptureVoid { id: self.id });
    }

    /// Without its results, as where the kernel fails, a launch can still be replayed.
    pub fn end(self, seen: Seen, queue: Word) {
        let Self { id, name, contents } = self;
        let writable: Vec<_> = contents.iter().copied().filter(|content| content.is_writable).collect();
        let settled = contents::settle(seen, queue, [0; 2]).ok_or(Omission::Unreadable {});
        let room = seen.journal.header.capture_room.load(Relaxed);
        seen.journal.note(match settled.and_then(|()| keep(seen, queue, &writable, room)) {
            Ok(hashes) => {
                let mut hashes = hashes.into_iter();
                let after = contents.iter().map(|content| if content.is_writable { hashes.next() } else { None });
                Fact::CaptureEnded { id, after: after.collect() }
            }
            Err(why) => Fact::NotCaptured { name, why },
        });
    }
}
