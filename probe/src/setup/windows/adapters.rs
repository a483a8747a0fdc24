//! The display adapters that are present. The registry also keeps those that were taken out.

use super::registrations::Registry;
use super::system::{LocalMachine, text};
use clscope_shared::report::Gpu;
use std::ptr::{null, null_mut};
use windows_sys::Win32::Devices::DeviceAndDriverInstallation::*;
use windows_sys::core::GUID;

const SOFTWARE_COMPONENTS: GUID = GUID::from_u128(0x5c4c3332_344d_483c_8739_259e934c9cc8);

pub struct Adapter {
    pub gpu: Gpu,
    /// Where the loader looks for its driver.
    pub keys: Vec<String>,
}

pub fn present() -> Option<Vec<Adapter>> {
    let (displays, components) = (DeviceSet::of(&GUID_DEVCLASS_DISPLAY)?, DeviceSet::of(&SOFTWARE_COMPONENTS));
    let adapter = |display: Device| {
        let children = components.iter().flat_map(DeviceSet::devices).filter(|child| child.is_child_of(&display));
        let keys = if display.needs_restart() {
            Vec::new()
        } else {
            let usable = children.filter(|child| !child.needs_restart());
            display.key().into_iter().chain(usable.filter_map(|child| child.key())).collect()
        };
        Adapter { gpu: display.gpu(), keys }
    };
    Some(displays.devices().map(adapter).collect())
}

struct DeviceSet(HDEVINFO);

impl DeviceSet {
    fn of(class: &GUID) -> Option<Self> {
        // SAFETY: the other two pointers may be null.
        let set = unsafe { SetupDiGetClassDevsW(class, null(), null_mut(), DIGCF_PRESENT) };
        if set == -1 { None } else { Some(Self(set)) }
    }

    fn devices(&self) -> impl Iterator<Item = Device<'_>> {
        (0..).map_while(|index| {
            let mut data = SP_DEVINFO_DATA { cbSize: size_of::<SP_DEVINFO_DATA>() as u32, ..Default::default() };
            // SAFETY: the data gives its size.
            let exists = unsafe { SetupDiEnumDeviceInfo(self.0, index, &mut data) } != 0;
            exists.then_some(Device { set: self, data })
        })
    }
}

impl Drop for DeviceSet {
    fn drop(&mut self) {
        // SAFETY: its devices borrow it, so none is left.
        unsafe { SetupDiDestroyDeviceInfoList(self.0) };
    }
}

struct Device<'a> {
    set: &'a DeviceSet,
    data: SP_DEVINFO_DATA,
}

impl Device<'_> {
    fn property(&self, code: SETUP_DI_REGISTRY_PROPERTY) -> Option<[u16; 1024]> {
        let mut value = [0; 1024];
        let (start, room) = (value.as_mut_ptr().cast(), size_of_val(&value) as u32);
        // SAFETY: the value has the room that is given.
        let found = unsafe {
            SetupDiGetDeviceRegistryPropertyW(self.set.0, &self.data, code, null_mut(), start, room, null_mut())
        };
        (found != 0).then_some(value)
    }

    fn text(&self, code: SETUP_DI_REGISTRY_PROPERTY) -> Option<String> {
        self.property(code).map(|value| text(&value)).filter(|text| !text.is_empty())
    }

    fn key(&self) -> Option<String> {
        Some(format!(r"SYSTEM\CurrentControlSet\Control\Class\{}", self.text(SPDRP_DRIVER)?))
    }

    /// Device Manager's code.
    fn problem(&self) -> Option<u32> {
        let (mut status, mut problem) = (0, 0);
        // SAFETY: both pointers are to live numbers.
        unsafe { CM_Get_DevNode_Status(&mut status, &mut problem, self.data.DevInst, 0) };
        if status & DN_NEED_RESTART != 0 {
            return Some(CM_PROB_NEED_RESTART);
        }
        (status & DN_HAS_PROBLEM != 0).then_some(problem)
    }

    fn needs_restart(&self) -> bool {
        self.problem() == Some(CM_PROB_NEED_RESTART)
    }

    fn is_child_of(&self, other: &Device) -> bool {
        let mut parent = 0;
        // SAFETY: the pointer is to a live number.
        unsafe { CM_Get_Parent(&mut parent, self.data.DevInst, 0) == CR_SUCCESS && parent == other.data.DevInst }
    }

    fn gpu(&self) -> Gpu {
        // Such as PCI\VEN_10DE&DEV_2503. The instance's own id would tell one machine from another.
        let hardware = self.text(SPDRP_HARDWAREID).filter(|id| id.starts_with(r"PCI\")).unwrap_or_default();
        let id = |label| u16::from_str_radix(hardware.split_once(label)?.1.get(..4)?, 16).ok();
        let address = match (self.property(SPDRP_BUSNUMBER), self.property(SPDRP_ADDRESS)) {
            (Some([bus, ..]), Some([function, device, ..])) if !hardware.is_empty() => {
                format!("{:04x}:{:02x}:{device:02x}.{function:x}", bus >> 8, bus & 0xff)
            }
            _ => String::new(),
        };
        Gpu {
            address,
            vendor_id: id("VEN_").unwrap_or(0),
            device_id: id("DEV_").unwrap_or(0),
            kernel_driver: self.text(SPDRP_SERVICE),
            name: self.text(SPDRP_DEVICEDESC),
            driver_version: self.key().and_then(|key| LocalMachine.text(&key, "DriverVersion")),
            problem: self.problem(),
        }
    }
}
