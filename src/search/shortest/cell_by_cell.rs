//! Breadth first from cell to cell, for four or eight moves. It needs the least made ready.

use std::array;
use std::hint::select_unpredictable;

use crate::grid::{Event, Moves, Observer, Solution};
use crate::maze::Maze;
use crate::search::board::{Board, START, arrival, is_open};
use crate::search::breadth_first;

/// Compiled for each number `N` of `moves`, so that their loop unrolls.
pub(super) fn solve<const N: usize, O: Observer>(
    maze: &Maze,
    moves: Moves,
    observer: &mut O,
) -> Solution {
    let (shape, goal, directions) = (maze.grid.shape(), maze.ends.goal(), moves.straight_first());
    let offsets: [_; N] = array::from_fn(|i| shape.offset(directions[i]));
    let mut board = Board::new(maze.grid.road(), None);
    let notes = &mut *board.notes;
    notes[maze.start_cell().index()] = START;
    observer.see(Event::Visit(maze.start));
    let end = breadth_first([maze.start_cell()], |cell, _, next| {
        if goal.has(cell) {
            return Some(cell);
        }
        next.push_some::<N>(array::from_fn(|i| {
            let (to, entered) = (cell + offsets[i], arrival(directions[i]));
            let note = notes[to.index()];
            notes[to.index()] = select_unpredictable(is_open(note), entered, note);
            if O::WATCHING && is_open(note) {
                observer.see(Event::Visit(shape.pos(to)));
            }
            (is_open(note), to)
        }));
        None
    });
    Solution::marking(board.reached(), end.map(|end| board.path_to(end, moves)))
}
