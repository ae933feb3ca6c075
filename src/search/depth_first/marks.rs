//! Which cells are marked, and the next move, chosen without a branch: in a maze no processor could
//! predict one.
//!
//! Road that is not yet marked has a bit set, so one test rules out both walls and marks.

use std::array;
use std::hint::{black_box, select_unpredictable};

use super::order::Order;
use crate::grid::{Cell, Direction, Grid, Moves, Offset, Plane, Rules};

/// Not an `Option`, which the compiler would pack into one word and make the next step wait for.
#[derive(Clone, Copy)]
pub(super) struct Neighbours {
    /// The first in the order, and the move to it, if there are any.
    pub first: Cell,
    pub direction: Direction,
    /// A bit for each.
    open: u32,
}

impl Neighbours {
    #[inline(always)]
    pub fn any(self) -> bool {
        self.open != 0
    }

    #[inline(always)]
    pub fn several(self) -> bool {
        self.open & self.open.wrapping_sub(1) != 0
    }
}

/// Marks for an [`Order`] of `N` directions.
pub(super) struct Marks<'a, const N: usize> {
    unmarked: &'a mut [u64],
    directions: [Direction; N],
    offsets: [Offset; N],
    rules: Rules<'a>,
    minds_corners: bool,
}

impl<'a, const N: usize> Marks<'a, N> {
    #[inline(always)]
    pub fn new(grid: &'a Grid, order: Order, unmarked: &'a mut Plane) -> Self {
        let directions: [Direction; N] = array::from_fn(|i| order.directions()[i]);
        Self {
            unmarked: unmarked.words_mut(),
            directions,
            offsets: directions.map(|direction| grid.shape().offset(direction)),
            rules: Rules::new(grid, order.moves()),
            minds_corners: order.moves() == Moves::Octile,
        }
    }

    #[inline(always)]
    pub fn mark(&mut self, cell: Cell) {
        cell.remove_from(self.unmarked);
    }

    /// It is quicker to ask before marking `from`, as the answer then need not wait for that write.
    #[inline(always)]
    pub fn unmarked_neighbours(&self, from: Cell) -> Neighbours {
        let allowed = if N == 8 && self.minds_corners {
            self.rules.allowed(self.rules.road_around(from))
        } else {
            u8::MAX
        };
        // Go through all of them, last to first, and note a bit for each that is open.
        let (mut first, mut open) = (from + self.offsets[N - 1], 0_u32);
        for i in (0..N).rev() {
            let is_allowed = if N == 4 {
                1
            } else {
                u32::from(allowed) >> self.directions[i] as u8
            };
            let is_open = (from + self.offsets[i]).bit_in(self.unmarked) & is_allowed;
            first = select_unpredictable(is_open == 1, from + self.offsets[i], first);
            open = 2 * open + is_open;
        }
        Neighbours {
            // Keeps the compiler from putting off the choice, on which the next step waits.
            first: black_box(first),
            direction: self.directions[open.trailing_zeros() as usize % N],
            open,
        }
    }
}
