//! The command line.

use crate::capture::{Choice, MEBIBYTE};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use clscope_shared::math::{FUNCTIONS, FloatType, Function};
use clscope_shared::report::{HexFloat, Level, Mode};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;
use strum::VariantNames;

/// Reports what this machine's OpenCL offers, how accurately it computes and what is wrong with it.
///
/// With no command, collects a standard report into a new file in this folder and prints a summary.
#[derive(Parser)]
#[command(name = "probe", version, after_help = EXIT_CODES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
}

const EXIT_CODES: &str = "Exit codes: 0 done, even where OpenCL is broken or absent; 1 diff found differences, or check an unmet need; \
    2 could not do what was asked.";

const RUN_EXIT_CODES: &str = "Exit codes: the program's own, or 128 plus its signal; 125 the probe failed; \
    126 the program could not start; 127 it was not found.";

#[derive(Subcommand)]
pub enum Command {
    /// Probe this machine and save a report
    Collect(Box<Collect>),
    /// Run a program, and save a report with what it did in OpenCL and why it failed
    #[command(after_help = RUN_EXIT_CODES)]
    Run(Run),
    /// Repeat a capture's launches on each device, and save a report that says why results differ
    ///
    /// On a CPU driver, a capture's kernels run as native code with your rights. Replay only what you would run.
    Replay(Replay),
    /// Print the OpenCL C that a replay puts before a source to change it
    Prelude {
        /// Built-ins to replace, contraction-off or nearest-sampling, as in contraction-off,sin,exp
        #[arg(required = true, value_delimiter = ',')]
        changes: Vec<String>,
    },
    /// Print everything in a report
    Show {
        /// A report, clinfo's output or a whole ticket; - for stdin
        file: PathBuf,
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        output: Output,
    },
    /// Say how reports differ, most consequential first
    Diff {
        /// Two or more reports, or clinfo's output, or one replay on several devices; - for stdin
        #[arg(required = true)]
        files: Vec<PathBuf>,
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        output: Output,
    },
    /// Open reports in the viewer
    View {
        /// Reports or clinfo's output; - for stdin
        files: Vec<PathBuf>,
        #[command(flatten)]
        input: Input,
        /// Save the page, with the reports in it, instead of opening it
        #[arg(short, long, value_name = "PAGE.html")]
        output: Option<PathBuf>,
    },
    /// Print any readable input as report JSON, one line for each report
    Convert {
        /// clinfo's output, a whole ticket, a saved page or a report; - for stdin
        file: PathBuf,
        #[command(flatten)]
        input: Input,
    },
    /// Say whether each device meets an application's needs
    Check {
        /// Reports, or clinfo's output; - for stdin
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// The application's needs
        #[arg(long, value_name = "NEEDS.toml")]
        needs: PathBuf,
        /// Exit with 1 also where a report does not say enough
        #[arg(long)]
        strict: bool,
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        output: Output,
    },
    /// Print the JSON Schema of a report
    Schema,
    #[command(name = crate::worker::SUBCOMMAND, hide = true)]
    Worker {
        #[arg(long)]
        loader: Option<String>,
        #[arg(long)]
        driver: Option<String>,
    },
}

#[derive(Args, Clone, Copy)]
pub struct Input {
    /// Leave UUIDs, home folders and user names in what is read from clinfo's output
    #[arg(long)]
    pub keep_identifiers: bool,
}

#[derive(Args)]
pub struct Output {
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Markdown,
    Json,
}

#[derive(Args)]
pub struct Run {
    /// Where to save it [default: a new opencl-report-<time>.json]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// A name for this report in comparisons
    #[arg(long, value_name = "TEXT")]
    pub label: Option<String>,
    /// How much of the machine to measure after the program has ended; info builds no kernels
    #[arg(long, default_value = "standard", value_parser = one_of::<Level>([Level::Info, Level::Standard].iter().map(Level::to_string)))]
    pub level: Level,
    /// Hash what kernels write, so that a diff finds the first one that differs. It slows the program down
    #[arg(long)]
    pub digests: bool,
    /// Save launches for `probe replay` in this zip file. It holds the program's source and data
    #[arg(long, value_name = "FILE")]
    pub capture: Option<PathBuf>,
    /// Capture only this kernel, or only its Nth launch [default: launches 1, 2, 10, 100 and 1000 of each kernel]
    #[arg(long = "launch", value_name = "KERNEL[:N]", requires = "capture")]
    pub launches: Vec<Choice>,
    #[command(flatten)]
    pub limit: CaptureLimit,
    /// Leave user and host names, home folders and UUIDs in the report
    #[arg(long)]
    pub keep_identifiers: bool,
    /// The program and its arguments, which stay out of the report
    #[arg(required = true, trailing_var_arg = true, value_name = "PROGRAM")]
    pub command: Vec<std::ffi::OsString>,
}

impl Run {
    /// As with `env`: a status that programs seldom give.
    pub const FAILED: u8 = 125;
}

#[derive(Args)]
pub struct CaptureLimit {
    /// The most that a capture may hold, unpacked
    #[arg(long, value_name = "MIB", default_value = "256", value_parser = clap::value_parser!(u32).range(1..))]
    capture_limit: u32,
}

impl CaptureLimit {
    pub fn bytes(&self) -> u64 {
        u64::from(self.capture_limit) * MEBIBYTE
    }
}

#[derive(Args)]
pub struct Replay {
    /// A file from `probe run --capture`
    pub capture: PathBuf,
    /// Where to save the report; - for stdout [default: a new opencl-report-<time>.json]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// A name for this report in comparisons
    #[arg(long, value_name = "TEXT")]
    pub label: Option<String>,
    /// Replay only on the device with this number, or on those whose name or platform holds this text
    #[arg(long, value_name = "INDEX|TEXT")]
    pub device: Option<String>,
    /// Run nothing, and write one launch into this folder as a C program with its data
    #[arg(long, value_name = "FOLDER", requires = "launch", conflicts_with_all = ["output", "label", "device"])]
    pub export: Option<PathBuf>,
    /// The launch to export; without N, the kernel's last one in the capture
    #[arg(long, value_name = "KERNEL[:N]", requires = "export")]
    pub launch: Option<Choice>,
    #[command(flatten)]
    pub limit: CaptureLimit,
    /// How long one build or launch may take
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    pub timeout: Duration,
    /// How long the replay on one device may take; the variants that are left are marked as not tried
    #[arg(long, value_name = "SECONDS", default_value = "600", value_parser = seconds)]
    pub budget: Duration,
    /// Go through this OpenCL library instead of the system's
    #[arg(long, value_name = "PATH")]
    pub loader: Option<PathBuf>,
    /// Leave user and host names, home folders and UUIDs in the report
    #[arg(long)]
    pub keep_identifiers: bool,
}

#[derive(Parser)]
pub struct Collect {
    /// Where to save it; - for stdout [default: a new opencl-report-<time>.json]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// info builds no kernels; exhaustive adds all 2^32 inputs of every one-argument f32 function
    #[arg(long, default_value = "standard", value_parser = one_of::<Level>([Level::Info, Level::Standard, Level::Exhaustive].iter().map(Level::to_string)))]
    pub level: Level,
    /// Measure only the device with this number, or those whose name or platform holds this text
    #[arg(long, value_name = "INDEX|TEXT")]
    pub device: Option<String>,
    /// A name for this report in comparisons
    #[arg(long, value_name = "TEXT")]
    pub label: Option<String>,
    /// Measure only these functions, such as sin,exp,divide, and skip the speed measurement
    #[arg(long, value_delimiter = ',', value_name = "NAMES", hide_possible_values = true,
          value_parser = PossibleValuesParser::new(FUNCTIONS.iter().map(|function| function.name))
              .try_map(|name| Function::find(&name).ok_or("unknown function")))]
    pub functions: Vec<&'static Function>,
    /// Measure functions only in these types
    #[arg(long, value_delimiter = ',', value_parser = one_of::<FloatType>(FloatType::VARIANTS.iter().copied()))]
    pub types: Vec<FloatType>,
    /// Measure functions under these build options [default: default, and fast-relaxed-math for f32]
    #[arg(long, value_delimiter = ',', value_parser = one_of::<Mode>(Mode::KNOWN.iter().map(Mode::to_string)))]
    pub modes: Vec<Mode>,
    /// Sweep only these inputs, both ends included: 1..2, -0x1p-3..0.5, or bit patterns such as 0x3f800000
    #[arg(long, value_name = "LO..HI", allow_hyphen_values = true, value_parser = range)]
    pub range: Option<[f32; 2]>,
    /// How long one driver call may take
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    pub timeout: Duration,
    /// How long one device's measurements may take, sweeps aside; the rest is marked as not measured
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds)]
    pub budget: Duration,
    /// Go through this OpenCL library, such as one that an application ships, instead of the system's
    #[arg(long, value_name = "PATH")]
    pub loader: Option<PathBuf>,
    /// Also build this file on every device. The report keeps the log, which may quote lines, but not the source
    #[arg(long = "kernel", value_name = "FILE.cl")]
    pub kernels: Vec<PathBuf>,
    /// Options for building the --kernel files
    #[arg(long, value_name = "OPTIONS", allow_hyphen_values = true, requires = "kernels")]
    pub build_options: Option<String>,
    /// A folder of includes for the --kernel files, besides each one's own
    #[arg(short = 'I', long = "include", value_name = "FOLDER", requires = "kernels")]
    pub includes: Vec<PathBuf>,
    /// Leave user and host names, home folders and UUIDs in the report
    #[arg(long)]
    pub keep_identifiers: bool,
}

fn one_of<T>(names: impl Iterator<Item = impl Into<clap::builder::Str>>) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names.map(clap::builder::PossibleValue::new)).try_map(|name| name.parse::<T>())
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| *seconds > 0.0 && *seconds <= 1e7);
    seconds.map(Duration::from_secs_f64).ok_or("expected a positive number of seconds".into())
}

fn range(text: &str) -> Result<[f32; 2], String> {
    let end = |text: &str| match text.strip_prefix("0x").and_then(|digits| u32::from_str_radix(digits, 16).ok()) {
        Some(bits) => Ok((f32::from_bits(bits), true)),
        None => text.parse().map(|HexFloat(value)| (value as f32, false)),
    };
    let (low, high) = text.split_once("..").ok_or("expected LO..HI, such as 1..2")?;
    let [(low, low_is_bits), (high, high_is_bits)] = [end(low)?, end(high)?];
    // Negative floats fall as their bit patterns rise.
    let descends = low_is_bits && high_is_bits && low.is_sign_negative() && high.is_sign_negative();
    match (low, high) {
        _ if low.is_nan() || high.is_nan() => Err("NaN cannot end a range".into()),
        _ if low.total_cmp(&high).is_le() => Ok([low, high]),
        _ if descends => Ok([high, low]),
        _ => Err(format!("{low} is above {high}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_are_numbers_or_bit_patterns() {
        for text in ["1..2", "1.0..2e0", "0x1p0..0x1p+1", "0x3f800000..0x40000000"] {
            assert_eq!(range(text), Ok([1.0, 2.0]), "{text}");
        }
        assert_eq!(range("0xbf800000..0xc0000000"), Ok([-2.0, -1.0]));
        assert_eq!(range("-inf..-0x1.8p0"), Ok([f32::NEG_INFINITY, -1.5]));
        for text in ["2..1", "1", "nan..1", "a..b"] {
            assert!(range(text).is_err(), "{text}");
        }
    }
}
