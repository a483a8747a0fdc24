//! The objects that a captured launch was given, of whatever kind.

use super::compute::{Arg, Compute, Kernel, Memory};
use super::{Result, announced, call, check, created, guarded, integer, runtime, text};
use crate::capture::{Access, Image};
use cl3::kernel::{
    CL_KERNEL_ARG_ADDRESS_PRIVATE, CL_KERNEL_ARG_ADDRESS_QUALIFIER, CL_KERNEL_ARG_NAME, CL_KERNEL_ARG_TYPE_NAME,
};
use cl3::memory::*;
use cl3::types::{CL_BLOCKING, cl_image_desc, cl_image_format};
use clscope_shared::report::Failure;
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
        announced("clReleaseSampler", || runtime().map(|cl| cl.clReleaseSampler(self.0)).ok());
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
        let cl = runtime()?;
        let info = |code| {
            guarded(CALL, None, |room, value, size| {
                cl.clGetKernelArgInfo(kernel.0.get(), index, code, room, value, size)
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
        self.create_buffer(access as u64 | CL_MEM_COPY_HOST_PTR, content.len(), content.as_ptr())
    }

    pub fn sub_buffer(&self, buffer: &Memory<u8>, offset: usize, bytes: usize) -> Result<Memory<u8>> {
        let (cl, region) = (runtime()?, [offset, bytes]);
        let create = |status| {
            cl.clCreateSubBuffer(buffer.handle, 0, CL_BUFFER_CREATE_TYPE_REGION, region.as_ptr().cast(), status)
        };
        Ok(memory(created("clCreateSubBuffer", create)?, bytes))
    }

    pub fn sampler(&self, is_normalised: bool, addressing: u32, filter: u32) -> Result<Sampler> {
        let (cl, context) = (runtime()?, self.context.0.get());
        let create = |status| cl.clCreateSampler(context, is_normalised.into(), addressing, filter, status);
        Ok(Sampler(created("clCreateSampler", create)?))
    }

    pub fn image(&self, access: Access, image: Image, pixels: &[u8]) -> Result<Memory<u8>> {
        let (cl, context, flags) = (runtime()?, self.context.0.get(), access as u64);
        let Image { image_type, channel_order, channel_type, region: [width, height, depth] } = image;
        let mut format = cl_image_format { image_channel_order: channel_order, image_channel_data_type: channel_type };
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
        let handle = created("clCreateImage", |status| match image_type {
            CL_MEM_OBJECT_IMAGE2D => {
                cl.clCreateImage2D(context, flags, &mut format, width, height, 0, null_mut(), status)
            }
            CL_MEM_OBJECT_IMAGE3D => {
                cl.clCreateImage3D(context, flags, &mut format, width, height, depth, 0, 0, null_mut(), status)
            }
            _ => cl.clCreateImage(context, flags, &format, &description, null_mut(), status),
        })?;
        let made = memory(handle, pixels.len());
        let ask = |room, value, size| cl.clGetImageInfo(handle, CL_IMAGE_ELEMENT_SIZE, room, value, size);
        let pixel = integer(&announced("clGetImageInfo", || guarded("clGetImageInfo", Some(8), ask))?)?;
        if pixel != (pixels.len() / (width * height * depth)) as u64 {
            return Err(Failure::skipped("an image's content does not fit its format"));
        }
        let (queue, origin, region, data) =
            (self.queue.get(), [0; 3], image.region.as_ptr(), pixels.as_ptr() as *mut c_void);
        let write = || {
            cl.clEnqueueWriteImage(
                queue,
                handle,
                CL_BLOCKING,
                origin.as_ptr(),
                region,
                0,
                0,
                data,
                0,
                null(),
                null_mut(),
            )
        };
        check("clEnqueueWriteImage", announced("clEnqueueWriteImage", write))?;
        call("clFinish", || self.queue.finish()).map(|()| made)
    }
}
