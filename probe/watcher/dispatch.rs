//! Puts the watcher's entries into a driver's dispatch table.

use crate::driver::{Driver, TABLE_LENGTH, Word, address, as_own_call, invoke};
use crate::format::{Call, Fact};
use crate::{journal, observe, os};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const PLATFORM_VERSION: Word = 0x0901;
/// With this mark in these two places, a newer loader makes a table of its own. Without it, it takes the driver's.
const ICD_2_MARK: usize = 0x4f50_454e_434c_3331;
const ICD_2_PLACES: [usize; 2] = [0, 31];

type Entries = &'static [(Call, *const ())];

macro_rules! entries {
    ($($name:ident($($argument:ident)*))*) => {$(
        unsafe extern "C" fn $name<const DRIVER: usize, const PLACE: usize>($($argument: Word),*) -> Word {
            // SAFETY: this stands in the table for just that call.
            unsafe { observe::forward(&DRIVERS[DRIVER], const { Call::at(PLACE).unwrap() }, &mut [$($argument),*]) }
        }
    )*};
}

entries! {
    with_1(a) with_2(a b) with_3(a b c) with_4(a b c d) with_5(a b c d e) with_6(a b c d e f) with_7(a b c d e f g)
    with_8(a b c d e f g h) with_9(a b c d e f g h i) with_10(a b c d e f g h i j) with_11(a b c d e f g h i j k)
    with_12(a b c d e f g h i j k l) with_13(a b c d e f g h i j k l m) with_14(a b c d e f g h i j k l m n)
}

macro_rules! entries_of_a_driver {
    ($($place:literal $name:ident $arity:ident $returns:ident,)*) => {
        /// Each driver has its own, since not every call has an object that tells whose it is.
        const fn entries_of<const DRIVER: usize>() -> Entries {
            const { &[$((Call::$name, $arity::<DRIVER, $place> as *const ())),*] }
        }
    };
}

each_call!(entries_of_a_driver);

#[rustfmt::skip]
const ENTRIES: [Entries; 12] = [
    entries_of::<0>(), entries_of::<1>(), entries_of::<2>(), entries_of::<3>(), entries_of::<4>(), entries_of::<5>(),
    entries_of::<6>(), entries_of::<7>(), entries_of::<8>(), entries_of::<9>(), entries_of::<10>(), entries_of::<11>(),
];

static DRIVERS: [Driver; ENTRIES.len()] = [const { Driver::unused() }; ENTRIES.len()];

/// # Safety
/// `entry` is a driver's `clGetExtensionFunctionAddress`.
pub unsafe fn watch_driver(library: &str, entry: usize) {
    let Some(journal) = journal::get() else { return };
    let _starting = journal.enter(Call::clIcdGetPlatformIDsKHR, None);
    // SAFETY: these are the calls that the loader is about to make, and a platform starts with its table's address.
    let platforms = as_own_call(|| unsafe {
        let mut names = Vec::new();
        for platform in platforms(entry) {
            match take_table(platform) {
                Some(driver) => names.push(driver.platform_name(platform)),
                None => journal.leave_out(),
            }
        }
        names
    });
    journal.note(Fact::Driver { library: library.into(), platforms });
}

unsafe fn platforms(entry: usize) -> Vec<Word> {
    let mut count = 0u32;
    // SAFETY: the caller's promise.
    unsafe {
        let list = invoke(entry, &[c"clIcdGetPlatformIDsKHR".as_ptr() as Word]);
        if list == 0 || invoke(list, &[0, 0, address(&mut count)]) as i32 != 0 || !(1..256).contains(&count) {
            return Vec::new();
        }
        let mut platforms = vec![0; count as usize];
        let code = invoke(list, &[count as Word, address(&mut platforms[..]), 0]) as i32;
        platforms.retain(|platform| code == 0 && *platform != 0);
        platforms
    }
}

/// An older driver's table ends earlier, and what follows it must stay untouched.
fn table_length(version: &str) -> usize {
    match version.strip_prefix("OpenCL ").unwrap_or_default().as_bytes() {
        [b'3'..=b'9', ..] => TABLE_LENGTH,
        [b'2', _, b'2', ..] => 146,
        [b'2', _, b'1', ..] => 144,
        [b'2', ..] => 136,
        [b'1', _, b'2', ..] => 109,
        [b'1', _, b'1', ..] => 89,
        _ => 74,
    }
}

unsafe fn take_table(platform: Word) -> Option<&'static Driver> {
    // SAFETY: the caller's promise.
    let start = Some(unsafe { *(platform as *const usize) }).filter(|start| *start != 0)?;
    let is_own_or_free = |driver: &Driver| {
        driver.table.compare_exchange(0, start, Relaxed, Relaxed).err().is_none_or(|taken| taken == start)
    };
    let (driver, entries) = DRIVERS.iter().zip(ENTRIES).find(|(driver, _)| is_own_or_free(driver))?;
    // SAFETY: only places within the table's length are asked for.
    let place = |index: usize| unsafe { &*(start as *const AtomicUsize).add(index) };
    let query = Call::clGetPlatformInfo as usize;
    // A second platform of one driver, or a second loader, meets a table that is watched already.
    if entries.iter().any(|(_, own)| *own as usize == place(query).load(Relaxed)) {
        return Some(driver);
    }
    driver.entries[query].store(place(query).load(Relaxed), Relaxed);
    let length = table_length(&driver.text(Call::clGetPlatformInfo, &[platform, PLATFORM_VERSION])?);
    // SAFETY: a table lies among data that the linker relocated, which nothing executes.
    if !unsafe { os::make_writable(start, length * size_of::<usize>()) } {
        return None;
    }
    for (call, own) in entries.iter().filter(|(call, _)| (*call as usize) < length) {
        let original = place(*call as usize).load(Relaxed);
        driver.entries[*call as usize].store(original, Relaxed);
        if original != 0 {
            place(*call as usize).store(*own as usize, Relaxed);
        }
    }
    for index in ICD_2_PLACES {
        let _ = place(index).compare_exchange(ICD_2_MARK, 0, Relaxed, Relaxed);
    }
    Some(driver)
}
