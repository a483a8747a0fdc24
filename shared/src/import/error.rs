//! Why an input gives no report.

use crate::limits::{DEEPEST_NESTING, MOST_ITEMS, MOST_VALUES};
use crate::report::FORMAT_VERSION;

#[derive(Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("it is empty")]
    Empty,
    #[error("it is larger than the limit of 64 MB")]
    TooLarge,
    #[error("it is a damaged or cut-off gzip file")]
    Gzip,
    #[error(
        "it is a report of format version {0}, and this release reads up to version {FORMAT_VERSION}; update clscope"
    )]
    TooNew(u64),
    #[error("it is a report that is cut off at line {0}")]
    CutOff(usize),
    #[error("it is a damaged report: {0}")]
    Damaged(String),
    #[error("it is a viewer page that holds no reports")]
    EmptyPage,
    #[error("it is JSON that is nested deeper than the limit of {DEEPEST_NESTING} levels")]
    TooDeep,
    #[error("it holds more than the limit of {MOST_ITEMS} reports, platforms and devices; split it")]
    TooMany,
    #[error("it is a report that lacks its start")]
    Headless,
    #[error("it is clinfo output that is cut off before its first platform")]
    NoPlatformYet,
    #[error("it is a binary file, not a clscope report or clinfo output")]
    Binary,
    #[error("it is not a clscope report, and holds no clinfo output, OpenCL error, build log or list of devices")]
    Unrecognised,
    #[error("it is a report with more than the limit of {MOST_VALUES} JSON values")]
    TooManyValues,
    #[error("it is a capture, not a report; `probe replay` makes one from it")]
    Capture,
    #[error("it is a zip file that cannot be read: {0}")]
    Zip(String),
    #[error("it is a zip file that holds no report, clinfo output or log")]
    EmptyZip,
    #[error("its file {0} cannot be read: {1}")]
    InZip(String, Box<Error>),
}

impl Error {
    /// Such a file is passed over in a zip, where a damaged report is not.
    #[doc(hidden)]
    pub fn is_of_another_kind_of_file(&self) -> bool {
        matches!(self, Self::Empty | Self::Binary | Self::Unrecognised | Self::EmptyPage)
    }
}
