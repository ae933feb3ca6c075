//! A* search: shortest paths for any kind of move.
//!
//! Cells are settled in order of their *estimate*: the cost from the start plus the cost from there
//! to the ends' bounding box if there were no walls. One move raises the estimate by one of a
//! handful of amounts, so a plain queue for each amount stays sorted, and no heap is needed.

use std::collections::VecDeque;

use super::board::retrace;
use crate::grid::{
    Buffer, Cell, Cost, Direction, Event, Moves, Observer, Plane, Pos, Rules, Solution,
};
use crate::maze::Maze;

/// Whether to find every shortest path, or stop at the first.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ties {
    Keep,
    Drop,
}

pub(super) struct Found {
    /// For each cell, a bit for every direction in which a shortest path enters it.
    pub entries: Buffer<u8>,
    /// The nearest ends.
    pub ends: Vec<Cell>,
    unsettled: Plane,
}

pub(super) fn solve(maze: &Maze, moves: Moves, observer: &mut impl Observer) -> Solution {
    let found = search(maze, moves, Ties::Drop, observer);
    let entered_by = |cell: Cell| first_of(found.entries[cell.index()]);
    let path = found
        .ends
        .first()
        .map(|&end| retrace(maze, moves, end, entered_by));
    Solution {
        path,
        visited: found.unsettled.missing_from(maze.grid.road()),
        backtracked: false,
    }
}

/// The first direction in a set of them.
pub(super) fn first_of(directions: u8) -> Direction {
    Direction::ALL[directions.trailing_zeros() as usize % 8]
}

pub(super) fn search(maze: &Maze, moves: Moves, ties: Ties, observer: &mut impl Observer) -> Found {
    let (grid, shape) = (&maze.grid, maze.grid.shape());
    let (target, goal) = (Target::around(maze, moves), maze.ends.goal());

    let mut found = Found {
        entries: Buffer::zeroed(64 * shape.words()),
        ends: Vec::new(),
        unsettled: grid.road().clone(),
    };
    let (entries, unsettled, ends) = (
        &mut *found.entries,
        found.unsettled.words_mut(),
        &mut found.ends,
    );
    let (rules, start) = (Rules::new(grid, moves), maze.start_cell());
    let mut tied = Vec::new();
    let mut frontier = Frontier::default();
    frontier.now.push(Move {
        to: start,
        direction: Direction::Up,
    });

    'search: loop {
        while let Some(Move { to: at, direction }) = frontier.now.pop() {
            if at.bit_in(unsettled) == 0 {
                continue;
            }
            let is_new = entries[at.index()] == 0;
            entries[at.index()] |= 1 << direction as u8;
            if !is_new {
                continue;
            }
            // A cell that is left unsettled until the estimate rises collects its other entries.
            match ties {
                Ties::Keep => tied.push(at),
                Ties::Drop => at.remove_from(unsettled),
            }
            let pos = shape.pos(at);
            observer.see(Event::Visit(pos));
            if goal.has(at) {
                ends.push(at);
                match ties {
                    Ties::Keep => continue,
                    Ties::Drop => break 'search,
                }
            }

            let around = rules.road_around(at);
            let mut onward = rules.allowed(around);
            if ties == Ties::Drop && moves == Moves::Octile && at != start {
                onward &= needed(direction, around);
            }
            let remaining = target.distance(pos);
            while onward != 0 {
                let direction = first_of(onward);
                onward &= onward - 1;
                let to = rules.step(at, direction);
                if to.bit_in(unsettled) == 1 {
                    let rise =
                        moves.cost(direction) + target.distance(pos.step(direction)) - remaining;
                    frontier.push(rise, Move { to, direction });
                }
            }
        }
        tied.drain(..)
            .for_each(|cell: Cell| cell.remove_from(unsettled));
        if !ends.is_empty() || !frontier.advance() {
            break;
        }
    }
    found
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
    diagonal: Cost,
}

impl Target {
    fn around(maze: &Maze, moves: Moves) -> Self {
        let any = maze.ends().next().unwrap_or(maze.start);
        let (mut first, mut last) = (any, any);
        for end in maze.ends() {
            first.col = first.col.min(end.col);
            last = Pos::new(end.row, last.col.max(end.col));
        }
        Self {
            first,
            last,
            diagonal: moves.diagonal_cost(),
        }
    }

    #[inline]
    fn distance(&self, from: Pos) -> Cost {
        let gap =
            |at: usize, first: usize, last| first.saturating_sub(at) + at.saturating_sub(last);
        let down = gap(from.row, self.first.row, self.last.row) as Cost;
        let across = gap(from.col, self.first.col, self.last.col) as Cost;
        down.min(across) * self.diagonal + down.abs_diff(across) * Moves::UNIT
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
