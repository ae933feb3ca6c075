//! Choosing depth first's next move without a branch, which in a maze no processor could predict.

use std::array;
use std::hint::{black_box, select_unpredictable};

use super::order::Order;
use crate::grid::{Cell, Direction, Grid, Moves, Offset, Rules};

/// The `N` directions of an [`Order`], on one grid.
pub(super) struct Compass<'a, const N: usize> {
    directions: [Direction; N],
    offsets: [Offset; N],
    rules: Rules<'a>,
    minds_corners: bool,
}

/// The unmarked neighbours of a cell.
#[derive(Clone, Copy)]
pub(super) struct Ways {
    pub first: Cell,
    /// A bit for each, in order.
    open: u32,
}

impl Ways {
    #[inline(always)]
    pub fn any(self) -> bool {
        self.open != 0
    }

    #[inline(always)]
    pub fn several(self) -> bool {
        self.open & self.open.wrapping_sub(1) != 0
    }
}

impl<'a, const N: usize> Compass<'a, N> {
    #[inline(always)]
    pub fn new(grid: &'a Grid, order: Order) -> Self {
        let directions: [Direction; N] = array::from_fn(|i| order.directions()[i]);
        Self {
            directions,
            offsets: directions.map(|direction| grid.shape().offset(direction)),
            rules: Rules::new(grid, order.moves()),
            minds_corners: order.moves() == Moves::Octile,
        }
    }

    #[inline(always)]
    pub fn ways(&self, from: Cell, unmarked: &[u64]) -> Ways {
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
            let is_open = (from + self.offsets[i]).bit_in(unmarked) & is_allowed;
            first = select_unpredictable(is_open == 1, from + self.offsets[i], first);
            open = 2 * open + is_open;
        }
        // Keeps the compiler from putting off the choice, on which the next step waits.
        Ways {
            first: black_box(first),
            open,
        }
    }

    /// The direction of the first of `ways`.
    #[inline(always)]
    pub fn direction(&self, ways: Ways) -> Direction {
        self.directions[ways.open.trailing_zeros() as usize % N]
    }

    /// The cell from which a move in `direction` leads to `cell`.
    #[inline(always)]
    pub fn behind(&self, cell: Cell, direction: Direction) -> Cell {
        self.rules.step(cell, direction.reversed())
    }
}
