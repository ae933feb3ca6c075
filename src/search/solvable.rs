//! Whether a maze can be solved, with no path to show for it.

use super::depth_first::DepthFirst;
use super::{Order, twigs};
use crate::grid::{Direction, Moves, Plane, Pos};
use crate::maze::Maze;

/// Whether any end can be reached: quicker than [`solve`](crate::solve), since any path will do.
pub fn is_solvable(maze: &Maze, moves: Moves) -> bool {
    let (moves, mut unmarked) = (moves.for_reach(), maze.grid.road().clone());
    if is_reached_greedily(maze, &mut unmarked) {
        return true;
    }
    twigs::discard(maze, moves, &mut unmarked);
    let mut search = DepthFirst::new(&maze.grid, Order::clockwise(moves));
    search
        .run(&mut unmarked, maze.start_cell(), maze.ends.goal(), &mut ())
        .is_some()
}

/// Heads for an end for as long as that makes progress, which in open country is all the way.
/// If it gives up, `unmarked` is as it was.
fn is_reached_greedily(maze: &Maze, unmarked: &mut Plane) -> bool {
    /// The cells that it may visit for each step that it has come closer.
    const PATIENCE: usize = 24;
    let (shape, goal, Some(end)) = (maze.grid.shape(), maze.ends.goal(), maze.ends().next()) else {
        return false;
    };
    let distance = |pos: Pos| pos.row.abs_diff(end.row) + pos.col.abs_diff(end.col);
    let (mut stack, mut marked, mut nearest) =
        (vec![maze.start_cell()], Vec::new(), distance(maze.start));
    // It never spends more than a small part of what the full search might.
    let (mut budget, most) = (shape.area() / 2048, shape.area() / 64);
    while let Some(at) = stack.pop().filter(|_| marked.len() < budget.min(most)) {
        if goal.has(at) {
            return true;
        } else if !unmarked.has(at) {
            continue;
        }
        unmarked.remove(at);
        marked.push(at);
        let pos = shape.pos(at);
        budget += PATIENCE * nearest.saturating_sub(distance(pos));
        nearest = nearest.min(distance(pos));
        let down = if pos.row < end.row {
            Direction::Down
        } else {
            Direction::Up
        };
        let across = if pos.col < end.col {
            Direction::Right
        } else {
            Direction::Left
        };
        let [best, second] = if pos.row.abs_diff(end.row) > pos.col.abs_diff(end.col) {
            [down, across]
        } else {
            [across, down]
        };
        let worst_first = [best.reversed(), second.reversed(), second, best];
        stack.extend(
            worst_first
                .map(|it| at + shape.offset(it))
                .into_iter()
                .filter(|&it| unmarked.has(it)),
        );
    }
    marked.into_iter().for_each(|cell| unmarked.add(cell));
    false
}
