//! What one copy of the mock driver does. It is read from a JSON file beside that copy.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const SCRIPT_EXTENSION: &str = "json";
/// A file with this extension appears beside the driver once it has begun to hang.
pub const HANG_MARKER_EXTENSION: &str = "hung";

/// By query code. PoCL answers the others.
pub type Replies = BTreeMap<u32, Reply>;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Script {
    pub platform: Replies,
    /// PoCL's one device does the work of them all.
    pub devices: Vec<Replies>,
    /// Leaves the entry points of later versions null, as an old driver's are.
    pub entry_points: EntryPoints,
    pub faults: Vec<(Site, Action)>,
    pub preludes: Vec<Prelude>,
    /// The devices that refuse to share with OpenGL, by their place.
    pub refusing_opengl: Vec<usize>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub enum EntryPoints {
    OpenCl10,
    OpenCl11,
    #[default]
    All,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Reply {
    Bytes(Vec<u8>),
    /// Gives this size when asked for one, then writes all the bytes, whatever the room.
    Misannounced {
        size: usize,
        bytes: Vec<u8>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Site {
    /// The library's initialiser.
    Load,
    ListPlatforms,
    ListDevices,
    Query(u32),
    CreateContext,
    /// Building a source that holds this text.
    Build(String),
    Launch,
    /// The library's finaliser.
    Unload,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Action {
    Crash,
    Hang,
    Exit(i32),
    /// Returns this error code.
    Fail(i32),
    /// Writes to both stdout and stderr, and carries on.
    Print(Vec<u8>),
    /// Waits for a line or the end of stdin, and carries on.
    ReadStdin,
    /// Starts a long-lived process that inherits the standard streams, and carries on.
    StartHelper,
}

/// Kernel text that is put before every source that holds `when`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Prelude {
    pub when: String,
    pub text: String,
}
