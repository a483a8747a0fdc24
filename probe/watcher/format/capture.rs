//! All that is needed to repeat a launch. Sources and contents are files beside the journal, named by their hashes.

use super::objects::{DeviceName, Image, Shape};
use super::wire::Wire;

wire_struct! { Captured {
    name: String,
    ordinal: u64,
    device: DeviceName,
    recipe: Recipe,
    offset: Vec<u64>,
    shape: Shape,
    arguments: Vec<Passed>,
    memories: Vec<Memory>,
}}

wire_struct! { Recipe {
    source: u64,
    options: String,
    /// Those that were handed to `clCompileProgram`.
    headers: Vec<NamedSource>,
    /// Where the program was when it built.
    folder: String,
}}

wire_struct! { NamedSource { name: String, source: u64, } }

wire_enum! { Passed {
    0 Bytes { bytes: Vec<u8> },
    /// Local memory, or a null pointer.
    1 Size { bytes: u64 },
    2 Memory { index: u64, offset: u64, bytes: u64 },
    3 Sampler { sampler: Sampler },
}}

wire_struct! { Sampler { is_normalised: u64, addressing: u64, filter: u64, } }

wire_struct! { Memory { flags: u64, bytes: u64, image: Option<Image>, before: u64, } }

wire_enum! { Omission {
    0 Binary {},
    1 NoSource {},
    2 SharedVirtualMemory {},
    3 Pipe {},
    4 UnknownArgument {},
    5 TooLarge {},
    6 UserEvent {},
    7 Unreadable {},
}}

/// The launches of each kernel that are taken unless others are named.
pub const USUAL_ORDINALS: [u64; 5] = [1, 2, 10, 100, 1000];
pub const MOST_CAPTURES: u64 = 2048;

pub fn contents_file(hash: u64) -> String {
    format!("{hash:016x}.bin")
}
