//! Finds the dumps among the lines of a ticket, and tells their noise from its prose.

use super::labels::{self, Entry, Label};
use super::sections::{Outcome, Sections};
use crate::import::{Error, Found};
use crate::paste::{Line, is_elision, is_personal};
use crate::report::SourceKind;

/// After this many foreign lines in a row, a dump is over.
const LONGEST_GAP: usize = 200;
const BUILD_LOG: &str = "=== CL_PROGRAM_BUILD_LOG ===";

/// One dump, and the lines since the last one that it understood. They are its own only if it goes on after them.
struct Open<'a> {
    sections: Sections,
    gap: Vec<&'a str>,
    gap_length: usize,
    /// A blank line, a fence or a change of quoting has come since.
    is_detached: bool,
    is_quoted: bool,
    /// An odd number of fences has come since, so that what follows is no part of it.
    has_left_block: bool,
}

pub fn read_lines(text: &str, found: &mut Found) -> Result<(), Error> {
    let text = super::wrapping::joined(text);
    let mut open: Option<Open> = None;
    for line in text.split_inclusive('\n').map(Line::new) {
        if let Some(own) = open.as_mut().filter(|_| line.text.is_empty() || line.has_fence) {
            own.is_detached = true;
            own.sections.is_interrupted |= line.has_fence;
            own.has_left_block ^= line.has_fence && line.text.is_empty();
        }
        if line.text.is_empty() {
            continue;
        }
        open.take_if(|own| own.sections.is_false_start());
        if found.logs.claim(&line) {
            // xmrig starts its list with clinfo's first line.
            open.take_if(|own| own.sections.has_only_its_count() && found.logs.is_in_xmrig_list());
            open.iter_mut().for_each(|own| own.skip(&line));
            continue;
        }
        if let Some(own) = open.as_mut().filter(|own| !own.has_left_block && is_elision(line.text)) {
            own.sections.note_elision();
            continue;
        }
        let entry = labels::split(line.text).or_else(|| glued_start(line.text));
        let outcome = match &mut open {
            Some(own) if !own.has_left_block => own.read(&line, entry),
            _ => Outcome::Foreign,
        };
        if outcome != Outcome::Understood {
            let may_start = outcome == Outcome::StartsAnother || open.as_ref().is_none_or(|own| own.sections.is_over());
            let carried =
                open.as_mut().filter(|_| outcome == Outcome::StartsAnother).and_then(|own| own.sections.take_heading());
            match may_start.then(|| Open::start(&line, entry, carried)).flatten() {
                Some(next) => open.replace(next).map_or(Ok(()), |own| own.sections.finish(found))?,
                None => {
                    open.iter_mut().for_each(|own| own.skip(&line));
                    found.logs.read(&line);
                }
            }
        }
        if let Some(own) = open.take_if(|own| own.gap_length > LONGEST_GAP) {
            own.sections.finish(found)?;
        }
        found.ensure_room(open.as_ref().map_or(0, |own| own.sections.dump.items))?;
    }
    open.map_or(Ok(()), |own| own.sections.finish(found))
}

/// A dump's first line may follow a prompt or a sentence.
fn glued_start(text: &str) -> Option<Entry<'_>> {
    let start = text.ends_with(|c: char| c.is_ascii_digit()).then(|| text.find("Number of platforms")).flatten()?;
    labels::split(&text[start..]).filter(|entry| entry.is_padded)
}

impl<'a> Open<'a> {
    fn start(line: &Line, entry: Option<Entry>, heading: Option<String>) -> Option<Self> {
        let kind = match entry {
            Some(entry) if entry.is_query_name => SourceKind::ClinfoRaw,
            Some(entry) if entry.is_one_word || matches!(entry.label, Label::Flag(_)) => return None,
            Some(entry) if entry.has_colon => SourceKind::AmdClinfo,
            Some(_) => SourceKind::ClinfoText,
            None if line.text.starts_with("clCreateContext") || line.text.starts_with("clGet") => {
                SourceKind::ClinfoText
            }
            None if line.text.starts_with("Platform #") || line.text.starts_with("0: ") => SourceKind::ClinfoList,
            None => return None,
        };
        let sections = Sections::new(kind, entry.is_some_and(|entry| entry.is_padded), heading);
        let mut own = Self {
            sections,
            gap: Vec::new(),
            gap_length: 0,
            is_detached: false,
            is_quoted: line.is_quoted,
            has_left_block: false,
        };
        (own.read(line, entry) == Outcome::Understood).then_some(own)
    }

    fn read(&mut self, line: &Line, entry: Option<Entry>) -> Outcome {
        let outcome = self.sections.read(line, entry, self.gap_length == 0);
        if outcome == Outcome::Understood {
            let log = self.gap.iter().position(|line| *line == BUILD_LOG);
            let has_log = log.is_some_and(|at| self.sections.attach_build_log(&self.gap[at + 1..]));
            let log_lines = log.filter(|_| has_log).map_or(0, |at| self.gap.drain(at..).count());
            let dump = &mut self.sections.dump;
            dump.lines.understood += 1 + log_lines;
            self.gap.drain(..).for_each(|line| dump.not_understood(is_program_output(line).then_some(line)));
            (self.gap_length, self.is_detached, self.is_quoted) = (0, false, line.is_quoted);
            self.sections.is_interrupted = line.has_fence && self.sections.dump.lines.understood > 1;
            self.has_left_block = self.sections.is_interrupted && !line.opens_block;
        }
        outcome
    }

    fn skip(&mut self, line: &Line<'a>) {
        self.is_detached |= line.is_quoted != self.is_quoted;
        self.sections.is_interrupted |= self.is_detached;
        self.gap_length += 1;
        self.has_left_block ^= line.has_fence;
        if !self.is_detached {
            self.gap.push(line.text);
        }
    }
}

/// A remark typed into the middle of a dump must not be kept, so a line needs a mark of a program's writing.
fn is_program_output(line: &str) -> bool {
    const MARKS: [&str; 9] = ["   ", "\t", "_", "error:", "warning:", "failed", "error,", "aborting", "cannot open"];
    let line = line.to_ascii_lowercase();
    MARKS.iter().any(|mark| line.contains(mark)) && !is_personal(&line)
}
