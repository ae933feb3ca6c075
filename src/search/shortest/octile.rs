//! Shortest paths for octile moves.
//!
//! Without costs this is A*: a move's price is what it adds to the *estimate*, which is the length
//! so far plus that from there to the ends' bounding box if there were no walls.

use crate::grid::{Cost, Direction, Event, Length, Moves, Observer, Pos, Rules, Solution};
use crate::maze::Maze;
use crate::search::dijkstra::{Dijkstra, Settled};

pub(super) fn solve(maze: &Maze, observer: &mut impl Observer) -> Solution {
    let (map, shape, moves) = (&maze.map, maze.grid.shape(), Moves::Octile);
    let (target, goal) = (Target::around(maze), maze.ends.goal());
    let rules = Rules::new(&maze.grid, moves);
    let least = map
        .terrain()
        .map_or(Length::Whole(0), |_| map.least_cost(moves));
    let mut search = Dijkstra::new(maze.grid.road(), [maze.start_cell()], least);
    let mut path = None;
    while let Some(Settled {
        cell,
        entered_by,
        total,
    }) = search.settle()
    {
        let (pos, around) = (shape.pos(cell), rules.road_around(cell));
        observer.see(Event::Visit(pos));
        if goal.has(cell) {
            path = Some(search.board.path_to(cell, moves));
            break;
        } else if let Length::Whole(estimate) = total {
            let onward = entered_by.map_or(u8::MAX, |direction| needed(direction, around));
            let remaining = target.distance(pos);
            search.offer(cell, rules.allowed(around) & onward, |way, _| {
                Length::Whole(
                    estimate + moves.cost(way) + target.distance(pos.step(way)) - remaining,
                )
            });
        } else {
            search.offer_by_cell(cell, rules.allowed(around), |way, to| {
                total.plus(map.cost(to), way, moves)
            });
        }
    }
    Solution::marking(search.board.reached(), path)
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
