//! Programs and their builds.

use super::seen::{Held, Seen};
use crate::driver::{Word, invoke};
use crate::format::{Build, Call::*, Fact, NamedSource, Omission, Origin, Recipe};
use crate::hash;
use crate::raw::{items_at, text_at};
use std::ffi::CStr;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

const PROGRAM_DEVICES: Word = 0x1163;
const BUILD_STATUS: Word = 0x1181;
const BUILD_LOG: Word = 0x1183;
const BUILD_SUCCESS: i32 = 0;
const BUILD_ERROR: i32 = -2;
const BUILD_PROGRAM_FAILURE: i32 = -11;
const LONGEST_LOG: usize = 8192;

pub static PROGRAMS: Held<Program> = Held::new();

pub struct Program {
    pub origin: Origin,
    /// How to build it again, which is known once it is built for a capture.
    pub recipe: Result<Arc<Recipe>, Omission>,
}

fn origin_of(program: Word) -> Option<Origin> {
    PROGRAMS.with(program, |known| known.origin.clone())
}

pub fn made(seen: Seen, arguments: &[Word], program: Word) {
    // SAFETY: the driver has accepted these lists.
    let origin = unsafe {
        let joined = |count: Word, parts: Word, lengths: Word| {
            let lengths = items_at::<usize>(lengths, count as u32 as usize);
            let parts = items_at::<Word>(parts, count as u32 as usize).iter().enumerate();
            let parts = parts.map(|(index, part)| match lengths.get(index) {
                Some(length @ 1..) => items_at::<u8>(*part, *length),
                _ => CStr::from_ptr(*part as _).to_bytes(),
            });
            parts.collect::<Vec<_>>().concat()
        };
        match (seen.call, arguments) {
            (clCreateProgramWithSource, &[_, count, parts, lengths, _]) => {
                let source = joined(count, parts, lengths);
                let hash = hash::of(&source);
                seen.journal.keep_source(hash, &source);
                Origin::Source { hash }
            }
            (clCreateProgramWithBinary, &[_, count, _, lengths, parts, ..]) => {
                Origin::Binary { hash: hash::of(&joined(count, parts, lengths)) }
            }
            (clCreateProgramWithIL, &[_, start, length, _]) => {
                Origin::Intermediate { hash: hash::of(items_at(start, length)) }
            }
            (_, &[_, _, _, names, _]) => Origin::BuiltIn { hash: hash::of(text_at(names).as_bytes()) },
            _ => return,
        }
    };
    let why = if let Origin::Binary { .. } = origin { Omission::Binary {} } else { Omission::NoSource {} };
    PROGRAMS.insert(program, Program { origin, recipe: Err(why) });
}

/// Before the build, whose callback may already make kernels.
fn note_recipe(seen: Seen, arguments: &[Word]) {
    let &[program, _, _, options, ref rest @ ..] = arguments else { return };
    let Some(Origin::Source { hash: source }) = origin_of(program) else { return };
    // SAFETY: a driver reads these too before it can refuse them.
    let (options, headers) = unsafe {
        let (headers, names) = match (seen.call, rest) {
            (clCompileProgram, &[count, headers, names, ..]) => {
                [headers, names].map(|list| items_at::<Word>(list, count as u32 as usize)).into()
            }
            _ => (&[][..], &[][..]),
        };
        let named = |(header, name): (&Word, &Word)| {
            Some(NamedSource { name: text_at(*name), source: origin_of(*header)?.hash() })
        };
        (text_at(options), headers.iter().zip(names).filter_map(named).collect())
    };
    let folder = std::env::current_dir().unwrap_or_default().to_string_lossy().into();
    PROGRAMS.with(program, |known| known.recipe = Ok(Arc::new(Recipe { source, options, headers, folder })));
}

/// Linking one compiled part is as good as building it.
fn linked_recipe(arguments: &[Word]) -> Result<Arc<Recipe>, Omission> {
    // SAFETY: the driver has accepted this list.
    let parts = unsafe { items_at::<Word>(arguments[5], arguments[4] as u32 as usize) };
    let recipe = if let [part] = parts { PROGRAMS.with(*part, |known| known.recipe.clone()) } else { None };
    recipe.unwrap_or(Err(Omission::NoSource {}))
}

/// A build, as far as its call's arguments tell.
struct Begun {
    seen: Seen,
    origin: Option<Origin>,
    options: String,
    devices: Vec<Word>,
    started: Instant,
}

impl Begun {
    fn new(seen: Seen, arguments: &[Word], started: Instant) -> Option<Self> {
        let &[program, count, devices, options, ref rest @ ..] = arguments else { return None };
        // SAFETY: a driver reads these too before it can refuse them.
        unsafe {
            let origin = match (seen.call, rest) {
                (clLinkProgram, &[count, inputs, ..]) => {
                    let inputs = items_at::<Word>(inputs, count as u32 as usize).iter();
                    let hashes = inputs.filter_map(|input| Some(origin_of(*input)?.hash().to_le_bytes()));
                    Some(Origin::Linked { hash: hash::of(&hashes.flatten().collect::<Vec<_>>()) })
                }
                _ => origin_of(program),
            };
            Some(Self {
                seen,
                origin,
                options: text_at(options),
                devices: items_at(devices, count as u32 as usize).into(),
                started,
            })
        }
    }

    /// `code` is absent in a callback, where only the devices' status tells the outcome.
    fn note(&self, program: Word, code: Option<i32>) {
        let Seen { journal, driver, call } = self.seen;
        let build =
            Build { call: call as u64, origin: self.origin.clone(), options: self.options.clone(), ..Build::default() };
        journal.header.last_question.store(0, Relaxed);
        let mut devices =
            if program == 0 { Vec::new() } else { driver.words(clGetProgramInfo, &[program, PROGRAM_DEVICES]) };
        devices.retain(|device| self.devices.is_empty() || self.devices.contains(device));
        if devices.is_empty() {
            journal.note(Fact::Build { build: Build { code: code.unwrap_or(0), ..build.clone() } });
        }
        for device in devices {
            let status =
                driver.number(clGetProgramBuildInfo, &[program, device, BUILD_STATUS]).map(|status| status as i32);
            let code = match (code, status) {
                // One device's failure fails the call for all.
                (Some(BUILD_PROGRAM_FAILURE), Some(BUILD_SUCCESS)) => 0,
                (Some(code), _) => code,
                (None, Some(BUILD_ERROR)) => BUILD_PROGRAM_FAILURE,
                (None, _) => 0,
            };
            let log = excerpt(&driver.text(clGetProgramBuildInfo, &[program, device, BUILD_LOG]).unwrap_or_default());
            let build = Build { device: driver.device_name(device), code, log, ..build.clone() };
            if let Some(entry) = journal.note(Fact::Build { build }) {
                entry.nanoseconds.fetch_add(self.started.elapsed().as_nanos() as u64, Relaxed);
            }
        }
    }
}

/// From its first error on, if warnings would crowd that out.
fn excerpt(log: &str) -> String {
    let first_error = log.find("error").filter(|at| *at > LONGEST_LOG / 2);
    let start = first_error.and_then(|at| log.get(..at)?.rfind('\n')).map_or(0, |at| at + 1);
    log.get(start..).unwrap_or(log).chars().take(LONGEST_LOG).collect()
}

fn callback_place(seen: Seen, arguments: &[Word]) -> usize {
    arguments.len() - if seen.call == clLinkProgram { 3 } else { 2 }
}

struct Waiting {
    begun: Begun,
    callback: Word,
    data: Word,
}

/// A build with a callback may end after its call, so the watcher's own callback notes it.
pub fn before_build(seen: Seen, arguments: &mut [Word]) {
    if seen.journal.wants_capture() && seen.call != clLinkProgram {
        note_recipe(seen, arguments);
    }
    let place = callback_place(seen, arguments);
    if arguments[place] != 0
        && let Some(begun) = Begun::new(seen, arguments, Instant::now())
    {
        // Never freed: drivers differ on whether a failed call still calls back.
        let waiting =
            Box::into_raw(Box::new(Waiting { begun, callback: arguments[place], data: arguments[place + 1] }));
        (arguments[place], arguments[place + 1]) = (built as *const () as Word, waiting as Word);
    }
}

unsafe extern "C" fn built(program: Word, waiting: &Waiting) {
    waiting.begun.note(program, None);
    // SAFETY: the program gave this callback for just this moment.
    unsafe { invoke(waiting.callback, &[program, waiting.data]) };
}

pub fn after_build(seen: Seen, arguments: &[Word], result: Word, code: i32, started: Instant) {
    const INVALID_PROGRAM: i32 = -44;
    let Some(begun) = Begun::new(seen, arguments, started) else { return };
    let program = if seen.call == clLinkProgram { result } else { arguments[0] };
    if let (clLinkProgram, Some(origin), 1..) = (seen.call, &begun.origin, program) {
        PROGRAMS.insert(program, Program { origin: origin.clone(), recipe: linked_recipe(arguments) });
    }
    if code != 0 || arguments[callback_place(seen, arguments)] == 0 {
        begun.note(if code == INVALID_PROGRAM { 0 } else { program }, Some(code));
    }
}
