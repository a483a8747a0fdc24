//! What every observer works with.

use crate::driver::{Driver, Word};
use crate::format::Call;
use crate::hash::ByHandle;
use crate::journal::Journal;
use crate::raw::locked;
use std::hash::BuildHasherDefault;
use std::sync::Mutex;

#[derive(Clone, Copy)]
pub struct Seen {
    pub journal: &'static Journal,
    pub driver: &'static Driver,
    pub call: Call,
}

/// What is known about the objects of one type that the program holds.
pub struct Held<T>(Mutex<ByHandle<(usize, T)>>);

impl<T> Held<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(ByHandle::with_hasher(BuildHasherDefault::new())))
    }

    pub fn insert(&self, handle: Word, known: T) {
        locked(&self.0).insert(handle, (1, known));
    }

    pub fn with<R>(&self, handle: Word, work: impl FnOnce(&mut T) -> R) -> Option<R> {
        locked(&self.0).get_mut(&handle).map(|(_, known)| work(known))
    }

    pub fn retain(&self, handle: Word) {
        locked(&self.0).entry(handle).and_modify(|(references, _)| *references += 1);
    }

    pub fn release(&self, handle: Word) {
        let mut held = locked(&self.0);
        match held.get_mut(&handle) {
            Some((references @ 2.., _)) => *references -= 1,
            _ => _ = held.remove(&handle),
        }
    }
}
