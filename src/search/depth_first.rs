//! Depth-first search with a stack.
//!
//! Push the start and mark it. If the top of the stack is an end, the stack is the path. Otherwise
//! push and mark its first unmarked neighbour; if it has none, pop it. An empty stack means that
//! there is no path. Dead ends stay marked, so no cell is entered twice.
//!
//! The stack holds the moves between its cells, a byte each, and `top` is the cell they lead to.

use std::array;
use std::hint::select_unpredictable;

use super::Order;
use super::forks::{Fork, Forks};
use crate::grid::{Cell, Direction, Event, Grid, Maze, Moves, Observer, Path, Plane, Solution};

pub(super) fn solve(maze: &Maze, order: Order, observer: &mut impl Observer) -> Solution {
    let mut unmarked = maze.grid.road().clone();
    let mut search = DepthFirst::new(&maze.grid, order);
    let end = search.run(
        &mut unmarked,
        maze.start_cell(),
        |cell| maze.ends.has(cell),
        observer,
    );
    let path = end.map(|end| Path {
        start: maze.start,
        end: maze.grid.shape().pos(end),
        directions: search.stack,
        moves: order.moves(),
    });
    Solution {
        path,
        visited: unmarked.missing_from(maze.grid.road()),
        backtracked: true,
    }
}

pub(super) struct DepthFirst<'a> {
    grid: &'a Grid,
    order: Order,
    pub stack: Vec<Direction>,
    forks: Forks,
}

impl<'a> DepthFirst<'a> {
    pub fn new(grid: &'a Grid, order: Order) -> Self {
        Self {
            grid,
            order,
            stack: Vec::new(),
            forks: Forks::new(),
        }
    }

    /// Marks cells by removing them from `unmarked`, and returns the end that it reaches.
    pub fn run(
        &mut self,
        unmarked: &mut Plane,
        start: Cell,
        is_end: impl Fn(Cell) -> bool,
        observer: &mut impl Observer,
    ) -> Option<Cell> {
        self.stack.clear();
        self.forks.clear();
        match self.order.moves() {
            Moves::Four => self.search::<4, _>(unmarked, start, is_end, observer),
            Moves::Eight | Moves::Octile => self.search::<8, _>(unmarked, start, is_end, observer),
        }
    }

    /// Marks everything that can be reached from `start`.
    pub fn flood(&mut self, unmarked: &mut Plane, start: Cell) {
        self.run(unmarked, start, |_| false, &mut ());
    }

    fn search<const N: usize, O: Observer>(
        &mut self,
        unmarked: &mut Plane,
        start: Cell,
        is_end: impl Fn(Cell) -> bool,
        observer: &mut O,
    ) -> Option<Cell> {
        let Self {
            grid,
            order,
            stack,
            forks,
        } = self;
        let (shape, moves) = (grid.shape(), order.moves());
        let directions: [Direction; N] = array::from_fn(|i| order.directions()[i]);
        let offsets = directions.map(|direction| shape.offset(direction));
        let behind = |cell, direction: Direction| cell + shape.offset(direction.reversed());

        let mut top = start;
        observer.see(Event::Push(shape.pos(top)));
        loop {
            // Find the first open neighbour. Going through all of them, last to first, takes no
            // branch, and in a maze no processor could predict that branch.
            let (mut next, mut turn, mut open) = (top, directions[0], 0);
            for i in (0..N).rev() {
                let neighbour = top + offsets[i];
                let is_open = unmarked.has(neighbour)
                    & (N == 4 || !grid.cuts_corner(moves, top, directions[i]));
                next = select_unpredictable(is_open, neighbour, next);
                turn = select_unpredictable(is_open, directions[i], turn);
                open += u32::from(is_open);
            }

            unmarked.remove(top);
            if is_end(top) {
                return Some(top);
            }

            if open > 0 {
                forks.push_if(
                    open > 1,
                    Fork {
                        cell: top,
                        depth: stack.len() as u32,
                    },
                );
                stack.push(turn);
                top = next;
                observer.see(Event::Push(shape.pos(top)));
            } else {
                // A dead end. No cell since the last fork has a way out, so pop them all at once.
                observer.see(Event::Pop(shape.pos(top)));
                let last = stack.pop()?;
                top = behind(top, last);
                if let Some(fork) = forks.pop() {
                    if O::WATCHING {
                        for &direction in stack[fork.depth as usize..].iter().rev() {
                            observer.see(Event::Pop(shape.pos(top)));
                            top = behind(top, direction);
                        }
                    }
                    stack.truncate(fork.depth as usize);
                    top = fork.cell;
                }
            }
        }
    }
}
