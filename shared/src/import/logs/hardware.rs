//! What lspci and rocminfo say about the GPUs.

use super::{Notes, has_any};
use crate::known::runtimes::{AMD, INTEL, NVIDIA};
use crate::paste::Line;
use crate::report::{Clue, RocmFault};
use crate::words::shortened;

const CLASSES: [&str; 3] = ["VGA compatible controller", "3D controller", "Display controller"];
const VENDORS: [(&str, u16); 3] = [("[AMD/ATI] ", AMD), ("NVIDIA Corporation ", NVIDIA), ("Intel Corporation ", INTEL)];

const FAULTS: [(&str, RocmFault); 8] = [
    ("not supported in kfd", RocmFault::GpuUnsupported),
    ("Incompatible kernel and userspace", RocmFault::ModuleTooOld),
    ("ROCk module is NOT l", RocmFault::ModuleNotLoaded),
    ("/dev/kfd read-write: Permission denied", RocmFault::KfdDenied),
    ("/dev/kfd read-write: Operation not permitted", RocmFault::KfdDenied),
    ("/dev/kfd read-write: No such file", RocmFault::KfdMissing),
    ("Unable to open /dev/kfd read-write: ", RocmFault::KfdUnusable),
    ("Call returned HSA_STATUS_ERROR", RocmFault::RuntimeFailed),
];

#[derive(Default)]
pub struct Reader {
    /// Within rocminfo's agents: the name of the present one, once it has come.
    agent: Option<String>,
    /// Absent unless the list was seen from its first agent on.
    gpus: Option<usize>,
}

impl Reader {
    pub fn read(&mut self, line: &Line, notes: &mut Notes) -> bool {
        let text = line.text;
        if text.contains(" controller")
            && let Some(gpu) = pci_gpu(text)
        {
            notes.add(gpu);
            return true;
        }
        if has_any(text, &["kfd", "ROCk", "HSA"])
            && let Some((_, fault)) = FAULTS.iter().find(|(words, _)| text.contains(words))
        {
            notes.add(Clue::RocmFailed { fault: *fault });
            return true;
        }
        if let Some(number) = text.strip_prefix("Agent ").and_then(|number| number.parse::<u32>().ok()) {
            self.agent = Some(String::new());
            self.gpus = if number == 1 { Some(0) } else { self.gpus };
            return true;
        }
        let is_own = self.agent.is_some() && self.agent_line(line, notes);
        if !is_own || line.has_fence {
            self.agent = None;
        }
        is_own
    }

    fn agent_line(&mut self, line: &Line, notes: &mut Notes) -> bool {
        if line.text == "*** Done ***" {
            if self.gpus.take() == Some(0) {
                notes.add(Clue::RocmFailed { fault: RocmFault::NoGpuAgent });
            }
            return false;
        }
        match (line.text.split_once(':'), &mut self.agent) {
            (Some(("Name", name)), Some(agent)) if agent.is_empty() => *agent = shortened(name.trim(), 80),
            (Some(("Device Type", kind)), Some(agent)) if kind.trim() == "GPU" => {
                notes.add(Clue::RocmGpu { name: agent.clone() });
                self.gpus = self.gpus.map(|gpus| gpus + 1);
            }
            _ => {}
        }
        // All of an agent is indented, and only stars part it from the next.
        (line.indent > 0 || line.text.contains(':') || line.text.starts_with("**"))
            && !line.text.contains("Number of platforms")
            && !line.text.starts_with("Platform ")
            && !has_any(line.text, &["CL_", "rror"])
    }
}

/// "01:00.0 VGA compatible controller [0300]: Vendor Name [Product] [1002:67df] (rev e7)".
fn pci_gpu(text: &str) -> Option<Clue> {
    let described = CLASSES.iter().find_map(|class| text.split_once(class))?.1.split_once(": ")?.1;
    let (vendor_id, name) = VENDORS.iter().find_map(|(words, id)| Some((*id, described.split_once(words)?.1)))?;
    // Whatever follows the product may be its owner's remark.
    let end = name.find(']').map(|at| at + 1).or(name.find(" (")).unwrap_or(name.len());
    Some(Clue::PciGpu { vendor_id, name: shortened(name[..end].trim(), 80) })
}
