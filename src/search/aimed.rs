//! A shortest path with few detours, for four moves and one end (Hadlock's form of A*).
//!
//! Every move goes either towards the end or away from it, so the shortest path is the one with
//! the fewest moves away. Round `n` marks what can be reached with `n` such moves. In open country
//! a few rounds do, and most of the grid is never touched. A true maze takes thousands of rounds,
//! and breadth first is quicker there, so this search gives up early.

use std::mem;

use super::board::{Board, OPEN, arrival};
use super::queue::Queue;
use crate::grid::{Cell, Direction, Event, Maze, Moves, Observer, Pos, Solution};

#[derive(Clone, Copy, Default)]
struct Move {
    to: Cell,
    arrival: u8,
}

/// `None` if it gave up, which leaves `board` as it was and `observer` untold.
pub(super) fn solve<O: Observer>(
    maze: &Maze,
    board: &mut Board,
    observer: &mut O,
) -> Option<Solution> {
    let end = maze.ends.single()?;
    let mut arrived = search(maze, end, &mut board.cells, &mut ());
    if O::WATCHING || !arrived {
        board.reset(&maze.grid);
    }
    if O::WATCHING && arrived {
        arrived = search(maze, end, &mut board.cells, observer);
    }
    arrived.then(|| board.solution(maze, Moves::Four, Some(end)))
}

fn search(maze: &Maze, end: Cell, cells: &mut [u8], observer: &mut impl Observer) -> bool {
    let shape = maze.grid.shape();
    let goal = shape.pos(end);
    // With more than this, a true maze would have wasted a noticeable share of its time here.
    let most_detours = ((shape.rows + shape.cols) / 64).max(32);
    // Keeps the two lists to a fraction of a byte a cell.
    let most_waiting = (shape.area() / 32).max(1 << 16);
    let (mut now, mut later) = (Queue::new(), Queue::new());
    now.push_if(
        true,
        Move {
            to: maze.start_cell(),
            arrival: arrival(Direction::Up),
        },
    );

    for _ in 0..=most_detours {
        while let Some(Move {
            to: at,
            arrival: note,
        }) = now.pop_last()
        {
            if cells[at.index()] != OPEN {
                continue;
            }
            cells[at.index()] = note;
            let pos @ Pos { row, col } = shape.pos(at);
            observer.see(Event::Visit(pos));
            if at == end || later.len() > most_waiting {
                return at == end;
            }
            let towards = [
                row > goal.row,
                col < goal.col,
                row < goal.row,
                col > goal.col,
            ];
            for (direction, towards) in Direction::STRAIGHT.into_iter().zip(towards) {
                let to = at + shape.offset(direction);
                let (is_open, step) = (
                    cells[to.index()] == OPEN,
                    Move {
                        to,
                        arrival: arrival(direction),
                    },
                );
                if towards {
                    now.push_if(is_open, step)
                } else {
                    later.push_if(is_open, step)
                }
            }
        }
        mem::swap(&mut now, &mut later);
    }
    false
}
