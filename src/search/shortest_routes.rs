//! Every shortest route.
//!
//! The distances show each direction in which a shortest path enters each cell. Any choice among
//! those, made backwards from a nearest end, leads to the start, so the routes are counted off like
//! the readings of an odometer.

use super::distances::ShortestPaths;
use super::shortest::board::retrace;
use crate::grid::{Cell, Direction, Moves, Path};
use crate::maze::Maze;

pub(super) struct ShortestRoutes<'a> {
    maze: &'a Maze,
    moves: Moves,
    found: ShortestPaths,
    previous: Option<Path>,
}

impl<'a> ShortestRoutes<'a> {
    pub fn new(maze: &'a Maze, moves: Moves) -> Self {
        let mut found = ShortestPaths::new(maze.without_costs(), moves);
        found.ends.sort_unstable_by(|a, b| b.cmp(a));
        Self {
            maze,
            moves,
            found,
            previous: None,
        }
    }

    fn first_route_to(&self, cell: Cell) -> Path {
        retrace(self.maze, self.moves, cell, |cell| {
            Direction::first_of(self.found.entries(cell))
        })
    }

    /// Changes the move nearest the start that has another choice, and keeps the moves after it.
    fn after(&self, route: &Path) -> Option<Path> {
        let shape = self.maze.grid.shape();
        let mut at = self.maze.start_cell();
        for (i, &taken) in route.directions.iter().enumerate() {
            at = at + shape.offset(taken);
            let untried = self.found.entries(at) & (0xFE << taken as u8);
            if untried != 0 {
                let turn = Direction::first_of(untried);
                let mut next = self.first_route_to(at + shape.offset(turn.reversed()));
                next.directions.push(turn);
                next.directions.extend(&route.directions[i + 1..]);
                return Some(Path {
                    end: route.end,
                    ..next
                });
            }
        }
        None
    }
}

impl Iterator for ShortestRoutes<'_> {
    type Item = Path;

    fn next(&mut self) -> Option<Path> {
        let next = self.previous.take().and_then(|route| self.after(&route));
        self.previous = next.or_else(|| self.found.ends.pop().map(|end| self.first_route_to(end)));
        self.previous.clone()
    }
}
