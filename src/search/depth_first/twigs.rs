//! Setting short dead ends aside, so that depth first need not walk them.
//!
//! Most of the search's time goes on dead ends a few cells long. A branch with no loop and no end in
//! it cannot change the path: the search either never enters it, or marks all of it and comes back.
//! So such twigs are cut off first, hundreds of cells at a time, and afterwards those that the search
//! would have entered are marked. Path and marks are exactly those of the plain search.
//!
//! ```text
//!   a
//! S . . . E      The search tries up before right, and right before down,
//!     b          so it marks twig a and never enters twig b.
//! ```

use std::{array, iter};

use fearless_simd::{Simd, dispatch, prelude::*, u64x8};

use super::order::Order;
use crate::grid::{Cell, Direction, Moves, Path, Plane, Shape, vector_level};
use crate::maze::Maze;

/// The words in a vector.
const LANES: usize = 8;

pub(super) struct Twigs {
    cells: Plane,
    /// The passes that cut them, and so the passes that it takes to mark them.
    passes: usize,
}

/// The words within which a cell's neighbours lie, either way.
#[inline(always)]
fn margin(shape: Shape) -> usize {
    shape.cols / 64 + 2
}

/// The first word of each vector whose neighbours all lie within the plane; the rest are left uncut.
/// Alternate vectors come first, since a load that overlaps the last store has to wait for it.
#[inline(always)]
fn vectors(shape: Shape) -> impl DoubleEndedIterator<Item = usize> {
    let margin = margin(shape);
    let count = shape.words().saturating_sub(2 * margin) / LANES / 8 * 8;
    (0..count).map(move |i| margin + LANES * (i & !7 | (i & 3) << 1 | (i & 4) >> 2))
}

#[inline(always)]
fn load<S: Simd>(simd: S, words: &[u64], first: usize) -> u64x8<S> {
    u64x8::from_slice(simd, &words[first..first + LANES])
}

/// For each cell of a vector, whether its neighbour in `direction` is in the plane.
#[inline(always)]
fn beside<S: Simd>(
    simd: S,
    words: &[u64],
    shape: Shape,
    first: usize,
    direction: Direction,
) -> u64x8<S> {
    // Measured from a cell that is far enough in for every offset to be positive.
    let from = margin(shape);
    let bit = (Cell::at(64 * from) + shape.offset(direction)).index();
    let (word, shift) = (first - from + bit / 64, (bit % 64) as u32);
    load(simd, words, word) >> shift | load(simd, words, word + 1) << 1 << (63 - shift)
}

/// The cells of a vector that have fewer than two neighbours.
#[inline(always)]
fn tips<S: Simd>(simd: S, road: &[u64], shape: Shape, first: usize) -> u64x8<S> {
    let up = beside(simd, road, shape, first, Direction::Up);
    let right = beside(simd, road, shape, first, Direction::Right);
    let down = beside(simd, road, shape, first, Direction::Down);
    let left = beside(simd, road, shape, first, Direction::Left);
    load(simd, road, first) & !(up & down | left & right | (up | down) & (left | right))
}

impl Twigs {
    /// Removes twigs from `road`, if that pays, and keeps what it takes to mark them.
    pub fn cut(maze: &Maze, moves: Moves, road: &mut Plane) -> Option<Self> {
        let passes = (moves == Moves::Four && is_bushy(road)).then(|| cut(maze, road))?;
        Some(Self {
            cells: road.clone().missing_from(maze.grid.road()),
            passes,
        })
    }

    /// Leaves in `visited`, which has every twig, those that a search along `path` would have entered.
    pub fn mark(mut self, visited: Plane, path: Option<&Path>, order: Order) -> Plane {
        let mut marked = visited.without(&self.cells);
        if let Some(path) = path {
            self.shut_untried(path, order);
        }
        let (shape, twigs, visited) = (marked.shape(), self.cells.words(), marked.words_mut());
        dispatch!(vector_level(), simd => for _ in 0..self.passes {
            // Backwards, to undo in one pass what one pass forwards cut.
            for first in vectors(shape).rev() {
                let mut touched = u64x8::splat(simd, 0);
                for direction in Direction::STRAIGHT {
                    touched |= beside(simd, visited, shape, first, direction);
                }
                let grown = load(simd, visited, first) | load(simd, twigs, first) & touched;
                grown.store_slice(&mut visited[first..first + LANES]);
            }
        });
        marked
    }

    /// Removes the foot of each twig that the path passed by before that twig's turn came.
    fn shut_untried(&mut self, path: &Path, order: Order) {
        let (shape, order) = (self.cells.shape(), order.directions());
        // Plane `i` has the cells that the path left by its `i`th choice. The end tried none.
        let mut planes: [Plane; 4] = array::from_fn(|_| Plane::empty(shape));
        planes[0].add_pos(path.end);
        let left_by = planes.each_mut().map(Plane::words_mut);
        let choices = Direction::ALL
            .map(|direction| order.iter().position(|&it| it == direction).unwrap_or(0));
        let offsets = Direction::ALL.map(|direction| shape.offset(direction));
        let mut at = shape.cell(path.start);
        for &direction in path.directions() {
            at.add_to(left_by[choices[direction as usize] % 4]);
            at = at + offsets[direction as usize];
        }
        self.cells.remove(at + shape.offset(order[0]));

        let twigs = self.cells.words_mut();
        dispatch!(vector_level(), simd => for first in vectors(shape) {
            let mut open = load(simd, twigs, first);
            for (choice, direction) in order.iter().enumerate() {
                for earlier in &left_by[..choice] {
                    open &= !beside(simd, earlier, shape, first, direction.reversed());
                }
            }
            open.store_slice(&mut twigs[first..first + LANES]);
        });
    }
}

/// With fewer tips than one cell in ten, marking the twigs costs as much as walking them.
fn is_bushy(road: &Plane) -> bool {
    let shape = road.shape();
    let (mut seen, mut found) = (0, 0);
    dispatch!(vector_level(), simd => for first in vectors(shape).step_by(31) {
        seen += load(simd, road.words(), first).count_ones().reduce_sum();
        found += tips(simd, road.words(), shape, first).count_ones().reduce_sum();
    });
    10 * found > seen
}

/// Removes twigs from `road` for as long as that pays, and gives the number of passes.
fn cut(maze: &Maze, road: &mut Plane) -> usize {
    // A pass costs about as much as searching one cell in this many.
    let worthwhile = road.shape().area() / 256;
    let counts = iter::repeat_with(|| cut_tips(maze, road.words_mut()));
    1 + counts.take_while(|&count| count > worthwhile).count()
}

/// Removes every tip but the start and the ends, and gives their number.
fn cut_tips(maze: &Maze, road: &mut [u64]) -> usize {
    let (shape, start, goal) = (maze.grid.shape(), maze.start_cell(), maze.ends.goal());
    dispatch!(vector_level(), simd => {
        let mut count = u64x8::splat(simd, 0);
        for first in vectors(shape) {
            let (words, mut cut) = (first..first + LANES, tips(simd, road, shape, first));
            if let Some(ends) = goal.words(words.clone()) {
                cut &= !load(simd, ends, 0);
            }
            count += cut.count_ones();
            (load(simd, road, first) & !cut).store_slice(&mut road[words.clone()]);
            if words.contains(&(start.index() / 64)) {
                start.add_to(road);
            }
        }
        count.reduce_sum() as usize
    })
}
