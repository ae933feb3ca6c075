//! Flood fill, a run of cells at a time. It keeps no path, and so serves the readers as well.

use std::ops::Range;

use super::{Cell, Moves, Plane, low_bits};

impl Plane {
    /// Removes `from`, and every cell that `moves` reach from it within the set. `each` is given the
    /// indices of every run along a row that goes.
    pub fn remove_connected(
        &mut self,
        from: Cell,
        moves: Moves,
        mut each: impl FnMut(Range<usize>),
    ) {
        let (stride, reach) = (self.shape().stride(), usize::from(moves == Moves::Eight));
        let (words, mut waiting) = (self.words_mut(), vec![from]);
        while let Some(seed) = waiting.pop() {
            if seed.bit_in(words) == 0 {
                continue;
            }
            let run = run_through(words, seed.index());
            for_words(run.clone(), |i, mask| words[i] &= !mask);
            for beside in [run.start - stride, run.start + stride] {
                for_words(beside - reach..beside + run.len() + reach, |i, mask| {
                    let cells = words[i] & mask;
                    let mut firsts = cells & !(cells << 1);
                    while firsts != 0 {
                        waiting.push(Cell::at(64 * i + firsts.trailing_zeros() as usize));
                        firsts &= firsts - 1;
                    }
                });
            }
            each(run);
        }
    }
}

/// The unbroken set bits on both sides of `index`. A plane's padding ends them.
#[inline]
fn run_through(words: &[u64], index: usize) -> Range<usize> {
    let (mut start, mut end) = (index, index);
    loop {
        let count = (words[end / 64] >> (end % 64)).trailing_ones() as usize;
        end += count;
        if count == 0 || !end.is_multiple_of(64) {
            break;
        }
    }
    loop {
        let count = (words[(start - 1) / 64] << (63 - (start - 1) % 64)).leading_ones() as usize;
        start -= count;
        if count == 0 || !start.is_multiple_of(64) {
            return start..end;
        }
    }
}

/// Calls `each` with every word that `bits` lie in, and a mask of them.
#[inline]
pub(crate) fn for_words(bits: Range<usize>, mut each: impl FnMut(usize, u64)) {
    for i in bits.start / 64..bits.end.div_ceil(64) {
        each(
            i,
            low_bits(bits.end - 64 * i) & !low_bits(bits.start.saturating_sub(64 * i)),
        );
    }
}
