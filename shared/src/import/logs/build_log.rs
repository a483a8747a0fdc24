//! Picks an OpenCL compiler's messages out of a text, and leaves the source lines and the host compiler's alone.

use super::has_any;
use crate::known::build_logs::driver_fault;
use crate::paste::is_personal;
use crate::words::shortened;

const MOST_LINES: usize = 12;
const LONGEST_LINE: usize = 300;
/// For so many lines after a failed build, a message needs no other sign of being OpenCL's.
const REACH: usize = 30;

/// What OpenCL's compilers call the source.
const SOURCES: [&str; 9] = [
    ".cl:",
    ".cl\"",
    ".cl(",
    "<kernel>:",
    "<program source>:",
    "<source>:",
    "CompileSource:",
    "BC-src-code:",
    "/pocl/",
];
const HOST_SOURCES: [&str; 8] = [".c:", ".cc:", ".cpp:", ".cpp(", ".cxx:", ".cu:", ".hpp:", ".rs:"];
/// Words that only OpenCL's compilers have.
const OWN_WORDS: [&str; 10] = [
    "Unresolved extern function 'convert_",
    "cl_khr_",
    "__opencl_c_",
    "in OpenCL",
    "OpenCL extension",
    "OpenCL version",
    "OpenCL C version",
    "changes address space",
    "mesa3d.bc",
    "'opencl-c",
];
const WARNINGS: [&str; 2] = ["OpenCL extension", "implicit declaration of function"];

#[derive(Default)]
pub struct Reader {
    lines: Vec<String>,
    /// Without their places, since one mistake is often made on every line.
    messages: Vec<String>,
    reach: usize,
    has_error: bool,
}

impl Reader {
    /// A build has failed, and its log may follow.
    pub fn expect(&mut self) {
        self.reach = REACH;
    }

    pub fn read(&mut self, text: &str, lower: &str) {
        self.reach = self.reach.saturating_sub(1);
        if has_any(lower, &["nvrtc", "hiprtc"]) {
            self.reach = 0;
        } else if has_any(lower, &["opencl", "kernel"])
            && has_any(
                lower,
                &["build log", "compile error", "compiler error", "error compiling", "compilation failed"],
            )
        {
            self.expect();
        }
        let is_fault =
            has_any(lower, &["ld: ", "final linking of kernel"]) && (self.reach > 0 || lower.contains("kernel"));
        if is_fault && driver_fault(text).is_some() && !is_personal(lower) {
            return self.keep(text, text, true);
        }
        let found = [
            ("error: ", true),
            ("error   : ", true),
            ("ptxas fatal", true),
            ("Unresolved extern function", true),
            ("warning: ", false),
        ]
        .into_iter();
        let Some((at, is_error)) = found.filter_map(|(mark, is_error)| Some((text.find(mark)?, is_error))).min() else {
            return;
        };
        let (before, message) = text.split_at(at);
        let before = before.trim_end().trim_end_matches("fatal").trim_end();
        let place = before
            .rsplit_once("<program")
            .map_or(before.rsplit(' ').next().unwrap_or_default(), |(start, _)| &before[start.len()..]);
        let has_place = place.ends_with(':') && (place.contains(|c: char| c.is_ascii_digit()) || place.contains('>'));
        // PoCL puts the place after the word "error".
        let first_word = message.split(' ').nth(1).unwrap_or_default();
        // Intel's compilers number the source in place of naming it.
        let is_numbered =
            place.matches(':').count() == 3 && place.bytes().all(|byte| byte.is_ascii_digit() || byte == b':');
        let is_opencl = has_any(before, &SOURCES)
            || has_any(first_word, &SOURCES)
            || is_numbered
            || has_any(message, &OWN_WORDS)
            || (self.reach > 0 && (has_place || before.is_empty()));
        let is_telling = is_error || has_any(message, &WARNINGS);
        // "error: clBuildProgram failed" is the program speaking, not the compiler.
        let is_program_s = has_any(message, &["clBuild", "clCompile", "CL_", "linker command failed"])
            || (!has_place && is_personal(lower));
        if is_opencl && is_telling && !is_program_s && !has_any(place, &HOST_SOURCES) {
            // A closing backtick ends what was quoted.
            let message = message.split('`').next().unwrap_or(message).trim_end();
            let severity = if is_error && !message.starts_with("error") { "error: " } else { "" };
            let place = if has_place { format!("{place} ") } else { String::new() };
            self.keep(&format!("{place}{severity}{message}"), message, is_error);
            self.expect();
        }
    }

    fn keep(&mut self, line: &str, message: &str, is_error: bool) {
        // Warnings must leave room for the errors after them.
        let room = if is_error { MOST_LINES } else { MOST_LINES / 2 };
        if self.lines.len() < room && !self.messages.iter().any(|known| known == message) {
            self.messages.push(message.into());
            self.lines.push(shortened(line, LONGEST_LINE));
            self.has_error |= is_error;
        }
    }

    /// Warnings alone are no failure.
    pub fn finish(self) -> Vec<String> {
        if self.has_error { self.lines } else { Vec::new() }
    }
}
