//! A queue that gives corners in nearly the order of their keys, at a fraction of a heap's cost.
//!
//! A search that takes a corner too early offers it again when it finds a cheaper way there, so
//! the order affects only the time.

use crate::grid::Cost;

const RING: usize = 4096;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub corner: u32,
    /// The number of the one under it in its bucket, from 1, or 0.
    under: u32,
    pub cost: Cost,
}

pub(super) struct Buckets<const WIDTH: Cost> {
    /// The number of each bucket's top entry, from 1, or 0.
    tops: Box<[u32; RING]>,
    /// All since the queue was last empty.
    pub entries: Vec<Entry>,
    waiting: usize,
    present: u64,
}

impl<const WIDTH: Cost> Buckets<WIDTH> {
    pub fn new() -> Self {
        Self {
            tops: Box::new([0; RING]),
            entries: Vec::new(),
            waiting: 0,
            present: 0,
        }
    }

    /// Readies an empty queue for keys of `least` or more.
    pub fn restart(&mut self, least: Cost) {
        self.entries.clear();
        self.present = least / WIDTH;
    }

    #[inline(always)]
    pub fn push(&mut self, key: Cost, corner: u32, cost: Cost) {
        let top = &mut self.tops[(key / WIDTH).max(self.present) as usize % RING];
        self.entries.push(Entry {
            corner,
            under: *top,
            cost,
        });
        *top = self.entries.len() as u32;
        self.waiting += 1;
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Entry> {
        self.waiting = self.waiting.checked_sub(1)?;
        while self.tops[self.present as usize % RING] == 0 {
            self.present += 1;
        }
        let top = &mut self.tops[self.present as usize % RING];
        let entry = self.entries[*top as usize - 1];
        *top = entry.under;
        Some(entry)
    }
}
