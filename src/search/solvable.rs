//! Whether a maze can be solved, with no path to show for it.
//!
//! Any search gives the same verdict. Heading straight for the end crosses open country at once and
//! is lost in a true maze, so in a large one it races depth first on a second core.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use super::depth_first::{DepthFirst, Order, twigs};
use crate::grid::{Cell, Direction, Moves};
use crate::maze::Maze;

/// A smaller maze is searched in about the time that it takes to start a thread.
const WORTH_A_THREAD: usize = 1 << 20;

/// Whether any end can be reached: quicker than [`solve`](crate::solve), since any path will do.
pub fn is_solvable(maze: &Maze, moves: Moves) -> bool {
    let (moves, goal, is_solved) = (moves.for_reach(), maze.ends.goal(), &AtomicBool::new(false));
    let has_spare_core = || thread::available_parallelism().is_ok_and(|cores| cores.get() > 1);
    thread::scope(|scope| {
        if maze.grid.shape().area() >= WORTH_A_THREAD
            && let Some(end) = maze.ends.single()
            && has_spare_core()
        {
            // Depth first finds the verdict without it.
            let _ =
                thread::Builder::new().spawn_scoped(scope, move || head_for(maze, end, is_solved));
        }
        let mut unmarked = maze.grid.road().clone();
        twigs::discard(maze, moves, &mut unmarked);
        let mut search = DepthFirst::new(&maze.grid, Order::clockwise(moves));
        let is_end = move |cell| goal.has(cell) || is_solved.load(Relaxed);
        let is_found = search
            .run(&mut unmarked, maze.start_cell(), is_end, &mut ())
            .is_some();
        is_solved.store(is_found, Relaxed);
        is_found
    })
}

/// Greedy best-first search, for as long as it makes progress.
fn head_for(maze: &Maze, end: Cell, is_solved: &AtomicBool) {
    /// The cells that it may visit at first, and for each step that it has come closer.
    const FREE: usize = 4096;
    const PER_STEP: usize = 16;
    let (shape, start, mut unmarked) = (
        maze.grid.shape(),
        maze.start_cell(),
        maze.grid.road().clone(),
    );
    let goal = shape.pos(end);
    let distance = |cell| {
        let pos = shape.pos(cell);
        let (down, across) = (pos.row.abs_diff(goal.row), pos.col.abs_diff(goal.col));
        // Favours the diagonal, since along a side there is only one way round a wall.
        down + across + down.max(across)
    };
    let (whole, mut least, mut visits) = (distance(start), usize::MAX, 0);
    let mut nearest = BinaryHeap::from([Reverse((whole, start))]);
    while let Some(Reverse((left, at))) = nearest.pop() {
        (least, visits) = (least.min(left), visits + 1);
        if at == end {
            is_solved.store(true, Relaxed);
        }
        if is_solved.load(Relaxed) || visits > FREE + PER_STEP * (whole - least) {
            return;
        }
        for next in Direction::STRAIGHT.map(|it| at + shape.offset(it)) {
            if unmarked.has(next) {
                unmarked.remove(next);
                nearest.push(Reverse((distance(next), next)));
            }
        }
    }
}
