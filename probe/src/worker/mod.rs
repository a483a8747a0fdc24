//! Driver code runs only in workers: child processes of this binary that answer one request at a time.
//!
//! A worker keeps no results, so the supervisor can replace a dead one and go on with the next request.

mod channel;
mod patience;
mod process;
mod session;
mod supervisor;

pub use channel::{announced, report_progress};
pub use patience::{INTERRUPTED, Patience};
pub use process::Scope;
pub use session::Session;
pub use supervisor::Worker;

use crate::{inventory, measure, precision, setup};
use clscope_shared::report::Failure;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;

/// The hidden subcommand that makes a process a worker.
pub const SUBCOMMAND: &str = "worker";

/// Something that the supervisor asks and a worker does.
pub trait Request: Into<AnyRequest> {
    type Reply: Serialize + DeserializeOwned;

    /// Completes "it happened during ...".
    fn describe(&self) -> String;

    /// Runs in the worker.
    fn serve(self, session: &mut Session) -> Result<Self::Reply, Failure>;
}

macro_rules! requests {
    ($($module:ident::$request:ident),* $(,)?) => {
        #[derive(Serialize, Deserialize)]
        pub enum AnyRequest {
            /// Exit as a program would, which runs the drivers' clean-up.
            Exit,
            $($request($module::$request)),*
        }

        $(impl From<$module::$request> for AnyRequest {
            fn from(request: $module::$request) -> Self {
                Self::$request(request)
            }
        })*

        impl AnyRequest {
            fn serve(self, session: &mut Session) -> Box<RawValue> {
                let reply = match self {
                    Self::Exit => announced("unloading the library", || std::process::exit(0)),
                    $(Self::$request(request) => serde_json::value::to_raw_value(&request.serve(session))),*
                };
                reply.expect("replies have only string keys")
            }
        }
    };
}

requests![
    setup::IdentifyLoader,
    setup::OpenDeviceNodes,
    inventory::LoadLibrary,
    inventory::ListLibraries,
    inventory::CountPlatforms,
    inventory::CountDevices,
    inventory::PlatformLibrary,
    inventory::Query,
    inventory::CreateContext,
    inventory::ListImageFormats,
    inventory::CallWithoutPlatform,
    inventory::ShareWithOpenGl,
    measure::BuildUserProgram,
    measure::MeasureSpeed,
    measure::RunCheck,
    measure::KernelMultiple,
    measure::MeasureBehaviour,
    measure::MeasureInterpolation,
    precision::MeasureSample,
    precision::MeasureSweep,
];

/// What a worker sends, one to a line.
#[derive(Serialize, Deserialize)]
enum Notice {
    Calling(String),
    Returned,
    /// So many more inputs of a sweep are done.
    Progress(u64),
    Reply(Box<RawValue>),
}

/// The whole life of a worker process.
pub fn serve() -> anyhow::Result<std::convert::Infallible> {
    let requests = channel::open()?;
    let mut session = Session::default();
    loop {
        channel::send(&Notice::Reply(requests.recv()?.serve(&mut session)));
    }
}
