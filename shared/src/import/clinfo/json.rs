//! `clinfo --json`. It goes from key to key instead of parsing a tree, since the output repeats keys, leaves some
//! values unquoted, and comes cut or with stderr in it.

use super::dump::{Dump, mark_devices_missing};
use super::{misprints, values};
use crate::import::documents::{starts_with_query_key, string_length};
use crate::import::{Error, Found};
use crate::property::{self, Group, Kind, Property};
use crate::report::*;

/// The quoted strings of a text, each with what lies before it and whether it is a key.
struct Strings<'a>(&'a str);

impl<'a> Iterator for Strings<'a> {
    type Item = (&'a str, &'a str, bool);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (before, rest) = self.0.split_at(self.0.find('"')?);
            let Some(length) = string_length(rest) else {
                self.0 = rest.split_once('\n')?.1;
                continue;
            };
            let after_colon = rest[length..].trim_start().strip_prefix(':');
            self.0 = after_colon.unwrap_or(&rest[length..]).trim_start();
            return Some((before, &rest[1..length - 1], after_colon.is_some()));
        }
    }
}

pub fn read_json(json: &str, found: &mut Found) -> Result<(), Error> {
    let mut reader = Reader { dump: Dump::new(SourceKind::ClinfoJson), platforms: 0, lists: 0, is_offline: false };
    let (mut strings, mut has_start) = (Strings(json), false);
    while let Some((before, key, is_key)) = strings.next() {
        match key {
            _ if !is_key => {}
            "platforms" => has_start = strings.0.starts_with('['),
            "online" => (reader.lists, reader.is_offline) = (reader.lists + 1, false),
            "offline" => reader.is_offline = true,
            _ if key.starts_with("CL_") => {
                let Some(length) = value_length(strings.0) else { continue };
                let (value, rest) = strings.0.split_at(length);
                reader.member(key, value.trim(), before.trim_end().ends_with('{'));
                strings.0 = rest;
            }
            _ => {}
        }
        found.ensure_room(reader.dump.items + reader.lists / 2)?;
    }
    let Reader { mut dump, platforms, lists, .. } = reader;
    let depth = |open, close| json.matches(open).count().saturating_sub(json.matches(close).count());
    let has_end = json.trim_end().ends_with('}') && (dump.report.loader.is_some() || depth('{', '}') == 0);
    let is_bare = || json.split_whitespace().collect::<String>() == r#"{"platforms":[]}"#;
    let has_no_platform = has_start && has_end && (dump.report.loader.is_some() || is_bare());
    // A key or two may just be quoted in a sentence.
    if (dump.items == 0 && !has_no_platform) || (!has_start && dump.lines.understood < 3) {
        found.near_miss = found.near_miss.take().or((has_start && !has_end).then_some(Error::NoPlatformYet));
        return Ok(());
    }
    let whole_lists = if has_end { lists } else { lists.saturating_sub(1) };
    dump.report.platforms.iter_mut().skip(whole_lists).for_each(mark_devices_missing);
    let is_whole = has_start && has_end && platforms == lists && platforms == dump.report.platforms.len();
    dump.finish(is_whole, found)
}

struct Reader {
    dump: Dump,
    platforms: usize,
    /// The lists of devices run parallel to the platforms.
    lists: usize,
    is_offline: bool,
}

impl Reader {
    fn member(&mut self, key: &str, value: &str, opens_object: bool) {
        let row = property::find(key);
        if key.starts_with("CL_ICDL_") {
            self.dump.record_loader(key, unescaped(value).trim());
        } else if let Some(answers) =
            self.owner(row.map_or(key.starts_with("CL_PLATFORM_"), |row| row.group == Group::Platform), opens_object)
        {
            match row.and_then(|row| Some((row.name, answer(row, value)?))) {
                Some((name, answer)) => answers.record(name, answer),
                None if misprints::is_unrecoverable(key) => {}
                None => {
                    return self
                        .dump
                        .not_understood(Some(&format!("{key} {}", value.lines().next().unwrap_or_default())));
                }
            }
        }
        self.dump.lines.understood += 1;
    }

    fn owner(&mut self, of_platform: bool, opens_object: bool) -> Option<&mut Answers> {
        let is_new_platform = of_platform && (opens_object || self.platforms == 0);
        self.platforms += usize::from(is_new_platform);
        self.lists = self.lists.max(usize::from(!of_platform));
        let (all, count) = (&mut self.dump.report.platforms, if of_platform { self.platforms } else { self.lists });
        all.resize_with(all.len().max(count), Platform::default);
        let platform = &mut all[count - 1];
        if of_platform {
            self.dump.items += usize::from(is_new_platform);
            return Some(&mut platform.answers);
        }
        if !self.is_offline && (opens_object || platform.devices.is_empty()) {
            platform.devices.push(Device::default());
            self.dump.items += 1;
        }
        platform.devices.last_mut().filter(|_| !self.is_offline).map(|device| &mut device.answers)
    }
}

/// `None` if the value is cut off.
fn value_length(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (0, 0);
    while let Some(byte) = text.as_bytes().get(at) {
        match byte {
            b'"' if at == 0 => return string_length(text),
            // Some versions forget to close a list.
            b'"' if depth == 0 || starts_with_query_key(&text[at..]) => {
                return Some(text[..at].trim_end().trim_end_matches(',').len());
            }
            b'"' => at += string_length(&text[at..])? - 1,
            b'{' | b'[' => depth += 1,
            b'}' | b']' | b'\n' if depth == 0 => return Some(text[..at].trim_end().trim_end_matches(',').len()),
            b'}' | b']' if depth == 1 => return Some(at + 1),
            b'}' | b']' => depth -= 1,
            _ => {}
        }
        at += 1;
    }
    None
}

fn unescaped(value: &str) -> String {
    serde_json::from_str(value).unwrap_or_else(|_| value.trim_matches('"').into())
}

fn answer(row: &Property, value: &str) -> Option<values::Answer> {
    if !value.starts_with(['{', '[']) {
        return values::answer(row, unescaped(value).trim());
    }
    if value.starts_with('[') {
        return values::answer(row, value.replace(['[', ']', '"'], "").trim());
    }
    // Every object gives its values as numbers too, under the name of a list's member or alone.
    let (mut strings, mut name, mut numbers) = (Strings(value), "", Vec::new());
    while let Some((_, key, is_key)) = strings.next() {
        match misprints::json_key(key) {
            "raw" => numbers.push((name, strings.0.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?)),
            key if is_key => name = key,
            _ => {}
        }
    }
    let versioned = |(name, packed): (&str, u64)| Versioned { name: name.into(), version: unpack_version(packed) };
    match row.kind {
        _ if misprints::is_collapsed_list(row.name, numbers.len()) => {
            Some(Err(Failure::skipped("a JSON tool has dropped the list's repeated keys")))
        }
        Kind::NameVersions => Some(Ok(Value::versioned(numbers.into_iter().map(versioned).collect()))),
        _ => values::answer(row, &numbers.first()?.1.to_string()),
    }
}
