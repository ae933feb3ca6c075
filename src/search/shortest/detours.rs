//! A shortest path with few detours, for four moves and one end (Hadlock's form of A*).
//!
//! Every move goes either towards the end or away from it, so the shortest path is the one with
//! the fewest moves away. Round `n` marks what can be reached with `n` such moves. In open country
//! a few rounds do, and most of the grid is never touched. A true maze takes thousands of rounds,
//! and breadth first is quicker there, so this search gives up early.

use std::mem;

use super::board::{Board, OPEN, arrival};
use crate::grid::{Cell, Direction, Event, Observer, Pos};
use crate::maze::Maze;
use crate::search::queue::Queue;

/// The rounds that it may take before it must show progress.
const FREE_DETOURS: usize = 64;

#[derive(Clone, Copy, Default)]
struct Move {
    to: Cell,
    arrival: u8,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    Reached(Cell),
    /// Everything that can be reached is marked, and the end is not.
    Unsolvable,
    /// The board is as it was, and the observer has been told nothing.
    GaveUp,
}

pub(super) fn search<O: Observer>(maze: &Maze, board: &mut Board, observer: &mut O) -> Outcome {
    let Some(end) = maze.ends.single() else {
        return Outcome::GaveUp;
    };
    let outcome = attempt(maze, end, &mut board.cells, &mut ());
    if O::WATCHING || outcome == Outcome::GaveUp {
        board.reopen(maze, 0..maze.grid.shape().words());
    }
    if O::WATCHING && outcome != Outcome::GaveUp {
        attempt(maze, end, &mut board.cells, observer);
    }
    outcome
}

fn attempt(maze: &Maze, end: Cell, cells: &mut [u8], observer: &mut impl Observer) -> Outcome {
    let shape = maze.grid.shape();
    let goal = shape.pos(end);
    // A cell costs three times what it does breadth first.
    let mut budget = (shape.area() / 3).max(1 << 16);
    let distance = |pos: Pos| pos.row.abs_diff(goal.row) + pos.col.abs_diff(goal.col);
    let (whole, mut left) = (distance(maze.start), usize::MAX);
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

    for detours in 0.. {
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
            (budget, left) = (budget - 1, left.min(distance(pos)));
            if at == end {
                return Outcome::Reached(end);
            } else if budget == 0 {
                return Outcome::GaveUp;
            }
            if later.len() > most_waiting {
                // Most of these cells have since been reached with no detour.
                later.retain(|step: &Move| cells[step.to.index()] == OPEN);
                if later.len() > most_waiting / 2 {
                    return Outcome::GaveUp;
                }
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
        if later.len() == 0 {
            return Outcome::Unsolvable;
        }
        // In a true maze each detour gains only a few steps.
        if detours >= FREE_DETOURS + (whole - left) / 16 {
            break;
        }
        mem::swap(&mut now, &mut later);
    }
    Outcome::GaveUp
}
