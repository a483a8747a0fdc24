//! Kernels, their arguments and their launches.

use super::arguments::Value;
use super::programs::PROGRAMS;
use super::seen::{Held, Seen};
use super::{capture, digests};
use crate::driver::Word;
use crate::format::{Call, Call::*, Captured, Entry, Fact, Omission, Recipe, Shape};
use crate::os::thread_number;
use crate::raw::{items_at, locked};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

const FUNCTION_NAME: Word = 0x1190;
const KERNEL_PROGRAM: Word = 0x1194;
pub const LOCAL_MEMORY: Word = 0x11b2;
const MOST_NAMES: usize = 4096;
const MOST_SHAPES: usize = 8;
/// A program that tunes itself builds one kernel in hundreds of ways.
const MOST_RECIPES: usize = 4;
const MOST_ARGUMENTS: usize = 4096;
/// After these, only every power of two is a sample.
const FIRST_SAMPLES: u64 = 8;

pub static KERNELS: Held<Kernel> = Held::new();

#[derive(Clone)]
pub struct Kernel {
    pub history: &'static History,
    pub values: Vec<Value>,
    pub recipe: Result<Arc<Recipe>, Omission>,
}

/// Of all kernels of one name, since programs often make a kernel anew for each launch.
#[derive(Default)]
pub struct History {
    pub name: String,
    name_entry: Option<&'static Entry>,
    launched: OnceLock<Option<&'static Entry>>,
    launches: AtomicU64,
    thread: AtomicUsize,
    shapes: [OnceLock<(Sizes, Option<&'static Entry>)>; MOST_SHAPES],
    largest_group: AtomicU64,
    /// Those that it was launched from, under a capture.
    recipes: Mutex<Vec<Result<Arc<Recipe>, Omission>>>,
}

/// Global and local sizes, with zeros for those not given.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Sizes([u64; 3], [u64; 3]);

impl Sizes {
    pub fn of(call: Call, arguments: &[Word]) -> Self {
        let (clEnqueueNDRangeKernel, &[_, _, dimensions, _, global, local, ..]) = (call, arguments) else {
            return Self([1, 0, 0], [1, 0, 0]);
        };
        let dimensions = Some(dimensions as u32 as usize).filter(|dimensions| *dimensions <= 3).unwrap_or(0);
        // SAFETY: each list is null or has a size for every dimension.
        let read =
            |list| [0, 1, 2].map(|axis| unsafe { items_at::<u64>(list, dimensions) }.get(axis).copied().unwrap_or(0));
        Self(read(global), read(local))
    }

    pub fn shape(self) -> Shape {
        let given =
            |sizes: [u64; 3]| sizes[..sizes.iter().rposition(|size| *size != 0).map_or(0, |last| last + 1)].to_vec();
        Shape { global: given(self.0), local: given(self.1) }
    }
}

fn history(seen: Seen, name: &str) -> Option<&'static History> {
    static BY_NAME: Mutex<BTreeMap<&str, &History>> = Mutex::new(BTreeMap::new());
    let mut by_name = locked(&BY_NAME);
    if !by_name.contains_key(name) && by_name.len() < MOST_NAMES {
        let name_entry = seen.journal.note(Fact::KernelName { name: name.into() });
        let history: &History = Box::leak(Box::new(History { name: name.into(), name_entry, ..History::default() }));
        by_name.insert(&history.name, history);
    }
    by_name.get(name).copied()
}

pub fn made(seen: Seen, arguments: &[Word], result: Word) {
    const PROGRAM_KERNELS: Word = 0x1167;
    let Seen { journal, driver, call } = seen;
    let kernels = match (call, arguments) {
        (clCreateKernelsInProgram, &[program, room, list, count]) => {
            // SAFETY: the driver has filled in the count, and as many kernels.
            unsafe {
                let count = items_at::<u32>(count, 1).first().map(|count| u64::from(*count));
                let count = count.or_else(|| driver.number(clGetProgramInfo, &[program, PROGRAM_KERNELS])).unwrap_or(0);
                items_at::<Word>(list, count.min((room as u32).into()) as usize)
            }
        }
        _ => &[result],
    };
    for kernel in kernels {
        let name = driver.text(clGetKernelInfo, &[*kernel, FUNCTION_NAME]).unwrap_or_default();
        let Some(history) = history(seen, &name) else { return journal.leave_out() };
        let program = driver.number(clGetKernelInfo, &[*kernel, KERNEL_PROGRAM]).unwrap_or(0) as Word;
        let known = PROGRAMS.with(program, |known| (known.origin.hash(), known.recipe.clone()));
        let (program, recipe) = known.unwrap_or((0, Err(Omission::NoSource {})));
        journal.note(Fact::KernelMade { name, program });
        let cloned = if call == clCloneKernel { KERNELS.with(arguments[0], |source| source.clone()) } else { None };
        KERNELS.insert(*kernel, cloned.unwrap_or(Kernel { history, values: Vec::new(), recipe }));
    }
}

pub fn set_argument(kernel: Word, index: Word, value: Value) {
    let index = (index as u32 as usize).min(MOST_ARGUMENTS);
    KERNELS.with(kernel, |kernel| {
        kernel.values.resize(kernel.values.len().max(index + 1), Value::Unset);
        kernel.values[index] = value;
    });
}

pub struct Launch {
    history: &'static History,
    before: Option<digests::Before>,
    capture: Option<capture::Begun>,
}

fn is_sample(ordinal: u64) -> bool {
    ordinal <= FIRST_SAMPLES || ordinal.is_power_of_two()
}

pub fn before_launch(seen: Seen, arguments: &[Word]) -> Option<Launch> {
    let &[queue, kernel, .., wait_count, waits, _] = arguments else { return None };
    let history = KERNELS.with(kernel, |kernel| kernel.history)?;
    let mut before = None;
    if seen.journal.wants_digests() && is_sample(history.launches.load(Relaxed) + 1) {
        before =
            digests::before(seen, queue, [wait_count, waits], &KERNELS.with(kernel, |kernel| kernel.values.clone())?);
    }
    let capture = if seen.journal.wants_capture() { begin_capture(seen, arguments, history) } else { None };
    Some(Launch { history, before, capture })
}

fn begin_capture(seen: Seen, arguments: &[Word], history: &History) -> Option<capture::Begun> {
    let &[queue, kernel, .., wait_count, waits, _] = arguments else { return None };
    let (recipe, ordinal) = (KERNELS.with(kernel, |own| own.recipe.clone())?, history.launches.load(Relaxed) + 1);
    let urgency = capture::urgency(seen.journal, &history.name, ordinal, history.learns(&recipe) || ordinal == 1)?;
    let values = KERNELS.with(kernel, |own| own.values.clone())?;
    let offset = match (seen.call, arguments) {
        // SAFETY: the list is null or has an offset for every dimension.
        (clEnqueueNDRangeKernel, &[_, _, dimensions, offset, ..]) => unsafe {
            items_at(offset, (dimensions as u32).min(3) as usize)
        },
        _ => &[],
    };
    let begun = recipe.and_then(|recipe| {
        let launch = Captured {
            name: history.name.clone(),
            ordinal,
            device: seen.driver.device_of_queue(queue).map(|own| seen.driver.device_name(own)).unwrap_or_default(),
            recipe: (*recipe).clone(),
            offset: offset.into(),
            shape: Sizes::of(seen.call, arguments).shape(),
            ..Captured::default()
        };
        capture::begin(seen, [queue, kernel], [wait_count, waits], &values, launch, urgency)
    });
    begun.map_err(|why| seen.journal.note(Fact::NotCaptured { name: history.name.clone(), why })).ok()
}

impl Launch {
    pub fn name_entry(&self) -> Option<&Entry> {
        self.history.name_entry
    }

    pub fn refused(self, seen: Seen) {
        self.capture.into_iter().for_each(|capture| capture.refused(seen));
    }

    pub fn done(self, seen: Seen, arguments: &[Word]) {
        let (Seen { journal, driver, call }, history) = (seen, self.history);
        let &[queue, kernel, ..] = arguments else { return };
        let name = || history.name.clone();
        let position = journal.header.launches.fetch_add(1, Relaxed) + 1;
        let ordinal = history.launches.fetch_add(1, Relaxed) + 1;
        journal.header.last_question.store(0, Relaxed);
        match history.launched.get() {
            Some(entry) => entry.iter().for_each(|entry| journal.count(entry)),
            None => {
                let device = driver.device_of_queue(queue);
                let local_memory =
                    device.and_then(|device| driver.number(clGetKernelWorkGroupInfo, &[kernel, device, LOCAL_MEMORY]));
                let device = device.map(|device| driver.device_name(device)).unwrap_or_default();
                let _ = history.launched.set(journal.note(Fact::Launched { name: name(), device, local_memory }));
            }
        }
        history.count_shape(seen, Sizes::of(call, arguments));
        self.capture.into_iter().for_each(|capture| capture.end(seen, queue));
        if is_sample(ordinal) {
            if ![0, thread_number()].contains(&history.thread.swap(thread_number(), Relaxed)) {
                journal.note(Fact::Shared { name: name() });
            }
            let digests = self.before.and_then(|before| before.after(seen, queue));
            journal.note(Fact::Sample { name: name(), ordinal, position, digests });
        }
    }
}

impl History {
    /// Whether it is launched from this source with these options for the first time.
    fn learns(&self, recipe: &Result<Arc<Recipe>, Omission>) -> bool {
        let mut known = locked(&self.recipes);
        let is_new = known.len() < MOST_RECIPES && !known.contains(recipe);
        known.extend(is_new.then(|| recipe.clone()));
        is_new
    }

    fn count_shape(&self, Seen { journal, .. }: Seen, sizes: Sizes) {
        let note = || journal.note(Fact::Shaped { name: self.name.clone(), shape: sizes.shape() });
        let mut known = self.shapes.iter().map_while(OnceLock::get);
        if let Some((_, entry)) = known.find(|(known, _)| *known == sizes) {
            return entry.iter().for_each(|entry| journal.count(entry));
        }
        let group = sizes.1.iter().fold(1u64, |items, size| items.saturating_mul(*size.max(&1)));
        let is_largest = self.largest_group.fetch_max(group, Relaxed) < group;
        match self.shapes.iter().find(|place| place.get().is_none()) {
            Some(free) => _ = free.set((sizes, note())),
            // The largest work-group is what another device may refuse.
            None if is_largest => _ = note(),
            None => {}
        }
    }
}
