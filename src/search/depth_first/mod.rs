//! Depth-first search with a stack.
//!
//! Push the start and mark it. If the top of the stack is an end, the stack is the path. Otherwise
//! push and mark its first unmarked neighbour; if it has none, pop it. An empty stack means that
//! there is no path. Dead ends stay marked, so no cell is entered twice.
//!
//! The stack holds the moves between its cells, a byte each, and `top` is the cell they lead to.

mod neighbours;
mod order;
mod stack;
pub(super) mod twigs;

use std::mem;

pub use order::Order;

use crate::grid::{Cell, Direction, Event, Grid, Moves, Observer, Path, Plane, Solution};
use crate::maze::Maze;
use neighbours::Compass;
use stack::{Fork, Stack};
use twigs::Twigs;

pub(super) struct DepthFirst<'a> {
    grid: &'a Grid,
    order: Order,
    /// The moves that were on the stack when the last run finished.
    pub path: Vec<Direction>,
    forks: Vec<Fork>,
}

impl<'a> DepthFirst<'a> {
    #[inline(never)]
    fn search<const N: usize, O: Observer>(
        &mut self,
        unmarked: &mut [u64],
        start: Cell,
        is_end: impl Fn(Cell) -> bool,
        observer: &mut O,
    ) -> Option<Cell> {
        let (shape, compass) = (self.grid.shape(), Compass::<N>::new(self.grid, self.order));
        let mut stack = Stack::new(mem::take(&mut self.path), &mut self.forks);
        let mut top = start;
        observer.see(Event::Push(shape.pos(top)));

        let end = loop {
            let ways = compass.ways(top, unmarked);
            top.remove_from(unmarked);
            if is_end(top) {
                break Some(top);
            }

            if ways.any() {
                stack.push(top, compass.direction(ways), ways.several());
                top = ways.first;
                observer.see(Event::Push(shape.pos(top)));
            } else if let Some((fork, popped)) = stack.pop_to_fork() {
                // A dead end. No cell since the last fork has a way out, so all go at once.
                for &direction in popped.iter().rev().filter(|_| O::WATCHING) {
                    observer.see(Event::Pop(shape.pos(top)));
                    top = compass.behind(top, direction);
                }
                top = fork;
            } else {
                // A dead end, with no fork in mind: back one cell.
                observer.see(Event::Pop(shape.pos(top)));
                let Some(direction) = stack.pop() else {
                    break None;
                };
                top = compass.behind(top, direction);
            }
        };
        self.path = stack.into_moves();
        end
    }

    pub fn new(grid: &'a Grid, order: Order) -> Self {
        Self {
            grid,
            order,
            path: Vec::new(),
            forks: Stack::room(grid.shape().area()),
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
        match self.order.moves() {
            Moves::Four => self.search::<4, _>(unmarked.words_mut(), start, is_end, observer),
            Moves::Eight | Moves::Octile => {
                self.search::<8, _>(unmarked.words_mut(), start, is_end, observer)
            }
        }
    }

    /// Marks everything that can be reached from `start`.
    pub fn flood(&mut self, unmarked: &mut Plane, start: Cell) {
        self.run(unmarked, start, |_| false, &mut ());
    }
}

pub(super) fn solve<O: Observer>(maze: &Maze, order: Order, observer: &mut O) -> Solution {
    let mut unmarked = maze.grid.road().clone();
    // If nobody is watching the steps, short dead ends can be marked in bulk afterwards.
    let twigs = if O::WATCHING {
        None
    } else {
        Twigs::cut(maze, order.moves(), &mut unmarked)
    };
    let mut search = DepthFirst::new(&maze.grid, order);
    let goal = maze.ends.goal();
    let end = search.run(
        &mut unmarked,
        maze.start_cell(),
        move |cell| goal.has(cell),
        observer,
    );
    let path = end.map(|end| Path {
        start: maze.start,
        end: maze.grid.shape().pos(end),
        directions: search.path,
        moves: order.moves(),
        paid: None,
    });
    let mut visited = unmarked.missing_from(maze.grid.road());
    if let Some(twigs) = twigs {
        visited = twigs.mark(visited, path.as_ref(), order);
    }
    Solution {
        path,
        visited,
        backtracked: true,
    }
}
