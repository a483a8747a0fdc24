//! What a program gets when it leaves the choice of platform to the loader.

use crate::cl::{self, Context, DeviceId, PlatformId};
use crate::worker::{Request, Session};
use cl3::device::*;
use clscope_shared::property::names::DEVICE_TYPE;
use clscope_shared::report::DeviceIndex;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum NullCall {
    PlatformName,
    DeviceIds,
    DefaultContext,
    /// With a device of another platform than the default one.
    OtherContext,
    ContextFromType(u64),
}

impl NullCall {
    pub const ALL: [Self; 10] = [
        Self::PlatformName,
        Self::DeviceIds,
        Self::DefaultContext,
        Self::OtherContext,
        Self::ContextFromType(CL_DEVICE_TYPE_DEFAULT),
        Self::ContextFromType(CL_DEVICE_TYPE_CPU),
        Self::ContextFromType(CL_DEVICE_TYPE_GPU),
        Self::ContextFromType(CL_DEVICE_TYPE_ACCELERATOR),
        Self::ContextFromType(CL_DEVICE_TYPE_CUSTOM),
        Self::ContextFromType(CL_DEVICE_TYPE_ALL),
    ];

    /// Its key in the report.
    pub fn label(self) -> String {
        match self {
            Self::PlatformName => "clGetPlatformInfo(NULL, CL_PLATFORM_NAME)".into(),
            Self::DeviceIds => "clGetDeviceIDs(NULL, CL_DEVICE_TYPE_ALL)".into(),
            Self::DefaultContext => "clCreateContext(NULL, default platform's device)".into(),
            Self::OtherContext => "clCreateContext(NULL, other platform's device)".into(),
            Self::ContextFromType(CL_DEVICE_TYPE_ALL) => "clCreateContextFromType(NULL, CL_DEVICE_TYPE_ALL)".into(),
            Self::ContextFromType(bit) => {
                format!("clCreateContextFromType(NULL, {})", DEVICE_TYPE.decode(bit).concat())
            }
        }
    }
}

/// Gives the names of what the call yields, or nothing if this machine has no way to make it.
#[derive(Serialize, Deserialize)]
pub struct CallWithoutPlatform(pub NullCall);

impl Request for CallWithoutPlatform {
    type Reply = Option<Vec<String>>;

    fn describe(&self) -> String {
        self.0.label()
    }

    fn serve(self, session: &mut Session) -> cl::Result<Self::Reply> {
        let default_devices = || PlatformId::DEFAULT.devices(cl::ALL_DEVICES);
        let with_context = |device: DeviceId| Context::new(None, device).map(|_| vec![device]);
        let devices = match self.0 {
            NullCall::PlatformName => {
                let name = PlatformId::DEFAULT.info(
                    "clGetPlatformInfo(CL_PLATFORM_NAME)",
                    cl3::platform::CL_PLATFORM_NAME,
                    None,
                )?;
                return Ok(Some(vec![cl::text(&name).trim().into()]));
            }
            NullCall::DeviceIds => Some(default_devices()?),
            NullCall::DefaultContext => default_devices()?.first().copied().map(with_context).transpose()?,
            NullCall::OtherContext => {
                let default = default_devices().unwrap_or_default();
                let mut firsts = (0..session.platforms()?.len())
                    .filter_map(|platform| session.device(DeviceIndex { platform, device: 0 }).ok());
                firsts.find(|device| !default.contains(device)).map(with_context).transpose()?
            }
            NullCall::ContextFromType(device_type) => Some(Context::default_devices(device_type)?),
        };
        let name = |device: DeviceId| {
            let name = device.info("clGetDeviceInfo(CL_DEVICE_NAME)", CL_DEVICE_NAME, None);
            name.map_or("unnamed device".into(), |name| cl::text(&name).trim().into())
        };
        Ok(devices.map(|devices| devices.into_iter().map(name).collect()))
    }
}
