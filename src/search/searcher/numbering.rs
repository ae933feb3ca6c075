//! Numbers for a few of a grid's cells, without a table of all of them.

use crate::grid::{Cell, low_bits};

/// A set of cells, laid out as a plane's are, and numbered from 0 in reading order.
pub(super) struct Numbering {
    pub words: Vec<u64>,
    /// The cells that come before each word.
    before: Vec<u32>,
    pub count: usize,
}

impl Numbering {
    pub fn new(words: Vec<u64>) -> Self {
        let mut count = 0;
        let before = words
            .iter()
            .map(|word| {
                count += word.count_ones();
                count - word.count_ones()
            })
            .collect();
        Self {
            words,
            before,
            count: count as usize,
        }
    }

    /// The number of the last member that is not after `cell`. There must be one.
    #[inline(always)]
    pub fn at_or_before(&self, cell: Cell) -> u32 {
        let (word, bit) = (cell.index() / 64, cell.index() % 64);
        self.before[word] + (self.words[word] & low_bits(bit + 1)).count_ones() - 1
    }

    #[inline(always)]
    pub fn get(&self, cell: Cell) -> Option<u32> {
        (cell.bit_in(&self.words) == 1).then(|| self.at_or_before(cell))
    }
}
