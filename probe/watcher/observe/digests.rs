//! Hashes what a launch reads and what it may write.

use super::arguments::Value;
use super::contents::{self, Content};
use super::memory::OBJECTS;
use super::seen::Seen;
use crate::driver::Word;
use crate::format::{Digests, Output};
use crate::hash::{self, Hash};
use std::hash::Hasher;

pub struct Before {
    inputs: u64,
    writable: Vec<(usize, Content)>,
}

/// `waits` is the count and the address of the events that the launch waits for.
pub fn before(seen: Seen, queue: Word, waits: [Word; 2], values: &[Value]) -> Option<Before> {
    contents::may_wait().then_some(())?;
    contents::settle(seen, queue, waits)?;
    let (mut inputs, mut writable) = (Hash::default(), Vec::new());
    for (index, value) in values.iter().enumerate() {
        match value {
            Value::Unset | Value::Unread => {}
            Value::Size(_) | Value::SharedVirtualMemory => inputs.write_u64(hash::of(&[])),
            Value::Bytes(bytes) => inputs.write_u64(hash::of(bytes)),
            Value::Sampler(own) => inputs.write_u64(own.is_normalised << 32 | own.addressing << 16 | own.filter),
            Value::Object(object) => {
                let content = OBJECTS.with(*object, |object| object.defined)??;
                inputs.write_u64(hash::of(&content.read(seen, queue)?));
                writable.extend(content.is_writable.then_some((index, content)));
            }
        }
    }
    Some(Before { inputs: inputs.finish(), writable })
}

impl Before {
    pub fn after(self, seen: Seen, queue: Word) -> Option<Digests> {
        contents::settle(seen, queue, [0; 2])?;
        let output = |(index, content): (usize, Content)| {
            Some(Output { argument: index as u64, hash: hash::of(&content.read(seen, queue)?) })
        };
        Some(Digests { inputs: self.inputs, outputs: self.writable.into_iter().map(output).collect::<Option<_>>()? })
    }
}
