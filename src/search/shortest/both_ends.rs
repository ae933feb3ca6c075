//! A cheapest path, from both ends at once.
//!
//! Two searches that meet halfway take half the cells each, and can have a core each. They advance in
//! rounds of a set size and look for each other only between rounds, so timing cannot change the path.
//! A small maze is solved in the first round, which the search from the start has to itself.

use std::collections::HashMap;

use crate::grid::{Cell, Moves, Observer, Path, Plane, Solution};
use crate::maze::{Ends, Maze};
use crate::search::cheapest::Cheapest;
use crate::search::queue::Entry;
use crate::search::visits::Visits;
use crate::search::{is_solvable, threads};

/// The cells that a search takes in its first round. Later ones are a share of a large grid, and so
/// long beside the start of a thread.
const ROUND: usize = 1 << 16;

struct Half<'a> {
    search: Cheapest<'a>,
    /// Where the other half begins.
    goal: &'a Ends,
    found: Option<Cell>,
    /// The total of the last cell taken.
    radius: u64,
}

impl<'a> Half<'a> {
    fn new(maze: &'a Maze, moves: Moves, goal: &'a Ends) -> Self {
        Self {
            search: Cheapest::new(maze, moves),
            goal,
            found: None,
            radius: 0,
        }
    }

    /// Gives the cells that it took, if `O` wants them.
    fn round<O: Observer>(&mut self, size: usize) -> Vec<Cell> {
        let (goal, mut taken) = (self.goal.goal(), Vec::new());
        // Looking for the other half reads the whole queue, which must not be the greater job.
        let mut left = size.max(self.search.queue.entries().count());
        while left > 0
            && self.found.is_none()
            && let batch @ [.., last] = self.search.advance()
        {
            self.found = batch.iter().map(|it| it.item).find(|&it| goal.has(it));
            (self.radius, left) = (last.key, left.saturating_sub(batch.len()));
            taken.extend(batch.iter().filter(|_| O::WATCHING).map(|it| it.item));
        }
        taken
    }

    /// The cells in its queue that `other` has reached too.
    fn edge_within(&self, other: &Self) -> impl Iterator<Item = Entry<Cell>> {
        let entries = self.search.queue.entries().copied();
        entries.filter(|it| other.search.board.has_reached(it.item))
    }
}

pub(super) fn solve<O: Observer>(maze: &Maze, moves: Moves, observer: &mut O) -> Solution {
    let (shape, mut visits) = (maze.grid.shape(), Visits::new(maze, observer));
    let mut start = Ends::none(shape);
    start.add(maze.start);
    let mut halves = vec![Half::new(maze, moves, &maze.ends)];
    halves[0].search.begin_at(maze.start_cell(), 0.0);
    let mut met = None;
    for round in 0.. {
        let size = ROUND.max(round.min(1) * shape.area() / 48);
        let taken = threads::map(&mut halves, size, |it| it.round::<O>(size));
        visits.see(taken.into_iter().flatten().map(|it| shape.pos(it)));
        met = halves
            .iter()
            .find_map(|it| it.found)
            .or_else(|| meeting(maze, moves, &halves));
        if met.is_some() || halves[0].search.queue.is_empty() {
            break;
        }
        // If there is no way, all that the start can reach is to be marked, and nothing else.
        if round == 0 && is_solvable(maze, moves) {
            let mut half = Half::new(maze, moves, &start);
            maze.ends
                .cells()
                .for_each(|end| half.search.begin_at(end, maze.map.cost(end)));
            halves.push(half);
        }
    }

    let ways = met.iter().flat_map(|&cell| {
        halves
            .iter()
            .map(move |it| it.search.board.path_to(cell, moves))
    });
    let path = ways.reduce(|there, back| joined(maze, &there, back));
    let reached = threads::map(&halves, shape.words(), |it| it.search.board.reached());
    let visited = reached.into_iter().reduce(|all, it| all.union(&it));
    let visited = visited.unwrap_or_else(|| Plane::empty(shape));
    visits.see(visited.positions());
    Solution::marking(visited, path)
}

/// A cell on a cheapest path, once the halves overlap so far that no cheaper one can be left.
///
/// That path crosses the edge of each. Only the edges have totals, so from each cell on the backward
/// one this walks towards the end, taking off costs, as far as the forward one.
fn meeting(maze: &Maze, moves: Moves, halves: &[Half]) -> Option<Cell> {
    let (zero, [forward, backward]) = (maze.map.zero(moves), halves.first_chunk()?);
    let from_start = forward.edge_within(backward).map(|it| (it.item, it.key));
    let from_start: HashMap<Cell, u64> = from_start.collect();
    let mut walked = Plane::sparse(maze.grid.shape());
    let mut edge = Vec::from_iter(backward.edge_within(forward));
    edge.sort_by_key(|it| it.key);
    let through = |Entry { key, mut item }| {
        let mut rest = zero.with_key(key);
        while !walked.has(item) {
            walked.add(item);
            rest = rest.minus(maze.map.cost(item));
            if let Some(&before) = from_start.get(&item) {
                // A `key` that dwarfs the total has lost the digits that would be left of it.
                let key = rest.added_to_key(before).max(key);
                return Some(Entry { key, item });
            }
            item = backward.search.board.before(item)?;
        }
        None
    };
    let best = edge
        .into_iter()
        .filter_map(through)
        .min_by_key(|it| it.key)?;
    let covered = zero.with_key(forward.radius).added_to_key(backward.radius);
    (best.key <= covered).then_some(best.item)
}

/// `there`, and then `back` in reverse. Over cells that cost nothing, they may touch before they end.
fn joined(maze: &Maze, there: &Path, mut back: Path) -> Path {
    let mut on_way_back = Plane::sparse(maze.grid.shape());
    back.positions().for_each(|pos| on_way_back.add_pos(pos));
    let apart = there
        .positions()
        .take_while(|&pos| !on_way_back.has_pos(pos));
    let mut path = Path::at(there.start, there.moves);
    apart
        .zip(there.directions())
        .for_each(|(_, &it)| path.push(it));
    while back.end != path.end && back.pop().is_some() {}
    std::iter::from_fn(|| back.pop()).for_each(|it| path.push(it.reversed()));
    path
}
