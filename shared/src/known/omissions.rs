//! Why a capture lacks launches, and what to do about it.

use crate::report::{LeftOut, Omission};
use crate::words::series;
use std::collections::BTreeMap;

fn told(reason: Omission) -> (&'static str, &'static str) {
    match reason {
        Omission::Binary => (
            "the program loaded a binary, which shows no source",
            "Clear or turn off the program's kernel cache, as with PYOPENCL_NO_CACHE=1, and capture again.",
        ),
        Omission::NoSource => (
            "it came from SPIR-V, from several linked parts or from the driver itself",
            "Have the program build it from one OpenCL C source.",
        ),
        Omission::SharedVirtualMemory => (
            "it was given SVM pointers, whose memory cannot be followed",
            "Have the program pass buffers instead, if it can.",
        ),
        Omission::Pipe => {
            ("it was given a pipe, whose packets cannot be read", "Have the program pass a buffer instead, if it can.")
        }
        Omission::UnknownArgument => (
            "an argument was unset, was set through an extension, or is an image that shares memory with another",
            "Have the program pass plain buffers and images, if it can.",
        ),
        Omission::TooLarge => {
            ("there was no room left", "Pick launches with --launch, use a smaller input, or raise --capture-limit.")
        }
        Omission::UserEvent => {
            ("a user event was open, so waiting might never have ended", "Pick another launch with --launch KERNEL:N.")
        }
        Omission::Unreadable => (
            "its memory could not be read or saved",
            "See whether the launch failed, and whether the folder in TMPDIR has room.",
        ),
        Omission::NeverLaunched => {
            ("the program made no such launch", "The report of the run has the kernels' names and counts.")
        }
        Omission::Unknown => ("only a later release knows why", "Get a newer clscope."),
    }
}

/// For each reason, a sentence without its full stop, and what to do.
pub fn grouped<'a>(left_out: impl IntoIterator<Item = &'a LeftOut>) -> Vec<(String, &'static str)> {
    let mut kernels: BTreeMap<Omission, Vec<&str>> = BTreeMap::new();
    left_out.into_iter().for_each(|own| kernels.entry(own.reason).or_default().push(&own.kernel));
    let sentence = |(reason, kernels)| {
        let (why, remedy) = told(reason);
        (format!("The capture lacks launches of {}: {why}", series::<&str>(kernels, 5)), remedy)
    };
    kernels.into_iter().map(sentence).collect()
}

/// The same as whole lines.
pub fn lines(left_out: &[LeftOut]) -> Vec<String> {
    grouped(left_out).into_iter().map(|(what, remedy)| format!("{what}. {remedy}")).collect()
}
