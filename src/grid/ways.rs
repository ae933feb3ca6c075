//! Moving all of a tile's cells at once.

use super::tiled::{SIDE, columns_before};
use super::{Moves, TileCells, Tiling};

const FIRST_COLUMN: u64 = columns_before(1);
const LAST_COLUMN: u64 = !columns_before(SIDE - 1);

/// For each straight direction, the cells of a tile that may be left that way.
#[derive(Clone, Copy)]
pub(crate) struct Ways {
    pub up: u64,
    pub right: u64,
    pub down: u64,
    pub left: u64,
    /// Only where all four are the same: those cells may then be left diagonally too.
    pub has_diagonals: bool,
}

impl Ways {
    /// Every way out of `cells` by four or eight `moves`.
    #[inline(always)]
    pub fn out_of(cells: u64, moves: Moves) -> Self {
        Self {
            up: cells,
            right: cells,
            down: cells,
            left: cells,
            has_diagonals: moves == Moves::Eight,
        }
    }

    #[inline(always)]
    pub fn all(moves: Moves) -> Self {
        Self::out_of(u64::MAX, moves)
    }

    /// The moves that these ways leave out.
    #[inline(always)]
    pub fn others(self) -> Self {
        Self {
            up: !self.up,
            right: !self.right,
            down: !self.down,
            left: !self.left,
            ..self
        }
    }

    /// Where one move from `cells` leads within their tile.
    #[inline(always)]
    pub fn within(self, cells: u64) -> u64 {
        let (right, left) = (self.right & !LAST_COLUMN, self.left & !FIRST_COLUMN);
        let across = |cells: u64| (cells & right) << 1 | (cells & left) >> 1;
        let upright = |cells: u64| (cells & self.up) >> SIDE | (cells & self.down) << SIDE;
        let diagonals = across(cells & self.up) >> SIDE | across(cells & self.down) << SIDE;
        across(cells) | upright(cells) | if self.has_diagonals { diagonals } else { 0 }
    }

    /// All of a tile's `open` cells that can be reached from `wet` without leaving it.
    #[inline(always)]
    pub fn filled(self, mut wet: u64, open: u64) -> u64 {
        // The cells that can be entered by each move.
        let (right, left) = (
            (self.right & !LAST_COLUMN) << 1 & open,
            (self.left & !FIRST_COLUMN) >> 1 & open,
        );
        let (down, up) = (self.down << SIDE & open, self.up >> SIDE & open);
        let two_moves = |wet: u64, by: usize, on: u64, back: u64| {
            let one = wet << by & on | wet >> by & back;
            wet | one | wet << (2 * by) & (on & on << by) | wet >> (2 * by) & (back & back >> by)
        };
        loop {
            // A mispredicted test would cost more than the second turn does.
            for _ in 0..2 {
                wet = two_moves(two_moves(wet, 1, right, left), SIDE, down, up);
            }
            let more = self.within(wet) & open & !wet;
            if more == 0 {
                return wet;
            }
            wet |= more;
        }
    }

    /// Where one move from `from` leads in the tiles above, to the left, below and to the right.
    #[inline(always)]
    pub fn sides(self, from: TileCells, Tiling { stride }: Tiling) -> [TileCells; 4] {
        let TileCells { tile, cells } = from;
        let mut rows = [(cells & self.up) << 56, (cells & self.down) >> 56];
        let mut left = (cells & self.left & FIRST_COLUMN) << 7;
        let mut right = (cells & self.right & LAST_COLUMN) >> 7;
        if self.has_diagonals {
            rows = rows.map(|it| it | (it & !LAST_COLUMN) << 1 | (it & !FIRST_COLUMN) >> 1);
            [left, right] = [left, right].map(|it| it | it << SIDE | it >> SIDE);
        }
        let at = |tile, cells| TileCells { tile, cells };
        [
            at(tile - stride, rows[0]),
            at(tile - 1, left),
            at(tile + stride, rows[1]),
            at(tile + 1, right),
        ]
    }

    /// The same for the tiles at its corners, unless it leads into none.
    #[inline(always)]
    pub fn corners(self, from: TileCells, Tiling { stride }: Tiling) -> Option<[TileCells; 4]> {
        let (cells, above, below) = (from.cells & self.up, from.tile - stride, from.tile + stride);
        let at = |tile, bit: u32| TileCells {
            tile,
            cells: (cells >> bit & 1) << (63 - bit),
        };
        let corners = [
            at(above - 1, 0),
            at(above + 1, 7),
            at(below - 1, 56),
            at(below + 1, 63),
        ];
        (self.has_diagonals && cells & 0x8100_0000_0000_0081 != 0).then_some(corners)
    }
}
