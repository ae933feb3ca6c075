//! The set of cells that solve a maze.

use std::ops::Range;

use crate::grid::{Cell, Plane, Pos, Shape, ones};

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

    pub fn all(cells: &Plane) -> Self {
        let (plane, last) = (cells.clone(), 64 * cells.words().len() - 1);
        Self {
            first: cells.cells().next().map_or(usize::MAX, Cell::index),
            last,
            plane,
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
        let span = self.first / 64..=self.last / 64;
        let words = self.plane.words().get(span).unwrap_or_default();
        ones(words.iter().copied()).map(|bit| Cell::at(self.first / 64 * 64 + bit))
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
