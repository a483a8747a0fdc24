//! Builds a `--kernel` file, and asks what each of its kernels uses.

use crate::cl;
use crate::worker::{Request, Session};
use clscope_shared::report::{DeviceIndex, KernelUse, SourceUse, UserBuild};
use clscope_shared::spellings::Activity;
use opencl_sys::{CL_KERNEL_LOCAL_MEM_SIZE, CL_KERNEL_PRIVATE_MEM_SIZE, CL_KERNEL_WORK_GROUP_SIZE};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct SourceFile {
    /// Its key in the report.
    pub name: String,
    pub source: String,
    pub digest: String,
    /// With the include folders.
    pub options: String,
    pub uses: SourceUse,
}

#[derive(Serialize, Deserialize)]
pub struct BuildUserProgram(pub DeviceIndex, pub SourceFile);

impl Request for BuildUserProgram {
    type Reply = UserBuild;

    fn activity(&self) -> Activity {
        Activity::other("building a --kernel file")
    }

    fn serve(self, session: &mut Session) -> cl::Result<UserBuild> {
        let compute = session.compute(self.0)?;
        let program = compute.build(&self.1.source, &self.1.options)?;
        let usage = |(name, kernel)| {
            let codes = [CL_KERNEL_WORK_GROUP_SIZE, CL_KERNEL_LOCAL_MEM_SIZE, CL_KERNEL_PRIVATE_MEM_SIZE];
            let [work_group_limit, local_memory_bytes, private_memory_bytes] =
                codes.map(|code| compute.kernel_info(&kernel, code).ok());
            let required_work_group = compute.required_work_group(&kernel);
            (name, KernelUse { work_group_limit, local_memory_bytes, private_memory_bytes, required_work_group })
        };
        Ok(UserBuild { log: compute.log(&program), kernels: program.kernels()?.into_iter().map(usage).collect() })
    }
}
