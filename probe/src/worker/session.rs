//! What a worker keeps between requests. All of it is made again on demand after a restart.

use crate::cl::{self, Compute, Context, DeviceId, Kernel, PlatformId, Program};
use clscope_shared::report::{DeviceIndex, Failure};
use std::collections::HashMap;
use std::rc::Rc;

#[derive(Default)]
pub struct Session {
    platforms: Option<Vec<PlatformId>>,
    devices: HashMap<usize, Vec<DeviceId>>,
    /// One at a time, since a context can hold hundreds of megabytes of a GPU.
    open: Option<OpenDevice>,
}

/// A source and its options.
type Recipe = (String, String);

struct OpenDevice {
    index: DeviceIndex,
    /// With failures too.
    kernels: HashMap<Recipe, cl::Result<Rc<Kernel>>>,
    /// The last one that was replayed.
    program: Option<(Recipe, cl::Result<Rc<Program>>)>,
    compute: Option<Rc<Compute>>,
    context: Rc<Context>,
}

fn gone(what: &str) -> Failure {
    Failure::bad_reply(format!("the {what} was listed before and is not now"))
}

impl Session {
    pub fn platforms(&mut self) -> cl::Result<&[PlatformId]> {
        if self.platforms.is_none() {
            self.platforms = Some(cl::platforms()?);
        }
        Ok(self.platforms.as_deref().unwrap_or_default())
    }

    pub fn platform(&mut self, index: usize) -> cl::Result<PlatformId> {
        self.platforms()?.get(index).copied().ok_or_else(|| gone("platform"))
    }

    pub fn devices(&mut self, platform: usize) -> cl::Result<&[DeviceId]> {
        if !self.devices.contains_key(&platform) {
            let devices = self.platform(platform)?.devices(cl::ALL_DEVICES)?;
            self.devices.insert(platform, devices);
        }
        Ok(&self.devices[&platform])
    }

    pub fn device(&mut self, index: DeviceIndex) -> cl::Result<DeviceId> {
        self.devices(index.platform)?.get(index.device).copied().ok_or_else(|| gone("device"))
    }

    fn open(&mut self, index: DeviceIndex) -> cl::Result<&mut OpenDevice> {
        let open = match self.open.take().filter(|open| open.index == index) {
            Some(open) => open,
            None => {
                let context = Rc::new(Context::new(Some(self.platform(index.platform)?), self.device(index)?)?);
                OpenDevice { index, kernels: HashMap::new(), program: None, compute: None, context }
            }
        };
        Ok(self.open.insert(open))
    }

    pub fn context(&mut self, index: DeviceIndex) -> cl::Result<Rc<Context>> {
        Ok(self.open(index)?.context.clone())
    }

    pub fn compute(&mut self, index: DeviceIndex) -> cl::Result<Rc<Compute>> {
        let device = self.device(index)?;
        let open = self.open(index)?;
        let compute = match open.compute.take() {
            Some(compute) => compute,
            None => Rc::new(Compute::new(open.context.clone(), device)?),
        };
        Ok(open.compute.insert(compute).clone())
    }

    /// Kernels that are asked for one after another share its build.
    pub fn program(&mut self, index: DeviceIndex, source: String, options: String) -> cl::Result<Rc<Program>> {
        let (compute, key) = (self.compute(index)?, (source, options));
        let last = &mut self.open(index)?.program;
        last.take_if(|(known, _)| *known != key);
        let build = || {
            let built = compute.build(&key.0, &key.1).map(Rc::new);
            (key, built)
        };
        last.get_or_insert_with(build).1.clone()
    }

    /// Builds a program once, and gives its kernel, which is always named `run`.
    pub fn kernel(&mut self, index: DeviceIndex, source: &str, options: &str) -> cl::Result<(Rc<Compute>, Rc<Kernel>)> {
        let compute = self.compute(index)?;
        let built = self.open(index)?.kernels.entry((source.into(), options.into()));
        let kernel = built.or_insert_with(|| compute.build(source, options)?.kernel("run").map(Rc::new)).clone()?;
        Ok((compute, kernel))
    }
}
