//! A byte for each cell, in which a search notes how it got there.

use std::ops::Range;

use fearless_simd::{dispatch, mask8x64, prelude::*, u8x64};

use crate::grid::{Buffer, Cell, Costs, Direction, Moves, Path, Plane, Solution, vector_level};
use crate::maze::Maze;

/// The note of a cell that is road and not yet reached. A small cost is added to it.
pub(in crate::search) const OPEN: u8 = 0;
/// The highest cost that fits in a note. A cell with this one may cost more.
pub(super) const MOST_NOTED: u8 = REACHED - 1 - OPEN;
/// The first of the notes that [`arrival`] gives.
const REACHED: u8 = 240;
const WALL: u8 = u8::MAX;

#[inline(always)]
pub(super) fn is_open(note: u8) -> bool {
    note < REACHED
}

/// The note for a cell that was entered by moving in `direction`.
#[inline]
pub(in crate::search) const fn arrival(direction: Direction) -> u8 {
    REACHED + direction as u8
}

pub(in crate::search) struct Board {
    pub cells: Buffer<u8>,
}

impl Board {
    pub fn new(maze: &Maze) -> Self {
        let words = maze.grid.shape().words();
        let mut board = Self {
            cells: Buffer::zeroed(64 * words),
        };
        board.reopen(maze, 0..words);
        board
    }

    /// Forgets what was reached among the cells of these words of a plane.
    pub fn reopen(&mut self, maze: &Maze, words: Range<usize>) {
        let cells = 64 * words.start..64 * words.end;
        let notes = &mut self.cells[cells.clone()];
        let runs = notes.as_chunks_mut::<64>().0;
        dispatch!(vector_level(), simd => {
            let (open, wall) = (u8x64::splat(simd, OPEN), u8x64::splat(simd, WALL));
            for (run, &road) in runs.iter_mut().zip(&maze.grid.road().words()[words]) {
                mask8x64::from_bitmask(simd, road).select(open, wall).store_array(run);
            }
        });
        // So that one cache miss fetches both.
        if let Some(Costs::Bytes(costs)) = maze.map.terrain().map(|it| &it.costs) {
            for (note, &cost) in notes.iter_mut().zip(&costs[cells]) {
                *note += if *note == OPEN {
                    cost.min(MOST_NOTED)
                } else {
                    0
                };
            }
        }
    }

    /// The path by which `end` was reached.
    pub fn path_to(&self, maze: &Maze, moves: Moves, end: Cell) -> Path {
        let cells = &*self.cells;
        retrace(maze, moves, end, |cell| {
            Direction::ALL[usize::from(cells[cell.index()] % 8)]
        })
    }

    /// The cells reached, and the path to `end` if the search found one.
    pub fn solution(&self, maze: &Maze, moves: Moves, end: Option<Cell>) -> Solution {
        let mut visited = Plane::empty(maze.grid.shape());
        let runs = self.cells.as_chunks::<64>().0;
        dispatch!(vector_level(), simd => {
                    for (run, word) in runs.iter().zip(visited.words_mut()) {
                        let notes = u8x64::load_array_ref(simd, run);
        *word = (notes.simd_ge(REACHED) & notes.simd_lt(WALL)).to_bitmask();
                    }
                });
        let path = end.map(|end| self.path_to(maze, moves, end));
        Solution {
            path,
            visited,
            backtracked: false,
        }
    }
}

/// The path to `end`, found backwards from the move by which each cell was entered.
#[inline]
pub(in crate::search) fn retrace(
    maze: &Maze,
    moves: Moves,
    end: Cell,
    entered_by: impl Fn(Cell) -> Direction,
) -> Path {
    let (shape, start) = (maze.grid.shape(), maze.start_cell());
    let back = Direction::ALL.map(|direction| shape.offset(direction.reversed()));
    let (mut directions, mut at) = (Vec::new(), end);
    while at != start {
        let direction = entered_by(at);
        directions.push(direction);
        at = at + back[direction as usize];
    }
    directions.reverse();
    Path {
        start: maze.start,
        end: shape.pos(end),
        directions,
        moves,
        paid: None,
    }
}
