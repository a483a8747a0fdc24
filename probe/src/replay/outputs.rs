//! What a launch wrote, and how that differs from what was captured.

use crate::capture::{Blob, Image, Memory};
use crate::source::Layout;
use clscope_shared::report::{Deviation, Element, significant};
use opencl_sys::*;

/// The most tiles along each side of an image's map.
const MAP_SIDE: usize = 32;

#[derive(PartialEq)]
pub struct Output {
    /// The first that shows this memory.
    pub argument: usize,
    /// With every NaN made alike and padding cleared, since those bits mean nothing.
    pub bytes: Vec<u8>,
    pub captured: Option<Blob>,
    layout: Layout,
    image: Option<Image>,
}

fn size(element: Element) -> usize {
    match element {
        Element::Byte | Element::Char | Element::Uchar => 1,
        Element::Short | Element::Ushort | Element::Half => 2,
        Element::Int | Element::Uint | Element::Float => 4,
        Element::Long | Element::Ulong | Element::Double => 8,
    }
}

fn channel(image: Image) -> Element {
    match image.channel_type {
        CL_UNORM_INT8 | CL_UNSIGNED_INT8 => Element::Uchar,
        CL_SNORM_INT8 | CL_SIGNED_INT8 => Element::Char,
        CL_UNORM_INT16 | CL_UNSIGNED_INT16 => Element::Ushort,
        CL_SNORM_INT16 | CL_SIGNED_INT16 => Element::Short,
        CL_UNSIGNED_INT32 => Element::Uint,
        CL_SIGNED_INT32 => Element::Int,
        CL_HALF_FLOAT => Element::Half,
        CL_FLOAT => Element::Float,
        _ => Element::Byte,
    }
}

/// Its value, and its place in the order of all values of its type.
fn decode(element: Element, bytes: &[u8]) -> (f64, i128) {
    let bits = bytes.iter().rfold(0, |bits, byte| bits << 8 | u64::from(*byte));
    let sign = 1 << (8 * bytes.len() - 1);
    let (magnitude, is_negative) = (i128::from(bits & !sign), bits & sign != 0);
    let as_float = if is_negative { -magnitude } else { magnitude };
    let as_signed = if is_negative { magnitude - i128::from(sign) } else { magnitude };
    match element {
        Element::Half => (half::f16::from_bits(bits as u16).into(), as_float),
        Element::Float => (f32::from_bits(bits as u32).into(), as_float),
        Element::Double => (f64::from_bits(bits), as_float),
        Element::Char | Element::Short | Element::Int | Element::Long => (as_signed as f64, as_signed),
        _ => (bits as f64, bits.into()),
    }
}

fn tidy(Layout { element, is_padded }: Layout, mut bytes: Vec<u8>) -> Vec<u8> {
    if element.is_float() || is_padded {
        for (index, own) in bytes.chunks_exact_mut(size(element)).enumerate() {
            if is_padded && index % 4 == 3 {
                own.fill(0);
            } else if decode(element, own).0.is_nan() {
                own.fill(0xff);
            }
        }
    }
    bytes
}

impl Output {
    pub fn new(argument: usize, memory: &Memory, of_parameter: Option<Layout>, bytes: Vec<u8>) -> Self {
        let of_image = memory.image.map(|image| Layout { element: channel(image), is_padded: false });
        let layout =
            of_image.or(of_parameter).filter(|own| bytes.len().is_multiple_of(size(own.element))).unwrap_or_default();
        Self { argument, bytes: tidy(layout, bytes), captured: memory.after, layout, image: memory.image }
    }

    pub fn deviation(&self, captured: Vec<u8>) -> Option<Deviation> {
        let (element, captured) = (self.layout.element, tidy(self.layout, captured));
        if captured == self.bytes {
            return None;
        }
        let elements = self.bytes.len() / size(element);
        let mut found =
            Deviation { argument: self.argument as u64, element, elements: elements as u64, ..Deviation::default() };
        found.histogram = vec![0; Deviation::BUCKETS.len() + 1];
        let (mut magnitude, mut map) = (0.0f64, self.image.map(|image| Map::new(image, elements)));
        for (index, (own, theirs)) in self.bytes.chunks(size(element)).zip(captured.chunks(size(element))).enumerate() {
            let ((value, place), (expected, expected_place)) = (decode(element, own), decode(element, theirs));
            magnitude = magnitude.max(if expected.is_finite() { expected.abs() } else { 0.0 });
            map.iter_mut().for_each(|map| map.count(index, own != theirs));
            if own == theirs {
                continue;
            }
            found.first = if found.differing == 0 { index as u64 } else { found.first };
            found.differing += 1;
            if value.is_nan() {
                found.new_nans += 1;
            } else if !value.is_finite() || !expected.is_finite() {
                found.other_specials += 1;
            } else {
                let steps = place.abs_diff(expected_place) as u64;
                let absolute = if element.is_float() { (value - expected).abs().min(1e308) } else { steps as f64 };
                found.largest_absolute = found.largest_absolute.max(absolute);
                found.largest_steps = found.largest_steps.max(steps);
                found.histogram[Deviation::BUCKETS.partition_point(|most| *most < steps)] += 1;
            }
        }
        if element != Element::Byte && found.largest_absolute > 0.0 {
            found.largest_share = significant(found.largest_absolute / magnitude.max(found.largest_absolute), 3);
        }
        Some(Deviation {
            largest_absolute: significant(found.largest_absolute, 3),
            map: map.map(Map::rows).unwrap_or_default(),
            ..found
        })
    }
}

/// The layers of an image lie on top of each other.
struct Map {
    size: [usize; 2],
    channels: usize,
    /// In pixels.
    tile: usize,
    /// For each tile, its elements and those of them that differ.
    tiles: Vec<(usize, usize)>,
}

impl Map {
    fn new(Image { region: [width, height, depth], .. }: Image, elements: usize) -> Self {
        let tile = width.max(height).div_ceil(MAP_SIDE);
        let tiles = vec![(0, 0); width.div_ceil(tile) * height.div_ceil(tile)];
        Self { size: [width, height], channels: (elements / (width * height * depth)).max(1), tile, tiles }
    }

    fn count(&mut self, element: usize, differs: bool) {
        let (pixel, [width, height]) = (element / self.channels, self.size);
        let (x, y) = (pixel % width / self.tile, pixel / width % height / self.tile);
        let (all, differing) = &mut self.tiles[y * width.div_ceil(self.tile) + x];
        (*all, *differing) = (*all + 1, *differing + usize::from(differs));
    }

    fn rows(self) -> Vec<String> {
        let digit = |(all, differing): &(usize, usize)| char::from(b'0' + (9 * differing).div_ceil(*all.max(&1)) as u8);
        self.tiles.chunks(self.size[0].div_ceil(self.tile)).map(|row| row.iter().map(digit).collect()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::capture::Access;

    fn deviation<T: bytemuck::Pod>(kind: &str, image: Option<Image>, own: &[T], captured: &[T]) -> Option<Deviation> {
        let memory = Memory { access: Access::ReadWrite, bytes: size_of_val(own), image, before: Blob(0), after: None };
        Output::new(0, &memory, Layout::of(kind), bytemuck::cast_slice(own).into())
            .deviation(bytemuck::cast_slice(captured).into())
    }

    #[test]
    fn floats_differ_in_ulp_and_nans_and_padding_do_not_differ() {
        let (tiny, nan) = (f32::from_bits(1), f32::NAN);
        let found = deviation(
            "float",
            None,
            &[4.0, 1.0f32.next_up(), -tiny, nan, -nan, 1.0],
            &[4.0, 1.0, tiny, 0.0, nan, f32::INFINITY],
        )
        .unwrap();
        assert_eq!(
            (found.differing, found.first, found.largest_steps, found.new_nans, found.other_specials),
            (4, 1, 2, 1, 1)
        );
        assert_eq!(
            (found.largest_absolute, found.largest_share, &found.histogram[..3]),
            (1.19e-7, 2.98e-8, &[1, 1, 0][..])
        );
        assert_eq!(deviation("float3", None, &[1.0f32, 2.0, 3.0, 4.0], &[1.0, 2.0, 3.0, 5.0]), None);
    }

    #[test]
    fn integers_differ_in_units_and_unknown_types_in_bytes() {
        assert_eq!(deviation("int4", None, &[-1i32], &[2]).unwrap().largest_steps, 3);
        assert_eq!(deviation("ulong", None, &[u64::MAX], &[0]).unwrap().largest_steps, u64::MAX);
        let found = deviation("body", None, &[0x0100u16], &[0]).unwrap();
        assert_eq!((found.element, found.elements, found.first), (Element::Byte, 2, 1));
    }

    #[test]
    fn a_map_shows_where_an_image_differs() {
        let image = Image { image_type: 0, channel_order: CL_RG, channel_type: CL_UNORM_INT8, region: [33, 4, 1] };
        let mut own = [0u8; 33 * 4 * 2];
        own[0] = 200;
        own[(3 * 33 + 32) * 2..].fill(1);
        assert_eq!(
            deviation("", Some(image), &own, &[0; 264]).unwrap().map,
            ["20000000000000000", "00000000000000005"]
        );
    }
}
