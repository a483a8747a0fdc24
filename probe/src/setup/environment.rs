//! The environment variables that loaders and drivers read. No others may reach a report.

use std::collections::BTreeMap;
use std::path::PathBuf;

#[rustfmt::skip]
const PREFIXES: [&str; 29] = [
    "OCL_", "OPENCL_", "CL_", "POCL_", "RUSTICL_", "CLOVER_", "OCLGRIND_", "CLVK_", "MESA_", "GALLIUM_", "LP_",
    "CUDA_", "NVIDIA_VISIBLE_", "__NV_", "HSA_", "GPU_", "AMD_", "ROCM_", "ROCR_", "ROC_", "HIP_",
    "NEO_", "IGC_", "ZE_", "ONEAPI_", "INTEL_", "SYCL_", "MALI_", "DYLD_",
];
#[rustfmt::skip]
const NAMES: [&str; 10] = [
    "LD_LIBRARY_PATH", "LD_PRELOAD", "CONDA_PREFIX", "DRI_PRIME", "NEOReadDebugKeys", "OverrideGpuAddressSpace",
    "OverrideDefaultFP64Settings", "EnableGlobalStatelessAllocations", "cl_cache_dir", "NVIDIA_DRIVER_CAPABILITIES",
];
/// Vendors' prefixes also start the names of their cloud credentials.
const SECRET_WORDS: [&str; 8] = ["KEY", "TOKEN", "SECRET", "PASS", "CREDENTIAL", "AUTH", "LICENSE", "EMAIL"];

pub struct Environment(BTreeMap<String, String>);

impl Environment {
    pub fn current() -> Self {
        let lossy = |text: std::ffi::OsString| text.to_string_lossy().into_owned();
        Self(std::env::vars_os().map(|(name, value)| (lossy(name), lossy(value))).collect())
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

    pub fn relevant(&self) -> BTreeMap<String, String> {
        let is_relevant = |name: &str| {
            let is_secret = SECRET_WORDS.iter().any(|word| name.to_uppercase().contains(word));
            NAMES.contains(&name) || (PREFIXES.iter().any(|prefix| name.starts_with(prefix)) && !is_secret)
        };
        self.0.iter().filter(|(name, _)| is_relevant(name)).map(|(name, value)| (name.clone(), value.clone())).collect()
    }

    /// Where drivers write compiled kernels and temporary files.
    pub fn cache_folders(&self) -> Vec<PathBuf> {
        let path = |name| self.get(name).map(PathBuf::from);
        let general = path("XDG_CACHE_HOME").or(path("LOCALAPPDATA")).or(path("HOME").map(|home| home.join(".cache")));
        let own = ["POCL_CACHE_DIR", "CUDA_CACHE_PATH", "MESA_SHADER_CACHE_DIR", "NEO_CACHE_DIR"].map(path);
        own.into_iter().chain([general, Some(std::env::temp_dir())]).flatten().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_drivers_read_is_reported() {
        let names = ["HSA_OVERRIDE_GFX_VERSION", "NEOReadDebugKeys", "CUDA_API_KEY", "AWS_REGION", "CLASSPATH", "USER"];
        let relevant = Environment::of(&names.map(|name| (name, "1"))).relevant();
        assert_eq!(relevant.keys().collect::<Vec<_>>(), ["HSA_OVERRIDE_GFX_VERSION", "NEOReadDebugKeys"]);
    }
}
