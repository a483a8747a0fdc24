//! Refines the f64 reference on the standard inputs to a fraction of an ULP, from a table made with MPFR.
//!
//! An entry holds the last 8 bits of the correctly rounded result and the rounding error in 252nds.
//! So it does not depend on the approximation that it corrects, whose last bit may vary with the host.
//! `make residuals` regenerates the table, and a test compares it with MPFR.

use super::Exact;
use clscope_shared::math::Function;
use std::collections::HashMap;
use std::io::Read;
use std::sync::LazyLock;

/// How far a refined result may be from the exact one, in ULP.
pub const UNCERTAINTY: f64 = 1.0 / STEPS;
/// A multiple of four, so that the ties on either side of a power of two are kept exactly.
const STEPS: f64 = 252.0;
/// An overflowed result's entry is its distance beyond 2^1024, in this share of the last gap.
const OVERFLOW_STEPS: f64 = 256.0;

pub type Entry = [u8; 2];

/// The names in the table for a function's two results; none where the reference is exact as it is.
pub fn columns(function: &Function) -> [Option<&'static str>; 2] {
    match function.name {
        "ceil" | "copysign" | "fabs" | "floor" | "fmax" | "fmin" | "fmod" | "frexp" | "ilogb" | "logb" | "maxmag"
        | "minmag" | "modf" | "nan" | "nextafter" | "remainder" | "remquo" | "rint" | "round" | "trunc" => [None, None],
        "sincos" => [Some("sin"), Some("cos")],
        "lgamma_r" => [Some("lgamma"), None],
        "mad" => [Some("fma"), None],
        name => [Some(name), None],
    }
}

pub fn encode(exact: Exact) -> Entry {
    if exact.value.is_infinite() {
        return ((exact.residual * OVERFLOW_STEPS) as i16).to_le_bytes();
    }
    // Never rounded to zero: on which side of a power of two a result lies decides its gap.
    let steps =
        libm::round(exact.residual.abs() * STEPS).max(f64::from(exact.residual != 0.0)).copysign(exact.residual);
    if exact.value.is_nan() { [0; 2] } else { [exact.value.to_bits() as u8, steps as i8 as u8] }
}

fn decode(entry: Entry, approximate: f64) -> Exact {
    if !approximate.is_finite() {
        let steps = i16::from_le_bytes(entry);
        let residual = if steps == i16::MAX { f64::INFINITY } else { f64::from(steps) / OVERFLOW_STEPS };
        return Exact { value: approximate, residual };
    }
    let bits = approximate.abs().to_bits();
    let correction = entry[0].wrapping_sub(bits as u8) as i8;
    let value = f64::from_bits(bits.saturating_add_signed(correction.into())).copysign(approximate);
    Exact { value, residual: f64::from(entry[1] as i8) / STEPS }
}

/// The uncompressed table: for each column its name, a newline, a 32-bit count and the entries.
pub fn serialise(columns: &[(&str, Vec<Entry>)]) -> Vec<u8> {
    let column = |(name, entries): &(&str, Vec<Entry>)| {
        [name.as_bytes(), b"\n", &(entries.len() as u32).to_le_bytes(), entries.as_flattened()].concat()
    };
    columns.iter().flat_map(column).collect()
}

pub fn embedded() -> &'static [u8] {
    static BYTES: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let mut bytes = Vec::new();
        let packed = &include_bytes!("../../assets/residuals.bin.gz")[..];
        flate2::read::GzDecoder::new(packed).read_to_end(&mut bytes).expect("the table is gzip");
        bytes
    });
    &BYTES
}

static TABLE: LazyLock<HashMap<&[u8], &[Entry]>> = LazyLock::new(|| {
    let (mut table, mut rest) = (HashMap::new(), embedded());
    while let Some(end) = rest.iter().position(|byte| *byte == b'\n') {
        let (count, entries) = rest[end + 1..].split_first_chunk().expect("a count follows each name");
        let (entries, next) = entries.split_at(2 * u32::from_le_bytes(*count) as usize);
        table.insert(&rest[..end], entries.as_chunks().0);
        rest = next;
    }
    table
});

pub fn refine(function: &Function, exact: &mut [[Exact; 2]]) {
    for (slot, column) in columns(function).into_iter().enumerate() {
        let Some(entries) = column.map(|column| TABLE[column.as_bytes()]) else { continue };
        assert_eq!(entries.len(), exact.len(), "the residuals are for other inputs");
        for (results, entry) in exact.iter_mut().zip(entries) {
            results[slot] = decode(*entry, results[slot].value);
        }
    }
}
