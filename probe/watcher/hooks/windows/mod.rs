//! On Windows the watcher rewrites each module's table of imports.

mod children;
mod linker;
mod preload;

use crate::os::{self, function_of, module_named};
use std::ffi::CStr;

/// A function of Windows, and the watcher's that takes its place.
type StandIn = (&'static CStr, *const ());

/// These hold the functions themselves.
const SYSTEM: [&CStr; 3] = [c"kernel32.dll", c"kernelbase.dll", c"ntdll.dll"];

#[unsafe(no_mangle)]
extern "system" fn DllMain(_: usize, reason: u32, _: usize) -> i32 {
    const PROCESS_ATTACH: u32 = 1;
    type Register = unsafe extern "system" fn(u32, extern "system" fn(u32, &Notice, usize), usize, &mut usize) -> i32;
    if reason == PROCESS_ATTACH {
        os::modules().into_iter().for_each(stand_in);
        // SAFETY: that is its signature, and the watcher is never unloaded.
        unsafe {
            let register: Option<Register> =
                std::mem::transmute(function_of(c"ntdll.dll", c"LdrRegisterDllNotification"));
            register.map(|register| register(0, on_notice, 0, &mut 0));
        }
    }
    1
}

/// The start of `LDR_DLL_NOTIFICATION_DATA`.
#[repr(C)]
struct Notice {
    flags_and_names: [usize; 3],
    module: usize,
}

/// It comes when a module's imports are filled in, and before the module starts.
extern "system" fn on_notice(reason: u32, notice: &Notice, _: usize) {
    const LOADED: u32 = 1;
    if reason == LOADED {
        stand_in(notice.module);
    }
}

fn stand_in(module: usize) {
    if Some(module) == os::own_module() || SYSTEM.map(module_named).contains(&module) {
        return;
    }
    let mut exchanges = Vec::new();
    for (name, own) in linker::stand_ins(module).into_iter().chain(children::STAND_INS) {
        exchanges.extend(SYSTEM[..2].iter().map(|holder| (function_of(holder, name), own as usize)));
    }
    exchanges.retain(|(real, _)| *real != 0);
    // SAFETY: the module is loaded, and nothing runs in it yet.
    unsafe {
        for place in imports(module) {
            if let Some((_, own)) = exchanges.iter().find(|(real, _)| *real == place.read_unaligned()) {
                os::overwrite(place, *own);
            }
        }
    }
}

/// The places of the import address table.
///
/// # Safety
/// `module` is a loaded image.
unsafe fn imports(module: usize) -> impl Iterator<Item = *mut usize> {
    const SIXTY_FOUR_BITS: usize = 0x20b;
    const TABLE: usize = 12;
    // SAFETY: these offsets are those of the PE format, within headers that Windows has checked.
    let number = |offset: usize| unsafe { ((module + offset) as *const u32).read_unaligned() as usize };
    let header = number(0x3c) + 24;
    let has_table = number(header) & 0xffff == SIXTY_FOUR_BITS && number(header + 108) > TABLE;
    let (start, bytes) =
        if has_table { (number(header + 112 + TABLE * 8), number(header + 116 + TABLE * 8)) } else { (0, 0) };
    (0..bytes / size_of::<usize>()).map(move |index| ((module + start) as *mut usize).wrapping_add(index))
}
