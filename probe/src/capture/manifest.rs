//! What a capture says about its launches. Flags, types and modes are OpenCL's own numbers.

use clscope_shared::report::{LeftOut, RunDevice};
use serde::{Deserialize, Serialize};

pub const FORMAT: &str = "clscope-capture";
pub const VERSION: u32 = 1;
pub const MANIFEST_FILE: &str = "manifest.json";
pub const FILTER_NEAREST: u32 = 0x1140;
pub const FILTER_LINEAR: u32 = 0x1141;
pub const MEBIBYTE: u64 = 1 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub format: String,
    pub version: u32,
    pub program: String,
    pub devices: Vec<RunDevice>,
    pub kernels: Vec<Kernel>,
    pub left_out: Vec<LeftOut>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kernel {
    pub name: String,
    /// With its includes in it.
    pub source: Blob,
    pub options: String,
    pub launches: Vec<Launch>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Launch {
    pub ordinal: u64,
    /// Empty for none.
    pub offset: Vec<usize>,
    pub global: Vec<usize>,
    /// Empty where the program left it to the driver.
    pub local: Vec<usize>,
    pub arguments: Vec<Argument>,
    pub memories: Vec<Memory>,
    /// False if the launch never ended, or if its results did not fit.
    pub has_results: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Argument {
    Value {
        bytes: Vec<u8>,
    },
    /// Local memory, or a null pointer.
    Size {
        bytes: usize,
    },
    /// One of the launch's memories, or a sub-buffer of it.
    Memory {
        index: usize,
        offset: usize,
        bytes: usize,
    },
    Sampler {
        is_normalised: bool,
        addressing: u32,
        filter: u32,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    pub access: Access,
    pub bytes: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub image: Option<Image>,
    pub before: Blob,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<Blob>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Access {
    ReadWrite = 1,
    WriteOnly = 2,
    ReadOnly = 4,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Image {
    pub image_type: u32,
    pub channel_order: u32,
    pub channel_type: u32,
    /// As `clEnqueueReadImage` takes it. The pixels are stored without padding.
    pub region: [usize; 3],
}

/// Names a source or a content. As it is only a number, it can lead nowhere outside a folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Blob(pub u64);

impl Blob {
    pub fn file(self) -> String {
        format!("{:016x}.bin", self.0)
    }

    pub fn entry(self) -> String {
        format!("data/{}", self.file())
    }
}

impl From<Blob> for String {
    fn from(blob: Blob) -> Self {
        format!("{:016x}", blob.0)
    }
}

impl TryFrom<String> for Blob {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&name, 16).map(Self).map_err(|_| "a content's name is not a hash")
    }
}

impl Manifest {
    pub fn launches(&self) -> impl Iterator<Item = &Launch> {
        self.kernels.iter().flat_map(|kernel| &kernel.launches)
    }

    pub fn blobs(&self) -> std::collections::BTreeSet<Blob> {
        let contents = self.launches().flat_map(|launch| &launch.memories).flat_map(Memory::blobs);
        self.kernels.iter().map(|kernel| kernel.source).chain(contents).collect()
    }
}

impl Memory {
    pub fn blobs(&self) -> impl Iterator<Item = Blob> {
        self.after.into_iter().chain([self.before])
    }
}
