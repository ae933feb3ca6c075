//! A grid together with the question asked of it.

use std::ops::Range;

use super::{Cell, Grid, Picture, Plane, Pos, Shape};
use crate::error::{Error, Problem};

/// A grid, a start, and the ends of which any one will do.
#[derive(Debug)]
pub struct Maze {
    pub(crate) grid: Grid,
    pub(crate) start: Pos,
    pub(crate) ends: Ends,
    pub(crate) origin: Origin,
}

/// What the input said beyond the maze itself, so that output can answer in kind.
#[derive(Debug, Default)]
pub(crate) struct Origin {
    /// The cells were not written as digits.
    pub drawn: bool,
    pub start_marker: Option<String>,
    pub end_marker: Option<String>,
    pub picture: Option<Picture>,
}

impl Maze {
    /// A maze that is solved by reaching any of `ends`.
    ///
    /// # Errors
    /// The start or an end is a wall or off the grid.
    pub fn new(grid: Grid, start: Pos, ends: impl IntoIterator<Item = Pos>) -> Result<Self, Error> {
        let mut set = Ends::none(grid.shape());
        grid.require_road("start", start)?;
        for end in ends {
            set.add(grid.require_road("end", end)?);
        }
        Ok(Self {
            grid,
            start,
            ends: set,
            origin: Origin::default(),
        })
    }

    /// The walls and roads.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Where every path begins.
    pub fn start(&self) -> Pos {
        self.start
    }

    /// The cells where a path may finish, in reading order.
    pub fn ends(&self) -> impl Iterator<Item = Pos> {
        self.ends.cells().map(|cell| self.grid.shape().pos(cell))
    }

    pub(crate) fn start_cell(&self) -> Cell {
        self.grid.shape().cell(self.start)
    }
}

impl Grid {
    pub(crate) fn require_road(&self, role: &'static str, pos: Pos) -> Result<Pos, Error> {
        if self.is_road(pos) {
            Ok(pos)
        } else if self.shape().contains(pos) {
            Err(Problem::OnWall { role, pos }.into())
        } else {
            Err(Problem::OffGrid {
                role,
                pos,
                rows: self.rows(),
                cols: self.cols(),
            }
            .into())
        }
    }
}

/// The cells that solve a maze.
#[derive(Clone, Debug)]
pub(crate) struct Ends {
    plane: Plane,
    /// The indices of the first and the last end.
    first: usize,
    last: usize,
    /// The border's exits, which stand in when no other end is given.
    pub are_exits: bool,
}

impl Ends {
    pub fn none(shape: Shape) -> Self {
        Self {
            plane: Plane::sparse(shape),
            first: usize::MAX,
            last: 0,
            are_exits: false,
        }
    }

    pub fn add(&mut self, pos: Pos) {
        let cell = self.plane.shape().cell(pos);
        self.plane.add(cell);
        self.first = self.first.min(cell.index());
        self.last = self.last.max(cell.index());
    }

    pub fn goal(&self) -> Goal<'_> {
        if self.is_empty() {
            return Goal::NOWHERE;
        }
        Goal {
            words: self.plane.words(),
            first: self.first,
            span: self.last - self.first,
        }
    }

    pub fn has_pos(&self, pos: Pos) -> bool {
        self.plane.has_pos(pos)
    }

    pub fn is_empty(&self) -> bool {
        self.first > self.last
    }

    pub fn plane(&self) -> &Plane {
        &self.plane
    }

    /// The end, if there is just one.
    pub fn single(&self) -> Option<Cell> {
        (self.first == self.last).then(|| Cell::at(self.first))
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let words = self
            .plane
            .words()
            .get(self.first / 64..=self.last / 64)
            .unwrap_or_default();
        super::ones(words.iter().copied()).map(|bit| Cell::at(self.first / 64 * 64 + bit))
    }
}

/// A quick test for the ends. Most cells lie outside their span, and so never touch the plane.
#[derive(Clone, Copy)]
pub(crate) struct Goal<'a> {
    words: &'a [u64],
    first: usize,
    span: usize,
}

impl<'a> Goal<'a> {
    pub const NOWHERE: Self = Self {
        words: &[],
        first: usize::MAX,
        span: 0,
    };

    /// These words of the plane, unless they can hold no end.
    #[inline]
    pub fn words(self, words: Range<usize>) -> Option<&'a [u64]> {
        (self.first / 64 < words.end && (self.first + self.span) / 64 >= words.start)
            .then(|| &self.words[words])
    }

    #[inline]
    pub fn has(self, cell: Cell) -> bool {
        cell.index().wrapping_sub(self.first) <= self.span && cell.bit_in(self.words) == 1
    }
}
