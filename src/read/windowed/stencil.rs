//! The fast way to split a row: lay the previous row over it.
//!
//! ```text
//! previous   [1, 0, 1],        If the two differ only in the holes, then the bytes
//! holes       ^  ^  ^          in the holes are the cells, whatever the form of the
//! this one   [0, 0, 1],        text. That is tested and gathered 64 bytes at a time.
//! ```
//!
//! A row that does not fit is split the slow way, and becomes the next stencil.

use fearless_simd::{Simd, mask8x64, prelude::*, u8x64};

use crate::error::Location;
use crate::grid::low_bits;
use crate::read::windowed::source::SLACK;

#[derive(Default)]
pub(super) struct Stencil {
    /// The row's text, padded to whole vectors. Empty if there is no stencil.
    text: Vec<u8>,
    len: usize,
    /// A bit for each byte that is a cell.
    holes: Vec<u64>,
    hole_count: usize,
    /// Where the text ends if it begins at [`Location::START`].
    reach: Option<Location>,
}

impl Stencil {
    /// Forgets the stencil, ready for the holes of a new one.
    pub fn clear(&mut self) {
        self.holes.clear();
        (self.len, self.hole_count) = (0, 0);
    }

    #[inline]
    pub fn add_hole(&mut self, offset: usize) {
        if offset / 64 >= self.holes.len() {
            self.holes.resize(offset / 64 + 1, 0);
        }
        self.holes[offset / 64] |= 1 << (offset % 64);
        self.hole_count += 1;
    }

    /// Makes `text` the stencil, if each of its `cells` was one byte.
    pub fn cut(&mut self, text: &[u8], cells: usize) {
        if self.hole_count == cells && text.is_ascii() {
            self.len = text.len();
            self.text.clear();
            self.text.extend(text);
            self.text.resize(text.len().next_multiple_of(64), 0);
            self.holes.resize(self.text.len() / 64, 0);
            self.reach = Some(Location::START.after(text));
        }
    }

    /// The text that a row must resemble; empty if there is no stencil.
    #[inline]
    pub fn text(&self) -> &[u8] {
        &self.text[..self.len]
    }

    /// Where a row that fits and begins at `from` ends.
    #[inline]
    pub fn end(&self, from: Location) -> Location {
        match self.reach.unwrap_or(Location::START) {
            Location { line: 1, column } => Location {
                column: from.column + column - 1,
                ..from
            },
            Location { line, column } => Location {
                line: from.line + line - 1,
                column,
            },
        }
    }

    /// Gathers the cells of `row`, and says whether it fits. Both slices end in [`SLACK`].
    #[inline(always)]
    pub fn gather<S: Simd>(&self, simd: S, row: &[u8], cells: &mut [u8]) -> bool {
        let (mut count, mut differences) = (0, 0);
        let mut misfits = 0;
        let vectors = row
            .as_chunks::<SLACK>()
            .0
            .iter()
            .zip(self.text.as_chunks::<SLACK>().0);
        for ((row, text), &holes) in vectors.zip(&self.holes) {
            let row = u8x64::load_array_ref(simd, row);
            misfits |= differences;
            differences = !(row.simd_eq(u8x64::load_array_ref(simd, text)).to_bitmask() | holes);
            let found = row.compress(mask8x64::from_bitmask(simd, holes));
            found.store_slice(&mut cells[count..][..SLACK]);
            count += holes.count_ones() as usize;
        }
        misfits | differences & low_bits((self.len - 1) % 64 + 1) == 0
    }
}
