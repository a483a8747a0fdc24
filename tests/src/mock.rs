//! Writes scripts for the mock driver.

use crate::script::{Action, EntryPoints, Prelude, Reply, Script, Site};
use clscope_shared::property::{self, Kind};

/// A driver with one healthy CPU device, until told otherwise.
#[derive(Clone)]
pub struct Mock {
    pub(crate) name: String,
    pub(crate) script: Script,
}

fn row(name: &str) -> &'static property::Property {
    property::find(name).unwrap_or_else(|| panic!("{name} is no query"))
}

pub fn query(name: &str) -> Site {
    Site::Query(row(name).code)
}

impl Mock {
    /// Its library is `lib<name>.so`, its platform `<name>` and its device `<name> device`.
    pub fn new(name: &str) -> Self {
        let empty = Self { name: name.into(), script: Script::default() };
        empty.text("CL_PLATFORM_NAME", name).device(&format!("{name} device"))
    }

    /// Adds a device, to which later device replies apply.
    pub fn device(mut self, name: &str) -> Self {
        self.script.devices.push(Default::default());
        self.text("CL_DEVICE_NAME", name)
    }

    pub fn reply(mut self, name: &str, reply: Reply) -> Self {
        let replies = match name.starts_with("CL_PLATFORM") {
            true => &mut self.script.platform,
            false => self.script.devices.last_mut().expect("there is a device"),
        };
        replies.insert(row(name).code, reply);
        self
    }

    pub fn text(self, name: &str, text: impl AsRef<[u8]>) -> Self {
        self.reply(name, Reply::Bytes([text.as_ref(), b"\0"].concat()))
    }

    pub fn number(self, name: &str, number: u64) -> Self {
        let bytes = match row(name).kind {
            Kind::Bool | Kind::Uint | Kind::Version | Kind::Enum(_) => (number as u32).to_ne_bytes().to_vec(),
            _ => number.to_ne_bytes().to_vec(),
        };
        self.reply(name, Reply::Bytes(bytes))
    }

    /// The latest device advertises sharing with OpenGL.
    pub fn sharing_with_opengl(mut self, really: bool) -> Self {
        self.script.refusing_opengl.extend((!really).then_some(self.script.devices.len() - 1));
        self.text("CL_DEVICE_EXTENSIONS", "cl_khr_fp64 cl_khr_gl_sharing")
    }

    pub fn entry_points(mut self, entry_points: EntryPoints) -> Self {
        self.script.entry_points = entry_points;
        self
    }

    pub fn fault(mut self, site: Site, action: Action) -> Self {
        self.script.faults.push((site, action));
        self
    }

    /// Puts `text` before every kernel source that holds `when`.
    pub fn prelude(mut self, when: &str, text: &str) -> Self {
        self.script.preludes.push(Prelude { when: when.into(), text: text.into() });
        self
    }
}
