//! The stack of a depth-first search.
//!
//! It holds the moves between its cells, a byte each, and the top cell that they lead to. It also
//! remembers the latest *forks*, the cells that had another way to go. No cell above the last fork
//! has a way out, so backtracking pops them all at once.

use std::mem;

use super::marks::Neighbours;
use crate::grid::{Cell, Direction, Event, Observer, Offset, Shape};

#[derive(Clone, Copy, Default)]
struct Fork {
    cell: Cell,
    /// The number of moves on the stack when `cell` is its top.
    depth: u32,
}

/// What one stack leaves for the next to reuse.
pub(super) struct Memory {
    pub moves: Vec<Direction>,
    forks: Vec<Fork>,
    back: [Offset; 8],
}

impl Memory {
    pub fn new(shape: Shape) -> Self {
        // Older forks are forgotten, since in an open room every cell is one.
        let forks = (shape.area() / 1024).clamp(16, 1 << 15).next_power_of_two();
        Self {
            moves: Vec::new(),
            forks: vec![Fork::default(); forks],
            back: Direction::ALL.map(|it| shape.offset(it.reversed())),
        }
    }
}

pub(super) struct Stack<'a, O> {
    top: Cell,
    /// Only the first `depth` count.
    moves: Vec<Direction>,
    depth: usize,
    /// A ring, whose length is a power of two.
    forks: &'a mut [Fork],
    newest: usize,
    oldest: usize,
    /// Where the moves go at the finish. Until then they are held here, so as to stay in registers.
    kept: &'a mut Vec<Direction>,
    shape: Shape,
    /// What undoes a move in each direction.
    back: &'a [Offset; 8],
    observer: &'a mut O,
}

impl<'a, O: Observer> Stack<'a, O> {
    /// A stack that holds `start`.
    #[inline(always)]
    pub fn new(start: Cell, shape: Shape, memory: &'a mut Memory, observer: &'a mut O) -> Self {
        let Memory {
            moves: kept,
            forks,
            back,
        } = memory;
        // Said once here, this spares a bounds check at every step.
        assert!(!forks.is_empty(), "`Memory` has room for some");
        observer.see(Event::Push(shape.pos(start)));
        Self {
            top: start,
            moves: mem::take(kept),
            depth: 0,
            forks,
            newest: 0,
            oldest: 0,
            kept,
            shape,
            back,
            observer,
        }
    }

    #[inline(always)]
    pub fn top(&self) -> Cell {
        self.top
    }

    #[inline(always)]
    pub fn push_first(&mut self, neighbours: Neighbours) {
        // Always written, and kept only for a fork: there is no branch to mispredict.
        self.forks[self.newest & (self.forks.len() - 1)] = Fork {
            cell: self.top,
            depth: self.depth as u32,
        };
        self.newest += usize::from(neighbours.several());
        if self.depth >= self.moves.len() {
            // By value, so that the fields can stay in registers.
            self.moves = lengthened(mem::take(&mut self.moves));
        }
        self.moves[self.depth] = neighbours.direction;
        (self.top, self.depth) = (neighbours.first, self.depth + 1);
        self.observer.see(Event::Push(self.shape.pos(self.top)));
    }

    /// Pops until the top is a cell that may have another way to go. `None` if that empties it.
    #[inline(always)]
    pub fn backtrack(&mut self) -> Option<()> {
        self.oldest = self
            .oldest
            .max(self.newest.saturating_sub(self.forks.len() - 1));
        if self.newest == self.oldest {
            return self.pop();
        }
        self.newest -= 1;
        let fork = self.forks[self.newest & (self.forks.len() - 1)];
        while O::WATCHING && self.depth > fork.depth as usize {
            self.pop()?;
        }
        (self.top, self.depth) = (fork.cell, fork.depth as usize);
        Some(())
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<()> {
        self.observer.see(Event::Pop(self.shape.pos(self.top)));
        self.depth = self.depth.checked_sub(1)?;
        self.top = self.top + self.back[self.moves[self.depth] as usize];
        Some(())
    }

    /// Leaves the moves in the [`Memory`].
    #[inline(always)]
    pub fn finish(mut self) {
        self.moves.truncate(self.depth);
        *self.kept = self.moves;
    }
}

#[cold]
#[inline(never)]
fn lengthened(mut moves: Vec<Direction>) -> Vec<Direction> {
    moves.resize(moves.len() + moves.len().clamp(64, 1 << 16), Direction::Up);
    moves
}
