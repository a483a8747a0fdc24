//! Which memory a launch's objects show. Sub-buffers may share a buffer, and one object may be passed twice.

use super::contents::Content;
use super::memory::{self, MEM_FLAGS};
use super::seen::Seen;
use crate::driver::Word;
use crate::format::{Call::*, Image, Omission, Passed};

const MEM_TYPE: Word = 0x1100;
const MEM_SIZE: Word = 0x1102;
const MEM_PARENT: Word = 0x1107;
const MEM_OFFSET: Word = 0x1108;
const IMAGE_FORMAT: Word = 0x1110;
const IMAGE_SIZES: [Word; 3] = [0x1114, 0x1115, 0x1116];
const IMAGE_LAYERS: Word = 0x1117;
const BUFFER: u64 = 0x10f0;
const IMAGE_2D_ARRAY: u64 = 0x10f3;
const IMAGE_1D_ARRAY: u64 = 0x10f5;
const PIPE: u64 = 0x10f7;

#[derive(Clone)]
pub struct View {
    /// The buffer that it is a part of, or itself.
    root: Word,
    start: usize,
    pub flags: u64,
    pub image: Option<Image>,
    pub content: Content,
}

impl View {
    pub fn of(seen: Seen, object: Word) -> Result<Self, Omission> {
        let of_object = |name| seen.driver.number(clGetMemObjectInfo, &[object, name]);
        let of_image = |name| seen.driver.number(clGetImageInfo, &[object, name]).unwrap_or(0);
        let [Some(kind), Some(flags), Some(bytes)] = [MEM_TYPE, MEM_FLAGS, MEM_SIZE].map(of_object) else {
            return Err(Omission::Unreadable {});
        };
        let image = match kind {
            PIPE => return Err(Omission::Pipe {}),
            BUFFER => None,
            _ => {
                let [width, height, depth] = IMAGE_SIZES.map(of_image);
                let layers = if [IMAGE_1D_ARRAY, IMAGE_2D_ARRAY].contains(&kind) { of_image(IMAGE_LAYERS) } else { 0 };
                let extent = memory::extent(kind, [width, height, depth, layers].map(|size| size as Word));
                let (extent, format) = (extent.into_iter().map(|size| size as u64).collect(), of_image(IMAGE_FORMAT));
                Some(Image { flags, image_type: kind, order: format & 0xffff_ffff, channel_type: format >> 32, extent })
            }
        };
        Ok(Self {
            root: of_object(MEM_PARENT).filter(|parent| *parent != 0).map_or(object, |parent| parent as Word),
            start: of_object(MEM_OFFSET).unwrap_or(0) as usize,
            flags,
            content: memory::content(seen, object, flags as Word, bytes, image.as_ref()),
            image,
        })
    }

    fn end(&self) -> usize {
        self.start + self.content.bytes
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.root == other.root && self.start < other.end() && other.start < self.end()
    }

    /// Where it lies among the merged views.
    pub fn within(&self, merged: &[Self]) -> Option<Passed> {
        let index = merged.iter().position(|whole| whole.overlaps(self))?;
        let offset = (self.start - merged[index].start) as u64;
        Some(Passed::Memory { index: index as u64, offset, bytes: self.content.bytes as u64 })
    }
}

/// Views that overlap become one, so that a replay has them share their memory too. The rest of a buffer is left out.
pub fn merged(mut views: Vec<View>) -> Result<Vec<View>, Omission> {
    const READ_AND_WRITE: u64 = 1;
    views.sort_by_key(|view| view.start);
    let mut merged: Vec<View> = Vec::new();
    for view in views {
        match merged.iter_mut().find(|whole| whole.overlaps(&view)) {
            None => merged.push(view),
            Some(whole) if whole.content.object == view.content.object => {}
            Some(whole) if whole.image.is_some() || view.image.is_some() => return Err(Omission::UnknownArgument {}),
            Some(whole) => {
                whole.flags = READ_AND_WRITE;
                whole.content = Content {
                    object: whole.root,
                    offset: whole.start,
                    bytes: whole.end().max(view.end()) - whole.start,
                    region: None,
                    is_writable: true,
                    is_hidden: whole.content.is_hidden || view.content.is_hidden,
                };
            }
        }
    }
    Ok(merged)
}
