//! Results, with what it takes to write them.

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
