//! The devices that a program is handed, and what drivers tell its contexts.

use super::seen::Seen;
use crate::driver::{Word, address, invoke, is_own_call};
use crate::format::{Call, Fact};
use crate::journal;
use crate::raw::{items_at, text_at};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const LONGEST_MESSAGE: usize = 1000;

/// `list` is its room and its address.
pub fn offered(seen: Seen, platform: Word, device_type: Word, list: (usize, Word), count: Word) {
    let mut listed = 0u32;
    // SAFETY: the driver has filled in both.
    let devices = unsafe {
        match items_at::<u32>(count, 1) {
            [given] => listed = *given,
            _ => _ = seen.driver.call(Call::clGetDeviceIDs, &[platform, device_type, 0, 0, address(&mut listed)]),
        }
        items_at::<Word>(list.1, list.0.min(listed as usize))
    };
    let devices = devices.iter().map(|device| seen.driver.device_name(*device).name).collect();
    seen.journal.note(Fact::Offered { platform: seen.driver.platform_name(platform), devices });
}

/// The program's distinct callbacks. Its data is passed on untouched, since not every driver hands that back in its place.
static CALLBACKS: [AtomicUsize; 4] = [const { AtomicUsize::new(0) }; 4];

type Callback = unsafe extern "C" fn(Word, Word, Word, Word);

/// Puts the watcher's callback in front of the program's, or in place of none.
pub fn listen(callback: &mut Word, data: Word) {
    const IN_FRONT: [Callback; 4] = [in_front::<0>, in_front::<1>, in_front::<2>, in_front::<3>];
    let own = *callback;
    let holds_it =
        |place: &AtomicUsize| place.compare_exchange(0, own, Relaxed, Relaxed).err().is_none_or(|taken| taken == own);
    if own != 0 {
        *callback = CALLBACKS.iter().position(holds_it).map_or(own, |place| IN_FRONT[place] as Word);
    } else if data == 0 {
        // With data and no callback, the driver must refuse the call.
        *callback = note as Callback as Word;
    }
}

unsafe extern "C" fn note(message: Word, _: Word, _: Word, _: Word) {
    // What the watcher's questions set off is nothing that the program did.
    if let Some(journal) = journal::get().filter(|_| !is_own_call()) {
        // SAFETY: the driver passes a C string.
        journal.note(Fact::Notified { message: unsafe { text_at(message) }.chars().take(LONGEST_MESSAGE).collect() });
    }
}

unsafe extern "C" fn in_front<const PLACE: usize>(message: Word, details: Word, size: Word, data: Word) {
    if !is_own_call() {
        // SAFETY: these are the driver's arguments for the program's callback.
        unsafe {
            note(message, details, size, data);
            invoke(CALLBACKS[PLACE].load(Relaxed), &[message, details, size, data]);
        }
    }
}
