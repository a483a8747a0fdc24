//! `clinfo -l`, with or without `--raw`.

use crate::import::clinfo::dump::Dump;
use crate::report::{Answers, Device, Platform, Value};

#[derive(Default)]
pub struct List {
    /// The number of the first platform shown.
    pub first: usize,
    /// As in "Platform #0: name", where `--raw` has only "0: name".
    pub is_tree: bool,
}

impl List {
    /// Takes only the line whose number comes next.
    pub fn read(&mut self, dump: &mut Dump, text: &str) -> Option<()> {
        let (place, name) = text.split_once(": ")?;
        let named = |query| {
            let mut answers = Answers::default();
            answers.record(query, Ok(Value::Text(name.trim().into())));
            answers
        };
        let platforms = &mut dump.report.platforms;
        if let Some((_, index)) = place.split_once(if self.is_tree { "-- Device #" } else { "." }) {
            let devices = &mut platforms.last_mut()?.devices;
            (index.parse() == Ok(devices.len())).then_some(())?;
            devices.push(Device { answers: named("CL_DEVICE_NAME"), ..Device::default() });
        } else {
            let (index, is_tree) = place.strip_prefix("Platform #").map_or((place, false), |index| (index, true));
            let index: usize = index.parse().ok()?;
            if platforms.is_empty() {
                *self = Self { first: index, is_tree };
            }
            (index.checked_sub(self.first) == Some(platforms.len()) && is_tree == self.is_tree).then_some(())?;
            platforms.push(Platform { answers: named("CL_PLATFORM_NAME"), ..Platform::default() });
        }
        dump.items += 1;
        Some(())
    }
}
