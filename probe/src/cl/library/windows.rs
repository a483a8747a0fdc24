//! Libraries, as Windows gives them to Khronos's loader.

use super::Binding;
use libloading::os::windows::Library;
use object::read::pe::PeFile64;
use object::{LittleEndian, pe};
use std::error::Error;
use std::ffi::c_void;
use std::os::windows::io::{FromRawHandle, OwnedHandle};
use std::path::Path;
use windows_sys::Win32::Foundation::{ERROR_MOD_NOT_FOUND, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::Diagnostics::ToolHelp::*;
use windows_sys::Win32::System::LibraryLoader::*;

/// The error ends in Windows's code, since its words are translated.
///
/// # Safety
/// It runs the library's initialisers.
pub unsafe fn open(name: &str, _: Binding) -> Result<libloading::Library, String> {
    // SAFETY: the caller's duty. With this flag, what the library needs is first looked for beside it.
    let error = match unsafe { Library::load_with_flags(name, LOAD_WITH_ALTERED_SEARCH_PATH) } {
        Ok(library) => return Ok(library.into()),
        Err(error) => error,
    };
    let Some(cause) = error.source().and_then(|cause| cause.downcast_ref::<std::io::Error>()) else {
        return Err(error.to_string());
    };
    let is_not_found = cause.raw_os_error() == Some(ERROR_MOD_NOT_FOUND as i32);
    Err(match missing_import(Path::new(name)).filter(|_| is_not_found) {
        Some(missing) => format!("{missing}: cannot open: {cause}"),
        None => cause.to_string(),
    })
}

/// Windows does not say which library it did not find. Only the direct imports are looked at.
fn missing_import(library: &Path) -> Option<String> {
    let bytes = std::fs::read(library).ok()?;
    let imports = PeFile64::parse(&bytes[..]).ok()?.import_table().ok()??;
    let name =
        |entry: &pe::ImageImportDescriptor| str::from_utf8(imports.name(entry.name.get(LittleEndian)).ok()?).ok();
    // SAFETY: a library that is loaded as data does not run.
    let is_found = |name: &str| unsafe { Library::load_with_flags(name, LOAD_LIBRARY_AS_DATAFILE) }.is_ok();
    let names = imports.descriptors().ok()?.map_while(|entry| name(entry.ok()?));
    // Names that start so stand for parts of the system, and are no files.
    let mut files = names.filter(|name| !name.starts_with("api-ms-") && !name.starts_with("ext-ms-"));
    files.find(|name| !library.with_file_name(name).exists() && !is_found(name)).map(String::from)
}

fn file_of(module: *mut c_void) -> Option<String> {
    let mut name = vec![0u16; 32768];
    // SAFETY: the buffer has the length that is passed.
    let length = unsafe { GetModuleFileNameW(module, name.as_mut_ptr(), name.len() as u32) };
    (length > 0).then(|| String::from_utf16_lossy(&name[..length as usize]))
}

pub fn locate(library: libloading::Library) -> (libloading::Library, Option<String>) {
    let handle = Library::from(library).into_raw();
    // SAFETY: the handle came from `into_raw` just above.
    (unsafe { Library::from_raw(handle) }.into(), file_of(handle as *mut c_void))
}

pub fn containing(address: *const c_void) -> Option<String> {
    let flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    let mut module = std::ptr::null_mut();
    // SAFETY: with FROM_ADDRESS the name argument may be any address, and is not read.
    let found = unsafe { GetModuleHandleExW(flags, address.cast(), &mut module) } != 0;
    if found { file_of(module) } else { None }
}

/// Every library in this process.
pub fn loaded() -> Vec<String> {
    let mut entry = MODULEENTRY32W { dwSize: size_of::<MODULEENTRY32W>() as u32, ..Default::default() };
    let mut paths = Vec::new();
    // SAFETY: the snapshot is this function's own, and the entry gives its size.
    unsafe {
        let snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPMODULE, 0);
        let _closed = (snapshot != INVALID_HANDLE_VALUE).then(|| OwnedHandle::from_raw_handle(snapshot));
        // The first is the program.
        if Module32FirstW(snapshot, &mut entry) != 0 {
            while Module32NextW(snapshot, &mut entry) != 0 {
                paths.extend(file_of(entry.hModule).as_deref().map(canonical));
            }
        }
    }
    paths.sort();
    paths
}

/// With the case that the names have on disk, so that two spellings of one file are equal.
pub fn canonical(path: &str) -> String {
    dunce::canonicalize(path).map_or(path.into(), |resolved| resolved.to_string_lossy().into_owned())
}
