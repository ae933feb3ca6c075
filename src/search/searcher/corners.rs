//! The cells at which a shortest path may have to bend, and which of them a cell can see.
//!
//! ```text
//! c . . c      A corner is a road cell with a wall diagonally beside it,
//! . # # .      and road on both sides of that wall.
//! c . . c
//! ```
//!
//! These are the subgoals of Uras, Koenig and Hernández, "Subgoal Graphs for Optimal Pathfinding in
//! Eight-Neighbor Grids" (2013). A path that is taut round them is shortest for four moves too.

use super::numbering::Numbering;
use crate::grid::Direction::{self, *};
use crate::grid::{Cell, Grid, Pos, ones};

const DIAGONALS: [Direction; 4] = [UpRight, DownRight, DownLeft, UpLeft];

pub(super) struct Corners {
    grid: Grid,
    pub numbers: Numbering,
    /// A bit for each wall and corner, which ends a view along a row.
    row_stops: Vec<u64>,
    /// The same, column by column, without the walls that lie behind others.
    column_stops: Vec<u64>,
}

impl Corners {
    pub fn find(grid: &Grid) -> Numbering {
        let road = grid.road();
        let corners = road.words().iter().enumerate().map(|(i, word)| {
            let corner = |way: Direction| {
                road.beside(i, way.turned(7)) & road.beside(i, way.turned(1)) & !road.beside(i, way)
            };
            word & DIAGONALS.into_iter().fold(0, |any, way| any | corner(way))
        });
        Numbering::new(corners.collect())
    }

    pub fn new(grid: &Grid, numbers: Numbering) -> Self {
        let (road, shape) = (grid.road(), grid.shape());
        let words = || road.words().iter().zip(&numbers.words);
        let row_stops = words().map(|(road, corners)| !road | corners).collect();
        let mut column_stops = vec![0; shape.words()];
        let stops = words().enumerate().map(|(i, (word, corners))| {
            corners | !word & (road.beside(i, Up) | road.beside(i, Down))
        });
        for index in ones(stops) {
            // In padded rows, and without the column of padding that begins each.
            let (row, col) = ((index - 1) / shape.stride(), (index - 1) % shape.stride());
            Cell::at(col * (shape.rows + 2) + row).add_to(&mut column_stops);
        }
        Self {
            grid: grid.clone(),
            numbers,
            row_stops,
            column_stops,
        }
    }

    pub fn positions(&self) -> impl Iterator<Item = Pos> {
        ones(self.numbers.words.iter().copied()).map(|index| self.grid.shape().pos(Cell::at(index)))
    }

    #[inline(always)]
    pub fn at(&self, pos: Pos) -> Option<u32> {
        self.numbers.get(self.grid.shape().cell(pos))
    }

    /// Tells `found` of each corner that `from` sees with no other between. Diagonals and then
    /// straight moves lead there.
    #[inline(always)]
    pub fn seen_from(&self, from: Pos, mut found: impl FnMut(u32, Pos)) {
        let views = [
            self.view(from, Up),
            self.view(from, Right),
            self.view(from, Down),
            self.view(from, Left),
        ];
        for (way, view) in Direction::STRAIGHT.into_iter().zip(views) {
            self.look(from.moved(way, view), &mut found);
        }
        // Written out, so that each is compiled for its own direction.
        self.sweep(from, UpRight, [views[0], views[1]], &mut found);
        self.sweep(from, DownRight, [views[1], views[2]], &mut found);
        self.sweep(from, DownLeft, [views[2], views[3]], &mut found);
        self.sweep(from, UpLeft, [views[3], views[0]], &mut found);
    }

    /// Walks along a diagonal and looks to both sides, each time less far than the last stop seen.
    #[inline(always)]
    fn sweep(
        &self,
        mut at: Pos,
        way: Direction,
        mut limits: [usize; 2],
        found: &mut impl FnMut(u32, Pos),
    ) {
        let (shape, road) = (self.grid.shape(), self.grid.road().words());
        let (sides, mut cell) = ([way.turned(7), way.turned(1)], shape.cell(at));
        let is_road = |cell: Cell, direction| (cell + shape.offset(direction)).bit_in(road);
        while is_road(cell, way) & is_road(cell, sides[0]) & is_road(cell, sides[1]) == 1 {
            (at, cell) = (at.step(way), cell + shape.offset(way));
            if let Some(corner) = self.numbers.get(cell) {
                return found(corner, at);
            }
            for i in 0..2 {
                let view = self.view(at, sides[i]);
                if view < limits[i] {
                    self.look(at.moved(sides[i], view), found);
                    limits[i] = view;
                }
            }
        }
    }

    #[inline(always)]
    fn look(&self, pos: Pos, found: &mut impl FnMut(u32, Pos)) {
        if self.grid.shape().contains(pos)
            && let Some(corner) = self.at(pos)
        {
            found(corner, pos);
        }
    }

    /// The steps from `pos` to the next wall or corner, in a straight `direction`.
    #[inline(always)]
    fn view(&self, pos: Pos, direction: Direction) -> usize {
        let shape = self.grid.shape();
        let (in_row, in_column) = (
            shape.cell(pos).index(),
            pos.col * (shape.rows + 2) + pos.row + 1,
        );
        match direction {
            Right => gap_after(&self.row_stops, in_row),
            Left => gap_before(&self.row_stops, in_row),
            Down => gap_after(&self.column_stops, in_column),
            _ => gap_before(&self.column_stops, in_column),
        }
    }

    /// Whether diagonals and then straight moves lead from `from` to `to`.
    pub fn is_clear(&self, from: Pos, to: Pos) -> bool {
        let (shape, road) = (self.grid.shape(), self.grid.road().words());
        let mut at = shape.cell(from);
        Stretch::between(from, to)
            .into_iter()
            .all(|Stretch { way, steps }| {
                let turn = usize::from(way.is_diagonal());
                let needed =
                    [way, way.turned(turn), way.turned(8 - turn)].map(|it| shape.offset(it));
                (0..steps).all(|_| {
                    let is_allowed = needed.iter().all(|&offset| (at + offset).bit_in(road) == 1);
                    at = at + needed[0];
                    is_allowed
                })
            })
    }
}

/// Moves in one direction.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub way: Direction,
    pub steps: usize,
}

impl Stretch {
    /// The diagonal moves from one place towards another, and the straight ones that finish the trip.
    #[inline]
    pub fn between(from: Pos, to: Pos) -> [Self; 2] {
        let (down, across) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
        let (is_down, is_right) = (to.row > from.row, to.col > from.col);
        let diagonal = DIAGONALS[[[3, 0], [2, 1]][usize::from(is_down)][usize::from(is_right)]];
        let straight = Direction::STRAIGHT[if down > across {
            2 * usize::from(is_down)
        } else {
            3 - 2 * usize::from(is_right)
        }];
        [
            Self {
                way: diagonal,
                steps: down.min(across),
            },
            Self {
                way: straight,
                steps: down.abs_diff(across),
            },
        ]
    }
}

/// How far the next set bit is after `index`.
#[inline(always)]
fn gap_after(words: &[u64], index: usize) -> usize {
    let (mut i, mut word) = (
        index / 64,
        words[index / 64] & u64::MAX << 1 << (index % 64),
    );
    while word == 0 {
        i += 1;
        word = words[i];
    }
    64 * i + word.trailing_zeros() as usize - index
}

#[inline(always)]
fn gap_before(words: &[u64], index: usize) -> usize {
    let (mut i, mut word) = (index / 64, words[index / 64] & !(u64::MAX << (index % 64)));
    while word == 0 {
        i -= 1;
        word = words[i];
    }
    index - (64 * i + word.ilog2() as usize)
}
