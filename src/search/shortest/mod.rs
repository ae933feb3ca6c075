//! Shortest paths, and which search finds them.

pub(super) mod board;
mod detours;
pub(super) mod dijkstra;
mod frontier;
mod octile;

use crate::grid::{Moves, Observer, Solution};
use crate::maze::Maze;
use board::Board;
use detours::Outcome;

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
    let mut board = Board::new(maze);
    // Aiming wins by far in open country, and gives up early in a true maze.
    let can_aim = used == Moves::Four && !has_costs;
    let goal = maze.ends.goal();
    let end = match can_aim.then(|| detours::search(maze, &mut board, observer)) {
        Some(Outcome::Reached(end)) => Some(end),
        Some(Outcome::Unsolvable) => None,
        Some(Outcome::GaveUp) | None => {
            dijkstra::search(maze, used, &mut board, observer, move |cell, _| {
                goal.has(cell)
            })
        }
    };
    board.solution(maze, moves, end)
}
