//! A worker's way into OpenCL: through a loader, or straight into one driver, as the ICD extension has a loader do it.

use super::library::{Binding, Library};
use super::{Handle, Result};
use clscope_shared::report::Failure;
use std::ffi::{CStr, CString, c_char};
use std::sync::OnceLock;

/// A table that starts with this leaves it to the loader to ask for each function by name.
const ICD_2_MARK: usize = 0x4f50_454e_434c_3331;

/// Each names a library.
pub enum Entrance {
    Loader(String),
    Driver(String),
}

static ENTRANCE: OnceLock<Entrance> = OnceLock::new();

/// Nothing is loaded before the first call.
pub fn enter_by(entrance: Entrance) {
    ENTRANCE.get_or_init(|| entrance);
}

pub(super) enum Api {
    Loader(Library),
    Driver(Driver),
}

pub(super) struct Driver {
    pub list_platforms: unsafe extern "system" fn(u32, *mut Handle, *mut u32) -> i32,
    find_function: Option<unsafe extern "system" fn(Handle, *const c_char) -> usize>,
    set_dispatch_data: Option<unsafe extern "system" fn(Handle, Handle) -> i32>,
}

/// How every object of a driver starts.
#[repr(C)]
struct Object {
    table: *const usize,
    /// Only with the mark.
    dispatch_data: Handle,
}

pub(super) fn api() -> Result<&'static Api> {
    static API: OnceLock<Result<Api>> = OnceLock::new();
    let open = || match ENTRANCE.get().expect("a worker is given its entrance") {
        Entrance::Loader(name) => Library::open(name, Binding::Lazy).map(Api::Loader),
        Entrance::Driver(name) => Driver::open(name).map(Api::Driver),
    };
    API.get_or_init(open).as_ref().map_err(Failure::clone)
}

impl Api {
    /// # Safety
    /// `object` is null or one that the driver gave out.
    pub unsafe fn address(
        &self,
        name: &str,
        place: usize,
        exported: &OnceLock<Option<usize>>,
        object: Handle,
    ) -> Option<usize> {
        match self {
            Self::Loader(library) => *exported.get_or_init(|| library.symbol(name).map(|address| address as usize)),
            // SAFETY: the caller's promise.
            Self::Driver(driver) => unsafe { driver.address(name, place, object.cast()) },
        }
    }
}

impl Driver {
    fn open(name: &str) -> Result<Self> {
        type Lookup = unsafe extern "system" fn(*const c_char) -> usize;
        let lacks = |function: &str| Failure::system(format!("it has no {function}, so it is no OpenCL driver"));
        let library = Library::open(name, Binding::Now)?;
        let lookup = library.symbol("clGetExtensionFunctionAddress").ok_or(lacks("clGetExtensionFunctionAddress"))?;
        // SAFETY: the ICD extension gives these functions these signatures, and null for one that is not there.
        #[allow(clippy::missing_transmute_annotations)]
        unsafe {
            let find = |name: &CStr| std::mem::transmute::<_, Lookup>(lookup)(name.as_ptr());
            let list_platforms: Option<_> = std::mem::transmute(find(c"clIcdGetPlatformIDsKHR"));
            Ok(Self {
                list_platforms: list_platforms.ok_or(lacks("clIcdGetPlatformIDsKHR"))?,
                find_function: std::mem::transmute(find(c"clIcdGetFunctionAddressForPlatformKHR")),
                set_dispatch_data: std::mem::transmute(find(c"clIcdSetPlatformDispatchDataKHR")),
            })
        }
    }

    /// Makes a platform ready for calls, and says whether it can take any.
    ///
    /// # Safety
    /// `platform` is null or one that the driver has listed.
    pub unsafe fn adopt(&self, platform: Handle) -> bool {
        // SAFETY: the caller's promise.
        unsafe {
            match table_of(platform.cast()) {
                // The driver hands this on to all objects of the platform.
                Some(table) if *table == ICD_2_MARK => {
                    self.set_dispatch_data.is_some_and(|set| set(platform, platform) == 0)
                }
                table => table.is_some(),
            }
        }
    }

    unsafe fn address(&self, name: &str, place: usize, object: *const Object) -> Option<usize> {
        // SAFETY: the caller's object. The probe asks an old driver, whose table is shorter, for no newer function.
        let address = unsafe {
            let table = table_of(object)?;
            match *table {
                ICD_2_MARK => self.find_function?((*object).dispatch_data, CString::new(name).ok()?.as_ptr()),
                _ => *table.add(place),
            }
        };
        (address != 0).then_some(address)
    }
}

unsafe fn table_of(object: *const Object) -> Option<*const usize> {
    // SAFETY: the caller's object, of which only the first word is read.
    let table = if object.is_null() { return None } else { unsafe { (*object).table } };
    (!table.is_null()).then_some(table)
}
