//! Openings: unbroken runs of road along one side of the grid.

use std::iter;
use std::ops::Range;

use super::{Grid, Notation, Pos, Shape};

/// One edge of a grid, as a line of cells. A corner cell lies on two of them.
#[derive(Clone, Copy, Debug)]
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

#[derive(Clone, Debug)]
pub(crate) struct Opening {
    side: Side,
    span: Range<usize>,
}

impl Opening {
    /// A message names no more than this many.
    pub const MOST_LISTED: usize = 8;

    pub fn first(&self) -> Pos {
        self.side.pos(self.span.start)
    }

    pub fn last(&self) -> Pos {
        self.side.pos(self.span.end - 1)
    }

    /// The middle cell, rounded up and left.
    pub fn middle(&self) -> Pos {
        self.side.pos(self.span.start.midpoint(self.span.end - 1))
    }

    pub fn holds(&self, pos: Pos) -> bool {
        self.side
            .find(pos)
            .is_some_and(|along| self.span.contains(&along))
    }

    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<> {
        let side = self.side;
        self.span.clone().map(move |along| side.pos(along))
    }
}

impl Grid {
    pub(crate) fn openings(&self) -> impl Iterator<Item = Opening> {
        Side::all(self.shape()).into_iter().flat_map(move |side| {
            let is_road = move |along: &usize| self.is_road(side.pos(*along));
            let mut end = 0;
            iter::from_fn(move || {
                let start = (end..side.len).find(is_road)?;
                end = (start..side.len)
                    .find(|along| !is_road(along))
                    .unwrap_or(side.len);
                Some(Opening {
                    side,
                    span: start..end,
                })
            })
        })
    }

    pub(crate) fn has_outer_wall(&self) -> bool {
        Side::is_outer_wall(self.shape(), |pos| !self.is_road(pos))
    }

    /// The openings in words, for a message.
    pub(crate) fn list_openings(&self, notation: Notation) -> String {
        let mut first: Vec<Opening> = self.openings().take(Opening::MOST_LISTED).collect();
        first.sort_by_key(Opening::first);
        let words = |opening: &Opening| match [opening.first(), opening.last()]
            .map(|pos| notation.write(pos))
        {
            [first, last] if first == last => first.to_string(),
            [first, last] => format!("{first} to {last}"),
        };
        let listed = first.iter().map(words).collect::<Vec<_>>().join(", ");
        match self.openings().count() {
            0 => "no opening".into(),
            1 => format!("one opening, {listed}"),
            count @ ..=Opening::MOST_LISTED => format!("{count} openings: {listed}"),
            count => format!("{count} openings, among them {listed}"),
        }
    }

    /// The cells of every opening that `start` does not stand in.
    pub(crate) fn exits(&self, start: Pos) -> impl Iterator<Item = Pos> {
        let others = self.openings().filter(move |opening| !opening.holds(start));
        others.flat_map(|opening| opening.positions())
    }
}
