//! The environment variables that loaders and drivers read. No others may reach a report.

use clscope_shared::spellings::WITHHELD;
use std::collections::BTreeMap;
use std::path::PathBuf;

#[rustfmt::skip]
const PREFIXES: [&str; 29] = [
    "OCL_", "OPENCL_", "CL_", "POCL_", "RUSTICL_", "CLOVER_", "OCLGRIND_", "CLVK_", "MESA_", "GALLIUM_", "LP_",
    "CUDA_", "NVIDIA_VISIBLE_", "__NV_", "HSA_", "GPU_", "AMD_", "ROCM_", "ROCR_", "ROC_", "HIP_",
    "NEO_", "IGC_", "ZE_", "ONEAPI_", "INTEL_", "SYCL_", "MALI_", "DYLD_",
];
/// Those that are known to change what a loader or a driver does, or to say which release is installed.
#[rustfmt::skip]
pub const VARIABLES_WITH_VALUES: &[&str] = &[
    "LD_LIBRARY_PATH", "LD_PRELOAD", "DYLD_LIBRARY_PATH", "DYLD_FRAMEWORK_PATH", "DYLD_INSERT_LIBRARIES", "CONDA_PREFIX",
    // Loaders
    "OCL_ICD_VENDORS", "OCL_ICD_FILENAMES", "OCL_ICD_PLATFORM_SORT", "OCL_ICD_DEFAULT_PLATFORM", "OCL_ICD_DEBUG",
    "OCL_ICD_ASSUME_ICD_EXTENSION", "OCL_ICD_ENABLE_TRACE", "OPENCL_VENDOR_PATH", "OPENCL_LAYERS", "OPENCL_LAYER_PATH",
    // PoCL and Oclgrind
    "POCL_DEVICES", "POCL_DEBUG", "POCL_CACHE_DIR", "POCL_KERNEL_CACHE", "POCL_MEMORY_LIMIT", "POCL_MAX_WORK_GROUP_SIZE",
    "POCL_MAX_PTHREAD_COUNT", "POCL_CPU_MAX_CU_COUNT", "POCL_CPU_LOCAL_MEM_SIZE", "POCL_AFFINITY", "POCL_EXTRA_BUILD_FLAGS",
    "POCL_WORK_GROUP_METHOD", "POCL_WORK_GROUP_SPECIALIZATION", "POCL_LLVM_CPU_NAME", "POCL_SIGFPE_HANDLER",
    "OCLGRIND_BUILD_OPTIONS", "OCLGRIND_MAX_WGSIZE", "OCLGRIND_GLOBAL_MEM_SIZE", "OCLGRIND_LOCAL_MEM_SIZE",
    // Mesa
    "RUSTICL_ENABLE", "RUSTICL_FEATURES", "RUSTICL_DEBUG", "RUSTICL_DEVICE_TYPE", "RUSTICL_CL_VERSION", "RUSTICL_MAX_WORK_GROUPS",
    "CLOVER_DEBUG", "CLOVER_EXTRA_BUILD_OPTIONS", "CLOVER_PLATFORM_VERSION_OVERRIDE", "CLOVER_DEVICE_VERSION_OVERRIDE",
    "CLOVER_DEVICE_CLC_VERSION_OVERRIDE", "MESA_LOADER_DRIVER_OVERRIDE", "MESA_SHADER_CACHE_DIR", "MESA_SHADER_CACHE_DISABLE",
    "GALLIUM_DRIVER", "LP_CL", "LP_NUM_THREADS", "LP_NATIVE_VECTOR_WIDTH", "DRI_PRIME", "AMD_DEBUG", "INTEL_DEBUG",
    // NVIDIA
    "CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER", "CUDA_CACHE_PATH", "CUDA_CACHE_DISABLE", "CUDA_CACHE_MAXSIZE", "CUDA_HOME",
    "CUDA_PATH", "CUDA_VERSION", "CUDA_MODULE_LOADING", "CUDA_LAUNCH_BLOCKING", "CUDA_FORCE_PTX_JIT", "NVIDIA_VISIBLE_DEVICES",
    "NVIDIA_DRIVER_CAPABILITIES", "__NV_PRIME_RENDER_OFFLOAD",
    // AMD
    "HSA_OVERRIDE_GFX_VERSION", "HSA_ENABLE_SDMA", "HSA_ENABLE_INTERRUPT", "HSA_XNACK", "ROCR_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES",
    "ROC_ENABLE_PRE_VEGA", "ROCM_PATH", "GPU_DEVICE_ORDINAL", "GPU_MAX_ALLOC_PERCENT", "GPU_SINGLE_ALLOC_PERCENT", "GPU_MAX_HEAP_SIZE",
    "GPU_MAX_WORKGROUP_SIZE", "GPU_FORCE_64BIT_PTR", "GPU_USE_SYNC_OBJECTS", "GPU_MAX_HW_QUEUES", "GPU_ENABLE_PAL", "AMD_LOG_LEVEL",
    "AMD_OCL_BUILD_OPTIONS", "AMD_OCL_BUILD_OPTIONS_APPEND",
    // Intel
    "NEOReadDebugKeys", "OverrideGpuAddressSpace", "OverrideDefaultFP64Settings", "EnableGlobalStatelessAllocations", "cl_cache_dir",
    "NEO_CACHE_DIR", "NEO_CACHE_PERSISTENT", "NEO_FP64_EMULATION", "IGC_EnableDPEmulation", "ZE_AFFINITY_MASK",
    "ZE_FLAT_DEVICE_HIERARCHY", "ONEAPI_DEVICE_SELECTOR", "ONEAPI_ROOT", "CL_CONFIG_CPU_TARGET_ARCH", "CL_CONFIG_USE_VECTORIZER",
    "CL_CONFIG_CPU_FORCE_PRIVATE_MEM_SIZE", "CL_CONFIG_CPU_FORCE_LOCAL_MEM_SIZE", "CL_CONFIG_CPU_FORCE_MAX_MEM_ALLOC_SIZE",
];

/// Windows ignores the case of names.
fn spelt_as_known(name: String) -> String {
    if !cfg!(windows) {
        return name;
    }
    let known = VARIABLES_WITH_VALUES.iter().find(|known| known.eq_ignore_ascii_case(&name));
    known.map_or(name.to_uppercase(), |known| (*known).into())
}

pub struct Environment(BTreeMap<String, String>);

impl Environment {
    pub fn current() -> Self {
        let lossy = |text: std::ffi::OsString| text.to_string_lossy().into_owned();
        Self(std::env::vars_os().map(|(name, value)| (spelt_as_known(lossy(name)), lossy(value))).collect())
    }

    #[cfg(test)]
    pub fn of(variables: &[(&str, &str)]) -> Self {
        Self(variables.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect())
    }

    /// An empty value counts as none.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str).filter(|value| !value.is_empty())
    }

    /// The entries of a variable that is a list of paths.
    pub fn list(&self, name: &str) -> Vec<String> {
        let entries = self.get(name).into_iter().flat_map(|value| value.split(if cfg!(windows) { ';' } else { ':' }));
        entries.filter(|entry| !entry.is_empty()).map(String::from).collect()
    }

    /// Vendors' prefixes also start the names of their credentials, so a prefix gives away only a name.
    pub fn relevant(&self) -> BTreeMap<String, String> {
        let mut relevant = BTreeMap::new();
        for (name, value) in &self.0 {
            if VARIABLES_WITH_VALUES.contains(&name.as_str()) {
                relevant.insert(name.clone(), value.clone());
            } else if PREFIXES.iter().any(|prefix| name.starts_with(prefix)) {
                relevant.insert(name.clone(), WITHHELD.into());
            }
        }
        relevant
    }

    /// Where drivers write compiled kernels and temporary files.
    pub fn cache_folders(&self) -> Vec<PathBuf> {
        let path = |name| self.get(name).map(PathBuf::from);
        let general = if cfg!(windows) {
            path("LOCALAPPDATA")
        } else {
            path("XDG_CACHE_HOME").or(path("HOME").map(|home| home.join(".cache")))
        };
        let own = ["POCL_CACHE_DIR", "CUDA_CACHE_PATH", "MESA_SHADER_CACHE_DIR", "NEO_CACHE_DIR"].map(path);
        own.into_iter().chain([general, Some(std::env::temp_dir())]).flatten().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_values_that_are_known_to_matter_are_reported() {
        let names = ["HSA_OVERRIDE_GFX_VERSION", "NEOReadDebugKeys", "AMD_PAT", "AWS_REGION", "CLASSPATH", "USER"];
        let relevant = Environment::of(&names.map(|name| (name, "1"))).relevant();
        let expected = [("AMD_PAT", WITHHELD), ("HSA_OVERRIDE_GFX_VERSION", "1"), ("NEOReadDebugKeys", "1")];
        assert_eq!(relevant, Environment::of(&expected).0);
    }
}
