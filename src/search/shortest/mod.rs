//! Shortest paths, and which search finds them.

mod both_ends;
mod cell_by_cell;
mod octile;
mod steps;

use super::rooms::{self, Rooms};
use crate::grid::{Moves, Observer, Solution};
use crate::maze::Maze;

/// A maze of fewer cells is searched in the time that it takes to make tiles or rooms of it.
const SMALL: usize = 512;

pub(super) fn solve(maze: &Maze, moves: Moves, observer: &mut impl Observer) -> Solution {
    let (used, is_small) = (maze.grid.simplest(moves), maze.grid.shape().area() < SMALL);
    let mut solution = if used == Moves::Octile {
        octile::solve(maze, observer)
    } else if maze.map.terrain().is_some() {
        both_ends::solve(maze, used, observer)
    } else if used == Moves::Eight && (is_small || rooms::is_narrow(maze)) {
        cell_by_cell::solve::<8, _>(maze, used, observer)
    } else if used == Moves::Four && (is_small || maze.ends.has_pos(maze.start)) {
        cell_by_cell::solve::<4, _>(maze, used, observer)
    } else if let Some(rooms) = Rooms::of(maze, used) {
        rooms.solve(observer)
    } else {
        steps::solve(maze, used, observer)
    };
    solution.path.iter_mut().for_each(|path| path.moves = moves);
    solution
}
