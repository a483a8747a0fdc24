//! Writes to the journal. Nothing here can fail the program: what cannot be written is left out.

use crate::format::*;
use crate::os;
use crate::raw::locked;
use std::collections::BTreeMap;
use std::fs::File;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::*};
use std::sync::{LazyLock, Mutex, Once};

const ROOM: u64 = (JOURNAL_BYTES - size_of::<Header>()) as u64;
/// The rest is kept for failures.
const ROUTINE_ROOM: u64 = ROOM / 4 * 3;
/// Failures with ever new sizes must leave room too.
const MOST_FAILURES_OF_A_KIND: usize = 16;
const MOST_SOURCE_BYTES: u64 = 64 << 20;

pub struct Journal {
    pub header: &'static Header,
    pub folder: PathBuf,
    known: Mutex<BTreeMap<Vec<u8>, &'static Entry>>,
    failures: Mutex<BTreeMap<(u64, i32), usize>>,
}

/// `None` outside `probe run`.
pub fn get() -> Option<&'static Journal> {
    static JOURNAL: LazyLock<Option<Journal>> = LazyLock::new(Journal::open);
    JOURNAL.as_ref()
}

impl Journal {
    fn open() -> Option<Self> {
        let folder = os::folder()?;
        let file = File::options().read(true).write(true).open(folder.join(JOURNAL_FILE)).ok()?;
        (file.metadata().ok()?.len() == JOURNAL_BYTES as u64).then_some(())?;
        // SAFETY: the file has that length, the mapping is never undone, and any bytes are a valid header.
        let header = unsafe { &*(os::map(&file, JOURNAL_BYTES)? as *const Header) };
        Some(Self { header, folder, known: Mutex::default(), failures: Mutex::default() })
    }

    pub fn wants_digests(&self) -> bool {
        self.header.wants_digests.load(Relaxed) != 0
    }

    pub fn wants_capture(&self) -> bool {
        self.header.capture_room.load(Relaxed) != 0
    }

    pub fn leave_out(&self) {
        self.header.is_incomplete.store(1, Relaxed);
    }

    /// Counts a fact, and gives its entry, on which it can be counted again at little cost.
    pub fn note(&self, fact: Fact) -> Option<&'static Entry> {
        let mut bytes = Vec::new();
        fact.write(&mut bytes);
        let mut known = locked(&self.known);
        let entry = match known.get(&bytes) {
            Some(entry) => *entry,
            None => {
                let entry = self.append(&bytes, self.room_for(&fact))?;
                known.insert(bytes, entry);
                entry
            }
        };
        self.count(entry);
        Some(entry)
    }

    /// Only the first call in a process counts.
    pub fn note_process(&self, loader: impl FnOnce() -> String) {
        static NOTED: Once = Once::new();
        NOTED.call_once(|| {
            let names = std::fs::read_to_string(self.folder.join(VARIABLES_FILE)).unwrap_or_default();
            let variables = names.lines().filter_map(|name| Some(format!("{name}={}", std::env::var(name).ok()?)));
            let program = std::env::current_exe().ok().and_then(|path| Some(path.file_name()?.to_owned()));
            let program = program.unwrap_or_default().to_string_lossy().into_owned();
            self.note(Fact::Process { program, loader: loader(), variables: variables.collect() });
        });
    }

    pub fn count(&self, entry: &Entry) {
        entry.last.store(self.header.launches.load(Relaxed), Relaxed);
        entry.count.fetch_add(1, Release);
    }

    fn room_for(&self, fact: &Fact) -> u64 {
        let kind = match fact {
            Fact::Failed { failure } => (failure.call, failure.code),
            Fact::Build { build } if build.code != 0 => (build.call, build.code),
            Fact::Notified { .. } => (0, 0),
            _ => return ROUTINE_ROOM,
        };
        let mut failures = locked(&self.failures);
        let earlier = failures.entry(kind).or_default();
        *earlier += 1;
        if *earlier <= MOST_FAILURES_OF_A_KIND { ROOM } else { ROUTINE_ROOM / 4 }
    }

    fn append(&self, fact: &[u8], room: u64) -> Option<&'static Entry> {
        let length = (size_of::<Entry>() + fact.len().next_multiple_of(8)) as u64;
        let grown = |used: u64| used.checked_add(length).filter(|end| *end <= room);
        let Ok(offset) = self.header.used.fetch_update(Relaxed, Relaxed, grown) else {
            self.leave_out();
            return None;
        };
        let start = self.entries() + offset as usize;
        // SAFETY: these bytes of the mapping were handed to this thread alone.
        unsafe {
            let entry = &*(start as *const Entry);
            entry.length.store(length, Relaxed);
            entry.first.store(self.header.launches.load(Relaxed), Relaxed);
            std::ptr::copy_nonoverlapping(fact.as_ptr(), (start + size_of::<Entry>()) as *mut u8, fact.len());
            Some(entry)
        }
    }

    fn entries(&self) -> usize {
        std::ptr::from_ref(self.header) as usize + size_of::<Header>()
    }

    /// Marks a call as in progress until the mark is dropped.
    pub fn enter(&self, call: Call, kernel: Option<&Entry>) -> InProgress {
        let offset = kernel.map_or(u32::MAX, |entry| (std::ptr::from_ref(entry) as usize - self.entries()) as u32);
        let places = &self.header.in_progress;
        // Threads start at different places, so that they seldom share a cache line.
        let (before, after) = places.split_at(os::thread_number() * 8 % places.len());
        let is_claimed = |place: &&AtomicU64| place.compare_exchange(0, pack(call, offset), Relaxed, Relaxed).is_ok();
        InProgress(after.iter().chain(before).find(is_claimed))
    }

    /// For the probe to see what it uses, and for a capture. It never reaches the report.
    pub fn keep_source(&self, hash: u64, source: &[u8]) {
        let path = self.folder.join(source_file(hash));
        if !path.exists() && self.header.source_bytes.fetch_add(source.len() as u64, Relaxed) < MOST_SOURCE_BYTES {
            let _ = std::fs::write(path, source);
        }
    }
}

pub struct InProgress(Option<&'static AtomicU64>);

impl Drop for InProgress {
    fn drop(&mut self) {
        self.0.inspect(|place| place.store(0, Relaxed));
    }
}
