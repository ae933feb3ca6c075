//! The priority queue of the searches whose keys never fall (a radix heap).
//!
//! An entry waits in the bucket of the highest digit in which its key differs from the last one
//! taken. When that bucket's turn comes, its entries move to those of lower digits. So no spread of
//! keys makes an entry move more than a few times.

use std::mem;

use crate::grid::Length;

const DIGIT_BITS: u32 = 6;
const BASE: usize = 1 << DIGIT_BITS;
const DIGITS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;

#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
pub(super) struct Entry<T> {
    /// As from [`Length::key`].
    pub key: u64,
    pub item: T,
}

pub(super) struct Queue<T> {
    /// The least by which a new key exceeds the last one taken. It says what kind they are, too.
    least_rise: Length,
    last: u64,
    /// The entries that are next.
    front: Vec<Entry<T>>,
    /// For each place of a digit and each value, from the lowest.
    buckets: Vec<Vec<Entry<T>>>,
    /// A bit for each bucket that is not empty.
    used: [u64; DIGITS],
    /// The memory of emptied buckets. The latest is still in the cache.
    spares: Vec<Vec<Entry<T>>>,
}

impl<T: Copy> Queue<T> {
    pub fn new(least_rise: Length) -> Self {
        Self {
            least_rise,
            last: 0,
            front: Vec::new(),
            buckets: vec![Vec::new(); DIGITS * BASE],
            used: [0; DIGITS],
            spares: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64, item: T) {
        let place = match key ^ self.last {
            0 => return self.front.push(Entry { key, item }),
            // The usual case with whole costs, and quicker to tell.
            change if change < BASE as u64 => 0,
            change => change.ilog2() / DIGIT_BITS,
        };
        let number = place as usize * BASE + (key >> (place * DIGIT_BITS)) as usize % BASE;
        let bucket = &mut self.buckets[number];
        if bucket.is_empty() {
            self.used[number / BASE] |= 1 << (number % BASE);
            *bucket = self.spares.pop().unwrap_or_default();
        }
        bucket.push(Entry { key, item });
    }

    /// An entry of the least key. One that was pushed with the key last taken comes first.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<Entry<T>> {
        if self.front.is_empty() {
            self.advance();
            self.front.reverse();
        }
        self.front.pop()
    }

    /// Puts in `batch` some entries that no later one can come before, in order. Of those with
    /// equal keys, the first in is the first out.
    #[inline(always)]
    pub fn take(&mut self, batch: &mut Vec<Entry<T>>) {
        if self.front.is_empty() {
            self.advance();
        }
        batch.clear();
        mem::swap(batch, &mut self.front);
    }

    pub fn is_empty(&self) -> bool {
        self.front.is_empty() && self.used == [0; DIGITS]
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry<T>> {
        self.buckets.iter().flatten().chain(&self.front)
    }

    /// Fills `front`, which is empty, from the lowest bucket.
    fn advance(&mut self) {
        let Some(place) = self.used.iter().position(|&it| it != 0) else {
            return;
        };
        let number = place * BASE + self.used[place].trailing_zeros() as usize;
        self.used[place] &= self.used[place] - 1;
        let mut entries = mem::take(&mut self.buckets[number]);
        // The keys in a bucket of the lowest place are all the same.
        let unlike = if place == 0 { 1 } else { entries.len() };
        let keys = entries[..unlike].iter().map(|it| it.key);
        let [least, most] = keys.fold([u64::MAX, 0], |[least, most], key| {
            [least.min(key), most.max(key)]
        });
        self.last = least;
        if least == most || most < self.least_rise.added_to_key(least) {
            entries[..unlike].sort_unstable_by_key(|it| it.key);
            mem::swap(&mut self.front, &mut entries);
        } else {
            entries
                .drain(..)
                .for_each(|Entry { key, item }| self.push(key, item));
        }
        self.spares.push(entries);
    }
}
