//! Follows one dump of the line-by-line forms through its platforms, devices and closing sections.

mod block;
mod list;

use super::dump::{Dump, mark_devices_missing};
use super::labels::{Entry, Label};
use super::null_platform::{self, Listing};
use super::values;
use crate::import::{Error, Found};
use crate::paste::{Line, is_elision};
use crate::property::{Group, KERNEL_WORK_GROUP_MULTIPLE, Property};
use crate::report::{SourceKind::*, *};
use block::{Block, has};
use list::List;

const PLATFORM_NAME: &str = "CL_PLATFORM_NAME";
const DEVICE_NAME: &str = "CL_DEVICE_NAME";
/// Every version prints it at the end of a device, or just before its versions.
const EXTENSIONS: &str = "CL_DEVICE_EXTENSIONS";

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Understood,
    Foreign,
    StartsAnother,
}

impl From<Option<()>> for Outcome {
    fn from(read: Option<()>) -> Self {
        read.map_or(Self::Foreign, |()| Self::Understood)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Platforms,
    Devices,
    /// AMD's compile-only devices, which programs do not get.
    OfflineDevices,
    Closing,
}

pub struct Sections {
    pub dump: Dump,
    /// A fence or a paragraph has come since its last line.
    pub is_interrupted: bool,
    /// Its author says that they left something out.
    is_elided: bool,
    /// Since then, no device has begun, and lines may be of another than the last one.
    is_adrift: bool,
    is_padded: bool,
    section: Section,
    platform_count: Option<u64>,
    /// For each platform whose devices have begun, how many it announced.
    device_counts: Vec<Option<u64>>,
    /// A platform's name, which may open its properties or its devices: the next line tells.
    heading: Option<String>,
    heading_has_place: bool,
    name_indent: usize,
    block: Block,
    listing: Option<Listing>,
    list: List,
}

impl Sections {
    pub fn new(kind: SourceKind, is_padded: bool, heading: Option<String>) -> Self {
        let (platform_count, device_counts, name_indent, block, listing, list) = Default::default();
        let (dump, section) = (Dump::new(kind), Section::Platforms);
        Self {
            dump,
            is_interrupted: false,
            is_elided: false,
            is_adrift: false,
            is_padded,
            section,
            platform_count,
            device_counts,
            heading,
            heading_has_place: false,
            name_indent,
            block,
            listing,
            list,
        }
    }

    fn kind(&self) -> SourceKind {
        self.dump.report.source.kind
    }

    /// Whether a line that it cannot use may start another dump.
    pub fn is_over(&self) -> bool {
        let listed = self.dump.report.platforms.last().map(|platform| platform.devices.len() as u64);
        let is_exhausted = self.platform_count == Some(self.device_counts.len() as u64)
            && self.device_counts.last() == Some(&listed)
            && self.device().is_none_or(|device| has(device, EXTENSIONS));
        is_exhausted
            || self.is_interrupted
            || self.section == Section::Closing
            || self.kind() == ClinfoList
            || !self.is_credible()
    }

    /// Whether it is only a stray line or two that began with a label.
    pub fn is_false_start(&self) -> bool {
        self.is_interrupted && self.platform_count.is_none() && !self.is_credible()
    }

    pub fn has_only_its_count(&self) -> bool {
        self.platform_count.is_some() && self.dump.lines.understood == 1
    }

    pub fn note_elision(&mut self) {
        if self.section == Section::Closing {
            return;
        }
        if let (block, Some(answers)) = self.current() {
            block.drop_open_list(answers);
            *block = Block::default();
        }
        let listed = self.platform().map(|platform| platform.devices.len() as u64);
        let is_last_device =
            self.platform_count == Some(self.device_counts.len() as u64) && self.device_counts.last() == Some(&listed);
        self.is_elided = true;
        self.is_adrift = self.device().is_some() && !is_last_device;
    }

    pub fn take_heading(&mut self) -> Option<String> {
        self.heading.take()
    }

    /// `follows` says that the line before was understood.
    pub fn read(&mut self, line: &Line, entry: Option<Entry>, follows: bool) -> Outcome {
        let Some(entry) = entry else { return self.read_unlabelled(line, follows) };
        if let (Label::PlatformCount, Some(count)) = (entry.label, values::number(entry.value)) {
            if self.dump.lines.understood > 0 {
                self.settle_heading();
                return Outcome::StartsAnother;
            }
            self.platform_count = Some(count);
            return Outcome::Understood;
        }
        if !self.fits(&entry, follows) {
            return self.read_unlabelled(line, follows);
        }
        match entry.label {
            Label::PlatformCount => return Outcome::Foreign,
            Label::NullPlatformHeading | Label::LoaderHeading => self.close(),
            Label::Loader(query) => {
                self.close();
                if !line.is_unterminated || query == "CL_ICDL_OCL_VERSION" && Version::find(entry.value).is_some() {
                    self.dump.record_loader(query, entry.value);
                }
            }
            Label::Property(row) if self.listing.is_some() && row.name == PLATFORM_NAME => {}
            Label::Property(row) if self.listing.is_some() && row.name == DEVICE_NAME => {
                let is_cut =
                    line.is_unterminated && self.dump.report.devices().all(|at| at.device.name() != entry.value);
                self.listing.take_if(|listing| is_cut || !listing.add(entry.value, &mut self.dump));
            }
            _ if self.section == Section::Closing => return Outcome::Foreign,
            // What remains of a shortened list would pass for all of it.
            Label::Property(row) if row.name.ends_with("EXTENSIONS") && entry.value.split(' ').any(is_elision) => {
                (self.is_elided, self.block) = (true, Block::default());
            }
            Label::Property(row) if row.group == Group::Platform => return self.read_platform(row, line, entry),
            Label::DeviceCount => return self.announce_devices(entry.value).into(),
            Label::OfflineDeviceCount => self.section = Section::OfflineDevices,
            _ if self.section == Section::OfflineDevices => {}
            _ => return self.read_device(line, entry),
        }
        Outcome::Understood
    }

    /// Whether the line is laid out as this dump's are, and not a sentence that starts with a label.
    fn fits(&self, entry: &Entry, follows: bool) -> bool {
        let is_amd = self.kind() == AmdClinfo;
        let is_spaced =
            entry.value.is_empty() || entry.is_padded || (!self.is_padded && (is_amd || entry.has_exact_case));
        self.kind() != ClinfoList
            && entry.is_query_name == (self.kind() == ClinfoRaw)
            && (entry.has_colon == is_amd || entry.value.is_empty())
            && (is_spaced || (is_amd && follows))
            && (follows
                || !entry.is_one_word
                || !self.is_interrupted && !self.device().is_none_or(|device| has(device, EXTENSIONS)))
    }

    fn read_unlabelled(&mut self, line: &Line, follows: bool) -> Outcome {
        if self.kind() == ClinfoList {
            return self.list.read(&mut self.dump, line.text).into();
        }
        if let Some((call, outcome)) = null_platform::split(line.text) {
            self.close();
            self.listing = null_platform::record(&mut self.dump, call, outcome, line.is_unterminated);
            return Outcome::Understood;
        }
        if self.section == Section::Closing {
            let is_note = null_platform::note(&mut self.dump, line.text);
            return (is_note && (follows || line.text.contains("OpenCL library"))).then_some(()).into();
        }
        if let Some(code) = line.text.strip_prefix("ERROR: clGetDeviceIDs(").filter(|_| self.heading.is_some()) {
            return code.trim_end_matches(')').parse().ok().and_then(|code| self.refuse_devices(code)).into();
        }
        let (block, answers) = self.current();
        answers.filter(|_| follows).and_then(|answers| block.continue_with(answers, line.text)).into()
    }

    fn read_platform(&mut self, row: &'static Property, line: &Line, entry: Entry) -> Outcome {
        let last = self.dump.report.platforms.last().map(|platform| &platform.answers);
        let is_repeat = last.is_none_or(|answers| has(answers, row.name));
        // AMD's clinfo gives the name in the middle of a platform's properties.
        if row.name == PLATFORM_NAME && (is_repeat || self.kind() != AmdClinfo || self.section != Section::Platforms) {
            let expects_more = self.platform_count.map(|count| (self.device_counts.len() as u64) < count);
            if self.section != Section::Platforms && !expects_more.unwrap_or(!self.is_interrupted) {
                self.settle_heading();
                return Outcome::StartsAnother;
            }
            // With only the names, as from grep, the first mention of each lists the platform and the second its devices.
            let is_listed = |name: &String| self.dump.report.platforms.iter().any(|platform| platform.name() == name);
            let lists_platform = self
                .heading
                .as_ref()
                .is_some_and(|name| !is_listed(name) || (self.kind() == ClinfoRaw && !self.heading_has_place));
            if self.section == Section::Platforms && lists_platform {
                self.insert_platform(self.dump.report.platforms.len());
            }
            self.settle_heading();
            self.heading_has_place = entry.has_place;
            self.heading = (!line.is_unterminated).then(|| entry.value.into());
            return Outcome::Understood;
        }
        if self.section != Section::Platforms {
            return Outcome::StartsAnother;
        }
        if self.heading.is_some() || is_repeat {
            self.insert_platform(self.dump.report.platforms.len());
        }
        let (block, answers) = self.current();
        answers.and_then(|answers| block.read(answers, line, entry)).into()
    }

    fn insert_platform(&mut self, place: usize) {
        let mut platform = Platform::default();
        self.heading.take().into_iter().for_each(|name| platform.answers.record(PLATFORM_NAME, Ok(Value::Text(name))));
        self.dump.report.platforms.insert(place, platform);
        (self.dump.items, self.block) = (self.dump.items + 1, Block::default());
    }

    /// Begins the devices of the platform that the heading names, or of an unnamed one.
    fn begin_devices(&mut self) {
        let next = self.device_counts.len();
        let mut later = self.dump.report.platforms[next..].iter();
        let skipped = later.position(|platform| platform.answers.text(PLATFORM_NAME) == self.heading.as_deref());
        // Where all platforms are listed, a heading that matches none was edited or garbled.
        let count = self.dump.report.platforms.len();
        if skipped.is_none() && !(self.heading.is_some() && next < count && self.platform_count == Some(count as u64)) {
            self.insert_platform(next);
        }
        self.device_counts.resize(next + skipped.unwrap_or(0) + 1, None);
        (self.section, self.heading, self.block) = (Section::Devices, None, Block::default());
    }

    fn settle_heading(&mut self) {
        if self.heading.is_some() {
            self.begin_devices();
        }
    }

    fn close(&mut self) {
        self.settle_heading();
        self.section = Section::Closing;
    }

    fn announce_devices(&mut self, value: &str) -> Option<()> {
        if let Some((_, code)) = values::error(value) {
            return self.refuse_devices(code);
        }
        let count = values::number(value)?;
        self.begin_devices();
        *self.device_counts.last_mut()? = Some(count);
        Some(())
    }

    fn refuse_devices(&mut self, code: i32) -> Option<()> {
        const DEVICE_NOT_FOUND: i32 = -1;
        self.announce_devices("0")?;
        self.platform()?.devices_failure = (code != DEVICE_NOT_FOUND).then(|| Failure::code("clGetDeviceIDs", code));
        Some(())
    }

    fn platform(&mut self) -> Option<&mut Platform> {
        self.dump.report.platforms.get_mut(self.device_counts.len().checked_sub(1)?)
    }

    fn device(&self) -> Option<&Answers> {
        Some(&self.dump.report.platforms.get(self.device_counts.len().checked_sub(1)?)?.devices.last()?.answers)
    }

    /// The platform or device that lines now belong to.
    fn current(&mut self) -> (&mut Block, Option<&mut Answers>) {
        let platforms = &mut self.dump.report.platforms;
        let answers = match self.device_counts.len().checked_sub(1) {
            Some(place) => platforms[place].devices.last_mut().map(|device| &mut device.answers),
            None => platforms.last_mut().map(|platform| &mut platform.answers),
        };
        (&mut self.block, answers)
    }

    fn read_device(&mut self, line: &Line, entry: Entry) -> Outcome {
        let is_amd = self.kind() == AmdClinfo;
        let name = if let Label::Property(row) = entry.label { row.name } else { "" };
        // Other programs have a "Device Type: GPU" too.
        let is_first =
            if is_amd { name == "CL_DEVICE_TYPE" && entry.value.starts_with("CL_") } else { name == DEVICE_NAME };
        let is_amiss = self.platform_count.is_some() && self.dump.items == 0 && self.heading.is_none();
        self.is_adrift &= !is_first && self.heading.is_none();
        if self.is_adrift {
            return Outcome::Understood;
        }
        let device = self.device().filter(|_| self.heading.is_none());
        // Other programs' lines must not make a device where the platform has said that it has none.
        if !is_first && self.heading.is_none() && self.device_counts.last() == Some(&Some(0)) {
            return Outcome::Foreign;
        }
        let is_repeat =
            device.is_some_and(|device| has(device, name) || (self.is_interrupted && has(device, EXTENSIONS)));
        if is_amiss || (is_amd && !is_first && (is_repeat || device.is_some_and(|device| has(device, EXTENSIONS)))) {
            return Outcome::Foreign;
        }
        // `clinfo | grep Name` also catches the names in the closing section, which are indented further.
        if is_first
            && is_repeat
            && line.indent > self.name_indent.max(2)
            && device.is_some_and(|device| device.properties.len() == 1)
        {
            return Outcome::Understood;
        }
        if !is_first && !is_repeat && device.is_some() {
            let (block, answers) = self.current();
            return answers.and_then(|answers| block.read(answers, line, entry)).into();
        }
        let (mut block, mut answers) = (Block::default(), Answers::default());
        if block.read(&mut answers, line, entry).is_none() {
            return Outcome::Foreign;
        }
        if self.heading.is_some() || self.section == Section::Platforms {
            self.begin_devices();
        }
        let (announced, is_interrupted) = (self.device_counts.last().copied().flatten(), self.is_interrupted);
        let Some(Platform { devices, .. }) = self.platform() else { return Outcome::Foreign };
        let is_expected = announced.map(|count| (devices.len() as u64) < count).filter(|_| is_first);
        if !devices.is_empty() && !is_expected.unwrap_or(!is_interrupted) {
            return Outcome::StartsAnother;
        }
        devices.push(Device { answers, ..Device::default() });
        (self.dump.items, self.block, self.name_indent) = (self.dump.items + 1, block, line.indent);
        Outcome::Understood
    }

    /// Whether the line just read was the failure that this log explains.
    pub fn attach_build_log(&mut self, lines: &[&str]) -> bool {
        match self.current().1.and_then(|answers| answers.errors.get_mut(KERNEL_WORK_GROUP_MULTIPLE)) {
            Some(Failure::Error { log: log @ None, .. }) => *log = Some(lines.join("\n")),
            _ => return false,
        }
        true
    }

    /// Without its first line, a dump needs enough properties not to be a coincidence.
    fn is_credible(&self) -> bool {
        let platforms = &self.dump.report.platforms;
        let needed = match self.kind() {
            ClinfoList => return self.list.is_tree || platforms.iter().any(|platform| !platform.devices.is_empty()),
            _ if self.platform_count == Some(0) => return true,
            _ if self.platform_count.is_some() => 0,
            AmdClinfo => 8,
            _ if self.is_padded && self.device().is_some_and(|device| has(device, DEVICE_NAME)) => 1,
            _ if self.is_padded => 3,
            _ => 4,
        };
        (self.dump.items > 0 || self.heading.is_some()) && self.dump.lines.understood >= needed
    }

    pub fn finish(mut self, found: &mut Found) -> Result<(), Error> {
        if !self.is_credible() {
            found.near_miss = found.near_miss.take().or(self.platform_count.map(|_| Error::NoPlatformYet));
            return Ok(());
        }
        if self.kind() == ClinfoList {
            return self.dump.finish(self.list.first == 0 && !self.is_elided, found);
        }
        let mut is_whole = !self.is_elided;
        if let (false, (block, Some(answers))) =
            (self.section == Section::Closing || self.heading.is_some(), self.current())
        {
            is_whole &= !block.drop_open_list(answers);
        }
        self.settle_heading();
        let platforms = &mut self.dump.report.platforms;
        is_whole &= self.platform_count == Some(platforms.len() as u64);
        for (place, platform) in platforms.iter_mut().enumerate() {
            if self.device_counts.get(place) != Some(&Some(platform.devices.len() as u64)) {
                mark_devices_missing(platform);
                is_whole = false;
            }
            is_whole &= platform
                .devices
                .iter()
                .all(|device| has(&device.answers, EXTENSIONS) && has(&device.answers, DEVICE_NAME));
            platform.devices.retain(|device| device.answers != Answers::default());
        }
        // The tail of a platform whose name was cut away cannot be told from the platform that a heading names.
        platforms.retain(|platform| has(&platform.answers, PLATFORM_NAME) || !platform.devices.is_empty());
        if platforms.is_empty() && !is_whole {
            found.near_miss = found.near_miss.take().or(self.platform_count.map(|_| Error::NoPlatformYet));
            return Ok(());
        }
        self.dump.finish(is_whole, found)
    }
}
