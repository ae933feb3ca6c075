//! Which moves a cell allows.

use super::{Cell, Direction, Grid, Moves, Offset};

/// A grid and a kind of move. Sets of directions have a bit for each, clockwise from up.
#[derive(Clone, Copy)]
pub(crate) struct Rules<'a> {
    road: &'a [u64],
    offsets: [Offset; 8],
    moves: Moves,
}

impl<'a> Rules<'a> {
    #[inline]
    pub fn new(grid: &'a Grid, moves: Moves) -> Self {
        Self {
            road: grid.road().words(),
            offsets: Direction::ALL.map(|it| grid.shape().offset(it)),
            moves,
        }
    }

    #[inline]
    pub fn step(&self, from: Cell, direction: Direction) -> Cell {
        from + self.offsets[direction as usize]
    }

    /// The directions in which there is road beside `cell`.
    #[inline]
    pub fn road_around(&self, cell: Cell) -> u8 {
        self.offsets.iter().rev().fold(0, |bits, &offset| {
            2 * bits + (cell + offset).bit_in(self.road) as u8
        })
    }

    /// The directions in which a cell may be left, given the road `around` it.
    #[inline]
    pub fn allowed(&self, around: u8) -> u8 {
        const STRAIGHT: u8 = 0b0101_0101;
        match self.moves {
            Moves::Four => around & STRAIGHT,
            Moves::Eight => around,
            // A diagonal needs road on both sides of it.
            Moves::Octile => around & (STRAIGHT | around.rotate_left(1) & around.rotate_right(1)),
        }
    }

    pub fn allows(&self, from: Cell, direction: Direction) -> bool {
        self.allowed(self.road_around(from)) >> direction as u8 & 1 == 1
    }
}
