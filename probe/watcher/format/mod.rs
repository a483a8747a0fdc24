//! The journal: one file that all of a program's processes map, so that it outlives a crash or a kill.
//!
//! It is a [`Header`] and then entries, each a distinct fact with a count. Only the watcher and the probe that
//! carries it ever see one, so it has no version.

#[macro_use]
mod calls;
#[macro_use]
mod wire;
mod capture;
mod facts;
mod objects;

pub use calls::*;
pub use capture::*;
pub use facts::*;
pub use objects::*;
pub use wire::Wire;

use std::sync::atomic::AtomicU64;

/// On Linux, it names the private folder that holds the files below, and each source under its hash.
pub const FOLDER_VARIABLE: &str = "CLSCOPE_WATCH";
pub const WATCHER_FILE: &str = if cfg!(windows) { "clscope_watcher.dll" } else { "libclscope_watcher.so" };
pub const JOURNAL_FILE: &str = "journal";
/// The names of the variables to record, one to a line.
pub const VARIABLES_FILE: &str = "variables";
/// The launches to capture, as `KERNEL` or `KERNEL:N`, one to a line. With none, it is the usual ones of every kernel.
pub const LAUNCHES_FILE: &str = "launches";
pub const JOURNAL_BYTES: usize = 8 << 20;

#[repr(C)]
pub struct Header {
    /// Set by the probe.
    pub wants_digests: AtomicU64,
    /// Set by the probe: how many bytes of contents a capture may hold. Zero without one.
    pub capture_room: AtomicU64,
    pub captured_bytes: AtomicU64,
    pub captures: AtomicU64,
    /// How many bytes of entries were handed out.
    pub used: AtomicU64,
    /// Set once something did not fit.
    pub is_incomplete: AtomicU64,
    pub source_bytes: AtomicU64,
    /// The journal's clock.
    pub launches: AtomicU64,
    /// The clock when the program last began a wait that came to its end.
    pub waited_for: AtomicU64,
    /// The last query about a device since any build or launch, as [`pack`] gives it.
    pub last_question: AtomicU64,
    pub allocations: AtomicU64,
    pub largest_buffer: AtomicU64,
    pub peak_bytes: AtomicU64,
    /// The calls that have not returned, each with the offset of its kernel's entry. Zero is a free place.
    pub in_progress: [AtomicU64; 256],
}

/// Its fact follows, padded to a multiple of 8 bytes.
#[repr(C)]
pub struct Entry {
    pub length: AtomicU64,
    /// Zero until the fact is whole.
    pub count: AtomicU64,
    /// The clock at its first and at its last time.
    pub first: AtomicU64,
    pub last: AtomicU64,
    pub nanoseconds: AtomicU64,
}

pub fn pack(call: Call, detail: u32) -> u64 {
    (call as u64) << 32 | u64::from(detail)
}

pub fn unpack(packed: u64) -> Option<(Call, u32)> {
    Some((Call::at((packed >> 32) as usize)?, packed as u32))
}

pub fn source_file(hash: u64) -> String {
    format!("{hash:016x}.cl")
}
