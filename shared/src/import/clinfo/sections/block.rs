//! The lines of one platform or device, some of which continue the line before.

use crate::import::clinfo::labels::{Compound, Entry, Label, flag_lines};
use crate::import::clinfo::{misprints, values};
use crate::paste::Line;
use crate::property::{self, Kind, Property};
use crate::report::{Answers, Value};

#[derive(Default)]
pub struct Block {
    /// The property that the next line may continue.
    open: Option<&'static Property>,
    flags: u64,
    flag_lines: u32,
    work_item_sizes: Vec<u64>,
}

pub fn has(answers: &Answers, name: &str) -> bool {
    answers.properties.contains_key(name) || answers.errors.contains_key(name)
}

impl Block {
    pub fn read(&mut self, answers: &mut Answers, line: &Line, entry: Entry) -> Option<()> {
        let Entry { label, value, .. } = entry;
        if self.is_in_queue_family()
            && matches!(label, Label::Property(row) if row.name == "CL_DEVICE_QUEUE_ON_HOST_PROPERTIES")
        {
            return Some(());
        }
        // The last line of a text may have lost digits. Pastes often end with the extensions, though, and whole.
        let is_last_of_device = matches!(label, Label::Property(row) if row.name.starts_with("CL_DEVICE_EXTENSIONS"));
        if line.is_unterminated && !is_last_of_device && !value.ends_with(')') && !matches!(value, "Yes" | "No") {
            return None;
        }
        match label {
            Label::Property(row) => {
                read_property(answers, row, &entry)?;
                (self.open, self.flags, self.flag_lines) = (Some(row), 0, 0);
            }
            Label::Flag(name) => self.read_flag(answers, name, value)?,
            Label::Compound(compound) => {
                self.read_compound(answers, compound, value)?;
                self.open = None;
            }
            _ => self.open = None,
        }
        Some(())
    }

    /// A bit field counts only once all its lines are there.
    fn read_flag(&mut self, answers: &mut Answers, name: &str, value: &str) -> Option<()> {
        let row = self.open?;
        let Kind::Flags(names) = row.kind else { return None };
        self.flags |= u64::from(values::boolean(value)?) << values::named(names.0, name)?;
        self.flag_lines += 1;
        if self.flag_lines >= flag_lines(row)? && !answers.errors.contains_key(row.name) {
            answers.record(row.name, Ok(Value::flags(self.flags, names)));
        }
        Some(())
    }

    fn read_compound(&mut self, answers: &mut Answers, compound: Compound, value: &str) -> Option<()> {
        let names: Vec<String> = match compound {
            Compound::Numbers(names) => names.iter().map(|name| name.to_string()).collect(),
            Compound::VectorWidths(name) => {
                ["PREFERRED", "NATIVE"].map(|kind| format!("{kind}_VECTOR_WIDTH_{}", name.to_ascii_uppercase())).into()
            }
            Compound::NvidiaTopology => ["BUS", "SLOT", "DOMAIN"].map(|part| format!("PCI_{part}_ID_NV")).into(),
            Compound::WorkItemSize => {
                self.work_item_sizes.push(values::number(value)?);
                if Some(self.work_item_sizes.len() as u64) == answers.number("CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS") {
                    answers.record("CL_DEVICE_MAX_WORK_ITEM_SIZES", Ok(Value::numbers(self.work_item_sizes.clone())));
                }
                return Some(());
            }
        };
        // The error does not say which of the queries failed.
        if values::error(value).is_some() {
            return Some(());
        }
        let numbers: Vec<Option<u64>> = match compound {
            Compound::NvidiaTopology => misprints::nvidia_topology(values::pci(value)?).into(),
            _ => values::numbers(value)?.into_iter().map(Some).collect(),
        };
        (numbers.len() == names.len()).then_some(())?;
        for (name, number) in names.iter().zip(numbers).filter_map(|(name, number)| Some((name, number?))) {
            answers.record(property::find(&format!("CL_DEVICE_{name}"))?.name, Ok(Value::Number(number)));
        }
        Some(())
    }

    fn is_in_queue_family(&self) -> bool {
        self.open.is_some_and(|row| matches!(row.kind, Kind::IntelQueueFamilies))
    }

    /// A line without a label: the next member of a list, or the rest of a wrapped line of extensions.
    pub fn continue_with(&mut self, answers: &mut Answers, text: &str) -> Option<()> {
        if self.is_in_queue_family() {
            return (text.starts_with("Capabilities") || text.ends_with(')')).then_some(());
        }
        let row = self.open?;
        match answers.properties.get_mut(row.name)? {
            Value::Versioned(entries) if text.ends_with(')') => entries.extend(values::versioned(text)?),
            Value::Names(names) if row.name.ends_with("_EXTENSIONS") && text.split_whitespace().all(is_extension) => {
                names.extend(text.split_whitespace().map(String::from));
            }
            _ => return None,
        }
        Some(())
    }

    /// Where a dump stops inside a list, its members so far would pass for all. Says whether there was one.
    pub fn drop_open_list(&self, answers: &mut Answers) -> bool {
        let Some(row) = self.open else { return false };
        let count = |name| answers.names(name).map(|names| names.len());
        let is_cut = match row.name {
            "CL_DEVICE_SINGLE_FP_CONFIG" => self.flag_lines < 8,
            "CL_DEVICE_EXTENSIONS_WITH_VERSION" => count(row.name) < count("CL_DEVICE_EXTENSIONS"),
            _ => matches!(row.kind, Kind::NameVersions) || flag_lines(row).is_some(),
        };
        is_cut && answers.properties.remove(row.name).is_some()
    }
}

fn is_extension(word: &str) -> bool {
    word.starts_with("cl_") && word.bytes().all(|byte| byte == b'_' || byte.is_ascii_alphanumeric())
}

fn read_property(answers: &mut Answers, row: &'static Property, entry: &Entry) -> Option<()> {
    let mut value = entry.value;
    if misprints::is_unrecoverable(row.name) {
        return Some(());
    }
    if !entry.is_query_name && values::error(value).is_none() {
        match row.name {
            // The heading names only the extension that brings them; the bits follow.
            _ if flag_lines(row).is_some() => return (value.is_empty() || value.starts_with('(')).then_some(()),
            "CL_DEVICE_COMPUTE_UNITS_BITFIELD_ARM" | "CL_DEVICE_JOB_SLOTS_ARM" => {
                answers.record(row.name, Ok(Value::Number(values::bit_ranges(value)?)));
                return Some(());
            }
            "CL_DEVICE_ADDRESS_BITS" if value.contains(',') => {
                let (bits, order) = value.split_once(',')?;
                answers.record("CL_DEVICE_ENDIAN_LITTLE", Ok(Value::Bool(values::boolean(order.trim())?)));
                value = bits;
            }
            _ => {}
        }
    }
    answers.record(row.name, values::answer(row, value)?);
    Some(())
}
