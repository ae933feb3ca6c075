//! The sides of a grid, and the openings in its outer wall.

use std::ops::Range;
use std::sync::Arc;

use super::{Pos, Shape};

/// One edge of a grid, as a line of cells. A corner cell lies on two of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Side {
    first: Pos,
    runs_down: bool,
    pub len: usize,
}

impl Side {
    pub fn all(shape: Shape) -> [Self; 4] {
        let across = |row| Self {
            first: Pos::new(row, 0),
            runs_down: false,
            len: shape.cols,
        };
        let down = |col| Self {
            first: Pos::new(0, col),
            runs_down: true,
            len: shape.rows,
        };
        [
            across(0),
            down(0),
            down(shape.cols - 1),
            across(shape.rows - 1),
        ]
    }

    /// Each cell of the border, once.
    pub fn border(shape: Shape) -> impl Iterator<Item = Pos> {
        let [top, left, right, bottom] = Self::all(shape);
        let inner = |side: Self| (1..side.len - 1).map(move |along| side.pos(along));
        let (has_bottom, has_right) = (shape.rows > 1, shape.cols > 1);
        let across = top
            .positions()
            .chain(bottom.positions().filter(move |_| has_bottom));
        across
            .chain(inner(left))
            .chain(inner(right).filter(move |_| has_right))
    }

    /// Whether two thirds of the border are wall, which is what makes an outer wall.
    pub fn is_outer_wall(shape: Shape, is_wall: impl Fn(Pos) -> bool) -> bool {
        Self::border(shape)
            .map(|pos| if is_wall(pos) { 1_isize } else { -2 })
            .sum::<isize>()
            >= 0
    }

    #[inline]
    pub fn pos(self, along: usize) -> Pos {
        let Pos { row, col } = self.first;
        if self.runs_down {
            Pos::new(along, col)
        } else {
            Pos::new(row, along)
        }
    }

    /// How far along this side `pos` lies, if it lies on it.
    pub fn find(self, pos: Pos) -> Option<usize> {
        let along = if self.runs_down { pos.row } else { pos.col };
        (self.pos(along) == pos).then_some(along)
    }

    pub fn positions(self) -> impl Iterator<Item = Pos> {
        (0..self.len).map(move |along| self.pos(along))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Opening {
    /// An unbroken run of road along one side.
    Run { side: Side, span: Range<usize> },
    /// A gap in the outline of a picture's walls, with its cells in reading order.
    Gap { cells: Arc<[Pos]>, middle: Pos },
}

impl Opening {
    fn len(&self) -> usize {
        match self {
            Self::Run { span, .. } => span.len(),
            Self::Gap { cells, .. } => cells.len(),
        }
    }

    fn nth(&self, n: usize) -> Pos {
        match self {
            Self::Run { side, span } => side.pos(span.start + n),
            Self::Gap { cells, .. } => cells[n],
        }
    }

    pub fn first(&self) -> Pos {
        self.nth(0)
    }

    /// The middle cell, rounded up and left.
    pub fn middle(&self) -> Pos {
        match self {
            Self::Run { span, .. } => self.nth((span.len() - 1) / 2),
            Self::Gap { middle, .. } => *middle,
        }
    }

    pub fn holds(&self, pos: Pos) -> bool {
        match self {
            Self::Run { side, span } => side.find(pos).is_some_and(|along| span.contains(&along)),
            Self::Gap { cells, .. } => cells.binary_search(&pos).is_ok(),
        }
    }

    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<> {
        let opening = self.clone();
        (0..self.len()).map(move |n| opening.nth(n))
    }
}
