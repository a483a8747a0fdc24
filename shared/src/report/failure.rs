//! Why there is no result.

use crate::property::names::error_name;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Failure {
    /// An OpenCL call returned an error code.
    Error {
        call: String,
        code: i32,
        name: String,
        /// The compiler's log, for a failed build.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        log: Option<String>,
    },
    /// The call succeeded, but its reply cannot be what was asked for.
    BadReply {
        detail: String,
    },
    /// A kernel ran and computed something else than it must.
    WrongResult {
        detail: String,
    },
    /// The operating system refused, in its own words.
    System {
        message: String,
    },
    /// The process died, by a signal or because the driver called `exit`.
    Crashed {
        call: String,
        how: String,
    },
    TimedOut {
        call: String,
        seconds: f64,
    },
    /// The device does not offer what the measurement needs.
    Unsupported {
        reason: String,
    },
    /// Never tried.
    Skipped {
        reason: String,
    },
}

impl Failure {
    pub fn code(call: &str, code: i32) -> Self {
        Self::Error { call: call.into(), code, name: error_name(code), log: None }
    }

    pub fn bad_reply(detail: impl Into<String>) -> Self {
        Self::BadReply { detail: detail.into() }
    }

    pub fn system(error: impl fmt::Display) -> Self {
        Self::System { message: error.to_string() }
    }

    pub fn unsupported(reason: impl Into<String>) -> Self {
        Self::Unsupported { reason: reason.into() }
    }

    pub fn skipped(reason: impl Into<String>) -> Self {
        Self::Skipped { reason: reason.into() }
    }

    /// Whether the driver took its process down or never came back.
    pub fn is_fatal(&self) -> bool {
        matches!(self, Self::Crashed { .. } | Self::TimedOut { .. })
    }

    /// Whether the driver was asked at all, so that this says something about it.
    pub fn was_tried(&self) -> bool {
        !matches!(self, Self::Skipped { .. } | Self::Unsupported { .. })
    }

    pub fn is_build_error(&self) -> bool {
        matches!(self, Self::Error { call, .. } if call == "clBuildProgram")
    }

    pub fn log(&self) -> Option<&str> {
        match self {
            Self::Error { log, .. } => log.as_deref(),
            _ => None,
        }
    }

    /// The log's first error, or else its first line; with the next line, if it only announces that.
    pub(crate) fn log_headline(&self) -> Option<String> {
        let lines: Vec<_> = self.log()?.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        let from = &lines[lines.iter().position(|line| line.contains("error")).unwrap_or(0)..];
        let length = if from.first()?.ends_with(':') { from.len().min(2) } else { 1 };
        Some(from[..length].join(" "))
    }

    /// The log's headline as a line of evidence.
    pub(crate) fn log_evidence(&self) -> Option<String> {
        self.log_headline().map(|line| format!("Build log: {line}"))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Error { call, code, name, .. } => write!(f, "{call} returned {name} ({code})"),
            Self::BadReply { detail } => write!(f, "unusable reply: {detail}"),
            Self::WrongResult { detail } => write!(f, "wrong result: {detail}"),
            Self::System { message } => f.write_str(message),
            Self::Crashed { call, how } => write!(f, "crashed in {call} ({how})"),
            Self::TimedOut { call, seconds } => write!(f, "hung in {call} (no answer in {seconds} s)"),
            Self::Unsupported { reason } => write!(f, "not supported: {reason}"),
            Self::Skipped { reason } => write!(f, "not measured: {reason}"),
        }
    }
}

/// A crash or hang, with what the probe was doing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Incident {
    pub during: String,
    pub failure: Failure,
}

/// What the processes that held a driver went through.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Trace {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub incidents: Vec<Incident>,
    /// The end of what was printed to stdout and stderr.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub output: String,
    /// The shared libraries that were loaded once the devices had been listed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub libraries: Vec<String>,
}
