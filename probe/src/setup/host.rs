//! The operating system, the processor, and who this process is.

use super::files::display;
use clscope_shared::report::Host;
use clscope_shared::scrub::Identity;
use sysinfo::{CpuRefreshKind, MemoryRefreshKind, RefreshKind, System};

fn with_memory() -> System {
    System::new_with_specifics(RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()))
}

pub fn host() -> Host {
    let mut system = with_memory();
    system.refresh_cpu_list(CpuRefreshKind::nothing());
    Host {
        os: System::long_os_version().or(Some(std::env::consts::OS.into())),
        kernel: System::kernel_version(),
        architecture: std::env::consts::ARCH.into(),
        cpu: system.cpus().first().map(|cpu| cpu.brand().trim().into()).filter(|brand: &String| !brand.is_empty()),
        logical_cores: Some(system.cpus().len() as u64).filter(|cores| *cores > 0),
        memory_bytes: Some(system.total_memory()).filter(|bytes| *bytes > 0),
    }
}

pub fn available_memory() -> u64 {
    with_memory().available_memory()
}

pub fn identity(user: Option<String>) -> Identity {
    Identity { home: std::env::home_dir().map(|home| display(&home)), user, host: System::host_name() }
}
