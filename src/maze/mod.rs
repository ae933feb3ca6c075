//! A grid together with the question asked of it.

mod ends;
pub(crate) mod settle;
pub(crate) mod symbols;

pub(crate) use ends::{Ends, Goal};

use crate::error::{Error, Problem};
use crate::grid::{Cell, Grid, Picture, Pos};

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
