//! The cells that Dijkstra's search has priced but not yet left, cheapest first.
//!
//! There is a queue for each kind of cost, and none needs a heap for its everyday work.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::board::{MOST_NOTED, OPEN, is_open};
use crate::grid::{Cell, Direction, Length};
use crate::search::queue::Queue;

/// A cell, and what it costs to get there.
#[derive(Clone, Copy)]
pub(super) struct Priced<T> {
    pub cell: Cell,
    pub total: T,
}

/// A cell beside the last one taken, and what the board said of it.
#[derive(Clone, Copy, Default)]
pub(super) struct Offer {
    pub cell: Cell,
    pub note: u8,
}

/// A sum of costs.
pub(super) trait Total: Copy + Default {
    fn length(self) -> Length;
    fn plus(self, cost: f64) -> Self;
    /// A number that sorts as the total does, and the way back.
    fn key(self) -> u64;
    fn from_key(key: u64) -> Self;
}

impl Total for u64 {
    #[inline(always)]
    fn length(self) -> Length {
        Length::Whole(self)
    }

    #[inline(always)]
    fn plus(self, cost: f64) -> Self {
        self + cost as u64
    }

    fn key(self) -> u64 {
        self
    }

    fn from_key(key: u64) -> Self {
        key
    }
}

impl Total for f64 {
    #[inline(always)]
    fn length(self) -> Length {
        Length::Fractional(self)
    }

    #[inline(always)]
    fn plus(self, cost: f64) -> Self {
        self + cost
    }

    fn key(self) -> u64 {
        self.to_bits()
    }

    fn from_key(key: u64) -> Self {
        Self::from_bits(key)
    }
}

pub(super) trait Frontier {
    type Total: Total;

    /// Adds a cell that costs nothing to reach, before any is taken.
    fn begin_at(&mut self, cell: Cell);

    /// Adds those of `N` offers that were open.
    fn push_some<const N: usize>(&mut self, offer: impl FnMut(usize) -> Offer);

    fn pop(&mut self) -> Option<Priced<Self::Total>>;
}

/// Where every move costs 1, first in is first out, and the search is breadth first.
pub(super) struct Steps {
    queue: Queue<Cell>,
    steps: u64,
    /// The cells at the front that are `steps` away. The rest are one further.
    nearest: usize,
}

impl Steps {
    pub fn new() -> Self {
        Self {
            queue: Queue::new(),
            steps: 0,
            nearest: 0,
        }
    }
}

impl Frontier for Steps {
    type Total = u64;

    #[inline(always)]
    fn begin_at(&mut self, cell: Cell) {
        self.queue.push_if(true, cell);
        self.nearest += 1;
    }

    #[inline(always)]
    fn push_some<const N: usize>(&mut self, mut offer: impl FnMut(usize) -> Offer) {
        self.queue.push_some::<N>(|i| {
            let Offer { cell, note } = offer(i);
            (is_open(note), cell)
        });
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Priced<u64>> {
        let is_further = self.nearest == 0;
        self.steps += u64::from(is_further);
        self.nearest = std::hint::select_unpredictable(is_further, self.queue.len(), self.nearest)
            .wrapping_sub(1);
        Some(Priced {
            cell: self.queue.pop_first()?,
            total: self.steps,
        })
    }
}

/// For whole costs up to 255, a ring with a bucket for each total (Dial's queue).
pub(super) struct Dial<'a> {
    costs: &'a [u8],
    ring: Box<[Vec<Cell>; 256]>,
    in_ring: usize,
    total: u64,
    /// The bucket of `total`, and how much of it has been taken.
    bucket: Vec<Cell>,
    taken: usize,
    /// Cells beside those, not yet priced. Pricing them together costs no mispredicted branch.
    reached: Queue<Offer>,
}

impl<'a> Dial<'a> {
    pub fn new(costs: &'a [u8]) -> Self {
        let ring = Box::new(std::array::from_fn(|_| Vec::new()));
        Self {
            costs,
            ring,
            in_ring: 0,
            total: 0,
            bucket: Vec::new(),
            taken: 0,
            reached: Queue::new(),
        }
    }
}

impl Frontier for Dial<'_> {
    type Total = u64;

    fn begin_at(&mut self, cell: Cell) {
        self.bucket.push(cell);
    }

    #[inline(always)]
    fn push_some<const N: usize>(&mut self, mut offer: impl FnMut(usize) -> Offer) {
        self.reached.push_some::<N>(|i| {
            let offer = offer(i);
            (is_open(offer.note), offer)
        });
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Priced<u64>> {
        if self.taken == self.bucket.len() {
            self.in_ring += self.reached.len();
            let total = self.total as u8;
            for &Offer { cell, note } in self.reached.take_all() {
                let cost = match note - OPEN {
                    MOST_NOTED => self.costs[cell.index()],
                    cost => cost,
                };
                self.ring[usize::from(cost.wrapping_add(total))].push(cell);
            }
            if self.in_ring == 0 {
                return None;
            }
            while self.ring[self.total as u8 as usize].is_empty() {
                self.total += 1;
            }
            self.bucket.clear();
            std::mem::swap(&mut self.bucket, &mut self.ring[self.total as u8 as usize]);
            (self.in_ring, self.taken) = (self.in_ring - self.bucket.len(), 0);
        }
        self.taken += 1;
        Some(Priced {
            cell: self.bucket[self.taken - 1],
            total: self.total,
        })
    }
}

/// A move that waits its turn. Of equal totals, the one that came first goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Waiting {
    pub key: u64,
    /// Its number in the order of arrival, and in the low three bits its direction.
    turn: u32,
    pub cell: Cell,
}

impl Waiting {
    pub fn direction(self) -> Direction {
        Direction::ALL[self.turn as usize % 8]
    }
}

/// For any costs, a ring of narrow buckets that are sorted as their turn comes (a calendar queue).
/// A heap takes the few moves that fall before the ring or beyond it.
pub(super) struct Calendar {
    ring: Vec<Vec<Waiting>>,
    /// A bit for each bucket that is not empty.
    used: [u64; Self::BUCKETS / 64],
    buckets_to_a_unit: f64,
    /// The number of the present bucket, and what is left of it, dearest first.
    present: u64,
    sorted: Vec<Waiting>,
    heap: BinaryHeap<Reverse<Waiting>>,
    turns: u32,
}

impl Calendar {
    const BUCKETS: usize = 512;
    /// The buckets that a move of the mean cost skips: enough to leave few moves in each.
    const PER_MOVE: f64 = 128.0;

    pub fn new(mean_cost: f64) -> Self {
        Self {
            ring: vec![Vec::new(); Self::BUCKETS],
            used: [0; Self::BUCKETS / 64],
            buckets_to_a_unit: if mean_cost > 0.0 {
                Self::PER_MOVE / mean_cost
            } else {
                1.0
            },
            present: 0,
            sorted: Vec::new(),
            heap: BinaryHeap::new(),
            turns: 0,
        }
    }

    #[inline(always)]
    fn bucket(&self, total: impl Total) -> u64 {
        (f64::from(total.length()) * self.buckets_to_a_unit) as i64 as u64
    }

    #[inline(always)]
    pub fn push(&mut self, cell: Cell, direction: Direction, total: impl Total) {
        self.turns = self.turns.wrapping_add(8);
        let (waiting, bucket) = (
            Waiting {
                key: total.key(),
                turn: self.turns | direction as u32,
                cell,
            },
            self.bucket(total),
        );
        if bucket.wrapping_sub(self.present + 1) < Self::BUCKETS as u64 - 1 {
            let slot = bucket as usize % Self::BUCKETS;
            self.ring[slot].push(waiting);
            self.used[slot / 64] |= 1 << (slot % 64);
        } else {
            self.heap.push(Reverse(waiting));
        }
    }

    #[inline(always)]
    pub fn pop<T: Total>(&mut self) -> Option<Waiting> {
        if self.sorted.is_empty() {
            self.advance::<T>();
        }
        match (self.sorted.last(), self.heap.peek()) {
            (Some(next), Some(Reverse(other))) if next < other => self.sorted.pop(),
            (_, Some(_)) => self.heap.pop().map(|it| it.0),
            (_, None) => self.sorted.pop(),
        }
    }

    /// Moves on to the first bucket that has anything in it, in the ring or in the heap.
    fn advance<T: Total>(&mut self) {
        let mut bucket = self.present + 1;
        let in_ring = (0..=self.used.len()).find_map(|_| {
            let ahead = self.used[bucket as usize % Self::BUCKETS / 64] >> (bucket % 64);
            bucket += if ahead == 0 {
                64 - bucket % 64
            } else {
                ahead.trailing_zeros().into()
            };
            (ahead != 0).then_some(bucket)
        });
        let in_heap = self
            .heap
            .peek()
            .map(|it| self.bucket(T::from_key(it.0.key)));
        self.present = in_ring
            .into_iter()
            .chain(in_heap)
            .min()
            .unwrap_or(0)
            .max(self.present);
        if in_ring == Some(self.present) {
            let slot = self.present as usize % Self::BUCKETS;
            self.used[slot / 64] &= !(1 << (slot % 64));
            std::mem::swap(&mut self.sorted, &mut self.ring[slot]);
            self.sorted.sort_by_key(|it| it.key);
            self.sorted.reverse();
        }
    }
}

/// A [`Calendar`] for moves that cost what the cell that they enter does.
pub(super) struct AnyCosts<'a, T> {
    pub calendar: Calendar,
    pub costs: &'a [f64],
    pub total: T,
}

impl<T: Total> Frontier for AnyCosts<'_, T> {
    type Total = T;

    fn begin_at(&mut self, cell: Cell) {
        self.calendar.push(cell, Direction::Up, T::default());
    }

    #[inline(always)]
    fn push_some<const N: usize>(&mut self, mut offer: impl FnMut(usize) -> Offer) {
        let (mut wanted, mut count) = ([Cell::default(); N], 0);
        for i in 0..N {
            let Offer { cell, note } = offer(i);
            wanted[count] = cell;
            count += usize::from(is_open(note));
        }
        for &cell in &wanted[..count] {
            self.calendar.push(
                cell,
                Direction::Up,
                self.total.plus(self.costs[cell.index()]),
            );
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Priced<T>> {
        let next = self.calendar.pop::<T>()?;
        self.total = T::from_key(next.key);
        Some(Priced {
            cell: next.cell,
            total: self.total,
        })
    }
}
