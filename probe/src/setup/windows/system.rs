//! Small questions to Windows.

use super::registrations::{Registry, RegistryValue};
use libloading::os::windows::Library;
use std::os::windows::io::{FromRawHandle, OwnedHandle};
use std::path::PathBuf;
use std::ptr::null_mut;
use windows_sys::Win32::Security::*;
use windows_sys::Win32::System::SystemInformation::GetSystemDirectoryW;
use windows_sys::Win32::System::Threading::{GetCurrentProcess, OpenProcessToken};
use windows_sys::w;
use winreg::enums::{HKEY_LOCAL_MACHINE, RegType};
use winreg::types::FromRegValue;

/// In UTF-16 units.
const ROOM: usize = 4096;

/// Up to the first zero.
pub fn text(wide: &[u16]) -> String {
    String::from_utf16_lossy(wide.split(|unit| *unit == 0).next().unwrap_or_default())
}

pub struct LocalMachine;

impl Registry for LocalMachine {
    fn values(&self, key: &str) -> Vec<(String, RegistryValue)> {
        let convert = |(name, value): (String, winreg::RegValue)| {
            let converted = match value.vtype {
                RegType::REG_DWORD => u32::from_reg_value(&value).map(RegistryValue::Number).ok(),
                RegType::REG_SZ | RegType::REG_MULTI_SZ => {
                    let texts = String::from_reg_value(&value).unwrap_or_default();
                    texts.lines().next().map(|first| RegistryValue::Text(first.into()))
                }
                _ => None,
            };
            (name, converted.unwrap_or(RegistryValue::Other))
        };
        let key = winreg::RegKey::predef(HKEY_LOCAL_MACHINE).open_subkey(key);
        key.map(|key| key.enum_values().flatten().map(convert).collect()).unwrap_or_default()
    }
}

/// By the integrity level, which is what makes the loader ignore its variables.
pub fn is_elevated() -> bool {
    const MEDIUM: u32 = 0x2000;
    let (mut token, mut label, mut size) = (null_mut(), [0usize; 16], 0);
    // SAFETY: the label has the room that is given. On success it starts with a pointer to a SID within itself.
    unsafe {
        if OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &mut token) == 0 {
            return false;
        }
        let _closed = OwnedHandle::from_raw_handle(token);
        let room = size_of_val(&label) as u32;
        if GetTokenInformation(token, TokenIntegrityLevel, label.as_mut_ptr().cast(), room, &mut size) == 0 {
            return false;
        }
        let sid = label[0] as PSID;
        *GetSidSubAuthority(sid, u32::from(*GetSidSubAuthorityCount(sid)) - 1) > MEDIUM
    }
}

pub fn system_folder() -> Option<PathBuf> {
    let mut path = [0; ROOM];
    // SAFETY: the path has the room that is given.
    let length = unsafe { GetSystemDirectoryW(path.as_mut_ptr(), ROOM as u32) };
    (length > 0).then(|| text(&path).into())
}

/// The full name and the folder of the package that brings OpenCLOn12.
pub fn compatibility_pack() -> Option<(String, String)> {
    type ListPackages = unsafe extern "system" fn(*const u16, *mut u32, *mut *mut u16, *mut u32, *mut u16) -> u32;
    type FindPackage = unsafe extern "system" fn(*const u16, *mut u32, *mut u16) -> u32;
    // The loader looks them up too, since a system without packages lacks them.
    let system = Library::open_already_loaded("kernel32.dll").ok()?;
    let (mut starts, mut names, mut folder) = ([null_mut(); 16], [0; ROOM], [0; ROOM]);
    let (mut count, mut names_room, mut folder_room) = (starts.len() as u32, ROOM as u32, ROOM as u32);
    let family = w!("Microsoft.D3DMappingLayers_8wekyb3d8bbwe");
    // SAFETY: the functions have these types. Each list has the room that is given, and the starts point into the names.
    unsafe {
        let list = system.get::<ListPackages>(b"GetPackagesByPackageFamily").ok()?;
        let find = system.get::<FindPackage>(b"GetPackagePathByFullName").ok()?;
        let error = list(family, &mut count, starts.as_mut_ptr(), &mut names_room, names.as_mut_ptr());
        if error != 0 || count == 0 || find(starts[0], &mut folder_room, folder.as_mut_ptr()) != 0 {
            return None;
        }
        Some((text(&names[starts[0].offset_from_unsigned(names.as_ptr())..]), text(&folder)))
    }
}
