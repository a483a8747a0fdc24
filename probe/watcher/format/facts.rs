//! What the watcher can write down. Numbers are OpenCL's own, and the probe gives them their names.

use super::capture::{Captured, Omission};
use super::objects::{DeviceName, Image, Shape};
use super::wire::Wire;

wire_enum! { Fact {
    /// Once in each process that starts a loader. The variables are `NAME=value`.
    0 Process { program: String, loader: String, variables: Vec<String> },
    1 Driver { library: String, platforms: Vec<String> },
    2 DriverFailed { library: String, message: String },
    /// The program was handed these devices.
    3 Offered { platform: String, devices: Vec<String> },
    4 Context { device: DeviceName },
    5 Queue { device: DeviceName },
    6 Build { build: Build },
    7 KernelMade { name: String, program: u64 },
    /// What calls in progress point to.
    8 KernelName { name: String },
    9 Launched { name: String, device: DeviceName, local_memory: Option<u64> },
    10 Shaped { name: String, shape: Shape },
    11 Sample { name: String, ordinal: u64, position: u64, digests: Option<Digests> },
    /// More than one thread launched it, so its launches have no certain order.
    12 Shared { name: String },
    13 FormatsAsked { flags: u64, image_type: u64 },
    14 ImageMade { image: Image },
    15 SamplerMade { is_linear: u64 },
    16 Failed { failure: Failure },
    /// What the driver told a context's callback.
    17 Notified { message: String },
    /// Written before the launch, which may crash the program.
    18 CaptureBegun { id: u64, launch: Captured },
    /// The hash of each memory afterwards, where it is writable.
    19 CaptureEnded { id: u64, after: Vec<Option<u64>> },
    /// The driver refused that launch.
    20 CaptureVoid { id: u64 },
    21 NotCaptured { name: String, why: Omission },
}}

wire_enum! { Origin {
    0 Source { hash: u64 },
    1 Binary { hash: u64 },
    2 Intermediate { hash: u64 },
    3 Linked { hash: u64 },
    4 BuiltIn { hash: u64 },
}}

impl Origin {
    pub fn hash(&self) -> u64 {
        let (Self::Source { hash }
        | Self::Binary { hash }
        | Self::Intermediate { hash }
        | Self::Linked { hash }
        | Self::BuiltIn { hash }) = self;
        *hash
    }
}

wire_struct! { Build { call: u64, origin: Option<Origin>, options: String, device: DeviceName, code: i32, log: String, } }

wire_struct! { Output { argument: u64, hash: u64, } }

wire_struct! { Digests {
    /// Of every argument and what it held before the launch.
    inputs: u64,
    outputs: Vec<Output>,
}}

wire_struct! { Argument { index: u64, name: Option<String>, } }

wire_struct! { Failure {
    call: u64,
    code: i32,
    device: Option<DeviceName>,
    device_type: Option<u64>,
    bytes: Option<u64>,
    image: Option<Image>,
    kernel: Option<String>,
    shape: Option<Shape>,
    /// The one that was refused, or those that were never set.
    arguments: Vec<Argument>,
    work_group_limit: Option<u64>,
    required_local: Vec<u64>,
    local_memory: Option<u64>,
}}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fact_comes_back_whole_or_not_at_all() {
        let arguments = vec![Argument { index: 2, name: Some("é".into()) }];
        let fact =
            Fact::Failed { failure: Failure { code: -52, bytes: Some(u64::MAX), arguments, ..Failure::default() } };
        let mut bytes = Vec::new();
        fact.write(&mut bytes);
        assert_eq!(Fact::read(&mut &bytes[..]), Some(fact));
        assert!((0..bytes.len()).all(|end| Fact::read(&mut &bytes[..end]).is_none()));
    }
}
