//! Finding gaps and characters 64 bytes at a time. With no branch on a byte, cells of unequal width
//! cost no mispredictions.

use fearless_simd::{dispatch, prelude::*, u8x64};

use crate::grid::{low_bits, vector_level};

/// A bit for each of up to 64 bytes.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub spaces: u64,
    pub tabs: u64,
    pub commas: u64,
    pub semicolons: u64,
    /// The bytes that begin a character.
    pub chars: u64,
}

#[inline(always)]
pub(super) fn scan(text: &str, mut each: impl FnMut(Found)) {
    let (whole, rest) = text.as_bytes().as_chunks::<64>();
    let mut last = [0; 64];
    last[..rest.len()].copy_from_slice(rest);
    dispatch!(vector_level(), simd => for index in 0..text.len().div_ceil(64) {
        let bytes = u8x64::load_array_ref(simd, whole.get(index).unwrap_or(&last));
        each(Found {
            spaces: bytes.simd_eq(b' ').to_bitmask(),
            tabs: bytes.simd_eq(b'\t').to_bitmask(),
            commas: bytes.simd_eq(b',').to_bitmask(),
            semicolons: bytes.simd_eq(b';').to_bitmask(),
            chars: !(bytes & 0xC0).simd_eq(0x80).to_bitmask() & low_bits(text.len() - 64 * index),
        });
    });
}

/// The offsets of the bytes of `text` that `pick` chooses, after `first` and before its length.
#[inline(always)]
pub(super) fn offsets(
    text: &str,
    first: Option<u32>,
    mut pick: impl FnMut(Found) -> u64,
) -> Vec<u32> {
    let (mut offsets, mut base) = (Vec::with_capacity(text.len() + 2), 0);
    offsets.extend(first);
    scan(
        text,
        #[inline(always)]
        |found| {
            let mut bits = pick(found);
            offsets.extend((0..bits.count_ones()).map(|_| {
                let offset = base + bits.trailing_zeros();
                bits &= bits - 1;
                offset
            }));
            base += 64;
        },
    );
    offsets.push(text.len() as u32);
    offsets
}
