//! The objects that a captured launch was given, of whatever kind.

use super::compute::{Arg, Compute, Kernel, Memory, ORIGIN};
use super::{Api, Result, announced, api, call, created, guarded, integer, release, text};
use crate::capture::{Access, Image};
use clscope_shared::report::Failure;
use opencl_sys::*;
use std::ffi::c_void;
use std::marker::PhantomData;
use std::ptr::{null, null_mut};

pub struct Sampler(*mut c_void);

impl Sampler {
    pub fn arg(&self) -> Arg {
        Arg::value(self.0 as usize)
    }
}

impl Drop for Sampler {
    fn drop(&mut self) {
        // SAFETY: nothing else has it.
        unsafe { release("clReleaseSampler", Api::clReleaseSampler, self.0) };
    }
}

/// One of a kernel's parameters.
pub struct Parameter {
    pub name: String,
    /// Such as `float4*`.
    pub type_name: String,
    /// It is no pointer and no image.
    pub is_private: bool,
}

fn memory(handle: *mut c_void, len: usize) -> Memory<u8> {
    Memory { handle, len, element: PhantomData }
}

impl Compute {
    /// It needs OpenCL 1.2, and a build with `-cl-kernel-arg-info`.
    pub fn parameter(&self, kernel: &Kernel, index: u32) -> Result<Parameter> {
        const CALL: &str = "clGetKernelArgInfo";
        let cl = api()?;
        let info = |code| {
            // SAFETY: the object is live, and the buffer has the room that is given.
            guarded(CALL, None, |room, value, size| unsafe {
                cl.clGetKernelArgInfo(kernel.0, index, code, room, value, size)
            })
        };
        announced(CALL, || {
            Ok(Parameter {
                name: text(&info(CL_KERNEL_ARG_NAME)?),
                type_name: text(&info(CL_KERNEL_ARG_TYPE_NAME)?),
                is_private: integer(&info(CL_KERNEL_ARG_ADDRESS_QUALIFIER)?)?
                    == u64::from(CL_KERNEL_ARG_ADDRESS_PRIVATE),
            })
        })
    }

    pub fn buffer(&self, access: Access, content: &[u8]) -> Result<Memory<u8>> {
        self.create_buffer(access as u64, content.len(), Some(content))
    }

    pub fn sub_buffer(&self, buffer: &Memory<u8>, offset: usize, bytes: usize) -> Result<Memory<u8>> {
        let region = [offset, bytes];
        // SAFETY: a region is those two sizes.
        let create = |cl: &Api, status| unsafe {
            cl.clCreateSubBuffer(buffer.handle, 0, CL_BUFFER_CREATE_TYPE_REGION, region.as_ptr().cast(), status)
        };
        Ok(memory(created("clCreateSubBuffer", create)?, bytes))
    }

    pub fn sampler(&self, is_normalised: bool, addressing: u32, filter: u32) -> Result<Sampler> {
        // SAFETY: the context is live.
        let create = |cl: &Api, status| unsafe {
            cl.clCreateSampler(self.context.0, is_normalised.into(), addressing, filter, status)
        };
        Ok(Sampler(created("clCreateSampler", create)?))
    }

    pub fn image(&self, access: Access, image: Image, pixels: &[u8]) -> Result<Memory<u8>> {
        let (cl, context, flags) = (api()?, self.context.0, access as u64);
        let Image { image_type, channel_order, channel_type, region: [width, height, depth] } = image;
        let format = cl_image_format { image_channel_order: channel_order, image_channel_data_type: channel_type };
        // The image keeps its buffer alive.
        let backing =
            (image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER).then(|| self.buffer(Access::ReadWrite, pixels)).transpose()?;
        let description = cl_image_desc {
            image_type,
            image_width: width,
            image_height: height,
            image_depth: depth,
            image_array_size: if image_type == CL_MEM_OBJECT_IMAGE1D_ARRAY { height } else { depth },
            image_row_pitch: 0,
            image_slice_pitch: 0,
            num_mip_levels: 0,
            num_samples: 0,
            buffer: backing.as_ref().map_or(null_mut(), |backing| backing.handle),
        };
        // The 1.0 calls where they will do, since loaders jump to a null pointer for the 1.2 one on an older driver.
        // SAFETY: it has no content yet.
        let handle = created("clCreateImage", |cl, status| unsafe {
            match image_type {
                CL_MEM_OBJECT_IMAGE2D => cl.clCreateImage2D(context, flags, &format, width, height, 0, null(), status),
                CL_MEM_OBJECT_IMAGE3D => {
                    cl.clCreateImage3D(context, flags, &format, width, height, depth, 0, 0, null(), status)
                }
                _ => cl.clCreateImage(context, flags, &format, &description, null(), status),
            }
        })?;
        let made = memory(handle, pixels.len());
        // SAFETY: the object is live, and the buffer has the room that is given.
        let ask = |room, value, size| unsafe { cl.clGetImageInfo(handle, CL_IMAGE_ELEMENT_SIZE, room, value, size) };
        let pixel = integer(&announced("clGetImageInfo", || guarded("clGetImageInfo", Some(8), ask))?)?;
        if pixel != (pixels.len() / (width * height * depth)) as u64 {
            return Err(Failure::skipped("an image's content does not fit its format"));
        }
        let (origin, region, data) = (ORIGIN.as_ptr(), image.region.as_ptr(), pixels.as_ptr().cast());
        // SAFETY: the pixels fill the region, as was just seen, and the call blocks.
        call("clEnqueueWriteImage", |cl| unsafe {
            cl.clEnqueueWriteImage(self.queue, handle, CL_BLOCKING, origin, region, 0, 0, data, 0, null(), null_mut())
        })?;
        self.finish().map(|()| made)
    }
}
