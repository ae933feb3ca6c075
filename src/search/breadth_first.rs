//! Breadth-first search: a shortest path where every move costs the same.
//!
//! Cells leave the queue in order of their distance from the start, so the first end to leave it is
//! a nearest one.

use std::hint::select_unpredictable;

use super::board::{Board, OPEN, arrival};
use super::queue::Queue;
use crate::grid::{Cell, Direction, Event, Moves, Observer, Solution};
use crate::maze::Maze;

pub(super) fn solve(
    maze: &Maze,
    moves: Moves,
    board: &mut Board,
    observer: &mut impl Observer,
) -> Solution {
    let end = match moves {
        Moves::Four => search(maze, Direction::STRAIGHT, &mut board.cells, observer),
        _ => search(maze, Direction::ALL, &mut board.cells, observer),
    };
    board.solution(maze, moves, end)
}

#[inline(never)]
fn search<const N: usize, O: Observer>(
    maze: &Maze,
    directions: [Direction; N],
    cells: &mut [u8],
    observer: &mut O,
) -> Option<Cell> {
    let (shape, goal) = (maze.grid.shape(), maze.ends.goal());
    let offsets = directions.map(|direction| shape.offset(direction));
    let mut queue = Queue::new();
    queue.push_if(true, maze.start_cell());
    cells[maze.start_cell().index()] = arrival(Direction::Up);
    observer.see(Event::Visit(maze.start));

    loop {
        let at = queue.pop_first()?;
        if goal.has(at) {
            return Some(at);
        }
        queue.push_some::<N>(|i| {
            let next = at + offsets[i];
            let cell = &mut cells[next.index()];
            let is_open = *cell == OPEN;
            *cell = select_unpredictable(is_open, arrival(directions[i]), *cell);
            if O::WATCHING && is_open {
                observer.see(Event::Visit(shape.pos(next)));
            }
            (is_open, next)
        });
    }
}
