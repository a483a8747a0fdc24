//! The life of a worker process, and every request that it answers.

use crate::channel::{self, Notice, Order, announced};
use crate::cl::{self, Entrance};
use crate::worker::{Listed, Request, Session};
use crate::{inventory, measure, precision, replay, setup};
use anyhow::{Result, bail};
use serde_json::value::{RawValue, to_raw_value};
use std::convert::Infallible;

macro_rules! requests {
    ($($module:ident::$request:ident),* $(,)?) => {
        $(impl Listed for $module::$request {
            const NAME: &str = stringify!($request);
        })*

        fn answer(request: &str, arguments: &RawValue, session: &mut Session) -> Result<Box<RawValue>> {
            match request {
                $($module::$request::NAME => {
                    let request: $module::$request = serde_json::from_str(arguments.get())?;
                    Ok(to_raw_value(&request.serve(session))?)
                })*
                _ => bail!("there is no request {request}"),
            }
        }
    };
}

requests![
    setup::IdentifyLoader,
    setup::AskLoaderName,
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
    replay::Examine,
    replay::DigestVariant,
];

/// With a driver, the loader is not used.
pub fn serve(loader: Option<String>, driver: Option<String>) -> Result<Infallible> {
    cl::enter_by(match driver {
        Some(driver) => Entrance::Driver(driver),
        None => Entrance::Loader(loader.unwrap_or(setup::DEFAULT_LOADER.into())),
    });
    // Otherwise a bug of ours would read as a crash in the last driver call.
    std::panic::set_hook(Box::new(|panic| channel::send(&Notice::Trouble(format!("a worker {panic}")))));
    let orders = channel::open()?;
    let mut session = Session::default();
    loop {
        channel::send(&match orders.recv()? {
            Order::Exit => announced("unloading the library", || std::process::exit(0)),
            Order::Serve { request, arguments } => match answer(&request, &arguments, &mut session) {
                Ok(reply) => Notice::Reply(reply),
                Err(error) => Notice::Trouble(format!("a worker did not understand its request: {error}")),
            },
        });
    }
}
