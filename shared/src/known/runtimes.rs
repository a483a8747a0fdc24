//! The common runtimes, and why each may offer no device. Every fact names the document that it comes from.

use crate::report::Platform;

pub use crate::names::{AMD, INTEL, NVIDIA, gpu_vendor as vendor_name};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Runtime {
    Amd,
    IntelGpu,
    Nvidia,
    Rusticl,
    Clover,
    Pocl,
    Other,
}

/// What people call a platform.
pub fn short_name(platform: &Platform) -> &str {
    match Runtime::of(platform) {
        Runtime::Amd => "AMD",
        Runtime::Nvidia => "NVIDIA",
        Runtime::Pocl => "PoCL",
        _ => platform.name(),
    }
}

impl Runtime {
    pub fn of(platform: &Platform) -> Self {
        match platform.name() {
            "AMD Accelerated Parallel Processing" => Self::Amd,
            "Intel(R) OpenCL Graphics" | "Intel(R) OpenCL HD Graphics" => Self::IntelGpu,
            "NVIDIA CUDA" => Self::Nvidia,
            "rusticl" => Self::Rusticl,
            "Clover" => Self::Clover,
            "Portable Computing Language" => Self::Pocl,
            _ => Self::Other,
        }
    }

    /// The PCI vendor whose own runtime it is.
    pub fn vendor(self) -> Option<u16> {
        match self {
            Self::Amd => Some(AMD),
            Self::IntelGpu => Some(INTEL),
            Self::Nvidia => Some(NVIDIA),
            Self::Rusticl | Self::Clover | Self::Pocl | Self::Other => None,
        }
    }

    /// Why it may be empty although there is hardware for it.
    pub fn advice(self) -> Option<Advice> {
        let (remedy, source) = match self {
            Self::Amd => (
                "On Linux, check that /dev/kfd exists, and that the user is in the groups render and video; a container needs /dev/kfd and \
                 /dev/dri. Then check that this ROCm release supports the GPU: cards before Vega lost OpenCL in ROCm 4.5. `rocminfo` says more.",
                "ROCm/rocm-install-on-linux, docs/install/prerequisites.rst and docs/how-to/docker.rst; ROCm/ROCclr, commit 16044d1b",
            ),
            Self::IntelGpu => (
                "Check that the user may open /dev/dri/renderD*. GPUs from Broadwell to Ice Lake need the package intel-opencl-icd-legacy1 \
                 from release 24.35 on, and older ones are not supported.",
                "intel/compute-runtime, README.md, LEGACY_PLATFORMS.md and FAQ.md",
            ),
            Self::Nvidia => (
                "Check that `nvidia-smi` works, which it does not after an update until the machine restarts, and that CUDA_VISIBLE_DEVICES \
                 hides nothing. A container needs the capability \"compute\".",
                "NVIDIA/cloud-native-docs, container-toolkit/docker-specialized.md",
            ),
            Self::Rusticl => (
                "rusticl offers only the drivers named in RUSTICL_ENABLE, such as radeonsi, iris or llvmpipe, unless its packager chose some.",
                "Mesa, docs/envvars.rst and docs/rusticl.rst",
            ),
            Self::Clover => (
                "Clover drives only AMD GPUs, and was removed in Mesa 25.2. Use rusticl or the vendor's driver.",
                "Mesa 25.0.7, src/gallium/frontends/clover/core/device.cpp; docs/relnotes/25.2.0.rst",
            ),
            Self::Pocl => (
                "PoCL gives no device if it cannot make its cache folder, if its plug-in does not load, or if POCL_DEVICES names none. \
                 Run clinfo with POCL_DEBUG=warn to see which.",
                "pocl/pocl, lib/CL/devices/devices.c and lib/CL/pocl_cache.c",
            ),
            Self::Other => return None,
        };
        Some(Advice { remedy, source })
    }
}

pub struct Advice {
    pub remedy: &'static str,
    pub source: &'static str,
}

/// AMD's chips of gfx6 to gfx8, as pci.ids, Mesa and ROCm name them.
/// From LLVM's AMDGPUUsage.rst, Mesa's radeonsi_pci_ids.h and ROCR-Runtime's topology.c.
#[rustfmt::skip]
const BEFORE_VEGA: &[&str] = &[
    "tahiti", "malta", "pitcairn", "curacao", "trinidad", "verde", "oland", "hainan", "kaveri", "hawaii", "grenada", "kabini", "mullins",
    "bonaire", "tobago", "wani", "carrizo", "tonga", "amethyst", "fiji", "ellesmere", "baffin", "lexa", "polaris", "polaris10",
    "polaris11", "polaris12", "stoney", "gfx700", "gfx701", "gfx801", "gfx802", "gfx803", "gfx810",
];

pub const BEFORE_VEGA_ADVICE: Advice = Advice {
    remedy: "ROCm's OpenCL does not support cards before Vega: Polaris and its like were dropped in ROCm 4.5. Use Mesa's rusticl with \
             RUSTICL_ENABLE=radeonsi. On ROCm 4.5 to 5.7, ROC_ENABLE_PRE_VEGA=1 brings Polaris back. Any ROCm also needs /dev/kfd, and the \
             groups render and video.",
    source: "ROCm/ROCm 4.0.0, README.md; ROCm/ROCclr, commit 16044d1b; ROCm/clr, commit 077311153",
};

/// The word in an AMD GPU's name that shows it to be older than Vega.
pub fn chip_before_vega(name: &str) -> Option<&str> {
    name.split(|c: char| !c.is_ascii_alphanumeric())
        .find(|word| BEFORE_VEGA.iter().any(|chip| chip.eq_ignore_ascii_case(word)))
}

/// From intel/compute-runtime's WSL.md, and microsoft/WSL's report 6951.
pub const IN_WSL: &str = "In WSL, NVIDIA's driver has no OpenCL, so do not install one there: run the program on Windows, or use PoCL \
                          (pocl-opencl-icd) on the CPU. An Intel GPU works with intel-opencl-icd.";

/// From pyopencl's doc/misc.rst.
pub const IN_CONDA: &str = "Conda's own loader sees only conda's drivers: install ocl-icd-system on Linux, or ocl_icd_wrapper_apple on macOS, \
                            where Apple's framework never gives this error.";

/// Why PoCL has no device, from what it prints under POCL_DEBUG: the line, the cause and the remedy.
pub fn pocl_complaint(output: &str) -> Option<(&str, &'static str, &'static str)> {
    let from = |words: &str| output.lines().find_map(|line| Some(line[line.find(words)?..].trim_end()));
    if let Some(line) = from("Could not create top directory") {
        Some((
            line,
            "it cannot make its cache folder",
            "Point POCL_CACHE_DIR, or else XDG_CACHE_HOME, at a folder that this user can write.",
        ))
    } else if let Some(line) = from("dlopen() error")
        .or(from("Loading ").filter(|line| line.contains("libpocl-devices") && line.contains("failed")))
    {
        Some((
            line,
            "its device plug-in does not load",
            "Reinstall PoCL, with its libpocl-devices-*.so files and what they need.",
        ))
    } else {
        let line =
            from("no devices found").filter(|line| line.contains("POCL_DEVICES=") && !line.ends_with("(null)"))?;
        Some((line, "POCL_DEVICES names no device that it has", "Unset POCL_DEVICES, or set it to pthread."))
    }
}

/// The starts of the file names of drivers.
#[rustfmt::skip]
pub const DRIVER_LIBRARIES: &[&str] = &[
    "libnvidia-opencl", "libamdocl", "libigdrcl", "libintelocl", "libpocl", "libRusticlOpenCL", "libMesaOpenCL", "liboclgrind-rt-icd",
];
