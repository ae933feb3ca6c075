//! Choosing depth first's next move without a branch, which in a maze no processor could predict.

use std::array;
use std::hint::select_unpredictable;

use super::Order;
use crate::grid::{Cell, Direction, Grid, Moves, Offset, Rules};

/// The `N` directions of an [`Order`], on one grid.
pub(super) struct Compass<'a, const N: usize> {
    directions: [Direction; N],
    offsets: [Offset; N],
    rules: Rules<'a>,
    minds_corners: bool,
}

/// The first unmarked neighbour of a cell.
pub(super) struct Way {
    pub to: Cell,
    pub direction: Direction,
    /// There is another as well.
    pub is_fork: bool,
}

impl<'a, const N: usize> Compass<'a, N> {
    #[inline(always)]
    pub fn new(grid: &'a Grid, order: Order) -> Self {
        let directions: [Direction; N] = array::from_fn(|i| order.directions()[i]);
        Self {
            directions,
            offsets: directions.map(|direction| grid.shape().offset(direction)),
            rules: Rules::new(grid, order.moves()),
            minds_corners: N == 8 && order.moves() == Moves::Octile,
        }
    }

    #[inline(always)]
    pub fn first_way(&self, from: Cell, unmarked: &[u64]) -> Option<Way> {
        let allowed = if self.minds_corners {
            self.rules.allowed(self.rules.road_around(from))
        } else {
            u8::MAX
        };
        // Go through all of them, last to first, and note a bit for each that is open.
        let (mut to, mut open) = (from + self.offsets[N - 1], 0_u32);
        for i in (0..N).rev() {
            let neighbour = from + self.offsets[i];
            let is_allowed = N == 4 || allowed >> self.directions[i] as u8 & 1 == 1;
            let is_open = neighbour.bit_in(unmarked) & u32::from(is_allowed);
            to = select_unpredictable(is_open == 1, neighbour, to);
            open = 2 * open + is_open;
        }
        (open != 0).then(|| Way {
            to,
            direction: self.directions[open.trailing_zeros() as usize % N],
            is_fork: open & (open - 1) != 0,
        })
    }

    /// The cell from which a move in `direction` leads to `cell`.
    #[inline(always)]
    pub fn behind(&self, cell: Cell, direction: Direction) -> Cell {
        self.rules.step(cell, direction.reversed())
    }
}
