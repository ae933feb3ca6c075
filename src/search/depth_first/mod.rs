//! How the default search works: depth first, with a stack.
//!
//! Push the start. Mark the cell on top of the stack; if it is an end, the stack is the path.
//! Otherwise push its first unmarked neighbour, or if it has none, backtrack. An empty stack means
//! that there is no path. Dead ends stay marked, so no cell is entered twice.
//!
//! Here the search tries up, right, down and left, in that order:
//!
//! ```text
//!   # a #      step   stack      why
//!   S b #      push   S          the start
//!   # c E      push   S b        up is off the grid; right is open
//!              push   S b a      up comes first
//!              pop    S b        a is a dead end: backtrack
//!              push   S b c      a is marked and right is wall; down is open
//!              push   S b c E    an end, so this is the path
//! ```
//!
//! ```
//! use mazesolve::{Event::{Pop, Push}, Maze, Pos, Search, watch};
//!
//! let maze: Maze = "#.#\nS.#\n#.E".parse()?;
//! let [s, a, b, c, e] = [(1, 0), (0, 1), (1, 1), (2, 1), (2, 2)].map(|(row, col)| Pos::new(row, col));
//!
//! let mut steps = Vec::new();
//! let solution = watch(&maze, Search::default(), &mut |step| steps.push(step));
//! assert_eq!(steps, [Push(s), Push(b), Push(a), Pop(a), Push(c), Push(e)]);
//! assert!(solution.path().is_some_and(|path| path.positions().eq([s, b, c, e])));
//! # Ok::<(), mazesolve::Error>(())
//! ```
//!
//! An [`Order`] tries the moves in another order.

// `search` below is all of the algorithm. What makes it quick stands behind its names, in `marks` and
// `stack`, and `twigs` spares it the shortest dead ends.

mod marks;
mod order;
mod stack;
mod twigs;

pub use order::Order;

use crate::grid::{Cell, Direction, Grid, Moves, Observer, Path, Plane, Solution};
use crate::maze::Maze;
use marks::Marks;
use stack::{Memory, Stack};
use twigs::Twigs;

/// Searches from the one cell on `stack`, and gives the end that it reaches.
#[inline(always)]
fn search<const DIRECTIONS: usize>(
    stack: &mut Stack<impl Observer>,
    mut marks: Marks<DIRECTIONS>,
    is_end: impl Fn(Cell) -> bool,
) -> Option<Cell> {
    loop {
        let top = stack.top();
        let neighbours = marks.unmarked_neighbours(top);
        marks.mark(top);

        if is_end(top) {
            return Some(top);
        } else if neighbours.any() {
            stack.push_first(neighbours);
        } else {
            stack.backtrack()?;
        }
    }
}

/// Solves `maze`, and tells `observer` of each push and pop.
pub(super) fn solve<O: Observer>(maze: &Maze, order: Order, observer: &mut O) -> Solution {
    let (grid, goal) = (&maze.grid, maze.ends.goal());
    let mut unmarked = grid.road().clone();
    // If nobody is watching the steps, short dead ends can be marked in bulk afterwards.
    let twigs = (!O::WATCHING)
        .then(|| Twigs::cut(maze, order.moves(), &mut unmarked))
        .flatten();

    let mut search = DepthFirst::new(grid, order);
    let end = search.run(
        &mut unmarked,
        maze.start_cell(),
        move |cell| goal.has(cell),
        observer,
    );
    let path = end.map(|end| Path {
        end: grid.shape().pos(end),
        directions: search.memory.moves,
        ..Path::at(maze.start, order.moves())
    });

    let mut visited = unmarked.missing_from(grid.road());
    if let Some(twigs) = twigs {
        visited = twigs.mark(visited, path.as_ref(), order);
    }
    Solution {
        path,
        visited,
        backtracked: true,
    }
}

/// The search on one grid, to run any number of times.
pub(super) struct DepthFirst<'a> {
    grid: &'a Grid,
    order: Order,
    memory: Memory,
}

impl<'a> DepthFirst<'a> {
    pub fn new(grid: &'a Grid, order: Order) -> Self {
        Self {
            grid,
            order,
            memory: Memory::new(grid.shape()),
        }
    }

    /// Searches the cells of `unmarked` from `start`, and gives the end that it reaches.
    pub fn run(
        &mut self,
        unmarked: &mut Plane,
        start: Cell,
        is_end: impl Fn(Cell) -> bool,
        observer: &mut impl Observer,
    ) -> Option<Cell> {
        match self.order.moves() {
            Moves::Four => self.run_with::<4>(unmarked, start, is_end, observer),
            Moves::Eight | Moves::Octile => self.run_with::<8>(unmarked, start, is_end, observer),
        }
    }

    /// Compiled for each number of directions, so that their loop unrolls.
    #[inline(never)]
    fn run_with<const DIRECTIONS: usize>(
        &mut self,
        unmarked: &mut Plane,
        start: Cell,
        is_end: impl Fn(Cell) -> bool,
        observer: &mut impl Observer,
    ) -> Option<Cell> {
        let marks = Marks::<DIRECTIONS>::new(self.grid, self.order, unmarked);
        let mut stack = Stack::new(start, self.grid.shape(), &mut self.memory, observer);
        let end = search(&mut stack, marks, is_end);
        stack.finish();
        end
    }

    /// The moves that were on the stack when the last run finished.
    pub fn path(&self) -> &[Direction] {
        &self.memory.moves
    }
}
