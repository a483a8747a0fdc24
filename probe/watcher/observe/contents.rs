//! Reads what buffers and images hold around a launch.

use super::seen::Seen;
use crate::driver::{Word, address};
use crate::format::Call::*;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

/// While the program has yet to complete an event of its own, waiting for a queue might never end.
pub static OPEN_USER_EVENTS: AtomicIsize = AtomicIsize::new(0);

/// A part of a buffer, or a whole image.
#[derive(Clone, Copy)]
pub struct Content {
    pub object: Word,
    pub offset: usize,
    pub bytes: usize,
    /// Only images have one.
    pub region: Option<[usize; 3]>,
    pub is_writable: bool,
    /// The host may not read it.
    pub is_hidden: bool,
}

pub fn may_wait() -> bool {
    OPEN_USER_EVENTS.load(Relaxed) <= 0
}

/// `waits` is the count and the address of the events to wait for besides the queue.
pub fn settle(seen: Seen, queue: Word, waits: [Word; 2]) -> Option<()> {
    let _waiting = seen.journal.enter(clFinish, None);
    if waits[0] as u32 != 0 {
        seen.driver.call(clWaitForEvents, &waits)?;
    }
    seen.driver.call(clFinish, &[queue]).map(drop)
}

impl Content {
    pub fn read(self, seen: Seen, queue: Word) -> Option<Vec<u8>> {
        if self.is_hidden {
            return self.read_through_a_copy(seen, queue);
        }
        let (mut bytes, mut origin) = (Vec::new(), [0usize; 3]);
        // Running out of memory must not end the program.
        bytes.try_reserve_exact(self.bytes).ok()?;
        bytes.resize(self.bytes, 0u8);
        let (Self { object, offset, .. }, place) = (self, address(&mut bytes[..]));
        match self.region {
            Some(mut region) => seen.driver.call(
                clEnqueueReadImage,
                &[queue, object, 1, address(&mut origin), address(&mut region), 0, 0, place, 0, 0, 0],
            ),
            None => seen.driver.call(clEnqueueReadBuffer, &[queue, object, 1, offset, self.bytes, place, 0, 0, 0]),
        }?;
        Some(bytes)
    }

    fn read_through_a_copy(self, seen: Seen, queue: Word) -> Option<Vec<u8>> {
        const QUEUE_CONTEXT: Word = 0x1090;
        let (driver, Self { object, offset, bytes, .. }) = (seen.driver, self);
        let context = driver.number(clGetCommandQueueInfo, &[queue, QUEUE_CONTEXT])? as Word;
        let (copy, mut origin) = (driver.call(clCreateBuffer, &[context, 0, bytes, 0, 0])?, [0usize; 3]);
        let copied = match self.region {
            Some(mut region) => driver.call(
                clEnqueueCopyImageToBuffer,
                &[queue, object, copy, address(&mut origin), address(&mut region), 0, 0, 0, 0],
            ),
            None => driver.call(clEnqueueCopyBuffer, &[queue, object, copy, offset, 0, bytes, 0, 0, 0]),
        };
        let open = Self { object: copy, offset: 0, region: None, is_hidden: false, ..self };
        let read = copied.and_then(|_| settle(seen, queue, [0; 2])).and_then(|()| open.read(seen, queue));
        driver.call(clReleaseMemObject, &[copy]);
        read
    }
}
