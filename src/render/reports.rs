//! Results, with what it takes to write them.

use std::io;

use crate::grid::{Distances, Explanation, Path, Reach, Solution};
use crate::maze::{Map, Maze, Query};

/// A search's result, ready to write.
#[derive(Clone, Copy, Debug)]
pub struct Report<'a> {
    /// What to call the maze: `source` in JSON, and the title of an SVG.
    pub name: &'a str,
    /// The maze that was searched.
    pub maze: &'a Maze,
    /// What the search of that maze found.
    pub solution: &'a Solution,
    /// Adds to the text, the JSON and the pictures.
    pub explanation: Option<&'a Explanation>,
}

/// A maze's distances, ready to write.
#[derive(Clone, Copy, Debug)]
pub struct DistanceReport<'a> {
    /// What to call the maze: `source` in JSON.
    pub name: &'a str,
    /// The maze that was measured.
    pub maze: &'a Maze,
    /// The distances in that maze.
    pub distances: &'a Distances,
}

/// What can be reached in a maze, ready to write.
#[derive(Clone, Copy, Debug)]
pub struct ReachReport<'a> {
    /// What to call the maze: `source` in JSON.
    pub name: &'a str,
    /// The maze, whose ends are the cells to reach.
    pub maze: &'a Maze,
    /// What can be reached in that maze.
    pub reach: &'a Reach,
}

/// A query and its shortest path, ready to write.
#[derive(Clone, Copy, Debug)]
pub struct QueryReport<'a> {
    /// What to call the map: `source` in JSON.
    pub name: &'a str,
    /// The map that was searched.
    pub map: &'a Map,
    /// What was asked.
    pub query: Query,
    /// What was found.
    pub path: Option<&'a Path>,
}

/// Refuses a result that is not of the maze that it was given with.
pub(super) fn require_fit(fits: bool) -> io::Result<()> {
    fits.then_some(()).ok_or_else(|| {
        io::Error::new(
            io::ErrorKind::InvalidInput,
            "this result is for another maze",
        )
    })
}

impl Report<'_> {
    pub(super) fn fits(&self) -> bool {
        let Self { maze, solution, .. } = self;
        let is_inside = |pos: &_| maze.grid.shape().contains(*pos);
        solution.visited.is_within(maze.grid.road())
            && solution.path().is_none_or(|path| path.start == maze.start)
            && match self.explanation {
                Some(Explanation::Unsolvable {
                    walls_to_open,
                    closest,
                }) => walls_to_open.iter().flatten().chain(closest).all(is_inside),
                _ => true,
            }
    }
}

impl DistanceReport<'_> {
    pub(super) fn fits(&self) -> bool {
        self.distances.shape == self.maze.grid.shape()
    }
}

impl ReachReport<'_> {
    pub(super) fn fits(&self) -> bool {
        self.reach.reached.is_within(self.maze.grid.road())
    }
}
