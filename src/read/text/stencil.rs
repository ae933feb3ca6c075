//! The fast way to cut a row: lay an earlier row over it.
//!
//! ```text
//! earlier    1, 0, 1       If the two differ only in the holes, then the bytes in
//! holes      ^  ^  ^       the holes are the cells, whatever the layout. That is
//! this one   0, 0, 1       tested and gathered 64 bytes at a time.
//! ```

use fearless_simd::{dispatch, mask8x64, prelude::*, u8x64};

use crate::error::Error;
use crate::grid::{alternate, vector_level};
use crate::maze::spelling::bare;
use crate::read::builder::Builder;
use crate::read::lines::offset_in;

pub(super) struct Stencil {
    /// The row and its line break, padded to whole vectors.
    text: Vec<u8>,
    pub len: usize,
    /// A bit for each byte that is a cell.
    pub holes: Vec<u64>,
}

impl Stencil {
    /// The stencil of `row`, if each of its `cells` is one byte once it is bare.
    pub fn of<'a>(row: &str, cells: impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut holes = vec![0; row.len().div_ceil(64)];
        for cell in cells {
            let byte = if cell == " " { cell } else { bare(cell) };
            let offset = (byte.len() == 1).then(|| offset_in(row, byte))?;
            holes[offset / 64] |= 1 << (offset % 64);
        }
        let (mut text, len) = (Vec::from(row), row.len());
        text.resize(64 * holes.len(), 0);
        Some(Self { text, len, holes })
    }

    /// Adds the row that `bytes` begin with, if it fits and has only known symbols.
    #[inline]
    pub fn add_row(&self, builder: &mut Builder, bytes: &[u8]) -> Result<bool, Error> {
        Ok(bytes.len() >= self.len && builder.take_bytes(|cells| self.gather(bytes, cells))?)
    }

    /// Gathers the cells of the row that `bytes` begin with, and says whether it fits. `cells` has
    /// room for a vector more.
    #[inline]
    fn gather(&self, bytes: &[u8], cells: &mut [u8]) -> bool {
        let (whole, rest) = bytes[..self.len].as_chunks::<64>();
        let mut last = [0; 64];
        last[..rest.len()].copy_from_slice(rest);
        let (mut count, mut misfits) = (0, 0);
        let stencil = self.text.as_chunks::<64>().0.iter().zip(&self.holes);
        dispatch!(vector_level(), simd => for (i, (text, &holes)) in stencil.enumerate() {
            let row = u8x64::load_array_ref(simd, whole.get(i).unwrap_or(&last));
            misfits |= !(row.simd_eq(u8x64::load_array_ref(simd, text)).to_bitmask() | holes);
            // Few processors can gather at will as quickly as they take every other byte.
            let found = match holes == alternate(1) {
                true => row.unzip_low(row),
                false => row.compress(mask8x64::from_bitmask(simd, holes)),
            };
            found.store_slice(&mut cells[count..][..64]);
            count += holes.count_ones() as usize;
        });
        misfits == 0
    }
}
