//! What a program gets when it leaves the choice of platform to the loader.

use crate::cl::{self, Context, DeviceId, PlatformId};
use crate::worker::{Request, Session};
use clscope_shared::report::DeviceIndex;
use clscope_shared::spellings::{Activity, NullCall};
use opencl_sys::CL_DEVICE_NAME;
use serde::{Deserialize, Serialize};

/// Gives the names of what the call yields, or nothing if this machine has no way to make it.
#[derive(Serialize, Deserialize)]
pub struct CallWithoutPlatform(pub NullCall);

impl Request for CallWithoutPlatform {
    type Reply = Option<Vec<String>>;

    fn activity(&self) -> Activity {
        Activity::WithoutPlatform(self.0)
    }

    fn serve(self, session: &mut Session) -> cl::Result<Self::Reply> {
        let default_devices = || PlatformId::DEFAULT.devices(cl::ALL_DEVICES);
        let with_context = |device: DeviceId| Context::new(None, device).map(|_| vec![device]);
        let devices = match self.0 {
            NullCall::PlatformName => {
                let name = PlatformId::DEFAULT.info(
                    "clGetPlatformInfo(CL_PLATFORM_NAME)",
                    opencl_sys::CL_PLATFORM_NAME,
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
