//! Contexts, programs, buffers and launches.
//!
//! opencl3's `Drop`s panic when a release fails, so its objects are never dropped: contexts, queues
//! and memory are released here with the outcome ignored, and programs go with the process.

use super::{
    DeviceId, PlatformId, Result, announced, call, check, created, guarded, guarded_list, integer, runtime, text,
};
use bytemuck::Pod;
use cl3::memory::{CL_MEM_COPY_HOST_PTR, CL_MEM_READ_ONLY, CL_MEM_READ_WRITE, CL_MEM_WRITE_ONLY};
use cl3::types::{CL_BLOCKING, cl_image_format};
use clscope_shared::report::Failure;
use opencl3::{command_queue::CommandQueue, event::Event};
use std::ffi::{CString, c_void};
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ptr::{null, null_mut};

const LONGEST_LOG: usize = 8192;

pub struct Context(pub(super) ManuallyDrop<opencl3::context::Context>);

impl Context {
    /// Without a platform, the loader picks the driver by the device.
    pub fn new(platform: Option<PlatformId>, device: DeviceId) -> Result<Self> {
        let named = platform.map(|platform| [cl3::context::CL_CONTEXT_PLATFORM, platform.0 as isize, 0]);
        Self::with_properties(device, named.as_ref().map_or(&[], |named| named))
    }

    #[cfg(target_os = "linux")]
    pub fn sharing_with_egl(platform: PlatformId, device: DeviceId, [display, context]: [isize; 2]) -> Result<Self> {
        const GL_CONTEXT: isize = 0x2008;
        const EGL_DISPLAY: isize = 0x2009;
        Self::with_properties(
            device,
            &[cl3::context::CL_CONTEXT_PLATFORM, platform.0 as isize, GL_CONTEXT, context, EGL_DISPLAY, display, 0],
        )
    }

    fn with_properties(device: DeviceId, properties: &[isize]) -> Result<Self> {
        let create = || opencl3::context::Context::from_devices(&[device.0], properties, None, null_mut());
        Ok(Self(ManuallyDrop::new(call("clCreateContext", create)?)))
    }

    /// The devices in the context that a program gets when it names only a type of device.
    pub fn default_devices(device_type: u64) -> Result<Vec<DeviceId>> {
        let cl = runtime()?;
        let create = || cl3::context::create_context_from_type(device_type, null(), None, null_mut());
        let context = call("clCreateContextFromType", create)?;
        let ask = |room, value, size| cl.clGetContextInfo(context, cl3::context::CL_CONTEXT_DEVICES, room, value, size);
        let handles = announced("clGetContextInfo", || guarded("clGetContextInfo", None, ask));
        announced("clReleaseContext", || cl.clReleaseContext(context));
        Ok(device_handles(&handles?))
    }

    /// Channel orders and types.
    pub fn image_formats(&self, access: u64, image_type: u32) -> Result<Vec<[u32; 2]>> {
        let cl = runtime()?;
        guarded_list("clGetSupportedImageFormats", 0, [0u32; 2], |room, formats, count| {
            cl.clGetSupportedImageFormats(self.0.get(), access, image_type, room, formats.cast(), count)
        })
    }
}

fn device_handles(bytes: &[u8]) -> Vec<DeviceId> {
    let handles = bytes.chunks_exact(size_of::<usize>()).map(bytemuck::pod_read_unaligned::<usize>);
    handles.map(|handle| DeviceId(handle as *mut c_void)).collect()
}

impl Drop for Context {
    fn drop(&mut self) {
        announced("clReleaseContext", || runtime().map(|cl| cl.clReleaseContext(self.0.get())).ok());
    }
}

pub struct Program(ManuallyDrop<opencl3::program::Program>);

pub struct Kernel(pub(super) ManuallyDrop<opencl3::kernel::Kernel>);

impl Program {
    /// All of its kernels, by name.
    pub fn kernels(&self) -> Result<Vec<(String, Kernel)>> {
        let cl = runtime()?;
        let create = |room, kernels, count| cl.clCreateKernelsInProgram(self.0.get(), room, kernels, count);
        let named = |handle| {
            let ask =
                |room, value, size| cl.clGetKernelInfo(handle, cl3::kernel::CL_KERNEL_FUNCTION_NAME, room, value, size);
            let name = announced("clGetKernelInfo", || guarded("clGetKernelInfo", None, ask))?;
            Ok((text(&name), Kernel(ManuallyDrop::new(opencl3::kernel::Kernel::new(handle)))))
        };
        guarded_list("clCreateKernelsInProgram", 0, null_mut(), create)?.into_iter().map(named).collect()
    }

    pub fn kernel(&self, name: &str) -> Result<Kernel> {
        Ok(Kernel(ManuallyDrop::new(call("clCreateKernel", || opencl3::kernel::Kernel::create(&self.0, name))?)))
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
        announced("clReleaseMemObject", || runtime().map(|cl| cl.clReleaseMemObject(self.handle)).ok());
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
    pub(super) queue: ManuallyDrop<CommandQueue>,
    pub(super) context: std::rc::Rc<Context>,
    device: DeviceId,
}

impl Drop for Compute {
    fn drop(&mut self) {
        announced("clReleaseCommandQueue", || runtime().map(|cl| cl.clReleaseCommandQueue(self.queue.get())).ok());
    }
}

impl Compute {
    pub fn new(context: std::rc::Rc<Context>, device: DeviceId) -> Result<Self> {
        // The 1.0 call, since loaders jump to a null pointer for the 2.0 one on an older driver.
        let queue = call("clCreateCommandQueue", || CommandQueue::create_default(&context.0, 0))?;
        Ok(Self { queue: ManuallyDrop::new(queue), context, device })
    }

    pub fn build(&self, source: &str, options: &str) -> Result<Program> {
        let create = || opencl3::program::Program::create_from_source(&self.context.0, source);
        let program = Program(ManuallyDrop::new(call("clCreateProgramWithSource", create)?));
        let options = CString::new(options).map_err(Failure::system)?;
        // Not `Program::build`, which follows up with a query that 1.0 and 1.1 lack.
        let build = || cl3::program::build_program(program.0.get(), &[self.device.0], &options, None, null_mut());
        match call("clBuildProgram", build) {
            Err(Failure::Error { call, code, name, .. }) => {
                Err(Failure::Error { call, code, name, log: self.log(&program) })
            }
            built => built.map(|()| program),
        }
    }

    /// The start of the compiler's log, unless it is empty.
    pub fn log(&self, program: &Program) -> Option<String> {
        let (cl, code) = (runtime().ok()?, cl3::program::CL_PROGRAM_BUILD_LOG);
        let ask = |room, value, size| cl.clGetProgramBuildInfo(program.0.get(), self.device.0, code, room, value, size);
        let log = announced("clGetProgramBuildInfo", || guarded("clGetProgramBuildInfo", None, ask)).ok()?;
        Some(text(&log[..log.len().min(LONGEST_LOG)]).trim().to_string()).filter(|log| !log.is_empty())
    }

    fn work_group_info(&self, kernel: &Kernel, code: u32, size: usize) -> Result<Vec<u8>> {
        const CALL: &str = "clGetKernelWorkGroupInfo";
        let cl = runtime()?;
        let ask =
            |room, value, size| cl.clGetKernelWorkGroupInfo(kernel.0.get(), self.device.0, code, room, value, size);
        announced(CALL, || guarded(CALL, Some(size), ask))
    }

    /// One of the numbers that `clGetKernelWorkGroupInfo` gives.
    pub fn kernel_info(&self, kernel: &Kernel, code: u32) -> Result<u64> {
        integer(&self.work_group_info(kernel, code, 8)?)
    }

    /// The product of its `reqd_work_group_size`, if it has one.
    pub fn required_work_group(&self, kernel: &Kernel) -> Option<u64> {
        let reply =
            self.work_group_info(kernel, cl3::kernel::CL_KERNEL_COMPILE_WORK_GROUP_SIZE, size_of::<[usize; 3]>());
        let sizes: [usize; 3] = bytemuck::try_pod_read_unaligned(&reply.ok()?).ok()?;
        sizes.into_iter().try_fold(1, usize::checked_mul).map(|items| items as u64).filter(|items| *items > 0)
    }

    pub fn work_group_limit(&self, kernel: &Kernel) -> Result<usize> {
        Ok(self.kernel_info(kernel, cl3::kernel::CL_KERNEL_WORK_GROUP_SIZE)?.max(1) as usize)
    }

    /// The largest power of two up to `wanted` that a kernel may be launched with.
    pub fn group_size(&self, kernel: &Kernel, wanted: usize) -> Result<usize> {
        Ok(1 << wanted.min(self.work_group_limit(kernel)?).ilog2())
    }

    pub(super) fn create_buffer<T>(&self, flags: u64, len: usize, data: *const T) -> Result<Memory<T>> {
        // SAFETY: `data` is null, or `len` elements that the call copies before it returns.
        let create =
            || unsafe { opencl3::memory::Buffer::<T>::create(&self.context.0, flags, len, data as *mut c_void) };
        let buffer = ManuallyDrop::new(call("clCreateBuffer", create)?);
        Ok(Memory { handle: opencl3::memory::ClMem::get(&*buffer), len, element: PhantomData })
    }

    pub fn upload<T: Pod>(&self, data: &[T]) -> Result<Memory<T>> {
        self.create_buffer(CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, data.len(), data.as_ptr())
    }

    pub fn zeroed<T: Pod>(&self, len: usize) -> Result<Memory<T>> {
        self.upload(&vec![T::zeroed(); len])
    }

    /// For buffers too large to fill from the host.
    pub fn uninitialised<T: Pod>(&self, len: usize) -> Result<Memory<T>> {
        self.create_buffer(CL_MEM_READ_WRITE, len, null())
    }

    /// A read-only RGBA image of one row, through the 1.0 call.
    pub fn image_row<T: Pod>(&self, channel_type: u32, pixels: &[[T; 4]]) -> Result<Memory<[T; 4]>> {
        let (cl, flags, data) = (runtime()?, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, pixels.as_ptr() as *mut c_void);
        self.create_image("clCreateImage2D", channel_type, pixels.len(), |context, format, status| {
            cl.clCreateImage2D(context, flags, format, pixels.len(), 1, 0, data, status)
        })
    }

    /// A write-only RGBA float image that is `side` pixels each way.
    pub fn image_cube(&self, side: usize) -> Result<Memory<[f32; 4]>> {
        let cl = runtime()?;
        self.create_image("clCreateImage3D", cl3::memory::CL_FLOAT, side.pow(3), |context, format, status| {
            cl.clCreateImage3D(context, CL_MEM_WRITE_ONLY, format, side, side, side, 0, 0, null_mut(), status)
        })
    }

    fn create_image<T>(
        &self,
        name: &str,
        channel_type: u32,
        len: usize,
        create: impl FnOnce(*mut c_void, *mut cl_image_format, *mut i32) -> Option<*mut c_void>,
    ) -> Result<Memory<T>> {
        let mut format =
            cl_image_format { image_channel_order: cl3::memory::CL_RGBA, image_channel_data_type: channel_type };
        let handle = created(name, |status| create(self.context.0.get(), &mut format, status))?;
        Ok(Memory { handle, len, element: PhantomData })
    }

    /// All of it. A driver refuses a region that is larger than the image.
    pub fn read_image<T: Pod>(&self, image: &Memory<T>, region: [usize; 3]) -> Result<Vec<T>> {
        let (cl, mut pixels) = (runtime()?, vec![T::zeroed(); image.len]);
        let (origin, data) = ([0; 3], pixels.as_mut_ptr().cast());
        let (queue, origin, region) = (self.queue.get(), origin.as_ptr(), region.as_ptr());
        let read = || {
            cl.clEnqueueReadImage(queue, image.handle, CL_BLOCKING, origin, region, 0, 0, data, 0, null(), null_mut())
        };
        check("clEnqueueReadImage", announced("clEnqueueReadImage", read))?;
        Ok(pixels)
    }

    pub fn write<T: Pod>(&self, buffer: &Memory<T>, data: &[T]) -> Result<()> {
        let (cl, queue, size, data) = (runtime()?, self.queue.get(), size_of_val(data), data.as_ptr().cast());
        let write = || cl.clEnqueueWriteBuffer(queue, buffer.handle, CL_BLOCKING, 0, size, data, 0, null(), null_mut());
        check("clEnqueueWriteBuffer", announced("clEnqueueWriteBuffer", write))?;
        // A blocking write promises only that the data was taken, not that it has arrived.
        call("clFinish", || self.queue.finish())
    }

    pub fn read<T: Pod>(&self, buffer: &Memory<T>) -> Result<Vec<T>> {
        let mut data = vec![T::zeroed(); buffer.len];
        self.read_into(buffer, 0, &mut data)?;
        Ok(data)
    }

    pub fn read_into<T: Pod>(&self, buffer: &Memory<T>, first: usize, data: &mut [T]) -> Result<()> {
        let (cl, queue, offset, size) = (runtime()?, self.queue.get(), first * size_of::<T>(), size_of_val(data));
        let data = data.as_mut_ptr().cast();
        let read =
            || cl.clEnqueueReadBuffer(queue, buffer.handle, CL_BLOCKING, offset, size, data, 0, null(), null_mut());
        check("clEnqueueReadBuffer", announced("clEnqueueReadBuffer", read))
    }

    /// Runs `items` work-items in groups of `group`, and waits for them.
    pub fn run(&self, kernel: &Kernel, arguments: &[Arg], items: usize, group: usize) -> Result<()> {
        self.set_arguments(kernel, arguments)?;
        self.launch(kernel, items, group)
    }

    pub fn set_arguments(&self, kernel: &Kernel, arguments: &[Arg]) -> Result<()> {
        let cl = runtime()?;
        announced("clSetKernelArg", || {
            (0..).zip(arguments).try_for_each(|(index, argument)| {
                let (size, value) = match argument {
                    Arg::Bytes(bytes) => (bytes.len(), bytes.as_ptr().cast()),
                    Arg::Local(size) => (*size, null()),
                };
                check("clSetKernelArg", cl.clSetKernelArg(kernel.0.get(), index, size, value))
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
        let (kernel, dimensions) = (kernel.0.get(), global.len() as u32);
        // SAFETY: each list is null or has a size for every dimension. A kernel that strays takes only this worker down.
        let enqueue =
            || unsafe { self.queue.enqueue_nd_range_kernel(kernel, dimensions, offset, global.as_ptr(), local, &[]) };
        let event: ManuallyDrop<Event> = ManuallyDrop::new(call("clEnqueueNDRangeKernel", enqueue)?);
        // Unlike clFinish, this reports a kernel that failed.
        let finished = call("clWaitForEvents", || event.wait());
        announced("clReleaseEvent", || runtime().map(|cl| cl.clReleaseEvent(event.get())).ok());
        finished
    }
}
