//! Shortest paths, and which search finds them.

mod both_ends;
mod octile;
mod steps;

use super::rooms::Rooms;
use crate::grid::{Moves, Observer, Solution};
use crate::maze::Maze;

pub(super) fn solve(maze: &Maze, moves: Moves, observer: &mut impl Observer) -> Solution {
    let used = maze.grid.simplest(moves);
    let mut solution = if used == Moves::Octile {
        octile::solve(maze, observer)
    } else if maze.map.terrain().is_some() {
        both_ends::solve(maze, used, observer)
    } else if let Some(rooms) = Rooms::of(maze, used).filter(|_| !maze.ends.has_pos(maze.start)) {
        rooms.solve(observer)
    } else {
        steps::solve(maze, used, observer)
    };
    solution.path.iter_mut().for_each(|path| path.moves = moves);
    solution
}
