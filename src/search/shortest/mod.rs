//! Shortest paths, and which search finds them.

pub(super) mod board;
pub(super) mod dijkstra;
mod frontier;
mod octile;
mod steps;

use super::rooms::Rooms;
use crate::grid::{Moves, Observer, Solution};
use crate::maze::Maze;
use board::Board;

pub(super) fn solve(maze: &Maze, moves: Moves, observer: &mut impl Observer) -> Solution {
    let has_costs = maze.map.terrain().is_some();
    // Corridors one cell wide leave no room for an octile diagonal.
    let used = if moves == Moves::Octile && !maze.grid.has_open_square() {
        Moves::Four
    } else {
        moves
    };
    if used == Moves::Octile && !has_costs {
        return octile::solve(maze, observer);
    }
    if !has_costs {
        let mut solution = match Rooms::of(maze, used).filter(|_| !maze.ends.has_pos(maze.start)) {
            Some(rooms) => rooms.solve(observer),
            None => steps::solve(maze, used, observer),
        };
        solution.path.iter_mut().for_each(|path| path.moves = moves);
        return solution;
    }
    let (mut board, goal) = (Board::new(maze), maze.ends.goal());
    let end = dijkstra::search(maze, used, &mut board, observer, move |cell, _| {
        goal.has(cell)
    });
    board.solution(maze, moves, end)
}
