//! What drivers say about themselves: the requests, and the order in which they are put.

mod decode;
mod null_platform;
mod opengl;
mod requests;

pub use null_platform::CallWithoutPlatform;
pub use opengl::{ShareWithOpenGl, shares_with_opengl};
pub use requests::*;

use crate::worker::Worker;
use clscope_shared::property::{self, KERNEL_WORK_GROUP_MULTIPLE, Property};
use clscope_shared::report::{Answers, Attempt, Device, DeviceIndex, Platform, Version};
use opencl_sys::*;
use std::collections::BTreeMap;

/// Every answer of one platform and its devices.
pub fn read_platform(worker: &mut Worker, index: usize) -> Platform {
    let answers = read_answers(worker, Object::Platform(index), property::platform_properties());
    let mut platform = Platform { answers, ..Platform::default() };
    match worker.ask(CountDevices { platform: index }) {
        Ok(count) => {
            let queries = property::device_properties().filter(|row| row.name != KERNEL_WORK_GROUP_MULTIPLE);
            platform.devices.extend((0..count).map(|device| Device {
                answers: read_answers(worker, Object::Device(DeviceIndex { platform: index, device }), queries.clone()),
                ..Device::default()
            }));
        }
        Err(failure) => platform.devices_failure = Some(failure),
    }
    platform
}

fn read_answers(worker: &mut Worker, object: Object, rows: impl Iterator<Item = &'static Property>) -> Answers {
    let mut answers = Answers::default();
    for row in rows {
        if row.gate.is_open(&answers) {
            answers.record(row.name, worker.ask(Query { object, name: row.name.into() }));
        }
    }
    answers
}

const IMAGE_TYPES: [(&str, u32, Version); 6] = [
    ("1D", CL_MEM_OBJECT_IMAGE1D, Version(1, 2)),
    ("1D array", CL_MEM_OBJECT_IMAGE1D_ARRAY, Version(1, 2)),
    ("1D buffer", CL_MEM_OBJECT_IMAGE1D_BUFFER, Version(1, 2)),
    ("2D", CL_MEM_OBJECT_IMAGE2D, Version(1, 0)),
    ("2D array", CL_MEM_OBJECT_IMAGE2D_ARRAY, Version(1, 2)),
    ("3D", CL_MEM_OBJECT_IMAGE3D, Version(1, 0)),
];

const IMAGE_ACCESS: [(&str, u64, Version); 3] = [
    ("read", CL_MEM_READ_ONLY, Version(1, 0)),
    ("write", CL_MEM_WRITE_ONLY, Version(1, 0)),
    ("read and write", CL_MEM_KERNEL_READ_AND_WRITE, Version(2, 0)),
];

#[cfg(can_watch)]
pub fn image_kind(image_type: u32) -> &'static str {
    IMAGE_TYPES.iter().find(|(_, known, _)| *known == image_type).map_or("unknown", |(name, ..)| name)
}

/// As the keys of a device's formats. Without a flag for either, kernels may read or write.
#[cfg(can_watch)]
pub fn image_kind_and_access(image_type: u32, flags: u64) -> String {
    let access = IMAGE_ACCESS.iter().find(|(_, flag, _)| flags & flag != 0).map_or("read or write", |(name, ..)| name);
    format!("{} {access}", image_kind(image_type))
}

/// Needs a context, but no kernel.
pub fn read_image_formats(
    worker: &mut Worker,
    index: DeviceIndex,
    device: &Device,
) -> BTreeMap<String, Attempt<Vec<String>>> {
    let mut formats = BTreeMap::new();
    let has_images = device.answers.is_true("CL_DEVICE_IMAGE_SUPPORT") == Some(true);
    for (type_name, image_type, type_since) in IMAGE_TYPES {
        for (access_name, access, access_since) in IMAGE_ACCESS {
            if has_images && device.is_at_least(type_since.max(access_since)) {
                let listed = worker.ask(ListImageFormats { device: index, access, image_type });
                formats.insert(format!("{type_name} {access_name}"), listed.into());
            }
        }
    }
    formats
}
