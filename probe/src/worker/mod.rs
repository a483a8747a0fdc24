//! Driver code runs only in workers: child processes of this binary that answer one request at a time.
//!
//! A worker keeps no results, so the supervisor can replace a dead one and go on with the next request.

mod ending;
mod family;
mod patience;
mod pending;
mod process;
mod scope;
mod session;
mod supervisor;
mod timeline;

#[cfg(can_watch)]
pub use ending::killer;
pub use patience::Patience;
pub use pending::pending_calls;
pub use scope::Scope;
pub use session::Session;
pub use supervisor::Worker;

use clscope_shared::report::Failure;
use clscope_shared::spellings::Activity;
use serde::{Serialize, de::DeserializeOwned};

/// The hidden subcommand that makes a process a worker.
pub const SUBCOMMAND: &str = "worker";

/// Something that the supervisor asks and a worker does.
pub trait Request: Listed + Serialize {
    type Reply: Serialize + DeserializeOwned;

    fn activity(&self) -> Activity;

    /// Runs in the worker.
    fn serve(self, session: &mut Session) -> Result<Self::Reply, Failure>;
}

/// Comes from the list in `serve.rs`, so that a request which no worker would answer does not compile.
pub trait Listed {
    const NAME: &str;
}
