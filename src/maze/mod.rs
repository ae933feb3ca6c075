//! A [`Map`] is what a file holds, and a [`Maze`] is one question about it.

pub(crate) mod defaults;
mod ends;
pub(crate) mod map;
mod markers;
pub(crate) mod notes;
mod picture;
mod places;
mod query;
mod settle;
pub(crate) mod spelling;
pub(crate) mod table;

pub(crate) use ends::Ends;
pub use map::Map;
pub(crate) use query::KnownPlaces;
pub use query::Query;

use crate::error::Error;
use crate::grid::{Cell, Grid, Notation, Pos};
use crate::place::Role;

/// A map, a start, and the ends of which any one will do.
#[derive(Clone, Debug)]
pub struct Maze {
    pub(crate) map: Map,
    /// The map's grid, unless the choice of ends has opened or closed some cells.
    pub(crate) grid: Grid,
    pub(crate) start: Pos,
    /// Every cell that holds the start's symbol, where distances are measured from the nearest.
    pub(crate) starts: Option<Ends>,
    pub(crate) ends: Ends,
    /// The symbols that mark the start and the end, for the verdict.
    pub(crate) start_marker: Option<String>,
    pub(crate) end_marker: Option<String>,
}

impl Maze {
    /// A maze that is solved by reaching any of `ends`.
    ///
    /// # Errors
    /// The start or an end is a wall or off the grid.
    pub fn new(
        map: impl Into<Map>,
        start: Pos,
        ends: impl IntoIterator<Item = Pos>,
    ) -> Result<Self, Error> {
        let map = map.into();
        let start = map.road_cell(Role::Start, start)?;
        let mut set = Ends::none(map.grid.shape());
        for end in ends {
            set.add(map.road_cell(Role::End, end)?);
        }
        Ok(Self {
            grid: map.grid.clone(),
            map,
            start,
            starts: None,
            ends: set,
            start_marker: None,
            end_marker: None,
        })
    }

    /// The map that this is a question about.
    pub fn map(&self) -> &Map {
        &self.map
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

    pub(crate) fn start_cells(&self) -> impl Iterator<Item = Cell> {
        let (first, all) = (self.start_cell(), self.starts.iter().flat_map(Ends::cells));
        std::iter::once(first).chain(all.filter(move |&it| it != first))
    }

    pub(crate) fn without_costs(&self) -> Self {
        let mut maze = self.clone();
        maze.map.terrain = None;
        maze
    }

    pub(crate) fn notation(&self) -> Notation {
        self.map.notation
    }
}
