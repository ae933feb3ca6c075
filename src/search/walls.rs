//! The fewest walls whose removal makes a maze solvable.
//!
//! Round `n` floods what can be reached by opening `n` walls. The walls that it runs into are where
//! the next round begins.

use std::mem;

use super::queue::Queue;
use super::shortest::board::{Board, arrival};
use crate::grid::{Cell, Moves, Plane, Pos, Side, ones};
use crate::maze::Maze;

/// Walls to open, in the order met on the way from the start to `end`.
pub(super) struct Breach {
    pub walls: Vec<Pos>,
    pub end: Cell,
}

/// For four or eight `moves`.
pub(super) fn fewest(maze: &Maze, moves: Moves) -> Option<Breach> {
    if !maze.ends.are_exits {
        return dig(maze, moves, maze.ends.plane(), None);
    }
    let to_exit = (!maze.ends.is_empty()).then(|| dig(maze, moves, maze.ends.plane(), None));
    to_exit
        .flatten()
        .filter(|breach| is_still_exit(maze, breach))
        .or_else(|| new_exit(maze, moves))
}

/// Opening the border between the entrance and an exit can join them into one opening.
fn is_still_exit(maze: &Maze, breach: &Breach) -> bool {
    let mut grid = maze.grid.clone();
    breach
        .walls
        .iter()
        .for_each(|&wall| grid.set_road(wall, true));
    let end = grid.shape().pos(breach.end);
    grid.exits(maze.start).any(|exit| exit == end)
}

/// The cheapest way to any border cell that would then be an exit.
fn new_exit(maze: &Maze, moves: Moves) -> Option<Breach> {
    let shape = maze.grid.shape();
    let mut other_sides = Plane::empty(shape);
    let mut breaches = Vec::new();
    for side in Side::all(shape) {
        let Some(start) = side.find(maze.start) else {
            side.positions().for_each(|pos| other_sides.add_pos(pos));
            continue;
        };
        // On the start's own side an exit needs a wall left standing between it and the start. Going
        // round the nearest wall never costs more than three, so it is one of the nearest three.
        let walls = |along: &usize| !maze.grid.is_road(side.pos(*along));
        let before = (0..start)
            .rev()
            .filter(walls)
            .take(3)
            .map(|wall| (wall, 0..wall));
        let after = (start..side.len)
            .filter(walls)
            .take(3)
            .map(|wall| (wall, wall + 1..side.len));
        for (wall, beyond) in before.chain(after).filter(|(_, beyond)| !beyond.is_empty()) {
            let mut targets = Plane::empty(shape);
            beyond.for_each(|along| targets.add_pos(side.pos(along)));
            breaches.extend(dig(maze, moves, &targets, Some(side.pos(wall))));
        }
    }
    // Of equals the first wins, and an exit on another side is the more natural one.
    dig(maze, moves, &other_sides, None)
        .into_iter()
        .chain(breaches)
        .min_by_key(|it| it.walls.len())
}

/// The cheapest way to one of `targets` that leaves the wall `kept` standing.
fn dig(maze: &Maze, moves: Moves, targets: &Plane, kept: Option<Pos>) -> Option<Breach> {
    let (road, shape) = (maze.grid.road(), maze.grid.shape());
    let mut board = Board::new(maze);
    let mut unseen = Plane::full(shape);
    kept.into_iter()
        .chain([maze.start])
        .for_each(|pos| unseen.remove(shape.cell(pos)));
    let (mut seeds, mut met) = (WallSet::new(road), WallSet::new(road));
    seeds.add(maze.start_cell());
    let mut queue = Queue::new();

    while !seeds.used.is_empty() {
        while let Some(batch) = seeds.take_some() {
            batch.for_each(|cell| queue.push_if(true, cell));
            while let Some(at) = queue.pop_first() {
                if targets.has(at) {
                    let way = board.path_to(maze, moves, at);
                    let walls = way.positions().filter(|&pos| !road.has_pos(pos)).collect();
                    return Some(Breach { walls, end: at });
                }
                for &direction in moves.directions() {
                    let next = at + shape.offset(direction);
                    if unseen.has(next) {
                        unseen.remove(next);
                        board.cells[next.index()] = arrival(direction);
                        if road.has(next) {
                            queue.push_if(true, next)
                        } else {
                            met.add(next)
                        }
                    }
                }
            }
        }
        mem::swap(&mut seeds, &mut met);
    }
    None
}

/// A set that may hold half the grid or one cell: a bit for each cell, and the words in use.
struct WallSet {
    words: Vec<u64>,
    used: Vec<u32>,
}

impl WallSet {
    fn new(like: &Plane) -> Self {
        Self {
            words: vec![0; like.words().len()],
            used: Vec::new(),
        }
    }

    fn add(&mut self, cell: Cell) {
        let word = &mut self.words[cell.index() / 64];
        if *word == 0 {
            self.used.push((cell.index() / 64) as u32);
        }
        *word |= 1 << (cell.index() % 64);
    }

    fn take_some(&mut self) -> Option<impl Iterator<Item = Cell> + use<>> {
        let i = self.used.pop()? as usize;
        Some(ones([mem::take(&mut self.words[i])]).map(move |bit| Cell::at(64 * i + bit)))
    }
}
