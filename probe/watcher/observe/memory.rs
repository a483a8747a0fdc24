//! Buffers, images and samplers.

use super::contents::Content;
use super::seen::{Held, Seen};
use crate::driver::{Word, address};
use crate::format::{Call, Call::*, Fact, Image, Sampler};
use crate::raw::items_at;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const READ_ONLY: Word = 1 << 2;
const FROM_HOST: Word = 1 << 3 | 1 << 5;
const HOST_MAY_NOT_READ: Word = 1 << 7 | 1 << 9;
const IMAGE_2D: u64 = 0x10f1;
const IMAGE_3D: u64 = 0x10f2;
const IMAGE_2D_ARRAY: u64 = 0x10f3;
const IMAGE_1D_ARRAY: u64 = 0x10f5;
pub const MEM_FLAGS: Word = 0x1101;
const IMAGE_ELEMENT_SIZE: Word = 0x1111;
const SAMPLER_NORMALISED: Word = 0x1152;
const SAMPLER_ADDRESSING: Word = 0x1153;
const SAMPLER_FILTER: Word = 0x1154;
const FILTER_LINEAR: u64 = 0x1141;
/// A larger object gets no digest, since it is read whole.
const LARGEST_DIGESTED: usize = 1 << 30;

pub static OBJECTS: Held<Object> = Held::new();
pub static SAMPLERS: Held<Sampler> = Held::new();
static LIVE_BYTES: AtomicU64 = AtomicU64::new(0);

pub struct Object {
    /// None for a view of another object.
    own_bytes: u64,
    /// Absent where it can have no digest.
    pub defined: Option<Content>,
}

impl Drop for Object {
    fn drop(&mut self) {
        LIVE_BYTES.fetch_sub(self.own_bytes, Relaxed);
    }
}

/// What a call asks to be made.
pub struct Request {
    pub context: Word,
    flags: Word,
    pub bytes: u64,
    pub image: Option<Image>,
    /// The object whose memory it shares, or zero.
    parent: Word,
}

impl Request {
    pub fn of(call: Call, arguments: &[Word]) -> Option<Self> {
        let image = |context, flags: Word, format, image_type, extent: &[Word], parent| {
            // SAFETY: a format is two 32-bit numbers.
            let &[order, channel_type] = (unsafe { items_at::<u32>(format, 2) }) else { return None };
            let (order, channel_type) = (order.into(), channel_type.into());
            let extent = extent.iter().map(|size| *size as u64).collect();
            let image = Some(Image { flags: flags as u64, image_type, order, channel_type, extent });
            Some(Self { context, flags, bytes: 0, image, parent })
        };
        match (call, arguments) {
            (clCreateBuffer | clCreateBufferWithProperties, &[context, .., flags, bytes, _, _]) => {
                Some(Self { context, flags, bytes: bytes as u64, image: None, parent: 0 })
            }
            (clCreateSubBuffer, &[parent, flags, _, region, _]) => {
                // SAFETY: a region is an origin and a size.
                let bytes = *unsafe { items_at::<u64>(region, 2) }.last()?;
                Some(Self { context: 0, flags, bytes, image: None, parent })
            }
            (clCreateImage2D, &[context, flags, format, width, height, ..]) => {
                image(context, flags, format, IMAGE_2D, &[width, height], 0)
            }
            (clCreateImage3D, &[context, flags, format, width, height, depth, ..]) => {
                image(context, flags, format, IMAGE_3D, &[width, height, depth], 0)
            }
            (clCreateImage | clCreateImageWithProperties, &[context, .., flags, format, description, _, _]) => {
                // SAFETY: cl_image_desc is nine words.
                let &[kind, width, height, depth, layers, .., parent] = (unsafe { items_at::<Word>(description, 9) })
                else {
                    return None;
                };
                let kind = u64::from(kind as u32);
                image(context, flags, format, kind, &extent(kind, [width, height, depth, layers]), parent)
            }
            _ => None,
        }
    }
}

pub fn extent(kind: u64, [width, height, depth, layers]: [Word; 4]) -> Vec<Word> {
    match kind {
        IMAGE_2D => vec![width, height],
        IMAGE_3D => vec![width, height, depth],
        IMAGE_2D_ARRAY => vec![width, height, layers],
        IMAGE_1D_ARRAY => vec![width, layers],
        _ => vec![width],
    }
}

/// `image` is absent for a buffer, whose size is then `bytes`.
pub fn content(Seen { driver, .. }: Seen, object: Word, flags: Word, bytes: u64, image: Option<&Image>) -> Content {
    let of_image = |image: &Image| {
        let element = driver.number(clGetImageInfo, &[object, IMAGE_ELEMENT_SIZE]).unwrap_or(0);
        image.extent.iter().fold(element, |bytes, size| bytes.saturating_mul(*size))
    };
    Content {
        object,
        offset: 0,
        bytes: image.map_or(bytes, of_image) as usize,
        region: image.map(|image| [0, 1, 2].map(|axis| image.extent.get(axis).map_or(1, |size| *size as usize))),
        is_writable: flags & READ_ONLY == 0,
        is_hidden: flags & HOST_MAY_NOT_READ != 0,
    }
}

/// A pipe, or an object of OpenGL's.
pub fn made_without_content(object: Word) {
    OBJECTS.insert(object, Object { own_bytes: 0, defined: None });
}

pub fn made(seen: Seen, request: Request, object: Word) {
    let Seen { journal, driver, .. } = seen;
    // A view inherits flags.
    let inherited = if request.parent == 0 { None } else { driver.number(clGetMemObjectInfo, &[object, MEM_FLAGS]) };
    let flags = inherited.map_or(request.flags, |flags| flags as Word);
    let content = content(seen, object, flags, request.bytes, request.image.as_ref());
    let own_bytes = if request.parent == 0 { content.bytes as u64 } else { 0 };
    match request.image {
        Some(image) => _ = journal.note(Fact::ImageMade { image }),
        None => _ = journal.header.largest_buffer.fetch_max(own_bytes, Relaxed),
    }
    journal.header.allocations.fetch_add(u64::from(request.parent == 0), Relaxed);
    journal.header.peak_bytes.fetch_max(LIVE_BYTES.fetch_add(own_bytes, Relaxed).wrapping_add(own_bytes), Relaxed);
    let is_digested = journal.wants_digests() && (1..=LARGEST_DIGESTED).contains(&content.bytes) && !content.is_hidden;
    let is_defined = is_digested
        && match request.parent {
            0 => flags & FROM_HOST != 0 || clear(seen, request.context, object, content).is_some(),
            parent => OBJECTS.with(parent, |parent| parent.defined.is_some()) == Some(true),
        };
    OBJECTS.insert(object, Object { own_bytes, defined: is_defined.then_some(content) });
}

/// What new memory holds is up to the driver, and the parts that a program never writes must not pass for its results.
fn clear(Seen { driver, .. }: Seen, context: Word, object: Word, content: Content) -> Option<()> {
    let queue = driver.call(clCreateCommandQueue, &[context, *driver.devices_of_context(context).first()?, 0, 0])?;
    let (mut zeros, mut origin) = (vec![0u8; content.bytes], [0usize; 3]);
    let zeros = address(&mut zeros[..]);
    let written = match content.region {
        Some(mut region) => driver.call(
            clEnqueueWriteImage,
            &[queue, object, 1, address(&mut origin), address(&mut region), 0, 0, zeros, 0, 0, 0],
        ),
        None => driver.call(clEnqueueWriteBuffer, &[queue, object, 1, 0, content.bytes, zeros, 0, 0, 0]),
    };
    let finished = driver.call(clFinish, &[queue]);
    driver.call(clReleaseCommandQueue, &[queue]);
    written.and(finished).map(drop)
}

pub fn sampler_made(Seen { journal, driver, .. }: Seen, sampler: Word) {
    let [is_normalised, addressing, filter] = [SAMPLER_NORMALISED, SAMPLER_ADDRESSING, SAMPLER_FILTER]
        .map(|name| driver.number(clGetSamplerInfo, &[sampler, name]).unwrap_or(0));
    journal.note(Fact::SamplerMade { is_linear: (filter == FILTER_LINEAR).into() });
    SAMPLERS.insert(sampler, Sampler { is_normalised, addressing, filter });
}
