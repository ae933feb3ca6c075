//! A* search: shortest paths for octile moves.
//!
//! Cells are settled in order of their *estimate*: the cost from the start plus the cost from there
//! to the ends' bounding box if there were no walls. One move raises the estimate by one of a
//! handful of amounts, so a plain queue for each amount stays sorted, and no heap is needed.

use std::collections::VecDeque;

use super::board::{Board, OPEN, arrival};
use crate::grid::{Cell, Cost, Direction, Event, Moves, Observer, Pos, Rules, Solution};
use crate::maze::Maze;

pub(super) fn solve(maze: &Maze, observer: &mut impl Observer) -> Solution {
    let (grid, shape, moves) = (&maze.grid, maze.grid.shape(), Moves::Octile);
    let (target, goal) = (Target::around(maze), maze.ends.goal());
    let (rules, start, mut board) = (Rules::new(grid, moves), maze.start_cell(), Board::new(maze));
    let (cells, mut frontier) = (&mut *board.cells, Frontier::default());
    frontier.now.push(Move {
        to: start,
        direction: Direction::Up,
    });

    let end = loop {
        let Some(Move { to: at, direction }) = frontier.now.pop() else {
            if frontier.advance() {
                continue;
            } else {
                break None;
            }
        };
        if cells[at.index()] != OPEN {
            continue;
        }
        cells[at.index()] = arrival(direction);
        let pos = shape.pos(at);
        observer.see(Event::Visit(pos));
        if goal.has(at) {
            break Some(at);
        }

        let around = rules.road_around(at);
        let mut onward = rules.allowed(around)
            & if at == start {
                u8::MAX
            } else {
                needed(direction, around)
            };
        let remaining = target.distance(pos);
        while onward != 0 {
            let direction = Direction::first_of(onward);
            onward &= onward - 1;
            let to = rules.step(at, direction);
            if cells[to.index()] == OPEN {
                let rise = moves.cost(direction) + target.distance(pos.step(direction)) - remaining;
                frontier.push(rise, Move { to, direction });
            }
        }
    };
    board.solution(maze, moves, end)
}

/// The octile moves worth making after entering by `direction`, as in jump point search. Some
/// shortest path takes each diagonal as early as it can, and so turns aside only round a corner.
#[inline]
fn needed(direction: Direction, around: u8) -> u8 {
    // Seen as if entering upwards.
    let road = around.rotate_right(direction as u32);
    let right = if road & 1 << Direction::DownRight as u8 == 0 {
        0b0000_0110
    } else {
        0
    };
    let left = if road & 1 << Direction::DownLeft as u8 == 0 {
        0b1100_0000
    } else {
        0
    };
    let onward: u8 = if direction.is_diagonal() {
        0b1000_0011
    } else {
        1 | right | left
    };
    onward.rotate_left(direction as u32)
}

/// The smallest rectangle that holds every end.
struct Target {
    first: Pos,
    last: Pos,
}

impl Target {
    fn around(maze: &Maze) -> Self {
        let any = maze.ends().next().unwrap_or(maze.start);
        let (mut first, mut last) = (any, any);
        for end in maze.ends() {
            first.col = first.col.min(end.col);
            last = Pos::new(end.row, last.col.max(end.col));
        }
        Self { first, last }
    }

    #[inline]
    fn distance(&self, from: Pos) -> Cost {
        let gap =
            |at: usize, first: usize, last| first.saturating_sub(at) + at.saturating_sub(last);
        Moves::Octile.open_cost(
            gap(from.row, self.first.row, self.last.row),
            gap(from.col, self.first.col, self.last.col),
        )
    }
}

#[derive(Clone, Copy)]
struct Move {
    to: Cell,
    direction: Direction,
}

struct Waiting {
    estimate: Cost,
    step: Move,
}

/// The moves that each raised the estimate by `rise`.
struct Lane {
    rise: Cost,
    waiting: VecDeque<Waiting>,
}

/// The moves not yet made.
#[derive(Default)]
struct Frontier {
    estimate: Cost,
    /// Those with the lowest estimate. Taking the latest first heads straight for the end.
    now: Vec<Move>,
    lanes: Vec<Lane>,
}

impl Frontier {
    #[inline]
    fn push(&mut self, rise: Cost, step: Move) {
        let waiting = Waiting {
            estimate: self.estimate + rise,
            step,
        };
        if rise == 0 {
            self.now.push(step);
        } else if let Some(lane) = self.lanes.iter_mut().find(|lane| lane.rise == rise) {
            lane.waiting.push_back(waiting);
        } else {
            self.lanes.push(Lane {
                rise,
                waiting: VecDeque::from([waiting]),
            });
        }
    }

    /// Refills `now` with the moves of the next estimate. False if none are left.
    #[inline]
    fn advance(&mut self) -> bool {
        let heads = self.lanes.iter().filter_map(|lane| lane.waiting.front());
        let Some(lowest) = heads.map(|head| head.estimate).min() else {
            return false;
        };
        self.estimate = lowest;
        for Lane { waiting, .. } in &mut self.lanes {
            while let Some(head) = waiting.front().filter(|head| head.estimate == lowest) {
                self.now.push(head.step);
                waiting.pop_front();
            }
        }
        true
    }
}
