//! The mock's dispatch table and objects, and the way to PoCL's.

use crate::script::EntryPoints;
use crate::{SCRIPT, compute, queries};
use std::ffi::{c_char, c_void};
use std::ptr::null_mut;
use std::sync::LazyLock;

/// Any OpenCL object. Its first word points at a dispatch table.
pub type Handle = *mut c_void;
type Table = [usize; 149];

pub const SUCCESS: i32 = 0;
pub const DEVICE_TYPE_ALL: u64 = 0xffff_ffff;

/// Places in `cl_icd_dispatch`.
#[derive(Clone, Copy)]
pub enum Slot {
    GetPlatformInfo = 1,
    GetDeviceIds = 2,
    GetDeviceInfo = 3,
    CreateContext = 4,
    CreateContextFromType = 5,
    GetContextInfo = 8,
    CreateCommandQueue = 9,
    CreateProgramWithSource = 26,
    BuildProgram = 30,
    GetProgramBuildInfo = 33,
    CreateKernel = 34,
    GetKernelWorkGroupInfo = 40,
    EnqueueNdRangeKernel = 59,
}

/// Calls PoCL's function in a slot. The arguments must have the types of its C signature.
macro_rules! forward {
    ($slot:ident($($argument:expr),*) -> $result:ty) => {{
        let address = $crate::dispatch::POCL.table[$crate::dispatch::Slot::$slot as usize];
        std::mem::transmute::<usize, unsafe extern "C" fn($($crate::dispatch::inferred!($argument)),*) -> $result>(address)($($argument),*)
    }};
}
macro_rules! inferred {
    ($argument:expr) => {
        _
    };
}
pub(crate) use {forward, inferred};

pub struct Pocl {
    pub table: &'static Table,
    platform: usize,
}

pub static POCL: LazyLock<Pocl> = LazyLock::new(|| {
    type ListPlatforms = unsafe extern "C" fn(u32, *mut Handle, *mut u32) -> i32;
    type Lookup = unsafe extern "C" fn(*const c_char) -> Option<ListPlatforms>;
    let mut platform = null_mut();
    // SAFETY: these are the signatures and the layout that the ICD extension prescribes, and PoCL stays loaded.
    unsafe {
        let library = Box::leak(Box::new(crate::os::real_driver()));
        let lookup = library.get::<Lookup>(b"clGetExtensionFunctionAddress").expect("PoCL is a driver");
        let list = lookup(c"clIcdGetPlatformIDsKHR".as_ptr()).expect("PoCL is a driver");
        assert_eq!(list(1, &mut platform, null_mut()), SUCCESS);
        Pocl { table: *platform.cast::<&Table>(), platform: platform as usize }
    }
});

pub fn pocl_platform() -> Handle {
    POCL.platform as Handle
}

pub fn pocl_device() -> Handle {
    let mut device = null_mut();
    // SAFETY: there is room for the one device that is asked for.
    let status = unsafe {
        forward!(GetDeviceIds(pocl_platform(), DEVICE_TYPE_ALL, 1u32, &raw mut device, null_mut::<u32>()) -> i32)
    };
    assert_eq!(status, SUCCESS);
    device
}

/// In a static, because the probe tells a platform's library by where its table lies.
static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let own: [(Slot, *const ()); 13] = [
        (Slot::GetPlatformInfo, queries::platform_info as _),
        (Slot::GetDeviceIds, queries::device_ids as _),
        (Slot::GetDeviceInfo, queries::device_info as _),
        (Slot::CreateContext, compute::create_context as _),
        (Slot::CreateContextFromType, compute::create_context_from_type as _),
        (Slot::GetContextInfo, compute::context_info as _),
        (Slot::CreateCommandQueue, compute::create_queue as _),
        (Slot::CreateProgramWithSource, compute::create_program as _),
        (Slot::BuildProgram, compute::build_program as _),
        (Slot::GetProgramBuildInfo, compute::build_info as _),
        (Slot::CreateKernel, compute::create_kernel as _),
        (Slot::GetKernelWorkGroupInfo, compute::work_group_info as _),
        (Slot::EnqueueNdRangeKernel, compute::launch as _),
    ];
    let mut table = *POCL.table;
    own.into_iter().for_each(|(slot, function)| table[slot as usize] = function as usize);
    let offered = match SCRIPT.entry_points {
        EntryPoints::OpenCl10 => 81,
        EntryPoints::OpenCl11 => 93,
        EntryPoints::All => table.len(),
    };
    table[offered..].fill(0);
    table
});

/// The platform, or one of its devices.
#[repr(C)]
pub struct Object {
    table: &'static Table,
    pub index: usize,
}

impl Object {
    pub fn handle(&'static self) -> Handle {
        std::ptr::from_ref(self) as Handle
    }
}

pub static PLATFORM: LazyLock<Object> = LazyLock::new(|| Object { table: &TABLE, index: 0 });
pub static DEVICES: LazyLock<Vec<Object>> =
    LazyLock::new(|| (0..SCRIPT.devices.len()).map(|index| Object { table: &TABLE, index }).collect());

/// Routes the calls on a new object of PoCL's through the mock.
///
/// # Safety
/// `object` is null, or an OpenCL object that no other thread has yet.
pub unsafe fn adopt(object: Handle) -> Handle {
    if !object.is_null() {
        // SAFETY: the caller's promise.
        unsafe { *object.cast::<&Table>() = &TABLE };
    }
    object
}
