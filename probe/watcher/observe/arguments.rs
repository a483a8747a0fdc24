//! What kernels' arguments are set to.

use super::memory::{OBJECTS, SAMPLERS};
use super::seen::Seen;
use crate::driver::Word;
use crate::format::Sampler;
use crate::raw::items_at;

#[derive(Clone, PartialEq)]
pub enum Value {
    Unset,
    /// Nobody has asked what it is.
    Unread,
    Object(Word),
    Sampler(Sampler),
    Bytes(Vec<u8>),
    /// Local memory, or a null pointer.
    Size(Word),
    SharedVirtualMemory,
}

impl Value {
    pub fn of(Seen { journal, .. }: Seen, size: Word, place: Word) -> Self {
        if !journal.wants_digests() && !journal.wants_capture() {
            return Self::Unread;
        }
        if place == 0 {
            return Self::Size(size);
        }
        // SAFETY: the driver has copied these bytes.
        let bytes = unsafe { items_at::<u8>(place, size) };
        let handle = bytes.try_into().map_or(0, Word::from_ne_bytes);
        let object = OBJECTS.with(handle, |_| Self::Object(handle));
        object
            .or_else(|| SAMPLERS.with(handle, |sampler| Self::Sampler(sampler.clone())))
            .unwrap_or_else(|| Self::Bytes(bytes.into()))
    }
}
