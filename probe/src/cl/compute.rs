//! Contexts, programs, buffers and launches. Programs and kernels are never released: they go with the process.

use super::{
    Api, DeviceId, Handle, PlatformId, Result, announced, api, call, check, created, guarded, guarded_list, integer,
    release, text,
};
use bytemuck::Pod;
use clscope_shared::report::Failure;
use opencl_sys::*;
use std::ffi::{CString, c_void};
use std::marker::PhantomData;
use std::ptr::{null, null_mut};

const LONGEST_LOG: usize = 8192;
pub(super) static ORIGIN: [usize; 3] = [0; 3];

fn rgba(channel_type: u32) -> cl_image_format {
    cl_image_format { image_channel_order: CL_RGBA, image_channel_data_type: channel_type }
}

pub struct Context(pub(super) Handle);

impl Context {
    /// Without a platform, the loader picks the driver by the device.
    pub fn new(platform: Option<PlatformId>, device: DeviceId) -> Result<Self> {
        let named = platform.map(|platform| [CL_CONTEXT_PLATFORM, platform.0 as isize, 0]);
        Self::with_properties(device, named.as_ref().map_or(&[], |named| named))
    }

    #[cfg(target_os = "linux")]
    pub fn sharing_with_egl(platform: PlatformId, device: DeviceId, [display, context]: [isize; 2]) -> Result<Self> {
        const GL_CONTEXT: isize = 0x2008;
        const EGL_DISPLAY: isize = 0x2009;
        Self::with_properties(
            device,
            &[CL_CONTEXT_PLATFORM, platform.0 as isize, GL_CONTEXT, context, EGL_DISPLAY, display, 0],
        )
    }

    fn with_properties(device: DeviceId, properties: &[isize]) -> Result<Self> {
        let properties = if properties.is_empty() { null() } else { properties.as_ptr() };
        // SAFETY: the properties end in a zero, and one device is announced and passed.
        let create = |cl: &Api, status| unsafe { cl.clCreateContext(properties, 1, &device.0, null(), null(), status) };
        created("clCreateContext", create).map(Self)
    }

    /// The devices in the context that a program gets when it names only a type of device.
    pub fn default_devices(device_type: u64) -> Result<Vec<DeviceId>> {
        // SAFETY: all three pointers may be null.
        let create =
            |cl: &Api, status| unsafe { cl.clCreateContextFromType(null(), device_type, null(), null(), status) };
        let (cl, context) = (api()?, Self(created("clCreateContextFromType", create)?));
        // SAFETY: the object is live, and the buffer has the room that is given.
        let ask = |room, value, size| unsafe { cl.clGetContextInfo(context.0, CL_CONTEXT_DEVICES, room, value, size) };
        Ok(device_handles(&announced("clGetContextInfo", || guarded("clGetContextInfo", None, ask))?))
    }

    /// Channel orders and types.
    pub fn image_formats(&self, access: u64, image_type: u32) -> Result<Vec<[u32; 2]>> {
        let cl = api()?;
        // SAFETY: the object is live, and the buffer has the room that is given.
        guarded_list("clGetSupportedImageFormats", 0, [0u32; 2], |room, formats, count| unsafe {
            cl.clGetSupportedImageFormats(self.0, access, image_type, room, formats, count)
        })
    }
}

fn device_handles(bytes: &[u8]) -> Vec<DeviceId> {
    let handles = bytes.chunks_exact(size_of::<usize>()).map(bytemuck::pod_read_unaligned::<usize>);
    handles.map(|handle| DeviceId(handle as *mut c_void)).collect()
}

impl Drop for Context {
    fn drop(&mut self) {
        // SAFETY: nothing else has it.
        unsafe { release("clReleaseContext", Api::clReleaseContext, self.0) };
    }
}

pub struct Program(Handle);

pub struct Kernel(pub(super) Handle);

impl Program {
    /// All of its kernels, by name.
    pub fn kernels(&self) -> Result<Vec<(String, Kernel)>> {
        let cl = api()?;
        // SAFETY: the object is live, and the buffer has the room that is given.
        let create = |room, kernels, count| unsafe { cl.clCreateKernelsInProgram(self.0, room, kernels, count) };
        let named = |handle| {
            // SAFETY: likewise.
            let ask =
                |room, value, size| unsafe { cl.clGetKernelInfo(handle, CL_KERNEL_FUNCTION_NAME, room, value, size) };
            let name = announced("clGetKernelInfo", || guarded("clGetKernelInfo", None, ask))?;
            Ok((text(&name), Kernel(handle)))
        };
        guarded_list("clCreateKernelsInProgram", 0, null_mut(), create)?.into_iter().map(named).collect()
    }

    pub fn kernel(&self, name: &str) -> Result<Kernel> {
        let name = CString::new(name).map_err(Failure::system)?;
        // SAFETY: the name is a C string.
        created("clCreateKernel", |cl, status| unsafe { cl.clCreateKernel(self.0, name.as_ptr(), status) }).map(Kernel)
    }
}

/// A buffer or an image of `T`s.
pub struct Memory<T> {
    pub(super) handle: *mut c_void,
    pub(super) len: usize,
    pub(super) element: PhantomData<T>,
}

impl<T> Memory<T> {
    pub fn arg(&self) -> Arg {
        Arg::value(self.handle as usize)
    }
}

impl<T> Drop for Memory<T> {
    fn drop(&mut self) {
        // SAFETY: nothing else has it.
        unsafe { release("clReleaseMemObject", Api::clReleaseMemObject, self.handle) };
    }
}

pub enum Arg {
    Bytes(Vec<u8>),
    /// So many bytes of local memory.
    Local(usize),
}

impl Arg {
    pub fn value(value: impl Pod) -> Self {
        Self::Bytes(bytemuck::bytes_of(&value).to_vec())
    }
}

/// A device with a context and a queue.
pub struct Compute {
    pub(super) queue: Handle,
    pub(super) context: std::rc::Rc<Context>,
    device: DeviceId,
}

impl Drop for Compute {
    fn drop(&mut self) {
        // SAFETY: nothing else has it.
        unsafe { release("clReleaseCommandQueue", Api::clReleaseCommandQueue, self.queue) };
    }
}

impl Compute {
    pub fn new(context: std::rc::Rc<Context>, device: DeviceId) -> Result<Self> {
        // The 1.0 call, since loaders jump to a null pointer for the 2.0 one on an older driver.
        // SAFETY: both objects are live.
        let create = |cl: &Api, status| unsafe { cl.clCreateCommandQueue(context.0, device.0, 0, status) };
        Ok(Self { queue: created("clCreateCommandQueue", create)?, context, device })
    }

    pub fn build(&self, source: &str, options: &str) -> Result<Program> {
        let options = CString::new(options).map_err(Failure::system)?;
        // A length of zero would mean a C string.
        let source = if source.is_empty() { "\n" } else { source };
        // SAFETY: one text is announced and passed, with its length.
        let program = Program(created("clCreateProgramWithSource", |cl, status| unsafe {
            cl.clCreateProgramWithSource(self.context.0, 1, &source.as_ptr(), &source.len(), status)
        })?);
        // SAFETY: one device is announced and passed, and the options are a C string.
        let build =
            |cl: &Api| unsafe { cl.clBuildProgram(program.0, 1, &self.device.0, options.as_ptr(), null(), null()) };
        match call("clBuildProgram", build) {
            Err(Failure::Error { call, code, name, .. }) => {
                Err(Failure::Error { call, code, name, log: self.log(&program) })
            }
            built => built.map(|()| program),
        }
    }

    /// The start of the compiler's log, unless it is empty.
    pub fn log(&self, program: &Program) -> Option<String> {
        let (cl, code) = (api().ok()?, CL_PROGRAM_BUILD_LOG);
        // SAFETY: the object is live, and the buffer has the room that is given.
        let ask =
            |room, value, size| unsafe { cl.clGetProgramBuildInfo(program.0, self.device.0, code, room, value, size) };
        let log = announced("clGetProgramBuildInfo", || guarded("clGetProgramBuildInfo", None, ask)).ok()?;
        Some(text(&log[..log.len().min(LONGEST_LOG)]).trim().to_string()).filter(|log| !log.is_empty())
    }

    fn work_group_info(&self, kernel: &Kernel, code: u32, size: usize) -> Result<Vec<u8>> {
        const CALL: &str = "clGetKernelWorkGroupInfo";
        let cl = api()?;
        // SAFETY: the object is live, and the buffer has the room that is given.
        let ask = |room, value, size| unsafe {
            cl.clGetKernelWorkGroupInfo(kernel.0, self.device.0, code, room, value, size)
        };
        announced(CALL, || guarded(CALL, Some(size), ask))
    }

    /// One of the numbers that `clGetKernelWorkGroupInfo` gives.
    pub fn kernel_info(&self, kernel: &Kernel, code: u32) -> Result<u64> {
        integer(&self.work_group_info(kernel, code, 8)?)
    }

    /// The product of its `reqd_work_group_size`, if it has one.
    pub fn required_work_group(&self, kernel: &Kernel) -> Option<u64> {
        let reply = self.work_group_info(kernel, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, size_of::<[usize; 3]>());
        let sizes: [usize; 3] = bytemuck::try_pod_read_unaligned(&reply.ok()?).ok()?;
        sizes.into_iter().try_fold(1, usize::checked_mul).map(|items| items as u64).filter(|items| *items > 0)
    }

    pub fn work_group_limit(&self, kernel: &Kernel) -> Result<usize> {
        Ok(self.kernel_info(kernel, CL_KERNEL_WORK_GROUP_SIZE)?.max(1) as usize)
    }

    /// The largest power of two up to `wanted` that a kernel may be launched with.
    pub fn group_size(&self, kernel: &Kernel, wanted: usize) -> Result<usize> {
        Ok(1 << wanted.min(self.work_group_limit(kernel)?).ilog2())
    }

    pub(super) fn create_buffer<T>(&self, flags: u64, len: usize, content: Option<&[T]>) -> Result<Memory<T>> {
        let (flags, bytes, content) = match content {
            Some(content) => (flags | CL_MEM_COPY_HOST_PTR, size_of_val(content), content.as_ptr().cast()),
            None => (flags, len * size_of::<T>(), null()),
        };
        // SAFETY: the content is null, or so many bytes that the call copies before it returns.
        let create = |cl: &Api, status| unsafe { cl.clCreateBuffer(self.context.0, flags, bytes, content, status) };
        Ok(Memory { handle: created("clCreateBuffer", create)?, len, element: PhantomData })
    }

    pub fn upload<T: Pod>(&self, data: &[T]) -> Result<Memory<T>> {
        self.create_buffer(CL_MEM_READ_WRITE, data.len(), Some(data))
    }

    pub fn zeroed<T: Pod>(&self, len: usize) -> Result<Memory<T>> {
        self.upload(&vec![T::zeroed(); len])
    }

    /// For buffers too large to fill from the host.
    pub fn uninitialised<T: Pod>(&self, len: usize) -> Result<Memory<T>> {
        self.create_buffer(CL_MEM_READ_WRITE, len, None)
    }

    /// A read-only RGBA image of one row, through the 1.0 call.
    pub fn image_row<T: Pod>(&self, channel_type: u32, pixels: &[[T; 4]]) -> Result<Memory<[T; 4]>> {
        let (flags, len, content) = (CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, pixels.len(), pixels.as_ptr().cast());
        // SAFETY: the content has that many pixels, and the call copies them.
        let handle = created("clCreateImage2D", |cl, status| unsafe {
            cl.clCreateImage2D(self.context.0, flags, &rgba(channel_type), len, 1, 0, content, status)
        })?;
        Ok(Memory { handle, len, element: PhantomData })
    }

    /// A write-only RGBA float image that is `side` pixels each way.
    pub fn image_cube(&self, side: usize) -> Result<Memory<[f32; 4]>> {
        // SAFETY: it has no content.
        let handle = created("clCreateImage3D", |cl, status| unsafe {
            cl.clCreateImage3D(
                self.context.0,
                CL_MEM_WRITE_ONLY,
                &rgba(CL_FLOAT),
                side,
                side,
                side,
                0,
                0,
                null(),
                status,
            )
        })?;
        Ok(Memory { handle, len: side.pow(3), element: PhantomData })
    }

    /// All of it. A driver refuses a region that is larger than the image.
    pub fn read_image<T: Pod>(&self, image: &Memory<T>, region: [usize; 3]) -> Result<Vec<T>> {
        let mut pixels = vec![T::zeroed(); image.len];
        let (origin, region, data) = (ORIGIN.as_ptr(), region.as_ptr(), pixels.as_mut_ptr().cast());
        // SAFETY: there is room for the whole image, and the call blocks.
        call("clEnqueueReadImage", |cl| unsafe {
            cl.clEnqueueReadImage(
                self.queue,
                image.handle,
                CL_BLOCKING,
                origin,
                region,
                0,
                0,
                data,
                0,
                null(),
                null_mut(),
            )
        })?;
        Ok(pixels)
    }

    pub fn write<T: Pod>(&self, buffer: &Memory<T>, data: &[T]) -> Result<()> {
        let (size, data) = (size_of_val(data), data.as_ptr().cast());
        // SAFETY: the data has that size, and the call blocks.
        call("clEnqueueWriteBuffer", |cl| unsafe {
            cl.clEnqueueWriteBuffer(self.queue, buffer.handle, CL_BLOCKING, 0, size, data, 0, null(), null_mut())
        })?;
        // A blocking write promises only that the data was taken, not that it has arrived.
        self.finish()
    }

    pub(super) fn finish(&self) -> Result<()> {
        // SAFETY: the queue is live.
        call("clFinish", |cl| unsafe { cl.clFinish(self.queue) })
    }

    pub fn read<T: Pod>(&self, buffer: &Memory<T>) -> Result<Vec<T>> {
        let mut data = vec![T::zeroed(); buffer.len];
        self.read_into(buffer, 0, &mut data)?;
        Ok(data)
    }

    pub fn read_into<T: Pod>(&self, buffer: &Memory<T>, first: usize, data: &mut [T]) -> Result<()> {
        let (offset, size, data) = (first * size_of::<T>(), size_of_val(data), data.as_mut_ptr().cast());
        // SAFETY: the data has that size, and the call blocks.
        call("clEnqueueReadBuffer", |cl| unsafe {
            cl.clEnqueueReadBuffer(self.queue, buffer.handle, CL_BLOCKING, offset, size, data, 0, null(), null_mut())
        })
    }

    /// Runs `items` work-items in groups of `group`, and waits for them.
    pub fn run(&self, kernel: &Kernel, arguments: &[Arg], items: usize, group: usize) -> Result<()> {
        self.set_arguments(kernel, arguments)?;
        self.launch(kernel, items, group)
    }

    pub fn set_arguments(&self, kernel: &Kernel, arguments: &[Arg]) -> Result<()> {
        let cl = api()?;
        announced("clSetKernelArg", || {
            (0..).zip(arguments).try_for_each(|(index, argument)| {
                let (size, value) = match argument {
                    Arg::Bytes(bytes) => (bytes.len(), bytes.as_ptr().cast()),
                    Arg::Local(size) => (*size, null()),
                };
                // SAFETY: the value is null or has that size.
                check("clSetKernelArg", unsafe { cl.clSetKernelArg(kernel.0, index, size, value) })
            })
        })
    }

    pub fn launch(&self, kernel: &Kernel, items: usize, group: usize) -> Result<()> {
        self.launch_range(kernel, &[], &[items], &[group])
    }

    /// Waits for it. `offset` and `local` may be empty.
    pub fn launch_range(&self, kernel: &Kernel, offset: &[usize], global: &[usize], local: &[usize]) -> Result<()> {
        let [offset, local] =
            [offset, local].map(|list| if list.len() == global.len() { list.as_ptr() } else { null() });
        let (dimensions, global, mut event) = (global.len() as u32, global.as_ptr(), null_mut());
        // SAFETY: each list is null or has a size for every dimension. A kernel that strays takes only this worker down.
        call("clEnqueueNDRangeKernel", |cl| unsafe {
            cl.clEnqueueNDRangeKernel(self.queue, kernel.0, dimensions, offset, global, local, 0, null(), &mut event)
        })?;
        // Unlike clFinish, this reports a kernel that failed.
        // SAFETY: one event is announced and passed.
        let finished = call("clWaitForEvents", |cl| unsafe { cl.clWaitForEvents(1, &event) });
        // SAFETY: nothing else has it.
        unsafe { release("clReleaseEvent", Api::clReleaseEvent, event) };
        finished
    }
}
